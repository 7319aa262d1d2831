"""The templates of the undead."""

from bisect import bisect_right

from msgspec.structs import replace

from tracker.engine.wording import listed
from tracker.errors import Refused
from tracker.model.dice import Dice
from tracker.model.sheet import SIZE_MODIFIER, SIZES, Reduction, Sheet, SpellLike
from tracker.model.weapon import Rider, Swing, Weapon
from tracker.rules.attacks.full_attack import iteratives
from tracker.rules.creature.profile import at_rest
from tracker.rules.creature.weapon_numbers import worked_out
from tracker.rules.creature.worn_armor import all_worn
from tracker.srd.improving import kit
from tracker.srd.improving.kit import SLAM, TEMPLATES, Natural, require, usual_dc
from tracker.srd.improving.refitting import hit_dice, racial_hit_dice, raised, rated, refitted

_BONELESS = ("undead", "ooze", "elemental", "plant", "construct", "vermin")
_KEPT_SUBTYPES = ("air", "aquatic", "cold", "earth", "fire", "water", "extraplanar")
_KEPT_QUALITIES = ("four legs", "many legs", "superior two-weapon fighting", "oversized weapon")
_UNBURDENED = {15: 20, 20: 30, 30: 40, 35: 50, 40: 60}
_SKELETON_CLAW = "1 1 1d2 1d3 1d4 1d6 1d8 2d6 2d8"
_HAUNTS = {
    "corrupting gaze": "(range 30 ft., 2d10, 1d4 cha, fort dc {}, cha-based)",
    "frightful moan": "(30-ft. radius, will dc {}, panicked, 2d4 rounds, cha-based)",
    "horrific appearance": "(60-ft. radius, 1d4 str, 1d4 dex, 1d4 con, fort dc {}, cha-based)",
}
_GHOSTLY = (*_HAUNTS, "corrupting touch", "draining touch", "malevolence", "telekinesis")
_GHOSTLY_LIMITS = {
    "draining touch": "ability drain (any score, heals)",
    "telekinesis": "own version (telekinesis, waits)",
}
_USUAL_HAUNTS = ("corrupting touch", "frightful moan")


def _animated(sheet: Sheet, dice: int, natural: int, feat: str, **scores: int) -> Sheet:
    """A mindless body, whose numbers owe nothing to what it knew. It keeps no armor."""
    kit.require_body(sheet)
    boned = sheet.type not in _BONELESS and "swarm" not in sheet.subtypes
    require(sheet, boned, "creatures with a skeleton that are not undead")
    body = Sheet(
        id=sheet.id,
        of=sheet.of,
        name=sheet.name,
        species=sheet.species,
        type="undead",
        subtypes=tuple(each for each in sheet.subtypes if each in _KEPT_SUBTYPES),
        alignment="NE",
        size=sheet.size,
        space=sheet.space,
        reach=sheet.reach,
        speed=sheet.speed,
        other_speeds=sheet.other_speeds,
        scores=raised(sheet, **scores) | {"con": None, "int": None, "wis": 10, "cha": 1},
        natural=natural,
        shield=sheet.shield,
        bab=dice // 2,
        feats=(feat,),
        qualities=(*(q for q in sheet.qualities if q in _KEPT_QUALITIES), "darkvision 60 ft"),
        immunities=tuple(each for each in ("fire", "cold") if each in sheet.subtypes),
        weapons=tuple(_lifeless(each) for each in sheet.weapons if each.damage and not each.touch),
        templates=sheet.templates,
        advanced_from=sheet.advanced_from,
        advancement=sheet.advancement,
        environment=sheet.environment,
        portrait=sheet.portrait,
    )
    if sheet.armor in ("medium", "heavy") and "dwarf" not in sheet.subtypes:
        body = replace(body, speed=_UNBURDENED.get(sheet.speed, sheet.speed))
    health = Dice(dice, 12, at_rest(body).total("hp"))
    reflex = dice // 3 + body.modifier("dex")
    body = replace(body, hit_dice=(health,), hp=health.average)
    return _rearmed(replace(body, fort=dice // 3, ref=reflex, will=dice // 2 + 2), sheet)


def _lifeless(weapon: Weapon) -> Weapon:
    """With its bare dice, and nothing that came of the creature's nature."""
    dice = weapon.damage and replace(weapon.damage, flat=0 if weapon.damage.count else 1)
    if weapon.grip != "natural":
        return replace(weapon, damage=dice)
    traits = tuple(t for t in weapon.traits if t in ("bludgeoning", "piercing", "slashing"))
    return replace(weapon, damage=dice, riders=(), traits=traits, threat=20)


def _rearmed(body: Sheet, living: Sheet) -> Sheet:
    kept = {each.name: each for each in body.weapons}
    routines = [[s.weapon for s in each if s.weapon in kept] for each in living.routines]
    shapes = tuple(tuple(Swing(name, 0) for name in each) for each in routines if each)
    it = at_rest(replace(body, routines=shapes))
    armed = {name: worked_out(it, weapon) for name, weapon in kept.items()}
    tail = armed.get("tail slap")
    if living.type == "dragon" and tail and tail.damage:  # It adds Strength and a half.
        flat = body.modifier("str") * 3 // 2
        armed[tail.name] = replace(tail, damage=replace(tail.damage, flat=flat))

    def swings(names: list[str]) -> tuple[Swing, ...]:
        first = armed[names[0]]
        if first.grip == "natural":
            return tuple(Swing(name, armed[name].bonus) for name in names)
        again = (Swing(first.name, first.bonus + less) for less in iteratives(body.bab))
        return (*again, *(Swing(n, armed[n].bonus) for n in names if n != first.name))

    return replace(
        body, weapons=(*armed.values(),), routines=tuple(swings(n) for n in routines if n)
    )


def _rating(dice: int, steps: tuple[int, ...], ratings: str) -> str:
    return ratings.split()[bisect_right(steps, dice)]


def _skeleton(sheet: Sheet, _: tuple[str, ...]) -> Sheet:
    dice = max(1, racial_hit_dice(sheet))
    natural = (0, 0, 0, 1, 2, 2, 3, 6, 10)[SIZES.index(sheet.size)]
    bones = _animated(sheet, dice, natural, "Improved Initiative", dex=2)
    if sheet.type in ("humanoid", "giant", "monstrous humanoid", ""):
        bones = kit.with_natural(bones, Natural("claw", _SKELETON_CLAW, 2))
    bones = replace(
        bones,
        other_speeds={way: feet for way, feet in sheet.other_speeds.items() if way != "fly"},
        challenge=_rating(dice, (2, 4, 6, 8, 10, 12, 15, 18), "1/3 1 2 3 4 5 6 7 8"),
        icon="fa6s.skull",
    )
    return kit.with_defences(bones, reduction=Reduction(5, "bludgeoning"), immune=["cold"])


def _zombie(sheet: Sheet, _: tuple[str, ...]) -> Sheet:
    dice = 2 * max(1, racial_hit_dice(sheet))
    natural = sheet.natural + (0, 0, 0, 1, 2, 3, 4, 7, 11)[SIZES.index(sheet.size)]
    # It never makes a full attack, so no attack of its is secondary.
    singly = tuple(replace(each, secondary=False) for each in sheet.weapons)
    body = _animated(replace(sheet, weapons=singly), dice, natural, "Toughness", str=2, dex=-2)
    body = replace(
        kit.with_natural(body, Natural("slam", SLAM)),
        maneuverability="clumsy" if "fly" in sheet.other_speeds else None,
        challenge=_rating(dice, (4, 6, 8, 12, 15, 18), "1/2 1 2 3 4 5 6"),
        icon="mdi6.emoticon-dead-outline",
    )
    body = kit.with_qualities(body, "single actions only", "cannot run")
    return kit.with_defences(body, reduction=Reduction(5, "slashing"))


def _risen(sheet: Sheet, natural: int, **scores: int) -> Sheet:
    """Undead, with its mind and its skills."""
    sheet = refitted(
        sheet,
        type="undead",
        hit_dice=kit.twelve_sided(sheet),
        scores=raised(sheet, **scores) | {"con": None},
        natural=natural,
        challenge=rated(sheet, 2),
    )
    return kit.with_qualities(sheet, "darkvision 60 ft", "+4 turn resistance")


def _ghost(sheet: Sheet, chosen: tuple[str, ...]) -> Sheet:
    """Manifested: with no armor, and only its ghostly attacks and magic weapons."""
    types = "aberration, animal, dragon, giant, humanoid, magical beast, monstrous humanoid, plant"
    kit.require_type(sheet, types)
    require(sheet, (sheet.score("cha") or 0) >= 6, "creatures with Charisma 6 or more")
    if len(chosen) > 3 or set(chosen) - set(_GHOSTLY):
        raise Refused(f"A ghost has up to three of {listed(list(_GHOSTLY))}.")
    chosen, sheet = chosen or _USUAL_HAUNTS, _risen(sheet, 0, cha=4)
    magic = {each.name for each in sheet.weapons if each.enhancement}
    worn = {has.key for each in all_worn(sheet.wears) for has in each.properties}
    sheet = refitted(
        sheet if "ghost touch armor" in worn else kit.unarmored(sheet),
        subtypes=kit.joined(sheet.subtypes, "incorporeal"),
        deflection=max(1, sheet.modifier("cha"), sheet.deflection),
        other_speeds=sheet.other_speeds | {"fly": max(30, sheet.other_speeds.get("fly", 0))},
        maneuverability="perfect",
        weapons=tuple(each for each in sheet.weapons if each.name in magic),
        routines=tuple(each for each in sheet.routines if all(s.weapon in magic for s in each)),
        icon="fa6s.ghost",
    )
    bonus = sheet.bab + sheet.modifier("dex") + SIZE_MODIFIER[sheet.size]
    touch = Weapon("corrupting touch", bonus, Dice(1, 6), touch=True, grip="natural")
    drain = Rider("strength drain", Dice(1, 4), "str")
    for each in touch, replace(touch, name="draining touch", damage=None, riders=(drain,)):
        sheet = kit.with_weapon(sheet, each) if each.name in chosen else sheet
    if "telekinesis" in chosen:
        spell = SpellLike("telekinesis", None, usual_dc(sheet, "cha"), max(12, hit_dice(sheet)))
        sheet = replace(sheet, spell_like=(*sheet.spell_like, spell))
    haunts = [f"{n} {_HAUNTS[n].format(usual_dc(sheet, 'cha'))}" for n in chosen if n in _HAUNTS]
    haunts += [f"malevolence (will dc {15 + sheet.modifier('cha')})"] * ("malevolence" in chosen)
    haunts += [quality for name, quality in _GHOSTLY_LIMITS.items() if name in chosen]
    sheet = kit.with_qualities(sheet, *haunts, "manifestation", "rejuvenation")
    return kit.with_skills(sheet, "hide, listen, search, spot", 8)


def _lich(sheet: Sheet, _: tuple[str, ...]) -> Sheet:
    kit.require_type(sheet, "humanoid")
    sheet = _risen(sheet, max(5, sheet.natural), int=2, wis=2, cha=2)
    dc = usual_dc(sheet, "cha")
    chill = Rider("lich's touch", Dice(1, 8, 5), "negative", "will", dc)
    paralysis = Rider("lich's paralysis", save="fort", dc=dc, condition="paralyzed")
    touch = Weapon("touch", touch=True, grip="natural", riders=(chill, paralysis))
    sheet = kit.with_weapon(sheet, worked_out(at_rest(sheet), touch))
    aura = f"fear aura (60-ft. radius, will dc {dc}, cl {hit_dice(sheet)}, under 5 hd, cha-based)"
    sheet = kit.with_qualities(sheet, aura)
    sheet = kit.with_skills(sheet, "hide, listen, move silently, search, sense motive, spot", 8)
    return kit.with_defences(
        replace(sheet, alignment=kit.turned(sheet, "evil"), icon="mdi6.skull-outline"),
        reduction=Reduction(15, "bludgeoning and magic"),
        immune=("cold", "electricity", "polymorph"),
    )


def _vampire(sheet: Sheet, _: tuple[str, ...]) -> Sheet:
    kit.require_type(sheet, "humanoid, monstrous humanoid")
    sheet = _risen(sheet, sheet.natural + 6, str=6, dex=4, int=2, wis=2, cha=4)
    feats = ["Alertness", "Combat Reflexes", "Improved Initiative", "Lightning Reflexes"]
    feats += ["Dodge"] * ((sheet.score("dex") or 0) >= 13)
    sheet = refitted(sheet, feats=kit.joined(sheet.feats, *feats))
    sheet, dc = kit.with_natural(sheet, Natural("slam", SLAM)), usual_dc(sheet, "cha")
    draining = (
        replace(w, riders=(*w.riders, Rider("energy drain"))) if w.grip == "natural" else w
        for w in sheet.weapons
    )
    sheet = kit.with_qualities(
        replace(sheet, weapons=tuple(draining), fast_healing=max(5, sheet.fast_healing)),
        "blood drain (1d4 con drain, once pinned)",
        "children of the night (1/day, 1d6+1 rat swarm 100%, 1d4+1 bat swarm 100%, 3d6 wolf 100%)",
        f"domination (range 30 ft., will dc {dc}, cl 12, cha-based)",
        f"energy drain (2 levels, once a round, fort dc {dc}, cha-based)",
        "alternate form (bat, dire bat, wolf, dire wolf)",
        *("create spawn", "gaseous form (cl 5)", "spider climb", "vampire weaknesses"),
    )
    skills = "bluff, hide, listen, move silently, search, sense motive, spot"
    sheet = replace(sheet, alignment=kit.turned(sheet, "evil"), icon="mdi6.coffin")
    return kit.with_defences(
        kit.with_skills(sheet, skills, 8),
        reduction=Reduction(10, "silver and magic"),
        resists={"cold": 10, "electricity": 10},
    )


TEMPLATES |= {
    "skeleton": _skeleton,
    "zombie": _zombie,
    "ghost": _ghost,
    "lich": _lich,
    "vampire": _vampire,
}

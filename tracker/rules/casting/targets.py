"""Whom a spell reaches, and what the rules have against where it is aimed."""

import re
from collections.abc import Iterator
from typing import Literal

from tracker.engine.fight import Fight
from tracker.engine.wording import counted
from tracker.errors import Refused
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square
from tracker.model.spell import Aim, Spell, Weave
from tracker.rules.casting import figures
from tracker.rules.casting.cast_spell import range_of, template_of
from tracker.rules.casting.templates import Laid, feet_to_corner, lay
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.sides import allied, hostile
from tracker.rules.space.ground import ground
from tracker.rules.space.threat import distance

_HIT_DICE = re.compile(r"(up to )?([0-9]{1,3}) hd")


def has_trait(spell: Spell, trait: str) -> bool:
    return trait in figures.words_in(spell.traits)


def caster_of(fight: Fight, weave: Weave) -> Profile | None:
    return profile(fight, weave.caster) if weave.caster and fight.exists(weave.caster) else None


def needs(weave: Weave) -> Literal["nothing", "place", "template", "targets"]:
    """What the GM must point at."""
    spell, template, reach = weave.spell, template_of(weave), range_of(weave)
    if spell.summons:
        return "place"
    if template:
        return "nothing" if template.centred else "template"
    if reach and reach.kind == "personal":
        return "nothing"
    acts = any((spell.targets, spell.attack, spell.damage, spell.effect, figures.save_of(spell)))
    return "targets" if acts else "nothing"


def is_harmless(spell: Spell) -> bool:
    marked = "harmless" in f"{spell.save} {spell.resistance} {spell.traits}".lower()
    return marked or "personal" in spell.range.lower() or "allies" in spell.affects.lower()


def is_hostile(fight: Fight, weave: Weave, targets: list[Profile]) -> bool:
    spell, caster = weave.spell, fight.creature(weave.caster)
    harmful = not is_harmless(spell) and (spell.damage or spell.attack or figures.save_of(spell))
    return any(harmful or hostile(fight, caster, it.creature) for it in targets)


def laid_by(fight: Fight, weave: Weave, aim: Aim) -> Laid | None:
    """Its template. An area spell that is given only targets has none."""
    template, caster = template_of(weave), caster_of(fight, weave)
    if template is None or (aim.targets and aim.point is None):
        return None
    return lay(fight, template, aim, profile(fight, aim.source) if aim.source else caster)


def reached(fight: Fight, weave: Weave, aim: Aim) -> tuple[Laid | None, list[Profile]]:
    """The template, and the creatures that it catches or that are named. One may come twice."""
    laid = laid_by(fight, weave, aim)
    if aim.targets:
        return laid, [profile(fight, id) for id in aim.targets if fight.exists(id)]
    if laid:
        return laid, chosen_from(fight, weave, laid.caught, laid.origin)
    reach = range_of(weave)
    return None, [profile(fight, weave.caster)] if reach and reach.kind == "personal" else []


def chosen_from(fight: Fight, weave: Weave, caught: list[Profile], origin: Square) -> list[Profile]:
    """Those in an area that the spell picks out: allies or foes, and so many Hit Dice of them."""
    words, caster = figures.words_in(weave.spell.affects), caster_of(fight, weave)
    for word, wanted in (("allies", True), ("foes", False)):
        if caster and word in words:
            caught = [it for it in caught if allied(fight, caster.creature, it.creature) == wanted]
    if "others" in words:
        caught = [it for it in caught if it.id != weave.caster]
    pool = next((int(m[2]) for m in map(_HIT_DICE.fullmatch, words) if m and not m[1]), None)
    if pool is None:
        return caught
    awake = (
        it for it in caught if not it.is_("unconscious") and not why_unaffected(weave.spell, it)
    )
    chosen = []
    for it in sorted(awake, key=lambda it: (it.hit_dice, feet_to_corner(it.space, origin))):
        pool -= it.hit_dice
        chosen += [it] if pool >= 0 else []
    return chosen


def kinds_of_threat(spell: Spell) -> tuple[str, ...]:
    """Its traits, as immunities and bonuses on saves name them."""
    return tuple(trait.removesuffix("-affecting") for trait in figures.words_in(spell.traits))


def why_unaffected(spell: Spell, it: Profile) -> str:
    """Why a spell cannot touch a creature. One of no stated type is a living humanoid."""
    kind = it.sheet.type or "humanoid"
    for word in figures.words_in(spell.affects):
        limit = _HIT_DICE.fullmatch(word)
        if limit and limit[1] and it.hit_dice > int(limit[2]):
            return f"over {limit[2]} Hit Dice"
        if word == "living" and it.lifeless:
            return "not living"
        if word in ("humanoid", "undead", "animal") and kind != word:
            return f"not {word}"
    if threat := immunity(it, *kinds_of_threat(spell)):
        return f"immune to {threat} effects"
    energy = spell.damage.endswith(("healing", "negative"))
    if energy and kind == "construct":
        return "not living"
    proof = it.has("immunity to magic") or "magic" in it.sheet.immunities
    return "immune to magic" if proof and figures.is_resistible(spell) else ""


def aim_objections(fight: Fight, weave: Weave, aim: Aim) -> Iterator[str]:
    caster, spell, wanted = profile(fight, weave.caster), weave.spell, needs(weave)
    if wanted == "targets" and not aim.targets:
        raise Refused(f"Name the target of {spell}.")
    if wanted == "place" and (aim.point is None or aim.summon is None):
        raise Refused(f"Name the square and the creature for {spell}, such as: F7 summon=wolf")
    reach, template = range_of(weave), template_of(weave)
    touch = max(caster.reach, FEET_PER_SQUARE) if reach and reach.kind == "touch" else 0
    feet = (touch or reach.feet) if reach else None
    most = None if template else figures.most_targets(spell, weave.caster_level)
    if most and len(aim.targets) > most:
        yield f"{spell} takes at most {counted(most, 'target')} from {caster}."
    for it in (profile(fight, id) for id in dict.fromkeys(aim.targets) if id != caster.id):
        if reach and reach.kind == "personal" and not template:
            yield f"{spell} works only on its caster."
        elif not template and feet is not None and distance(caster, it) > feet:
            yield f"{it} is {distance(caster, it)} ft away, and {spell} reaches {feet} ft."
        elif not template and not ground(fight).line_of_effect(caster.space, it.space):
            yield f"{caster} has no line of effect to {it}."
    if wanted == "template" and not aim.targets and aim.point is None:
        raise Refused(f"Say where the {template} of {spell} goes.")
    if aim.point and not (template and template.pointed):
        corner = Square(int(aim.point[0]), int(aim.point[1]))
        yield from _out_of_reach(fight, caster, spell, corner, feet)


def _out_of_reach(
    fight: Fight, caster: Profile, spell: Spell, corner: Square, feet: int | None
) -> Iterator[str]:
    land, away = ground(fight), feet_to_corner(caster.space, corner)
    beside = [Space(corner.x - dx, corner.y - dy) for dx in (0, 1) for dy in (0, 1)]
    if not any(map(land.contains, beside)):
        raise Refused(f"{corner} is off the map.")
    if feet is not None and away > feet:
        yield f"{corner} is {away} ft away, and {spell} reaches {feet} ft."
    elif not any(
        land.contains(each) and land.line_of_effect(caster.space, each) for each in beside
    ):
        yield f"{caster} has no line of effect to {corner}."

"""The lycanthrope template. A sheet is one of the three forms, and holds all three."""

from functools import partial

from msgspec.structs import replace

from tracker.errors import Refused
from tracker.model.sheet import SIZES, Reduction, Sheet
from tracker.model.weapon import Rider
from tracker.rules.creature.build import build
from tracker.rules.creature.forms import PHYSICAL
from tracker.rules.creature.named import creature_named
from tracker.rules.creature.weapon_kinds import weapon_kind
from tracker.rules.features import read_feature
from tracker.srd.improving import kit
from tracker.srd.improving.kit import BITE, TEMPLATES, Natural, require
from tracker.srd.improving.refitting import base_saves, hit_dice, raised, rated, refitted

_COMMON = {
    "bear": "brown bear",
    "boar": "boar",
    "rat": "dire rat",
    "tiger": "tiger",
    "wolf": "wolf",
}
_HYBRID_CLAW = "1 1 1d2 1d3 1d4 1d6 2d4 2d6 3d6"
_FORMS = ("hybrid", "animal", "humanoid")
_IN_EVERY_FORM = ("ferocity", "hold breath", "blindsense", "blindsight", "keen scent")
_CURSE = Rider("curse of lycanthropy", save="fort", dc=15)


def _lycanthrope(usual: str, sheet: Sheet, words: tuple[str, ...]) -> Sheet:
    """The words name its animal and its form, and may say that it is `afflicted`."""
    kit.require_type(sheet, "humanoid, giant")
    name = next((word for word in words if word not in (*_FORMS, "afflicted")), usual)
    animal = creature_named(name)
    if not animal or animal.type != "animal":
        raise Refused(f"“{name}” is no animal of the bestiary. Write lycanthrope (dire wolf).")
    near = abs(SIZES.index(animal.size) - SIZES.index(sheet.size)) <= 1
    require(sheet, near, f"creatures within one size of the {name}")
    form = next((word for word in words if word in _FORMS), "hybrid")
    dice = hit_dice(animal)
    more = 2 + sum(dice >= step for step in (3, 6, 11, 21))
    human = refitted(
        sheet,
        base_saves(animal),
        subtypes=kit.joined(sheet.subtypes, "shapechanger"),
        hit_dice=(*sheet.hit_dice, *animal.hit_dice),
        bab=sheet.bab + animal.bab,
        scores=raised(sheet, wis=2),
        natural=sheet.natural + 2,
        feats=kit.joined(sheet.feats, *animal.feats, "Iron Will"),
        challenge=rated(sheet, more, least=1 + more),
    )
    shared = (each for each in animal.qualities if read_feature(each).key in _IN_EVERY_FORM)
    human = kit.with_qualities(human, "low-light vision", "scent", *shared, "alternate form")
    forms = {
        each: _cursed(_changed(human, animal, hybrid=each == "hybrid"), "afflicted" in words)
        for each in ("hybrid", "animal")
    } | {"humanoid": human}
    # Its own Hit Dice have its own Constitution, and the animal's have the beast's.
    split = len(sheet.hit_dice)
    health = (*human.hit_dice[:split], *forms["animal"].hit_dice[split:])
    hp = human.hp + sum(each.flat for each in health) - sum(each.flat for each in human.hit_dice)
    forms = {name: replace(body, hit_dice=health, hp=hp) for name, body in forms.items()}
    return replace(forms[form], forms=forms)


def _cursed(beast: Sheet, afflicted: bool) -> Sheet:
    """Only a natural lycanthrope passes the curse on."""
    if afflicted:
        return kit.with_defences(beast, reduction=Reduction(5, "silver"))
    cursed = (
        replace(w, riders=(*w.riders, _CURSE)) if weapon_kind(w).name in ("bite", "gore") else w
        for w in beast.weapons
    )
    beast = replace(beast, weapons=tuple(cursed))
    beast = kit.with_qualities(beast, "curse of lycanthropy (fort dc 15)")
    return kit.with_defences(beast, reduction=Reduction(10, "silver"))


def _changed(human: Sheet, animal: Sheet, *, hybrid: bool) -> Sheet:
    """Its armor and shield fall away."""
    size = max(human.size, animal.size, key=SIZES.index) if hybrid else animal.size
    grown = build(human.size, SIZES.index(size) - SIZES.index(human.size), human.space, human.reach)
    more = {str(each): 2 * animal.modifier(each) for each in PHYSICAL}
    beast = refitted(
        kit.unarmored(human),
        size=size,
        space=grown.space_feet,
        reach=grown.reach if hybrid else animal.reach,
        scores=raised(human, **more),
        natural=max(animal.natural + 2, human.natural if hybrid else 0),
        icon=animal.icon,
    )
    if hybrid:
        return kit.with_natural(beast, Natural("claw", _HYBRID_CLAW, 2), Natural("bite", BITE))
    body = refitted(animal, bab=beast.bab, scores=beast.scores, feats=beast.feats)
    beast = replace(beast, weapons=body.weapons, routines=body.routines)
    beast = replace(beast, speed=animal.speed, other_speeds=animal.other_speeds)
    return kit.with_qualities(beast, *body.qualities)


TEMPLATES["lycanthrope"] = partial(_lycanthrope, "wolf")
TEMPLATES |= {f"were{kind}": partial(_lycanthrope, animal) for kind, animal in _COMMON.items()}

"""Monsters that are invisible, lie in wait or hide in shadow."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.model.creature import Creature
from tracker.model.effect import Effect
from tracker.model.encounter import Clock
from tracker.model.history import Changes
from tracker.model.record import Id
from tracker.model.sheet import Sheet
from tracker.rules.casting.usables import Usable, Use
from tracker.rules.creature.ability_figures import ROUNDS_IN, figures_of
from tracker.rules.creature.checks import ask_skill, meets, numbers, skill_bonus
from tracker.rules.creature.effects import add_effect, after_rounds, effects_named
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.sides import hostile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.features import Has
from tracker.rules.harm.damage import DIED
from tracker.rules.movement.walking import RAN_INTO
from tracker.rules.space.light import lighting
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.lasting import UNDISPELLABLE, Gives
from tracker.srd.abilities.kit.blows import natural_weapon
from tracker.srd.abilities.kit.declaring import ability, power, supernatural
from tracker.srd.abilities.kit.steps import LikeSpell, Printed
from tracker.srd.abilities.kit.toggles import way_back
from tracker.srd.abilities.swallowing import ENGULF, engulf
from tracker.srd.special_attacks.grapple.holds import automatic_hit

INVISIBLE = ability(
    "Natural invisibility",
    "Always invisible, even as it attacks. With `at will`, it turns invisible as by the spell. "
    "With `can show itself`, it stops or resumes as a free action.",
    also=("greater invisibility",),
)
SHADOW_SHIFT = supernatural(
    "Shadow shift",
    "In shadow, it blurs itself for 1d4 rounds or makes mirror images.",
    left="It can also make a silent image.",
)
_BY_NATURE = "invisible by nature"
_LURKS = "Before a fight, `lie in wait` surprises those who fail a Spot check."
TRANSPARENT = ability("Transparent", f"{_LURKS} Whoever runs into it is engulfed, or else hit.")
LURKING = [
    TRANSPARENT,
    *(ability(name, _LURKS) for name in ("Camouflage", "Freeze", "Mimic shape")),
]


@power(INVISIBLE)
def _go_dark(has: Has, it: Profile) -> Iterator[Usable]:
    if "at will" in figures_of(has).words:
        yield Usable(Printed(has, LikeSpell("invisibility")))
    elif "can show itself" in figures_of(has).words:
        hide = Usable(lambda fight, use: _vanish(fight, it.id, has), cost=Cost.FREE)
        yield from way_back(it, _BY_NATURE, "show itself", Cost.FREE) or [hide]


def _vanish(fight: Fight, id: Id, has: Has) -> None:
    flags = UNDISPELLABLE, _BY_NATURE
    add_effect(fight, Effect(on=id, name=has.key, conditions=("invisible",), flags=flags))


@SETTLE.during(Settling.STANCES)
def _stay_unseen(fight: Fight, touched: list[Id], changes: Changes) -> None:
    for before, sheet in changes.values():
        if isinstance(sheet, Sheet) and sheet.of and not before and fight.exists(sheet.of):
            it = profile(fight, sheet.of)
            has = it.having(INVISIBLE)
            if has and "at will" not in figures_of(has).words and not it.is_("invisible"):
                _vanish(fight, it.id, has)


@INVISIBLE.on(DIED, own)
def _fade_into_view(has: Has, fight: Fight, id: Id) -> None:
    for effect in effects_named(fight, id, has.key):
        fight.put(replace(effect, ends=after_rounds(fight, ROUNDS_IN["minute"])))


@power(SHADOW_SHIFT)
def _shadows(has: Has, it: Profile) -> Iterator[Usable]:
    def too_bright(fight: Fight, use: Use) -> Iterator[str]:
        if lighting(fight).day_on(it.space):
            yield f"{it} is in daylight, and needs shadow."

    ways = {
        "obscure vision": Gives("20% concealment", "1d4 rounds"),
        "dancing images": LikeSpell("mirror image"),
    }
    for name, step in ways.items():
        yield Usable(Printed(has, step), name=name, hindrances=too_bright)


def _lie_in_wait(has: Has, it: Profile) -> Usable:
    """With no DC, it is that of taking 10 on Disguise."""
    dc = difficulty(has.dc or 10 + skill_bonus(it, "disguise").total)

    def hindrances(fight: Fight, use: Use) -> Iterator[str]:
        if fight.one(Clock).started:
            yield "The fight has started."

    def lurk(fight: Fight, use: Use) -> None:
        foes = [e for e in fight.all(Creature) if e.at and hostile(fight, it.creature, e)]
        for result in fight.roll_all([ask_skill(fight, each.id, "spot", dc) for each in foes]):
            if fight.exists(id := result.roll.roller):
                creature = fight.update(id, surprised=not meets(result))
                verb = "notices" if meets(result) else "does not notice"
                fight.log("{} {} {}{}.", creature, verb, it.creature, numbers(result), secret=True)

    return Usable(lurk, name="lie in wait", hindrances=hindrances)


for _feature in LURKING:
    power(_feature, Cost.FREE)(_lie_in_wait)


@TRANSPARENT.on(RAN_INTO, own)
def _walked_into(has: Has, fight: Fight, id: Id, other: Id) -> None:
    it = profile(fight, id)
    fight.update(id, hidden=False)
    if engulfs := it.having(ENGULF):
        engulf(Printed(engulfs).impact(fight, it), profile(fight, other))
    elif slam := natural_weapon(it, "slam"):
        automatic_hit(fight, id, other, slam)


ONLY_WITH = (INVISIBLE,)

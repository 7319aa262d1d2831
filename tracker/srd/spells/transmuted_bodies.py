"""Spells that turn a creature's own body to mist, iron, stone or wood."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.grid.squares import Square
from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.sheet import SIZES, ability_modifier
from tracker.model.weapon import Weapon
from tracker.rules.attacks.base_actions import AttackDeed
from tracker.rules.casting.changing_form import is_bodiless
from tracker.rules.casting.components import NO_GESTURES, NO_SPEECH
from tracker.rules.casting.held_charges import let_charge_go
from tracker.rules.casting.keeping_up import Dismiss
from tracker.rules.casting.powers import UsePower, power_named
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.conditions import GASEOUS, Flag
from tracker.rules.creature.effects import end_openly
from tracker.rules.creature.immunity import immune_to
from tracker.rules.creature.profile import Profile, mine, own, profile
from tracker.rules.creature.weapon_changes import WEAPON_CHANGES, WeaponChange
from tracker.rules.creature.weapons import ALWAYS_ARMED
from tracker.rules.features import Has
from tracker.rules.harm.damage import INCOMING, Blow, Defence
from tracker.rules.harm.saves import BODILY
from tracker.rules.movement.walking import STEPPING, Leaving, Walk
from tracker.rules.space.land import land
from tracker.rules.turns.economy import FORBIDS, Cost, Deed, of_actor
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Lasting
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import Do, Forecast
from tracker.rules.vocabulary.who import foe

_HARMLESS = (Flag.NO_THREAT, Flag.NO_OPPORTUNITY_ATTACKS)
_STILL = (*_HARMLESS, Flag.IMMOBILE)
_HARDNESS = 8
_HANDLING = ("draw", "sheathe", "pickup")
_LIQUIDS = ("shallow water", "deep water", "lava")

MIST = Lasting(
    "gaseous form",
    "DR 10/magic, fly 10, no running",
    flags=(
        GASEOUS,
        "perfect maneuverability",
        NO_SPEECH,
        NO_GESTURES,
        *_HARMLESS,
        *immune_to("poison", "critical"),
    ),
)
Entry(
    "gaseous form",
    MIST,
    Do(lambda impact, it: let_charge_go(impact.fight, it.id), Forecast()),
    unaffected={"it is unwilling": foe, "it has no solid body": lambda _, it: is_bodiless(it)},
)


@MIST.on(FORBIDS, of_actor)
def _no_blows(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    if isinstance(deed, AttackDeed) or deed.menu in ("Attack", "Maneuver") or deed.verb == "charge":
        yield f"{fight.creature(deed.actor)} is gaseous, so cannot attack."
    elif deed.verb in _HANDLING or _uses_an_item(fight, deed):
        yield f"{fight.creature(deed.actor)} is gaseous, so can handle nothing."


def _uses_an_item(fight: Fight, deed: Deed) -> bool:
    if not isinstance(deed, UsePower):
        return False
    return power_named(profile(fight, deed.actor), deed.power).from_gear


@MIST.on(STEPPING, lambda fight, walk, to: own(fight, walk.mover), Leaving.FEATURES)
def _stay_dry(has: Has, fight: Fight, walk: Walk, to: Square) -> bool:
    """It drifts over a liquid only by flying above it."""
    it = profile(fight, walk.mover)
    spots = [land(fight).at(each) for each in it.space.moved_to(to).squares()]
    return any(spot.ground in _LIQUIDS and it.creature.height <= spot.feet for spot in spots)


_NO_PHYSIOLOGY = (
    *("blindness", "critical", "ability damage", "deafness", "disease", "drowning"),
    *("electricity", "poison", "stun", BODILY),
)
IRON = Lasting(
    "iron body",
    "DR 15/adamantine, +6 enhancement Str, -6 Dex, half speed, +50 spell failure, "
    "-8 armor physical skills",
    flags=(ALWAYS_ARMED, "ferrous", "cannot drink", *immune_to(*_NO_PHYSIOLOGY)),
)
Entry("iron body", IRON)


@IRON.on(INCOMING, own, Defence.BODY)
def _slow_to_melt(has: Has, fight: Fight, id: Id, blow: Blow) -> None:
    blow.scale(0.5, has.title, lambda part: not {"acid", "fire"}.isdisjoint(part.traits))


@IRON.on(WEAPON_CHANGES, mine)
def _iron_fists(has: Has, it: Profile, weapon: Weapon) -> WeaponChange | None:
    return WeaponChange(dice=Dice(1, 6)) if weapon.grip == "unarmed" else None


def _only(power: str, state: str, fight: Fight, deed: Deed) -> Iterator[str]:
    """Objects to everything but the way back."""
    if not (isinstance(deed, Dismiss) or (isinstance(deed, UsePower) and deed.power == power)):
        yield f"{fight.creature(deed.actor)} is {state}. Use “{power}” first."


STATUE = Lasting("statue", flags=_STILL)
Entry("statue", Save(STATUE))


def _is_stone(has: Has) -> bool:
    return bool(has.effect and has.effect.flags)


@usable(STATUE.feature, Cost.FREE)
def _change_state(has: Has, it: Profile) -> Usable:
    def change(fight: Fight, use: Use) -> None:
        if has.effect:
            fight.put(replace(has.effect, flags=() if _is_stone(has) else _STILL))
            state = "flesh" if _is_stone(has) else "stone"
            fight.log("{} turns to {}.", fight.creature(use.user), state)

    return Usable(change, name="statue")


@STATUE.on(FORBIDS, of_actor)
def _stands_still(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    return _only("statue", "a statue", fight, deed) if _is_stone(has) else iter(())


@STATUE.on(INCOMING, own, Defence.BODY)
def _hardness(has: Has, fight: Fight, id: Id, blow: Blow) -> None:
    """Adamantine cuts through it."""
    if _is_stone(has):
        blow.stop(_HARDNESS, f"hardness {_HARDNESS}", lambda part: "adamantine" not in part.traits)


def _as_a_tree(impact: Impact, it: Profile, effect: Effect) -> Effect:
    """Its Dexterity counts as 0, though its saves stay as they were."""
    dexterity = it.score("dex") or 0
    modifiers = (
        Modifier(SIZES.index("large") - SIZES.index(it.size), stat="size"),
        Modifier(-dexterity, stat="dex"),
        Modifier(ability_modifier(dexterity) - ability_modifier(0), stat="ref"),
        Modifier(-it.speed, stat="speed"),
    )
    return replace(effect, modifiers=(*effect.modifiers, *modifiers))


TREE = Lasting(
    "tree shape", "+10 natural AC", flags=(*_STILL, *immune_to("critical")), shape=_as_a_tree
)
Entry("tree shape", TREE)


@usable(TREE.feature, Cost.FREE)
def _step_out(has: Has, it: Profile) -> Iterator[Usable]:
    if effect := has.effect:
        yield Usable(lambda fight, _: end_openly(fight, effect), name="revert")


@TREE.on(FORBIDS, of_actor)
def _rooted(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    return _only("revert", "a tree", fight, deed)

"""Attacks with the whole body: trample, stampede, and a dragon's crush and tail sweep."""

import dataclasses
from collections.abc import Callable, Iterator
from functools import partial

from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.grid import areas
from tracker.grid.paths import Route
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square, feet_between
from tracker.model.breakdown import Modifier
from tracker.model.creature import Creature
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack, of_target
from tracker.rules.attacks.bonuses import MODIFIERS
from tracker.rules.casting.templates import within
from tracker.rules.casting.usables import Usable, Use
from tracker.rules.creature import cues
from tracker.rules.creature.ability_figures import Hurt, figures_of
from tracker.rules.creature.effects import add_effect, effects_named, end_effects
from tracker.rules.creature.holders import holders
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.sides import hostile
from tracker.rules.features import Has
from tracker.rules.harm.hazards import Hazard, expose
from tracker.rules.movement.running import reasons_not_to_stride
from tracker.rules.movement.through_foes import Passing
from tracker.rules.movement.walking import Walk, reasons_to_stay, walk_along
from tracker.rules.space.ground import ground, near, standing_in
from tracker.rules.space.threat import rise
from tracker.rules.turns.economy import Cost
from tracker.rules.turns.rounds import TURN_ENDS, TurnEnd
from tracker.rules.vocabulary.impact import Impact
from tracker.srd.abilities.kit.blows import blows, fits, maul
from tracker.srd.abilities.kit.declaring import ability, power
from tracker.srd.abilities.kit.steps import (
    Acts,
    Printed,
    aimed_square,
    expected,
    for_the_turn,
    printed_in,
)
from tracker.srd.special_attacks.grapple.holds import (
    HELD,
    WON_CHECK,
    partners,
    restrain,
    step_clear,
    take_hold,
)

TRAMPLE = ability(
    "Trample",
    "Moves up to twice its speed over smaller foes. Each can make an attack of opportunity at −4, "
    "or else a Reflex save for half.",
    "harm",
    bodily=True,
)
STAMPEDE = ability(
    "Stampede", "Tramples all in its way, for its damage for each five in its herd.", "harm"
)
CRUSH = ability(
    "Crush",
    "Lands on much smaller creatures. A failed Reflex save means damage and a pin, and more "
    "damage for each turn that it stays. With no DC, each grapple check that it wins deals it.",
    "harm",
    bodily=True,
)
TAIL_SWEEP = ability(
    "Tail sweep",
    "Strikes much smaller creatures in a half-circle, with a Reflex save for half.",
    "harm",
    "feet",
    bodily=True,
)
_CRUSHED, _OVERRUN = "crushed", "overrun"
_HERD = 5


def _can_cover(it: Profile, has: Has, other: Profile) -> bool:
    solid = not (other.dead or other.is_("incorporeal") or other.creature.carried_by)
    smaller = fits(it, other, figures_of(has).up_to)
    return other.id != it.id and solid and smaller and not rise(it, other)


def _way_over(fight: Fight, it: Profile, has: Has, square: Square) -> Route | None:
    """Straight where it can be, since those on the line are the ones that the GM means."""
    feet = feet_between(it.space, Space(*square)) + it.side * FEET_PER_SQUARE
    around = near(fight, it.space, 2 * feet // FEET_PER_SQUARE)
    going = Passing(fight, it, [each.id for each in around if _can_cover(it, has, each)])
    return going.along(going.straight([square])) or going.through([square])


def in_its_path(has: Has, most: int) -> Callable[[Fight, Use], Iterator[str]]:
    """The objections to a power that moves its user over others, as far as a square."""

    def hindrances(fight: Fight, use: Use) -> Iterator[str]:
        it = profile(fight, use.user)
        route = _way_over(fight, it, has, use.square) if use.square else None
        if route is None:
            raise Refused(f"{it} has no way to {use.square}.")
        yield from reasons_not_to_stride(fight, it)
        yield from reasons_to_stay(fight, it, ())
        if route.feet > most:
            yield f"That is {route.feet} ft, and {it} can cover {most} ft."

    return hindrances


def run_over(
    fight: Fight, it: Profile, has: Has, square: Square, verb: str
) -> tuple[list[Id], list[Id]]:
    """Move there. Returns the foes that it wholly covered: those who may save, and those who
    took an attack of opportunity instead.
    """
    route = _way_over(fight, it, has, square)
    spaces = [it.space.moved_to(at) for at in (route.squares if route else ())]
    met = {each.id: each for space in spaces for each in standing_in(fight, space)}
    small = [each for each in met.values() if _can_cover(it, has, each)]
    foes = [each for each in small if hostile(fight, it.creature, each.creature)]
    walk = Walk(it.id, [space.corner for space in spaces], verb, may_pass=met.__contains__)
    walk_along(fight, walk)
    reached = [space.corner for space in spaces]
    end = fight.creature(it.id).at
    spaces = spaces[: reached.index(end) + 1] if end in reached else []
    covered = {at for space in spaces for at in space.squares()}
    under = [f for f in foes if fight.exists(f.id) and covered.issuperset(f.space.squares())]
    struck = [f.id for f in under if _spent(f.creature) != _spent(fight.creature(f.id))]
    return [each.id for each in under if each.id not in struck], struck


def _spent(creature: Creature) -> tuple[int, bool]:
    return creature.opportunities_used, creature.immediate_used


def _hazard(impact: Impact, it: Profile, hurts: tuple[Hurt, ...]) -> Hazard:
    name = impact.origin.spell.name
    return Hazard(name, "ref", impact.origin.dc, blows(impact.fight, it, name, hurts), source=it.id)


def _trample(has: Has, impact: Impact, it: Profile) -> None:
    fight, hurts = impact.fight, figures_of(has).harm
    if has.feature is STAMPEDE:
        herd = [
            each for each, _ in holders(fight, STAMPEDE) if each.creature.side == it.creature.side
        ]
        hurts = tuple(
            each._replace(dice=each.dice.times(max(1, len(herd) // _HERD))) for each in hurts
        )
    for_the_turn(fight, it.id, _OVERRUN, quiet=True)
    wary, struck = run_over(fight, it, has, aimed_square(impact), "tramples")
    end_effects(fight, it.id, _OVERRUN)
    if wary or struck:
        hazard = _hazard(impact, it, hurts)
        expose(fight, wary, hazard)
        expose(fight, struck, dataclasses.replace(hazard, save=None))
    step_clear(fight, it.id)


def _trampling(has: Has, it: Profile) -> Usable:
    does = Printed(has, Acts(partial(_trample, has), expected(has)), save="Reflex half")
    return Usable(does, aimed="square", hostile=True, hindrances=in_its_path(has, 2 * it.speed))


def _hard_to_strike(has: Has, fight: Fight, attack: Attack) -> Iterator[Modifier]:
    it, foe = profile(fight, attack.target), profile(fight, attack.attacker)
    if effects_named(fight, it.id, _OVERRUN) and _can_cover(it, has, foe):
        yield Modifier(-4, "being trampled", stat="attack")


for _feature in (TRAMPLE, STAMPEDE):
    power(_feature, Cost.FULL_ROUND)(_trampling)
    _feature.on(MODIFIERS, of_target)(_hard_to_strike)


@power(CRUSH)
def _crush(has: Has, it: Profile) -> Iterator[Usable]:
    if has.dc:
        does = Printed(has, Acts(_land_on, expected(has)._replace(harm=0.5)))
        yield Usable(does, aimed="square", feet=it.side * FEET_PER_SQUARE, hostile=True)


def _land_on(impact: Impact, it: Profile) -> None:
    """The square is its top-left corner, as for a move."""
    fight, figures, space = (
        impact.fight,
        printed_in(impact),
        it.space.moved_to(aimed_square(impact)),
    )
    if not ground(fight).line_of_effect(it.space, space):
        raise Refused(f"A wall is between {it} and {space.corner}.")
    fight.log("{} lands at {}.", fight.update(it.id, at=space.corner, height=0), space.corner)
    below = (each for each in standing_in(fight, space) if not each.creature.height)
    under = [each.id for each in below if fits(it, each, figures.up_to, 3)]
    hazard = dataclasses.replace(_hazard(impact, it, figures.harm), half=False)
    for id, saved in expose(fight, under, hazard).items():
        if not saved and fight.exists(id) and not profile(fight, id).is_("unconscious"):
            take_hold(fight, it.id, id)
            restrain(fight, id, it.id, "pinned")
            add_effect(fight, Effect(on=id, name=_CRUSHED, source=it.id, flags=(HELD,), quiet=True))
    for other in standing_in(fight, space):
        if other.id != it.id and other.id not in partners(fight, it.id):
            step_clear(fight, other.id)
    for_the_turn(fight, it.id, _CRUSHED, quiet=True)


@CRUSH.on(TURN_ENDS, own, TurnEnd.FEATURES)
def _bear_down(has: Has, fight: Fight, id: Id) -> None:
    for other in () if effects_named(fight, id, _CRUSHED) else partners(fight, id):
        if effects_named(fight, other, _CRUSHED) and profile(fight, other).is_("pinned"):
            maul(fight, profile(fight, id), other, "crush", figures_of(has).harm)


@CRUSH.on(WON_CHECK, own)
def _squash(has: Has, fight: Fight, id: Id, foe: Id) -> None:
    if not has.dc:
        maul(fight, profile(fight, id), foe, "crush", figures_of(has).harm)


@power(TAIL_SWEEP)
def _tail_sweep(has: Has, it: Profile) -> Usable:
    does = Printed(has, Acts(_sweep, expected(has)), save="Reflex half")
    return Usable(does, aimed="square", hostile=True)


def _sweep(impact: Impact, it: Profile) -> None:
    """From the corner of its space that is nearest to the square, and away from its body."""
    fight, figures, toward = impact.fight, printed_in(impact), Space(*aimed_square(impact)).centre
    corner = areas.corner_toward(it.space, toward)
    run, up = toward[0] - it.space.centre[0], toward[1] - it.space.centre[1]
    squares = frozenset(
        at
        for at in areas.burst(ground(fight), corner, figures.feet, it.space)
        if (at.x + 0.5 - corner.x) * run + (at.y + 0.5 - corner.y) * up >= 0
    )
    level = (each for each in within(fight, squares) if not rise(it, each))
    caught = [each.id for each in level if fits(it, each, figures.up_to, 4)]
    expose(fight, caught, dataclasses.replace(_hazard(impact, it, figures.harm), area=True))
    cues.unleashed(fight, it.id, "tail sweep", squares, corner)

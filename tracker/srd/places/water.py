"""Swimming, going under and drowning."""

from msgspec.structs import replace

from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.engine.hook import Phase
from tracker.engine.rolling import Ask
from tracker.grid.squares import Space, Square
from tracker.model.effect import Effect
from tracker.model.history import Changes
from tracker.model.record import Id
from tracker.rules.creature.checks import ability_check, log_outcome, meets
from tracker.rules.creature.effects import add_effect, effects_named, end_effects
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.harm.damage import kill
from tracker.rules.movement.walking import STEPPING, Leaving, Walk
from tracker.rules.space.land import on_changed_ground, swims, underfoot
from tracker.rules.turns.rounds import TURN_BEGINS, TURN_ENDS, TurnEnd, TurnStart
from tracker.rules.turns.timeline import RECURS, ROUND_GOES_BY
from tracker.srd.places.footing import BADLY, check_once

SWIM_DC = BREATH_DC = 10
BREATHES_WATER = "breathes water"
UNDER, DROWNING = "under water", "drowning"


def in_deep_water(fight: Fight, it: Profile, space: Space | None = None) -> bool:
    spots = underfoot(fight, it, space)
    return bool(spots) and all(spot.ground == "deep water" for spot in spots)


def is_under(fight: Fight, id: Id) -> bool:
    return bool(effects_named(fight, id, UNDER))


def _has_gills(it: Profile) -> bool:
    return "aquatic" in it.kinds or BREATHES_WATER in it.flags


def _swim(fight: Fight, it: Profile) -> bool:
    """Make this round's check. True if it makes headway."""
    margin = -BADLY if it.helpless else check_once(fight, it.id, "swim", SWIM_DC)
    if margin >= 0:
        end_effects(fight, it.id, UNDER)
    elif margin <= -BADLY and not is_under(fight, it.id):
        fight.log("{} goes under.", it.creature)
        add_effect(fight, Effect(on=it.id, name=UNDER, flags=(RECURS,) * (not _has_gills(it))))
    return margin >= 0


@STEPPING.during(Leaving.SWIMMING)
def _swim_on(fight: Fight, walk: Walk, to: Square) -> bool:
    """Getting in takes no check; every step from there does."""
    it = profile(fight, walk.mover)
    return walk.voluntary and not swims(it) and in_deep_water(fight, it) and not _swim(fight, it)


@TURN_ENDS.during(TurnEnd.SWIMMING)
def _tread_water(fight: Fight, id: Id) -> None:
    it = profile(fight, id)
    if not (it.dead or swims(it)) and in_deep_water(fight, it):
        _swim(fight, it)


@ROUND_GOES_BY.during(Phase.LATE)
@TURN_BEGINS.during(TurnStart.DROWNING)
def _hold_breath(fight: Fight, id: Id) -> None:
    """For twice its Constitution in rounds, and then as long as it makes ever harder checks."""
    it = profile(fight, id)
    if it.helpless and not swims(it) and in_deep_water(fight, it):
        _swim(fight, it)
    score = it.score("con")
    for under in effects_named(fight, id, UNDER) if score and not _has_gills(it) else ():
        fight.put(replace(under, amount=under.amount + 1))
        late = under.amount - 2 * (score or 0)
        if effects_named(fight, id, DROWNING) or (late >= 0 and not _holds_on(fight, id, late)):
            _drown(fight, it)


def _holds_on(fight: Fight, id: Id, late: int) -> bool:
    result = fight.roll(
        Ask(
            id,
            "Constitution check",
            bonus=lambda: ability_check(profile(fight, id), "con"),
            against=lambda: difficulty(BREATH_DC + late),
        )
    )
    log_outcome(fight, result, meets(result))
    return meets(result)


def _drown(fight: Fight, it: Profile) -> None:
    """Unconscious in the first round, dying in the second and dead in the third."""
    stage = next(iter(effects_named(fight, it.id, DROWNING)), None)
    if stage and stage.amount:
        fight.log("{} drowns.", it.creature)
        kill(fight, it.id)
    elif stage:
        fight.put(replace(stage, amount=1))
        fight.update(it.id, hp=min(it.creature.hp, -1))
    else:
        fight.log("{} begins to drown.", fight.update(it.id, hp=min(it.creature.hp, 0)))
        add_effect(fight, Effect(on=it.id, name=DROWNING, conditions=("unconscious",)))


@SETTLE.during(Settling.SURFACING)
def _come_up(fight: Fight, touched: list[Id], changes: Changes) -> None:
    for id in filter(fight.exists, [*touched, *on_changed_ground(fight, changes)]):
        if is_under(fight, id) and not in_deep_water(fight, profile(fight, id)):
            end_effects(fight, id, UNDER)
            end_effects(fight, id, DROWNING)

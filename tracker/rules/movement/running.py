"""What running, sprinting and charging have in common."""

from collections.abc import Iterator, Sequence

from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.grid.paths import is_straight
from tracker.grid.squares import Square
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect
from tracker.model.encounter import Clock
from tracker.rules.creature.checks import ability_check, log_outcome, meets
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import add_effect, after_rounds, end_effects, until_next_turn
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.movement.routes import Going
from tracker.rules.movement.walking import Walk, reasons_to_stay, walk_along
from tracker.rules.space.ground import on_the_map
from tracker.rules.switches import Switch
from tracker.rules.turns.economy import spend, turn_of

DEX_BACK_AT_ONCE = Switch(
    "run-dex",
    "Running and sprinting lose the Dexterity bonus only during the move",
    "It is lost until the start of the next turn.",
)
RUNNING = "running"
RUN_MULTIPLE = "run multiple"
"""The stat that adds to how many times its speed a creature runs."""
RUNS_ON_GUARD = "runs on guard"
"""The flag of a creature that keeps its Dexterity bonus to AC as it runs."""
_REST = 10


def run_multiple(it: Profile) -> int:
    return 4 - (it.armor == "heavy") + it.total(RUN_MULTIPLE)


def reasons_not_to_stride(fight: Fight, it: Profile) -> Iterator[str]:
    """Objections to any movement but a 5-foot step or a crawl."""
    if turn_of(fight, it.id).stepped:
        yield f"{it} has taken a 5-foot step this turn, so cannot move as well."
    if it.is_("prone"):
        yield f"{it} is prone, so must stand up or crawl."


def reasons_not_to_run(
    fight: Fight, it: Profile, waypoints: Sequence[Square], most: int
) -> Iterator[str]:
    on_the_map(fight, it, waypoints)
    going = Going(fight, it)
    squares = going.straight(waypoints)
    route = going.along(squares)
    yield from reasons_not_to_stride(fight, it)
    yield from reasons_to_stay(fight, it, squares)
    if Flag.NO_RUN in it.flags:
        yield f"{it} is {it.flags[Flag.NO_RUN]}, so cannot run."
    line = turn_of(fight, it.id).line
    if not is_straight([*(line or [it.space.corner]), *squares]):
        yield "It must be one straight line" + (", on from the last." if line else ".")
    if not squares:
        yield f"{it} is there already."
    elif route is None:
        yield "Something blocks that line."
    elif any(map(going.is_hampered, squares)):
        yield "There is no running through difficult terrain."
    elif route.feet > most:
        yield f"That is {route.feet} ft, and {it} can cover {most} ft."


def run_along(fight: Fight, it: Profile, waypoints: Sequence[Square], verb: str) -> None:
    squares = Going(fight, it).straight(waypoints)
    earlier = turn_of(fight, it.id).line
    spend(fight, it.id, line=(*(earlier or [it.space.corner]), *squares))
    end_effects(fight, it.id, RUNNING)
    if RUNS_ON_GUARD not in it.flags:
        until = until_next_turn(it.id)
        add_effect(fight, Effect(on=it.id, name=RUNNING, flags=(Flag.NO_DEX,), until=until))
    walk_along(fight, Walk(it.id, squares, verb, headlong=True))
    turn = turn_of(fight, it.id)
    if turn.full_round or earlier:
        _tire(fight, profile(fight, it.id))
    if DEX_BACK_AT_ONCE.on(fight):
        end_effects(fight, it.id, RUNNING)


def _tire(fight: Fight, it: Profile) -> None:
    """It runs for as many rounds as its Constitution, and then only while it makes the checks."""
    now, (last, rounds) = fight.one(Clock).round, it.creature.ran
    rounds = rounds + 1 if last == now - 1 else rounds if last == now else 1
    fight.update(it.id, ran=(now, rounds))
    stamina = it.score("con")
    if stamina is None or rounds < stamina or it.helpless:
        return
    dc = difficulty(10, Modifier(rounds - stamina, "earlier checks"))
    stamina_check = ability_check(it, "con", *it.modifiers("stamina"))
    result = fight.roll(
        Ask(it.id, "Constitution check", bonus=lambda: stamina_check, against=lambda: dc)
    )
    log_outcome(fight, result, meets(result))
    if not meets(result):
        ends = after_rounds(fight, _REST + 1)
        add_effect(fight, Effect(on=it.id, name="out of breath", flags=(Flag.NO_RUN,), ends=ends))

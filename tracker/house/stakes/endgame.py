"""The endgames: what settles the keep-away. The tracker counts each one and announces it."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.engine.hook import Phase
from tracker.engine.wording import Secret, briefly, capital, counted
from tracker.grid.squares import Space
from tracker.house.stakes.factions import apparent, named
from tracker.house.stakes.knowledge import (
    followed,
    holding_side,
    out_of_view,
    part_id,
    space_of,
    the_prize,
)
from tracker.model.creature import PARTY
from tracker.model.effect import Moment
from tracker.model.encounter import Clock
from tracker.model.history import Changes
from tracker.model.record import Id
from tracker.model.stakes import Endgame, EndgameKind, Tenure
from tracker.rules.creature.effects import after_rounds, rounds_left
from tracker.rules.turns.rounds import ROUND_BEGINS, TURN_BEGINS, TurnStart
from tracker.rules.turns.timeline import DUE_IN, FIGHT_ENDS, TIME_PASSED, Passing, play_has_begun
from tracker.rules.vocabulary.times import DAY, worded

ONLY_WITH = (Endgame,)

_FIRST = (-(10**9), 0.0)
_TASKS: dict[EndgameKind, str] = {
    "deliver": "deliver {prize} to {place}",
    "hold": "hold {prize} for {rounds}{at}",
    "clock": "hold {prize} when round {number} ends{at}",
    "use": "use {prize}{at}",
    "hide": "hide {prize} for good{at}",
    "destroy": "destroy {prize}{at}",
}
_TIMED_TASKS: dict[EndgameKind, str] = {"clock": "hold {prize} when time runs out{at}"}
_DONE: dict[EndgameKind, str] = {
    "deliver": "{} is delivered by {}.",
    "hold": "{} is held long enough by {}.",
    "clock": "The clock runs out. {} is held by {}.",
    "use": "{} is put to use by {}.",
    "hide": "{} is hidden for good by {}.",
    "destroy": "{} is destroyed by {}.",
}


def endgame_id(prize: Id, kind: str, side: str) -> Id:
    return part_id(prize, f"endgame:{kind}:{side}")


def place_name(endgame: Endgame) -> str:
    return ":".join(dict.fromkeys(map(str, endgame.place or ())))


def task(fight: Fight, endgame: Endgame) -> str:
    place = place_name(endgame)
    timed = _TIMED_TASKS if endgame.timed else {}
    text = timed.get(endgame.kind, _TASKS[endgame.kind]).format(
        prize=the_prize(fight, endgame.prize).name,
        place=place,
        at=f" at {place}" if place else "",
        rounds=worded(endgame.rounds) if endgame.timed else counted(endgame.rounds, "round"),
        number=endgame.rounds,
    )
    return capital(text)


def standing(fight: Fight, endgame: Endgame, *, players: bool = False) -> tuple[int, str]:
    """How many of its rounds are done, and that in words. Players get the count they believe."""
    clock, rounds = fight.one(Clock), endgame.rounds

    def span(rounds: int) -> str:
        if endgame.timed and rounds > 2 * DAY:
            return counted(-(-rounds // DAY), "day")
        return briefly(rounds) if endgame.timed else counted(rounds, "round")

    if endgame.kind == "clock":
        left = max(0, rounds - (endgame.spent if endgame.timed else max(0, clock.round - 1)))
        return rounds - left, "last round" if left == 1 else f"{span(left)} left"
    tenure = endgame.seeming if players else endgame.tenure
    if endgame.kind == "hold" and tenure:
        left = max(0, min(rounds, rounds_left(fight, tenure.due)))
        return rounds - left, f"{span(left)} left"
    if endgame.work and (not players or followed(fight, endgame.prize)):
        done = span(endgame.work) if endgame.timed else endgame.work
        return endgame.work, f"{done} of {span(rounds)} done"
    return 0, ""


def outcome(fight: Fight, endgame: Endgame, *, players: bool = False) -> str:
    prize = capital(the_prize(fight, endgame.prize).name)
    if not endgame.winner:
        return f"The clock runs out. {prize} is not won."
    winner = named(fight, endgame.winner)
    return _DONE[endgame.kind].format(prize, winner.instead if players else winner.text)


def in_play(fight: Fight, *, players: bool = False) -> list[Endgame]:
    """The party may leave with its own endgame, and the rest go on. Any other ends its prize's."""
    every = fight.all(Endgame)
    over = [each for each in every if each.reached and (each.told or not players)]
    won = {each.prize for each in over if each.side != PARTY and (each.winner or not each.side)}
    return [each for each in every if each not in over and each.prize not in won]


def is_there(endgame: Endgame, space: Space | None) -> bool:
    if endgame.place is None or space is None:
        return endgame.place is None
    (left, top), (right, bottom) = endgame.place
    return left - space.side < space.x <= right and top - space.side < space.y <= bottom


def _contender(fight: Fight, endgame: Endgame, *, seeming: bool = False) -> str:
    """The side that has the prize in the right place, if the endgame is open to it."""
    prize = the_prize(fight, endgame.prize)
    where = prize.beliefs.get(PARTY) if seeming else prize.where
    side = holding_side(fight, where)
    sides = [apparent(fight, each) if seeming else each for each in (side, endgame.side)]
    if seeming and where and endgame.place and out_of_view(fight, where):
        return ""
    there = where and is_there(endgame, space_of(fight, where))
    return sides[0] if there and sides[1] in ("", sides[0]) else ""


def reach(fight: Fight, endgame: Endgame, winner: str) -> None:
    told = followed(fight, endgame.prize)
    endgame = fight.put(replace(endgame, reached=True, winner=winner, told=told))
    text = Secret(outcome(fight, endgame), outcome(fight, endgame, players=True))
    fight.log("Endgame: {}", text, secret=not told)
    if not told and endgame.known and endgame.kind == "clock":
        fight.log("The clock runs out.")


def _recount(fight: Fight, endgame: Endgame) -> None:
    """A count goes on while the prize stays with one side, and starts again when it does not."""

    def tenure(old: Tenure | None, side: str) -> Tenure | None:
        if old and old.side == side:
            return old
        return Tenure(side, after_rounds(fight, endgame.rounds)) if side else None

    real = tenure(endgame.tenure, _contender(fight, endgame))
    seeming = tenure(endgame.seeming, _contender(fight, endgame, seeming=True))
    work = endgame.work if real == endgame.tenure else 0
    fight.put(replace(endgame, tenure=real, seeming=seeming, work=work))


@SETTLE.during(Settling.ENDGAME)
def _keep_count(fight: Fight, touched: list[Id], changes: Changes) -> None:
    if not fight.count(Endgame):
        return
    for endgame in in_play(fight):
        if endgame.kind == "deliver":
            side = _contender(fight, endgame) if play_has_begun(fight) else ""
            if side and endgame in in_play(fight):
                reach(fight, endgame, side)
        elif endgame.kind != "clock":
            _recount(fight, endgame)
    for endgame in fight.all(Endgame):
        if endgame.reached and not endgame.told and followed(fight, endgame.prize):
            fight.put(replace(endgame, told=True))
            fight.log("The party learns: {}", outcome(fight, endgame, players=True))


@TURN_BEGINS.during(TurnStart.STAKES)
def _held_long_enough(fight: Fight, id: Id) -> None:
    for endgame in in_play(fight) if fight.count(Endgame) else ():
        tenure = endgame.tenure
        due = endgame.kind == "hold" and tenure and rounds_left(fight, tenure.due) <= 0
        if tenure and due and endgame in in_play(fight):
            reach(fight, endgame, tenure.side)


@ROUND_BEGINS.during(Phase.EARLY)
def _clock_runs_out(fight: Fight, round: int) -> None:
    for endgame in in_play(fight):
        if endgame.kind == "clock" and endgame.timed:
            _run_down(fight, endgame, int(round > 1))
        elif endgame.kind == "clock" and round > endgame.rounds and endgame in in_play(fight):
            reach(fight, endgame, _contender(fight, endgame))


def _run_down(fight: Fight, endgame: Endgame, rounds: int) -> None:
    if endgame in in_play(fight):
        endgame = fight.put(replace(endgame, spent=endgame.spent + rounds))
        if endgame.spent >= endgame.rounds:
            reach(fight, endgame, _contender(fight, endgame))


def _sooner(tenure: Tenure | None, rounds: int) -> Tenure | None:
    return tenure and replace(tenure, due=replace(tenure.due, round=tenure.due.round - rounds))


@DUE_IN.add
def _time_left(fight: Fight) -> Iterable[int]:
    return [each.rounds - standing(fight, each)[0] for each in in_play(fight) if each.timed]


@TIME_PASSED.during(Passing.CLOCKS)
def _time_runs(fight: Fight, rounds: int) -> None:
    for endgame in (each for each in in_play(fight) if each.timed):
        if endgame.kind == "clock":
            _run_down(fight, endgame, rounds)
        elif endgame.kind == "hold" and endgame in in_play(fight):
            real, seeming = (_sooner(it, rounds) for it in (endgame.tenure, endgame.seeming))
            fight.put(replace(endgame, tenure=real, seeming=seeming))
    _held_long_enough(fight, "")


@FIGHT_ENDS.add
def _keep_the_counts(fight: Fight) -> None:
    """What is left of each is counted from the next fight's first round."""

    def kept(tenure: Tenure | None) -> Tenure | None:
        return tenure and Tenure(tenure.side, Moment(1 + rounds_left(fight, tenure.due), _FIRST))

    for endgame in in_play(fight):
        fight.put(replace(endgame, tenure=kept(endgame.tenure), seeming=kept(endgame.seeming)))

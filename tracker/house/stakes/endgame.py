"""The endgames: what settles the keep-away. The tracker counts each one and announces it."""

from msgspec.structs import replace

from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.engine.hook import Phase
from tracker.engine.wording import Secret, capital, counted
from tracker.grid.squares import Space
from tracker.house.stakes.factions import apparent, named
from tracker.house.stakes.knowledge import followed, holding_side, out_of_view, space_of, the_prize
from tracker.model.creature import PARTY
from tracker.model.encounter import Clock
from tracker.model.history import Changes
from tracker.model.record import Id
from tracker.model.stakes import PRIZE, Endgame, EndgameKind, Prize, Tenure
from tracker.rules.creature.effects import after_rounds, rounds_left
from tracker.rules.turns.rounds import ROUND_BEGINS, TURN_BEGINS, TurnStart

_TASKS: dict[EndgameKind, str] = {
    "deliver": "deliver {prize} to {place}",
    "hold": "hold {prize} for {rounds}{at}",
    "clock": "hold {prize} when round {number} ends{at}",
    "use": "use {prize}{at}",
    "hide": "hide {prize} for good{at}",
    "destroy": "destroy {prize}{at}",
}
_DONE: dict[EndgameKind, str] = {
    "deliver": "{} is delivered by {}.",
    "hold": "{} is held long enough by {}.",
    "clock": "The clock runs out. {} is held by {}.",
    "use": "{} is put to use by {}.",
    "hide": "{} is hidden for good by {}.",
    "destroy": "{} is destroyed by {}.",
}


def endgame_id(kind: str, side: str) -> Id:
    return f"endgame:{kind}:{side}"


def place_name(endgame: Endgame) -> str:
    return ":".join(dict.fromkeys(map(str, endgame.place or ())))


def task(fight: Fight, endgame: Endgame) -> str:
    place = place_name(endgame)
    text = _TASKS[endgame.kind].format(
        prize=the_prize(fight).name,
        place=place,
        at=f" at {place}" if place else "",
        rounds=counted(endgame.rounds, "round"),
        number=endgame.rounds,
    )
    return capital(text)


def standing(fight: Fight, endgame: Endgame, *, players: bool = False) -> tuple[int, str]:
    """How many of its rounds are done, and that in words. Players get the count they believe."""
    clock, rounds = fight.one(Clock), endgame.rounds
    if endgame.kind == "clock":
        left = max(0, rounds + 1 - max(1, clock.round))
        return rounds - left, "last round" if left == 1 else f"{counted(left, 'round')} left"
    tenure = endgame.seeming if players else endgame.tenure
    if endgame.kind == "hold" and tenure:
        left = max(0, min(rounds, rounds_left(fight, tenure.due)))
        return rounds - left, f"{counted(left, 'round')} left"
    if endgame.work and (not players or followed(fight)):
        return endgame.work, f"{endgame.work} of {counted(rounds, 'round')} done"
    return 0, ""


def outcome(fight: Fight, endgame: Endgame, *, players: bool = False) -> str:
    prize = capital(the_prize(fight).name)
    if not endgame.winner:
        return f"The clock runs out. {prize} is not won."
    winner = named(fight, endgame.winner)
    return _DONE[endgame.kind].format(prize, winner.instead if players else winner.text)


def in_play(fight: Fight, *, players: bool = False) -> list[Endgame]:
    """The party may leave with its own endgame, and the rest go on. Any other ends them all."""
    every = fight.all(Endgame)
    over = [each for each in every if each.reached and (each.told or not players)]
    if any(each.side != PARTY and (each.winner or not each.side) for each in over):
        return []
    return [each for each in every if each not in over]


def is_there(endgame: Endgame, space: Space | None) -> bool:
    if endgame.place is None or space is None:
        return endgame.place is None
    (left, top), (right, bottom) = endgame.place
    return left - space.side < space.x <= right and top - space.side < space.y <= bottom


def _contender(fight: Fight, endgame: Endgame, *, seeming: bool = False) -> str:
    """The side that has the prize in the right place, if the endgame is open to it."""
    prize = the_prize(fight)
    where = prize.beliefs.get(PARTY) if seeming else prize.where
    side = holding_side(fight, where)
    sides = [apparent(fight, each) if seeming else each for each in (side, endgame.side)]
    if seeming and where and endgame.place and out_of_view(fight, where):
        return ""
    there = where and is_there(endgame, space_of(fight, where))
    return sides[0] if there and sides[1] in ("", sides[0]) else ""


def reach(fight: Fight, endgame: Endgame, winner: str) -> None:
    told = followed(fight)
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
    prize = fight.get(Prize, PRIZE)
    if not prize or not fight.count(Endgame):
        return
    for endgame in in_play(fight):
        if endgame.kind == "deliver":
            side = _contender(fight, endgame) if fight.one(Clock).started else ""
            if side and endgame in in_play(fight):
                reach(fight, endgame, side)
        elif endgame.kind != "clock":
            _recount(fight, endgame)
    for endgame in fight.all(Endgame):
        if endgame.reached and not endgame.told and followed(fight):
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
        if endgame.kind == "clock" and round > endgame.rounds and endgame in in_play(fight):
            reach(fight, endgame, _contender(fight, endgame))

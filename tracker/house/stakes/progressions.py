"""Progressions: each faction's list of next moves, and what sets them off."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.action import Action, action_of
from tracker.engine.fight import Fight
from tracker.engine.wording import counted
from tracker.errors import Refused, within
from tracker.house.stakes.factions import Side, amend_faction, faction
from tracker.house.stakes.text import phrase, required, span_of, stopped
from tracker.model import limits
from tracker.model.stakes import Change, FactionMove, Trigger
from tracker.rules.turns.rounds import ROUND_BEGINS
from tracker.rules.turns.timeline import DUE_IN, TIME_PASSED, Passing
from tracker.rules.vocabulary.times import worded

ONLY_WITH = (FactionMove,)

TRIGGERS: dict[Trigger, str] = {
    "gm": "when you fire it",
    "round": "as a round begins",
    "hands": "when the prize changes hands",
    "gained": "when they gain the prize",
    "lost": "when they lose the prize",
    "alerted": "when a search alerts them",
    "time": "after some time",
}


def trigger_text(move: FactionMove) -> str:
    if move.when == "time":
        again = f", then every {worded(move.every)}" if move.every else ""
        return ("when its time came" if move.fired else f"in {worded(move.wait)}") + again
    return f"in round {move.round}" if move.when == "round" else TRIGGERS[move.when]


def moves_of(fight: Fight, side: str) -> list[FactionMove]:
    return [move for move in fight.all(FactionMove) if move.side == side]


def _numbered(fight: Fight, side: str, number: int) -> FactionMove:
    moves = moves_of(fight, side)
    if not 1 <= number <= len(moves):
        name = faction(fight, side).name
        raise Refused(f"The progression of {name} has {counted(len(moves), 'move')}.")
    return moves[number - 1]


def fire(fight: Fight, move: FactionMove) -> None:
    fight.put(replace(move, fired=not move.every, wait=move.every))
    fight.log("{}: {}", faction(fight, move.side).name, stopped(move.text), secret=True)
    for change in move.changes:
        _make(fight, change)
    if move.say:
        # Last, since the players' screen keeps the latest line.
        fight.log("{}", stopped(move.say))


def _make(fight: Fight, change: Change) -> None:
    """A change that the fight has overtaken is skipped: it must never hold up the next turn."""
    try:
        with fight.all_or_nothing():
            action = action_of(change.command)
            if objections := list(action.objections(fight)):
                raise Refused(" ".join(objections))
            action.perform(fight)
    except Refused as refusal:
        fight.log("Skipped “{}”: {}", change.line, refusal, secret=True)


def _fire_if_due(fight: Fight, moves: list[FactionMove]) -> None:
    """One move may fire or remove another."""
    for move in moves:
        if (now := fight.get(FactionMove, move.id)) and not now.fired:
            fire(fight, now)


@ROUND_BEGINS.add
def _on_round(fight: Fight, round: int) -> None:
    timed = [move for move in fight.all(FactionMove) if move.when == "round"]
    _fire_if_due(fight, [move for move in timed if move.round <= round])
    _count_down(fight, int(round > 1))


def _scheduled(fight: Fight) -> list[FactionMove]:
    return [move for move in fight.all(FactionMove) if move.when == "time" and not move.fired]


@DUE_IN.add
def _waits(fight: Fight) -> Iterator[int]:
    return (move.wait for move in _scheduled(fight))


@TIME_PASSED.during(Passing.PLANS)
def _count_down(fight: Fight, rounds: int) -> None:
    moves = [
        fight.put(replace(each, wait=max(0, each.wait - rounds))) for each in _scheduled(fight)
    ]
    _fire_if_due(fight, [move for move in moves if not move.wait])


def on_changing_hands(fight: Fight, loser: str, gainer: str) -> None:
    """Each faction makes the first of its moves that this sets off."""
    due: dict[str, FactionMove] = {}
    for move in fight.all(FactionMove):
        crossed = loser != gainer and {"lost": loser, "gained": gainer}.get(move.when) == move.side
        if not move.fired and (crossed or move.when == "hands"):
            due.setdefault(move.side, move)
    _fire_if_due(fight, list(due.values()))


def alert(fight: Fight, side: str, searcher: str) -> None:
    owner = faction(fight, side)
    amend_faction(fight, side, alerted_to=tuple(dict.fromkeys((*owner.alerted_to, searcher))))
    fight.log("The search alerts {}.", owner.name, secret=True)
    due = [move for move in moves_of(fight, side) if move.when == "alerted" and not move.fired]
    _fire_if_due(fight, due[:1])


class SetMove(Action, frozen=True, kw_only=True):
    """Add a move to the end of a faction's progression, or rewrite the one with that number."""

    verb = "progression"
    title = "Faction move"
    edit = True
    typed = False

    side: Side
    text: str
    when: Trigger = "gm"
    round: int | None = None
    after: str = ""
    every: str = ""
    say: str = ""
    number: int | None = None
    changes: tuple[Change, ...] = ()

    def perform(self, fight: Fight) -> None:
        if self.round is not None and self.when not in ("gm", "round"):
            raise Refused(f"A move fires in a round or {TRIGGERS[self.when]}, not both.")
        later = self.after or self.every
        if later and (self.round is not None or self.when not in ("gm", "time")):
            raise Refused("A move fires after some time, or on something else, not both.")
        if self.when == "time" and not later:
            raise Refused('Say after how long, such as: after="2 hours"')
        timed = self.round is not None or self.when == "round"
        move = FactionMove(
            side=self.side,
            text=required(self.text, "Say what the faction does."),
            when="round" if timed else "time" if later else self.when,
            wait=span_of(later) if later else 0,
            every=span_of(self.every) if self.every else 0,
            round=within(self.round or 0, 1, limits.NUMBER, "The round") if timed else 0,
            say=phrase(self.say),
            changes=self.changes,
        )
        if self.number is None:
            fight.add(move)
        else:
            old = _numbered(fight, self.side, self.number)
            fight.put(replace(move, id=old.id, fired=old.fired and not later))
        name = amend_faction(fight, self.side).name
        fight.log("Planned for {}, {}: {}", name, trigger_text(move), move.text, secret=True)


class FireMove(Action, frozen=True, kw_only=True):
    """A faction makes its next move now, or the one with that number."""

    verb = "progression fire"
    title = "Fire a move"
    edit = True

    side: Side
    number: int | None = None

    def objections(self, fight: Fight) -> Iterator[str]:
        if self.number is not None and _numbered(fight, self.side, self.number).fired:
            yield "That move has already been made."

    def perform(self, fight: Fight) -> None:
        waiting = [move for move in moves_of(fight, self.side) if not move.fired]
        if self.number is None and not waiting:
            raise Refused(f"No move is left for {faction(fight, self.side).name}.")
        fire(fight, waiting[0] if self.number is None else _numbered(fight, self.side, self.number))


class AdvanceMove(Action, frozen=True, kw_only=True):
    """Put a move ahead of the one before it."""

    verb = "progression earlier"
    title = "Reorder moves"
    edit = True

    side: Side
    number: int

    def perform(self, fight: Fight) -> None:
        move = _numbered(fight, self.side, self.number)
        if self.number == 1:
            raise Refused("That move is already the first.")
        before = _numbered(fight, self.side, self.number - 1)
        fight.put(replace(move, id=before.id))
        fight.put(replace(before, id=move.id))


class RemoveMove(Action, frozen=True, kw_only=True):
    """Strike a move from a faction's progression."""

    verb = "progression remove"
    title = "Remove a move"
    edit = True

    side: Side
    number: int

    def perform(self, fight: Fight) -> None:
        fight.remove(_numbered(fight, self.side, self.number).id)

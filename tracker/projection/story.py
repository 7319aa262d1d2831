"""The log as the players' window needs it: the last action that they saw, and the totals."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from tracker.display.view import Result
from tracker.model.cue import Attacked, Fell, Harmed, Walked
from tracker.model.history import Entry
from tracker.model.record import Id
from tracker.projection.motion import amount_shown
from tracker.projection.results import is_news, result_of
from tracker.rules.turns.rounds import is_round_heading, round_heading
from tracker.rules.turns.timeline import END_HEADING

Log = Callable[[int | None], Sequence[Entry]]
"""Gives the last so many entries, or all."""

_FIRST_READ = 40
_SURPRISE, _FIRST_ROUND = round_heading(0), round_heading(1)


class Story:
    """It reads back no further than it must. Tell it of every entry added or taken back."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._tail: list[Entry] = []
        self._news: list[int] = []
        """Where in the tail the entries are that change the players' result."""
        self._whole = False
        """The tail is all of the log."""
        self._told: tuple[list[Entry], tuple[Result | None, list[Id]]] = [], (None, [])
        self._totals: Counter[tuple[Id, str]] | None = None

    def add(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            if is_news(entry) or entry.withdraws is not None:
                self._news.append(len(self._tail))
            self._tail.append(entry)
        if any(entry.cues or entry.heading for entry in entries):
            self._totals = None

    def take_back(self, entries: Sequence[Entry]) -> None:
        del self._tail[max(0, len(self._tail) - len(entries)) :]
        del self._news[bisect_left(self._news, len(self._tail)) :]
        self._totals = None

    def _read(self, size: int | None) -> None:
        self._tail, self._news = [], []
        self.add(self._log(size))
        self._whole = size is None or len(self._tail) < size

    def result(self, *, skip_one: bool = False) -> tuple[Result | None, list[Id]]:
        """Of the last action of which players saw anything, with those whom it hurt.

        What went before the start of a fight is not told. With `skip_one`, the log's latest
        action is left out.
        """
        while (action := self._last_action(skip_one)) is None:
            self._read(max(_FIRST_READ, 10 * len(self._tail)))
        if action != self._told[0]:
            self._told = action, result_of(action)
        return self._told[1]

    def _last_action(self, skip_one: bool) -> list[Entry] | None:
        """None if the tail is too short to tell."""
        tail, news = self._tail, self._news
        if skip_one:
            begun = next((n for n in reversed(range(len(tail))) if tail[n].opens), 0)
            news = [n for n in news if n < begun or tail[n].withdraws is not None]
        end = news[-1] + 1 if news else 0
        if (set_up := self._is_set_up(end)) is not False:
            return [] if set_up else None
        for index in reversed(range(end)):
            entry = tail[index]
            if entry.withdraws is not None:
                return tail[index + 1 : end]
            # Files from before actions were marked have only their rounds to go by.
            if entry.opens or (entry.heading and is_round_heading(entry.public)):
                return tail[index:end]
        return tail[:end] if self._whole else None

    def _is_set_up(self, end: int) -> bool | None:
        """Whether a fight has begun since so many entries. None if the tail is too short."""
        if (heading := _landmark(self._tail[end:])) != _FIRST_ROUND:
            return heading == _SURPRISE
        if heading := _landmark(reversed(self._tail[:end])):
            return heading != _SURPRISE
        return self._whole or None

    def moved_on(self) -> bool:
        """Whether a hero has walked off since players last saw anybody fall."""
        if not self._whole:
            self._read(None)
        for cue in (cue for entry in reversed(self._tail) for cue in reversed(entry.cues)):
            if isinstance(cue, Walked) and cue.who.hero and cue.who.seen_as:
                return True
            if isinstance(cue, Fell) and cue.who.seen_as and not cue.was_down:
                return False
        return False

    def totals(self) -> Counter[tuple[Id, str]]:
        """By creature, the damage `dealt` and `taken` and the foes `felled` that players saw."""
        if not self._whole:
            self._read(None)
        if self._totals is None:
            self._totals = _totals(_this_fight(self._tail))
        return self._totals


def _landmark(entries: Iterable[Entry]) -> str:
    """The first heading that opens a fight or ends one."""
    headings = (each.text for each in entries if each.heading)
    return next((each for each in headings if each in (_SURPRISE, _FIRST_ROUND, END_HEADING)), "")


def _this_fight(entries: Sequence[Entry]) -> Sequence[Entry]:
    """From the first round after an earlier fight's end, if there has been one."""
    start, ended = 0, False
    for index, entry in enumerate(entries):
        if entry.heading and entry.text == END_HEADING:
            ended = True
        elif entry.heading and ended and entry.text in (_FIRST_ROUND, _SURPRISE):
            start, ended = index, False
    return entries[start:]


def _totals(entries: Sequence[Entry]) -> Counter[tuple[Id, str]]:
    totals, last_hurt_by, fallen = Counter[tuple[Id, str]](), dict[Id, Id](), set[Id]()
    for cue in (cue for entry in entries for cue in entry.cues):
        if isinstance(cue, Attacked) and cue.outcome != "miss":
            last_hurt_by[cue.target.id] = cue.who.id
        elif isinstance(cue, Harmed) and cue.who.seen_as:
            totals[cue.who.id, "taken"] += amount_shown(cue)
            totals[cue.source, "dealt"] += 0 if cue.who.hero else amount_shown(cue)
            last_hurt_by[cue.who.id] = cue.source
        elif isinstance(cue, Fell) and cue.who.seen_as and not cue.who.hero:
            totals[last_hurt_by.get(cue.who.id, ""), "felled"] += cue.who.id not in fallen
            fallen.add(cue.who.id)
    return totals

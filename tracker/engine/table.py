"""The table of records, with its indexes and the journal that makes writes undoable."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, wraps
from typing import Any, Concatenate, ParamSpec, Protocol, Self, TypeVar

from tracker.engine.recollection import Recollection
from tracker.model.creature import Flanked
from tracker.model.encounter import Clock, Luck, Serials, Turn
from tracker.model.history import Changes
from tracker.model.ongoing import Ongoing
from tracker.model.record import Id, Record, in_order_made

R = TypeVar("R", bound=Record)
T = TypeVar("T")
F = TypeVar("F", bound="Table")
P = ParamSpec("P")


class View(Protocol):
    """An index over the table. It is built on first use and then told of each write.

    One that lists kinds of record as `watches` is told only of those.
    """

    def __init__(self, table: Any) -> None: ...

    def changed(self, before: Record | None, after: Record | None) -> None: ...


V = TypeVar("V", bound=View)

Writes = tuple[list[tuple[Id, Record | None]], Changes]
"""A part of the journal, and what it came to."""

_UNASKED = object()
BOOKKEEPING = frozenset((Luck, Ongoing, Turn, Serials, Flanked))
"""They change at almost every step, and are no part of the state that answers are kept by."""


@cache
def _blank(kind: Callable[[], Record]) -> Record:
    return kind()


class Table:
    def __init__(self, records: Iterable[Record] = ()) -> None:
        # Any, since a cast is a call, and these are read thousands of times in an act.
        self._records: dict[Id, Any] = {}
        self._kinds: defaultdict[type, set[Id]] = defaultdict(set)
        self._ordered: dict[type, list[Id]] = {}
        self._files: dict[str, dict[type, set[Id]]] = {}
        self._derived: dict[str, dict[object, Any]] = {}
        self._views: dict[type, Any] = {}
        self._watchers: dict[type, list[Callable[[Record | None, Record | None], None]]] = {}
        self.pulse: Callable[[], object] | None = None
        """Told of each breath. It may raise, to break the work off."""
        self.answers: dict[object, Any] = {}
        """For `until_changed`."""
        self._journal: list[tuple[Id, Record | None]] = []
        self._recollection = Recollection()
        self.recalled = self._recollection.at_first()
        """For `kept_by_state`."""
        self._bearings = Recollection()
        self.recalled_by_bearing = self._bearings.at_first()
        for id, record in {each.id: each for each in records}.items():
            self._records[id] = record
            self._file(id, type(record), record.filed_under())

    def records(self) -> dict[Id, Record]:
        return dict(self._records)

    def get(self, kind: type[R], id: Id) -> R | None:
        record = self._records.get(id)
        return record if isinstance(record, kind) else None

    def one(self, kind: type[R]) -> R:
        """The only record of its kind, or its defaults when none has been written."""
        blank = _blank(kind)
        found: R = self._records.get(blank.id, blank)
        return found

    def all(self, kind: type[R]) -> list[R]:
        if kind not in self._ordered:
            self._ordered[kind] = sorted(self._kinds[kind], key=in_order_made)
        return list(map(self._records.__getitem__, ids)) if (ids := self._ordered[kind]) else []

    def count(self, kind: type[Record]) -> int:
        return len(self._kinds[kind])

    def filed(self, kind: type[R], key: str) -> list[R]:
        """The records of a kind that are filed under a key, oldest first."""
        file = self._files.get(key)
        if not file or (kind is not Record and kind not in file):
            return []
        return self._in_order(file.get(kind) or set[Id]().union(*file.values()))

    def _in_order(self, ids: set[Id]) -> list[Any]:
        ordered = sorted(ids, key=in_order_made) if len(ids) > 1 else ids
        return list(map(self._records.__getitem__, ordered))

    def derived(self, key: str, work_out: Callable[[Self, str], T]) -> T:
        """`work_out(self, key)`, remembered until a record filed under the key changes."""
        value: T
        known = self._derived.get(key)
        if known and work_out in known:
            value = known[work_out]
            return value
        value = work_out(self, key)
        self._derived.setdefault(key, {})[work_out] = value
        return value

    def view(self, kind: type[V]) -> V:
        if kind not in self._views:
            self._views[kind] = kind(self)
            self._watchers.clear()
        view: V = self._views[kind]
        return view

    def put(self, record: R) -> R:
        self.write(record.id, record)
        return record

    def remove(self, id: Id) -> None:
        self.write(id, None)

    def write(self, id: Id, record: Record | None) -> None:
        before = self._records.get(id)
        if before != record:
            self.breathe()
            self._journal.append((id, before))
            self._store(id, record)

    def breathe(self) -> None:
        """Before each write, and now and then in a long search: where nothing is half done."""
        if self.pulse:
            self.pulse()

    def mark(self) -> int:
        """A point in the journal, to roll back to or to list the changes since."""
        return len(self._journal)

    def roll_back(self, mark: int) -> None:
        for id, (before, _) in self.changes_since(mark).items():
            self._store(id, before)
        del self._journal[mark:]

    def changes_since(self, mark: int) -> Changes:
        befores: dict[Id, Record | None] = {}
        for id, before in self._journal[mark:]:
            befores.setdefault(id, before)
        now = self._records.get
        return {id: (before, now(id)) for id, before in befores.items() if before != now(id)}

    def writes_since(self, mark: int) -> Writes:
        return self._journal[mark:], self.changes_since(mark)

    def write_again(self, writes: Writes) -> None:
        """From the state that they were first made in. Each record goes straight to its last."""
        self.breathe()
        journal, changes = writes
        self._journal += journal
        for id, (_, record) in changes.items():
            self._store(id, record)

    def forget_journal(self) -> None:
        self._journal.clear()

    def _store(self, id: Id, record: Record | None) -> None:
        before = self._records.pop(id, None)
        self.answers.clear()
        kind = type(before if record is None else record)
        if before is not None and type(before) is not kind:
            kind = Record
        if kind not in BOOKKEEPING:
            self.recalled = self._recollection.after(id, before, record)
            was, now = before and before.bearing(), record and record.bearing()
            if was != now and kind is not Clock:
                self.recalled_by_bearing = self._bearings.after(id, was, now)
        if record is not None:
            self._records[id] = record
        old = () if before is None else before.filed_under()
        new = () if record is None else record.filed_under()
        if old != new or type(before) is not type(record):
            self._unfile(id, type(before), old)
            if record is not None:
                self._file(id, type(record), new)
            for key in old:
                self._derived.pop(key, None)
        for key in new:
            self._derived.pop(key, None)
        if kind not in self._watchers:
            self._watchers[kind] = [
                view.changed
                for view in self._views.values()
                if kind is Record or issubclass(kind, getattr(view, "watches", Record))
            ]
        for changed in self._watchers[kind]:
            changed(before, record)

    def _file(self, id: Id, kind: type, keys: Iterable[str]) -> None:
        self._kinds[kind].add(id)
        self._ordered.pop(kind, None)
        for key in keys:
            self._files.setdefault(key, {}).setdefault(kind, set()).add(id)

    def _unfile(self, id: Id, kind: type, keys: Iterable[str]) -> None:
        self._kinds[kind].discard(id)
        self._ordered.pop(kind, None)
        for key in set(keys):
            file = self._files[key]
            file[kind].discard(id)
            if not file[kind]:
                del file[kind]
            if not file:
                del self._files[key]


def until_changed(query: Callable[Concatenate[F, P], T]) -> Callable[Concatenate[F, P], T]:
    """Remember a query's answers until any record changes. Its callers must not alter them."""

    @wraps(query)
    def remembering(table: F, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (query, args, *kwargs.items()) if kwargs else (query, args)
        answer: T = table.answers.get(key, _UNASKED)
        if answer is _UNASKED:
            answer = table.answers[key] = query(table, *args, **kwargs)
        return answer

    return remembering


def kept_by_state(query: Callable[Concatenate[F, P], T]) -> Callable[Concatenate[F, P], T]:
    """Remember a query's answers for whenever the records are as they are now.

    What it needs of `BOOKKEEPING`, such as the `Turn`, must be among its arguments. Its callers
    must not alter its answers.
    """

    @wraps(query)
    def recalling(table: F, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (query, args, *kwargs.items()) if kwargs else (query, args)
        answer: T = table.recalled.get(key, _UNASKED)
        if answer is _UNASKED:
            answer = query(table, *args, **kwargs)
            table.recalled[key] = answer
        return answer

    return recalling


def kept_by_bearing(query: Callable[Concatenate[F, P], T]) -> Callable[Concatenate[F, P], T]:
    """As `kept_by_state`, for a query that reads only the records' `bearing`, and not the clock.

    Its answers outlast plain wounds and spent reactions, so they may hold no profile. Arguments
    with the same `likeness` count as one.
    """

    @wraps(query)
    def recalling(table: F, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = query, *[getattr(each, "likeness", each) for each in args], *kwargs.items()
        answer: T = table.recalled_by_bearing.get(key, _UNASKED)
        if answer is _UNASKED:
            answer = query(table, *args, **kwargs)
            table.recalled_by_bearing[key] = answer
        return answer

    return recalling


def touched_by(changes: Changes) -> list[Id]:
    """The creatures that some changed record is about, in the order first met."""
    pairs = changes.values()
    return list({id: None for pair in pairs for record in pair if record for id in record.about()})

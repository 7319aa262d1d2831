"""Loads the entries that a table's records name, before any rule can meet those records."""

from collections.abc import Callable
from typing import Any

from tracker import index
from tracker.engine.table import Table
from tracker.model.record import Record

NAMING: dict[type[Record], Callable[[Any], object]] = {}
"""For a kind of record that names entries, what loads them."""


class Loader:
    """A view of the table."""

    def __init__(self, table: Table) -> None:
        self._kinds: set[type[Record]] = set()
        for record in table.records().values():
            self.changed(None, record)

    def changed(self, before: Record | None, after: Record | None) -> None:
        if after is None:
            return
        kind = type(after)
        if kind not in self._kinds:
            index.load("record", kind.__name__)
            self._kinds.add(kind)
        if kind in NAMING:
            NAMING[kind](after)

"""Rewrites a working copy of format 1, with its history, as format 2 would have stored it."""

import re
import sqlite3
from collections.abc import Mapping
from functools import cache
from itertools import accumulate, pairwise
from typing import Any

import msgspec
from msgspec.structs import replace

from tracker.errors import Progress
from tracker.model.codec import record_from, to_data
from tracker.model.effect import Effect
from tracker.model.record import Id, Record
from tracker.model.spell import Spell
from tracker.model.zone import SpellArea
from tracker.storage import rows
from tracker.storage.audit import as_it_stands
from tracker.storage.old_spells import OldSpells, todays_spell

_MARKS = re.compile(b'"record":"(?:Effect|Spell)"')
_STEPS_A_REPORT = 100


def _migrated(data: Any, old: OldSpells) -> Any:
    """Spells are also inside castings, plans and commands, and effects inside an open action."""
    if isinstance(data, list):
        return [_migrated(each, old) for each in data]
    if not isinstance(data, dict):
        return data
    match data.get("record") in ("Effect", "Spell", "SpellArea") and record_from(data):
        case Effect() as effect:
            return to_data(old.effect(effect))
        case SpellArea() as area:
            return to_data(old.zone(area))
        case Spell() as spell:
            return to_data(todays_spell(spell))
    return {key: _migrated(value, old) for key, value in data.items()}


def from_format_1(
    db: sqlite3.Connection, head: rows.Head, records: Mapping[Id, Record], progress: Progress
) -> tuple[rows.Head, dict[Id, Record]]:
    """Migrate every record and both sides of every step, and work the digests out again."""
    old = OldSpells(records.values())

    @cache
    def migrated(raw: bytes) -> bytes:
        if not _MARKS.search(raw):
            return raw
        data = msgspec.json.decode(raw)
        new = _migrated(data, old)
        return raw if new == data else msgspec.json.encode(record_from(new))

    was = dict(db.execute("SELECT * FROM records").fetchall())
    stored = {id: migrated(raw) for id, raw in was.items()}
    rewritten: dict[int, tuple[bytes, int]] = {}
    for number, data in db.execute("SELECT number, data FROM steps"):
        if not number % _STEPS_A_REPORT:
            progress(number / head.steps)
        if _MARKS.search(rows.inflated(data)):
            step = next(rows.read_steps(db, "WHERE number = ?", number)).unpacked()
            pairs = {
                id: [migrated(bytes(one)) for one in pair] for id, pair in step.changes.items()
            }
            changes = {id: (msgspec.Raw(a), msgspec.Raw(b)) for id, (a, b) in pairs.items()}
            if changes != step.changes:
                move = sum(rows.digest([b]) - rows.digest([a]) for a, b in pairs.values())
                rewritten[number] = rows.packed(replace(step, changes=changes)), move
    if stored == was and not rewritten:
        return head, dict(records)
    db.executemany(rows.PUT_RECORD, (each for each in stored.items() if each[1] != was[each[0]]))
    head = replace(head, digest=rows.digest(stored.values()), size=rows.size(stored.values()))
    _chain(db, head, rewritten)
    rows.write_head(db, head)
    return as_it_stands(db)


def _chain(
    db: sqlite3.Connection, head: rows.Head, rewritten: Mapping[int, tuple[bytes, int]]
) -> None:
    """Store the digests that lead to the head's, and the steps that are `rewritten`.

    Those are given by number, each with its new data and how far it now moves the digest.
    """
    steps = list(rows.read_steps(db, "ORDER BY number"))
    news = [rewritten.get(row.number) or (row.data, row.after - row.before) for row in steps]
    first = head.digest - sum(move for _, move in news[: head.position])
    digests = (
        each % rows.DIGESTS for each in accumulate((move for _, move in news), initial=first)
    )
    changed = [
        rows.StepRow(*row[:4], before, after, data).sealed()
        for row, (data, _), (before, after) in zip(steps, news, pairwise(digests), strict=True)
        if (before, after, data) != (row.before, row.after, row.data)
    ]
    db.executemany("DELETE FROM steps WHERE number = ?", (row[:1] for row in changed))
    db.executemany(rows.PUT_STEP, changed)

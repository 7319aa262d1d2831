"""Rewrites a working copy of format 1, with its history, as format 2 would have stored it."""

import sqlite3
from collections.abc import Mapping
from functools import cache
from itertools import accumulate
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
from tracker.storage.audit import audit
from tracker.storage.old_spells import OldSpells, todays_spell

_MARKS = (b'"record":"Effect"', b'"record":"Spell"')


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
        if not any(mark in raw for mark in _MARKS):
            return raw
        data = msgspec.json.decode(raw)
        new = _migrated(data, old)
        return raw if new == data else msgspec.json.encode(record_from(new))

    stored = {id: migrated(raw) for id, raw in db.execute("SELECT * FROM records").fetchall()}
    db.executemany(rows.PUT_RECORD, stored.items())
    head = replace(head, digest=rows.digest(stored.values()), size=rows.size(stored.values()))
    steps, moves = [], []
    for row in rows.read_steps(db, "ORDER BY number"):
        step = row.unpacked()
        pairs = {id: [migrated(bytes(side)) for side in pair] for id, pair in step.changes.items()}
        moves.append(sum(rows.digest([b]) - rows.digest([a]) for a, b in pairs.values()))
        changes = {id: (msgspec.Raw(a), msgspec.Raw(b)) for id, (a, b) in pairs.items()}
        same = changes == step.changes
        steps.append(
            row if same else row._replace(data=rows.packed(replace(step, changes=changes)))
        )
        progress(row.number / head.steps)
    first = head.digest - sum(moves[: head.position])
    digests = [each % rows.DIGESTS for each in accumulate(moves, initial=first)]
    db.execute("DELETE FROM steps")
    for row, before, after in zip(steps, digests, digests[1:], strict=False):
        db.execute(rows.PUT_STEP, row._replace(before=before, after=after).sealed())
    rows.write_head(db, head)
    return audit(db)

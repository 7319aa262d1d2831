"""Spells that open or shut a door from afar."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.errors import Refused
from tracker.model.battlefield import Door
from tracker.model.zone import SpellArea
from tracker.rules.space.walls import portals_beside
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.steps import Once


def door_aimed_at(impact: Impact) -> Door:
    near = portals_beside(impact.fight, impact.square) if impact.square else []
    if not (door := next((each for each in near if isinstance(each, Door)), None)):
        raise Refused(f"Name a square beside the door for {impact.origin.spell}.")
    return door


class _Swing(Once):
    """One that `forces` only opens, and does so even to a door that is secret, locked or held."""

    pointing = "square"

    def __init__(self, *, forces: bool) -> None:
        self.forces = forces

    def objections(self, impact: Impact) -> Iterator[str]:
        door = door_aimed_at(impact)
        held = any(area.wall == door.ends for area in impact.fight.all(SpellArea))
        if not self.forces and (held or door.secret or door.lock):
            yield "That door will not move for so light a touch."

    def once(self, impact: Impact) -> None:
        door = door_aimed_at(impact)
        impact.fight.put(replace(door, open=self.forces or not door.open, secret=False, lock=0))


Entry("open/close", _Swing(forces=False))
Entry("knock", _Swing(forces=True))

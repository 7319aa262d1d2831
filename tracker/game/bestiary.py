"""Where a name finds its numbers: this encounter's imports, the GM's own, then the shipped ones."""

from collections.abc import Iterable
from typing import Literal

from tracker.editing.sheets import bestiary_id
from tracker.engine.fight import Fight
from tracker.game.improving import named
from tracker.game.ready_made import READY_MADE, ready_made
from tracker.importers.bestiary import shipped
from tracker.model.sheet import Sheet
from tracker.rules.creature.forms import BODIES
from tracker.rules.creature.naming import folded

Source = Literal["encounter", "own", "shipped"]

BODIES.add(lambda: shipped().values())


def every_sheet(fight: Fight, own: Iterable[Sheet]) -> list[tuple[Sheet, Source]]:
    """What `look_up` finds, for every name."""
    shelves: dict[Source, Iterable[Sheet]] = {
        "shipped": [*shipped().values(), *map(ready_made, READY_MADE)],
        "own": own,
        "encounter": fight.filed(Sheet, "bestiary"),
    }
    found = {folded(each.name): (each, source) for source in shelves for each in shelves[source]}
    return list(found.values())


def look_up(fight: Fight, name: str, own: Iterable[Sheet] = ()) -> Sheet | None:
    wanted = folded(name)
    return (
        fight.get(Sheet, bestiary_id(name))
        or next((sheet for sheet in own if folded(sheet.name) == wanted), None)
        or (ready_made(wanted) if wanted in READY_MADE else named(wanted))
    )

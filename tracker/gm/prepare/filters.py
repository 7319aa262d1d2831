"""Narrows the bestiary by challenge rating, type and environment."""

from collections.abc import Iterable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tracker.gm.kit.widgets import Choice, row
from tracker.importers.bestiary import search
from tracker.model.sheet import Sheet
from tracker.srd.improving.advancement import TYPES

_RATINGS = {"0-1/2": "Under 1", **{str(n): f"CR {n}" for n in range(1, 21)}, "21+": "Over 20"}
_PLACES = ("aquatic", "desert", "forest", "hills", "marsh", "mountain", "plains", "underground")
_CLIMATES = ("cold", "temperate", "warm")


class Filters(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        places = [(each, each.title()) for each in (*_PLACES, *_CLIMATES)]
        self.rating = Choice("Challenge rating", [("", "CR"), *_RATINGS.items()])
        self.type = Choice("Type", [("", "Type"), *((t, t.capitalize()) for t in TYPES)])
        self.place = Choice("Environment", [("", "Where"), *places, ("plane", "Other planes")])
        self.setLayout(row(self.rating, self.type, self.place, spacing=4))
        for each in self.rating, self.type, self.place:
            each.view().setMinimumWidth(160)
            each.currentIndexChanged.connect(lambda: self.changed.emit())

    def passing(self, sheets: Iterable[Sheet]) -> list[Sheet]:
        """What lives anywhere is found under every environment of this plane."""
        kind, place = self.type.value, self.place.value
        anywhere = () if place in ("plane", "aquatic") else ("any", "any land and underground")
        found = [
            each
            for each in sheets
            if kind in ("", each.type)
            and (place in each.environment or each.environment in anywhere)
        ]
        return search(found, f"cr {self.rating.value}") if self.rating.value else found

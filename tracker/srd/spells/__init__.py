"""The shipped spells. Each module has its rows of figures in resources/spells, under its own name.

A module is imported only when one of its spells, or an effect that it declares, is needed.
"""

import csv
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from tracker.locate import resource
from tracker.model.spell import Spell
from tracker.rules.vocabulary.entries import SHELVES, Row, spell_key


class _Shipped:
    @staticmethod
    @cache
    def rows() -> dict[str, Row]:
        found: dict[str, Row] = {}
        for path in sorted(resource("spells").glob("*.csv")):
            module = path.stem
            with path.open(encoding="utf-8", newline="") as file:
                for cells in csv.DictReader(file):
                    has = int(cells.pop("has", "") or 0)
                    row = Row(Spell(**cells), module, has)
                    if found.setdefault(spell_key(row.spell.name), row) is not row:
                        raise ValueError(f"Two rows are called “{row.spell}”.")
        return found

    @staticmethod
    @cache
    def load(module: str) -> None:
        """A file of spells that have no mechanics needs no module."""
        if find_spec(name := f"{__name__}.{module}"):
            import_module(name)


SHELVES["shipped"] = _Shipped()


@cache
def shipped_spells() -> dict[str, Spell]:
    """By key."""
    return {key: row.spell for key, row in _Shipped.rows().items()}


def names_in(module: str) -> list[str]:
    return [row.spell.name for row in _Shipped.rows().values() if row.module == module]

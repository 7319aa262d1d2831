"""Possessions and Gear lines."""

from tracker.importers.block.cells import Draft
from tracker.rules.creature.items import read_item_list


def read_gear(draft: Draft) -> None:
    """A block's totals already count what it wears, so these are `possessions` and not `items`."""
    if cells := draft.by_key["gear"]:
        entries = (entry for cell in cells for entry in read_item_list(cell.take_all()))
        nothing = ("combat gear", "none", "-", "—")
        draft.fields["possessions"] = tuple(each for each in entries if each not in nothing)

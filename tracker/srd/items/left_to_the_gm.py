"""Items that are known by name, and whose use is the GM's to play."""

from tracker.rules.creature.items import Item

_NAMES = (
    *("apparatus of the crab", "harp of charming", "immovable rod", "mirror of mental prowess"),
    *("ring gates", "robe of useful items", "rod of security", "shrouds of disintegration"),
    *("sovereign glue", "well of many worlds"),
)

Item(
    "other items",
    "It is carried, and the GM plays what it does.",
    standing="left",
    also=_NAMES,
    offered=_NAMES,
)

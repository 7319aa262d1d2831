"""Which spells counter others than themselves."""

from tracker.rules.casting.counterspells import COUNTERS, COUNTERS_BY_SCHOOL, DISPELS
from tracker.rules.features import Feature

_EACH_OTHER = (
    ("antipathy", "sympathy"),
    ("bane", "bless"),
    ("bestow curse", "remove curse"),
    ("cause fear", "remove fear"),
    ("chill metal", "heat metal"),
    ("consecrate", "desecrate"),
    ("crushing despair", "good hope"),
    ("diminish plants", "plant growth"),
    ("enlarge person", "reduce person"),
    ("hallow", "unhallow"),
    ("haste", "slow"),
    ("mass enlarge person", "mass reduce person"),
    ("transmute mud to rock", "transmute rock to mud"),
)

COUNTERS.update({one: {other} for pair in _EACH_OTHER for one, other in (pair, pair[::-1])})
COUNTERS["remove blindness/deafness"] = {"blindness/deafness"}
DISPELS.update({"dispel magic": 10, "greater dispel magic": 20})

Feature(
    "Improved Counterspell",
    "Counters with any higher spell of the same school.",
    kind="feat",
    flags=(COUNTERS_BY_SCHOOL,),
)

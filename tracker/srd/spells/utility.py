"""Spells that have no bearing on a fight."""

from tracker.rules.vocabulary.entries import Unplayed
from tracker.srd.spells import names_in

for _name in names_in("utility"):
    Unplayed(_name)

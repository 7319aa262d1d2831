"""Tests of who is of a monster's own family, which many abilities spare."""

import re

from tracker.rules.creature.profile import Profile
from tracker.rules.features import read_feature
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.who import Test


def is_kin(impact: Impact, it: Profile) -> bool:
    """It has the ability that is acting."""
    feature = read_feature(impact.origin.spell.notes).feature
    return bool(feature and it.having(feature))


def _family(*marks: str) -> Test:
    """A word of its name, or an ability that only they have, tells."""
    pattern = re.compile(rf"\b(?:{'|'.join(marks)})\b", re.IGNORECASE)

    def belongs(impact: Impact, it: Profile) -> object:
        innate = (has.key for has in it.features if not has.effect)
        return pattern.search(" ".join([it.body.known_as, *innate]))

    return belongs


demon = _family("demon", "quasit", "bebilith", "retriever")
devil = _family("devil", "imp", "lemure", "hellcat")
archon = _family("archon", "aura of menace")
hag = _family("hag", "annis")
sprite = _family("grig", "nixie", "pixie")

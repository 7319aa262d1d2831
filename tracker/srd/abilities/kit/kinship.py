"""Tests of who is of a monster's own family, which many abilities spare."""

from tracker.rules.creature.profile import Profile
from tracker.rules.features import read_feature
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.who import Test, all_of, any_of, of_kind
from tracker.srd.natures import of_species, with_quality


def is_kin(impact: Impact, it: Profile) -> bool:
    """It has the ability that is acting."""
    feature = read_feature(impact.origin.spell.notes).feature
    return bool(feature and it.having(feature))


def _family(type: str, *species: str, ability: str = "") -> Test:
    """Its species tells, or an ability that only they have."""
    return any_of(all_of(of_kind(type), of_species(*species)), with_quality(ability))


demon = any_of(
    _family("outsider", "demon", "quasit", "bebilith", ability="summon demon"),
    _family("construct", "retriever"),
)
devil = _family("outsider", "devil", "imp", "lemure", "hellcat", ability="summon devil")
archon = _family("outsider", "archon", ability="aura of menace")
hag = any_of(_family("monstrous humanoid", "hag", "annis"), _family("outsider", "hag"))
sprite = _family("fey", "grig", "nixie", "pixie")

"""A negative level costs a caster one of its highest spells."""

from tracker.rules.casting.repertoire import lose_highest_spell
from tracker.rules.vocabulary.negative_levels import LEVEL_DRAINED

LEVEL_DRAINED.add(lose_highest_spell)

"""Moved to `creature.holders`."""

from tracker.rules.creature.holders import holders as holders

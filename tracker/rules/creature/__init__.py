"""A creature as it is now: its numbers, conditions, effects and weapons."""

"""The GM’s edits, which are no rules."""

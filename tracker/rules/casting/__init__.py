"""Casting a spell or using a power, and what it leaves behind."""

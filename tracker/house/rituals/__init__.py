"""Augmented rituals."""

"""Saves, damage and healing."""

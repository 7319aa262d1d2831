"""Sharing the player window."""

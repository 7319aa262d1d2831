"""The special attacks and qualities of monsters."""

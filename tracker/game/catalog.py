"""Loads modules ahead of need. No result depends on it: `tracker.index` loads what is named."""

from importlib import import_module

from tracker import index
from tracker.locate import import_all

PACKAGES = "rules", "srd", "house", "editing", "projection", "game", "commands"
"""Those below the screens that declare things."""


def common_modules() -> list[str]:
    """Those below the screens that any fight is going to need, and that are still to load."""
    below = tuple(f"tracker.{package}." for package in PACKAGES)
    return [each for each in index.awaited(index.COMMON) if each.startswith(below)]


def load_common() -> None:
    for module in common_modules():
        import_module(module)


def load_rules() -> None:
    """Every entry, action and handler."""
    for package in PACKAGES:
        import_all(f"tracker.{package}")

"""Loads every file that declares actions, reactions or hooks."""

from functools import cache

from tracker.locate import import_all


@cache
def load_rules() -> None:
    for package in ("rules", "srd", "house", "editing", "projection"):
        import_all(f"tracker.{package}")

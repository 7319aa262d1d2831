"""Finds what ships with the tracker: its resources, and the modules that declare things."""

import importlib
import pkgutil
from collections.abc import Iterator
from pathlib import Path


def resource(*parts: str) -> Path:
    """A shipped file. A wheel holds resources inside the package, a checkout beside it."""
    package = Path(__file__).parent
    inside = package / "resources"
    return (inside if inside.is_dir() else package.parent / "resources").joinpath(*parts)


def modules_in(package: str) -> Iterator[str]:
    """The names of the modules under a package, so that a new file needs no entry in any list."""
    for module in pkgutil.iter_modules(importlib.import_module(package).__path__, f"{package}."):
        yield from modules_in(module.name) if module.ispkg else [module.name]


def import_all(package: str, *endings: str) -> None:
    """With `endings`, only the modules whose names end in one of them."""
    for name in modules_in(package):
        if name.endswith(endings or ""):
            importlib.import_module(name)

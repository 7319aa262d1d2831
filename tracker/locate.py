"""Finds what ships with the tracker: its resources, and the modules that declare things."""

import importlib
import pkgutil
from pathlib import Path


def resource(*parts: str) -> Path:
    """A shipped file. A wheel holds resources inside the package, a checkout beside it."""
    package = Path(__file__).parent
    inside = package / "resources"
    return (inside if inside.is_dir() else package.parent / "resources").joinpath(*parts)


def import_all(package: str, *endings: str, but: str = "") -> None:
    """Import every module under a package, so that a new file needs no entry in any list.

    With `endings`, only those whose names end in one of them. The modules inside the package
    `but` are left for it to load.
    """
    for module in pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}."):
        if module.name.endswith(endings or "") and not module.name.startswith(f"{but}."):
            importlib.import_module(module.name)

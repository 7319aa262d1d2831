"""Finds what ships with the tracker: its resources, and the modules that declare things."""

import importlib
from pathlib import Path


def resource(*parts: str) -> Path:
    """A shipped file. A wheel holds resources inside the package, a checkout beside it."""
    package = Path(__file__).parent
    inside = package / "resources"
    return (inside if inside.is_dir() else package.parent / "resources").joinpath(*parts)


def import_all(package: str, *endings: str) -> None:
    """Import every module under a package, so that a new file needs no entry in any list.

    With `endings`, only those whose names end in one of them.
    """
    import pkgutil

    root = importlib.import_module(package)
    for module in pkgutil.iter_modules(root.__path__, f"{package}."):
        if module.ispkg:
            import_all(module.name, *endings)
        elif module.name.endswith(endings or ""):
            importlib.import_module(module.name)

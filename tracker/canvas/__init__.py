"""The map scene and the theme. It draws display data only."""

import builtins

import PySide6  # noqa: F401 - it installs the hook

# PySide reads the source of every module imported after it, in case one asks for `__feature__`.
# None does, and the reading takes a tenth of the launch.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)

"""Loads a module when something that it declares is first named.

resources/index.csv says which module declares what. `python -m tests.index` writes it, by loading
everything while `declare` takes notes.

A module with a handler on a hook itself, or an action in the menus, is *common*: it is loaded when
that hook is first called or the menus are first listed. One that sets `ONLY_WITH` promises that
those do nothing until a fight holds one of its own features, or one of the things listed: a kind
of record, a feature, or the name of a class, a link, an effect or an effect's flag.
"""

import csv
import sys
from collections import defaultdict
from collections.abc import Iterator, MutableMapping
from importlib import import_module
from typing import Any, NamedTuple, TypeVar

from tracker.locate import resource

V = TypeVar("V")

INDEX = resource("index.csv")
COMMON = "common"
"""The kind of the declarations that bear on any fight."""
ALWAYS = "always"
"""The tag of a common declaration that no `ONLY_WITH` can put off."""
_HOME = "home"
"""The tag of the module that declares a key, as against others that add to it."""


class Declaration(NamedTuple):
    module: str
    kind: str
    key: str
    tags: str = ""
    """With spaces between them."""


notes: list[Declaration] | None = None
"""A list while the index is being written."""

_listed: defaultdict[str, dict[str, str]] = defaultdict(dict)
"""By kind and key, the tags."""
_awaited: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)
"""By kind and key, the modules that may be still to load."""


def _read() -> None:
    with INDEX.open(encoding="utf-8", newline="") as file:
        for module, kind, key, tags in csv.reader(file):
            _awaited[kind].setdefault(key, []).append(module)
            if tags:
                _listed[kind][key] = tags


def take_notes() -> list[Declaration]:
    """List what is declared, and forget the old index. It comes before any registry is made."""
    global notes
    _listed.clear()
    _awaited.clear()
    notes = []
    return notes


def loading_module() -> str:
    """The innermost module that is being imported, or nothing."""
    frame: Any = sys._getframe(1)
    while frame and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    return str(frame.f_globals.get("__name__", "")) if frame else ""


def declare(kind: str, key: str, *tags: str) -> None:
    """The module that is being imported is needed by whoever asks for this."""
    if notes is not None:
        notes.append(Declaration(loading_module(), kind, key, " ".join(filter(None, tags))))


def load(kind: str, key: str) -> None:
    if modules := _awaited[kind].get(key):
        for module in modules:
            import_module(module)
        _awaited[kind].pop(key, None)


def awaited(kind: str) -> list[str]:
    """The modules with a declaration of this kind that are not loaded yet."""
    modules = (each for listed in list(_awaited[kind].values()) for each in listed)
    return sorted({each for each in modules if each not in sys.modules})


class Registry(MutableMapping[str, V]):
    """What modules declare, by key. Looking a key up loads its module, and listing keys loads none.

    Keys are in the index's order, whatever has been loaded. Those that it lacks come last.
    """

    def __init__(self, kind: str) -> None:
        self.kind = kind
        self._tags = _listed[kind]
        self._values: dict[str, V] = {}
        self._in_order: tuple[V, ...] = ()

    def __getitem__(self, key: str) -> V:
        load(self.kind, key)
        return self._values[key]

    def __contains__(self, key: object) -> bool:
        return key in self._tags

    def __setitem__(self, key: str, value: V) -> None:
        self.add(key, value)

    def add(self, key: str, value: V, *tags: str) -> None:
        """`tagged` finds it by its tags, each of which is one word."""
        declare(self.kind, key, _HOME, *tags)
        self._values[key], self._in_order = value, ()
        self._tags.setdefault(key, " ".join(tags))

    def __delitem__(self, key: str) -> None:
        del self._values[key], self._tags[key]

    def __iter__(self) -> Iterator[str]:
        return iter(list(self._tags))

    def __len__(self) -> int:
        return len(self._tags)

    def declared(self, key: str) -> V | None:
        """What has the key so far. It loads nothing, so it suits a module that is being loaded."""
        return self._values.get(key)

    def tags_of(self, key: str) -> list[str]:
        return self._tags.get(key, "").split()

    def has_tag(self, key: str, tag: str) -> bool:
        return tag in self.tags_of(key)

    def tagged(self, tag: str) -> list[str]:
        return [
            key for key, tags in list(self._tags.items()) if tag in tags and tag in tags.split()
        ]

    def in_play(self, *uses: str) -> tuple[V, ...]:
        """The loaded values, with each that is common for a use and may bear on a fight.

        Whatever the caller makes of them must come to nothing for the others.
        """
        for use in uses:
            load(COMMON, use)
        if len(self._in_order) != len(self._values):
            keys = (key for key in list(self._tags) if key in self._values)
            self._in_order = tuple(map(self._values.__getitem__, keys))
        return self._in_order


_read()

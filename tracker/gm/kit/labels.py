"""Tabs and tools as the index lists them, so that a bar is built without loading any."""

from typing import NamedTuple, TypeVar

from tracker.index import Registry

V = TypeVar("V")


class Label(NamedTuple):
    rank: int
    title: str
    shortcut: str
    icon: str


def add_labelled(registry: Registry[V], kind: V, label: Label) -> None:
    registry.add(label.title, kind, f"{label.rank}|{label.shortcut}|{label.icon}")


def labels_in(registry: Registry[V]) -> list[Label]:
    """In the order of the bar."""
    cells = ((title, *registry.tags_of(title)[-1].split("|")) for title in registry)
    return sorted(Label(int(rank), title, shortcut, icon) for title, rank, shortcut, icon in cells)

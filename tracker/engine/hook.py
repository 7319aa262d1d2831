"""A named place where files that the core has never heard of add to a rule."""

import sys
from collections.abc import Callable, Iterable
from enum import IntEnum, auto
from itertools import chain
from operator import attrgetter
from threading import Lock
from typing import Any, Generic, NamedTuple, ParamSpec, TypeVar

from tracker import index

P = ParamSpec("P")
R = TypeVar("R")
T = TypeVar("T")

HOOKS: list["Hook[..., Any]"] = []
_INSERTING = Lock()
"""A worker may load an entry while the window loads another."""


class Phase(IntEnum):
    """The phases of a hook that declares none of its own."""

    EARLY = 1
    USUAL = 2
    LATE = 3


class Precedence(IntEnum):
    """Whose features run first within a phase. Handlers of no feature run with the rest."""

    SUBJECT = auto()
    """The creature that a hook is about, such as the attacker."""
    TARGET = auto()
    WEAPON = auto()
    ENCHANTMENT = auto()
    REST = auto()


class Handler(NamedTuple):
    phase: IntEnum
    function: Callable[..., Any]
    many: bool = False
    """It stands for any number of handlers, and returns all their results."""
    home: str = ""
    """Where it is declared. That breaks ties, so the order of loading never shows."""
    precedence: Precedence = Precedence.REST


class Hook(Generic[P, R]):
    """Calling it runs its handlers phase by phase, and returns their results.

    Within a phase they run by `Precedence`. No result may depend on the order of equals.
    """

    def __init__(self, phases: type[IntEnum] = Phase) -> None:
        self.phases = phases
        self.handlers: list[Handler] = []
        self._globals: dict[str, Any] | None = sys._getframe(1).f_globals
        """Of the module that declares it, until the modules of its handlers are loaded."""
        HOOKS.append(self)

    def add(self, function: Callable[P, R]) -> Callable[P, R]:
        """Decorate a handler of the usual phase."""
        return self.during(Phase.USUAL)(function)

    def during(self, phase: IntEnum) -> Callable[[Callable[P, R]], Callable[P, R]]:
        """Decorate a handler of one of the hook's phases."""

        def declare(function: Callable[P, R]) -> Callable[P, R]:
            self.insert(Handler(phase, function, home=index.loading_module()))
            return function

        return declare

    def insert(self, handler: Handler) -> None:
        if not isinstance(handler.phase, self.phases):
            raise TypeError(f"{handler.function} must name a phase of {self.phases.__name__}.")
        # A new list, as an entry can be loaded while the hook is running.
        with _INSERTING:
            order = attrgetter("phase", "precedence", "home")
            self.handlers = sorted([*self.handlers, handler], key=order)

    def _name(self) -> str:
        names = self._globals or {}
        found = (name for name, value in list(names.items()) if value is self)
        return f"{names.get('__name__')}.{next(found, '')}"

    def declare_handlers(self) -> None:
        """For the index: each module with a handler that waits for no feature."""
        for handler in self.handlers:
            if index.notes is not None and not handler.many:
                index.notes.append(index.Declaration(handler.home, index.COMMON, self._name()))

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> list[R]:
        if self._globals:
            index.load(index.COMMON, self._name())
            self._globals = None
        results: list[R] = []
        ahead = handlers = self.handlers
        while True:
            for handler in ahead:
                _, function, many, _, _ = handler
                # Passing no keywords would still make a dict for each handler.
                result = function(*args, **kwargs) if kwargs else function(*args)
                if many:
                    results += result
                else:
                    results.append(result)
                if self.handlers is not handlers:
                    # It has loaded an entry, whose handlers run as if they had always been there.
                    handlers = self.handlers
                    ahead = handlers[handlers.index(handler) + 1 :]
                    break
            else:
                return results


def joined(results: Iterable[Iterable[T]]) -> list[T]:
    """The results of a hook whose handlers each yield several."""
    return list(chain.from_iterable(results))

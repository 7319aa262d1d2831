"""A named place where files that the core has never heard of add to a rule."""

from collections.abc import Callable, Iterable
from enum import IntEnum
from itertools import chain
from typing import Any, Generic, NamedTuple, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")
T = TypeVar("T")

HOOKS: list["Hook[..., Any]"] = []


class Phase(IntEnum):
    """The phases of a hook that declares none of its own."""

    EARLY = 1
    USUAL = 2
    LATE = 3


class Handler(NamedTuple):
    phase: IntEnum
    function: Callable[..., Any]
    many: bool = False
    """It stands for any number of handlers, and returns all their results."""


class Hook(Generic[P, R]):
    """Calling it runs its handlers phase by phase, and returns their results.

    No result may depend on the order of the handlers within a phase.
    """

    def __init__(self, phases: type[IntEnum] = Phase) -> None:
        self.phases = phases
        self.handlers: list[Handler] = []
        HOOKS.append(self)

    def add(self, function: Callable[P, R]) -> Callable[P, R]:
        """Decorate a handler of the usual phase."""
        return self.during(Phase.USUAL)(function)

    def during(self, phase: IntEnum) -> Callable[[Callable[P, R]], Callable[P, R]]:
        """Decorate a handler of one of the hook's phases."""

        def declare(function: Callable[P, R]) -> Callable[P, R]:
            self.insert(Handler(phase, function))
            return function

        return declare

    def insert(self, handler: Handler) -> None:
        if not isinstance(handler.phase, self.phases):
            raise TypeError(f"{handler.function} must name a phase of {self.phases.__name__}.")
        # A new list, as an entry can be loaded while the hook is running.
        self.handlers = sorted([*self.handlers, handler], key=lambda each: each.phase)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> list[R]:
        results: list[R] = []
        for _, function, many in self.handlers:
            # Passing no keywords would still make a dict for each handler.
            result = function(*args, **kwargs) if kwargs else function(*args)
            if many:
                results += result
            else:
                results.append(result)
        return results


def joined(results: Iterable[Iterable[T]]) -> list[T]:
    """The results of a hook whose handlers each yield several."""
    return list(chain.from_iterable(results))

"""Features: whatever a creature, weapon, effect or zone can have, under its rulebook name.

An entry declares a `Feature` and hangs handlers on it. They run only for those who have it, so a
feature that nobody on the map has costs nothing.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from enum import IntEnum
from functools import cache, lru_cache
from typing import Any, Concatenate, Literal, NamedTuple, ParamSpec, TypeVar

from tracker.engine.hook import Handler, Hook, Phase
from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice
from tracker.model.effect import Effect

P = ParamSpec("P")
R = TypeVar("R")

Kind = Literal["feat", "ability", "class feature", "racial trait", "item", "property", "effect"]
Whose = Callable[..., Iterable["Has"]]
"""Given a hook's arguments, the features of one party to it, such as the attacker."""

FEATURES: dict[str, "Feature"] = {}
"""By the key of each name that a feature goes by."""


class Has(NamedTuple):
    """One feature as somebody has it, with the figures that were printed beside its name."""

    printed: str
    key: str
    feature: "Feature | None" = None
    """None where the text is not understood, which leaves it to the GM."""
    choice: str = ""
    """The words in the brackets of `Weapon Focus (axe)`."""
    amount: int = 0
    dc: int | None = None
    dice: Dice | None = None
    effect: Effect | None = None
    """The effect that grants it, if one does."""

    @property
    def title(self) -> str:
        """The source of its modifiers."""
        if self.effect:
            return self.effect.name
        return self.feature.name if self.feature else self.printed


@dataclass(eq=False)
class Feature:
    """Declaring one registers it. What needs no handler is given as data."""

    name: str
    help: str
    _: KW_ONLY
    kind: Kind
    also: tuple[str, ...] = ()
    """Other names that books print for it."""
    open_ended: bool = False
    """Words may follow its name, and are its choice: `immunity to` reads `immunity to fire`."""
    standing: Literal["applied", "included", "no bearing", "left"] = "applied"
    """Or else it is only in printed numbers, does nothing in a fight, or is left to the GM."""
    left: str = ""
    """What the GM must still do for it in a fight."""
    flags: tuple[str, ...] = ()
    modifiers: Callable[[Has], Iterable[Modifier]] | None = None
    needs: tuple[Callable[[Any], str], ...] = ()
    """Prerequisites that can be lost. Given a Profile, each says what it lacks, if anything."""
    grants: tuple[str, ...] = ()
    """Features that come with it, as they would be printed."""

    def __post_init__(self) -> None:
        for key in map(key_of, (self.name, *self.also)):
            if FEATURES.setdefault(key, self) is not self:
                raise ValueError(f"Two features are called “{key}”.")
        read_feature.cache_clear()

    def __str__(self) -> str:
        return self.name

    def on(
        self, hook: Hook[P, R], whose: Whose, phase: IntEnum = Phase.USUAL
    ) -> Callable[[Callable[Concatenate[Has, P], R]], Callable[Concatenate[Has, P], R]]:
        """Decorate a handler that runs once for each time that `whose` has this feature.

        Within a phase, one holder's features run in the order in which it has them.
        """

        def declare(handler: Callable[Concatenate[Has, P], R]) -> Callable[Concatenate[Has, P], R]:
            if _handlers(hook, whose, phase).setdefault(self, handler) is not handler:
                raise ValueError(f"{self} already has a handler there.")
            return handler

        return declare


@cache
def _handlers(
    hook: Hook[..., Any], whose: Whose, phase: IntEnum
) -> dict[Feature | None, Callable[..., Any]]:
    """Each feature's handler for one party to a hook. They stand in the hook as one handler."""
    handlers: dict[Feature | None, Callable[..., Any]] = {}

    def run(*args: Any) -> list[Any]:
        return [
            handlers[has.feature](has, *args) for has in whose(*args) if has.feature in handlers
        ]

    hook.insert(Handler(phase, run, many=True))
    return handlers


_FOOTNOTE = re.compile(r"(?<=[a-z)])B\b|[*¹²³†]")
_NATURE = re.compile(r"\((?:ex|su|sp)\)")
_DC = re.compile(r"\bdc ?(\d{1,3})\b")
_DICE = re.compile(r"\+?\b([1-9]\d{0,2})d([1-9]\d{0,2})([+-]\d{1,4})?")
_AMOUNT = re.compile(r"[+-]?\b(\d{1,6})(?: ?(?:ft|feet)\b\.?)?")
_WORD = re.compile(r"[^\W\d_]+(?:'s)?")


def key_of(name: str) -> str:
    """The form in which names are compared: `Point-Blank Shot` is `point blank shot`."""
    return " ".join(_WORD.findall(name.casefold().replace("’", "'")))


@lru_cache(maxsize=8192)
def read_feature(printed: str) -> Has:
    """Read text such as `Weapon Focus (axe)`, `trap sense +2` or `rend (2d6+9)`.

    The name is what stands before any bracket or number.
    """
    text = _NATURE.sub("", _FOOTNOTE.sub("", printed).casefold())
    name, *details = re.split(r"(?=[(:]|[+-]?\b\d)", text, maxsplit=1)
    key, rest = key_of(name), "".join(details)
    if key not in FEATURES:
        words = key.split()
        for end in range(len(words) - 1, 0, -1):
            if (found := FEATURES.get(start := " ".join(words[:end]))) and found.open_ended:
                key, rest = start, text[[*_WORD.finditer(text)][end - 1].end() :]
                break
    dc, dice = _DC.search(rest), _DICE.search(rest)
    rest = _DICE.sub("", _DC.sub("", rest))
    amount = _AMOUNT.search(rest)
    return Has(
        printed,
        key,
        FEATURES.get(key),
        " ".join(_AMOUNT.sub("", rest, count=1).split()).strip("():,; "),
        int(amount[1]) if amount else 0,
        int(dc[1]) if dc else None,
        Dice(int(dice[1]), int(dice[2]), int(dice[3] or 0)) if dice else None,
    )


def read_features(texts: Iterable[str], effect: Effect | None = None) -> list[Has]:
    """The features that are named, then those that they grant."""
    found = [read_feature(text) for text in texts]
    for has in found:
        granted = map(read_feature, has.feature.grants if has.feature else ())
        found += [each for each in granted if each not in found]
    return [has._replace(effect=effect) for has in found] if effect else found

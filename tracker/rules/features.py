"""Features: whatever a creature, weapon, effect or zone can have, under its rulebook name.

An entry declares a `Feature` and hangs handlers on it. They run only for those who have it, so a
feature that nobody on the map has costs nothing.
"""

import re
from collections.abc import Callable, Iterable
from enum import IntEnum
from functools import cache, lru_cache
from typing import Any, Concatenate, Literal, NamedTuple, ParamSpec, TypeVar

from msgspec import Struct

from tracker import index
from tracker.engine.hook import Handler, Hook, Phase, Precedence
from tracker.index import Registry
from tracker.model.breakdown import Modifier
from tracker.model.dice import DASHES, Dice
from tracker.model.effect import Effect

P = ParamSpec("P")
R = TypeVar("R")

Kind = Literal[
    "feat", "ability", "sense", "class feature", "racial trait", "item", "property", "effect"
]
Whose = Callable[..., Iterable["Has"]]
"""Given a hook's arguments, the features of one party to it, such as the attacker."""
_W = TypeVar("_W", bound=Whose)

FEATURES: Registry["Feature"] = Registry("feature")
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
    per_day: int | None = None
    copies: int = 1
    """The number before its name in `2 potions of fly`."""

    @property
    def title(self) -> str:
        """The source of its modifiers."""
        if self.effect:
            return self.effect.name
        return self.feature.name if self.feature else self.printed


class Feature(Struct, eq=False):
    """Declaring one registers it. What needs no handler is given as data."""

    name: str
    help: str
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
    """They count once: the totals of a sheet that lists the feature already hold them."""
    needs: tuple["Feature | Callable[[Any], str]", ...] = ()
    """Prerequisites that can be lost: other features, and those of `creature.prerequisites`."""
    grants: tuple[str, ...] = ()
    """Features that come with it, as they would be printed."""
    adds_up: bool = False
    """Having it several times is having it once, with the amounts added. No amount counts 1."""
    bodily: bool = False
    """An extraordinary special attack, which a change of form brings and takes away."""

    def __post_init__(self) -> None:
        keys, tags = self.known_by(), self.tags()
        if not all(key in FEATURES for key in keys):
            self.forget_misses()
        for key in keys:
            if FEATURES.declared(key) not in (None, self):
                raise ValueError(f"Two features are called “{key}”.")
            FEATURES.add(key, self, *tags)

    def forget_misses(self) -> None:
        """The index lacks it, so its name may already have been read as unknown."""
        read_feature.cache_clear()
        _read_together.cache_clear()

    def tags(self) -> list[str]:
        """What `features_tagged` finds it by, without loading the others."""
        return [self.kind.replace(" ", "-"), *["open-ended"] * self.open_ended]

    def extend(self) -> None:
        """The module that is being imported adds to this feature, so it is loaded with it."""
        if index.notes is not None:
            for key in self.known_by():
                index.declare(FEATURES.kind, key)

    def known_by(self) -> list[str]:
        return [key_of(name) for name in (self.name, *self.also)]

    def __str__(self) -> str:
        return self.name

    def on(
        self, hook: Hook[P, R], whose: Whose, phase: IntEnum = Phase.USUAL
    ) -> Callable[[Callable[Concatenate[Has, P], R]], Callable[Concatenate[Has, P], R]]:
        """Decorate a handler that runs once for each time that `whose` has this feature.

        Within a phase, one holder's features run in the order in which it has them.
        """

        def declare(handler: Callable[Concatenate[Has, P], R]) -> Callable[Concatenate[Has, P], R]:
            self.extend()
            if _handlers(hook, whose, phase).setdefault(self, handler) is not handler:
                raise ValueError(f"{self} already has a handler there.")
            _HANDLED[hook] = (*_HANDLED.get(hook, ()), (self, whose))
            return handler

        return declare


_PRECEDENCE: dict[Whose, Precedence] = {}


def with_precedence(rank: Precedence) -> Callable[[_W], _W]:
    """Decorate a `Whose` with its place in the order of a phase."""

    def declare(whose: _W) -> _W:
        _PRECEDENCE[whose] = rank
        return whose

    return declare


_HANDLED: dict[Hook[..., Any], tuple[tuple[Feature, Whose], ...]] = {}


def features_on(hook: Hook[..., Any]) -> tuple[tuple[Feature, Whose], ...]:
    """The loaded features that have a handler on a hook, each with whose it must be."""
    return _HANDLED.get(hook, ())


def features_tagged(*tags: str) -> list[Feature]:
    return list(dict.fromkeys(FEATURES[key] for tag in tags for key in FEATURES.tagged(tag)))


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

    # Whichever entry comes first declares it, so a function that entries share orders it by name.
    name = getattr(whose, "__qualname__", "<")
    shared = "<" not in name and not hasattr(whose, "__self__")
    home = f"{whose.__module__}.{name}" if shared else index.loading_module()
    hook.insert(
        Handler(
            phase, run, many=True, home=home, precedence=_PRECEDENCE.get(whose, Precedence.REST)
        )
    )
    return handlers


_FOOTNOTE = re.compile(r"(?<=[a-z)])B\b| ?\(B\)|\^\w+|[*¹²³†ᴮ]")
_NOISE = re.compile(r"\((?:ex|su|sp)\)|^and ")
_DC = re.compile(r"\bdc ?(\d{1,3})\b")
_DICE = re.compile(r"\+?\b([1-9]\d{0,2})d([1-9]\d{0,2})([+-]\d{1,4})?")
_PER_DAY = re.compile(r"\b(\d{1,3}) ?(?:/ ?|(?:times? )?(?:per|a) )day\b")
_AMOUNT = re.compile(
    r"[+-]?(?:\bx|×|\b)(\d{1,3}(?:,\d{3})\b|\d{1,6})(?:[ -]?(?:ft|feet|foot)\b\.?|%|\b)"
)
_COPIES = re.compile(r"(\d{1,4}) ?[x×]? (?!ft|feet|foot)")
_LEADING = re.compile(r"([+-]?\d\S*(?: (?:ft|feet)\.?)?) (.+)")
_WORD = re.compile(r"[^\W\d_]+(?:'s)?")


def key_of(name: str) -> str:
    """The form in which names are compared: `Point-Blank Shot` is `point blank shot`."""
    return " ".join(_WORD.findall(name.casefold().replace("’", "'")))


def _named(text: str) -> tuple[str, str]:
    """The key of the name that begins a text, and the rest.

    The name runs to the first bracket or number, unless its start is an open-ended feature's.
    """
    name = re.split(r"[(:\[]|[+-]?\b\d", text, maxsplit=1)[0]
    key, words = key_of(name), [*_WORD.finditer(name)]
    for word in words[-2::-1] if key not in FEATURES else ():
        start = key_of(name[: word.end()])
        if FEATURES.has_tag(start, "open-ended"):
            return start, text[word.end() :]
    return key, text[len(name) :]


@lru_cache(maxsize=8192)
def read_feature(printed: str) -> Has:
    """Read text such as `Weapon Focus (axe)`, `rage 2/day` or `60-ft. darkvision`."""
    text = _FOOTNOTE.sub("", printed).casefold().replace("’", "'").translate(DASHES)
    text = re.sub(r"^imp\. ?", "improved ", " ".join(_NOISE.sub("", text).split()))
    if copies := _COPIES.match(text):
        text = re.sub(r"s(?= of )", "", text[copies.end() :], count=1)
    key, rest = _named(text)
    if not key and (leading := _LEADING.fullmatch(text)):
        key, rest = _named(leading[2])
        rest = f"{leading[1]} {rest}"
    dc, dice, per_day = _DC.search(rest), _DICE.search(rest), _PER_DAY.search(rest)
    rest = _PER_DAY.sub("", _DICE.sub("", _DC.sub("", rest), count=1))
    amount = _AMOUNT.search(rest)
    return Has(
        printed,
        key,
        FEATURES.get(key),
        " ".join(_AMOUNT.sub("", rest, count=1).split()).strip("()[]:,;/ "),
        int(amount[1].replace(",", "")) if amount else 0,
        int(dc[1]) if dc else None,
        Dice(int(dice[1]), int(dice[2]), int(dice[3] or 0)) if dice else None,
        per_day=int(per_day[1]) if per_day else None,
        copies=int(copies[1]) if copies else 1,
    )


def read_features(
    texts: Iterable[str], effect: Effect | None = None, *, implied: Iterable[str] = ()
) -> list[Has]:
    """The features that are named, then the `implied` ones, then those that any of them grant.

    One that is implied or granted gives way to the same feature where that is named.
    """
    found = _read_together(tuple(texts), tuple(implied))
    return [has._replace(effect=effect) for has in found] if effect else list(found)


@lru_cache(maxsize=2048)
def _read_together(texts: tuple[str, ...], implied: tuple[str, ...]) -> tuple[Has, ...]:
    found = [read_feature(text) for text in texts]
    named = {(has.feature or has.key, has.choice) for has in found}

    def unnamed(more: Iterable[str]) -> list[Has]:
        read = map(read_feature, more)
        return [has for has in read if (has.feature or has.key, has.choice) not in named]

    found += unnamed(implied)
    for has in found:
        granted = unnamed(has.feature.grants if has.feature else ())
        found += [each for each in granted if each not in found]
    once: dict[object, Has] = {}
    for has in found:
        if has.feature and has.feature.adds_up:
            earlier = once.get((has.feature, has.choice))
            total = (has.amount or 1) + (earlier.amount if earlier else 0)
            once[has.feature, has.choice] = (earlier or has)._replace(amount=total)
        else:
            once.setdefault(has._replace(printed=""), has)
    return tuple(once.values())

"""Spells' entries, which are loaded only when one of their spells is needed."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple, Protocol

from tracker.index import Registry
from tracker.model.spell import Origin, Spell
from tracker.rules.creature.naming import folded
from tracker.rules.vocabulary.steps import All, Choice, Step, within
from tracker.rules.vocabulary.who import Test

_DEGREE = re.compile(r"(.*), ?(greater|lesser|mass)")

ENTRIES: dict[str, "Entry"] = {}
"""Those that are loaded, by key."""


@lru_cache(maxsize=4096)
def spell_key(name: str) -> str:
    """`Invisibility, Greater` is `greater invisibility`."""
    key = " ".join(folded(name).split())
    return _DEGREE.sub(r"\2 \1", key) if "," in key else key


class Behaviour:
    """What a spell does, beyond its figures."""

    bears_on_a_fight = True

    def __init__(
        self,
        *steps: Step,
        left: str = "",
        unaffected: Mapping[str, Test] | None = None,
        choices: tuple[str, ...] = (),
        or_target: bool = False,
        asks: str = "",
        dice: bool = False,
        becomes: Callable[[Origin], Origin] | None = None,
    ) -> None:
        """Its steps meet whomever it reaches, after any attack roll and spell resistance.

        `left` is what the GM must still do. `unaffected` gives each reason for which it passes
        over a creature, with its test. `choices` are words of which `choice=` must give one; a
        `Choice` gives its own.

        With `or_target`, an area spell can be aimed at one creature instead. With `asks`, such as
        `weapon`, `choice=` may give any words for that. `becomes` gives the casting that this one
        duplicates. `dice` says that its handlers roll dice that metamagic can change.
        """
        self.step, self.left, self.unaffected = All(*steps), left, unaffected or {}
        offered = (word for choice in within(self.step, Choice) for word in choice.options)
        self.choices = choices or tuple(dict.fromkeys(offered))
        self.or_target, self.must_choose = or_target, bool(choices)
        self.asks, self.becomes, self.dice = asks, becomes, dice

    @property
    def applied(self) -> str:
        return "no" if not self.step.steps else "partly" if self.left else "fully"


class Entry(Behaviour):
    """A shipped spell's behaviour. Declaring one registers it."""

    def __init__(self, name: str, *steps: Step, **more: object) -> None:
        """Its keywords are those of `Behaviour`."""
        super().__init__(*steps, **more)  # type: ignore[arg-type]
        if ENTRIES.setdefault(spell_key(name), self) is not self:
            raise ValueError(f"Two spells are called “{name}”.")


class Unplayed(Entry):
    """A spell with no steps, which still calls for its save and keeps a timer.

    With nothing `left` to the GM, it has no bearing on a fight.
    """


class Row(NamedTuple):
    spell: Spell
    module: str
    has: int
    """The caster level at which it is a common effect, or 0 if it is none."""


class SpellShelf(Protocol):
    def rows(self) -> Mapping[str, Row]: ...

    def load(self, module: str) -> None: ...


SHELVES: Registry[SpellShelf] = Registry("shelf")
"""Where shipped spells are kept. The package that holds them adds itself."""


def row_named(name: str) -> Row | None:
    key = spell_key(name)
    return next((shelf.rows()[key] for shelf in SHELVES.values() if key in shelf.rows()), None)


def entry_named(name: str) -> Entry | None:
    key = spell_key(name)
    for shelf in SHELVES.values() if key not in ENTRIES else ():
        if row := shelf.rows().get(key):
            shelf.load(row.module)
    return ENTRIES.get(key)

"""Names, token labels, and what the players call a creature."""

import itertools
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from operator import attrgetter

from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.engine.wording import printable
from tracker.errors import Refused
from tracker.grid.squares import square_named
from tracker.model import limits
from tracker.model.creature import PARTY, Creature
from tracker.model.history import Changes
from tracker.model.record import Id, Record

_NUMBERED = re.compile(r"(.*?)(?: #?(\d+))?", re.DOTALL)
_LABEL_LETTERS = 6
_TITLES = (
    "the",
    "a",
    "an",
    "sir",
    "dame",
    "lord",
    "lady",
    "captain",
    "father",
    "brother",
    "sister",
)


def folded(name: str) -> str:
    """The form in which names are compared."""
    return unicodedata.normalize("NFKC", name).casefold().replace("’", "'")


def clean_name(text: str) -> str:
    name = printable(text)
    if not name:
        raise Refused("It needs a name.")
    if len(name) > limits.NAME_LENGTH:
        raise Refused(f"A name has at most {limits.NAME_LENGTH} characters.")
    return unicodedata.normalize("NFC", name)


def _split(name: str) -> tuple[str, str]:
    match = _NUMBERED.fullmatch(name)
    return (match[1], match[2] or "") if match else (name, "")


def _label_parts(name: str) -> tuple[list[str], str]:
    """Its words, less any title before them, and its number or letter."""
    stem, number = _split(name)
    words = stem.split(",")[0].split() or [stem]
    if len(words) > 1 and not number and re.fullmatch("[A-Z]|[IVX]{2,4}", words[-1]):
        number = words.pop()
    while len(words) > 1 and words[0].casefold().rstrip(".") in _TITLES:
        del words[0]
    return words, number


def number_of(name: str) -> str:
    """What tells it from the rest of its group: the 2 of `Orc 2`, or the B of `Orc B`."""
    return _label_parts(name)[1]


def chosen_label(creature: Creature) -> str:
    """Its label, if the GM gave it one that is no mere shortening of its name."""
    stem = folded(" ".join(_label_parts(creature.label)[0])).replace(" ", "")
    return "" if stem in folded(creature.name).replace(" ", "") else creature.label


def unnumbered(name: str) -> str:
    """`Orc 2` is an `Orc`."""
    return _split(name)[0]


def short_label(name: str) -> str:
    """`Ogre`, `Orc 2`, `Bren`. With its space before any number it never reads as a square."""
    words, number = _label_parts(name)
    word = words[0]
    room = max(3, _LABEL_LETTERS - 1 - len(number)) if number else _LABEL_LETTERS
    label = word if len(word) <= room else word[: 3 if number else 4]
    if square_named(label):
        label = re.sub(r"(?=\d)", " ", label, count=1)
    return f"{label} {number}" if number else label


def _known_as(creature: Creature) -> str:
    in_party = creature.side == PARTY and not creature.hidden
    return creature.alias or creature.name if in_party else creature.known_as


def alias_after(original: Creature, name: str, pattern: str = "{}") -> str:
    """The alias of a creature that is made from another, whose `name` fills the pattern for the GM.

    It is empty where that name tells players nothing new.
    """
    known = original.alias or original.known_as or name
    return pattern.format(known) if original.alias or name not in known else ""


_NAMING = attrgetter("name", "label", "alias", "known_as", "side", "hidden")


class Names:
    """Who has each name and label, so that finding one reads no other creature."""

    watches = Creature

    def __init__(self, fight: Fight) -> None:
        self.names: dict[str, Id] = {}
        self.labels: dict[str, set[Id]] = {}
        self.known: Counter[str] = Counter()
        self.known_alike: dict[str, set[Id]] = {}
        """By what players call them, less any number."""
        self._taken_below: dict[tuple[str, int], int] = {}
        for creature in fight.all(Creature):
            self.changed(None, creature)

    def changed(self, before: Record | None, after: Record | None) -> None:
        if isinstance(before, Creature):
            if isinstance(after, Creature) and _NAMING(before) == _NAMING(after):
                return
            if before.name != getattr(after, "name", None):
                self._taken_below.clear()
            if self.names.get(folded(before.name)) == before.id:
                del self.names[folded(before.name)]
            self.labels[folded(before.label)].discard(before.id)
            self.known[_known_as(before)] -= 1
            self.known_alike[unnumbered(before.known_as)].discard(before.id)
        if isinstance(after, Creature):
            self.names[folded(after.name)] = after.id
            self.labels.setdefault(folded(after.label), set()).add(after.id)
            self.known[_known_as(after)] += 1
            self.known_alike.setdefault(unnumbered(after.known_as), set()).add(after.id)

    def free_numbers(self, stem: str) -> Iterator[int]:
        """It goes on from where it last began, so that numbering a horde is not quadratic."""
        stem = folded(stem)
        key = stem, 2 if stem in self.names else 1
        numbers = itertools.count(self._taken_below.get(key, key[1]))
        free = (number for number in numbers if f"{stem} {number}" not in self.names)
        first = self._taken_below[key] = next(free)
        return itertools.chain([first], free)


def free_names(fight: Fight, name: str, count: int) -> list[str]:
    """One creature keeps its name if nobody has it. Otherwise they are numbered on."""
    taken = fight.view(Names)
    if count == 1 and folded(name) not in taken.names:
        return [name]
    stem = unnumbered(name)
    return [f"{stem} {number}" for number in itertools.islice(taken.free_numbers(stem), count)]


def free_label(fight: Fight, name: str) -> str:
    """The short label, made longer while another creature has it."""
    labels = fight.view(Names).labels
    stem, number = _split(name)
    longer = (f"{stem[:size]} {number}".strip() for size in range(5, len(stem)))
    options = (short_label(name), *longer)
    return next((e for e in options if not labels.get(folded(e)) and not square_named(e)), name)


def public_names(fight: Fight, stem: str, count: int) -> list[str]:
    """Names for newcomers of one kind, numbered only after those that the players know."""
    known = fight.view(Names).known
    if count == 1 and not known[stem] and not known[f"{stem} 1"]:
        return [stem]
    names = (f"{stem} {number}" for number in itertools.count(2 if known[stem] else 1))
    return list(itertools.islice((each for each in names if not known[each]), count))


def introduce(fight: Fight, ids: Iterable[Id]) -> None:
    """Name those that the players now see for the first time, counting only what they have seen."""
    fresh: dict[str, list[Id]] = {}
    for creature in map(fight.creature, ids):
        named = creature.known_as or creature.alias
        if not named and creature.side != PARTY and fight.in_sight(creature):
            stem = unnumbered(creature.name)
            fresh.setdefault(stem.split(",")[0].strip() or stem, []).append(creature.id)
    for stem, group in fresh.items():
        for id, name in zip(group, public_names(fight, stem, len(group)), strict=True):
            fight.update(id, known_as=name)


@SETTLE.during(Settling.NAMES)
def _introduce(fight: Fight, touched: list[Id], changes: Changes) -> None:
    introduce(fight, touched)


def creature_called(fight: Fight, name: str) -> Creature | None:
    return fight.get(Creature, fight.view(Names).names.get(folded(name), ""))

"""Items: how one is declared, and how a list's entry for one is read and written.

An entry keeps its own count, as in `2 potions of fly` and `wand of web (CL 5, 32 charges)`.
"""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from tracker.patterns import regex
from tracker.rules.creature.weapon_kinds import singular
from tracker.rules.features import FEATURES, Feature, Has, Kind, features_tagged, key_of

_DEGREES = r"\b(?:minor|major|lesser|greater|improved)\b"
_ORDINAL = r"(\d{1,2})(?:st|nd|rd|th)"
_CASTER_LEVEL = regex(
    rf"\b(?:cl|caster level):? ?(\d{{1,2}})(?:st|nd|rd|th)?\b|\b{_ORDINAL}(?:[ -]level)? caster\b"
)
_CHARGES = regex(
    r"(?:\bwith )?\b(\d{1,4})(?: ?/ ?\d+)? ?(?:charges?|chg|uses?|applications?)\b"
    r"(?: left| remaining)?|\bcharges:? ?(\d{1,4})\b"
)
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT = regex(rf"^(\d{{1,4}}|{'|'.join(_NUMBER_WORDS)}) ?[x×]? | [x×] ?(\d{{1,4}})$")
_BRACKETS = regex(r"[(\[]([^()\[\]]*)[)\]]|: (.*)")
_FILLER = regex(r"^(?:and |an? |the |pair of |combat gear plus )+|[*†.]+$")
_ENTRY = regex(r"(?:\([^()]*\)|\[[^][]*\]|(?<=\d),(?=\d{3})|[^,;\n])+")
_JOINT = regex(r" (?:and|with|plus) (?![^()]*\))", re.IGNORECASE)


class Item(Feature, kw_only=True):
    """A feature that is carried. The words after an open-ended one are its choice."""

    kind: Kind = "item"
    caster_level: int = 0
    """0 for what is not magic, and for what tells its own, as a wand does."""
    charges: int = 0
    """How many it has when it is new."""
    mundane: bool = False
    matches: Callable[[str], object] | None = None
    """Whether a name that no item goes by is one of these."""
    offered: tuple[str, ...] | None = None
    """How it is written in a list to pick from, if not by its name."""

    def forget_misses(self) -> None:
        super().forget_misses()
        read_entry.cache_clear()

    def tags(self) -> list[str]:
        return [*super().tags(), *["matching"] * bool(self.matches)]


class Possession(NamedTuple):
    """One entry of a list of items."""

    name: str
    """Lower case, and singular where that is how it is known."""
    item: Feature | None = None
    choice: str = ""
    copies: int | None = None
    charges: int | None = None
    caster_level: int | None = None
    notes: tuple[str, ...] = ()
    """Whatever else its brackets hold."""

    @property
    def charges_left(self) -> int:
        new = self.item.charges if isinstance(self.item, Item) else 0
        return new if self.charges is None else self.charges

    @property
    def count(self) -> int:  # type: ignore[override]
        return 1 if self.copies is None else self.copies

    def __str__(self) -> str:
        head, of, rest = self.name.partition(" of ")
        many = self.count != 1 and not head.endswith(("s", "fire", "water", "acid", "shuriken"))
        figures = [
            *self.notes,
            *([f"CL {self.caster_level}"] if self.caster_level else ()),
            *(
                ()
                if self.charges is None
                else [f"{self.charges} charge{'s' * (self.charges != 1)}"]
            ),
        ]
        count = "" if self.copies is None else f"{self.copies} "
        return f"{count}{head}{'s' * many}{of}{rest}" + f" ({', '.join(figures)})" * bool(figures)


def _declared(name: str) -> Feature | None:
    feature = FEATURES.get(key_of(re.sub(_DEGREES, "", name)))
    return feature if feature and feature.kind == "item" else None


def _look_up(name: str) -> Possession:
    head, of, rest = name.partition(" of ")
    one = singular(head) + of + rest
    for spelling in name, one:
        if item := _declared(spelling):
            return Possession(spelling, item)
    if of and (item := _declared(f"{singular(head)} of")) and item.open_ended:
        return Possession(one, item, rest)
    items = (each for each in features_tagged("matching") if isinstance(each, Item))
    item = next((each for each in items if each.matches and each.matches(one)), None)
    return Possession(one if item else name, item)


def _take(pattern: re.Pattern[str], text: str) -> tuple[int | None, str]:
    """The number that a pattern finds, and the text without it."""
    if not (found := pattern.search(text)):
        return None, text
    word = next(filter(None, found.groups()))
    number = int(word) if word.isdecimal() else _NUMBER_WORDS.index(word) + 1
    return number, pattern.sub("", text, count=1)


@lru_cache(maxsize=4096)
def read_entry(printed: str) -> Possession:
    """A bare number in brackets is the charges of what has charges, and otherwise a count."""
    text = _FILLER.sub("", " ".join(printed.casefold().replace("’", "'").split()))
    caster_level, text = _take(_CASTER_LEVEL, text)
    charges, text = _take(_CHARGES, text)
    inside = (a or b for a, b in _BRACKETS.findall(text))
    notes = [note.strip() for each in inside for note in re.split("[,;]", each) if note.strip()]
    copies, name = _take(_COUNT, " ".join(_BRACKETS.sub(" ", text).split()).strip(" ,"))
    entry = _look_up(name.strip())
    charged = isinstance(entry.item, Item) and entry.item.charges
    for note in list(notes):
        if bare := re.fullmatch(r"([x×]?) ?(\d{1,4})(?:/\d+)?", note):
            is_charges = charged and not bare[1]
            charges, copies = (int(bare[2]), copies) if is_charges else (charges, int(bare[2]))
            notes.remove(note)
        elif entry.choice and (level := re.fullmatch(rf"{_ORDINAL}(?:[ -]level)?", note)):
            caster_level = int(level[1])
            notes.remove(note)
    return entry._replace(
        copies=copies, charges=charges, caster_level=caster_level, notes=tuple(notes)
    )


def read_item(printed: str) -> Has:
    """Its amount is the bonus that is written with it, such as the 2 of `+2`."""
    entry, plus = read_entry(printed), re.search(r"\+ ?(\d{1,2})\b", printed)
    amount = int(plus[1]) if plus else 0
    return Has(printed, key_of(entry.name), entry.item, entry.choice, amount, copies=entry.count)


@lru_cache(maxsize=1024)
def _sorts_in(printed: str, sorts: tuple[str, ...]) -> tuple[str, ...]:
    places = {each: re.search(rf"\b{re.escape(each)}(?:s|e?d|ing)?\b", printed) for each in sorts}
    starts = {each: found.start() for each, found in places.items() if found}
    return tuple(sorted(starts, key=starts.__getitem__))


def written_with(has: Has, sorts: Iterable[str]) -> tuple[str, ...]:
    """Those of an item's sorts, such as its energies, that its entry names, in that order."""
    return _sorts_in(has.printed.casefold(), tuple(sorts))


def degree_of(has: Has) -> str:
    """The word such as `minor` or `greater` with which it is written, if any."""
    found = re.search(_DEGREES, has.printed.casefold())
    return found[0] if found else ""


def is_mundane(has: Has) -> bool:
    return getattr(has.feature, "mundane", False)


def _apart(text: str) -> Iterable[str]:
    """`longbow with 20 arrows` is two items, and `boots of striding and springing` is one."""
    for joint in _JOINT.finditer(text):
        rest = text[joint.end() :]
        left, right, whole = map(read_entry, (text[: joint.start()], rest, text))
        if right.item and (left.item or whole.item is not right.item) and not _declared(whole.name):
            return text[: joint.start()], *_apart(rest)
    return (text,)


def read_item_list(text: str) -> tuple[str, ...]:
    """The entries of a list. `, minor` and `, 9 charges` go with the one before."""
    found: list[str] = []
    for part in filter(None, (each.strip(" .") for each in _ENTRY.findall(text))):
        if found and not re.sub(_DEGREES, "", read_entry(part).name) and "(" not in part:
            found[-1] += f" ({part})"
        else:
            found += _apart(re.sub(r"(?i)^(?:and|combat gear plus) ", "", part))
    return tuple(found)

"""What the library would lose by a change, in words, and bringing back what it has lost."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any, NamedTuple

from msgspec.structs import asdict

from tracker.engine.wording import first_few
from tracker.errors import Refused
from tracker.game.library import Member, bestiary_shelf, party_shelf, reread
from tracker.game.spellbook import own_shelf
from tracker.model.sheet import Sheet
from tracker.model.spell import Spell
from tracker.rules.creature.naming import folded
from tracker.storage.library import Shelf

Kept = Member | Sheet | Spell

_UNSAID = {"id", "of", "derived", "used", "intended", "routines", "typed_attacks"}
_TITLES = {
    "hp": "hit points",
    "ac": "AC",
    "bab": "base attack",
    "fort": "fortitude",
    "ref": "reflex",
}
_MOST_CHANGES, _MOST_ENTRIES, _LONGEST_VALUE = 12, 10, 40


def _figures(entry: Kept) -> dict[str, Any]:
    """By title, with a line of its own for each class, score and skill. Classes come first."""
    parts = (entry.sheet, entry.caster) if isinstance(entry, Member) else (entry,)
    figures: dict[str, Any] = {}
    for part in filter(None, parts):
        for field, value in sorted(asdict(part).items(), key=lambda item: item[0] != "classes"):
            if field in _UNSAID or value in ("", ()):
                continue
            if isinstance(value, dict):
                figures |= {
                    f"{key} ranks" if field == "ranks" else key: value[key] for key in value
                }
            else:
                figures[_TITLES.get(field, field.replace("_", " "))] = value
    return figures


def _brief(value: Any) -> str:
    if isinstance(value, tuple):
        return ", ".join(str(getattr(each, "name", each)) for each in value)
    return "none" if value is None else str(value)


def changes(old: Kept, new: Kept) -> list[str]:
    """What differs, such as `hit points 44 → 31`."""
    before, after, found = _figures(old), _figures(new), []
    for title in before | after:
        if before.get(title) != after.get(title):
            was, now = _brief(before.get(title)), _brief(after.get(title))
            legible = was != now and max(len(was), len(now)) <= _LONGEST_VALUE
            found.append(f"{title} {was} → {now}" if legible else f"other {title}")
    return found


def replacing_worded(shelf: str, kept: Iterable[Kept], new: Iterable[Kept]) -> str:
    """What keeping some entries would change of their namesakes. Empty if nothing is lost."""
    by_name = {folded(each.name): each for each in kept}
    pairs = ((by_name.get(folded(each.name)), each) for each in new)
    changed = {old.name: found for old, each in pairs if old and (found := changes(old, each))}
    lines = [f"{name}: {first_few(found, _MOST_CHANGES)}." for name, found in changed.items()]
    opening = f"Your {shelf} already has {first_few(list(changed), _MOST_ENTRIES)}."
    return "\n".join([f"{opening} This would change:", *lines[:_MOST_ENTRIES]]) if lines else ""


class Loss(NamedTuple):
    """An entry of the library as it was before it was replaced or removed."""

    shelf: Shelf[Any]
    entry: Kept
    time: datetime
    successor: Kept | None

    def __str__(self) -> str:
        fate = "replaced" if self.successor else "removed"
        return f"{self.entry.name} ({self.shelf.name}), {fate} {self.time:%d %b %Y %H:%M}"

    @property
    def effect(self) -> str:
        """What bringing it back would change."""
        found = changes(self.successor, self.entry) if self.successor else []
        return first_few(found, _MOST_CHANGES)

    def bring_back(self) -> str:
        """Returns what to tell the GM. Its successor can be brought back in turn."""
        self.shelf.put([self.entry])
        reread()
        return f"{self.entry.name} is back in your {self.shelf.name}."


def _losses_of(shelf: Shelf[Any]) -> Iterator[Loss]:
    kept = {folded(each.name): each for each in shelf.all()}
    for entry, time in shelf.former():
        successor = kept.get(folded(entry.name))
        if entry != successor:
            yield Loss(shelf, entry, time, successor)


def losses() -> list[Loss]:
    """Of the party, the bestiary and the spells, latest first. Refused when there are none."""
    shelves = party_shelf(), bestiary_shelf(), own_shelf()
    found = [loss for shelf in shelves for loss in _losses_of(shelf)]
    if not found:
        raise Refused("Your party, bestiary and spells have lost nothing.")
    return sorted(found, key=lambda loss: loss.time, reverse=True)

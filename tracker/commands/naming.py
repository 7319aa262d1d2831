"""Finds the creatures that words name."""

from tracker.commands.words import Word, joined, suggestion, take_text
from tracker.engine.fight import Fight
from tracker.engine.reaction import EVERYONE, side_key
from tracker.engine.wording import listed
from tracker.errors import Refused
from tracker.model.creature import FOES, PARTY, Creature
from tracker.model.record import Id, in_order_made
from tracker.rules.creature.naming import Names, folded

_MOST_WORDS = 8


class Stranger(Refused):
    """No creature has that name, or one like it."""


def exactly(fight: Fight, text: str) -> list[Id]:
    """By name, or else by token label."""
    index, wanted = fight.view(Names), folded(text)
    if wanted in index.names:
        return [index.names[wanted]]
    return sorted(index.labels.get(wanted, ()), key=in_order_made) if wanted else []


def starting(fight: Fight, text: str) -> list[Id]:
    """Spaces do not matter, so `orc2` finds Orc 2."""
    wanted = folded(text).replace(" ", "")
    names = [(name.replace(" ", ""), id) for name, id in fight.view(Names).names.items()]
    found = [id for name, id in names if name == wanted] or [
        id for name, id in names if name.startswith(wanted)
    ]
    return sorted(found, key=in_order_made) if wanted else []


def creature_named(fight: Fight, text: str) -> Id:
    found = exactly(fight, text) or starting(fight, text)
    if len(found) == 1:
        return found[0]
    if found:
        names = [fight.creature(id).name for id in found[:5]] + ["others"] * (len(found) > 5)
        raise Refused(f"“{text}” could be {listed(names, 'or')}.")
    if hint := suggestion(text, fight.view(Names).names):
        raise Refused(f"No creature is called “{text}”.{hint}")
    raise Stranger(f"No creature is called “{text}”.")


def name_length(fight: Fight, words: list[Word]) -> int:
    """How many of the first words spell one name, as `Orc 2` does without quotes."""
    sizes = range(min(len(words), _MOST_WORDS), 1, -1)
    whole = (n for n in sizes if not any(word.quoted for word in words[:n]))
    return next((n for n in whole if exactly(fight, joined(words[:n]))), 1)


def take_creature(fight: Fight, words: list[Word]) -> Id:
    """Read a creature off the front of the words."""
    if not words:
        raise Refused("Name a creature.")
    text = take_text(words, name_length(fight, words))
    return creature_named(fight, text)


def sides(fight: Fight) -> list[str]:
    return list(dict.fromkeys([PARTY, FOES, *(each.side for each in fight.all(Creature))]))


def _several(fight: Fight, text: str) -> list[Id]:
    if found := exactly(fight, text):
        return found[:1] if len(found) == 1 else [creature_named(fight, text)]
    if "," in text.strip(","):
        return [
            id for part in text.split(",") if part.strip() for id in _several(fight, part.strip())
        ]
    if text.endswith("*"):
        stem = folded(text[:-1])
        found = [id for name, id in fight.view(Names).names.items() if name.startswith(stem)]
    else:
        wanted = folded(text)
        found = [each.id for each in fight.all(Creature) if wanted in (EVERYONE, each.side)]
    return sorted(found, key=in_order_made) or [creature_named(fight, text)]


def take_creatures(fight: Fight, words: list[Word]) -> list[Id]:
    """One creature, a side, `all`, `orc*`, or several of those with commas between."""
    text = take_text(words, name_length(fight, words))
    return list(dict.fromkeys(_several(fight, text)))


def take_who(fight: Fight, words: list[Word]) -> str:
    """Whom a setting is for: a creature, a side or everyone."""
    first = folded(words[0].text) if words else ""
    named = name_length(fight, words) > 1 or exactly(fight, first)
    if named or first not in (EVERYONE, *sides(fight)):
        return take_creature(fight, words)
    del words[0]
    return first if first == EVERYONE else side_key(first)

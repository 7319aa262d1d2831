"""Finds the creatures that words name."""

from itertools import takewhile

from tracker.commands.words import Word, joined, suggestion, take_text
from tracker.engine.fight import Fight
from tracker.engine.reaction import EVERYONE, side_key
from tracker.engine.wording import listed, unmarked
from tracker.errors import Refused
from tracker.house.stakes.factions import members, side_names
from tracker.model.creature import FOES, PARTY, Creature
from tracker.model.record import Id, in_order_made
from tracker.rules.creature.naming import Names, folded

_MOST_WORDS = 8
_MOST_WORDS_IN_A_LIST = 60


class Stranger(Refused):
    """No creature has that name, or one like it."""


def exactly(fight: Fight, text: str) -> list[Id]:
    """By name, or else by token label."""
    index, wanted = fight.view(Names), folded(unmarked(text))
    if wanted in index.names:
        return [index.names[wanted]]
    labelled = index.labels.get(wanted) if wanted else None
    return sorted(labelled, key=in_order_made) if labelled else []


def starting(fight: Fight, text: str) -> list[Id]:
    """By name, label, the start of a name, or else what players call it.

    Spaces do not matter, so `orc2` finds Orc 2.
    """
    index, wanted = fight.view(Names), folded(text).replace(" ", "")
    names = [(name.replace(" ", ""), id) for name, id in index.names.items()]
    labelled = (ids for label, ids in index.labels.items() if label.replace(" ", "") == wanted)
    found = (
        [id for name, id in names if name == wanted]
        or [id for ids in labelled for id in ids]
        or [id for name, id in names if name.startswith(wanted)]
        or [each.id for each in fight.all(Creature) if _public(each) == wanted]
    )
    return sorted(found, key=in_order_made) if wanted else []


def _public(creature: Creature) -> str:
    return folded(creature.alias or creature.known_as).replace(" ", "")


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
    plain = list(takewhile(lambda word: not word.quoted, words[:_MOST_WORDS]))
    return next((n for n in range(len(plain), 1, -1) if exactly(fight, joined(plain[:n]))), 1)


def take_creature(fight: Fight, words: list[Word]) -> Id:
    """Read a creature off the front of the words."""
    if not words:
        raise Refused("Name a creature.")
    text = take_text(words, name_length(fight, words))
    return creature_named(fight, text)


def _group(fight: Fight, text: str) -> list[Id]:
    """The creatures of a side, of `all`, or of a pattern such as `orc*`."""
    wanted = folded(text)
    if wanted.endswith("*"):
        found = [id for name, id in fight.view(Names).names.items() if name.startswith(wanted[:-1])]
    elif wanted == EVERYONE:
        found = [each.id for each in fight.all(Creature)]
    else:
        found = members(fight, wanted)
    return sorted(found, key=in_order_made)


def _several(fight: Fight, text: str) -> list[Id]:
    if exactly(fight, text):
        return [creature_named(fight, text)]
    if "," in text.strip(","):
        return [
            id for part in text.split(",") if part.strip() for id in _several(fight, part.strip())
        ]
    found = _group(fight, text)
    if not found and folded(text) in (PARTY, FOES) and not starting(fight, text):
        raise Refused(f"Nobody is on the side “{text}”.")
    return found or [creature_named(fight, text)]


def _is_known(fight: Fight, text: str) -> bool:
    return bool(
        exactly(fight, text) or _group(fight, text) or (" " not in text and starting(fight, text))
    )


def group_length(fight: Fight, words: list[Word]) -> int:
    """How many of the first words name creatures, as `dire wolf*` and `Tor, Orc 2` do unquoted."""
    single = name_length(fight, words)
    is_one = exactly(fight, joined(words[:single]))
    plain = list(takewhile(lambda word: not word.quoted, words[:_MOST_WORDS_IN_A_LIST]))
    if is_one and not any("," in word.text or "*" in word.text for word in plain):
        return single
    for size in range(len(plain), single, -1):
        text = joined(plain[:size])
        possible = not is_one or "," in text or text.endswith("*")
        if possible and all(_is_known(fight, part.strip()) for part in text.split(",")):
            return size
    return single


def take_creatures(fight: Fight, words: list[Word]) -> list[Id]:
    """One creature, a side, `all`, `orc*`, or several of those with commas between."""
    if not words:
        raise Refused("Name a creature.")
    text = take_text(words, group_length(fight, words))
    return list(dict.fromkeys(_several(fight, text)))


def take_whom(fight: Fight, words: list[Word]) -> list[str]:
    """Whom a setting is for: creatures, or a side or everyone, which covers later arrivals too."""
    size = group_length(fight, words)
    text = folded(joined(words[:size]))
    if exactly(fight, text) or text not in (EVERYONE, *side_names(fight)):
        return take_creatures(fight, words)
    del words[:size]
    return [text if text == EVERYONE else side_key(text)]

"""Finding spells by name, class, domain, level and school."""

import re
from collections.abc import Mapping

from tracker.model.spell import Spell
from tracker.rules.casting.class_lists import level_on, levels_of, list_names
from tracker.rules.vocabulary.entries import spell_key
from tracker.rules.vocabulary.figures import CLASS_NAMES, traits_of

_LEVEL = re.compile(r"([0-9])(?:st|nd|rd|th)?")


def _fits(key: str, spell: Spell, words: list[str], filters: list[str]) -> bool:
    """Each word is in its name or says what it is. A level is that on any list that is named."""
    if not (words or filters):
        return True
    known = list_names()
    lists = [CLASS_NAMES.get(word, word) for word in (*filters, *words)]
    lists = [name for name in lists if name in known and level_on(spell, name) is not None]

    def describes(word: str) -> bool:
        if level := _LEVEL.fullmatch(word):
            found = [level_on(spell, name) for name in lists] or levels_of(spell).values()
            return int(level[1]) in found
        return CLASS_NAMES.get(word, word) in lists or word == traits_of(spell).school

    return all(map(describes, filters)) and all(word in key or describes(word) for word in words)


def search(book: Mapping[str, Spell], text: str, *filters: str) -> list[Spell]:
    """Those whose names hold the text, then those that its words fit: `wizard 3 evocation`.

    Each filter is a class, a domain, a level or a school.
    """
    wanted, needed = spell_key(text), [each.lower() for each in filters]
    words = [word for word in wanted.split() if word not in ("level", "domain")]
    found = [key for key in sorted(book) if _fits(key, book[key], words, needed)]
    named = [key for key in sorted(book) if wanted in key and _fits(key, book[key], [], needed)]
    return [book[key] for key in dict.fromkeys([*named, *found])]

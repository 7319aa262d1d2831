"""Commands that begin a duel and give a character clichés."""

import re

from tracker.commands.naming import exactly, name_length, starting
from tracker.commands.shell import Call, command
from tracker.commands.words import Word, joined, take_text, whole_number
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.house.stakes.cliches import SetCliches, duelist
from tracker.house.stakes.duel_actions import BeginDuel
from tracker.model.duel import BEST_RATING, Cliche, Duelist
from tracker.rules.creature.naming import folded

_RATED = re.compile(r"(.*?\S)(?:\s*\(\s*([0-9]{1,6})\s*\)|\s+([0-9]{1,6}))")


def read_cliche(text: str) -> Cliche:
    """`Space Samurai (4)` or `Space Samurai 4`. With no rating it is a note."""
    match = _RATED.fullmatch(text.strip())
    if not match:
        return Cliche(text.strip())
    return Cliche(match[1], whole_number(match[2] or match[3], "A rating", 0, BEST_RATING))


def _take_character(fight: Fight, words: list[Word], *, prefix: bool) -> str:
    """A character with clichés, a creature, or somebody new."""
    if not words:
        raise Refused("Name a character.")
    names = [each.name for each in fight.all(Duelist)]
    known = set(map(folded, names))
    sizes = range(min(len(words), 8), 1, -1)
    size = next((n for n in sizes if folded(joined(words[:n])) in known), name_length(fight, words))
    text = take_text(words, size)
    found = {fight.creature(id).name for id in exactly(fight, text)}
    if prefix and not found:
        found = {fight.creature(id).name for id in starting(fight, text)}
        found.update(name for name in names if folded(name).startswith(folded(text)))
    return found.pop() if len(found) == 1 and folded(text) not in known else text


@command("cliche NAME CLICHÉ [RATING|remove]")
def _cliche(call: Call) -> None:
    """Give a character a cliché worth that many dice. With no rating it is a note.

    The character needs no token.
    """
    words = call.words
    character = duelist(call.fight, _take_character(call.fight, words, prefix=False))
    removing = len(words) > 1 and words[-1].keyword == "remove"
    new = read_cliche(joined(words[: len(words) - removing]))
    if not new.name:
        raise Refused("Write: cliche NAME CLICHÉ RATING, such as: cliche Ando Space Samurai 4")
    cliches = {folded(each.name): each for each in character.cliches}
    if not removing:
        cliches[folded(new.name)] = new
    elif not cliches.pop(folded(new.name), None):
        raise Refused(f"{character.name} has no cliché called “{new.name}”.")
    call.act(SetCliches(name=character.name, cliches=tuple(cliches.values())))


def _begin(call: Call, showdown: bool) -> None:
    one, other = (_take_character(call.fight, call.words, prefix=True) for _ in range(2))
    call.done()
    call.act(BeginDuel(attacker=one, defender=other, showdown=showdown))


@command("duel ATTACKER DEFENDER")
def _duel(call: Call) -> None:
    """Begin a duel of clichés: the two state intentions in turn until one cannot counter.

    Go on with `duel say`, `duel nocounter`, `duel roll` and `duel end`.
    """
    _begin(call, False)


@command("showdown NAME OTHER")
def _showdown(call: Call) -> None:
    """Begin a duel in which both attack at once. Each has a `duel say`, then a `duel roll`."""
    _begin(call, True)

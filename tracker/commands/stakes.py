"""Commands for the stakes whose first words are a name, with or without quotes."""

from typing import Any

from tracker.commands.parsing import parse
from tracker.commands.shell import Call, command
from tracker.commands.words import Word, choice, joined, suggestion, take_text
from tracker.engine.action import Action
from tracker.engine.fight import Fight
from tracker.engine.inputs import arguments_of
from tracker.errors import Refused
from tracker.house.stakes.cloaking import Cloak, Uncloak
from tracker.house.stakes.faction_edits import SetFaction
from tracker.house.stakes.factions import side_names
from tracker.house.stakes.finding import SetMethod
from tracker.house.stakes.knowledge import prize_key, prizes
from tracker.house.stakes.people import SetPerson
from tracker.house.stakes.prize_edits import SetPrize
from tracker.projection.stakes import distinct_colour, renaming
from tracker.rules.creature.naming import clean_name, folded


def parse_keys(call: Call, kind: type[Action], words: list[Word], **given: Any) -> Action:
    """Read words that must each be a `key=value` or a flag."""
    inputs = {each.name: each for each in arguments_of(kind) if each.name not in given}
    for word in words:
        key = word.pair[0] if word.pair else word.keyword
        if word.pair and key not in inputs:
            raise Refused(f"“{key}” is no key of {kind.verb}.{suggestion(key, inputs)}")
        if not word.pair and (key not in inputs or inputs[key].kind != "flag"):
            raise Refused(f"“{word.text}” follows the keys. Put quotes round a value with spaces.")
    return parse(call.fight, kind, [], words, **given)


def take_name(words: list[Word], *endings: str) -> str:
    """The words up to the first key, or up to one of some keywords."""
    stops = (i for i, word in enumerate(words) if word.pair or (i and word.keyword in endings))
    return take_text(words, next(stops, len(words)))


@command(
    "faction NAME [wants=…] [aims=A,B] [opposes=A,B] [steals=…] [guards=…]"
    " [colour=…] [secret|front=SIDE]"
)
def _faction(call: Call) -> None:
    """Note what a side wants from this fight, its aims, and how it steals and guards the prize.

    Players take a secret faction for its front, whose ally it becomes. Keys left out stay as they
    were. `faction rename SIDE NAME` gives one another name.
    """
    if len(call.words) > 2 and call.words[0].keyword == "rename" and not call.words[1].pair:
        side = choice(call.words[1].text, side_names(call.fight), "side")
        call.act(renaming(call.fight, side, joined(call.words[2:])))
        return
    name = take_name(call.words, "secret")
    colour = distinct_colour(call.fight, folded(clean_name(name)))
    unless_given = [Word(f"colour={colour}")] if colour else []
    call.act(parse_keys(call, SetFaction, [*unless_given, *call.words], name=name))


def _cloaking(fight: Fight, words: list[Word]) -> Action | None:
    """A new prize's name may begin with the same word: `prize Cloak of Stars at=C3`."""
    kinds: dict[str, type[Cloak | Uncloak]] = {"cloak": Cloak, "uncloak": Uncloak}
    kind, name = kinds.get(words[0].keyword), joined(words[1:]).removeprefix("prize=")
    named = any(not name or prize_key(each.name) == prize_key(name) for each in prizes(fight))
    return kind(prize=name) if kind and named else None


@command("prize [NAME] [at=SQUARE|holder=NAME] [gives=MODIFIERS] [guard=…] [visible] [another]")
def _prize(call: Call) -> None:
    """Make the prize or change it. Keys left out stay as they were.

    Only its holder's side knows where it is, unless it is `visible`: then so does anyone within
    60 feet who can see it. A new name renames an only prize; with `another` it adds one. Among
    several, `of=OLD` renames. `prize cloak [NAME]` and
    `prize uncloak [NAME]` cloak one and undo that.
    """
    words = call.words
    if not words:
        raise Refused("Write: prize NAME at=SQUARE, or prize NAME holder=CREATURE")
    if cloaking := _cloaking(call.fight, words):
        call.act(cloaking)
        return
    name = "" if words[0].keyword == "visible" else take_name(words, "visible")
    if name.lower().endswith(" another"):
        name, words = name[: -len(" another")], [Word("another"), *words]
    call.act(parse_keys(call, SetPrize, words, name=name or None))


@command(
    "method NAME automatic|repeatable|tally|once"
    " [skill=…] [dc=N] [cost=…] [needs=N] [guards] [alerts=SIDE] [pierces] [prize=…]"
)
def _method(call: Call) -> None:
    """A way to find the prize: automatic, repeatable at a cost, a tally of successes, or one try.

    With `guards` a success also reveals how the prize is guarded. With `alerts` a failure, or any
    use of an automatic method, alerts that side. One that `pierces` finds a cloaked prize.
    """
    words, kinds = call.words, ("automatic", "repeatable", "tally", "once")
    name = take_name(words, *kinds)
    if not words or words[0].keyword not in kinds:
        raise Refused("After its name, say automatic, repeatable, tally or once.")
    kind = words.pop(0).keyword
    call.act(parse_keys(call, SetMethod, [Word(f"kind={kind}"), *words], name=name))


@command("person NAME [goal=…] [attitude=…] [remembers=…] [forgets=N]")
def _person(call: Call) -> None:
    """Note a non-player character's goal, attitude to the party, or a memory of what it did.

    The attitudes are hostile, unfriendly, indifferent, friendly and helpful.
    """
    name = take_name(call.words)
    call.act(parse_keys(call, SetPerson, call.words, name=name))

"""Commands for the stakes whose first words are a name, with or without quotes."""

from collections.abc import Iterable
from typing import Any, cast

from tracker.commands.parsing import parse
from tracker.commands.shell import Call, Shell, command
from tracker.commands.words import Word, choice, joined, quoted, suggestion, take_text
from tracker.engine.action import Action, command_of
from tracker.engine.fight import Fight
from tracker.engine.inputs import arguments_of
from tracker.errors import Refused
from tracker.game.game import Game
from tracker.house.stakes.cloaking import Cloak, Uncloak
from tracker.house.stakes.faction_edits import SetFaction
from tracker.house.stakes.factions import side_names
from tracker.house.stakes.finding import SetMethod
from tracker.house.stakes.knowledge import prize_key, prizes
from tracker.house.stakes.people import SetPerson
from tracker.house.stakes.prize_edits import SetPrize
from tracker.house.stakes.progressions import SetMove
from tracker.model.stakes import Change
from tracker.projection.stakes import distinct_colour, renaming
from tracker.rules.creature.naming import clean_name, folded

MOST_CHANGES = 50


def _keyed(call: Call, kind: type[Action], words: list[Word], **given: Any) -> Action:
    """Read words that must each be a `key=value` or a flag."""
    inputs = {each.name: each for each in arguments_of(kind) if each.name not in given}
    for word in words:
        key = word.pair[0] if word.pair else word.keyword
        if word.pair and key not in inputs:
            raise Refused(f"“{key}” is no key of {kind.verb}.{suggestion(key, inputs)}")
        if not word.pair and (key not in inputs or inputs[key].kind != "flag"):
            raise Refused(f"“{word.text}” follows the keys. Put quotes round a value with spaces.")
    return parse(call.fight, kind, [], words, **given)


def _take_name(words: list[Word], *endings: str) -> str:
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
    name = _take_name(call.words, "secret")
    colour = distinct_colour(call.fight, folded(clean_name(name)))
    unless_given = [Word(f"colour={colour}")] if colour else []
    call.act(_keyed(call, SetFaction, [*unless_given, *call.words], name=name))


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
    name = "" if words[0].keyword == "visible" else _take_name(words, "visible")
    if name.lower().endswith(" another"):
        name, words = name[: -len(" another")], [Word("another"), *words]
    call.act(_keyed(call, SetPrize, words, name=name or None))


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
    name = _take_name(words, *kinds)
    if not words or words[0].keyword not in kinds:
        raise Refused("After its name, say automatic, repeatable, tally or once.")
    kind = words.pop(0).keyword
    call.act(_keyed(call, SetMethod, [Word(f"kind={kind}"), *words], name=name))


@command("person NAME [goal=…] [attitude=…] [remembers=…] [forgets=N]")
def _person(call: Call) -> None:
    """Note a non-player character's goal, attitude to the party, or a memory of what it did.

    The attitudes are hostile, unfriendly, indifferent, friendly and helpful.
    """
    name = _take_name(call.words)
    call.act(_keyed(call, SetPerson, call.words, name=name))


class _Rehearsal:
    """Stands in for the game, and keeps the edits that a line would make."""

    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.actions: list[Action] = []

    def act(self, action: Action, *, force: bool = False) -> None:
        self.actions.append(action)

    def __getattr__(self, name: str) -> Any:
        raise Refused("It is no change to the encounter.")


def read_changes(shell: Shell, lines: Iterable[str]) -> tuple[Change, ...]:
    """The GM's edits that some lines make, to be made later. Names are looked up now."""
    changes: list[Change] = []
    for line in filter(None, map(str.strip, lines)):
        rehearsal = _Rehearsal(shell.game.fight)
        understudy = Shell(cast(Game, rehearsal))
        understudy.own_bestiary = shell.own_bestiary  # type: ignore[method-assign]
        understudy.lent = shell.lent  # type: ignore[method-assign]
        try:
            understudy.run(line)
        except Refused as refusal:
            raise Refused(f"In “{line}”: {refusal}") from refusal
        if not rehearsal.actions or not all(action.edit for action in rehearsal.actions):
            raise Refused(
                f"“{line}” is not one of the GM’s changes, such as add, reveal, wall or betray."
            )
        changes += [Change(line, command_of(action)) for action in rehearsal.actions]
        if len(changes) > MOST_CHANGES:
            raise Refused(f"A move makes at most {MOST_CHANGES} changes.")
    return tuple(changes)


def _lines(words: list[Word]) -> list[str]:
    """The commands between semicolons, written out again."""
    lines: list[list[str]] = [[]]
    for word in words:
        last = word.text.endswith(";")
        word = word._replace(text=word.text.removesuffix(";"))
        if word.pair:
            lines[-1].append(f"{word.pair[0]}={quoted(word.pair[1])}")
        elif word.text:
            lines[-1].append(quoted(word.text))
        lines += [[]] * last
    return [" ".join(line) for line in lines]


@command(
    "progression SIDE TEXT [round=N|when=…|after=TIME] [every=TIME] [say=…] [number=N]"
    " [do COMMAND; COMMAND…]"
)
def _progression(call: Call) -> None:
    """Add to a faction's list of next moves, or rewrite the move with that `number`.

    You fire it, unless it has a `round`, or `when` is `hands` (the prize changes hands), `gained`,
    `lost` or `alerted`. Players are told only what you give as `say`. After `do` come any of the
    GM's changes, such as `add`, `NAME reveal`, `wall`, `terrain` or `betray`. A move with
    `after="2 hours"` or `every="1 day"` keeps time in fights and between them.
    """
    words = call.words
    if len(words) < 2:
        raise Refused("Write: progression SIDE TEXT, then any keys, then do and the commands.")
    if isinstance(call.game, _Rehearsal):
        raise Refused("A move can fire another, but cannot write one.")
    size = next((i for i, word in enumerate(words) if i > 1 and word.keyword == "do"), len(words))
    changes = read_changes(call.shell, _lines(words[size + 1 :]))
    side, *words = words[:size]
    text = _take_name(words)
    call.act(_keyed(call, SetMove, [Word(f"side={side.text}"), *words], text=text, changes=changes))

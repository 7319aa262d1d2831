"""Runs one line of the command language against a game."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from tracker.commands.naming import Stranger, exactly, name_length, take_creatures
from tracker.commands.offers import offer_command, take_reaction
from tracker.commands.parsing import as_one, parse, suits_each, take_verb
from tracker.commands.words import Word, joined, matches, nothing_more, split, suggestion
from tracker.editing.health import DealDamage, GiveCondition, Heal
from tracker.engine.action import ACTIONS, Action
from tracker.engine.fight import Fight
from tracker.engine.reaction import REACTIONS
from tracker.errors import Mishap, Progress, Refused, WouldLose, unwatched
from tracker.game.faults import report
from tracker.game.game import Game
from tracker.game.library import lent
from tracker.house.stakes.factions import side_names
from tracker.importers.maps import Openings, loading, read_map
from tracker.locate import import_all
from tracker.model.dice import DASHES
from tracker.model.record import Id
from tracker.model.sheet import Sheet
from tracker.rules.creature.conditions import CONDITIONS

T = TypeVar("T")


def picture_mark(players: bool) -> str:
    """In each picture that it writes, to tell that from a map, and whom it was drawn for."""
    # Qt compresses a text of 40 characters or more, and it could then not be found.
    return f"Tactical Tracker, for {'the players' if players else 'the GM'}"


class Reply(NamedTuple):
    """A query's answer, for a program and for a person."""

    fields: dict[str, Any]
    text: str = ""


@dataclass
class Call:
    """A command as it was typed, less the words that picked it."""

    shell: "Shell"
    words: list[Word]
    force: bool = False
    actors: list[Id] = field(default_factory=list)

    @property
    def game(self) -> Game:
        return self.shell.game

    @property
    def fight(self) -> Fight:
        return self.shell.game.fight

    def act(self, action: Action) -> None:
        self.game.act(action, force=self.force)

    def done(self) -> None:
        nothing_more(self.words)

    def path(self) -> Path:
        text = joined(self.words)
        if not text or "\0" in text:
            raise Refused("Name a file.")
        return Path(os.path.expanduser(text))  # noqa: PTH111 - Path.expanduser raises on “~x”


Handler = Callable[[Call], Reply | None]


class Builtin(NamedTuple):
    usage: str
    handler: Handler


COMMANDS: dict[str, Builtin] = {}
"""Commands that are not parsed from an action's inputs, by their first word."""
CREATURE_COMMANDS: dict[str, Builtin] = {}
"""The same, for those that follow a NAME."""


def command(usage: str) -> Callable[[Handler], Handler]:
    """Declare a command by its usage line. The handler's docstring is its help."""

    def declare(handler: Handler) -> Handler:
        first, *rest = usage.split()
        table, word = (CREATURE_COMMANDS, rest[0]) if first == "NAME" else (COMMANDS, first)
        table[word] = Builtin(usage, handler)
        return handler

    return declare


class Shell:
    """The window overrides the methods that touch files or the screen."""

    def __init__(self, game: Game) -> None:
        import_all(__package__)
        self.game = game

    def new(self, width: int, height: int) -> None:
        self.game.new(width, height)

    def open(self, path: Path) -> None:
        self.game.open(path)

    def save(self, path: Path, *, overwrite: bool) -> None:
        self.game.copy.save(path, overwrite=overwrite)

    def confirm(self, loss: str, answer: str, *, spelled_out: bool = False) -> None:
        """Return if the GM accepts a loss. A script does by `force`, or by spelling it out."""
        if not spelled_out:
            raise WouldLose(loss)

    def library_changed(self) -> None:
        """A command has changed the saved party, the GM's bestiary or their spells."""

    def picture(self, path: Path, *, players: bool) -> None:
        raise Refused("There is nothing here to draw with.")

    def load_map(self, path: Path, openings: Openings | None = None) -> int:
        """Returns how many openings became open doors with nobody asked."""
        file = read_map(path)
        self.game.act(loading(file, self.game.copy.put_picture, openings or "open"))
        return 0 if openings else file.openings

    def slowly(self, title: str, work: Callable[[Progress], T]) -> T:
        """For work that may take long, and that leaves the table alone."""
        return work(unwatched)

    def own_bestiary(self) -> list[Sheet]:
        """A script has none, so that it gives the same fight on any machine."""
        return []

    def lent(self, sheet: Sheet) -> Sheet:
        """With its portrait brought into this encounter."""
        return lent(sheet, self.game.copy)

    def run(self, line: str) -> Reply:
        try:
            return self._run(split(line)) or Reply({})
        except Refused:
            raise
        except Exception as error:
            raise report(line, error) from error

    def offers(self) -> list[str]:
        """Each as the command that takes it."""
        question = self.game.question
        return (
            [offer_command(self.game.fight, each) for each in question.offers] if question else []
        )

    def _run(self, words: list[Word]) -> Reply | None:
        call = Call(self, words)
        while len(words) > 1 and words[0].keyword == "force" and not self._is_name(words):
            call.force = True
            del words[0]
        if not words:
            return None
        if not self._is_name(words):
            if kind := take_verb(words, subject=False):
                call.act(parse(call.fight, kind, [], words))
                return None
            if builtin := COMMANDS.get(words[0].keyword):
                del words[0]
                return builtin.handler(call)
        first = words[0]
        try:
            call.actors = take_creatures(call.fight, words)
        except Stranger:
            hint = suggestion(first.keyword, [*COMMANDS, *ACTIONS])
            raise Refused(f"“{first.text}” is neither a command nor a creature.{hint}") from None
        return about_creatures(call)

    def _is_name(self, words: list[Word]) -> bool:
        """A creature called `next`, or the side `party`, is meant when its verb follows."""
        fight = self.game.fight
        size = name_length(fight, words)
        name, rest = joined(words[:size]), words[size:]
        if not rest or not (rest[0].keyword in REACTIONS or is_predicate(rest)):
            return False
        if exactly(fight, name):
            return True
        # A side gives way to a command that has the same two words.
        opening = f"{words[0].keyword} {rest[0].keyword}"
        return opening not in (*ACTIONS, "party keep") and words[0].keyword in side_names(fight)


def _signed(word: Word) -> str:
    text = word.keyword.translate(DASHES)
    return text if text[:1] in ("+", "-") else ""


def is_predicate(words: list[Word]) -> bool:
    """Whether the words begin with something that a creature does on its own, or is."""
    known = words[0].keyword in (*CREATURE_COMMANDS, *CONDITIONS) or _signed(words[0])
    return bool(known or take_verb(list(words), subject=True))


def about_creatures(call: Call) -> Reply | None:
    """Run what follows the names of `call.actors`."""
    fight, words, actors = call.fight, call.words, call.actors
    if not words:
        raise Refused(f"Say what {fight.creature(actors[0])} does, or type “help”.")
    # After a name, quotes only group: “Tor "knocked down"”.
    words[0] = words[0]._replace(quoted=False)
    if builtin := CREATURE_COMMANDS.get(words[0].keyword):
        del words[0]
        return builtin.handler(call)
    if not _reacted(call):
        kind = _take_action(words)
        several = len(actors) > 1 and suits_each(kind)
        call.act(_for_each(call, kind) if several else parse(fight, kind, actors, words))
    return None


def _for_each(call: Call, kind: type[Action]) -> Action:
    """One edit for every actor that it applies to: `orc* not surprised` passes over the aware."""
    edits = [parse(call.fight, kind, [id], list(call.words)) for id in call.actors]
    if call.force:
        return as_one(edits)
    return as_one([each for each in edits if not any(each.objections(call.fight))] or edits[:1])


def _reacted(call: Call) -> bool:
    """A verb that is both a reaction and an action is the reaction while that is on offer."""
    verb = call.words[0].keyword
    if verb not in REACTIONS:
        return False
    try:
        call.game.seek(*take_reaction(call.fight, call.actors, list(call.words)))
    except Refused as refusal:
        if verb not in ACTIONS or isinstance(refusal, Mishap):
            raise
        return False
    return True


def _take_action(words: list[Word]) -> type[Action]:
    """A verb, a signed amount or a condition."""
    verb = words[0].keyword
    if signed := _signed(words[0]):
        words[:1] = [Word(signed[1:])] * (len(signed) > 1)
        return Heal if signed[0] == "+" else DealDamage
    if kind := take_verb(words, subject=True):
        return kind
    if len(verb) > 2 and matches(verb, CONDITIONS):
        return GiveCondition
    hint = suggestion(verb, [*ACTIONS, *REACTIONS, *CREATURE_COMMANDS, *CONDITIONS])
    raise Refused(f"“{words[0].text}” is nothing that a creature can do or be.{hint}")

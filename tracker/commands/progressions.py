"""The `progression` command, and the changes that a faction's move keeps for later."""

from collections.abc import Iterable
from typing import Any, cast

from tracker.commands.shell import Call, Shell, command
from tracker.commands.stakes import (
    parse_keys,
    take_name,
)
from tracker.commands.words import Word, quoted
from tracker.engine.action import Action, command_of
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.game.game import Game
from tracker.house.stakes.progressions import SetMove
from tracker.model.stakes import Change

MOST_CHANGES = 50


class _Recorder:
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
        recorder = _Recorder(shell.game.fight)
        recording = Shell(cast(Game, recorder))
        recording.own_bestiary = shell.own_bestiary  # type: ignore[method-assign]
        recording.lent = shell.lent  # type: ignore[method-assign]
        try:
            recording.run(line)
        except Refused as refusal:
            raise Refused(f"In “{line}”: {refusal}") from refusal
        if not recorder.actions or not all(action.edit for action in recorder.actions):
            raise Refused(
                f"“{line}” is not one of the GM’s changes, such as add, reveal, wall or betray."
            )
        changes += [Change(line, command_of(action)) for action in recorder.actions]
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
    if isinstance(call.game, _Recorder):
        raise Refused("A move can fire another, but cannot write one.")
    size = next((i for i, word in enumerate(words) if i > 1 and word.keyword == "do"), len(words))
    changes = read_changes(call.shell, _lines(words[size + 1 :]))
    side, *words = words[:size]
    text = take_name(words)
    call.act(
        parse_keys(call, SetMove, [Word(f"side={side.text}"), *words], text=text, changes=changes)
    )

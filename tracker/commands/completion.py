"""What could come next in a half-typed command."""

from collections.abc import Iterable
from contextlib import suppress

from tracker.commands.creatures import ADD_KEYS, SET_KEYS
from tracker.commands.keys import known_keys
from tracker.commands.naming import take_creatures
from tracker.commands.parsing import take_verb
from tracker.commands.shell import COMMANDS, CREATURE_COMMANDS, Shell
from tracker.commands.words import Completion, Word, quoted, split
from tracker.engine.action import ACTIONS, Action
from tracker.engine.fight import Fight
from tracker.engine.inputs import arguments_of, subject_of, usage
from tracker.engine.reaction import REACTIONS
from tracker.errors import Refused
from tracker.house.stakes.factions import side_names
from tracker.importers.bestiary import shipped
from tracker.model.creature import PARTY, Creature
from tracker.model.ongoing import Offer
from tracker.model.record import Id
from tracker.model.sheet import Sheet
from tracker.rules.creature.conditions import CONDITIONS
from tracker.rules.creature.naming import folded

_MOST = 8


def complete(shell: Shell, line: str, implied: list[Id]) -> Completion:
    """`implied` are the creatures that a line with no name is about."""
    opening = line.rfind('"') if line.count('"') % 2 else line.rfind(" ") + 1
    head, partial = line[:opening], folded(line[opening:].lstrip('"'))
    try:
        words = split(head)
    except Refused:
        return Completion(head, [])
    if words and words[0].keyword == "force":
        del words[0]
    try:
        options, how = _options(shell, words, implied)
    except Refused as refusal:
        return Completion(head, [], str(refusal))
    starts = (each for each in options if folded(each.lstrip('"')).startswith(partial))
    found = list(dict.fromkeys(starts))[:_MOST] if partial or words else []
    return Completion(head, found, how)


def _names(fight: Fight) -> list[str]:
    return [quoted(creature.name) for creature in fight.all(Creature)]


def _verbs(*, subject: bool) -> list[str]:
    return sorted(ACTIONS.tagged("after-a-name" if subject else "typed-first"))


def _creature_words() -> list[str]:
    return [*_verbs(subject=True), *REACTIONS, *CREATURE_COMMANDS, *CONDITIONS]


def _keys(also: Iterable[str]) -> list[str]:
    return [f"{key}=" for key in known_keys(also)]


def _options(shell: Shell, words: list[Word], implied: list[Id]) -> tuple[list[str], str]:
    fight = shell.game.fight
    if not words:
        return [
            *_names(fight),
            *sorted([*COMMANDS, *_verbs(subject=False)]),
            *_creature_words(),
        ], ""
    if kind := take_verb(words, subject=False):
        return _arguments(fight, kind, []), usage(kind)
    if [word.keyword for word in words] == [PARTY]:
        return ["keep", "forget", *_creature_words()], COMMANDS[PARTY].usage
    about_the_party = words[0].keyword == PARTY and words[1].keyword not in ("keep", "forget")
    if not about_the_party and (builtin := COMMANDS.get(words[0].keyword)):
        return _after_command(shell, words), builtin.usage
    actors = implied
    if words[0].keyword not in _creature_words():
        with suppress(Refused):
            actors = take_creatures(fight, words)
    if not words:
        offered = [each.verb for each in _offers(shell) if [each.actor] == actors]
        return [*offered, *_creature_words()], ""
    if builtin := CREATURE_COMMANDS.get(words[0].keyword):
        options = _keys(SET_KEYS) if words[0].keyword == "set" else _names(fight)
        return options, builtin.usage
    if kind := take_verb(words, subject=True):
        return _arguments(fight, kind, actors), usage(kind)
    return [], ""


def _offers(shell: Shell) -> list[Offer]:
    return shell.game.question.offers if shell.game.question else []


def _after_command(shell: Shell, words: list[Word]) -> list[str]:
    fight = shell.game.fight
    match words[0].keyword:
        case "add" if any(not word.text.isdecimal() for word in words[1:]):
            return _keys(ADD_KEYS)
        case "add":
            sheets = *fight.filed(Sheet, "bestiary"), *shell.own_bestiary(), *shipped().values()
            return sorted(quoted(sheet.name) for sheet in sheets)
        case "help":
            return [*COMMANDS, *_verbs(subject=False), *_creature_words()]
        case "react" if words[1:]:
            return [*REACTIONS, "never", "offer", "always"]
        case "react" | "rolls":
            return ["all", *side_names(fight), *_names(fight), "typed", "rolled"]
    return _names(fight) if "NAME" in COMMANDS[words[0].keyword].usage else []


def _arguments(fight: Fight, kind: type[Action], actors: list[Id]) -> list[str]:
    found: list[str] = []
    for each in arguments_of(kind):
        found += _names(fight) if each.kind == "creature" else each.choices
        found += [each.name] if each.kind == "flag" else []
        if each.suggest and (actors or not subject_of(kind)):
            # A suggestion that needs an earlier input has nothing to offer yet.
            with suppress(KeyError, Refused):
                given = {"actor": actors[0], "actors": tuple(actors)} if actors else {}
                found += [quoted(str(value)) for value in each.suggest.values(fight, given)]
    return found

"""Builds any declared action from words, by the kinds of its inputs."""

import json
from collections.abc import Sequence
from typing import Any

from tracker.commands.amounts import take_damage_kinds, take_roll
from tracker.commands.naming import exactly, take_creature, take_creatures
from tracker.commands.words import (
    Word,
    choice,
    is_whole_number,
    joined,
    matches,
    refuse_stray_keys,
    split,
    square,
    take_text,
    whole_number,
    yes_or_no,
)
from tracker.editing.sheets import Together
from tracker.engine.action import ACTIONS, Action, command_of
from tracker.engine.fight import Fight
from tracker.engine.inputs import Input, arguments_of, subject_of, usage
from tracker.errors import Refused
from tracker.grid.squares import square_named
from tracker.house.stakes.prize_edits import GrantPrize
from tracker.model.record import Id
from tracker.rules.attacks.base_actions import stand_ins


def take_verb(words: list[Word], *, subject: bool) -> type[Action] | None:
    """The action whose verb begins the words: one that follows a name, or one that does not."""
    keywords = [word.keyword for word in words[:3]]
    for size in range(len(keywords), 0, -1):
        kind = ACTIONS[verb] if (verb := " ".join(keywords[:size])) in ACTIONS else None
        if kind and kind.typed and bool(subject_of(kind)) == subject:
            del words[:size]
            return kind
    return None


def as_one(edits: list[Action]) -> Action:
    """The GM's edits as a single step."""
    return edits[0] if len(edits) == 1 else Together(commands=tuple(map(command_of, edits)))


def suits_each(kind: type[Action]) -> bool:
    """Whether it is an edit of one creature that can be made to several, as `surprised` can."""
    subject = subject_of(kind)
    unique = kind is GrantPrize or any(each.kind == "square" for each in arguments_of(kind))
    return bool(kind.edit and subject and not subject.many and not unique)


def parse(
    fight: Fight, kind: type[Action], actors: Sequence[Id], words: list[Word], **given: Any
) -> Action:
    values = dict(given)
    if subject := subject_of(kind):
        if not subject.many and len(actors) != 1:
            raise Refused(f"{kind.title} takes one creature at a time.")
        values[subject.name] = tuple(actors) if subject.many else actors[0]
    inputs = [each for each in arguments_of(kind) if each.name not in given]
    named, words = _set_apart(inputs, words)
    in_order = [each for each in inputs if each.name not in named and each.kind != "flag"]
    # In the declared order, since what an input may be depends on those before it.
    for each in inputs:
        if each.name in named:
            values[each.name] = _read_named(fight, each, named[each.name], values)
        elif words and each in in_order and not _left_out(fight, each, words[0], in_order):
            values[each.name] = _take(fight, each, words, values, last=each is in_order[-1])
        elif each.required:
            raise Refused(f"{kind.title} needs {each}. Write: {usage(kind)}")
    if words:
        raise Refused(f"“{joined(words)}” is more than {kind.title} takes. Write: {usage(kind)}")
    return kind(**values)


def _left_out(fight: Fight, each: Input, word: Word, in_order: list[Input]) -> bool:
    """An optional number need not be written before a word, nor a square before a creature."""
    later = in_order[in_order.index(each) :]
    if each.kind == "square" and not each.required and any(i.kind == "creature" for i in later):
        return square_named(word.text) is None or bool(exactly(fight, word.text))
    optional = each.kind == "number" and not each.required and each is not in_order[-1]
    takes_words = any(i.kind != "number" for i in later)
    return optional and takes_words and not is_whole_number(word.text)


def _set_apart(inputs: list[Input], words: list[Word]) -> tuple[dict[str, str], list[Word]]:
    """The flags and the `key=value` words by their inputs' names, and the other words."""
    by_name, named, rest = {each.name: each for each in inputs}, {}, []
    for word in words:
        key, text = word.pair or (word.keyword, "yes")
        if key in by_name and (word.pair or by_name[key].kind == "flag"):
            named[key] = text
        else:
            rest.append(word)
    refuse_stray_keys(rest, [each.name for each in inputs if each.kind == "flag"])
    return named, rest


def _read_named(fight: Fight, each: Input, text: str, values: dict[str, Any]) -> Any:
    if each.kind == "flag":
        return yes_or_no(text, each.name)
    parts = [Word(part.strip(), True) for part in (text.split(",") if each.many else [text])]
    return _take(fight, each, split(text) if each.kind == "instead" else parts, values, last=True)


def _take(
    fight: Fight, each: Input, words: list[Word], values: dict[str, Any], *, last: bool
) -> Any:
    if not each.many:
        return _take_one(fight, each, words, values, last=last)
    if each.name == "kinds" and each.suggest:
        return take_damage_kinds(words, list(each.suggest.values(fight, values)))
    found: list[Any] = []
    while words:
        if each.kind == "creature":
            group = take_creatures(fight, words)
            itself = values.get("actor") if each.ally and len(group) > 1 else None
            found += [id for id in group if id != itself]
        else:
            found.append(_take_one(fight, each, words, values, last=False))
    return tuple(found)


def _take_one(
    fight: Fight, each: Input, words: list[Word], values: dict[str, Any], *, last: bool
) -> Any:
    what = each.name.replace("_", " ")
    if each.kind == "creature":
        return take_creature(fight, words)
    if each.kind == "instead":
        return take_stand_in(fight, values["actor"], values["target"], words)
    if each.kind == "dice":
        return take_roll(words)
    if each.suggest and each.suggest.closed:
        return _take_closed(words, [str(v) for v in each.suggest.values(fight, values)], what)
    size = len(words) if last and each.kind == "text" else 1
    text = take_text(words, size)
    match each.kind:
        case "square":
            return square(text)
        case "rectangle":
            first, _, second = text.partition(":")
            return square(first), square(second or first)
        case "number":
            return whole_number(text, what.capitalize())
        case "choice":
            return choice(text, each.choices, what)
    return text


def _take_closed(words: list[Word], options: list[str], what: str) -> str:
    """As many words as name one option. A number picks an option by its place."""
    sizes = range(min(len(words), 12), 1, -1)
    size = next((n for n in sizes if matches(joined(words[:n]), options)), 1)
    text = take_text(words, size)
    places = {str(place): option for place, option in enumerate(options, 1)}
    return places[text] if text in places and text not in options else choice(text, options, what)


def take_stand_in(fight: Fight, actor: Id, target: Id, words: list[Word]) -> str:
    """A maneuver in place of an attack: the words that would follow `NAME`, less the target."""
    text = joined(words)
    kind = take_verb(words, subject=True)
    if kind is None or kind not in stand_ins():
        raise Refused(f"“{text}” cannot replace that attack.")
    action = parse(fight, kind, [actor], words, target=target)
    words.clear()
    return json.dumps(command_of(action))

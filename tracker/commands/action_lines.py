"""Writes an action as the line that a GM would type for it."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from tracker.commands.words import quoted
from tracker.engine.action import Action
from tracker.engine.fight import Fight
from tracker.engine.inputs import Input, arguments_of, subject_of
from tracker.grid.squares import Square
from tracker.model.spell import Aim
from tracker.rules.casting.cast import Cast, Finish
from tracker.rules.movement.moves import Travel


def line_of(fight: Fight, action: Action) -> str:
    """A move is written by its last square alone wherever that gives the same route."""
    subject = subject_of(type(action))
    words = [*(_values(fight, subject, action) if subject else ()), action.verb]
    if isinstance(action, Cast):
        recipe = action.recipe
        words += [
            quoted(recipe.spell.name),
            *recipe.prepared,
            *["defensively"] * action.defensively,
        ]
        body = action.aim.summon
        chosen = body and body.name.lower() == recipe.choice
        words += _aim(fight, replace(action.aim, summon=None) if chosen else action.aim)
        keys = {"choice": recipe.choice, "from": recipe.source}
        words += (f"{key}={quoted(text)}" for key, text in keys.items() if text)
    elif isinstance(action, Finish):
        words += _aim(fight, action.aim)
    elif isinstance(action, Travel):
        direct = action.going(fight).through(action.squares[-1:])
        same = direct and direct.squares == action.squares
        words += map(str, action.squares[-1:] if same else action.squares)
    else:
        words += _inputs(fight, action)
    return " ".join(words)


def _aim(fight: Fight, aim: Aim) -> Iterator[str]:
    if aim.origin:
        yield str(aim.origin)
    if aim.point:
        yield str(Square(int(aim.point[0]), int(aim.point[1])))
    yield from (quoted(fight.creature(id).name) for id in aim.targets)
    if aim.summon:
        yield f"summon={quoted(aim.summon.name)}"


def _values(fight: Fight, each: Input, action: Action) -> list[str]:
    value: Any = getattr(action, each.name)
    values = value if each.many else [] if value in ("", None) else [value]
    named = (fight.creature(one) if each.kind == "creature" else one for one in values)
    return [quoted(str(one)) for one in named]


def _inputs(fight: Fight, action: Action) -> Iterator[str]:
    for each in arguments_of(type(action)):
        if each.kind == "flag":
            yield from [each.name] * getattr(action, each.name)
        elif each.required or each.many or each.kind == "square":
            yield from _values(fight, each, action)
        else:
            yield from (f"{each.name}={text}" for text in _values(fight, each, action))

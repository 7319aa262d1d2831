"""An action's inputs, read from its fields. Menus, parsing and completion all start here."""

import re
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import msgspec
from msgspec import Struct

from tracker.engine.action import Action, Suggest
from tracker.grid.squares import Square
from tracker.model.dice import Dice

Kind = Literal[
    "creature", "square", "rectangle", "number", "dice", "flag", "choice", "text", "instead"
]

_PLAIN: dict[object, Kind] = {Square: "square", int: "number", Dice: "dice", bool: "flag"}
_SUBJECTS = frozenset(("actor", "actors"))


class Input(Struct, frozen=True):
    name: str
    kind: Kind
    required: bool
    many: bool = False
    ally: bool = False
    choices: tuple[str, ...] = ()
    suggest: Suggest | None = None

    def __str__(self) -> str:
        """As the help writes it."""
        word = self.name if self.kind == "flag" else "|".join(self.choices) or self.name.upper()
        word = re.sub("IE$", "Y", word.removesuffix("S")) + "…" if self.many else word
        return word if self.required else f"[{word}]"


def _described(name: str, hint: Any, required: bool) -> Input:
    notes: list[Any] = []
    many = False
    while True:
        origin, arguments = get_origin(hint), get_args(hint)
        if origin is Annotated:
            hint, *more = arguments
            notes += more
        elif origin in (Union, UnionType):
            hint = next(each for each in arguments if each is not NoneType)
        elif origin is tuple and arguments[-1] is Ellipsis:
            hint, many = arguments[0], True
        else:
            break
    choices = get_args(hint) if get_origin(hint) is Literal else ()
    named = (note for note in notes if note in get_args(Kind))
    kind: Kind = next(named, "choice" if choices else _PLAIN.get(hint, "text"))
    suggest = next((note for note in notes if isinstance(note, Suggest)), None)
    return Input(name, kind, required, many, "ally" in notes, choices, suggest)


@cache
def inputs_of(action: type[Action]) -> tuple[Input, ...]:
    hints = get_type_hints(action, include_extras=True)
    fields = msgspec.structs.fields(action)
    return tuple(_described(field.name, hints[field.name], field.required) for field in fields)


def has_subject(action: type[Action]) -> bool:
    """Without reading its annotations, which is slow."""
    return not _SUBJECTS.isdisjoint(action.__struct_fields__)


@cache
def subject_of(action: type[Action]) -> Input | None:
    """The `actor` or `actors` input, which is typed before the verb."""
    return next((each for each in inputs_of(action) if each.name in _SUBJECTS), None)


@cache
def arguments_of(action: type[Action]) -> list[Input]:
    """The list is shared: copy it before changing it."""
    return [each for each in inputs_of(action) if each != subject_of(action)]


def usage(action: type[Action]) -> str:
    subject = ["NAME"] if subject_of(action) else []
    return " ".join([*subject, action.verb, *map(str, arguments_of(action))])

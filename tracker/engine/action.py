"""Actions: everything that changes an encounter, declared once for menus, commands and help."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

import msgspec
from msgspec import Struct

from tracker import index
from tracker.errors import Refused
from tracker.grid.squares import Square
from tracker.index import Registry
from tracker.model.codec import to_data
from tracker.model.ongoing import Command
from tracker.model.record import Id

if TYPE_CHECKING:
    from tracker.engine.fight import Fight

ACTIONS: Registry[type["Action"]] = Registry("action")
IN_MENUS = "actions in menus"
"""A use for `ACTIONS.in_play`, as is the name of each menu."""

Who = Annotated[Id, "creature"]
"""An input that names a creature."""
Ally = Annotated[Id, "creature", "ally"]
Allies = tuple[Ally, ...]

Rectangle = Annotated[tuple[Square, Square], "rectangle"]
"""Two opposite squares, typed as `B2:D5`, or one square."""

Instead = Annotated[str, "instead"]
"""An input that names a maneuver to make in place of an attack: the JSON of its command."""


class Suggest(Struct, frozen=True):
    """Annotates an input with its likely values, given the inputs before it."""

    values: Callable[["Fight", Mapping[str, Any]], Iterable[Any]]
    label: str = "{}"
    closed: bool = False
    """Nothing else is accepted, and any unambiguous prefix will do."""


class Action(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A subclass with a `verb` is a command. Its fields are its inputs, its docstring its help.

    One whose first field is `actor` is typed as `NAME verb …`. Inputs follow in order, or as
    `key=value`. A Literal is a choice of words, and a bool is a word that may be left out.
    """

    verb: ClassVar[str]
    title: ClassVar[str]
    menu: ClassVar[str] = ""
    """The submenu that lists it. With none, a panel or a tool reaches it instead."""
    key: ClassVar[str] = ""
    edit: ClassVar[bool] = False
    """The GM's own change, rather than something that a creature does."""
    typed: ClassVar[bool] = True
    """False where the inputs are records that the command language builds in its own way."""

    def __init_subclass__(cls) -> None:
        if "verb" in vars(cls):
            first = ACTIONS.declared(cls.verb) or cls
            if (first.__module__, first.__name__) != (cls.__module__, cls.__name__):
                raise ValueError(f"{first} and {cls} both have the verb “{cls.verb}”.")
            ACTIONS.add(cls.verb, cls, *cls.tags())
            if cls.menu and index.notes is not None:
                cls.declare_use()

    @classmethod
    def tags(cls) -> list[str]:
        """What `ACTIONS.tagged` finds it by, without loading the others."""
        subject = hasattr(cls, "actor") or hasattr(cls, "actors")
        typing = "after-a-name" if subject else "typed-first"
        return [*["keyed"] * bool(cls.key), *[typing] * cls.typed]

    @classmethod
    def declare_use(cls) -> None:
        """Tell the index when the menus may list it."""
        for use in IN_MENUS, cls.menu:
            index.declare(index.COMMON, use, "" if cls.chooses_who() else index.ALWAYS)

    @classmethod
    def chooses_who(cls) -> bool:
        """Whether it has a `relevant` of its own."""
        return cls.relevant.__qualname__.partition(".")[0] not in ("Action", "Deed")

    @classmethod
    def relevant(cls, fight: "Fight", actor: Id) -> bool:
        """Whether a creature's menus list it at all."""
        return True

    def objections(self, fight: "Fight") -> Iterator[str]:
        """Why the rules say no. The GM may go ahead anyway; what cannot be raises Refused."""
        return iter(())

    def interrupts(self, fight: "Fight") -> bool:
        """Whether it happens inside a stop. Otherwise the open action is finished first."""
        return self.edit

    def perform(self, fight: "Fight") -> None:
        raise NotImplementedError

    def price(self) -> str:
        """What it costs, for menus and help."""
        return ""


def command_of(action: Action) -> Command:
    return {"verb": action.verb, "inputs": to_data(action)}


def action_of(command: Command) -> Action:
    try:
        return msgspec.convert(command["inputs"], ACTIONS[command["verb"]])
    except (KeyError, TypeError, msgspec.ValidationError) as error:
        raise Refused(f"The tracker cannot read this action: {error}.") from error

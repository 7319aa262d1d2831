"""Commands that lay templates on the map."""

from typing import cast, get_args

from tracker.commands.naming import exactly, starting, take_creature
from tracker.commands.queries import plainly
from tracker.commands.shell import Call, Reply, command
from tracker.commands.words import Word, choice, square, whole_number
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.grid.segments import Point
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square, square_named
from tracker.model import limits
from tracker.model.encounter import Board
from tracker.model.spell import Aim, Shape
from tracker.rules.casting.templates import Template, lay, point_in
from tracker.rules.creature.profile import Profile, profile

_LONGEST = 2 * limits.MAP_SIDE * FEET_PER_SQUARE


def take_square(fight: Fight, words: list[Word]) -> Square | None:
    """The square that the next word names, unless it names a creature."""
    named = square_named(words[0].text) if words else None
    if named is None or exactly(fight, words[0].text):
        return None
    board = fight.one(Board)
    if (named.x > board.width or named.y > board.height) and starting(fight, words[0].text):
        return None
    return square(words.pop(0).text)


def names_a_square(fight: Fight, words: list[Word]) -> bool:
    return take_square(fight, list(words)) is not None


def take_point(fight: Fight, words: list[Word], *, middle: bool) -> Point:
    """A corner, or the `middle` of a square. A creature stands for its own square."""
    if not words:
        raise Refused("Say where it goes: name a square or a creature.")
    named = take_square(fight, words)
    space = Space(*named) if named else profile(fight, take_creature(fight, words)).space
    return point_in(space, middle=middle)


def take_template(fight: Fight, words: list[Word]) -> tuple[Template, Aim, Profile | None]:
    """`burst FEET CORNER`, `cone FEET NAME SQUARE` or `line FEET CORNER CORNER`."""
    if len(words) < 3:
        raise Refused("Give a shape, its feet and its place, such as: burst 20 F7")
    shape = cast(Shape, choice(words.pop(0).text, get_args(Shape), "shape"))
    template = Template(shape, whole_number(words.pop(0).text, "Feet", FEET_PER_SQUARE, _LONGEST))
    if not template.pointed:
        return template, Aim(point=take_point(fight, words, middle=False)), None
    origin = take_square(fight, words)
    source = None if origin else profile(fight, take_creature(fight, words))
    return template, Aim(point=take_point(fight, words, middle=not origin), origin=origin), source


@command("area SHAPE FEET [FROM] WHERE")
def _area(call: Call) -> Reply:
    """The squares and creatures in a template: `area burst 20 F7`, `area cone 30 Ran K5`.

    A burst or a spread starts at a corner. A cone or a line goes from a creature towards a square,
    or from one corner towards another.
    """
    placed = take_template(call.fight, call.words)
    call.done()
    laid = call.game.work_out("Area", lambda fight: lay(fight, *placed))
    squares = [str(each) for each in sorted(laid.squares)]
    return plainly({"squares": squares, "creatures": [it.name for it in laid.caught]})

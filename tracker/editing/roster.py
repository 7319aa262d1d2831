"""Adding, placing, hiding and removing creatures."""

from tracker.engine.action import Action, Who
from tracker.engine.fight import Fight
from tracker.grid.squares import Square
from tracker.rules.creature.naming import introduce
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.space.ground import on_the_map
from tracker.rules.space.unseen import clear_last_result
from tracker.rules.turns.arrivals import Arrival, remove_creatures
from tracker.rules.turns.rounds import join_fight


class Add(Arrival, frozen=True, kw_only=True):
    """Add creatures. More than one are numbered, placed near each other, and share initiative."""

    verb = "add"
    title = "Add"
    edit = True
    typed = False


def put_at(fight: Fight, mover: Profile, square: Square) -> None:
    on_the_map(fight, mover, [square])
    fight.update(mover.id, at=square)
    if mover.creature.at is None:
        join_fight(fight, [mover.id])


class Place(Action, frozen=True, kw_only=True):
    """The GM puts it there. It costs no action and provokes nothing."""

    verb = "place"
    title = "Place"
    menu = "Move"
    key = "P"
    edit = True

    actor: Who
    square: Square

    def perform(self, fight: Fight) -> None:
        put_at(fight, profile(fight, self.actor), self.square)
        fight.log("{} is placed at {}.", fight.creature(self.actor), self.square, secret=True)


class Shift(Action, frozen=True, kw_only=True):
    """The GM moves several creatures by the same number of columns and rows."""

    verb = "shift"
    title = "Move group"
    edit = True

    actors: tuple[Who, ...]
    columns: int
    rows: int

    def perform(self, fight: Fight) -> None:
        for mover in [profile(fight, id) for id in self.actors]:
            put_at(fight, mover, Square(mover.space.x + self.columns, mover.space.y + self.rows))


class Hide(Action, frozen=True, kw_only=True):
    """Keep it from the players: it leaves no trace in their window."""

    verb = "hide"
    title = "Hide from players"
    menu = "GM"
    edit = True

    actors: tuple[Who, ...]

    def perform(self, fight: Fight) -> None:
        seen = any(fight.in_sight(fight.creature(id)) for id in self.actors)
        for id in self.actors:
            fight.log("{} is hidden.", fight.update(id, hidden=True), secret=True)
        if seen:
            clear_last_result(fight)


class Reveal(Action, frozen=True, kw_only=True):
    """Let the players see it."""

    verb = "reveal"
    title = "Reveal to players"
    menu = "GM"
    edit = True

    actors: tuple[Who, ...]

    def perform(self, fight: Fight) -> None:
        hidden = [id for id in self.actors if fight.creature(id).hidden]
        for id in hidden:
            fight.update(id, hidden=False)
        introduce(fight, hidden)
        for id in hidden:
            fight.log("{} appears.", fight.creature(id))


class Remove(Action, frozen=True, kw_only=True):
    """Take it out of the encounter. If it was acting, the next turn begins."""

    verb = "remove"
    title = "Remove"
    menu = "GM"
    edit = True

    actors: tuple[Who, ...]

    def perform(self, fight: Fight) -> None:
        for id in self.actors:
            fight.log("{} is removed.", fight.creature(id), secret=True)
        remove_creatures(fight, self.actors)

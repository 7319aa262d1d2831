"""Holding creatures back as reinforcements, and bringing them in."""

from tracker.engine.action import Action, Who
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.grid.squares import Square
from tracker.model.encounter import Turn
from tracker.model.record import Id
from tracker.model.reserve import Reserve
from tracker.rules.creature.naming import introduce
from tracker.rules.space.placing import Usher
from tracker.rules.turns.rounds import advance, end_turn, join_fight


def reserve_id(creature: Id) -> Id:
    return f"{creature}.reserve"


class HoldBack(Action, frozen=True, kw_only=True):
    """Take it off the map and out of the order, as a reinforcement. It remembers its square."""

    verb = "holdback"
    title = "Hold back"
    menu = "GM"
    edit = True

    actors: tuple[Who, ...]

    def perform(self, fight: Fight) -> None:
        placed = [creature for creature in map(fight.creature, self.actors) if creature.at]
        if not placed:
            raise Refused(f"{fight.creature(self.actors[0])} is already held back.")
        current = fight.one(Turn).of
        acting = any(creature.id == current for creature in placed)
        if acting:
            end_turn(fight, current)
        for creature in placed:
            if creature.at and fight.exists(creature.id):
                fight.put(Reserve(id=reserve_id(creature.id), of=creature.id, at=creature.at))
                fight.log("{} is held back.", fight.update(creature.id, at=None), secret=True)
        if acting:
            advance(fight)


class BringIn(Action, frozen=True, kw_only=True):
    """Bring in a creature that is held back: near the square, or else where it stood."""

    verb = "arrive"
    title = "Bring in"
    menu = "GM"
    edit = True

    actors: tuple[Who, ...]
    near: Square | None = None

    def perform(self, fight: Fight) -> None:
        waiting = [id for id in dict.fromkeys(self.actors) if not fight.creature(id).at]
        if not waiting:
            raise Refused(f"{fight.creature(self.actors[0])} is already on the map.")
        usher = Usher(fight)
        for id in waiting:
            reserve = fight.get(Reserve, reserve_id(id))
            fight.remove(reserve_id(id))
            if not usher.stand(id, self.near or (reserve.at if reserve else None)):
                raise Refused(f"The map has no room for {fight.creature(id)}.")
        introduce(fight, waiting)
        for id in waiting:
            fight.log("{} arrives.", fight.creature(id))
        join_fight(fight, waiting)

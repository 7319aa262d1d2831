"""Drawing, sheathing, dropping and picking up weapons."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from tracker.engine.action import Suggest
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.grid.squares import FEET_PER_SQUARE, Space, feet_between
from tracker.model.gear import Gear
from tracker.model.record import Id
from tracker.rules.attacks.opportunity import provoke
from tracker.rules.creature.gear import befall, drop_weapon, recover, seen_as, snatched
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.weapon_changes import item_name
from tracker.rules.creature.weapons import is_held, reasons_not_to_use, unusable, weapon_named
from tracker.rules.turns.arrivals import REMOVING
from tracker.rules.turns.economy import Cost, Deed, turn_of

DRAWS_FREELY = "draws freely"
"""The flag that makes drawing a weapon a free action."""


def _picked(names: list[str], name: str, lack: str) -> str:
    """The item that was named, or the first."""
    found = next((each for each in names if name in ("", each)), None)
    if found is None:
        raise Refused(lack)
    return found


def _stowed(fight: Fight, inputs: Mapping[str, Any]) -> list[str]:
    it = profile(fight, inputs["actor"])
    weapons = (each.name for each in it.weapons if is_held(each))
    return [n for n in weapons if n not in it.creature.holding and not unusable(fight, it.id, n)]


def _in_hand(fight: Fight, inputs: Mapping[str, Any]) -> list[str]:
    return list(fight.creature(inputs["actor"]).holding)


def _droppable(fight: Fight, inputs: Mapping[str, Any]) -> list[str]:
    return [*_in_hand(fight, inputs), *(each.name for each in snatched(fight, inputs["actor"]))]


def _hands_full(it: Profile, name: str) -> bool:
    weapons = [weapon_named(it, each) for each in (*it.creature.holding, name)]
    return len(weapons) > 2 or (len(weapons) == 2 and weapons[1].grip == "two-handed")


class DrawWeapon(Deed, frozen=True, kw_only=True):
    """Draw a weapon, keeping whatever is in the other hand. It does not provoke.

    It is free with Quick Draw, or once in a turn that has moved, from base attack bonus +1.
    """

    verb = "draw"
    title = "Draw"
    menu = "Weapons"
    cost = Cost.MOVE

    weapon: Annotated[str, Suggest(_stowed, closed=True)] = ""

    def _name(self, fight: Fight) -> str:
        lack = f"{fight.creature(self.actor)} has no such weapon to draw."
        return _picked(_stowed(fight, {"actor": self.actor}), self.weapon, lack)

    def costs(self, fight: Fight) -> Cost:
        it, turn = profile(fight, self.actor), turn_of(fight, self.actor)
        on_the_move = turn.feet and it.bab >= 1 and self.verb not in turn.done
        return Cost.FREE if on_the_move or DRAWS_FREELY in it.flags else self.cost

    def hindrances(self, fight: Fight) -> Iterator[str]:
        if _hands_full(it := profile(fight, self.actor), self._name(fight)):
            yield f"{it}’s hands are full. Sheathe or drop something first."

    def carry_out(self, fight: Fight) -> None:
        name, holding = self._name(fight), fight.creature(self.actor).holding
        creature = fight.update(self.actor, holding=(*holding, name))
        fight.log("{} draws the {}.", creature, seen_as(name))


class Sheathe(Deed, frozen=True, kw_only=True):
    """Put a weapon away. It provokes."""

    verb = "sheathe"
    title = "Sheathe"
    menu = "Weapons"
    cost = Cost.MOVE

    weapon: Annotated[str, Suggest(_in_hand, closed=True)] = ""

    def _name(self, fight: Fight) -> str:
        creature = fight.creature(self.actor)
        return _picked(list(creature.holding), self.weapon, f"{creature} holds no such weapon.")

    def hindrances(self, fight: Fight) -> Iterator[str]:
        return reasons_not_to_use(fight, profile(fight, self.actor), self._name(fight))

    def carry_out(self, fight: Fight) -> None:
        name = self._name(fight)
        if not provoke(fight, self.actor, "sheathes a weapon").stopped:
            kept = tuple(each for each in fight.creature(self.actor).holding if each != name)
            fight.log("{} sheathes the {}.", fight.update(self.actor, holding=kept), seen_as(name))


class DropWeapon(Deed, frozen=True, kw_only=True):
    """Let a weapon fall in its square. It has to be picked up before it is used again."""

    verb = "drop"
    title = "Drop"
    menu = "Weapons"
    cost = Cost.FREE

    weapon: Annotated[str, Suggest(_droppable, closed=True)] = ""

    def _name(self, fight: Fight) -> str:
        lack = f"{fight.creature(self.actor)} holds no such weapon."
        return _picked(_droppable(fight, {"actor": self.actor}), self.weapon, lack)

    def hindrances(self, fight: Fight) -> Iterator[str]:
        self._name(fight)
        return iter(())

    def carry_out(self, fight: Fight) -> None:
        name = self._name(fight)
        if thing := next((each for each in snatched(fight, self.actor) if each.name == name), None):
            thing.lost(fight, None)
        else:
            drop_weapon(fight, self.actor, name)


def _lying(fight: Fight, id: Id) -> dict[str, Gear]:
    """Its own weapons on the ground, then those of others that are within its reach."""
    it = profile(fight, id)
    own = {gear.name: gear for gear in it.gear if gear.at and not gear.broken}
    others = (gear for gear in fight.all(Gear) if gear.of != id and not gear.broken)
    near = (gear for gear in others if _within_reach(it, gear))
    return own | {f"{fight.creature(gear.of)}’s {gear.name}": gear for gear in near}


def _within_reach(it: Profile, gear: Gear) -> bool:
    if gear.at is None or it.creature.at is None:
        return False
    return feet_between(it.space, Space(*gear.at)) <= max(it.reach, FEET_PER_SQUARE)


class PickUpWeapon(Deed, frozen=True, kw_only=True):
    """Pick up a weapon that lies within reach: its own, or another's to keep from them.

    It provokes.
    """

    verb = "pickup"
    title = "Pick up"
    menu = "Weapons"
    cost = Cost.MOVE

    weapon: Annotated[
        str, Suggest(lambda fight, given: _lying(fight, given["actor"]), closed=True)
    ] = ""

    def _gear(self, fight: Fight) -> Gear:
        lying = _lying(fight, self.actor)
        lack = f"There is no such weapon for {fight.creature(self.actor)} to pick up."
        return lying[_picked(list(lying), self.weapon, lack)]

    def hindrances(self, fight: Fight) -> Iterator[str]:
        it, gear = profile(fight, self.actor), self._gear(fight)
        if not _within_reach(it, gear):
            yield f"The {gear.name} lies at {gear.at}, out of {it}’s reach."

    def carry_out(self, fight: Fight) -> None:
        gear = self._gear(fight)
        if provoke(fight, self.actor, "stoops").stopped:
            return
        it = profile(fight, self.actor)
        if gear.of != it.id:
            befall(fight, gear.of, gear.name, at=None, holder=it.id)
        else:
            recover(fight, it.id, gear.name)
            names = [each.name for each in it.weapons if item_name(each.name) == gear.name]
            if names and names[0] not in it.creature.holding:
                kept = () if _hands_full(it, names[0]) else it.creature.holding
                fight.update(it.id, holding=(names[0], *kept))
        fight.log("{} picks up the {}.", it.creature, seen_as(gear.name))


@REMOVING.add
def _leave_behind(fight: Fight, id: Id) -> None:
    for thing in list(snatched(fight, id)):
        thing.lost(fight, None)

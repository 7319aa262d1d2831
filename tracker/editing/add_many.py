"""Adding several kinds of creature at once, and rolling their hit points."""

from msgspec.structs import replace

from tracker.editing.reserves import reserve_id
from tracker.editing.roster import Add
from tracker.editing.sheets import enter_in_bestiary
from tracker.engine.action import Action, Who
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.model.record import Id
from tracker.model.reserve import Reserve


def _roll_hit_points(fight: Fight, id: Id) -> None:
    """Wounds are kept. Every Hit Die gives at least one hit point."""
    sheet, creature = fight.sheet(id), fight.creature(id)
    if not sheet.hit_dice:
        raise Refused(f"{sheet.name} has no Hit Dice to roll. Give them as hd=4d8+8.")
    rolled = sum(
        fight.draw("hit points", replace(dice, flat=0)) + dice.flat for dice in sheet.hit_dice
    )
    hp = max(rolled, sum(dice.count for dice in sheet.hit_dice), 1)
    fight.put(replace(sheet, hp=hp, derived=tuple(f for f in sheet.derived if f != "hp")))
    fight.update(id, hp=creature.hp + hp - sheet.hp)
    dice = " + ".join(map(str, sheet.hit_dice))
    fight.log("{} has {} hit points ({}).", creature, hp, dice, secret=True)


class RollHitPoints(Action, frozen=True, kw_only=True):
    """Roll its Hit Dice for new hit points. Its wounds stay."""

    verb = "rollhp"
    title = "Roll hit points"
    menu = "GM"
    edit = True

    actors: tuple[Who, ...]

    def perform(self, fight: Fight) -> None:
        for id in self.actors:
            _roll_hit_points(fight, id)


class AddMany(Action, frozen=True, kw_only=True):
    """Add several kinds of creature as one step."""

    verb = "muster"
    title = "Add"
    edit = True
    typed = False

    adds: tuple[Add, ...]
    rolled: bool = False
    """Each rolls its own hit points."""
    remember: bool = False
    """Their sheets go into this encounter's bestiary, so that `add` finds more of them."""

    def perform(self, fight: Fight) -> None:
        for add in self.adds:
            if self.remember:
                enter_in_bestiary(fight, add.sheet)
            for id in add.bring_in(fight):
                if add.held_back and add.at:
                    fight.put(Reserve(id=reserve_id(id), of=id, at=add.at))
                if self.rolled and fight.exists(id):
                    _roll_hit_points(fight, id)

"""An attack with a weapon that has to be drawn first."""

from collections.abc import Iterator

from msgspec.structs import asdict

from tracker.engine.fight import Fight
from tracker.engine.wording import listed
from tracker.rules.attacks.make_attack import MakeAttack
from tracker.rules.attacks.wielding import Draw, Drop
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.weapon_changes import item_name
from tracker.rules.creature.weapons import is_held, weapon_named
from tracker.rules.turns.economy import Cost, actions_left, turn_of


def is_stowed(it: Profile, weapon: str) -> bool:
    """A dagger in the hand is ready to throw as well."""
    in_hand = item_name(weapon) in map(item_name, it.creature.holding)
    return is_held(weapon_named(it, weapon)) and not in_hand


def to_drop(it: Profile, weapons: tuple[str, ...]) -> list[str]:
    """What it must let go of to have the hands for these weapons."""
    hands = sum(1 + (weapon_named(it, name).grip == "two-handed") for name in weapons)
    others = [name for name in it.creature.holding if name not in weapons]
    return others[max(0, 2 - hands) :]


class DrawAndAttack(MakeAttack, frozen=True, kw_only=True):
    """Drop whatever is in the way, draw a weapon at its usual cost, and attack with it."""

    verb = "drawandattack"
    title = "Draw and attack"
    menu = key = ""
    typed = stands_in = False

    def _draw(self) -> Draw:
        return Draw(actor=self.actor, weapon=self.weapon)

    def dropped(self, fight: Fight) -> tuple[str, ...]:
        """What it must let go of to have the hands free."""
        it = profile(fight, self.actor)
        both_hands = weapon_named(it, self.weapon).grip == "two-handed"
        return it.creature.holding[0 if both_hands else 1 :]

    def preparation(self, fight: Fight) -> str:
        """`drops rapier and dagger, draws shortbow (move action)`."""
        dropped, free = self.dropped(fight), self._draw().costs(fight) is Cost.FREE
        drops = f"drops {listed(list(dropped))}, " if dropped else ""
        return f"{drops}draws {self.weapon} ({'free' if free else 'move'} action)"

    def price(self) -> str:
        return f"draw, then {super().price()}"

    def hindrances(self, fight: Fight) -> Iterator[str]:
        it, turn = profile(fight, self.actor), turn_of(fight, self.actor)
        yield from super().hindrances(fight)
        spare = actions_left(fight, it) - (not turn.attacking)
        if self._draw().costs(fight) is not Cost.FREE and (turn.attacks or spare < 1):
            yield f"{it} has no move action to spare for drawing the {self.weapon}."

    def perform(self, fight: Fight) -> None:
        for name in self.dropped(fight):
            Drop(actor=self.actor, weapon=name).perform(fight)
        # In mid-attack it is free, and the attack itself hands the routine over to the new weapon.
        if not turn_of(fight, self.actor).attacks:
            self._draw().perform(fight)
        MakeAttack(**asdict(self)).perform(fight)

"""Bonds: what the heroes are to each other. They change no number."""

from typing import Any

from msgspec.structs import replace

from tracker.engine.action import Action, Who
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.house.stakes.text import required, stopped
from tracker.model.creature import PARTY
from tracker.model.record import Id
from tracker.model.stakes import Bond
from tracker.rules.creature.status import FACTS


def bonds_of(fight: Fight, id: Id) -> list[Bond]:
    return [bond for bond in fight.filed(Bond, id) if bond.of == id]


def _bond(fight: Fight, of: Id, to: Id) -> Bond | None:
    return next((bond for bond in bonds_of(fight, of) if bond.to == to), None)


def is_open(fight: Fight, bond: Bond) -> bool:
    """Players know only the bonds between their own."""
    pair = map(fight.creature, bond.about())
    return all(each.side == PARTY and fight.in_sight(each) for each in pair)


class SetBond(Action, frozen=True, kw_only=True):
    """Note or rewrite a hero's bond with another, in its player's words.

    Players are reminded of it while the other is down.
    """

    verb = "bond"
    title = "Bond"
    edit = True

    actor: Who
    target: Who
    text: str

    def perform(self, fight: Fight) -> None:
        if self.actor == self.target:
            raise Refused("A bond is with somebody else.")
        bond = Bond(of=self.actor, to=self.target, text=required(self.text, "Say what it is."))
        old = _bond(fight, self.actor, self.target)
        bond = fight.put(replace(bond, id=old.id)) if old else fight.add(bond)
        parts = *map(fight.creature, bond.about()), stopped(bond.text)
        fight.log("{}’s bond with {}: {}", *parts, secret=not is_open(fight, bond))


class ResolveBond(Action, frozen=True, kw_only=True):
    """A hero's bond with another has run its course."""

    verb = "unbond"
    title = "Resolve a bond"
    edit = True

    actor: Who
    target: Who

    def perform(self, fight: Fight) -> None:
        one, other = fight.creature(self.actor), fight.creature(self.target)
        bond = _bond(fight, self.actor, self.target)
        if bond is None:
            raise Refused(f"{one} has no bond with {other}.")
        fight.log("{}’s bond with {} is resolved.", one, other, secret=not is_open(fight, bond))
        fight.remove(bond.id)


@FACTS.add
def _facts(fight: Fight, id: Id) -> dict[str, Any]:
    bonds = [f"{fight.creature(each.to)}: {each.text}" for each in bonds_of(fight, id)]
    return {"bonds": bonds} if bonds else {}

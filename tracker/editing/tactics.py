"""Telling creatures how to fight. It changes only what is suggested for them."""

from typing import Any

from msgspec.structs import replace

from tracker.engine.action import Action, Who
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.model.record import Id
from tracker.model.tactics import Manner, Tactics
from tracker.rules.creature.sides import allied
from tracker.rules.creature.status import FACTS

MANNERS: dict[Manner, str] = {
    "usual": "fights as usual",
    "reckless": "fights recklessly",
    "cautious": "fights cautiously",
    "guard": "stands guard",
    "flee": "flees when hurt",
}


def tactics_of(fight: Fight, id: Id) -> Tactics:
    return fight.get(Tactics, f"{id}.tactics") or Tactics(id=f"{id}.tactics", of=id)


def _amend(fight: Fight, id: Id, **fields: Any) -> None:
    tactics = replace(tactics_of(fight, id), **fields)
    fight.write(tactics.id, tactics if tactics.manner != "usual" or tactics.target else None)


class SetManner(Action, frozen=True, kw_only=True):
    """Set how suggested turns play a creature: `orc* manner reckless`.

    The `reckless` ignore attacks of opportunity, and the `cautious` go far to avoid them. A `guard`
    stays by its target, or else where it stands now. With `flee` it runs at half its hit points.
    """

    verb = "manner"
    title = "Manner"
    edit = True

    actor: Who
    manner: Manner

    def perform(self, fight: Fight) -> None:
        creature = fight.creature(self.actor)
        post = creature.at if self.manner == "guard" else None
        _amend(fight, creature.id, manner=self.manner, post=post)
        fight.log("{} {}.", creature, MANNERS[self.manner], secret=True)


class SetTarget(Action, frozen=True, kw_only=True):
    """Name the foe that a creature's suggested turns go for, or the ally that they guard.

    With nobody named, it chooses for itself again.
    """

    verb = "target"
    title = "Target"
    edit = True

    actor: Who
    target: Who = ""

    def perform(self, fight: Fight) -> None:
        creature = fight.creature(self.actor)
        if self.target == self.actor:
            raise Refused(f"Choose a target other than {creature}.")
        _amend(fight, creature.id, target=self.target)
        if not self.target:
            fight.log("{} chooses its own target.", creature, secret=True)
            return
        other = fight.creature(self.target)
        verb = "guards" if allied(fight, creature, other) else "goes for"
        fight.log("{} {} {}.", creature, verb, other, secret=True)


@FACTS.add
def _facts(fight: Fight, id: Id) -> dict[str, Any]:
    tactics = tactics_of(fight, id)
    target = fight.creature(tactics.target).name if fight.exists(tactics.target) else None
    return {"manner": tactics.manner, "target": target}

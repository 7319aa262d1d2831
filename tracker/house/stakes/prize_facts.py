"""What `show` tells of the prizes that a creature carries, in a fight with any or with none."""

from typing import Any

from tracker.engine.fight import Fight
from tracker.house.stakes.custody import KEPT, held
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.creature.status import FACTS


@FACTS.add
def _facts(fight: Fight, id: Id) -> dict[str, Any]:
    kept = (each.name for each in fight.filed(Effect, id) if each.id.startswith(KEPT))
    names = [*(prize.name for prize in held(fight, id)), *kept]
    return {"carrying": names[0] if names else None, "prizes": names}

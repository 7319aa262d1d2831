"""Oozes that an edge divides in two."""

from tracker.engine.fight import Fight
from tracker.model.record import Id
from tracker.rules.creature.ability_figures import figures_of
from tracker.rules.creature.naming import alias_after
from tracker.rules.creature.profile import own, profile
from tracker.rules.features import Has
from tracker.rules.harm.damage import INCOMING, Blow, Damage, Defence
from tracker.rules.turns.arrivals import Arrival
from tracker.srd.abilities.kit.declaring import ability

SPLIT = ability(
    "Split",
    "Slashing and piercing weapons, and any energy named, do no damage but halve it into two, "
    "unless it has 10 hit points or fewer.",
)
_LEAST_TO_SPLIT = 10


@SPLIT.on(INCOMING, own, Defence.REACTS)
def _split(has: Has, fight: Fight, id: Id, blow: Blow) -> None:
    def divides(part: Damage) -> bool:
        edged = part.weapon and not {"slashing", "piercing"}.isdisjoint(part.traits)
        return edged or not set(figures_of(has).words).isdisjoint(part.traits)

    it = profile(fight, id)
    if not blow.stop(sum(part.amount for part in blow.parts), "it splits instead", divides):
        return
    creature = it.creature
    if creature.hp > _LEAST_TO_SPLIT and creature.at:
        twin = Arrival(
            sheet=it.body,
            side=creature.side,
            at=creature.at,
            hidden=creature.hidden,
            alias=alias_after(creature, it.body.name),
            initiative=creature.initiative,
        )
        for half in (id, *twin.bring_in(fight)):
            fight.update(half, hp=creature.hp // 2)
        fight.log("{} splits in two.", creature)

"""Coup de grace: finishing a helpless foe."""

from collections.abc import Iterator

from tracker.engine.action import Who
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.grid.squares import FEET_PER_SQUARE
from tracker.model.breakdown import Modifier
from tracker.model.weapon import Weapon
from tracker.rules.attacks.base_actions import WeaponName, out_of_range
from tracker.rules.attacks.full_attack import take_in_hand
from tracker.rules.attacks.opportunity import provoke
from tracker.rules.attacks.opposed_rolls import plain_attack
from tracker.rules.attacks.resolve import declare, wound
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.profile import profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.creature.weapons import reasons_not_to_use, usual_weapon, weapon_named
from tracker.rules.harm.damage import kill
from tracker.rules.harm.saves import Peril, resists
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import Cost, Deed, require_another


class CoupDeGrace(Deed, frozen=True, kw_only=True):
    """An automatic critical hit on a helpless foe, in melee or with a bow from beside it.

    If it survives, it dies unless it makes a Fortitude save against 10 + the damage. It provokes,
    and does not work on a creature that is immune to critical hits.
    """

    verb = "coupdegrace"
    title = "Coup de grace"
    menu = "Attack"
    cost = Cost.FULL_ROUND

    target: Who
    weapon: WeaponName = ""

    def _weapon(self, fight: Fight) -> Weapon:
        it = profile(fight, self.actor)
        return weapon_named(it, self.weapon) if self.weapon else usual_weapon(fight, it)

    def hindrances(self, fight: Fight) -> Iterator[str]:
        it, foe = profile(fight, self.actor), profile(fight, self.target)
        weapon = self._weapon(fight)
        require_another(fight, self.actor, self.target)
        if foe.dead:
            raise Refused(f"{foe} is dead.")
        if not foe.helpless:
            yield f"{foe} is not helpless."
        if immunity(foe, "critical"):
            yield f"{foe} is immune to critical hits."
        yield from reasons_not_to_use(fight, it, weapon.name)
        if weapon.ranged and (weapon.thrown or distance(it, foe) > FEET_PER_SQUARE):
            yield "At range, it takes a bow or a crossbow from the next square."
        elif why := out_of_range(fight, it, weapon, foe):
            yield why

    def carry_out(self, fight: Fight) -> None:
        it, weapon = profile(fight, self.actor), self._weapon(fight)
        take_in_hand(fight, it, weapon.name)
        if not declare(fight, it.id, self.target):
            return
        if provoke(fight, it.id, "readies a coup de grace").stopped:
            return
        before = fight.creature(self.target).nonlethal
        outcome = wound(fight, plain_attack(it.id, self.target, weapon), critical=True)
        foe = profile(fight, self.target)
        # A blow that is all nonlethal, as most are to a creature that regenerates, cannot kill.
        if outcome.damage > foe.creature.nonlethal - before and not foe.dead:
            dc = difficulty(10, Modifier(outcome.damage, "damage"))
            if not resists(fight, foe.id, Peril("a coup de grace", "fort", dc, source=it.id)):
                kill(fight, foe.id)

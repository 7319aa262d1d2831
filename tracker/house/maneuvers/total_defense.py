"""Total Defense: every attack given up for AC."""

from tracker.engine.fight import Fight
from tracker.engine.wording import counted, private
from tracker.house.maneuvers.fight_defensively import greatest_penalty, tumbles_well
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect
from tracker.rules.attacks.full_attack import full_attack, hastened, routines
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import add_effect, until_next_turn
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.weapons import is_held, unusable, usual_weapon, weapon_named
from tracker.rules.turns.economy import Cost, Deed
from tracker.srd.feats.combat_expertise import COMBAT_EXPERTISE, most_expertise
from tracker.srd.feats.shields import ON_THE_DEFENSIVE


def _melee_attacks(fight: Fight, defender: Profile) -> int:
    """The most that a full attack with what it has in hand would make."""

    def ready(name: str) -> bool:
        weapon = weapon_named(defender, name)
        in_hand = name in defender.creature.holding or not is_held(weapon)
        return in_hand and not weapon.ranged and not unusable(fight, defender.id, name)

    options = [hastened(defender, routine) for routine in routines(fight, defender)]
    options.append(full_attack(defender, usual_weapon(fight, defender, melee=True)))
    return max(sum(ready(swing.weapon) for swing in routine) for routine in options)


class TotalDefense(Deed, frozen=True, kw_only=True):
    """Give up your attacks for +2 dodge AC each: one as a standard action, all of them with `full`.

    Add the most that Fight Defensively or Combat Expertise could give, and +2 for five ranks of
    Tumble. Until your next turn you make no attack of opportunity and cannot Protect.
    """

    verb = "totaldefense"
    title = "Total Defense"
    menu = "Stance"
    cost = Cost.STANDARD

    full: bool = False

    def costs(self, fight: Fight) -> Cost:
        return self.price()

    def price(self) -> Cost:
        return Cost.FULL_ROUND if self.full else Cost.STANDARD

    def carry_out(self, fight: Fight) -> None:
        defender = profile(fight, self.actor)
        attacks = _melee_attacks(fight, defender) if self.full else 1
        guards = [(greatest_penalty(defender) // 2, "Fight Defensively at its most")]
        if defender.having(COMBAT_EXPERTISE):
            guards.append((most_expertise(defender), "Combat Expertise at its most"))
        parts = [
            (2 * attacks, f"Total Defense, {counted(attacks, 'attack')} given up"),
            max(guards),
            (2 * tumbles_well(defender), "Tumble"),
        ]
        add_effect(
            fight,
            Effect(
                on=defender.id,
                name=self.title,
                flags=(Flag.NO_OPPORTUNITY_ATTACKS, ON_THE_DEFENSIVE),
                modifiers=tuple(Modifier(value, why, "dodge", "ac") for value, why in parts),
                until=until_next_turn(defender.id),
            ),
        )
        gain = private(defender.creature, f": {sum(value for value, _ in parts):+} AC")
        fight.log("{} goes on total defense{}.", defender.creature, gain)

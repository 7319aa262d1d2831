"""Choosing a target from the keyboard, and the attack to make on one."""

from tracker.engine.fight import Fight
from tracker.gm.kit.tools import Key
from tracker.model.record import Id
from tracker.rules.attacks.base_actions import first_to_reach
from tracker.rules.attacks.make_attack import MakeAttack
from tracker.rules.attacks.stowed import is_stowed
from tracker.rules.creature.profile import profile
from tracker.rules.creature.sides import allied
from tracker.rules.space.ground import near
from tracker.rules.space.threat import distance

STEP_KEYS: dict[int, int] = {Key.Key_Period: 1, Key.Key_Comma: -1}
_SQUARES = 40


def next_creature(fight: Fight, actor: Id, last: Id, step: int, *, ally: bool = False) -> Id:
    """Foes come before allies unless an ally is wanted, and the fallen come last."""
    it = profile(fight, actor)
    around = near(fight, it.space, _SQUARES) if it.creature.at else []
    ranked = sorted(
        (each for each in around if each.id != actor and not each.dead),
        key=lambda each: (
            allied(fight, it.creature, each.creature) != ally,
            each.helpless,
            distance(it, each),
        ),
    )
    ids = [each.id for each in ranked]
    if last not in ids:
        return ids[min(0, step)] if ids else ""
    return ids[(ids.index(last) + step) % len(ids)]


def best_attack(fight: Fight, actor: Id, target: Id) -> MakeAttack:
    """With what is in hand or natural if that gets at the target, or else with a stowed weapon."""
    it, foe = profile(fight, actor), profile(fight, target)
    usual = MakeAttack(actor=actor, target=target).planned(fight).weapon
    others = [weapon for weapon in it.weapons if weapon.grip != "unarmed"]
    others.sort(key=lambda weapon: is_stowed(it, weapon.name))
    weapon = first_to_reach(fight, it, [usual, *others], foe) or usual
    return MakeAttack(actor=actor, target=target, weapon=weapon.name)

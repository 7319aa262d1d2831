"""What an attack has of the spells on its weapon, and what it uses up of them."""

from tracker.engine.fight import Fight
from tracker.engine.hook import Precedence
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.resolve import ATTACK_OVER
from tracker.rules.creature.profile import profile
from tracker.rules.creature.weapon_changes import item_name, spells_on
from tracker.rules.features import Has, with_precedence
from tracker.rules.vocabulary.lasting import use_up
from tracker.rules.vocabulary.on_weapon import AMMUNITION


@with_precedence(Precedence.ENCHANTMENT)
def of_enchantments(fight: Fight, attack: Attack, *_: object) -> list[Has]:
    known = fight.exists(attack.attacker)
    return spells_on(profile(fight, attack.attacker), attack.weapon) if known else []


@ATTACK_OVER.add
def _spend_a_shot(fight: Fight, attack: Attack) -> None:
    for effect in profile(fight, attack.attacker).effects if attack.weapon.ranged else ():
        if AMMUNITION in effect.flags and effect.weapon == item_name(attack.weapon.name):
            use_up(fight, effect)

"""Bashing with a shield, Improved Shield Bash and Two-Weapon Defense."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.engine.hook import Phase
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.resolve import ATTACK_OVER
from tracker.rules.creature.effects import (
    add_effect,
    effects_named,
    end_effects,
    until_next_turn,
)
from tracker.rules.creature.prerequisites import score
from tracker.rules.creature.profile import OWN_MODIFIERS, Profile, mine, profile
from tracker.rules.creature.weapon_kinds import weapon_kind
from tracker.rules.creature.weapons import SHIELD, UNUSABLE
from tracker.rules.features import Feature, Has

ON_THE_DEFENSIVE = "on the defensive"
"""The flag of a creature that is fighting defensively or in total defense."""
_BASHING = "busy as a weapon"

IMPROVED_SHIELD_BASH = Feature(
    "Improved Shield Bash", "Its shield still protects it after a bash.", kind="feat"
)
TWO_WEAPON_DEFENSE = Feature(
    "Two-Weapon Defense",
    "+1 shield bonus with two weapons or a double weapon, or +2 on the defensive.",
    kind="feat",
    needs=(score("dex", 15),),
)


@ATTACK_OVER.add
def _bash(fight: Fight, attack: Attack) -> None:
    id = attack.attacker
    if "shield" in weapon_kind(attack.weapon).flags and fight.exists(id):
        end_effects(fight, id, _BASHING)
        if not profile(fight, id).having(IMPROVED_SHIELD_BASH):
            add_effect(fight, Effect(on=id, name=_BASHING, quiet=True, until=until_next_turn(id)))


@UNUSABLE.during(Phase.LATE)
def _bashing(fight: Fight, id: Id, item: str) -> str:
    return _BASHING if item == SHIELD and effects_named(fight, id, _BASHING) else ""


@TWO_WEAPON_DEFENSE.on(OWN_MODIFIERS, mine)
def _parry(has: Has, it: Profile) -> Iterator[Modifier]:
    held = [each for each in it.body.weapons if each.name in it.creature.holding]
    if len(held) > 1 or any("double" in weapon_kind(each).flags for each in held):
        defensive = any(ON_THE_DEFENSIVE in effect.flags for effect in it.effects)
        yield Modifier(1 + defensive, has.title, "shield", "ac")

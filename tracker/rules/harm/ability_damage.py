"""Ability damage and drain, and the hit points that follow Constitution."""

from msgspec.structs import replace

from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.engine.wording import private
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect
from tracker.model.history import Changes
from tracker.model.record import Id
from tracker.model.sheet import Ability
from tracker.rules.creature.effects import add_effect, effects_named, end_effect
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.profile import ABILITY_NAMES, DAMAGE, DRAIN, profile
from tracker.rules.harm.damage import announce_state


def _name(ability: Ability, kind: str) -> str:
    return f"{ABILITY_NAMES[ability]} {kind}"


def _set_loss(fight: Fight, id: Id, ability: Ability, kind: str, change: int) -> int:
    """Returns how much it really changed."""
    name = _name(ability, kind)
    earlier = next(iter(effects_named(fight, id, name)), Effect(on=id, name=name))
    amount = max(0, earlier.amount + change)
    effect = replace(earlier, amount=amount, modifiers=(Modifier(-amount, name, kind, ability),))
    if not amount:
        end_effect(fight, earlier)
    elif earlier.id:
        fight.put(effect)
    else:
        add_effect(fight, effect)
    return amount - earlier.amount


def weaken(fight: Fight, id: Id, ability: Ability, amount: int, *, drain: bool = False) -> int:
    """Deal ability damage or drain, and return the points lost. A score goes no lower than 0."""
    before, kind = profile(fight, id), DRAIN if drain else DAMAGE
    score = before.changed_score(ability)
    if score is None or immunity(before, f"ability {kind}", f"{ability} {kind}"):
        fight.log("{} is immune to {}.", before.creature, _name(ability, kind), secret=True)
        return 0
    lost = _set_loss(fight, id, ability, kind, min(amount, score))
    fight.log("{} takes {} {}.", before.creature, amount, _name(ability, kind))
    announce_state(fight, before)
    fight.settle()
    return lost


def restore(fight: Fight, id: Id, ability: Ability, amount: int) -> int:
    """Damage heals before drain does. Returns the points that came back."""
    before, left = profile(fight, id), amount
    for kind in (DAMAGE, DRAIN):
        left += _set_loss(fight, id, ability, kind, -left)
    if left < amount:
        points = private(before.creature, f"{amount - left} ")
        fight.log("{} regains {}{}.", before.creature, points, ABILITY_NAMES[ability])
        announce_state(fight, before)
    return amount - left


@SETTLE.during(Settling.HEALTH)
def _follow_constitution(fight: Fight, touched: list[Id], changes: Changes) -> None:
    """Current hit points rise and fall with the maximum. The dead stay as they are."""
    for id in filter(fight.exists, touched):
        it = profile(fight, id)
        change = it.hp_from_effects - it.creature.hp_from_effects
        if change and not it.dead:
            fight.update(id, hp=it.creature.hp + change, hp_from_effects=it.hp_from_effects)
            announce_state(fight, it)

"""Touches that take levels or ability scores."""

from tracker.engine.fight import Fight
from tracker.engine.hook import Phase
from tracker.model.record import Id
from tracker.model.weapon import Rider
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.resolve import STRUCK, Outcome
from tracker.rules.attacks.riders import afflict, on_hit
from tracker.rules.creature.effects import after_rounds, apply_condition
from tracker.rules.creature.profile import ABILITY_NAMES, DRAINED, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.features import Feature, Has, read_feature
from tracker.rules.harm.damage import announce_state, gain_temporary, kill
from tracker.rules.harm.saves import Peril, resists
from tracker.srd.abilities.poison import HOUR

_LIFE = 5

ENERGY_DRAIN = Feature(
    "Energy drain",
    "A hit gives negative levels, twice as many if critical, and 5 temporary hit points for each.",
    kind="ability",
    left="The Fortitude save for each negative level, a day later.",
)
ABILITY_DRAIN = Feature(
    "Ability drain",
    "A hit drains a score and gives 5 temporary hit points. A critical hit doubles both.",
    kind="ability",
    also=tuple(f"{name} drain" for pair in ABILITY_NAMES.items() for name in pair),
)
STRENGTH_DAMAGE = Feature(
    "Strength damage", "A creature that its touch brings to Strength 0 dies.", kind="ability"
)


def _feed(fight: Fight, id: Id, times: int) -> None:
    gain_temporary(fight, id, "drained life", times * _LIFE, after_rounds(fight, HOUR))


@on_hit(ENERGY_DRAIN)
def _drain_levels(fight: Fight, attack: Attack, rider: Rider) -> None:
    against = "energy drain", "negative"
    peril = Peril("energy drain", None, difficulty(0), against=against, source=attack.attacker)
    if resists(fight, attack.target, peril):
        return
    before, has = (
        profile(fight, attack.target),
        profile(fight, attack.attacker).having(ENERGY_DRAIN),
    )
    levels = read_feature(rider.name).amount or (has.amount if has else 0) or 1
    levels *= 1 + attack.critical
    for _ in range(levels):
        apply_condition(fight, before.id, DRAINED)
    announce_state(fight, before)
    fight.settle()
    _feed(fight, attack.attacker, levels)


@on_hit(ABILITY_DRAIN)
def _drain_score(fight: Fight, attack: Attack, rider: Rider) -> None:
    times = 1 + attack.critical
    if afflict(fight, attack, rider, "ability drain", times=times, drain=True):
        _feed(fight, attack.attacker, times)


@STRENGTH_DAMAGE.on(STRUCK, of_attacker, Phase.LATE)
def _withered(has: Has, fight: Fight, attack: Attack, outcome: Outcome) -> None:
    weakens = any(rider.damage_type == "str" for rider in attack.weapon.riders)
    if weakens and profile(fight, attack.target).changed_score("str") == 0:
        kill(fight, attack.target)

"""Touches that take levels or ability scores."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.hook import Phase
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.sheet import ABILITIES
from tracker.model.weapon import Rider, Weapon
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.does import Does
from tracker.rules.attacks.opposed_rolls import plain_attack
from tracker.rules.attacks.resolve import STRUCK, AttackOutcome, strike
from tracker.rules.attacks.riders import afflict, on_hit
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.ability_figures import figures_of
from tracker.rules.creature.effects import add_effect, after_rounds, effects_named, until_next_turn
from tracker.rules.creature.prerequisites import outside_antimagic
from tracker.rules.creature.profile import ABILITY_NAMES, Profile, own, profile
from tracker.rules.creature.sides import hostile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.features import Feature, Has, read_feature
from tracker.rules.harm.damage import gain_temporary, heal, kill
from tracker.rules.harm.saves import Peril, resists
from tracker.rules.space.carrying import passengers
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.negative_levels import bestow_levels
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, Do
from tracker.srd.abilities.kit.steps import Printed
from tracker.srd.abilities.poison import HOUR
from tracker.srd.special_attacks.grapple.holds import partners

_LIFE, _SATED = 5, "has drained this round"

ENERGY_DRAIN = Feature(
    "Energy drain",
    "A hit gives negative levels, twice as many if critical, and 5 temporary hit points for each. "
    "One that is printed with `kiss` is a power, and with `swallowed` comes each round.",
    kind="ability",
    needs=(outside_antimagic,),
)
ABILITY_DRAIN = Feature(
    "Ability drain",
    "A hit drains a score and gives 5 temporary hit points. A critical hit doubles both. "
    "With `heals` it heals 5 instead, and with `any score` a power chooses which.",
    kind="ability",
    needs=(outside_antimagic,),
    also=tuple(f"{name} drain" for pair in ABILITY_NAMES.items() for name in pair),
)
STRENGTH_DAMAGE = Feature(
    "Strength damage", "A creature that its touch brings to Strength 0 dies.", kind="ability"
)


def _feed(fight: Fight, id: Id, times: int) -> None:
    gain_temporary(fight, id, "drained life", times * _LIFE, after_rounds(fight, HOUR))


def _sap(fight: Fight, id: Id, victim: Id, levels: int) -> None:
    against, it = ("energy drain", "negative"), profile(fight, id)
    if resists(
        fight, victim, Peril("energy drain", None, difficulty(0), against=against, source=id)
    ):
        return
    has = it.having(ENERGY_DRAIN)
    dc = Does(dc_from="cha").origin(it, "energy drain", has.dc if has else None).dc.total
    bestow_levels(fight, victim, levels, source=id, dc=dc)
    fight.settle()
    _feed(fight, id, levels)


@on_hit(ENERGY_DRAIN)
def _drain_levels(fight: Fight, attack: Attack, rider: Rider) -> None:
    has = profile(fight, attack.attacker).having(ENERGY_DRAIN)
    if has and "once a round" in figures_of(has).words:
        if effects_named(fight, attack.attacker, _SATED):
            return
        until = until_next_turn(attack.attacker)
        add_effect(
            fight, Effect(on=attack.attacker, name=_SATED, until=until, quiet=True, secret=True)
        )
    levels = read_feature(rider.name).amount or (has.amount if has else 0) or 1
    _sap(fight, attack.attacker, attack.target, levels * (1 + attack.critical))


@ENERGY_DRAIN.on(TURN_BEGINS, own, TurnStart.AFFLICTIONS)
def _in_the_gullet(has: Has, fight: Fight, id: Id) -> None:
    for victim in passengers(fight, id) if "swallowed" in figures_of(has).words else ():
        _sap(fight, id, victim.id, figures_of(has).levels or 1)


def _unwilling(fight: Fight, use: Use) -> Iterator[str]:
    victim = profile(fight, use.targets[0])
    swayed = any(each.source == use.user for each in victim.effects)
    opposed = hostile(fight, fight.creature(use.user), victim.creature)
    if opposed and not (swayed or victim.is_("helpless") or victim.id in partners(fight, use.user)):
        yield f"{victim} must be willing, or be grappled first."


@usable(ENERGY_DRAIN)
def _kiss(has: Has, it: Profile) -> list[Usable]:
    """Whoever fails the Will save will accept another."""
    drain = Do(lambda at, victim: _sap(at.fight, at.roller, victim.id, 1), HARMS)
    longing = Gives(lasts="1 hour/level", name="a longing for another kiss")
    wooed = Save(longing, save="Will negates", against=("mind", "compulsion"))
    does = Printed(has, drain, wooed)
    kiss = Usable(does, name="kiss", aimed="creature", feet=5, hostile=True, hindrances=_unwilling)
    return [kiss] if "kiss" in figures_of(has).words else []


@on_hit(ABILITY_DRAIN)
def _drain_score(fight: Fight, attack: Attack, rider: Rider) -> None:
    times = 1 + attack.critical
    has = profile(fight, attack.attacker).having(ABILITY_DRAIN)
    words = figures_of(has).words if has else ()
    if not afflict(fight, attack, rider, "ability drain", times=times, drain=True):
        return
    if "heals" in words:
        heal(fight, attack.attacker, _LIFE, "negative")
    elif "no gain" not in words:
        _feed(fight, attack.attacker, times)


@usable(ABILITY_DRAIN)
def _drain_a_chosen_score(has: Has, it: Profile) -> Iterator[Usable]:
    def touch(weapon: Weapon, fight: Fight, use: Use) -> None:
        riders = tuple(replace(each, damage_type=use.choice) for each in weapon.riders)
        strike(fight, plain_attack(it.id, use.targets[0], replace(weapon, riders=riders)))

    for weapon in it.weapons if "any score" in figures_of(has).words else ():
        if any(read_feature(each.name).feature is ABILITY_DRAIN for each in weapon.riders):
            yield Usable(
                partial(touch, weapon),
                name=weapon.name,
                aimed="creature",
                feet=it.reach,
                choices=ABILITIES,
                hostile=True,
            )


@STRENGTH_DAMAGE.on(STRUCK, of_attacker, Phase.LATE)
def _withered(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    weakens = any(rider.damage_type == "str" for rider in attack.weapon.riders)
    if weakens and profile(fight, attack.target).changed_score("str") == 0:
        kill(fight, attack.target)

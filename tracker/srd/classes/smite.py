"""Smiting: the paladin's, a monster's and the Destruction domain's."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.model.creature import PARTY
from tracker.model.effect import Effect, Until
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.base_actions import next_attack
from tracker.rules.attacks.bonuses import MODIFIERS
from tracker.rules.attacks.make_attack import MakeAttack, provokes_and_stops
from tracker.rules.attacks.resolve import strike
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.ability_figures import figures_of
from tracker.rules.creature.effects import When, add_effect, bonus, until_next_turn
from tracker.rules.creature.holdings import gains
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.features import Feature, Has
from tracker.rules.turns.economy import Cost
from tracker.srd.classes.gifts import level_in, magical_feature

_MOST_BY_HIT_DICE = 20

DECLARED_SMITE = magical_feature(
    "Declared smite", "Makes its next melee attack this round a smite, as on a charge."
)
SMITING = Feature("Smiting", "Its next melee attack is a smite.", kind="effect")
SMITE_EVIL, SMITE_GOOD = (
    magical_feature(
        f"Smite {foe}",
        f"One melee attack with extra damage, which is wasted on a foe that is not {foe}. A "
        "paladin adds its level to the damage and its Charisma bonus to the attack.",
        grants=(DECLARED_SMITE.name,),
    )
    for foe in ("evil", "good")
)
DESTRUCTION = magical_feature(
    "Destruction domain",
    "Once a day, one melee attack at +4 that adds its cleric level to the damage.",
    grants=(DECLARED_SMITE.name,),
)
gains("paladin", 1, SMITE_EVIL)


class _Smite(NamedTuple):
    name: str
    foe: str
    """The alignment that it works on. Empty for any."""
    attack: int
    damage: int
    per_day: int

    def declare(self, fight: Fight, use: Use) -> None:
        until = (Until(When.ATTACKS_IN_MELEE, use.user), *until_next_turn(use.user))
        bonuses = bonus("smite attack", self.attack), bonus("smite damage", self.damage)
        smiting = Effect(
            on=use.user,
            name=self.name,
            features=(f"{SMITING} ({self.foe})",),
            modifiers=tuple(each for each in bonuses if each.value),
            veiled=fight.creature(use.user).side != PARTY,
            until=until,
        )
        add_effect(fight, smiting)

    def deliver(self, fight: Fight, use: Use) -> None:
        assert use.attack
        self.declare(fight, use)
        if not provokes_and_stops(fight, use.attack):
            strike(fight, use.attack)


def _read(has: Has, it: Profile) -> _Smite:
    """With no figures and no paladin levels it is a celestial or fiendish creature's."""
    if has.feature is DESTRUCTION:
        return _Smite("smite", "", 4, level_in(it, "cleric"), 1)
    foe, printed = has.key.split()[-1], figures_of(has)
    level = it.classes.get("paladin", 0) if foe == "evil" else 0
    damage = printed.harm[0].dice.average if printed.harm else 0
    attack = max(0, it.modifier("cha")) if level else printed.attack or 0
    damage = level or damage or min(_MOST_BY_HIT_DICE, it.hit_dice)
    return _Smite(has.key, foe, attack, damage, has.per_day or 1 + level // 5)


def _in_melee(fight: Fight, use: Use) -> Iterator[str]:
    foe = use.targets[0]
    weapon = MakeAttack(actor=use.user, target=foe).weapon_name(fight)
    if next_attack(fight, use.user, foe, weapon).weapon.ranged:
        yield "A smite needs a melee weapon."
    yield from _one_at_a_time(fight, use)


def _one_at_a_time(fight: Fight, use: Use) -> Iterator[str]:
    if (it := profile(fight, use.user)).having(SMITING):
        yield f"{it}’s next melee attack is already a smite."


@usable(SMITE_EVIL, Cost.ATTACK)
@usable(SMITE_GOOD, Cost.ATTACK)
@usable(DESTRUCTION, Cost.ATTACK)
def _smite(has: Has, it: Profile) -> Usable:
    smite = _read(has, it)
    power = Usable(smite.deliver, name=smite.name, per_day=smite.per_day)
    return replace(power, aimed="creature", hostile=True, hindrances=_in_melee)


@usable(DECLARED_SMITE, Cost.FREE)
def _declared(has: Has, it: Profile) -> Iterator[Usable]:
    for each in filter(None, map(it.having, (SMITE_EVIL, SMITE_GOOD, DESTRUCTION))):
        smite = _read(each, it)
        power = Usable(smite.declare, name=f"declare {smite.name}", per_day=smite.per_day)
        yield replace(power, pool=smite.name, hindrances=_one_at_a_time)


@SMITING.on(MODIFIERS, of_attacker)
def _smiting(has: Has, fight: Fight, attack: Attack) -> Iterator[Modifier]:
    deserved = has.choice in ("", *profile(fight, attack.target).kinds)
    for each in has.effect.modifiers if has.effect and deserved else ():
        if not attack.weapon.ranged:
            yield Modifier(each.value, has.title, stat=each.stat.removeprefix("smite "))

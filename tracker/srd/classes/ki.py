"""The monk's supernatural powers."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec import structs

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect
from tracker.model.spell import Aim
from tracker.rules.attacks.base_actions import out_of_range
from tracker.rules.attacks.resolve import strike
from tracker.rules.casting.resolution import resolve
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.conditions import ETHEREAL
from tracker.rules.creature.effects import add_effect, after_rounds, end_openly, rounds_left
from tracker.rules.creature.holdings import gains
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.features import Has
from tracker.rules.harm.damage import kill
from tracker.rules.harm.saves import Peril, resists
from tracker.rules.turns.economy import Cost
from tracker.srd.classes.gifts import (
    DAY,
    level_in,
    like_spell,
    magical_feature,
    points_left,
    spell_origin,
    spend_points,
    weekly,
)
from tracker.srd.classes.paladin import healing_pool
from tracker.srd.feats.unarmed import ki_weapon

WHOLENESS = magical_feature("Wholeness of body", "Heals itself of twice its monk level a day.")
ABUNDANT_STEP = magical_feature("Abundant step", "Dimension door once a day, at half its level.")
QUIVERING_PALM = magical_feature(
    "Quivering palm",
    "Once a week, an unarmed blow that wounds lets it later will the victim dead, unless Fortitude "
    "saves.",
)
EMPTY_BODY = magical_feature("Empty body", "Turns ethereal, for a round a day for each monk level.")
gains("monk", 7, WHOLENESS)
gains("monk", 12, ABUNDANT_STEP)
gains("monk", 15, QUIVERING_PALM)
gains("monk", 19, EMPTY_BODY)

_QUIVERING, _EMPTY, _ETHEREALNESS = "quivering palm", "empty body", "etherealness"


@usable(WHOLENESS)
def _wholeness(has: Has, it: Profile) -> Usable:
    return healing_pool(it, "wholeness of body", 2 * level_in(it, "monk"), others=False)


@usable(ABUNDANT_STEP)
def _abundant_step(has: Has, it: Profile) -> Usable:
    return like_spell("dimension door", level_in(it, "monk") // 2, per_day=1, aimed="square")


def _has_vitals(it: Profile) -> bool:
    return not (it.is_("incorporeal") or immunity(it, "critical"))


def _set_quivering(fight: Fight, use: Use) -> None:
    assert use.attack
    it = profile(fight, use.user)
    hand = ki_weapon(it)
    attack = replace(use.attack, weapon=hand, bonus=hand.bonus + use.attack.place)
    if strike(fight, attack).damage and _has_vitals(profile(fight, attack.target)):
        ends = after_rounds(fight, level_in(it, "monk") * DAY)
        mark = Effect(on=it.id, name=_QUIVERING, against=attack.target, secret=True, ends=ends)
        add_effect(fight, mark)


def _in_reach(fight: Fight, use: Use) -> Iterator[str]:
    it, foe = profile(fight, use.user), profile(fight, use.targets[0])
    return filter(None, [out_of_range(fight, it, ki_weapon(it), foe)])


def _will_death(fight: Fight, use: Use) -> None:
    it = profile(fight, use.user)
    mark = next(each for each in it.effects if each.name == _QUIVERING)
    fight.remove(mark.id)
    half = Modifier(level_in(it, "monk") // 2, "half its monk level")
    dc = difficulty(10, half, it.ability_term("wis"))
    if not resists(fight, mark.against, Peril(_QUIVERING, "fort", dc, source=it.id)):
        kill(fight, mark.against)


@usable(QUIVERING_PALM, Cost.ATTACK)
def _quivering_palm(has: Has, it: Profile) -> Iterator[Usable]:

    blow = Usable(_set_quivering, name=_QUIVERING, aimed="creature", hostile=True)
    yield weekly(replace(blow, hindrances=_in_reach))
    if any(each.name == _QUIVERING for each in it.effects):
        yield Usable(
            _will_death,
            name="will death",
            cost=Cost.FREE,
        )


def _emptiness(it: Profile) -> list[Effect]:
    """Its own etherealness."""
    own = (each for each in it.effects if ETHEREAL in each.flags and each.source == it.id)
    return [each for each in own if each.origin and each.origin.spell.name == _ETHEREALNESS]


def _empty(fight: Fight, use: Use) -> None:
    """It takes all the day's rounds, and coming back early returns the rest."""
    it = profile(fight, use.user)
    rounds = max(1, points_left(it, _EMPTY, level_in(it, "monk")))
    spend_points(fight, it.id, _EMPTY, rounds)
    origin = spell_origin(it, _ETHEREALNESS, level_in(it, "monk"))
    brief = structs.replace(origin.spell, duration=f"{rounds} rounds")
    resolve(fight, structs.replace(origin, spell=brief), Aim((it.id,)))


def _return(fight: Fight, use: Use) -> None:
    for effect in _emptiness(profile(fight, use.user)):
        used = list(fight.creature(use.user).used)
        unspent = rounds_left(fight, effect.ends) if effect.ends else 0
        for _ in range(min(unspent, used.count(_EMPTY) - 1)):
            used.remove(_EMPTY)
        fight.update(use.user, used=tuple(used))
        end_openly(fight, effect)


@usable(EMPTY_BODY)
def _empty_body(has: Has, it: Profile) -> Usable:
    if _emptiness(it):
        return Usable(_return, name="end empty body")
    return Usable(_empty, per_day=level_in(it, "monk"), spends=lambda use: 0)

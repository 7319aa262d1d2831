"""Spells that give a creature another's body."""

import csv
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.hook import joined
from tracker.locate import resource
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect
from tracker.model.sheet import SIZES, Sheet
from tracker.rules.casting.changing_form import NewForm, in_form, is_bodiless
from tracker.rules.casting.components import NO_SPELLS
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature import forms
from tracker.rules.creature.effects import after_rounds, end_openly
from tracker.rules.creature.profile import OWN_MODIFIERS, Profile, at_rest, mine
from tracker.rules.creature.terms import Terms, read_terms
from tracker.rules.features import Has, read_feature
from tracker.rules.turns.economy import Cost, spend, turn_of
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, Do
from tracker.rules.vocabulary.times import DAY, HOUR, MINUTE
from tracker.rules.vocabulary.who import Test, foe, type_of

_LIVING = (
    *("aberration", "animal", "dragon", "fey", "giant", "humanoid", "magical beast"),
    *("monstrous humanoid", "ooze", "plant", "vermin"),
)
_SOLID: dict[str, Test] = {"it has no solid body": lambda _, it: is_bodiless(it)}
_WILLING = {**_SOLID, "it is unwilling": foe}


@cache
def _racial_skills() -> dict[str, str]:
    with resource("racial-skills.csv").open(encoding="utf-8", newline="") as file:
        return {row["creature"].lower(): row["bonuses"] for row in csv.DictReader(file)}


def _skills_of(body: Sheet) -> tuple[Modifier, ...]:
    return read_terms(_racial_skills().get(body.species, "")).modifiers


def _bodily_skills(has: Has, it: Profile) -> Iterator[Modifier]:
    for each in (
        _skills_of(it.form.form) if it.form and it.form.form and it.form == has.effect else ()
    ):
        yield Modifier(each.value, has.title, "racial", each.stat)


@cache
def _extraordinary() -> frozenset[str]:
    return frozenset(resource("extraordinary.txt").read_text(encoding="utf-8").splitlines())


class _Form(NewForm):
    """It has the form's racial skill bonuses, and not its own extraordinary qualities."""

    def __init__(self, name: str, **more: Any) -> None:
        super().__init__(name, **more)
        self.on(OWN_MODIFIERS, mine)(_bodily_skills)

    def effect(self, impact: Impact, it: Profile, terms: Terms, own_rounds: int = 0) -> Effect:
        effect = super().effect(impact, it, terms, own_rounds)
        lost = _extraordinary().intersection(read_feature(q).key for q in it.at_rest.qualities)
        return replace(effect, flags=(*effect.flags, *map(forms.loses, sorted(lost))))


def _at_most(most: int, body: Profile) -> Iterator[str]:
    if body.hit_dice > most:
        yield f"{body} has {body.hit_dice} Hit Dice, and this form may have {most}."
    if body.swarm:
        yield f"{body} is a swarm, and no single creature."


def _untemplated(body: Profile) -> Iterator[str]:
    if body.body.templates:
        yield f"{body} has a template."
    if is_bodiless(body):
        yield f"{body} has no solid body."


def _of_its_kind(impact: Impact, it: Profile, body: Profile) -> Iterator[str]:
    if type_of(body) != type_of(it.at_rest):
        yield f"{body} is not of {it}’s type, {type_of(it.at_rest)}."
    if abs(body.size_rank - it.at_rest.size_rank) > 1:
        yield f"{body} is more than one size from {it}’s own."
    yield from _at_most(min(5, impact.origin.caster_level), body)
    yield from _untemplated(body)


def _any_living(impact: Impact, it: Profile, body: Profile) -> Iterator[str]:
    if type_of(body) not in (*_LIVING, type_of(it.at_rest)):
        yield f"{it} cannot be made {type_of(body)}."
    yield from _at_most(min(15, impact.origin.caster_level, it.hit_dice), body)
    yield from _untemplated(body)


def _an_animal(most: int, impact: Impact, it: Profile, body: Profile) -> Iterator[str]:
    if body.type != "animal":
        yield f"{body} is no animal."
    yield from _at_most(min(most, impact.origin.caster_level, it.hit_dice), body)
    yield from _untemplated(body)


def _a_small_animal(impact: Impact, it: Profile, body: Profile) -> Iterator[str]:
    if SIZES.index(body.size) > SIZES.index("small"):
        yield f"{body} is larger than Small."
    yield from _an_animal(1, impact, it, body)


def _anything(impact: Impact, it: Profile, body: Profile) -> Iterator[str]:
    return _at_most(min(25, impact.origin.caster_level), body)


def _any_solid(impact: Impact, it: Profile, body: Profile) -> Iterator[str]:
    yield from _at_most(min(15, impact.origin.caster_level), body)
    yield from _untemplated(body)


def _revert(has: Has, it: Profile, *, anyone: bool = False) -> Iterator[Usable]:
    """A shapechanger can shake a form off."""
    if (effect := has.effect) and (anyone or "shapechanger" in it.at_rest.kinds):
        cost = Cost.STANDARD if "shapechanger" in it.at_rest.kinds else Cost.FULL_ROUND
        yield Usable(lambda fight, _: end_openly(fight, effect), name="revert", cost=cost)


_ALTERED = (forms.KEEPS_SCORES, forms.KEEPS_TYPE, forms.LOOKS_ONLY, forms.LOSES_NATURE)
Entry("alter self", _Form("alter self", limits=_of_its_kind, heals=False, flags=_ALTERED))

POLYMORPH = _Form("polymorph", limits=_any_living, flags=(forms.LOSES_NATURE,))
ANIMAL = _Form("animal shapes", limits=partial(_an_animal, 20), flags=(forms.LOSES_NATURE,))
BALEFUL = _Form("baleful polymorph", limits=_a_small_animal, flags=(forms.LOSES_NATURE,))
Entry("polymorph", POLYMORPH, unaffected=_WILLING)
Entry("animal shapes", ANIMAL, unaffected=_WILLING)
usable(POLYMORPH.feature)(_revert)
usable(BALEFUL.feature)(_revert)
usable(ANIMAL.feature)(partial(_revert, anyone=True))


def _would_be_fatal(impact: Impact, it: Profile) -> Modifier:
    """A fish on dry land, or a beast that cannot fly in mid-air."""
    body = impact.aim.summon
    stranded = body and not body.speed and set(body.other_speeds) == {"swim"}
    falls = body and it.creature.height and it.fly_speed and "fly" not in body.other_speeds
    return Modifier(4 * bool(stranded or falls), "the form would be fatal")


def _lose_the_mind(impact: Impact, it: Profile) -> None:
    for effect in BALEFUL.effects_on(it):
        lost = (forms.TAKES_MIND, forms.TAKES_NATURE, NO_SPELLS)
        impact.fight.put(replace(effect, flags=(*effect.flags, *lost)))
        impact.fight.log("{} now has the mind of its form.", it.creature, secret=True)


Entry(
    "baleful polymorph",
    Save(BALEFUL, Save(Do(_lose_the_mind, HARMS), save="Will negates"), bonus=_would_be_fatal),
    unaffected=_SOLID,
)

_LASTS = {0: 20 * MINUTE, 2: HOUR, 4: 3 * HOUR, 5: 12 * HOUR, 6: 2 * DAY, 7: 7 * DAY, 9: None}
_KINGDOMS = {"plant": "vegetable", "construct": "mineral", "elemental": "mineral"}


def _by_likeness(impact: Impact, it: Profile, effect: Effect) -> Effect:
    """Creatures of one type are taken to be of one class."""
    if impact.aim.summon is None:
        return effect
    was, body = it.at_rest, at_rest(impact.aim.summon)
    alike = (type_of(was) == type_of(body), was.size == body.size)
    factor = 5 * (_KINGDOMS.get(was.type) == _KINGDOMS.get(body.type)) + 2 * sum(alike)
    factor += 2 * ((body.score("int") or 0) <= (was.score("int") or 0))
    rounds = _LASTS[max(each for each in _LASTS if each <= factor)]
    return replace(effect, ends=after_rounds(impact.fight, rounds) if rounds else None)


ANY_OBJECT = _Form(
    "polymorph any object",
    limits=_any_solid,
    flags=(forms.LOSES_NATURE, forms.TAKES_INTELLIGENCE),
    shape=_by_likeness,
)
usable(ANY_OBJECT.feature)(_revert)
Entry(
    "polymorph any object",
    Save(ANY_OBJECT),
    unaffected=_SOLID,
    left="A change to or from an object, and whether the two are related, which makes it last "
    "longer. To copy another transmutation, cast that spell.",
)

SHAPECHANGE = _Form("shapechange", limits=_anything, flags=(forms.TAKES_NATURE,))
Entry("shapechange", SHAPECHANGE)
_CHANGED = "has changed form"


@usable(SHAPECHANGE.feature, Cost.FREE)
def _change_again(has: Has, it: Profile) -> Iterator[Usable]:
    if not (has.effect and has.effect.origin):
        return
    effect, most = has.effect, min(25, has.effect.origin.caster_level)
    small = (each for each in joined(forms.BODIES()) if sum(d.count for d in each.hit_dice) <= most)
    bodies = {each.name.lower(): each for each in small if "swarm" not in each.subtypes}

    def change(fight: Fight, use: Use) -> None:
        fight.put(in_form(effect, bodies[use.choice]))
        spend(fight, use.user, done=(*turn_of(fight, use.user).done, _CHANGED))
        fight.log("{} takes the form of: {}.", fight.creature(use.user), bodies[use.choice].name)

    def once_a_round(fight: Fight, use: Use) -> Iterator[str]:
        if _CHANGED in turn_of(fight, use.user).done:
            yield f"{fight.creature(use.user)} has already changed form this round."

    yield Usable(change, name="change form", choices=tuple(bodies), hindrances=once_a_round)

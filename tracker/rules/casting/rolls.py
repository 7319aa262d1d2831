"""A spell's own dice, and the effects that it puts on creatures."""

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.model.breakdown import Modifier
from tracker.model.creature import PARTY
from tracker.model.dice import Dice
from tracker.model.effect import Until
from tracker.model.record import Id
from tracker.model.spell import Weave
from tracker.rules.casting.cast_spell import boosted, is_rolled
from tracker.rules.casting.figures import Duration, duration_of
from tracker.rules.casting.payload import FORMULA, Clause, clauses, formula_amount
from tracker.rules.casting.targets import caster_of
from tracker.rules.creature.effects import When, after_rounds, inflict, worsened
from tracker.rules.creature.immunity import immunity, kinds_of
from tracker.rules.creature.profile import ABILITY_NAMES, Profile, profile
from tracker.rules.creature.terms import Terms, read_terms
from tracker.rules.harm.presets import bestow, namesakes, preset_named

_OUTLAST = ("prone", "dead", "petrified")
"""Conditions that do not end with the spell."""


def roller(fight: Fight, weave: Weave) -> Id:
    """The GM rolls for a spell that has outlasted its caster."""
    return weave.caster if fight.exists(weave.caster) else ""


def amount_rolled(fight: Fight, weave: Weave, dice: Dice, purpose: str) -> int:
    asked = is_rolled(weave, dice)
    rolled = fight.roll(Ask(roller(fight, weave), purpose, dice)).total if asked else dice.flat
    working = boosted(weave, dice, rolled)
    if dice.count:
        fight.log(
            "The {}’s {}: {}.", weave.spell, purpose, working.total, secret=True, working=[working]
        )
    return max(0, working.total)


def rounds_rolled(fight: Fight, weave: Weave, duration: Duration | None) -> int | None:
    if duration is None:
        return None
    lasts = fight.roll(Ask(roller(fight, weave), "duration", duration.dice)).total
    return max(1, lasts) * duration.unit


def enchant(fight: Fight, weave: Weave, ids: list[Id], effect: str, rounds: int | None) -> None:
    """Each formula and duration is rolled once for all of them."""
    preset, earlier = preset_named(effect), 0

    def worked_out(formula: str) -> str:
        dice = formula_amount(formula, weave.caster_level).dice
        return str(amount_rolled(fight, weave, dice, "effect"))

    for index, clause in enumerate(clauses(effect) or [Clause("", "", False)]):
        terms = read_terms(FORMULA.sub(lambda match: worked_out(match[1]), clause.terms))
        own = rounds_rolled(fight, weave, duration_of(clause.duration, weave.caster_level))
        lasts = own + earlier * clause.follows if own else rounds
        earlier = lasts or 0
        name = weave.spell.name + (f" ({index + 1})" if index else "")
        for id in filter(fight.exists, ids):
            until = (Until(When.ATTACKS, id),) if preset and preset.ends_on_attack else ()
            _put_on(fight, weave, profile(fight, id), name, terms, lasts, until)


def _put_on(
    fight: Fight,
    weave: Weave,
    it: Profile,
    name: str,
    terms: Terms,
    rounds: int | None,
    until: tuple[Until, ...],
) -> None:
    """Players see what a foe's spell does to one of them, but not what it is."""
    caster = caster_of(fight, weave)
    for earlier in namesakes(it, name):
        if earlier.conditions:
            fight.remove(earlier.id)
    taken = [each for each in terms.conditions if not immunity(it, *kinds_of(each))]
    conditions = tuple(worsened(fight, it.id, each) for each in taken if each not in _OUTLAST)
    if conditions or terms.modifiers or terms.flags or not terms.conditions:
        effect = terms.effect(
            on=it.id,
            name=name,
            source=roller(fight, weave),
            conditions=conditions,
            modifiers=tuple(_short_of_zero(it, each) for each in terms.modifiers),
            veiled=bool(weave.caster) and (caster is None or caster.creature.side != PARTY),
            ends=after_rounds(fight, rounds) if rounds else None,
            until=until,
        )
        bestow(fight, effect)
    for condition in conditions:
        if condition != "unconscious":  # Passing out has a line of its own.
            fight.log("{} is {}.", it.creature, condition)
    for condition in taken:
        if condition in _OUTLAST and not profile(fight, it.id).is_(condition):
            inflict(fight, it.id, condition)


def _short_of_zero(it: Profile, modifier: Modifier) -> Modifier:
    """A spell's penalty leaves an ability score at 1."""
    score = next((it.score(each) for each in ABILITY_NAMES if each == modifier.stat), None)
    return modifier if not score else replace(modifier, value=max(modifier.value, 1 - score))

"""A barbarian's rage."""

from tracker.engine.fight import Fight
from tracker.model.effect import Effect
from tracker.rules.casting.components import NO_SPELLS
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.effects import EFFECT_ENDED, apply_condition
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.features import Feature, Has
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.presets import Preset, apply_named

RAGE = Feature("Rage", "+4 Strength and Constitution, then fatigue.", kind="class feature")
GREATER_RAGE = Feature("Greater Rage", "Its rage gives +6.", kind="class feature")
MIGHTY_RAGE = Feature("Mighty Rage", "Its rage gives +8.", kind="class feature")
TIRELESS_RAGE = Feature("Tireless Rage", "Its rage leaves no fatigue.", kind="class feature")


def _degree(name: str, strength: int, will: int) -> Preset:
    terms = f"+{strength} Str and Con, +{will} morale Will, -2 AC"
    return Preset(name, Gives(terms, flags=(NO_SPELLS,)), lambda it: 3 + it.modifier("con"))


_DEGREES = {
    MIGHTY_RAGE: _degree("mighty rage", 8, 4),
    GREATER_RAGE: _degree("greater rage", 6, 3),
    RAGE: _degree("rage", 4, 2),
}


def _fly_into_a_rage(fight: Fight, use: Use) -> None:
    barbarian = profile(fight, use.user)
    best = next(filter(barbarian.having, _DEGREES), RAGE)
    apply_named(fight, use.user, _DEGREES[best].name)


@usable(RAGE, Cost.FREE)
def _rage(has: Has, it: Profile) -> Usable:
    return Usable(_fly_into_a_rage, per_day=has.per_day or 1)


@EFFECT_ENDED.add
def _tire(fight: Fight, effect: Effect) -> None:
    """A spell of the same name, which has a caster, leaves no fatigue."""
    if not effect.source and any(effect.name.lower() == each.name for each in _DEGREES.values()):
        barbarian = profile(fight, effect.on)
        if not barbarian.dead and not barbarian.having(TIRELESS_RAGE):
            apply_condition(fight, barbarian.id, "fatigued")

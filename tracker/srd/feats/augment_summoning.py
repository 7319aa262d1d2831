"""Augment Summoning."""

from tracker.engine.fight import Fight
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.casting.summoning import HAS_SUMMONED
from tracker.rules.creature.effects import add_effect, bonus
from tracker.rules.creature.profile import own
from tracker.rules.features import Feature, Has
from tracker.rules.vocabulary.entries import row_named
from tracker.rules.vocabulary.impact import Impact

AUGMENT_SUMMONING = Feature(
    "Augment Summoning", "What its spells summon has +4 Strength and Constitution.", kind="feat"
)


@AUGMENT_SUMMONING.on(HAS_SUMMONED, own)
def _augment(has: Has, fight: Fight, caster: Id, impact: Impact, summoned: Id) -> None:
    if impact.origin.kind != "spell" and not row_named(impact.origin.spell.name):
        return
    vigor = bonus("str", 4, "enhancement"), bonus("con", 4, "enhancement")
    add_effect(fight, Effect(on=summoned, name=has.title, modifiers=vigor))

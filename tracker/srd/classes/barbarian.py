"""A barbarian's rage and toughness."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.model.creature import Creature
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.casting.components import NO_SPELLS
from tracker.rules.casting.stored_spells import count_use
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.effects import (
    EFFECT_ENDED,
    apply_condition,
    bonus,
    end_openly,
)
from tracker.rules.creature.holdings import gains
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.features import Feature, Has
from tracker.rules.harm.saves import SAVE_MODIFIERS, Peril
from tracker.rules.turns.economy import FORBIDS, Cost, Deed, of_actor
from tracker.rules.turns.rounds import FIGHT_BEGINS
from tracker.rules.turns.timeline import FIGHT_ENDS
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.presets import Preset, apply_named
from tracker.srd.classes.gifts import class_feature

RAGE = class_feature("Rage", "+4 Strength and Constitution, once in a fight, then fatigue.")
GREATER_RAGE = class_feature("Greater Rage", "Its rage gives +6.")
MIGHTY_RAGE = class_feature("Mighty Rage", "Its rage gives +8.")
TIRELESS_RAGE = class_feature("Tireless Rage", "Its rage leaves no fatigue.")
INDOMITABLE_WILL = class_feature("Indomitable will", "In a rage, +4 on Will against enchantments.")
RAGING = Feature("Raging", "It has no patience for spells or finesse.", kind="effect")
TOUGH_HIDE = class_feature(
    "Barbarian's damage reduction",
    "Takes less from every weapon.",
    modifiers=lambda has: [bonus("dr", has.amount)],
)
gains("barbarian", 1, RAGE)
gains("barbarian", 7, lambda level: f"{TOUGH_HIDE} {(level - 4) // 3}")
gains("barbarian", 11, GREATER_RAGE)
gains("barbarian", 14, INDOMITABLE_WILL)
gains("barbarian", 17, TIRELESS_RAGE)
gains("barbarian", 20, MIGHTY_RAGE)

_SPENT = "rage in this fight"
_PATIENT = ("expertise", "tumble", "search", "disable", "feint", "hide")


def _degree(name: str, strength: int, will: int) -> Preset:
    terms = f"+{strength} Str and Con, +{will} morale Will, -2 AC"
    gives = Gives(terms, flags=(NO_SPELLS,), grants=(RAGING.name,))
    return Preset(name, gives, lambda it: 3 + it.modifier("con"))


_DEGREES = {
    MIGHTY_RAGE: _degree("mighty rage", 8, 4),
    GREATER_RAGE: _degree("greater rage", 6, 3),
    RAGE: _degree("rage", 4, 2),
}


def _fly_into_a_rage(fight: Fight, use: Use) -> None:
    barbarian = profile(fight, use.user)
    best = next(filter(barbarian.having, _DEGREES), RAGE)
    count_use(fight, use.user, _SPENT)
    apply_named(fight, use.user, _DEGREES[best].name)


def _once_in_a_fight(fight: Fight, use: Use) -> Iterator[str]:
    it = profile(fight, use.user)
    if {_SPENT, use.power.counted_as} <= set(it.creature.used):
        yield f"{it} can rage only once in a fight."


@usable(RAGE, Cost.FREE)
def _rage(has: Has, it: Profile) -> Usable:
    return Usable(
        _fly_into_a_rage,
        per_day=has.per_day or 1 + it.classes.get("barbarian", 0) // 4,
        hindrances=_once_in_a_fight,
    )


class EndRage(Deed, frozen=True, kw_only=True):
    """End its rage early. It is then fatigued, as when the rage runs out."""

    verb = "endrage"
    title = "End rage"
    menu = "Powers"
    cost = Cost.FREE
    needs = RAGING

    def carry_out(self, fight: Fight) -> None:
        if (has := profile(fight, self.actor).having(RAGING)) and has.effect:
            end_openly(fight, has.effect)


@RAGING.on(FORBIDS, of_actor)
def no_patience(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    if deed.verb in _PATIENT:
        yield f"{fight.creature(deed.actor)} is in a rage, and has no patience for that."


@INDOMITABLE_WILL.on(SAVE_MODIFIERS, own)
def _indomitable(has: Has, fight: Fight, id: Id, peril: Peril) -> Iterator[Modifier]:
    if peril.save == "will" and "enchantment" in peril.kinds and profile(fight, id).having(RAGING):
        yield Modifier(4, has.title)


@EFFECT_ENDED.add
def _tire(fight: Fight, effect: Effect) -> None:
    """A spell of the same name, which has a caster, leaves no fatigue."""
    if not effect.source and any(effect.name.lower() == each.name for each in _DEGREES.values()):
        it = profile(fight, effect.on)
        if not it.dead and not it.having(TIRELESS_RAGE):
            apply_condition(fight, it.id, "fatigued", source=it.id)


@FIGHT_ENDS.add
def _catch_breath(fight: Fight) -> None:
    """A rage and its fatigue both end with the encounter."""
    for it in [profile(fight, each.id) for each in fight.all(Creature) if _SPENT in each.used]:
        for effect in it.effects:
            if RAGING.name in effect.features:
                fight.log("{} calms down.", it.creature)
                fight.remove(effect.id)
            elif (effect.name, effect.source) == ("fatigued", it.id):
                end_openly(fight, effect)
    _afresh(fight)


@FIGHT_BEGINS.add
def _afresh(fight: Fight) -> None:
    for each in fight.all(Creature):
        if _SPENT in each.used and not profile(fight, each.id).having(RAGING):
            fight.update(each.id, used=tuple(name for name in each.used if name != _SPENT))

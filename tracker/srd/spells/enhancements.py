"""Spells that make creatures stronger, faster, braver, larger or smaller."""

from collections.abc import Iterable

from tracker.engine.fight import Fight
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.sheet import SIZES
from tracker.model.spell import Origin
from tracker.rules.casting.components import NO_SPELLS
from tracker.rules.casting.zones import end_origin
from tracker.rules.creature.effects import RAN_OUT, TURNED_HOSTILE, effects_on, rounds_left
from tracker.rules.creature.immunity import immune_to
from tracker.rules.creature.profile import AT_MOST_DOUBLE, Profile, own
from tracker.rules.features import Has
from tracker.rules.harm.damage import DAMAGED, Hurting
from tracker.rules.turns.economy import FORBIDS, of_actor
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting, of_effect
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HELPS, All, Choice, Forecast, If, Step
from tracker.rules.vocabulary.times import HOUR
from tracker.rules.vocabulary.who import Test, foe
from tracker.rules.vocabulary.wounds import Cure
from tracker.srd.classes.barbarian import no_patience

for _name, _ability in {
    "bear's endurance": "Con",
    "bull's strength": "Str",
    "cat's grace": "Dex",
    "eagle's splendor": "Cha",
    "fox's cunning": "Int",
    "owl's wisdom": "Wis",
}.items():
    for _degree in ("", "mass "):
        Entry(_degree + _name, Save(Gives(f"+4 enhancement {_ability}")))

Entry(
    "aid", Gives("+1 morale attack and saves against fear, {1d8 + 1/level (max 10)} temporary hp")
)
Entry("bless", Gives("+1 morale attack and saves against fear", opposes=("bane",)))
Entry("divine favor", Gives("+{1/3 levels (max 6)} luck attack and damage"))
Entry("expeditious retreat", Gives("+30 enhancement land speed"))
Entry("false life", Gives("{1d10 + 1/level (max 10)} temporary hp"))
Entry(
    "good hope",
    Save(Gives("+2 morale attack, damage, saves and checks", opposes=("crushing despair",))),
)
Entry(
    "haste",
    Save(
        Gives(
            "+1 attack, +1 dodge AC and Reflex, +30 enhancement speed, extra attack",
            flags=(AT_MOST_DOUBLE,),
            opposes=("slow",),
        )
    ),
)
Entry("heroism", Save(Gives("+2 morale attack, saves and skills")))
Entry(
    "greater heroism",
    Save(
        Gives(
            "+4 morale attack, saves and skills, {1/level (max 20)} temporary hp",
            flags=immune_to("fear"),
        )
    ),
)
Entry("jump", Save(Gives("+{10 + 10/4 levels after 1 (max 20)} enhancement Jump")))
Entry("longstrider", Gives("+10 enhancement land speed"))
Entry(
    "prayer",
    If(
        foe,
        Gives("-1 attack, damage, saves and skills"),
        otherwise=Gives("+1 luck attack, damage, saves and skills"),
    ),
)
Entry("virtue", Save(Gives("1 temporary hp")))


def _full_base_attack(it: Profile) -> str:
    return f"+{max(0, it.hit_dice - it.at_rest.bab)} enhancement base attack"


def _divine_power(impact: Impact, it: Profile) -> str:
    return f"{_full_base_attack(it)}, +6 enhancement Str, {{1/level}} temporary hp"


def _transformation(impact: Impact, it: Profile) -> str:
    scores = "+4 enhancement Str, Dex and Con"
    return f"{_full_base_attack(it)}, {scores}, +4 natural AC, +5 competence Fortitude"


Entry("divine power", Gives(_divine_power))
Entry("transformation", Gives(_transformation, flags=(NO_SPELLS,)))

RAGE = Lasting("rage", "+2 morale Str and Con, +1 morale Will, -2 AC", flags=(NO_SPELLS,))
Entry("rage", RAGE, unaffected={"it is unwilling": foe})


RAGE.on(FORBIDS, of_actor)(no_patience)


def _larger_than(size: str) -> Test:
    return lambda _, it: SIZES.index(it.at_rest.size) > SIZES.index(size)


def _tiny_or_less(impact: Impact, it: Profile) -> bool:
    return not _larger_than("tiny")(impact, it)


def _animal_growth(impact: Impact, it: Profile) -> str:
    growth = (
        f"+1 size size, +8 size Str, +4 size Con, -2 size Dex, +{it.body.natural + 2} natural AC"
    )
    return f"{growth}, +4 resistance saves, DR 10/magic"


def _righteous_might(impact: Impact, it: Profile) -> str:
    """A neutral caster channels positive energy unless it chooses otherwise."""
    negative = "evil" in it.kinds or (impact.origin.choice == "negative" and "good" not in it.kinds)
    level = impact.origin.caster_level
    reduction = f"DR {5 + 5 * (level >= 12) + 5 * (level >= 15)}/{'good' if negative else 'evil'}"
    return f"+1 size size, +8 size Str, +4 size Con, +4 natural enhancement AC, {reduction}"


_GROWN, _SHRUNK = "+1 size size, +2 size Str, -2 size Dex", "-1 size size, -2 size Str, +2 size Dex"
for _degree in ("", "mass "):
    _reducing = "reduce person", "mass reduce person"
    _enlarging = "enlarge person", "mass enlarge person"
    Entry(f"{_degree}enlarge person", Save(Gives(_GROWN, opposes=_reducing)))
    Entry(f"{_degree}reduce person", Save(Gives(_SHRUNK, opposes=_enlarging)))
Entry(
    "reduce animal",
    Gives(_SHRUNK),
    unaffected={
        "it is unwilling": foe,
        "it is too large": _larger_than("huge"),
        "it is too small": _tiny_or_less,
    },
)
Entry(
    "animal growth",
    Save(Gives(_animal_growth)),
    unaffected={"it is too large": _larger_than("gargantuan")},
)
Entry(
    "righteous might",
    Choice({"positive": Gives(_righteous_might), "negative": Gives(_righteous_might)}),
)

FEASTING = Lasting("feasting")
_FED = All(
    Cure("sickened", "nauseated", effects=("disease",)),
    Gives(
        "+1 morale attack and Will, {1d8 + 1/2 levels (max 10)} temporary hp",
        flags=immune_to("poison", "fear"),
    ),
)


class _Feast(Step):
    """An hour at the table comes before its good, which metamagic lengthens alone."""

    def affect(self, impact: Impact, it: Profile) -> None:
        whole = Impact(impact.fight, impact.origin, HOUR + (impact.rounds or 0))
        Gives().affect(whole, it)
        FEASTING.affect(Impact(impact.fight, impact.origin, HOUR), it)

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        return HELPS

    def parts(self, origin: Origin | None) -> Iterable[Step]:
        return (_FED,)


Entry("heroes' feast", _Feast())


@FEASTING.on(RAN_OUT, of_effect)
def _eaten(has: Has, fight: Fight, effect: Effect) -> None:
    """The spell's own effect has so far only kept its time."""
    for timer in effects_on(fight, effect.on):
        rounds = rounds_left(fight, timer.ends) if timer.ends else 0
        if timer.origin and timer.origin == effect.origin and rounds > 0:
            fight.remove(timer.id)
            _FED.apply(Impact(fight, timer.origin, rounds), [effect.on])


def _interrupted(has: Has, fight: Fight, id: Id, *_: int) -> None:
    if has.effect and has.effect.origin:
        end_origin(fight, has.effect.origin.id)


FEASTING.on(DAMAGED, own, Hurting.FEATURES)(_interrupted)
FEASTING.on(TURNED_HOSTILE, own)(_interrupted)

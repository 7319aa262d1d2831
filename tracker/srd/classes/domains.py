"""The powers that a cleric's domains grant. The Destruction domain's is with the smites."""

from collections.abc import Iterator
from dataclasses import replace

from tracker.engine.fight import REROLLS, Fight
from tracker.engine.rolling import Ask, Result
from tracker.model.creature import PARTY
from tracker.model.dice import D20
from tracker.model.effect import Effect, flagged
from tracker.model.record import Id
from tracker.model.sheet import Sheet
from tracker.rules.attacks.does import Does
from tracker.rules.casting.cast_spell import CASTER_LEVEL
from tracker.rules.casting.item_spells import AS_A_WIZARD
from tracker.rules.casting.stored_spells import count_use
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.checks import chance_to_succeed, meets, succeeds
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import add_effect, bonus, end_openly
from tracker.rules.creature.holdings import IMPLIED
from tracker.rules.creature.left_to_gm import LEFT_TO_GM
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.features import Feature, Has
from tracker.rules.harm.damage import Remains, kill
from tracker.rules.harm.saves import SAVE_ROLLED, Saving
from tracker.rules.turns.economy import Cost
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary.entries import entry_named
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, apply_effect
from tracker.rules.vocabulary.steps import HARMS, Do, If, within
from tracker.rules.vocabulary.who import living
from tracker.srd.classes.gifts import (
    HOUR,
    arms_length,
    class_feature,
    level_in,
    magical_feature,
    points_left,
    spell_origin,
)
from tracker.srd.classes.turning import (
    TURN_UNDEAD,
    UNDEAD_POOL,
    Turning,
    is_cleric,
    turning_level,
    turnings_a_day,
)

_OPPOSED = {"air": "earth", "earth": "air", "fire": "water", "water": "fire"}
_FAVORED = {"Chaos": "chaotic", "Evil": "evil", "Good": "good", "Law": "lawful"}
_FAVORED |= {"Healing": "healing", "Knowledge": "divination"}
_LUCKY, _FREEDOM = "good fortune", "freedom of movement"

DEATH = magical_feature(
    "Death domain", "Once a day, a touch kills the living if 1d6 a level meets their hit points."
)
LUCK = class_feature(
    "Luck domain",
    "Once a day it calls on good fortune, at any time: its next failed d20 is rolled again.",
)
PLANT = magical_feature("Plant domain", "Rebukes and commands plant creatures.")
PROTECTION = magical_feature(
    "Protection domain", "Once a day, a touch adds its level to a creature’s next save in the hour."
)
WARDED = Feature("Protective ward", "It ends with the next save.", kind="effect")
STRENGTH = magical_feature("Strength domain", "Once a day, adds its level to Strength for a round.")
SUN = magical_feature("Sun domain", "Once a day, a turning destroys all that it would turn.")
TRAVEL = magical_feature(
    "Travel domain", "Slips free of magic that holds or slows it, for a round a day for each level."
)
WAR = class_feature("War domain", "Weapon Focus with its deity’s weapon.", standing="included")
class_feature(
    "Magic domain",
    "Uses wands and scrolls as a wizard of half its level.",
    flags=(AS_A_WIZARD,),
)
class_feature("Animal domain", "Speaks with animals once a day.", standing="no bearing")
class_feature("Trickery domain", "More class skills.", standing="no bearing")
for _domain, _kind in _FAVORED.items():
    class_feature(
        f"{_domain} domain",
        f"Casts {_kind} spells at +1 caster level.",
        modifiers=lambda _, kind=_kind: [bonus(f"{CASTER_LEVEL} {kind}", 1)],
    )


@IMPLIED.add
def _granted(sheet: Sheet) -> list[str]:
    return [f"{each} domain" for each in sheet.domains] if is_cleric(sheet) else []


@LEFT_TO_GM.add
def _deitys_weapon(it: Profile) -> Iterator[str]:
    if it.having(WAR) and all(has.key != "weapon focus" for has in it.features):
        yield "war domain: add Weapon Focus with its deity’s weapon to its feats"


def _elemental(has: Has, it: Profile) -> Iterator[Usable]:
    element, level = has.key.split()[0], level_in(it, "cleric")
    yield Turning(it, level, _OPPOSED[element]).turns(f"turn {_OPPOSED[element]}", has.key)
    yield from Turning(it, level, element).rebukes(element, has.key)


for _element, _other in _OPPOSED.items():
    _help = f"Turns {_other} creatures, and rebukes, commands or bolsters {_element} creatures."
    usable(magical_feature(f"{_element.title()} domain", _help))(_elemental)


@usable(PLANT)
def _plants(has: Has, it: Profile) -> Usable:
    return next(Turning(it, level_in(it, "cleric"), "plant").rebukes("plants", has.key))


@usable(SUN)
def _greater_turning(has: Has, it: Profile) -> Iterator[Usable]:
    if not (turns := it.having(TURN_UNDEAD)):
        return
    turning = Turning(it, turning_level(turns, it))

    def perform(fight: Fight, use: Use) -> None:
        count_use(fight, it.id, UNDEAD_POOL)
        turning.turn(fight, use, greater=True)

    def hindrances(fight: Fight, use: Use) -> Iterator[str]:
        if not points_left(it, UNDEAD_POOL, turns.per_day or turnings_a_day(it)):
            yield f"{it} has no turning left today."

    yield Usable(perform, name="greater turning", per_day=1, hindrances=hindrances)


@usable(DEATH)
def _death_touch(has: Has, it: Profile) -> Usable:
    def slay(impact: Impact, victim: Profile) -> None:
        rolled = impact.amount(f"{level_in(it, 'cleric')}d6", "roll")
        if rolled >= victim.creature.hp + victim.temporary_hp:
            kill(impact.fight, victim.id, Remains.SLAIN)

    does = Does(If(living, Do(slay, HARMS)), traits="death", attack="melee touch")
    power = Usable(does, name="death touch", per_day=1, aimed="creature", hostile=True)
    return replace(power, feet=arms_length(it))


@usable(STRENGTH, Cost.FREE)
def _feat_of_strength(has: Has, it: Profile) -> Usable:
    surge = Gives(f"+{level_in(it, 'cleric')} enhancement Str", dispellable=False)
    return Usable(Does(surge, lasts="1 round"), name="feat of strength", per_day=1)


@usable(PROTECTION)
def _protective_ward(has: Has, it: Profile) -> Usable:
    ward = Gives(
        f"+{level_in(it, 'cleric')} resistance saves", dispellable=False, grants=(WARDED.name,)
    )
    power = Usable(Does(ward, lasts=f"{HOUR} rounds"), name="protective ward", per_day=1)
    return replace(power, aimed="creature", feet=arms_length(it))


@WARDED.on(SAVE_ROLLED, own)
def _spend_the_ward(has: Has, fight: Fight, id: Id, saving: Saving) -> None:
    if has.effect:
        end_openly(fight, has.effect)


def call_on_luck(fight: Fight, use: Use) -> None:
    add_effect(fight, Effect(on=use.user, name=_LUCKY, flags=(_LUCKY,)))


@usable(LUCK, Cost.FREE)
def _good_fortune(has: Has, it: Profile) -> Usable:
    return Usable(call_on_luck, name=_LUCKY, per_day=1, any_time=True)


@REROLLS.add
def _reroll(fight: Fight, ask: Ask, result: Result) -> Result | None:
    for effect in fight.filed(Effect, flagged(_LUCKY)):
        made = succeeds(result) if ask.chance is chance_to_succeed else meets(result)
        if effect.on == ask.roller and ask.dice == D20 and ask.against and not made:
            fight.remove(effect.id)
            lucky = fight.creature(effect.on)
            fight.log("{} has a second chance.", lucky, secret=lucky.side != PARTY)
            return fight.roll(ask._replace(purpose=f"{ask.purpose} (again)"))
    return None


def _impedes(effect: Effect) -> bool:
    slowed = any(each.value < 0 and "speed" in each.stat for each in effect.modifiers)
    held = {"paralyzed", "entangled", Flag.HALF_SPEED, Flag.IMMOBILE}
    hinders = slowed or not held.isdisjoint((*effect.conditions, *effect.flags))
    return hinders and effect.origin is not None and effect.source != effect.on


def _go_free(fight: Fight, id: Id) -> None:
    it, entry = profile(fight, id), entry_named(_FREEDOM)
    assert entry
    freedom, impact = (
        next(within(entry.step, Gives)),
        Impact(fight, spell_origin(it, _FREEDOM, 1), 1),
    )
    apply_effect(fight, freedom.effect(impact, it, freedom.terms_for(impact, it)))


@usable(TRAVEL, Cost.FREE)
def _freedom(has: Has, it: Profile) -> Usable:
    rounds = level_in(it, "cleric")
    return Usable(lambda fight, use: _go_free(fight, use.user), name=_FREEDOM, per_day=rounds)


@TRAVEL.on(TURN_BEGINS, own, TurnStart.CASTING)
def _slip_free(has: Has, fight: Fight, id: Id) -> None:
    it = profile(fight, id)
    if any(map(_impedes, it.effects)) and points_left(it, _FREEDOM, level_in(it, "cleric")):
        count_use(fight, id, _FREEDOM)
        _go_free(fight, id)
        fight.settle()


ONLY_WITH = "cleric", _LUCKY

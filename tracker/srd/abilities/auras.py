"""Frightful presence, stench and the other auras that call for a save."""

from typing import Any

from tracker.engine.fight import Fight
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.resolve import ATTACK_OVER, DECLARED
from tracker.rules.casting.powers import UsePower
from tracker.rules.casting.usables import Usable
from tracker.rules.creature.ability_figures import figures_of, lacks_figures
from tracker.rules.creature.effects import end_openly
from tracker.rules.creature.holders import holders
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.features import Has
from tracker.rules.movement.walking import ENTERED, Arriving
from tracker.rules.space.ground import near
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import ACTING, Deed, of_actor
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary.afflictions import DELAYS_POISON
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import ByHitDice, Step
from tracker.rules.vocabulary.who import (
    all_of,
    flagged,
    foe,
    in_condition,
    living,
    none_of,
    of_kind,
)
from tracker.rules.vocabulary.wounds import POISON, Harm
from tracker.srd.abilities.kit.declaring import ability, power, supernatural
from tracker.srd.abilities.kit.exposure import (
    PROOF,
    SENSIBLE_FEET,
    Exposure,
    looks_on,
    make_proof,
    radiates,
)
from tracker.srd.abilities.kit.kinship import demon, devil, hag
from tracker.srd.abilities.kit.steps import (
    FEAR,
    AsSpell,
    Printed,
    around_it,
    as_fear,
    caster_level,
    harms,
    lasts,
    printed_in,
)

FRIGHTFUL_PRESENCE = ability(
    "Frightful presence",
    "When it attacks or flies overhead, foes of fewer Hit Dice save or are shaken, or with up to "
    "4 Hit Dice panic. One save lasts a day. Dragons ignore each other’s.",
    "dc",
)
FEAR_AURA = supernatural(
    "Fear aura",
    "Foes who come near save against the spell fear. One save lasts a day.",
    "dc",
    "feet",
)
DESPAIR = supernatural("Despair", "Whoever first sees it saves or is paralyzed with fear.", "dc")
STENCH = ability(
    "Stench", "The living who come near save or are sickened, as by a poison.", "dc", "feet"
)
MENACE = supernatural(
    "Aura of menace",
    "Foes within 20 feet save or take −2 on attacks, AC and saves until they hit it.",
    "dc",
)
UNNATURAL_AURA = supernatural("Unnatural aura", "Animals panic while they are within 30 feet.")
HORRIFIC_APPEARANCE = supernatural(
    "Horrific appearance", "Whoever first sees it saves or takes ability damage.", "dc", "harm"
)
BABBLE = supernatural("Babble", "Those who hear it save or are fascinated.", "dc", "feet")
FIERY_AURA = ability(
    "Fiery aura", "Whoever begins a turn near it saves or is burned.", "dc", "feet", "harm"
)
_USUAL_FEET, _WEAK = 30, 4


def _still_near(impact: Impact, it: Profile) -> bool:
    user = impact.caster
    if not user or user.dead or not (user.creature.at and it.creature.at):
        return False
    return distance(user, it) <= (printed_in(impact).feet or _USUAL_FEET)


def _while_near(name: str, terms: str, **more: Any) -> Lasting:
    return Lasting(name, terms, holds=_still_near, **more)


OVERAWED = _while_near("frightful presence", "shaken")


def _frighten(has: Has, fight: Fight, id: Id, *_: object) -> None:
    it, figures = profile(fight, id), figures_of(has)
    if lacks_figures(has):
        return
    rounds = lasts(has, "5d6 rounds")
    panic, shaken = (Gives(each, rounds) for each in ("panicked", "shaken"))
    endless = figures.condition and not figures.lasts
    failed: Step = OVERAWED if endless else ByHitDice({_WEAK: panic}, otherwise=shaken)

    def lesser(impact: Impact, other: Profile) -> bool:
        kindred = it.type == other.type == "dragon"
        return other.hit_dice < it.hit_dice and not (kindred or other.is_("unconscious"))

    does = Printed(has, Save(failed, made=PROOF), save="Will negates", traits=FEAR)
    Exposure(does, figures.feet or figures.range or _USUAL_FEET, all_of(foe, lesser)).meet(
        fight, it
    )


FRIGHTFUL_PRESENCE.on(DECLARED, own)(_frighten)


@FRIGHTFUL_PRESENCE.on(ACTING, of_actor)
def _with_its_whole_body(has: Has, fight: Fight, deed: Deed) -> None:
    """A crush or a tail sweep is aimed at a square, so is declared on nobody."""
    if isinstance(deed, UsePower) and deed.where and deed.power in ("crush", "tail sweep"):
        _frighten(has, fight, deed.actor)


@FRIGHTFUL_PRESENCE.on(ENTERED, own, Arriving.FEATURES)
def _overhead(has: Has, fight: Fight, id: Id) -> bool:
    it = profile(fight, id)
    if any(each.creature.height < it.creature.height for each in near(fight, it.space, 0)):
        _frighten(has, fight, id)
    return False


def _fear_of(has: Has, it: Profile) -> Printed:
    return Printed(has, as_fear(f"{caster_level(has, it)} rounds", PROOF), traits=FEAR)


@radiates(FEAR_AURA)
def _dread(has: Has, it: Profile) -> Exposure | None:
    """One with daily uses is a power."""
    figures = figures_of(has)

    def catches(impact: Impact, other: Profile) -> object:
        if "under 5 hd" in figures.words:
            return other.hit_dice <= _WEAK and looks_on(impact, other)
        return not (devil(impact, it) and devil(impact, other))

    exposure = Exposure(_fear_of(has, it), figures.feet, all_of(foe, living, catches))
    return None if figures.per_day else exposure


@power(FEAR_AURA)
def _burst_of_fear(has: Has, it: Profile) -> list[Usable]:
    figures = figures_of(has)
    does = Printed(has, as_fear(f"{caster_level(has, it)} rounds"), traits=FEAR)
    return [around_it(does, figures.feet)] if figures.per_day else []


@radiates(DESPAIR)
def _despair(has: Has, it: Profile) -> Exposure:
    frozen = Gives("paralyzed", lasts(has, "1d4 rounds"))
    does = Printed(has, Save(frozen, PROOF, made=PROOF), save="Will negates", traits=FEAR)
    return Exposure(
        does, figures_of(has).feet or SENSIBLE_FEET, all_of(foe, looks_on), by_sight=True
    )


@radiates(HORRIFIC_APPEARANCE)
def _revolt(has: Has, it: Profile) -> Exposure:
    """A hag's spares hags, and works only once."""
    figures = figures_of(has)
    does = Printed(has, Save(*harms(figures.harm), PROOF, made=PROOF), save="Fortitude negates")

    def kindred(impact: Impact, other: Profile) -> object:
        return hag(impact, it) and hag(impact, other)

    return Exposure(
        does,
        figures.feet or SENSIBLE_FEET,
        all_of(living, looks_on, none_of(kindred)),
        by_sight=True,
    )


_RETCHING = Gives("nauseated", flags=(POISON,))
CHOKING = _while_near("stench", "nauseated", flags=(POISON,), then=_RETCHING.lasting("1d4 rounds"))
QUEASY = _while_near("queasiness", "sickened", flags=(POISON,))


@radiates(STENCH)
def _reek(has: Has, it: Profile) -> Exposure:
    """One that nauseates does so while they stay, and sickens even those who save."""
    figures = figures_of(has)
    sick = Gives("sickened", lasts(has, "10 rounds"), flags=(POISON,))
    strong = figures.condition == "nauseated"
    save = Save(CHOKING, made=(QUEASY, PROOF)) if strong else Save(sick, made=PROOF)

    def kindred(impact: Impact, other: Profile) -> object:
        return demon(impact, it) and demon(impact, other)

    does = Printed(has, save, save="Fortitude negates", traits=f"{POISON}, gas")
    return Exposure(does, figures.feet, all_of(living, none_of(kindred, flagged(DELAYS_POISON))))


MENACED = Lasting("aura of menace", "-2 attack, AC and saves", lasts="24 hours")


@radiates(MENACE)
def _menace(has: Has, it: Profile) -> Exposure:
    does = Printed(has, Save(MENACED, made=PROOF), save="Will negates")
    return Exposure(does, figures_of(has).feet or 20, foe)


@MENACED.on(ATTACK_OVER, of_attacker)
def _break_the_menace(has: Has, fight: Fight, attack: Attack) -> None:
    if has.effect and attack.landed and attack.target == has.effect.source:
        end_openly(fight, has.effect)
        make_proof(fight, attack.attacker, attack.target, has.effect.name)


SPOOKED = _while_near("unnatural aura", "panicked")


@radiates(UNNATURAL_AURA)
def _spook(has: Has, it: Profile) -> Exposure:
    return Exposure(Printed(has, SPOOKED, traits="fear"), _USUAL_FEET, of_kind("animal"))


@radiates(BABBLE)
def _mutter(has: Has, it: Profile) -> Exposure:
    rapt = Save(AsSpell("hypnotism", lasts(has, "2d4 rounds")), made=PROOF)
    does = Printed(has, rapt, save="Will negates", traits="sonic, mind-affecting, compulsion")
    return Exposure(does, figures_of(has).feet, none_of(in_condition("deafened", "confused")))


@TURN_BEGINS.during(TurnStart.HEAT)
def _swelter(fight: Fight, id: Id) -> None:
    for it, has in holders(fight, FIERY_AURA):
        if it.id != id and not lacks_figures(has):
            figures = figures_of(has)
            burn = Save(*(Harm(f"{each.dice} fire") for each in figures.harm))
            Exposure(Printed(has, burn, traits="fire"), figures.feet, living).meet(fight, it, id)


ONLY_WITH = (FIERY_AURA,)

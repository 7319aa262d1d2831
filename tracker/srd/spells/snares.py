"""Areas that catch, hold or trip whoever is in them."""

import dataclasses

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect, Until
from tracker.model.encounter import Clock
from tracker.model.zone import SpellArea
from tracker.rules.casting.zone_forces import RESISTS_GRAPPLE, outgrapples
from tracker.rules.casting.zone_steps import Aura, Wading, Zone
from tracker.rules.casting.zones import end_zone, is_free, moves_freely, occupants
from tracker.rules.creature.checks import ask_skill, log_outcome, meets
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import (
    EFFECT_ENDED,
    When,
    add_effect,
    effects_named,
    end_openly,
    knock_down,
)
from tracker.rules.creature.gear import drop_weapon
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.features import Has
from tracker.rules.harm.objects import Sturdy
from tracker.rules.turns.economy import ACTED, Cost, Deed, of_actor
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Escape, Gives, Lasting, impact_of, of_effect
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, All, Do, Forecast, If, Step
from tracker.rules.vocabulary.who import foe, in_condition, none_of
from tracker.rules.vocabulary.wounds import Harm
from tracker.srd.flames import PutOut

_SOLID = {"it is incorporeal": in_condition("incorporeal")}

STUCK = Lasting("web", "immobile", escape=Escape(strength=20, artist=25))
Entry(
    "web",
    Zone(
        appears=If(none_of(is_free), Save(STUCK)),
        inside=Gives(lambda _, it: "" if moves_freely(it) else "entangled"),
        cover=(5, 20),
        wading=Wading(10, artist=True, required=False),
        flammable=Harm("2d4 fire"),
        dice=True,
        look="web",
    ),
    unaffected=_SOLID,
    left="A plain move through it is allowed, at half speed. For the book’s check, use wade.",
)

_ENTANGLED = Lasting("entangle", "entangled, immobile", escape=Escape(20, 20, moves=True))
GRASP = If(none_of(is_free), Save(_ENTANGLED, save="Reflex negates"))
Entry(
    "entangle",
    Zone(appears=GRASP, enters=GRASP, each_round=GRASP, slows=True, height=5, look="thorns"),
    unaffected=_SOLID,
)

_SLIP = If(none_of(in_condition("prone")), Save(Gives("prone")))
_BALANCED = "balancing"


def _balance(impact: Impact, it: Profile) -> bool:
    """One check covers a turn's walking. Failure stops it, and by 5 or more fells it."""
    fight = impact.fight
    if it.is_("prone") or it.creature.height or effects_named(fight, it.id, _BALANCED):
        return False
    result = fight.roll(ask_skill(fight, it.id, "balance", difficulty(10)))
    log_outcome(fight, result, meets(result))
    flags = () if meets(result) else (Flag.IMMOBILE,)
    until = (Until(When.TURN_ENDS, it.id),)
    add_effect(fight, Effect(on=it.id, name=_BALANCED, flags=flags, quiet=True, until=until))
    if result.total <= 5:
        knock_down(fight, it.id)
    elif not meets(result) and impact.traits.throw:
        _SLIP.apply(impact, [it.id])
    return not meets(result)


GREASED = Lasting("greased grip")


def _let_slip(impact: Impact, it: Profile) -> None:
    for weapon in it.creature.holding[:1]:
        drop_weapon(impact.fight, it.id, weapon)


def _slippery(impact: Impact, it: Profile, effect: Effect) -> Effect:
    return replace(effect, note=next(iter(it.creature.holding), ""))


def _hard_to_hold(impact: Impact, it: Profile, effect: Effect) -> Effect:
    slick = replace(effect.modifiers[0], stat=RESISTS_GRAPPLE)
    return replace(effect, modifiers=(*effect.modifiers, slick))


_FUMBLE = Save(Do(_let_slip, HARMS))


@GREASED.on(ACTED, of_actor)
def _keep_hold(has: Has, fight: Fight, deed: Deed, cost: Cost) -> None:
    """One save covers a round in which it acts with the greased weapon in hand."""
    effect = has.effect
    held = effect and effect.note in fight.creature(effect.on).holding
    if effect and held and effect.amount != (round := fight.one(Clock).round + 1):
        fight.put(replace(effect, amount=round))
        _FUMBLE.apply(impact_of(fight, effect), [effect.on])


GREASED.shape = _slippery
_ON_GEAR = If(
    foe,
    Save(GREASED, Do(_let_slip, HARMS)),
    otherwise=Gives("+10 circumstance escape artist", shape=_hard_to_hold),
)
Entry(
    "grease",
    Zone(
        appears=If(lambda impact, _: impact.zone, _SLIP, otherwise=_ON_GEAR),
        each_round=_SLIP,
        each_step=_balance,
        slows=True,
        height=5,
        look="grease",
    ),
    unaffected=_SOLID,
    or_target=True,
)
_DAMP = PutOut()


def _soak(impact: Impact, area: SpellArea) -> None:
    _DAMP.once(dataclasses.replace(impact, squares=frozenset(area.squares)))
    _DAMP.apply(impact, [it.id for it in occupants(impact.fight, area)])


def _slither(impact: Impact, it: Profile) -> bool:
    _DAMP.affect(impact, it)
    return _balance(impact, it)


Entry(
    "sleet storm",
    Zone(begins=_soak, acts=_soak, hides="fog", each_step=_slither, slows=True, look="ice"),
)


def tied_with(cord: Sturdy, bound: Lasting) -> Step:
    """The cord goes with whomever it binds, and can be attacked. Neither outlasts the other."""

    def part(impact: Impact, area: SpellArea) -> None:
        fight = impact.fight
        for effect in (
            bound.effects_on(profile(fight, area.around)) if fight.exists(area.around) else ()
        ):
            end_openly(fight, effect)

    loop = Aura(0, name=f"{bound.name} cord", sturdy=lambda _: cord, ending=part, look="thorns")

    @bound.on(EFFECT_ENDED, of_effect)
    def fall_away(has: Has, fight: Fight, effect: Effect) -> None:
        for area in fight.filed(SpellArea, effect.on):
            if area.kind == loop.name:
                end_zone(fight, area)

    return All(bound, loop)


_ROPED = tied_with(
    Sturdy(2, ac=10), Lasting("animate rope", "entangled", escape=Escape(strength=23, artist=20))
)
Entry("animate rope", Save(_ROPED, save="Reflex negates"), unaffected=_SOLID)


def _tentacles_win(impact: Impact, it: Profile, *, artist: bool = False) -> bool:
    terms = Modifier(impact.origin.caster_level, "caster level"), Modifier(8, "Strength and size")
    return outgrapples(impact, it, terms, artist=artist)


GRIPPED = Lasting(
    "black tentacles",
    "grappling",
    escape=Escape(
        cost=Cost.STANDARD,
        attempt=lambda impact, it, artist: not _tentacles_win(impact, it, artist=artist),
    ),
)
_CRUSH = Harm("1d6 + 4 bludgeoning")


def _grapple(impact: Impact, it: Profile) -> None:
    """The tentacles seize a creature, or crush one that they hold. They are Large."""
    if it.size_rank <= 2 and not moves_freely(it) and _tentacles_win(impact, it):
        (_CRUSH if GRIPPED.effects_on(it) else GRIPPED).apply(impact, [it.id])


_TENTACLES = Do(_grapple, Forecast(damage=4, harm=0.5, conditions=("grappling",)), dice=True)
Entry(
    "black tentacles",
    Zone(
        appears=_TENTACLES,
        enters=_TENTACLES,
        each_round=_TENTACLES,
        slows=True,
        height=10,
        look="tentacles",
    ),
    unaffected=_SOLID,
)

"""Areas that catch, hold or trip whoever is in them."""

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect, Until
from tracker.model.encounter import Clock
from tracker.rules.casting.zone_forces import outgrapples
from tracker.rules.casting.zone_steps import Wading, Zone
from tracker.rules.casting.zones import is_free, moves_freely
from tracker.rules.creature.checks import ask_skill, log_outcome, meets
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import When, add_effect, effects_named, knock_down
from tracker.rules.creature.gear import drop_weapon
from tracker.rules.creature.profile import Profile, own
from tracker.rules.creature.stacking import difficulty
from tracker.rules.features import Has
from tracker.rules.turns.economy import ACTED, Cost, Deed
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Escape, Gives, Lasting, impact_of
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, Do, Forecast, If
from tracker.rules.vocabulary.who import foe, in_condition, none_of
from tracker.rules.vocabulary.wounds import Harm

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

_ENTANGLED = Lasting("entangle", "entangled, immobile", escape=Escape(strength=20, artist=20))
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
        impact.fight.log("{} drops what it holds.", it.creature)
        drop_weapon(impact.fight, it.id, weapon)


def _slippery(impact: Impact, it: Profile, effect: Effect) -> Effect:
    return replace(effect, note=next(iter(it.creature.holding), ""))


_FUMBLE = Save(Do(_let_slip, HARMS))


@GREASED.on(ACTED, lambda fight, deed, cost: own(fight, deed.actor))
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
    otherwise=Gives("+10 circumstance escape artist, +10 circumstance grapple"),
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
Entry("sleet storm", Zone(hides="fog", each_step=_balance, slows=True, look="ice"))
_ROPED = Lasting("animate rope", "entangled", escape=Escape(strength=23, artist=20))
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

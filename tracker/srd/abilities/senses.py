"""Ways of seeing what ordinary eyes cannot, and of doing without eyes."""

from collections.abc import Callable, Iterator

from tracker.engine.fight import Fight
from tracker.model.light import FARTHEST_LIGHT
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.resolve import REROLLS_MISS
from tracker.rules.casting.usables import Usable
from tracker.rules.casting.zone_steps import SILENCED
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import bonus
from tracker.rules.creature.immunity import immune_to
from tracker.rules.creature.profile import Profile, mine, profile
from tracker.rules.features import Feature, Has
from tracker.rules.space.eyes import EYES, Eyesight, eyesight
from tracker.rules.space.ground import ground
from tracker.rules.space.land import afoot, underfoot
from tracker.rules.space.light import lighting
from tracker.rules.space.perception import (
    SENSES,
    VEILS,
    Hiding,
    Look,
    Sense,
    Veil,
    of_viewed,
    of_viewer,
)
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.lasting import Gives
from tracker.srd.abilities.kit.declaring import power, supernatural
from tracker.srd.abilities.kit.steps import Printed

SEE_INVISIBILITY = Feature(
    "See invisibility", "Sees the invisible.", kind="ability", flags=(Flag.SEES_INVISIBLE,)
)
BLINDSIGHT = Feature(
    "Blindsight",
    "Within its range, nothing conceals. Deafness or silence stops one that works by ear.",
    kind="ability",
)
KEEN_SCENT = Feature("Keen scent", "Notices creatures within 180 feet.", kind="ability")
INVISIBLE_IN_LIGHT = Feature(
    "Invisible in light",
    "Invisible wherever there is light. In the dark it glows, to be seen from 30 feet.",
    kind="ability",
)
SHADOW_BLEND = Feature(
    "Shadow blend",
    "Has total concealment wherever the ambient light is not bright, but not under daylight.",
    kind="ability",
)
TRUE_SIGHT = supernatural(
    "Concentrated true seeing", "A full round gives it true seeing, which it must keep up."
)
_USUAL, _TRUE_SEEING, _USUAL_BLINDSENSE, _SCENT, _KEEN_SCENT, _BESIDE = 60, 120, 30, 30, 180, 5
_DARK = Hiding.DARKNESS, Hiding.MAGICAL_DARKNESS
_ALL = tuple(kind for kind in Hiding if kind != Hiding.UTTER)
_BY_EAR = ("darkmantle", "destrachan", "yrthak", "whale", "orca", "porpoise", "grimlock")
_BY_WATER = ("shark", "sahuagin")


def _eyes(name: str, help: str, eyes: Callable[[Has], Eyesight], *also: str) -> Feature:
    feature = Feature(name, help, kind="ability", also=also)
    feature.on(EYES, mine)(lambda has, it: [eyes(has)])
    return feature


def _within(fight: Fight, look: Look, feet: int) -> bool:
    return look.feet <= feet and ground(fight).line_of_effect(look.viewer.space, look.there)


_eyes(
    "Low-light vision",
    "Sees twice as far by any light, and by moonlight as by day.",
    lambda _: Eyesight(dim=2),
    "lowlight vision",
    "low-light",
)
_eyes("Superior low-light vision", "Sees five times as far by any light.", lambda _: Eyesight(5))
_eyes(
    "Keen senses",
    "Sees four times as far by any light, and 120 feet with none.",
    lambda _: Eyesight(dim=4, dark=120),
)
_eyes(
    "Darkvision",
    "Sees with no light, as far as its range.",
    lambda has: Eyesight(dark=has.amount or _USUAL),
)
SEE_IN_DARKNESS = _eyes(
    "See in darkness",
    "Sees through any darkness, even a spell’s.",
    lambda _: Eyesight(dark=FARTHEST_LIGHT),
)
TRUE_SEEING = _eyes(
    "True seeing",
    "Within 120 feet, sees through darkness, invisibility and illusions.",
    lambda _: Eyesight(dark=_TRUE_SEEING),
)
Feature(
    "All-around vision",
    "Cannot be flanked, and has +4 on Spot and Search.",
    kind="ability",
    flags=immune_to("flanking"),
    modifiers=lambda _: [bonus("spot", 4, "racial"), bonus("search", 4, "racial")],
)


@SEE_IN_DARKNESS.on(SENSES, of_viewer)
def _see_in_darkness(has: Has, fight: Fight, look: Look) -> Iterator[Sense]:
    yield Sense("sight in darkness", _DARK)


@TRUE_SEEING.on(SENSES, of_viewer)
def _true_seeing(has: Has, fight: Fight, look: Look) -> Iterator[Sense]:
    if look.feet <= _TRUE_SEEING:
        yield Sense(has.title, (*_DARK, Hiding.INVISIBILITY, Hiding.ILLUSION))


def _blindsight_feet(has: Has, it: Profile) -> int:
    deaf = it.is_("deafened") or SILENCED in it.flags
    return 0 if deaf and it.body.is_a(*_BY_EAR) else has.amount or _USUAL


@BLINDSIGHT.on(EYES, mine)
def _needs_no_eyes(has: Has, it: Profile) -> Iterator[Eyesight]:
    yield Eyesight(blind=_blindsight_feet(has, it))


@BLINDSIGHT.on(SENSES, of_viewer)
def _blindsight(has: Has, fight: Fight, look: Look) -> Iterator[Sense]:
    if (feet := _blindsight_feet(has, look.viewer)) and _within(fight, look, feet):
        yield Sense(has.title, _ALL)


@BLINDSIGHT.on(REROLLS_MISS, of_attacker)
def _by_smell_alone(has: Has, fight: Fight, attack: Attack, cause: str) -> str:
    """A grimlock that cannot hear still fights as with Blind-Fight."""
    sniffs = profile(fight, attack.attacker).body.is_a("grimlock")
    return "its sense of smell" if sniffs and not attack.weapon.ranged else ""


LIFESENSE = _eyes(
    "Lifesense",
    "Blindsight, for living creatures alone.",
    lambda has: Eyesight(locates=has.amount or _USUAL),
)


@LIFESENSE.on(SENSES, of_viewer)
def _lifesense(has: Has, fight: Fight, look: Look) -> Iterator[Sense]:
    if not (look.other.lifeless or look.other.dead) and _within(fight, look, has.amount or _USUAL):
        yield Sense(has.title, _ALL)


BLINDSENSE = _eyes(
    "Blindsense",
    "Knows the square of whoever is within its range. A shark’s works only in water.",
    lambda has: Eyesight(locates=has.amount or _USUAL_BLINDSENSE),
)


@BLINDSENSE.on(SENSES, of_viewer)
def _blindsense(has: Has, fight: Fight, look: Look) -> Iterator[Sense]:
    """Ground that is not painted may be the sea."""
    spots = [*underfoot(fight, look.viewer), *underfoot(fight, look.other, look.there)]
    dry = any(spot.ground and "water" not in spot.ground for spot in spots)
    stranded = dry and look.viewer.body.is_a(*_BY_WATER)
    if not stranded and _within(fight, look, has.amount or _USUAL_BLINDSENSE):
        yield Sense(has.title, locates=True)


TREMORSENSE = _eyes(
    "Tremorsense",
    "Knows the square of whatever stirs on the ground within its range, even behind a wall.",
    lambda has: Eyesight(locates=has.amount or _USUAL),
)


@TREMORSENSE.on(SENSES, of_viewer)
def _tremorsense(has: Has, fight: Fight, look: Look) -> Iterator[Sense]:
    grounded = afoot(look.viewer) and afoot(look.other)
    if grounded and not look.other.helpless and look.feet <= (has.amount or _USUAL):
        yield Sense(has.title, locates=True, through_walls=True)


SCENT = _eyes(
    "Scent",
    "Notices foes within 30 feet in still air, and knows the square of one within 5.",
    lambda _: Eyesight(locates=_BESIDE),
)


@SCENT.on(SENSES, of_viewer)
def _scent(has: Has, fight: Fight, look: Look) -> Iterator[Sense]:
    if look.feet <= (has.amount or _SCENT) and not look.other.is_("incorporeal"):
        yield Sense(has.title, locates=_within(fight, look, _BESIDE))


@KEEN_SCENT.on(SENSES, of_viewer)
def _keen_scent(has: Has, fight: Fight, look: Look) -> Iterator[Sense]:
    if look.feet <= _KEEN_SCENT and not look.other.is_("incorporeal"):
        yield Sense(has.title)


@INVISIBLE_IN_LIGHT.on(VEILS, of_viewed)
def _invisible_in_light(has: Has, fight: Fight, look: Look) -> Iterator[Veil]:
    if not _glows_for(fight, look):
        yield Veil("invisibility", Hiding.INVISIBILITY)


@INVISIBLE_IN_LIGHT.on(SENSES, of_viewed)
def _glowing_outline(has: Has, fight: Fight, look: Look) -> Iterator[Sense]:
    if _glows_for(fight, look):
        yield Sense("its glow", (Hiding.DARKNESS,))


@SHADOW_BLEND.on(VEILS, of_viewed)
def _shadow_blend(has: Has, fight: Fight, look: Look) -> Iterator[Veil]:
    light, (x, y) = lighting(fight), look.there.corner
    if light.ambient_at(x, y) not in ("bright", "sunlight") and not light.day_on(look.there):
        yield Veil("shadows", Hiding.FOG)


def _glows_for(fight: Fight, look: Look) -> bool:
    lit = any(bits & levels.lit for bits, levels in lighting(fight).over(look.there))
    return not lit and look.feet <= (60 if eyesight(look.viewer).dim > 1 else 30)


@power(TRUE_SIGHT, Cost.FULL_ROUND)
def _peer(has: Has, it: Profile) -> Usable:
    """It lasts through the next turn, in which a standard action keeps it up."""
    sight = Gives(lasts="2 rounds", grants=("true seeing",))
    kept_up = any(each.name == has.key for each in it.effects)
    return Usable(Printed(has, sight), cost=Cost.STANDARD if kept_up else None)

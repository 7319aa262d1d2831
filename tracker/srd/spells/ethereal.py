"""Spells that put a creature on the Ethereal Plane, wholly or by fits."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.fight import Fight
from tracker.engine.hook import joined
from tracker.engine.rolling import Ask
from tracker.grid.paths import straight_line
from tracker.grid.squares import FEET_PER_SQUARE, Square
from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack, of_attacker, of_target
from tracker.rules.attacks.bonuses import CONCEALMENT, DENIES_DEX, MODIFIERS, traits_of
from tracker.rules.attacks.resolve import FOILS
from tracker.rules.casting.delivery import WARDS, singles_out
from tracker.rules.casting.resolution import DIVERTS
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.casting.zone_steps import ANCHORED
from tracker.rules.creature.armor import keeps_dex
from tracker.rules.creature.checks import percentile
from tracker.rules.creature.conditions import ETHEREAL, Flag
from tracker.rules.creature.profile import OWN_MODIFIERS, Profile, mine, own, profile
from tracker.rules.features import Has
from tracker.rules.harm.damage import Damage, deal
from tracker.rules.harm.hazards import SHARE, Hazard
from tracker.rules.harm.saves import IMMUNE, Peril, of_source
from tracker.rules.movement.falling import BREAKS_FALL
from tracker.rules.movement.relocation import relocate
from tracker.rules.space.ground import SHARES_SPACES, force_alone, ground
from tracker.rules.space.perception import SENSES, VEILS, Hiding, Look, Sense, Veil, of_viewer, sees
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.entries import Behaviour, Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Lasting
from tracker.rules.vocabulary.who import flagged, foe, none_of

_REACHES_ACROSS = frozenset({"force", "abjuration"})
_SIGHT, _OWN_MISS, _MISS = 60, 20, 50
_ADRIFT = none_of(flagged(ANCHORED))
_ANCHORED = {"it is anchored": flagged(ANCHORED)}

GHOSTLY = Lasting(
    "ethereal", "invisible, half speed", flags=(ETHEREAL, SHARES_SPACES, Flag.NO_THREAT)
)
BLINK = Lasting("blink", holds=_ADRIFT)
Entry("ethereal jaunt", GHOSTLY, unaffected=_ANCHORED)
Entry("etherealness", GHOSTLY, unaffected={**_ANCHORED, "it is unwilling": foe})
Entry("blink", BLINK, unaffected=_ANCHORED)


def _is_there(fight: Fight, id: Id) -> bool:
    """Whether a creature is on the Ethereal Plane for any of the time."""
    it = profile(fight, id) if fight.exists(id) else None
    return bool(it and (ETHEREAL in it.flags or it.having(BLINK.feature)))


def _strikes_across(fight: Fight, attack: Attack) -> bool:
    return _is_there(fight, attack.attacker) or "force" in traits_of(fight, attack)


@GHOSTLY.on(OWN_MODIFIERS, mine)
def _any_direction(has: Has, it: Profile) -> Iterator[Modifier]:
    yield Modifier(it.body.speed, has.title, stat="fly")


@GHOSTLY.on(SENSES, of_viewer)
@BLINK.on(SENSES, of_viewer)
def _see_the_ethereal(has: Has, fight: Fight, look: Look) -> Iterator[Sense]:
    if ETHEREAL in look.other.flags:
        yield Sense(has.title, (Hiding.INVISIBILITY,))


@GHOSTLY.on(VEILS, of_viewer)
def _grey_distance(has: Has, fight: Fight, look: Look) -> Iterator[Veil]:
    if look.feet > _SIGHT and ETHEREAL not in look.other.flags:
        yield Veil("the ethereal mist", Hiding.UTTER)


@GHOSTLY.on(FOILS, of_target)
def _out_of_reach(has: Has, fight: Fight, attack: Attack) -> str:
    return "" if _strikes_across(fight, attack) else "it is ethereal"


@GHOSTLY.on(FOILS, of_attacker)
def _cannot_reach(has: Has, fight: Fight, attack: Attack) -> str:
    return "" if _is_there(fight, attack.target) else "the attacker is ethereal"


@GHOSTLY.on(IMMUNE, own)
def _untouched(has: Has, fight: Fight, id: Id, peril: Peril) -> str:
    """A gaze reaches across too. What comes from nowhere, such as a poison, is already in it."""
    outside = (peril.source or peril.area) and not _is_there(fight, peril.source)
    return "material" if outside and {*_REACHES_ACROSS, "gaze"}.isdisjoint(peril.kinds) else ""


@GHOSTLY.on(IMMUNE, of_source)
def _touches_nothing(has: Has, fight: Fight, id: Id, peril: Peril) -> str:
    return "" if _is_there(fight, id) else "ethereal"


def _sees_the_unseen(fight: Fight, id: Id, other: Id) -> bool:
    viewer, it = profile(fight, id), profile(fight, other)
    senses = joined(SENSES(fight, Look(viewer, it, it.space)))
    return _is_there(fight, id) or any(Hiding.INVISIBILITY in each.pierces for each in senses)


@BLINK.on(CONCEALMENT, of_target)
def _winks_out(has: Has, fight: Fight, attack: Attack) -> tuple[int, str]:
    helps = _strikes_across(fight, attack), _sees_the_unseen(fight, attack.attacker, attack.target)
    return (_MISS, _OWN_MISS, 0)[sum(helps)], has.title


@BLINK.on(CONCEALMENT, of_attacker)
def _winks_out_too_soon(has: Has, fight: Fight, attack: Attack) -> tuple[int, str]:
    """A spell has had its own chance of failing."""
    return _OWN_MISS * (
        not (attack.weapon.touch and attack.weapon.name in ("ray", "touch"))
    ), has.title


@BLINK.on(DENIES_DEX, of_attacker)
def _from_nowhere(has: Has, fight: Fight, attack: Attack) -> str:
    target = profile(fight, attack.target)
    caught = not (keeps_dex(target) or _sees_the_unseen(fight, target.id, attack.attacker))
    return "the attacker is blinking" if caught else ""


@BLINK.on(MODIFIERS, of_attacker)
def _as_if_invisible(has: Has, fight: Fight, attack: Attack) -> Iterator[Modifier]:
    seen = sees(fight, profile(fight, attack.target), profile(fight, attack.attacker))
    if seen and not _sees_the_unseen(fight, attack.target, attack.attacker):
        yield Modifier(2, has.title, stat="attack")


@BLINK.on(WARDS, own)
def _slips_the_spell(has: Has, fight: Fight, id: Id, impact: Impact) -> str:
    caster = impact.roller
    if not singles_out(impact) or caster in ("", id):
        return ""
    across = _is_there(fight, caster) or not _REACHES_ACROSS.isdisjoint(impact.traits.kinds)
    if across and _sees_the_unseen(fight, caster, id):
        return ""
    return "it has blinked out" * (percentile(fight, caster, "chance against blink") <= _MISS)


@BLINK.on(DIVERTS, lambda impact, *_: own(impact.fight, impact.origin.caster))
def _cast_on_the_wrong_plane(has: Has, impact: Impact, behaviour: Behaviour, ids: list[Id]) -> str:
    if ids == [impact.roller] and not impact.area:
        return ""
    failed = percentile(impact.fight, impact.roller, "chance of blinking out") <= _OWN_MISS
    return "its caster has blinked out" * failed


@BLINK.on(SHARE, own)
def _half_there(has: Has, fight: Fight, id: Id, hazard: Hazard, saved: bool) -> float:
    return 0.5 if hazard.area and _REACHES_ACROSS.isdisjoint(hazard.kinds) else 1


@BLINK.on(BREAKS_FALL, own)
def _falls_half_the_time(has: Has, fight: Fight, id: Id, feet: int) -> int:
    return feet // 2


@BLINK.on(OWN_MODIFIERS, mine)
def _three_quarters_speed(has: Has, it: Profile) -> Iterator[Modifier]:
    speed = it.speed_working.total
    slowed = speed * 3 // 4 // FEET_PER_SQUARE * FEET_PER_SQUARE
    yield Modifier(slowed - speed, has.title, stat="speed")


def _stop_at(fight: Fight, it: Profile, goal: Square, *, chancy: bool) -> tuple[Square, bool]:
    """Where a straight walk through walls ends, and whether one of them has thrown it back."""
    here = it.space
    for square in straight_line(here.corner, goal):
        there = here.moved_to(square)
        if not force_alone(fight).line_of_effect(here, there):
            break
        solid = not ground(fight).line_of_effect(here, there)
        if solid and chancy and percentile(fight, it.id, "chance of turning solid") <= _MISS:
            return here.corner, True
        here = there
    return here.corner, False


def _pass_through(fight: Fight, use: Use, *, chancy: bool) -> None:
    assert use.square
    square, shunted = _stop_at(fight, profile(fight, use.user), use.square, chancy=chancy)
    at = relocate(fight, use.user, square)
    fight.log(
        "{} {} {}.", fight.creature(use.user), "is thrown out at" if shunted else "passes to", at
    )
    if shunted:
        deal(fight, use.user, [Damage(fight.roll(Ask("", "shunting", Dice(1, 6))).total)])


@usable(GHOSTLY.feature, Cost.MOVE)
@usable(BLINK.feature, Cost.MOVE)
def _through_walls(has: Has, it: Profile) -> Usable:
    blinks, feet = has.feature is BLINK.feature, max(FEET_PER_SQUARE, it.speed)
    walk = partial(_pass_through, chancy=blinks)
    return Usable(walk, name="pass through", aimed="square", feet=feet, provokes=blinks)

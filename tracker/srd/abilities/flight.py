"""Staying aloft, and the feats of fliers."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.base_actions import AttackDeed
from tracker.rules.attacks.opportunity import opportunists
from tracker.rules.attacks.resolve import MULTIPLES
from tracker.rules.casting.concentration import DISTRACTIONS
from tracker.rules.casting.powers import UsePower
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import add_effect, effects_named, end_effects
from tracker.rules.creature.profile import Profile, halved, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.creature.weapon_kinds import is_one_of
from tracker.rules.features import Feature, Has
from tracker.rules.harm.saves import Peril, resists
from tracker.rules.movement.charge import DIVING, Charge
from tracker.rules.movement.falling import fall
from tracker.rules.movement.maneuverability import HOVERING, WINGS_OVER, agility_of, is_flying
from tracker.rules.movement.relocation import relocate
from tracker.rules.movement.walking import provoke_once
from tracker.rules.space.perception import TOTAL_CONCEALMENT, VEILS, Hiding, Look, Veil
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import (
    ACTED,
    FORBIDS,
    Cost,
    Deed,
    actions_left,
    of_actor,
    restriction,
    spend,
    turn_of,
)
from tracker.rules.turns.rounds import TURN_ENDS, TurnEnd
from tracker.rules.vocabulary.lasting import Lasting
from tracker.srd.abilities.kit.declaring import ability
from tracker.srd.abilities.kit.steps import Printed
from tracker.srd.special_attacks.grapple.holds import GRAPPLE

FLYBY_ATTACK = Feature(
    "Flyby Attack",
    "In flight, it can take its standard action in the middle of a move.",
    kind="feat",
)
HOVER = Feature(
    "Hover",
    "Holds its place in the air, and can then make a full attack without its wings. A Large "
    "creature within 20 feet of loose ground can raise a blinding cloud.",
    kind="feat",
)
Feature("Wingover", "Turns right about in flight for 10 feet.", kind="feat", flags=(WINGS_OVER,))
ability("Flight", "It flies with no wings, at its fly speed.", standing="included")

_STALLED = "stalled"
_FIRST_DROP, _NEXT_DROP, _RECOVERY_DC = 150, 300, 20
_CLOUD_FEET, _LOW, _CLEAR, _HAZY = 60, 20, 10, 20


def _must_keep_moving(it: Profile) -> bool:
    return is_flying(it) and not (agility_of(it).hovers or it.is_("incorporeal"))


@FORBIDS.add
def _no_standing_still(fight: Fight, deed: Deed) -> Iterator[str]:
    """It may circle, so only a deed that leaves it no move for that is in question."""
    it, turn = profile(fight, deed.actor), turn_of(fight, deed.actor)
    if not _must_keep_moving(it) or it.having(HOVER) or deed.travels or turn.feet:
        return
    cost = deed.costs(fight)
    if cost is Cost.ATTACK and turn.attacking:
        last = bool(turn.attacks) and not turn.swings_paid
    elif cost is Cost.FULL_ROUND:
        last = not (isinstance(deed, Charge) or (isinstance(deed, UsePower) and deed.where))
    else:
        spends = cost not in (Cost.FREE, Cost.SWIFT) and not restriction(fight, it)
        last = spends and actions_left(fight, it) == 1
    if last:
        yield f"{it} cannot hover, so must fly {halved(it.speed)} ft each turn, or land."


def _plunge(fight: Fight, it: Profile, feet: int) -> None:
    end_effects(fight, it.id, _STALLED)
    if it.creature.height <= feet:
        fall(fight, it.id)
    else:
        creature = fight.update(it.id, height=it.creature.height - feet)
        fight.log("{} stalls, and drops {} ft.", creature, feet)
        add_effect(fight, Effect(on=it.id, name=_STALLED, flags=(Flag.NO_ACTIONS,)))


@TURN_ENDS.during(TurnEnd.FLYING)
def _stay_aloft(fight: Fight, id: Id) -> None:
    """Short of its minimum forward speed, a flier hovers, circles, lands or stalls."""
    it = profile(fight, id)
    if it.dead or not it.creature.height:
        end_effects(fight, id, _STALLED)
    elif effects_named(fight, id, _STALLED):
        if resists(fight, id, Peril("a stall", "ref", difficulty(_RECOVERY_DC))):
            end_effects(fight, id, _STALLED)
        else:
            _plunge(fight, it, _NEXT_DROP)
    elif _must_keep_moving(it) and (short := halved(it.speed) - turn_of(fight, id).feet) > 0:
        _fall_short(fight, it, short)


def _fall_short(fight: Fight, it: Profile, short: int) -> None:
    """One that has stood still with no move left did so by the GM's leave, and stays."""
    turn, carries = turn_of(fight, it.id), GRAPPLE.made_by(fight, it.id)
    if Flag.NO_ACTIONS in it.flags or (Flag.IMMOBILE in it.flags and not carries):
        _plunge(fight, it, _FIRST_DROP)
    elif it.having(HOVER) and (actions_left(fight, it) or not turn.feet):
        _hover(fight, it.id)
    elif turn.feet_left + actions_left(fight, it) * it.speed >= short:
        fight.log("{} circles to stay aloft.", it.creature)
        provoke_once(fight, it, "circles", opportunists(fight, it))
    elif turn.feet and it.creature.height <= 2 * (it.speed - turn.feet):
        fight.log("{} has too little speed to stay aloft, and lands.", it.creature)
        relocate(fight, it.id, it.space.corner, 0)
    elif turn.feet:
        _plunge(fight, it, _FIRST_DROP)


@FLYBY_ATTACK.on(ACTED, of_actor)
def _fly_on(has: Has, fight: Fight, deed: Deed, cost: Cost) -> None:
    turn = turn_of(fight, deed.actor)
    standard = cost is Cost.STANDARD or (cost is Cost.ATTACK and turn.attacks == 1)
    if standard and turn.moves == 1 and is_flying(profile(fight, deed.actor)):
        spend(fight, deed.actor, feet_free=turn.feet_left)


def _hover(fight: Fight, id: Id) -> None:
    if not effects_named(fight, id, HOVERING):
        add_effect(fight, Effect(on=id, name=HOVERING, flags=(HOVERING,)))


@usable(HOVER, Cost.MOVE)
def _hovering(has: Has, it: Profile) -> Iterator[Usable]:
    def hover(fight: Fight, use: Use) -> None:
        _hover(fight, it.id)
        if use.power.name != "hover":
            DUST.apply(Printed(has).impact(fight, it), [it.id])

    if is_flying(it):
        yield Usable(hover, name="hover")
        if it.size_rank > 0 and it.creature.height <= _LOW:
            yield Usable(hover, name="raise dust", cost=Cost.FREE if HOVERING in it.flags else None)


@HOVER.on(FORBIDS, of_actor)
def _needs_to_hover(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    it, turn = profile(fight, deed.actor), turn_of(fight, deed.actor)
    if not (isinstance(deed, AttackDeed) and is_flying(it)):
        return
    if HOVERING in it.flags and is_one_of(deed.planned(fight).weapon.name, ["wing"]):
        yield f"{it} is hovering, so cannot strike with its wings."
    elif _must_keep_moving(it) and turn.attacks and not (turn.swings_paid or turn.feet):
        yield f"{it} must begin its turn hovering to make a full attack in the air."


@HOVER.on(ACTED, of_actor)
def _fly_off(has: Has, fight: Fight, deed: Deed, cost: Cost) -> None:
    it = profile(fight, deed.actor)
    if not is_flying(it) or turn_of(fight, it.id).feet > halved(it.speed):
        end_effects(fight, it.id, HOVERING)


DUST = Lasting(
    "cloud of dust", holds=lambda _, it: HOVERING in it.flags and it.creature.height <= _LOW
)


def _maker(fight: Fight, has: Has) -> Profile:
    return profile(fight, has.effect.on if has.effect else "")


@DUST.on(VEILS, DUST.anywhere)
def _dust(has: Has, fight: Fight, look: Look) -> Iterator[Veil]:
    it = _maker(fight, has)
    if (
        look.feet > _CLEAR
        and min(distance(it, look.viewer), distance(it, look.other)) <= _CLOUD_FEET
    ):
        yield Veil("dust", Hiding.FOG, 20 if look.feet <= _HAZY else TOTAL_CONCEALMENT)


@DUST.on(DISTRACTIONS, DUST.anywhere)
def _choking_dust(has: Has, fight: Fight, id: Id) -> Iterator[Modifier]:
    it = _maker(fight, has)
    if id != it.id and distance(it, profile(fight, id)) <= _CLOUD_FEET:
        yield Modifier(10 + it.hit_dice // 2, "a cloud of dust")


@MULTIPLES.add
def _dive(fight: Fight, attack: Attack) -> int:
    talons = attack.charge and is_one_of(attack.weapon.name, ("claw", "talon"))
    return 2 if talons and effects_named(fight, attack.attacker, DIVING) else 1

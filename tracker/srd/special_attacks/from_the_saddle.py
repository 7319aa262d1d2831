"""What riding does to a rider’s attacks and spells, and to its mount’s turn."""

from collections.abc import Iterator
from math import dist

from tracker.engine.fight import Fight
from tracker.grid.squares import FEET_PER_SQUARE, Square
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect, Until
from tracker.model.record import Id
from tracker.model.weapon import Weapon
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.base_actions import AttackDeed
from tracker.rules.attacks.bonuses import MODIFIERS
from tracker.rules.attacks.resolve import MULTIPLES
from tracker.rules.casting.cast import Cast
from tracker.rules.casting.concentration import DISTRACTIONS
from tracker.rules.creature.effects import When, add_effect, bonus, effects_named, until_next_turn
from tracker.rules.creature.gear import has_shield
from tracker.rules.creature.profile import Profile, mine, own, profile
from tracker.rules.creature.weapon_changes import WEAPON_MODIFIERS
from tracker.rules.creature.weapon_kinds import weapon_kind
from tracker.rules.creature.weapon_numbers import REMAINDER, damage_terms
from tracker.rules.creature.weapons import usual_weapon
from tracker.rules.features import Feature, Has
from tracker.rules.movement.charge import Charge
from tracker.rules.movement.moves import Move, RunAction, Withdraw
from tracker.rules.space.carrying import passengers
from tracker.rules.turns.economy import ACTING, FORBIDS, Cost, Deed, of_actor, pay, spend, turn_of
from tracker.rules.turns.rounds import TURN_BEGINS, TURN_ENDS, TurnEnd, TurnStart
from tracker.srd.feats.riding import MOUNTED_ARCHERY, RIDE_BY_ATTACK
from tracker.srd.special_attacks.mounted_combat import MOUNTED, UNGUIDED, mount_of, rides

FRIGHTENED_BY_COMBAT = Feature(
    "Frightened by combat",
    "Its rider needs a DC 20 Ride check and a move action each round, or loses the turn. With no "
    "rider to guide it, its suggested turn is to get away.",
    kind="ability",
)
_CONTROL, _JOLTED, _GALLOPING = 20, 10, 15
ON_THE_MOVE = "on the move"
"""On a rider. Its `amount` is the pace that it has declared for its turn."""
_STEADY = "acted from a steady mount"
"""On a rider that has shot or cast. Its `amount` is the most feet that this allows its mount."""
_RIDDEN = "ridden"
"""On a mount. Its `amount` is how many of its actions went into its rider's movement."""


def _pace(fight: Fight, rider: Profile) -> int:
    """0 at rest, 1 within one move of its mount's, 2 in a double move and 3 at a run."""
    turn = turn_of(fight, rider.id)
    if RunAction.verb in turn.done:
        return 3
    so_far = 0 if not turn.feet else 1 if turn.feet <= rider.speed else 2
    return max([so_far, *(each.amount for each in rider.effects if each.name == ON_THE_MOVE)])


@MOUNTED.on(MODIFIERS, of_attacker)
def _in_the_saddle(has: Has, fight: Fight, attack: Attack) -> Iterator[Modifier]:
    rider, foe = profile(fight, attack.attacker), profile(fight, attack.declared)
    if not (steed := mount_of(fight, rider.id)):
        return
    if attack.weapon.ranged:
        penalty = (0, 0, 4, 8)[_pace(fight, rider)] // (2 if rider.having(MOUNTED_ARCHERY) else 1)
        yield Modifier(-penalty, "its mount’s pace", stat="attack")
        return
    on_foot = not foe.creature.carried_by and foe.creature.altitude == rider.creature.altitude
    if on_foot and foe.size_rank < profile(fight, steed).size_rank:
        yield Modifier(1, "higher ground", stat="attack")


@MOUNTED.on(WEAPON_MODIFIERS, mine)
def _one_hand(has: Has, it: Profile, weapon: Weapon) -> Iterator[Modifier]:
    """A printed line that falls short of the two-handed figure is for one hand already."""
    if has.effect and "charging" in weapon_kind(weapon).flags and has_shield(it):
        printed = damage_terms(it.printed_with(weapon), weapon)
        short = (each.value for each in printed if each.source == REMAINDER)
        extra = it.modifier("str") // 2 + min(0, *short)
        yield Modifier(-max(0, extra), "one hand on the lance", stat="damage")


@MOUNTED.on(MULTIPLES, of_attacker)
def _lance(has: Has, fight: Fight, attack: Attack) -> int:
    return 1 + (attack.charge and "charging" in weapon_kind(attack.weapon).flags)


@MOUNTED.on(DISTRACTIONS, own)
def _jolting(has: Has, fight: Fight, id: Id) -> Iterator[Modifier]:
    """A caster that moves no more than its mount's speed casts before or after, with no check."""
    if mount_of(fight, id) and (pace := _pace(fight, profile(fight, id))) > 1:
        yield Modifier(_JOLTED if pace == 2 else _GALLOPING, "a moving mount")


@MOUNTED.on(FORBIDS, of_actor)
def _one_thing_at_a_time(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    rider, turn = profile(fight, deed.actor), turn_of(fight, deed.actor)
    if not mount_of(fight, rider.id):
        return
    if isinstance(deed, AttackDeed) and turn.attacks and turn.feet > FEET_PER_SQUARE:
        if not deed.planned(fight).weapon.ranged:
            yield f"{rider}’s mount has moved more than 5 feet, so there is only one melee attack."
    elif isinstance(deed, Charge | RunAction | Withdraw) and turn.feet:
        yield f"{rider}’s mount has already moved this turn."
    elif isinstance(deed, Move | RunAction | Withdraw):
        yield from _reasons_to_rein_in(fight, rider, deed.squares[-1])
        steady = [each.amount for each in rider.effects if each.name == _STEADY]
        if steady and (
            isinstance(deed, RunAction) or turn.feet + deed.route(fight).feet > min(steady)
        ):
            yield (
                f"{rider} shot or cast from a steadier mount than that. To do so on the move, "
                "first use “ride hard”."
            )


def _reasons_to_rein_in(fight: Fight, rider: Profile, to: Square) -> Iterator[str]:
    turn = turn_of(fight, rider.id)
    if {RunAction.verb, Withdraw.verb} & set(turn.done):
        yield f"{rider}’s mount has no movement left this turn."
    elif Charge.verb not in turn.done:
        if turn.attacks > 1 and not usual_weapon(fight, rider).ranged:
            yield f"{rider} has made a full attack in melee, so the mount can only step."
    elif not rider.having(RIDE_BY_ATTACK):
        yield f"{rider}’s charge has ended."
    elif turn.line and not _goes_on(turn.line[0], rider.space.corner, to):
        yield "Riding by goes on along the line of the charge."


def _goes_on(start: Square, here: Square, to: Square) -> bool:
    """Whether a line from start to its end passes within a square of here."""
    across = (to.x - start.x) * (here.y - start.y) - (to.y - start.y) * (here.x - start.x)
    return dist(start, to) > max(dist(start, here), dist(here, to), abs(across))


def _hold_steady(fight: Fight, rider: Profile, deed: Deed) -> None:
    """A spell comes before or after a single move, and a shot at any point in one."""
    turn, pace = turn_of(fight, rider.id), _pace(fight, rider)
    shoots = isinstance(deed, AttackDeed) and deed.planned(fight).weapon.ranged
    casts = isinstance(deed, Cast) and deed.recipe.way in ("spell", "spell-like", "scroll")
    if (shoots or casts) and pace < 3 and turn.of:
        feet = 2 * rider.speed if pace == 2 else turn.feet if casts and pace else rider.speed
        until = (Until(When.TURN_ENDS, rider.id),)
        add_effect(fight, Effect(on=rider.id, name=_STEADY, amount=feet, quiet=True, until=until))


@MOUNTED.on(ACTING, of_actor)
def _set_off(has: Has, fight: Fight, deed: Deed) -> None:
    _hold_steady(fight, profile(fight, deed.actor), deed)
    if isinstance(deed, Charge) and (steed := mount_of(fight, deed.actor)):
        rider = profile(fight, deed.actor)
        exposed, until = (bonus("ac", -2),), until_next_turn(rider.id)
        add_effect(fight, Effect(on=steed, name="charged", modifiers=exposed, until=until))
        if rider.having(RIDE_BY_ATTACK):
            spend(fight, rider.id, line=(rider.space.corner,))
            fight.update(rider.id, provoked=(*rider.creature.provoked, deed.target))


@MOUNTED.on(TURN_ENDS, own, TurnEnd.FEATURES)
def _hand_over(has: Has, fight: Fight, id: Id) -> None:
    """After a charge the mount still has its one attack."""
    pace = _pace(fight, profile(fight, id)) * bool(turn_of(fight, id).feet)
    if pace and (steed := mount_of(fight, id)):
        actions = 1 if Charge.verb in turn_of(fight, id).done else min(2, pace)
        until = (Until(When.TURN_ENDS, steed),)
        add_effect(fight, Effect(on=steed, name=_RIDDEN, amount=actions, quiet=True, until=until))


@TURN_BEGINS.during(TurnStart.STANCES)
def _already_moved(fight: Fight, id: Id) -> None:
    for ridden in effects_named(fight, id, _RIDDEN) if fight.exists(id) else ():
        spend(fight, id, moves=ridden.amount, feet=profile(fight, id).speed)


def _of_the_mount(fight: Fight, id: Id) -> list[Has]:
    return own(fight, mount_of(fight, id)) if fight.exists(id) else []


@FRIGHTENED_BY_COMBAT.on(TURN_BEGINS, _of_the_mount, TurnStart.MOUNTS)
def _control(has: Has, fight: Fight, id: Id) -> None:
    if not profile(fight, id).unable:
        calm = rides(fight, id, "control the mount", _CONTROL)
        pay(fight, id, Cost.MOVE if calm else Cost.FULL_ROUND)


def avoids_combat(fight: Fight, it: Profile) -> bool:
    """Whether it is a mount that nobody guides, and that fears a fight or has lost its rider."""
    riders = [
        profile(fight, each.id) for each in passengers(fight, it.id) if mount_of(fight, each.id)
    ]
    if any(not each.helpless for each in riders):
        return False
    fallen = (profile(fight, each.against) for each in it.effects if each.name == UNGUIDED)
    bereft = it.type == "animal" and any(e.helpless or e.dead for e in (*riders, *fallen))
    return bereft or bool(it.having(FRIGHTENED_BY_COMBAT))

"""What happens when a trap goes off."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.hook import Hook, Phase
from tracker.engine.rolling import Ask
from tracker.engine.wording import Secret, counted
from tracker.grid.squares import Space, Square
from tracker.index import Registry
from tracker.model.battlefield import Trap, TrapState, traps_at
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.dice import Dice
from tracker.model.record import Id
from tracker.rules.creature.armor import standing_ac
from tracker.rules.creature.checks import SAVE_NAMES, chance_to_succeed, confirm, numbers, succeeds
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.harm.damage import ENERGIES, Damage, deal, massive_damage
from tracker.rules.harm.hazards import Hazard, expose
from tracker.rules.movement.walking import UNDERFOOT, Treading
from tracker.rules.space.fog import shown
from tracker.rules.space.ground import creatures_in, ground
from tracker.rules.turns.rounds import ROUND_BEGINS

SPRUNG: Hook[[Fight, Trap, Sequence[Id]], None] = Hook()
"""A trap has been set off, by some creatures or by none."""
CAUGHT: Hook[[Fight, Trap, Sequence[Id]], None] = Hook()
"""Its attack and its save are over. These were hit, once for each hit, or failed to avoid it."""

READY_MADE: Registry[Trap] = Registry("trap")
"""The kinds of trap that can be laid by name. Entries add to it."""


def figures(trap: Trap) -> str:
    """For the GM."""
    outcome = "for half" if trap.half else "avoids" if trap.attack is None else "negates"
    parts = [
        "" if trap.attack is None else f"attack {trap.attack:+}",
        " ".join([str(trap.damage), *trap.traits]) if trap.damage != Dice() else "",
        f"{trap.strikes} times" if trap.strikes != Dice(flat=1) else "",
        trap.condition,
        f"{SAVE_NAMES[trap.save]} DC {trap.dc} {outcome}" if trap.save else "",
        f"spikes for {trap.spikes}" if trap.spikes else "",
        f"poison ({trap.poison})" if trap.poison else "",
        f"{trap.spell} at caster level {trap.caster_level}" if trap.spell else "",
        f"after {counted(trap.delay, 'round')}" if trap.delay else "",
        f"Search DC {trap.search}",
        f"Disable Device DC {trap.disable}",
        "resets itself" if trap.automatic else "",
    ]
    return ", ".join(filter(None, parts))


def traps_under(fight: Fight, space: Space) -> list[Trap]:
    squares = ground(fight).body(space) if fight.count(Trap) else []
    return list(dict.fromkeys(t for each in squares for t in fight.filed(Trap, traps_at(each))))


def set_state(fight: Fight, trap: Trap, state: TrapState, *, witnessed: bool) -> None:
    """The players go on believing what they last saw."""
    fight.put(replace(trap, state=state, known=state if witnessed else trap.known))


def in_view(fight: Fight, trap: Trap) -> bool:
    return any(shown(fight, *square) for square in trap.squares)


def _armor_class(it: Profile, trap: Trap) -> Breakdown:
    return standing_ac(it, *it.modifiers("ac against traps"), touch=trap.touch)


def _roll_damage(fight: Fight, trap: Trap, times: int = 1) -> tuple[Damage, ...]:
    if trap.damage == Dice():
        return ()
    dice = trap.damage.times(times)
    amount = max(1, fight.roll(Ask("", "trap damage", dice)).total)
    weapon = trap.attack is not None and not set(trap.traits) & set(ENERGIES)
    return (Damage(amount, trap.traits, weapon),)


def name_of(trap: Trap) -> Secret:
    return Secret(trap.name, "magic" if trap.veiled else trap.name)


def hits(fight: Fight, trap: Trap, bonus: int, id: Id) -> bool:
    """Make its attack, and deal the damage of a hit."""
    ask = Ask(
        "",
        "trap attack",
        bonus=lambda: Breakdown(trap.name, (Modifier(bonus, "attack bonus"),)),
        against=lambda: _armor_class(profile(fight, id), trap),
        chance=chance_to_succeed,
    )
    result = fight.roll(ask)
    hit, detail = succeeds(result), numbers(result).text
    critical = result.natural == 20 and not immunity(profile(fight, id), "critical")
    if critical:
        critical, words = confirm(fight, ask._replace(purpose="trap confirmation"))
        detail += words
    verb = "critically hits" if critical else "hits" if hit else "misses"
    creature = fight.creature(id)
    fight.log("{} {} {}{}.", trap.name, verb, creature, Secret(detail), working=result.working)
    if hit and (damage := _roll_damage(fight, trap, trap.multiplier if critical else 1)):
        massive_damage(fight, id, deal(fight, id, damage))
    return hit


def spring(fight: Fight, trap: Trap, victims: Sequence[Id]) -> None:
    """After a hit, a save is against the condition alone."""
    trap = replace(trap, countdown=0)
    creatures = [fight.creature(id) for id in victims]
    witnessed = any(map(fight.in_sight, creatures)) if victims else in_view(fight, trap)
    set_state(fight, trap, "armed" if trap.automatic else "sprung", witnessed=witnessed)
    for creature in creatures:
        fight.log("{} springs a trap: {}.", creature, name_of(trap))
    if not victims:
        name = name_of(trap)
        fight.log("A trap goes off at {}: {}.", trap.squares[0], name, secret=not witnessed)
    SPRUNG(fight, trap, victims)
    if not victims:
        return
    with fight.doing("{} springs a trap", next(filter(fight.in_sight, creatures), creatures[0])):
        damage: tuple[Damage, ...] = ()
        if trap.attack is None:
            damage = _roll_damage(fight, trap)
        else:
            victims = [
                id
                for id in victims
                for _ in range(_strikes(fight, trap))
                if hits(fight, trap, trap.attack, id)
            ]
        if damage or trap.condition or trap.save:
            hazard = Hazard(
                trap.name,
                trap.save,
                difficulty(trap.dc),
                damage,
                trap.half,
                trap.condition,
                against=("traps",),
            )
            saved = expose(fight, list(dict.fromkeys(victims)), hazard)
            victims = [id for id in victims if not saved.get(id)]
        CAUGHT(fight, trap, victims)


def _strikes(fight: Fight, trap: Trap) -> int:
    dice = trap.strikes
    return fight.roll(Ask("", "attacks", dice)).total if dice.count else dice.flat


def _set_off(fight: Fight, trap: Trap, id: Id) -> None:
    if not trap.delay:
        others = standing_on(fight, trap) if trap.everyone else ()
        spring(fight, trap, list(dict.fromkeys((id, *others))))
    elif not trap.countdown:
        fight.put(replace(trap, countdown=trap.delay))
        wait = Secret(f": {trap.name}, in {counted(trap.delay, 'round')}")
        fight.log("{} sets something in motion{}.", fight.creature(id), wait)


@ROUND_BEGINS.during(Phase.LATE)
def _count_down(fight: Fight, *_: object) -> None:
    for trap in [each for each in fight.all(Trap) if each.countdown and each.state == "armed"]:
        if trap.countdown > 1:
            fight.put(replace(trap, countdown=trap.countdown - 1))
        else:
            spring(fight, trap, standing_on(fight, trap))


@UNDERFOOT.during(Treading.TRAPS)
def _step_on(fight: Fight, id: Id, left: Space) -> bool:
    """A trap that resets itself goes off once for each time that a creature comes on to it."""
    it = profile(fight, id)
    if it.creature.height > 0 or it.is_("incorporeal"):
        return False
    already = traps_under(fight, left)
    traps = [
        trap
        for trap in traps_under(fight, it.space)
        if trap.state == "armed" and trap.spares != it.creature.side and trap not in already
    ]
    for trap in traps:
        _set_off(fight, trap, id)
    return bool(traps)


def trap_on(fight: Fight, square: Square) -> Trap | None:
    return next(iter(fight.filed(Trap, traps_at(square))), None)


def standing_on(fight: Fight, trap: Trap) -> list[Id]:
    there = creatures_in(fight, *trap.squares[0], *trap.squares[-1])
    return [it.id for it in there if not it.dead and trap in traps_under(fight, it.space)]

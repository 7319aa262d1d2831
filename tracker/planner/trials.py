"""Values an action that declares no forecast by carrying it out in imagination."""

from collections.abc import Iterator
from functools import lru_cache, partial
from math import copysign

from tracker.engine.action import Action, action_of
from tracker.engine.inputs import arguments_of
from tracker.engine.table import touched_by
from tracker.errors import Refused
from tracker.model.creature import Creature
from tracker.model.record import Id
from tracker.planner.footwork import Legs
from tracker.planner.imagining import imagining, is_allowed, suppose
from tracker.planner.outlook import Outlook, net
from tracker.planner.plans import Idea, Plan
from tracker.planner.worth import brawn, fitness, hits_left, hp_of, is_down, might, usual_ac
from tracker.rules.attacks.base_actions import AttackDeed
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.sides import allied, hostile
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import Cost, Deed
from tracker.srd.special_attacks.grapple.holds import GRAPPLE
from tracker.srd.special_attacks.grapple.starting import Grapple
from tracker.srd.special_attacks.grapple.wrestling import EscapeGrapple

_ENGULFED, _A_NEWCOMER = 0.6, 0.25
"""The shares of their might that a captive loses, and at which a summoned creature counts."""
_ROUNDS_AHEAD = 2
"""For which a new body is expected to serve."""
_LONG_SHOT = 25
"""The chance in percent at which it is tried again, if an even one brought nothing."""
_SPELLED_OUT = ("Prize", "Stance", "Weapons")
"""The menus whose deeds do nothing that a trial could see."""


def healing_worth(outlook: Outlook, ally: Profile, amount: float) -> float:
    """Healing counts for much on the badly hurt, and for little on a scratch."""
    hp = hp_of(ally.creature)
    missing = ally.max_hp - hp
    if missing <= 0:
        return 0
    raised = 0.25 if hp < 0 < hp + amount else 0.1 * ally.is_("dying")
    need = min(1, missing / ally.max_hp)
    return outlook.weight(ally) * (raised + 0.7 * need**2 * min(amount, missing) / ally.max_hp)


def _is_captive(outlook: Outlook, it: Profile) -> bool:
    """Swallowed, engulfed or carried off."""
    carrier = outlook.fight.get(Creature, it.creature.carried_by)
    return carrier is not None and hostile(outlook.fight, carrier, it.creature)


def _armor(it: Profile) -> float:
    """About the share of blows that its body is spared, beside one with none."""
    reduction = max((each.amount for each in it.reductions), default=0)
    return 0.02 * usual_ac(it) + 0.03 * (reduction + 2 * it.regeneration + it.fast_healing)


def _new_body(outlook: Outlook, before: Profile, after: Profile, chance: float) -> float:
    """How much better off a change of form leaves a creature. The frail gain less by big teeth."""
    if not allied(outlook.fight, outlook.it.creature, before.creature):
        return outlook.weight(before) * min(0, might(after) / might(before) - 1) * chance
    was = (brawn(before) + might(before)) / 2 if before.caster_level else brawn(before)
    gain = (brawn(after) - (1.3 if before.form else 1) * was) * min(
        1, hits_left(before) / max(1, after.body.hp)
    )
    blows = max((outlook.harm_to(foe, abs(gain)) for foe in outlook.foes), default=0)
    return copysign(_ROUNDS_AHEAD * blows, gain) + might(before) * (_armor(after) - _armor(before))


def _change(outlook: Outlook, before: Profile, after: Profile, chance: float) -> float:
    """How much better off a creature is. A save that spares it is taken to halve its damage."""
    if after.body_at_rest is not before.body_at_rest and not is_down(after):
        return _new_body(outlook, before, after, chance)
    lost = hp_of(before.creature) - hp_of(after.creature)
    if lost < 0 and after.max_hp == before.max_hp:
        return healing_worth(outlook, before, -lost)
    if is_down(before):
        return 0
    wounds = min(1, max(0, lost) / hits_left(before))
    hindered = 0 if wounds == 1 else (fitness(before) - fitness(after)) * (1 - wounds)
    hindered += _ENGULFED * (_is_captive(outlook, after) - _is_captive(outlook, before))
    return -outlook.weight(before) * (wounds * (0.25 + 0.75 * chance) + hindered * chance)


def trial(outlook: Outlook, way: Plan, action: Action, percent: int | None = None) -> float:
    """What an action after a move is worth to its side, by the odds of the dice that it rolls."""
    fight, mine = outlook.fight, outlook.it.creature
    with imagining(fight, mine.id) as dice:
        dice.percent = percent
        try:
            suppose(fight, *way.steps)
            if not is_allowed(fight, action):
                return 0
            mark = fight.mark()
            action.perform(fight)
            fight.settle()
        except Refused:
            return 0
        touched = touched_by(fight.changes_since(mark))
        after = {id: profile(fight, id) for id in touched if fight.exists(id)}
    worth = 0.0
    for id, now in after.items():
        if not fight.get(Creature, id):
            in_time = 0.3 if outlook.threats else 1
            worth += in_time * _A_NEWCOMER * might(now) * allied(fight, mine, now.creature)
            continue
        before = profile(fight, id)
        odds = min(dice.odds.values(), default=1) if id == mine.id else dice.odds.get(id, 1)
        change = _change(outlook, before, now, odds)
        if allied(fight, mine, before.creature):
            worth += change * (2 if change < 0 and id != mine.id else 1)
        elif hostile(fight, mine, before.creature):
            worth -= change * dice.odds.get(mine.id, 1)
    if not worth and dice.rolled_percent and not percent:
        return _LONG_SHOT / 100 * trial(outlook, way, action, _LONG_SHOT)
    return worth


@lru_cache(maxsize=1)
def _special_deeds(actions: tuple[type[Action], ...]) -> list[tuple[type[Deed], bool]]:
    """Those that only some creatures have, or only at times, and that need no more than a target.

    Each comes with whether it needs one.
    """
    found = []
    for kind in actions:
        if not issubclass(kind, Deed) or not kind.typed or kind.menu in _SPELLED_OUT:
            continue
        special = kind.needs or getattr(kind.relevant, "__func__", None) is not _USUAL
        inputs = [each.name for each in arguments_of(kind) if each.required]
        if special and kind.cost is not Cost.FREE and inputs in ([], ["target"]):
            found.append((kind, bool(inputs)))
    return found


_USUAL = vars(Deed)["relevant"].__func__


def deed_ideas(legs: Legs) -> Iterator[Idea]:
    """Escaping, pinning, waking a friend, and whatever a feat or an ability adds."""
    outlook = legs.outlook
    fight, it = outlook.fight, outlook.it
    holding = GRAPPLE.targets(fight, it.id)
    for id in holding:
        squeeze = Grapple(actor=it.id, target=id)
        yield Idea(outlook.weight(profile(fight, id)), partial(_try, outlook, squeeze, id))
    for kind, aimed in _special_deeds(outlook.deeds):
        if not kind.relevant(fight, it.id) or (holding and kind is EscapeGrapple):
            continue
        if not aimed:
            yield Idea(might(it) / 2, partial(_try, outlook, kind(actor=it.id), ""))
            continue
        friends = (each for each in outlook.allies if each.unable and not is_down(each))
        near = [each for each in (*outlook.foes, *friends) if distance(it, each) <= 30]
        for other in near[:3]:
            deed = action_of({"verb": kind.verb, "inputs": {"actor": it.id, "target": other.id}})
            yield Idea(outlook.weight(other) / 3, partial(_try, outlook, deed, other.id))


def _try(outlook: Outlook, deed: Action, target: Id) -> Iterator[Plan]:
    worth = trial(outlook, Plan(0, (), ""), deed)
    if isinstance(deed, AttackDeed) and target == outlook.it.creature.carried_by:
        worth = max(worth, might(outlook.it) / 3)  # Its way out shows only with the last blow.
    words = deed.title.lower() + (f" {outlook.fight.creature(target)}" if target else "")
    yield Plan(net(worth, 0), (deed,), words, target=target)

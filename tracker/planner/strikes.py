"""Turns that attack with weapons: one blow, a full attack, a charge or a shot."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.action import Action
from tracker.engine.wording import listed
from tracker.errors import Refused
from tracker.grid.squares import FEET_PER_SQUARE
from tracker.model.weapon import Routine, Swing, Weapon
from tracker.planner.footwork import Legs
from tracker.planner.imagining import imagining, is_allowed, suppose
from tracker.planner.odds import odds_of
from tracker.planner.outlook import Outlook, net
from tracker.planner.plans import NOTHING, Idea, Odds, Plan
from tracker.planner.trials import trial
from tracker.planner.worth import hits_left, rough_chance, rough_damage, usual_ac
from tracker.rules.attacks.base_actions import out_of_range
from tracker.rules.attacks.full_attack import describe, hastened, next_swing, routines
from tracker.rules.attacks.make_attack import FullAttack, MakeAttack
from tracker.rules.attacks.stowed import is_stowed, to_drop
from tracker.rules.attacks.whole_attack import WholeAttack, whole_routine
from tracker.rules.attacks.wielding import DrawWeapon, DropWeapon
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.weapons import (
    armed_without_weapons,
    unarmed_strike,
    unusable,
    usual_weapon,
    weapon_named,
)
from tracker.rules.movement.charge import SHORTEST_CHARGE, Charge, charge_line
from tracker.rules.movement.routes import Going
from tracker.rules.space.threat import distance, reach_of
from tracker.rules.turns.economy import Cost, turn_of
from tracker.srd.special_attacks.coup_de_grace import CoupDeGrace

_SOME_EDGE = 2
"""What a hope allows for a flank or a charge."""


def arms(outlook: Outlook) -> list[Weapon]:
    """What it could attack with, in hand or not. Bare hands are a last resort."""
    it = outlook.it
    found = [each for each in it.weapons if not unusable(outlook.fight, it.id, each.name)]
    close = any(not each.ranged and each.reach != "long" for each in found)
    cramped = it.is_("grappling") and all(each.grip.endswith("handed") for each in found)
    fist = unarmed_strike(it)
    return found if (close and not cramped) or fist in found else [*found, fist]


def rough_worth(outlook: Outlook, foe: Profile, weapon: Weapon, edge: int = 0) -> float:
    """Of one attack, from the printed numbers alone."""
    ac = usual_ac(foe, touch=weapon.touch)
    chance = 1 if weapon.automatic else rough_chance(weapon.bonus + edge, ac - 4 * foe.helpless)
    return chance * outlook.harm_to(foe, 1.1 * rough_damage(weapon))


def strike_ideas(legs: Legs) -> Iterator[Idea]:
    outlook = legs.outlook
    fight, it = outlook.fight, outlook.it
    if not outlook.can_afford(Cost.ATTACK):
        return
    weapons = arms(outlook)
    fulls = list(_full_attacks(outlook, weapons))
    charger = usual_weapon(fight, it, melee=True)
    for foe in outlook.foes:
        feet, work = distance(it, foe), legs.towards(foe)
        stride = work.feet(outlook.actions - 1)
        for weapon in weapons:
            if weapon.ranged or feet <= reach_of(it, weapon)[0] + max(stride, FEET_PER_SQUARE):
                hope = rough_worth(outlook, foe, weapon, 0 if weapon.ranged else _SOME_EDGE)
                hope *= _keenness(outlook, weapon)
                yield Idea(hope, partial(_attack, legs, foe, weapon, (), hope))
        for weapon, routine, declared in fulls:
            if weapon.ranged or feet <= reach_of(it, weapon)[0] + FEET_PER_SQUARE:
                swings = (weapon_named(it, swing.weapon) for swing in routine)
                hope = sum(rough_worth(outlook, foe, each, _SOME_EDGE) for each in swings)
                yield Idea(hope, partial(_attack, legs, foe, weapon, routine, hope, declared))
        gap = feet - reach_of(it, charger)[0]
        if SHORTEST_CHARGE <= gap <= 2 * it.speed and legs.level.speed and not outlook.turn.moves:
            hope = rough_worth(outlook, foe, charger, 1 + _SOME_EDGE)
            yield Idea(hope * (3 if _may_follow_up(it) else 1), partial(_charge, legs, foe))
        if foe.helpless and feet <= it.reach:
            yield Idea(outlook.weight(foe), partial(_finish, outlook, foe))


def _finish(outlook: Outlook, foe: Profile) -> Iterator[Plan]:
    blow = CoupDeGrace(actor=outlook.id, target=foe.id)
    worth = outlook.weight(foe) if trial(outlook, NOTHING, blow) > 0 else 0
    score = net(worth, outlook.risk(outlook.threats))
    yield Plan(score, (blow,), f"finish {foe} with a coup de grace", target=foe.id)


def _full_attacks(outlook: Outlook, weapons: list[Weapon]) -> Iterator[tuple[Weapon, Routine, str]]:
    """Each routine with its first weapon, and its name if it has to be declared."""
    fight, it, seen = outlook.fight, outlook.it, set[frozenset[Swing]]()
    ready = {each.name: each for each in weapons if not is_stowed(it, each.name)}
    for weapon in ready.values():
        routine = whole_routine(fight, it, weapon.name)
        if len(routine) > 1 and frozenset(routine) not in seen and not weapon.automatic:
            seen.add(frozenset(routine))
            yield weapon, routine, ""
    for routine in routines(fight, it) if outlook.can_afford(Cost.FULL_ROUND) else ():
        in_hand = all(swing.weapon in ready for swing in routine)
        if len(routine) > 1 and in_hand and frozenset(routine) not in seen:
            yield ready[routine[0].weapon], hastened(it, routine), describe(routine)


def _keenness(outlook: Outlook, weapon: Weapon) -> float:
    """A brawler would sooner close than throw, and anyone is loath to drop a weapon for a worse."""
    it = outlook.it
    brawls = weapon.ranged and any(
        not each.ranged and each.bonus > weapon.bonus and rough_damage(each) > rough_damage(weapon)
        for each in it.weapons
    )
    if weapon.grip == "unarmed" and not armed_without_weapons(it):
        return 0.1 if it.creature.holding else 0.7  # It provokes.
    if not is_stowed(it, weapon.name):
        return 0.6 if brawls else 1
    dropped = to_drop(it, (weapon.name,))
    better = any(rough_damage(weapon_named(it, name)) > rough_damage(weapon) for name in dropped)
    return 0.3 if better else 0.5 if brawls else 0.8


def _drawing(outlook: Outlook, weapon: Weapon) -> Plan:
    id, name = outlook.id, weapon.name
    if not is_stowed(outlook.it, name):
        return NOTHING
    dropped = to_drop(outlook.it, (name,))
    steps = (
        *(DropWeapon(actor=id, weapon=each) for each in dropped),
        DrawWeapon(actor=id, weapon=name),
    )
    return Plan(0, steps, f"drop the {listed(dropped)}" if dropped else "")


def _way_to_shoot(legs: Legs, foe: Profile, weapon: Weapon, feet: int) -> Plan | None:
    outlook, work = legs.outlook, legs.level
    if outlook.threats:
        return work.step_clear or Plan(-outlook.risk(outlook.threats), (), "")
    if not out_of_range(outlook.fight, outlook.it, weapon, foe):
        return NOTHING
    return work.to_see(foe, 3 * weapon.increment or 100, feet)


def _attack(
    legs: Legs, foe: Profile, weapon: Weapon, routine: Routine, hope: float, declared: str = ""
) -> Iterator[Plan]:
    outlook, work = legs.outlook, legs.towards(foe)
    fight, it, drawing = outlook.fight, outlook.it, _drawing(outlook, weapon)
    feet = 0 if routine or (drawing.steps and it.bab < 1) else work.feet(outlook.actions - 1)
    feet = max(feet, FEET_PER_SQUARE * work.can_step)
    if weapon.ranged:
        way = _way_to_shoot(legs, foe, weapon, feet)
    elif feet:
        way = work.to_strike(foe, weapon, feet, hope)
    else:
        way = None if out_of_range(fight, it, weapon, foe) else NOTHING
    if way is None:
        return
    swings = routine or (next_swing(fight, it, weapon.name)[0],)

    def reckon() -> Odds:
        with imagining(fight, it.id):
            suppose(fight, *way.steps)
            return odds_of(outlook, foe.id, swings)

    odds, name = reckon(), weapon.name
    steps: tuple[Action, ...] = (MakeAttack(actor=it.id, target=foe.id, weapon=name),)
    words = f"{'shoot' if weapon.ranged else 'hit'} {foe} with the {name}"
    if routine:
        steps = (FullAttack(actor=it.id, routine=declared),) if declared else ()
        steps += (WholeAttack(actor=it.id, target=foe.id, weapon=name),)
        names = list(dict.fromkeys(swing.weapon for swing in routine))
        words = f"make a full attack on {foe} with the {listed(names)}"
    elif weapon.automatic and it.swarm:
        steps, words = (), f"swarm over {foe}"
    elif weapon.thrown:
        words = f"throw the {name} at {foe}"
    score = outlook.after(way, odds.worth * _keenness(outlook, weapon))
    plan = Plan(score, steps, words, odds=odds, reckon=reckon)
    yield _described(outlook, plan, foe, odds).after(drawing).after(way)


def _described(outlook: Outlook, plan: Plan, foe: Profile, odds: Odds) -> Plan:
    mates = [outlook.fight.creature(id).name for id in odds.flanking[:2]]
    return plan._replace(
        words=plan.words + (f", flanking with {listed(mates)}" if mates else ""),
        target=foe.id,
        label=odds.label,
    )


def _may_follow_up(it: Profile) -> bool:
    """Whether it has a special attack, such as might give a charge more than one blow."""
    several = len(it.weapons) > 1 or any(len(each) > 1 for each in it.routines)
    return several and any(has.feature and has.feature.bodily for has in it.features)


def _charge(legs: Legs, foe: Profile) -> Iterator[Plan]:
    outlook = legs.outlook
    fight, it = outlook.fight, outlook.it
    charge = Charge(actor=it.id, target=foe.id)
    try:
        _, attack = charge.blow(fight)
        _, route = charge_line(fight, it, attack.weapon, foe)
    except Refused:
        return
    if not (route and route.squares and outlook.may_go(it.space.moved_to(route.squares[-1]))):
        return
    if attack.weapon.automatic:
        return
    more: Routine = ()
    if _may_follow_up(it) and is_allowed(fight, charge):
        with imagining(fight, it.id):
            charge.perform(fight)
            more = (
                whole_routine(fight, profile(fight, it.id)) if turn_of(fight, it.id).swings else ()
            )
    swings, end = (Swing(attack.weapon.name, attack.bonus), *more), route.squares[-1]

    def reckon() -> Odds:
        with imagining(fight, it.id):
            fight.update(it.id, at=end)
            return odds_of(outlook, foe.id, swings, *attack.modifiers, charge=True)

    odds, exposure = reckon(), legs.level.exposure(end)
    risk = outlook.risk(Going(fight, it).provocations(route.squares))
    way = Plan(-risk, (), "", route.squares)
    score = outlook.after(way, odds.worth * max(0.1, 1 - 0.04 * exposure * outlook.care))
    words = f"charge {foe} with " + ("every attack" if more else f"the {attack.weapon.name}")
    plan = Plan(score, (charge,), words, route.squares, odds=odds, reckon=reckon)
    yield _described(outlook, plan, foe, odds)


def further_attack(outlook: Outlook) -> Action | None:
    """What to do with attacks that are left, without moving: after a pounce, or a foe's fall."""
    fight, it, turn = outlook.fight, outlook.it, outlook.turn
    if not (turn.attacking and turn.swings and outlook.can_afford(Cost.ATTACK)):
        return None
    for foe in sorted(outlook.foes, key=lambda each: -outlook.weight(each) / hits_left(each)):
        for name in dict.fromkeys(swing.weapon for swing in turn.swings):
            attack = WholeAttack(actor=it.id, target=foe.id, weapon=name)
            if is_allowed(fight, attack):
                return attack
    return None

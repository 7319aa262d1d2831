"""The action bar's entries on a creature's turn, worked out from what is declared."""

from collections.abc import Iterator
from functools import cache, partial

from tracker.engine.action import Action
from tracker.engine.fight import Fight
from tracker.engine.hook import joined
from tracker.engine.wording import capital, help_text
from tracker.gm.fight.creature_menu import fill_own_menu
from tracker.gm.kit.action_list import add_actions, add_forms
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.entries import BAR, BarEntry, Place
from tracker.gm.kit.options import (
    Option,
    at_hand,
    by,
    is_allowed,
    options,
    target_of,
)
from tracker.gm.kit.run_action import begin, carry_out
from tracker.house.maneuvers.back_to_back import BackToBack
from tracker.house.maneuvers.engage import Engage
from tracker.house.maneuvers.fight_defensively import FightDefensively
from tracker.house.maneuvers.total_defense import TotalDefense
from tracker.model.weapon import Swing, Weapon
from tracker.rules.attacks.full_attack import describe, next_swing
from tracker.rules.attacks.make_attack import MakeAttack
from tracker.rules.attacks.stowed import is_stowed
from tracker.rules.attacks.whole_attack import WholeAttack, whole_routine
from tracker.rules.creature.profile import Profile
from tracker.rules.creature.sides import allied, hostile
from tracker.rules.creature.weapon_numbers import standing_attack
from tracker.rules.creature.weapons import unusable, weapon_named
from tracker.rules.movement.charge import Charge
from tracker.rules.movement.moves import Stand
from tracker.rules.space.ground import near
from tracker.rules.space.threat import threatened_by
from tracker.rules.turns.economy import Cost, Deed, unaffordable
from tracker.srd.special_attacks.grapple.holds import GRAPPLE

_ICONS: dict[type[Action], str] = {
    Engage: "mdi6.sword-cross",
    BackToBack: "mdi6.shield-half-full",
    Charge: "mdi6.run-fast",
    Stand: "mdi6.arrow-up-bold",
}
_SECTION_ICONS = {"Grapple": "mdi6.kabaddi", "Prize": "mdi6.trophy", "Stance": "mdi6.karate"}
_DEFENCES = (FightDefensively, TotalDefense)


@cache
def _help(kind: type[Action]) -> str:
    return help_text(kind)


def _no_time(fight: Fight, it: Profile, cost: Cost) -> str:
    return f"{it} is {it.unable}." if it.unable else unaffordable(fight, it, cost)


def live_swing(it: Profile, swing: Swing) -> Swing:
    """With the bonus that it has now, against no target in particular."""
    weapon = weapon_named(it, swing.weapon)
    return Swing(swing.weapon, swing.bonus - weapon.bonus + standing_attack(it, weapon).total)


def _weapon_icon(weapon: Weapon) -> str:
    if weapon.ranged:
        return "mdi6.spear" if weapon.thrown else "mdi6.bow-arrow"
    return {"natural": "mdi6.paw", "unarmed": "mdi6.boxing-glove"}.get(weapon.grip, "mdi6.sword")


def _weapon(desk: Desk, it: Profile, name: str = "") -> BarEntry:
    """With no name, the attack that it would make next."""
    swing = live_swing(it, next_swing(desk.fight, it, name)[0])
    weapon, stowed = weapon_named(it, swing.weapon), bool(name) and is_stowed(it, name)
    named = Option(MakeAttack, {"actor": it.id, "weapon": name})
    return BarEntry(
        f"{capital(weapon.name)} {swing.bonus:+}",
        _weapon_icon(weapon),
        Place.OTHER_WEAPON if name else Place.WEAPON,
        partial(carry_out, desk, named) if name else partial(begin, desk, MakeAttack),
        key="" if name else MakeAttack.key,
        hint="One attack." + " The weapon has to be drawn first." * stowed,
        reason=_no_time(desk.fight, it, Cost.ATTACK),
        spare=bool(name),
    )


def _attacks(desk: Desk, it: Profile) -> Iterator[BarEntry]:
    fight = desk.fight
    yield _weapon(desk, it)
    if not it.unable and len(routine := whole_routine(fight, it)) > 1:
        swings = describe(tuple(live_swing(it, swing) for swing in routine))
        yield BarEntry(
            WholeAttack.title,
            "mdi6.chevron-triple-right",
            Place.FULL_ATTACK,
            partial(begin, desk, WholeAttack),
            key=WholeAttack.key,
            note=f"×{len(routine)}",
            hint=f"{capital(swings)}.\n\n{_help(WholeAttack)}",
        )
    usual = weapon_named(it, next_swing(fight, it)[0].weapon)
    others = (each for each in it.weapons if each.ranged != usual.ranged)
    if other := next((each for each in others if not unusable(fight, it.id, each.name)), None):
        yield _weapon(desk, it, other.name)


def _deed(desk: Desk, it: Profile, kind: type[Action], place: Place, reason: str = "") -> BarEntry:
    """One that is not aimed, and comes in several forms, lists them."""
    start = by(kind, [it.id])
    listed = not target_of(kind) and len(options(desk.fight, start)) > 1
    return BarEntry(
        kind.title,
        _ICONS.get(kind) or _SECTION_ICONS.get(kind.menu, "mdi6.fencing"),
        place,
        partial(begin, desk, kind),
        partial(add_forms, desk, start) if listed else None,
        key=kind.key,
        hint=_help(kind),
        reason=reason,
        ink="teal" if place is Place.HOUSE else "text",
    )


def _forms(fight: Fight, it: Profile, kind: type[Action], foes: list[Profile]) -> Iterator[Option]:
    start, target = by(kind, [it.id]), target_of(kind)
    aimed = [start.given(target, foe.id) for foe in foes[:2]] if target else [start]
    for each in aimed:
        yield from options(fight, each) if each.missing else [each]


def _is_open(fight: Fight, it: Profile, kind: type[Action], foes: list[Profile]) -> bool:
    """Whether the rules allow it in some form, on one of these foes if it needs one."""
    if not kind.relevant(fight, it.id):
        return False
    cost = kind.cost if issubclass(kind, Deed) else Cost.FREE
    if cost is Cost.ATTACK and unaffordable(fight, it, cost):
        return False
    return any(is_allowed(fight, each) for each in _forms(fight, it, kind, foes))


def _house(desk: Desk, it: Profile, foes: list[Profile]) -> Iterator[BarEntry]:
    """These two keep their places even when they are of no use, so that they are easily found."""
    fight = desk.fight
    lack = "" if foes else f"No foe is within {it}’s reach."
    yield _deed(desk, it, Engage, Place.HOUSE, _no_time(fight, it, Cost.ATTACK) or lack)
    beside = (each for each in near(fight, it.space, 1) if each.id != it.id and not each.helpless)
    friend = any(allied(fight, it.creature, each.creature) for each in beside)
    yield _deed(desk, it, BackToBack, Place.HOUSE, "" if friend else f"No ally is beside {it}.")


def _deeds(*menus: str) -> list[type[Deed]]:
    return [each for each in at_hand(*menus) if issubclass(each, Deed) and each not in _ICONS]


def _rest(desk: Desk, it: Profile, foes: list[Profile]) -> Iterator[BarEntry]:
    """Its own feats, a defence, the house maneuvers and then the others, where allowed."""
    fight = desk.fight
    for kind in _deeds():
        if kind.needs and _is_open(fight, it, kind, foes):
            yield _deed(desk, it, kind, Place.REST)
    if not _no_time(fight, it, Cost.STANDARD):
        fill = partial(add_actions, desk, [by(kind, [it.id]) for kind in _DEFENCES])
        hint = "Fight defensively, or give up attacking for Total Defense."
        yield BarEntry("Defend", "mdi6.shield-outline", Place.REST, fill=fill, hint=hint)
    maneuvers = [each for each in _deeds("Maneuver") if each.menu == "Maneuver" and not each.needs]
    for kind in sorted(maneuvers, key=lambda each: not _is_house(each)):
        if _is_open(fight, it, kind, foes):
            yield _deed(desk, it, kind, Place.HOUSE if _is_house(kind) else Place.REST)


def _is_house(kind: type[Action]) -> bool:
    return kind.__module__.startswith("tracker.house.")


def _in_a_grapple(fight: Fight, it: Profile) -> bool:
    """One that holds a foe with a single limb is not itself grappling."""
    return it.is_("grappling") or bool(GRAPPLE.made_by(fight, it.id))


def turn_entries(desk: Desk, it: Profile) -> tuple[list[BarEntry], Iterator[BarEntry]]:
    """Those that it is always shown, and those that may fill the room that is left."""
    fight = desk.fight
    fill = partial(fill_own_menu, desk, it.id)
    found = [BarEntry("More", "", Place.MORE, fill=fill, key="X", hint=f"All that {it} can do.")]
    if not it.creature.at:
        return found, iter(())
    foes = threatened_by(fight, it)
    if it.is_("grappling"):
        held = (
            each for each in near(fight, it.space) if hostile(fight, it.creature, each.creature)
        )
        foes = list(held) or foes
    foes = sorted(foes, key=lambda foe: foe.helpless)
    urgent = ("Prize", "Grapple") if _in_a_grapple(fight, it) else ("Prize",)
    pressing = [each for each in at_hand(*urgent) if each.menu in urgent and issubclass(each, Deed)]
    for kind in [Stand] * it.is_("prone") + pressing:
        if _is_open(fight, it, kind, foes):
            found.append(_deed(desk, it, kind, Place.URGENT))
    found += [*_attacks(desk, it), *joined(BAR(desk, it)), *_house(desk, it, foes)]
    cost = Charge(actor=it.id, target="").costs(fight)
    if not (it.is_("prone") or it.is_("grappling") or _no_time(fight, it, cost)):
        found.append(_deed(desk, it, Charge, Place.CHARGE)._replace(spare=bool(foes)))
    return found, iter(()) if it.unable else _rest(desk, it, foes)

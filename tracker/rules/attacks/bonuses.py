"""The numbers of an attack: its bonus, the target's AC, its damage and its chance."""

from collections.abc import Iterable, Iterator

from tracker.engine.fight import Fight
from tracker.engine.hook import Hook, joined
from tracker.engine.table import kept_by_bearing
from tracker.grid.cover import Cover, cover, is_exposed
from tracker.grid.squares import FEET_PER_SQUARE, Space, feet_between
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.record import Id
from tracker.model.sheet import ability_modifier
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.flanking import partners
from tracker.rules.creature.armor import armor_terms, keeps_dex
from tracker.rules.creature.checks import chance_to_succeed
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.sides import allied, knows_of
from tracker.rules.creature.stacking import stack
from tracker.rules.creature.weapon_changes import EPIC
from tracker.rules.creature.weapon_numbers import attack_terms, damage_terms
from tracker.rules.creature.weapons import SHIELD, unusable
from tracker.rules.harm.defences import strikes_as
from tracker.rules.space.ground import (
    creatures_in,
    ground,
    ground_between,
    longest_reach,
    near,
    within_reach_of,
)
from tracker.rules.space.perception import TOTAL_CONCEALMENT, perceive, sees
from tracker.rules.space.threat import distance, threatens

MODIFIERS: Hook[[Fight, Attack], Iterable[Modifier]] = Hook()
"""Further modifiers to an attack, on the stats `attack`, `ac` and `damage`."""
DENIES_DEX: Hook[[Fight, Attack], str] = Hook()
"""Why the target has no Dexterity bonus against an attack."""
CONCEALMENT: Hook[[Fight, Attack], tuple[int, str]] = Hook()
"""A miss chance in percent, and its cause."""
WAIVES: Hook[[Fight, Attack, str], str] = Hook()
"""What frees an attack from `firing into melee`, `range`, `cover`, partial `concealment` or
`total concealment`, or its target from an `unseen attacker`."""
TRAITS: Hook[[Fight, Attack], Iterable[str]] = Hook()
"""What else the weapon counts as against damage reduction, such as `evil` or `magic`."""

COVER_BONUS = 4
HIDDEN = "total concealment"
"""The stat of a miss chance that also rules out attacks of opportunity."""


def _situational(fight: Fight, attack: Attack, stat: str) -> list[Modifier]:
    """Effects on whoever the stat belongs to, then hooks, then this attack's own."""
    mine, other = (
        (attack.target, attack.attacker) if stat == "ac" else (attack.attacker, attack.declared)
    )
    it, stats = profile(fight, mine), (stat, f"{attack.kind} {stat}")
    pointed = (
        each for effect in it.effects if effect.against == other for each in effect.modifiers
    )
    hooked = sorted(joined(MODIFIERS(fight, attack)), key=lambda each: each.source)
    extra = (*pointed, *hooked, *attack.modifiers)
    # A bonus against a kind of creature goes by whoever is really on the other side.
    foe = profile(fight, attack.attacker if stat == "ac" else attack.target)
    against = (f"{stat} against {kind}" for kind in foe.kinds)
    return [*it.modifiers(*stats, *against), *(each for each in extra if each.stat in stats)]


def _waived(fight: Fight, attack: Attack, hindrance: str) -> str:
    return min(filter(None, WAIVES(fight, attack, hindrance)), default="")


def traits_of(fight: Fight, attack: Attack) -> tuple[str, ...]:
    """What the attack's damage counts as."""
    weapon = attack.weapon
    innate = strikes_as(profile(fight, attack.attacker)) if weapon.grip == "natural" else ()
    magic = ["magic"] * bool(weapon.enhancement) + ["epic"] * (weapon.enhancement >= EPIC)
    return (*weapon.traits, *magic, *innate, *sorted(joined(TRAITS(fight, attack))))


def flanking_with(fight: Fight, attack: Attack) -> list[Id]:
    if attack.weapon.ranged:
        return []
    return partners(fight, profile(fight, attack.attacker), profile(fight, attack.target))


@kept_by_bearing
def cover_between(fight: Fight, attacker: Profile, target: Profile, *, melee: bool) -> Cover:
    bodies = _bodies_about(fight, attacker, target, None, melee)
    walls = ground_between(fight, attacker, target)
    return cover(walls, attacker.space, target.space, bodies, melee=melee)


@kept_by_bearing
def exposed_to(fight: Fight, attacker: Profile, target: Profile, target_at: Space | None) -> bool:
    """Whether the target has no cover against a melee attack, where it stands or would."""
    bodies = _bodies_about(fight, attacker, target, target_at, True)
    return is_exposed(ground(fight), attacker.space, target_at or target.space, bodies)


def _bodies_about(
    fight: Fight, attacker: Profile, target: Profile, target_at: Space | None, melee: bool
) -> list[Space]:
    """On a target's planned route, only the bodies that it knows of count."""
    here, there = attacker.space, target_at or target.space
    if melee and max(here.gap(there)) <= 1:
        return []
    left, top = min(here.x, there.x), min(here.y, there.y)
    right = max(here.x + here.side, there.x + there.side) - 1
    bottom = max(here.y + here.side, there.y + there.side) - 1
    floor = min(attacker.creature.height, target.creature.height)
    return [
        it.space
        for it in creatures_in(fight, left, top, right, bottom)
        if it.id not in (attacker.id, target.id)
        and not (it.dead or it.is_("unconscious") or it.space_feet < FEET_PER_SQUARE)
        and abs(it.creature.height - floor) < it.space_feet
        and (target_at is None or knows_of(fight, target.creature, it.creature))
    ]


def cover_of(fight: Fight, attack: Attack) -> Cover:
    attacker, target = profile(fight, attack.attacker), profile(fight, attack.declared)
    return cover_between(fight, attacker, target, melee=not attack.weapon.ranged)


def _into_melee(fight: Fight, attacker: Profile, target: Profile) -> bool:
    """Whether an ally is in melee with the target and every square of it is near an ally."""
    around = [
        *within_reach_of(fight, target.space),
        *near(fight, target.space, longest_reach(target)),
    ]
    allies = [
        it
        for it in around
        if it.id not in (attacker.id, target.id)
        and not it.helpless
        and allied(fight, it.creature, attacker.creature)
        and not allied(fight, it.creature, target.creature)
    ]
    engaged = any(threatens(fight, it, target) or threatens(fight, target, it) for it in allies)
    return engaged and all(
        any(feet_between(Space(*square), it.space) < 10 for it in allies)
        for square in target.space.squares()
    )


def _unseen(attacker: Profile) -> str:
    return "invisible" if attacker.is_("invisible") else "unseen"


def _strikes_unseen(fight: Fight, attack: Attack) -> bool:
    seen = sees(fight, profile(fight, attack.target), profile(fight, attack.attacker))
    return not seen and not _waived(fight, attack, "unseen attacker")


def _position_terms(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    attacker, aimed = profile(fight, attack.attacker), profile(fight, attack.declared)
    if flanking_with(fight, attack):
        yield Modifier(2, "flanking")
    target = profile(fight, attack.target)
    if _strikes_unseen(fight, attack) and not target.is_("blinded"):
        yield Modifier(2, _unseen(attacker))
    if ground(fight).squeezes(attacker.space):
        yield Modifier(-4, "squeezing")
    if not attack.weapon.ranged:
        yield Modifier(int(attacker.creature.altitude > aimed.creature.altitude), "higher ground")
        return
    if increment := attack.weapon.increment:
        feet = distance(attacker, aimed)
        far = f"range, {feet} ft at {increment} ft an increment"
        yield Modifier(-2 * (feet // increment), far, suppressed=_waived(fight, attack, "range"))
    if _into_melee(fight, attacker, aimed):
        waived = _waived(fight, attack, "firing into melee")
        yield Modifier(-4, "firing into melee", suppressed=waived)


def attack_bonus(fight: Fight, attack: Attack) -> Breakdown:
    it, weapon = profile(fight, attack.attacker), attack.weapon
    swap = "lethal with a nonlethal weapon" if attack.lethal else "nonlethal with a lethal weapon"
    return stack(
        weapon.name,
        [
            *attack_terms(it, weapon),
            Modifier(attack.place, "place in the full attack"),
            Modifier(-4 * attack.swapped, swap),
            *_position_terms(fight, attack),
            *_situational(fight, attack, "attack"),
        ],
    )


def dex_denied(fight: Fight, attack: Attack) -> str:
    """Why the target has no Dexterity or dodge bonus against this attack, if it has none."""
    target, attacker = profile(fight, attack.target), profile(fight, attack.attacker)
    pointed = (
        e.name for e in target.effects if e.against == attacker.id and Flag.NO_DEX in e.flags
    )
    surprised, unseen = not keeps_dex(target), _strikes_unseen(fight, attack)
    reasons = [
        target.flags.get(Flag.NO_DEX, ""),
        *pointed,
        "flat-footed" if surprised and target.is_("flat-footed") else "",
        f"the attacker is {_unseen(attacker)}" if surprised and unseen else "",
        "grappling" if _grappling_others(target, attacker) else "",
        *DENIES_DEX(fight, attack),
    ]
    return next(filter(None, reasons), "")


def _grappling_others(target: Profile, attacker: Profile) -> bool:
    """A grapple's effects name the other grappler as their source."""
    holds = (each for each in target.effects if {"grappling", "pinned"} & set(each.conditions))
    return target.is_("grappling") and all(each.source != attacker.id for each in holds)


def armor_class(fight: Fight, attack: Attack) -> Breakdown:
    target, attacker = profile(fight, attack.target), profile(fight, attack.attacker)
    pinned = target.is_("pinned") and _grappling_others(target, attacker)
    kind = cover_of(fight, attack).kind
    extra = [
        Modifier(
            COVER_BONUS * (kind != "none"),
            "soft cover" if kind == "soft" else "cover",
            "cover",
            suppressed="" if kind in ("none", "total") else _waived(fight, attack, "cover"),
        ),
        Modifier(-4 * ground(fight).squeezes(target.space), "squeezing"),
        Modifier(-4 * (pinned and attack.kind == "melee"), "pinned"),
        *_situational(fight, attack, "ac"),
    ]
    terms = armor_terms(
        target,
        extra,
        dex=ability_modifier(0) if pinned else None,
        denied=dex_denied(fight, attack),
        touch=attack.touch,
        incorporeal=attacker.is_("incorporeal") and attack.weapon.grip == "natural",
        no_shield=unusable(fight, target.id, SHIELD),
    )
    return stack("touch AC" if attack.touch else "AC", terms)


def damage_bonus(fight: Fight, attack: Attack) -> Breakdown:
    """The flat part of the damage, all of which a critical multiplies."""
    it, weapon = profile(fight, attack.attacker), attack.weapon
    if weapon.damage is None:
        return Breakdown("Damage")
    return stack("Damage", [*damage_terms(it, weapon), *_situational(fight, attack, "damage")])


def miss_chance(fight: Fight, attack: Attack) -> tuple[int, str]:
    """The highest that applies, since miss chances never stack."""
    attacker, target = profile(fight, attack.attacker), profile(fight, attack.target)
    if attack.weapon.automatic:
        return 0, ""
    seen = perceive(fight, attacker, target)
    veils = [(seen.miss_chance, seen.cause)]
    veils += ((each.value, each.source) for each in target.modifiers("concealment", HIDDEN))
    if max(veils)[0] and _waived(fight, attack, "concealment"):
        veils = [veil for veil in veils if veil[0] >= TOTAL_CONCEALMENT]
    if max(veils, default=(0,))[0] and _waived(fight, attack, HIDDEN):
        veils = []
    return max([(0, ""), *veils, *CONCEALMENT(fight, attack)])


def hit_chance(fight: Fight, attack: Attack, bonus: Breakdown, ac: Breakdown) -> float:
    to_hit = 1 if attack.weapon.automatic else chance_to_succeed(bonus, ac)
    return to_hit * (100 - min(100, miss_chance(fight, attack)[0])) / 100

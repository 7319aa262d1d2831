"""Damage, healing and the way down from disabled to dead."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.hook import Hook
from tracker.engine.wording import Secret, private
from tracker.model.creature import PARTY
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.sheet import Reduction, Sheet
from tracker.rules.creature.checks import saving_throw
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import add_effect, effects_named, inflict, relieve
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.stacking import difficulty

ENERGIES = ("acid", "cold", "electricity", "fire", "sonic")
MASSIVE = 50

DAMAGED: Hook[[Fight, Id, int], None] = Hook()
"""A creature has taken some damage, after its defences."""


class Damage(NamedTuple):
    amount: int
    traits: tuple[str, ...] = ()
    """An energy, or what a weapon is made of and how it cuts."""
    weapon: bool = False
    """Damage reduction counts only against weapons."""
    nonlethal: bool = False


def _bypasses(reduction: Reduction, traits: tuple[str, ...]) -> bool:
    options = re.split(r"\s+or\s+", reduction.bypass.lower())
    return any(
        all(need.strip() in traits for need in re.split(r"\s+and\s+", option)) for option in options
    )


def _reductions(it: Profile) -> list[Reduction]:
    granted = (each for effect in it.effects for each in effect.modifiers)
    return [
        *it.sheet.reductions,
        *(Reduction(e.value, e.stat[3:]) for e in granted if f"{e.stat} ".startswith("dr ")),
    ]


def _against_a_swarm(it: Profile, part: Damage) -> tuple[int, str]:
    """Weapons do nothing to the smallest swarms, and only crushing works fully on the rest."""
    if it.size in ("fine", "diminutive"):
        return 0, "a swarm too small for weapons"
    cuts = {"slashing", "piercing"} & set(part.traits) and "bludgeoning" not in part.traits
    return (part.amount // 2, "half against a swarm") if cuts else (part.amount, "")


def _after_defences(it: Profile, part: Damage) -> tuple[int, str]:
    """What gets through, and which defence changed it."""
    sheet = it.sheet
    energy = next((trait for trait in part.traits if trait in ENERGIES), "")
    if energy and energy in sheet.immunities:
        return 0, f"immune to {energy}"
    if energy:
        amount, notes = part.amount, []
        if energy in sheet.vulnerabilities:
            amount += amount // 2
            notes.append(f"vulnerable to {energy}")
        granted = (each.value for each in it.modifiers(f"resist {energy}"))
        if resistance := max([sheet.resistances.get(energy, 0), *granted]):
            notes.append(f"{energy} resistance {resistance}")
        return max(0, amount - resistance), ", ".join(notes)
    if not part.weapon:
        return part.amount, ""
    amount, note = _against_a_swarm(it, part) if it.swarm else (part.amount, "")
    standing = [each for each in _reductions(it) if not _bypasses(each, part.traits)]
    if standing and amount:
        best = max(standing, key=lambda each: each.amount)
        return max(0, amount - best.amount), f"DR {best.amount}/{best.bypass or '—'}"
    return amount, note


def is_nonlethal(sheet: Sheet, part: Damage) -> bool:
    """Regeneration turns attacks to nonlethal damage; the GM's plain number stays as typed."""
    regenerated = sheet.regeneration and (part.weapon or part.traits)
    return part.nonlethal or bool(
        regenerated
        and not any(
            _bypasses(Reduction(0, each), part.traits) for each in sheet.regeneration_bypass
        )
    )


def _spend_temporary(fight: Fight, it: Profile, amount: int) -> int:
    """Oldest pool first. Returns the damage that is left."""
    for pool in it.effects:
        if Flag.TEMPORARY in pool.flags and pool.amount and amount:
            spent = min(pool.amount, amount)
            amount -= spent
            emptied = spent == pool.amount and not (pool.modifiers or pool.conditions)
            fight.write(pool.id, None if emptied else replace(pool, amount=pool.amount - spent))
    return amount


def deal(fight: Fight, id: Id, parts: Sequence[Damage], *, told: bool = False) -> int:
    """Apply one blow, and return what got through. `told` when the log has its amount already."""
    before = profile(fight, id)
    lethal = nonlethal = 0
    notes: list[str] = []
    for part in parts:
        amount, note = _after_defences(before, part)
        if not is_nonlethal(before.sheet, part):
            lethal += amount
        elif before.sheet.score("con") is None:
            note = "immune to nonlethal damage"
        else:
            nonlethal += amount
        notes += filter(None, [note])
    taken, creature = lethal + nonlethal, before.creature
    hp = creature.hp - _spend_temporary(fight, before, lethal)
    creature = fight.update(id, hp=hp, nonlethal=creature.nonlethal + nonlethal)
    if notes or nonlethal or not told:
        kinds = [f"{nonlethal} nonlethal"] if nonlethal else []
        text = " and ".join([str(lethal), *kinds] if lethal or not kinds else kinds)
        why = f" ({', '.join(notes)})" if notes else ""
        # A foe's defences are its numbers, so players hear only what was rolled.
        shown = private(creature, f"{text} damage{why}", f"{sum(p.amount for p in parts)} damage")
        fight.log("{} takes {}.", creature, shown, secret=told and shown.text != shown.instead)
    if lethal:
        relieve(fight, id, "stable")
    announce_state(fight, before)
    if taken:
        DAMAGED(fight, id, taken)
    return taken


def massive_damage(fight: Fight, id: Id, taken: int) -> None:
    """After a single attack or spell."""
    it = profile(fight, id)
    mortal = it.sheet.score("con") is not None and not (
        it.dead or it.sheet.regeneration or it.swarm
    )
    if taken >= MASSIVE and mortal and not saving_throw(fight, id, "fort", difficulty(15)):
        inflict(fight, id, "dead")


def heal(fight: Fight, id: Id, amount: int) -> None:
    """Healing removes as much nonlethal damage again, and stabilises the dying."""
    before = profile(fight, id)
    creature = before.creature
    hp = max(creature.hp, min(before.max_hp, creature.hp + amount))
    creature = fight.update(id, hp=hp, nonlethal=max(0, creature.nonlethal - amount))
    healed = hp - before.creature.hp
    fight.log("{} heals{}.", creature, private(creature, f" {healed}"))
    if hp >= 0:
        relieve(fight, id, "stable")
    elif amount and profile(fight, id).is_("dying"):
        inflict(fight, id, "stable")
    announce_state(fight, before)


_STATES = ("dead", "dying", "unconscious", "disabled", "staggered")


def _state(it: Profile) -> str:
    return next((state for state in _STATES if it.is_(state)), "")


def announce_state(fight: Fight, before: Profile) -> None:
    """Log a change between the states of health. Whoever passes out falls."""
    now = profile(fight, before.id)
    state = _state(now)
    if state == _state(before):
        return
    hp = now.creature.hp
    exact = Secret(f" at {hp} hp") if state in ("dying", "disabled") else ""
    creature, vague = now.creature, "down" if now.helpless and not now.dead else state
    told = private(creature, state or "back in the fight", vague or "back in the fight")
    unseen = creature.side != PARTY and state == "disabled"
    fight.log("{} is {}{}.", creature, told, exact, secret=unseen)
    if now.is_("unconscious") and not effects_named(fight, now.id, "prone"):
        add_effect(fight, Effect(on=now.id, name="prone", conditions=("prone",)))


def lose_hit_point(fight: Fight, id: Id, why: str) -> None:
    """Bleeding and exertion, which no defence stops."""
    before = profile(fight, id)
    creature = fight.update(id, hp=before.creature.hp - 1)
    fight.log("{} loses 1 hit point {}.", creature, why, secret=creature.side != PARTY)
    announce_state(fight, before)

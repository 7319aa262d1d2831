"""Ammunition, which is counted only where the GM has written how much there is."""

import re
from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.weapon import Weapon
from tracker.rules.attacks.attack import Attack, of_weapon
from tracker.rules.attacks.does import Does, begin
from tracker.rules.attacks.menace import ASLEEP
from tracker.rules.attacks.resolve import ATTACK_OVER, STRUCK, AttackOutcome
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.effects import When, add_effect, end_effect
from tracker.rules.creature.items import Item, read_entry
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.supplies import consume, rewrite
from tracker.rules.creature.weapon_changes import (
    WEAPON_CHANGES,
    WeaponChange,
    item_name,
    weapons_own,
)
from tracker.rules.creature.weapon_kinds import (
    Property,
    has_property,
    kind_named,
    read_property,
)
from tracker.rules.creature.weapons import UNUSABLE, in_hand
from tracker.rules.features import Has
from tracker.rules.harm.damage import kill
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.lasting import Gives
from tracker.srd.items.plain_gear import is_shot
from tracker.srd.items.weapon_magic import RETURNING, fails, is_of_kind

_LOADED = "loaded with special shot"
_LAUNCHED = ("bolt", "arrow", "bullet")
_SLUMBER = Does(Gives("unconscious", flags=(ASLEEP,), ends_on=(When.WOUNDED,)), lasts="5 minutes")

AMMUNITION = Item(
    "ammunition",
    "Each shot takes one. Use a special sort to shoot it in place of the plain.",
    mundane=True,
    matches=is_shot,
    offered=(
        "20 arrows",
        "10 bolts",
        "10 sling bullets",
        "20 cold iron arrows",
        "20 silver arrows",
    ),
)
SLAYING = Property(
    "slaying",
    "The kind named before it dies (Fortitude DC 20, or 23 if it is greater).",
    open_ended=True,
)
SLEEP = Property("sleep", "Its damage is nonlethal, and brings sleep (Will DC 11).")


def _quality(has: Has) -> str:
    """The words that set it apart from plain shot. What is thrown is a weapon in its own right."""
    name = read_entry(has.printed).name
    launched = name.split()[-1] in _LAUNCHED
    return re.sub(r"\b(?:crossbow|sling)\b|\S+$", "", name).strip() * launched


def _counted(it: Profile, weapon: str) -> list[Has]:
    """The entries from which a weapon shoots now."""
    if not (stores := [has for has in it.features if has.feature is AMMUNITION]):
        return []
    loaded = next((e.note for e in it.effects if _LOADED in e.flags and e.weapon == weapon), "")
    return [
        has
        for has in stores
        if (entry := read_entry(has.printed)).name.split()[-1] == kind_named(weapon).shot
        and (entry.name == loaded if loaded else entry.copies is not None and not _quality(has))
    ]


def _unload(fight: Fight, id: Id, weapon: str) -> None:
    for effect in profile(fight, id).effects:
        if _LOADED in effect.flags and effect.weapon == weapon:
            end_effect(fight, effect)


@ATTACK_OVER.add
def _loose(fight: Fight, attack: Attack) -> None:
    if not attack.weapon.ranged or has_property(attack.weapon, RETURNING):
        return
    it, name = profile(fight, attack.attacker), item_name(attack.weapon.name)
    if has := next((each for each in _counted(it, name) if each.copies), None):
        if _quality(has):
            consume(fight, it.id, has.printed)
        else:
            rewrite(
                fight, it.id, has.printed, read_entry(has.printed)._replace(copies=has.copies - 1)
            )
        if has.copies == 1:
            _unload(fight, it.id, name)
            fight.log(
                "That was {}’s last {}.", it.creature, read_entry(has.printed).name, secret=True
            )


@UNUSABLE.add
def _run_out(fight: Fight, id: Id, weapon: str) -> str:
    stores = _counted(profile(fight, id), item_name(weapon))
    return (
        f"out of {kind_named(weapon).shot}s" if stores and not any(h.copies for h in stores) else ""
    )


@usable(AMMUNITION, Cost.FREE)
def _special(has: Has, it: Profile) -> Iterator[Usable]:
    name, quality = read_entry(has.printed).name, _quality(has)
    loaded = any(_LOADED in each.flags and each.note == name for each in it.effects)

    def load(fight: Fight, use: Use) -> None:
        bows = [each for each in it.weapons if kind_named(each.name).shot == name.split()[-1]]
        if not (bow := max(bows, key=lambda each: in_hand(it, each), default=None)):
            raise Refused(f"{it} has nothing that shoots a {name}.")
        _unload(fight, it.id, bow.name)
        words = re.sub(r"\+\d+", "", quality).strip()
        plus = has.amount or any(each.feature in (SLAYING, SLEEP) for each in read_property(words))
        effect = Effect(
            on=it.id,
            name=f"{name} nocked",
            note=name,
            weapon=bow.name,
            flags=(_LOADED,),
            features=(words,) * bool(words),
            modifiers=tuple(
                Modifier(int(plus), "", "enhancement", s) for s in ("attack", "damage")
            ),
            veiled=True,
        )
        if not loaded:
            add_effect(fight, effect)

    if quality:
        yield Usable(load, name=f"put away {name}" if loaded else name, stock=has.copies)


@SLAYING.on(STRUCK, of_weapon)
def _slay(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    it, greater = profile(fight, attack.target), "greater" in has.choice
    if is_of_kind(it, has.choice.replace("greater", "")):
        death = () if it.lifeless else ("death",)
        if fails(fight, attack, has, f"fort {23 if greater else 20}", *death, objects=True):
            kill(fight, it.id)


@SLEEP.on(WEAPON_CHANGES, weapons_own)
def _blunted(has: Has, it: Profile, weapon: Weapon) -> WeaponChange:
    return WeaponChange(nonlethal=True)


@SLEEP.on(STRUCK, of_weapon)
def _lull(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    if outcome.damage and fails(fight, attack, has, "will 11", "sleep", "mind"):
        origin = _SLUMBER.origin(profile(fight, attack.attacker), "sleep", None)
        _SLUMBER.step.apply(begin(fight, origin), [attack.target])


ONLY_WITH = ()

"""Spells that are cast on a weapon or on armor."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.model.dice import Dice
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.spell import Origin
from tracker.model.weapon import Weapon
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.bonuses import TRAITS
from tracker.rules.attacks.resolve import (
    CONFIRMS,
    EXTRA_DAMAGE,
    RESOLVED,
    STRUCK,
    AttackOutcome,
    Extra,
)
from tracker.rules.casting.lashing import lash_out
from tracker.rules.casting.weapon_spells import of_enchantments
from tracker.rules.creature.armor import worn_bonus
from tracker.rules.creature.effects import When, add_effect, effects_on
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.suppression import SUPPRESSES
from tracker.rules.creature.terms import Terms
from tracker.rules.creature.weapon_changes import ALIGNMENTS, aligned
from tracker.rules.creature.weapon_kinds import properties_of, weapon_kind
from tracker.rules.creature.weapons import all_weapons, is_held
from tracker.rules.features import Has
from tracker.rules.turns.economy import turn_of
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting
from tracker.rules.vocabulary.on_weapon import LastingOnWeapon, OnWeapon, shoots
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import Choice, If
from tracker.rules.vocabulary.who import none_of, the_caster
from tracker.rules.vocabulary.wounds import Kill

_QUIVER = 50
_PLUS_ONE = "+1 enhancement attack and damage"
_GREATER = "+{1/4 levels (max 5)} enhancement attack and damage"


def _has_an_edge(weapon: Weapon) -> bool:
    return is_held(weapon) and not {"piercing", "slashing"}.isdisjoint(weapon.traits)


def _is_made(weapon: Weapon) -> bool:
    """A monk's fist, which deals lethal damage, counts."""
    return is_held(weapon) or (weapon.grip == "unarmed" and not weapon.nonlethal)


def _is_natural(weapon: Weapon) -> bool:
    return not (is_held(weapon) or weapon.touch or weapon.ranged)


def is_for_melee(weapon: Weapon) -> bool:
    return is_held(weapon) and not weapon.ranged


def _is_a_plain_cudgel(weapon: Weapon) -> bool:
    return (
        weapon_kind(weapon).name in ("club", "quarterstaff")
        and not weapon.enhancement - weapon.lent
    )


_KEEN = OnWeapon(
    grants=("keen",), suits=_has_an_edge, wanted="piercing or slashing weapon", shots=_QUIVER
)
Entry("keen edge", Save(_KEEN), asks="weapon")
Entry("magic weapon", Save(OnWeapon(_PLUS_ONE, suits=_is_made, wanted="weapon")), asks="weapon")
Entry(
    "greater magic weapon", Save(OnWeapon(_GREATER, suits=_is_made, wanted="weapon")), asks="weapon"
)
Entry(
    "shillelagh",
    OnWeapon(
        f"{_PLUS_ONE}, +2 dice size", suits=_is_a_plain_cudgel, wanted="plain club or quarterstaff"
    ),
    unaffected={"it works only in its caster’s hands": none_of(the_caster)},
    asks="weapon",
)


_FANG = "on one natural weapon"


class _Fang(LastingOnWeapon):
    """The choice `all` gives each natural weapon `each`, where that is allowed."""

    def __init__(self, name: str, terms: str, each: str = "") -> None:
        super().__init__(name, terms, flags=(_FANG,), suits=_is_natural, wanted="natural weapon")
        self.on(RESOLVED, of_enchantments)(_change_claws)
        self.each = each

    def _for_all(self, impact: Impact) -> bool:
        return bool(self.each) and impact.origin.choice.lower() == "all"

    def named(self, impact: Impact) -> str:
        return "" if self._for_all(impact) else impact.origin.choice

    def affect(self, impact: Impact, it: Profile) -> None:
        if not self._for_all(impact):
            super().affect(impact, it)
            return
        for weapon in filter(_is_natural, all_weapons(it)):
            OnWeapon(self.each, suits=weapon.__eq__, wanted="").affect(
                Impact(impact.fight, replace(impact.origin, choice=""), impact.rounds), it
            )


OTHER_CLAW = Lasting("striking with the other", ends_on=(When.TURN_ENDS,), dispellable=False)


def _change_claws(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    """Of several weapons of one name, only as many count in a turn as have had the spell."""
    it, name = profile(fight, attack.attacker), attack.weapon.name
    castings = sum(each.weapon == name and _FANG in each.flags for each in effects_on(fight, it.id))
    most = max((sum(swing.weapon == name for swing in each) for each in it.routines), default=1)
    swings_left = sum(swing.weapon == name for swing in turn_of(fight, it.id).swings or ())
    if swings_left and not attack.opportunity and castings <= most - swings_left < most:
        effect = OTHER_CLAW.effect(Impact(fight, Origin.named(OTHER_CLAW.name)), it, Terms())
        add_effect(fight, replace(effect, note=name, quiet=True, secret=True))


@OTHER_CLAW.on(SUPPRESSES, own)
def _plain_claw(has: Has, fight: Fight, id: Id, effect: Effect) -> str:
    return has.title * bool(
        has.effect and _FANG in effect.flags and effect.weapon == has.effect.note
    )


Entry("magic fang", Save(_Fang("magic fang", _PLUS_ONE)), asks="weapon")
Entry(
    "greater magic fang",
    Save(_Fang("greater magic fang", _GREATER, each=_PLUS_ONE)),
    asks="weapon, or all",
)


class _Align(OnWeapon):
    """Its choice is an alignment, then any weapon's name."""

    def _alignment(self, impact: Impact) -> str:
        word = impact.origin.choice.lower().partition(" ")[0]
        if word not in ALIGNMENTS:
            raise Refused(f"Give {impact.origin.spell} a choice: choice={', '.join(ALIGNMENTS)}.")
        return word

    def named(self, impact: Impact) -> str:
        return impact.origin.choice[len(self._alignment(impact)) :]

    def effect(self, impact: Impact, it: Profile, terms: Terms, own_rounds: int = 0) -> Effect:
        effect = super().effect(impact, it, terms, own_rounds)
        return replace(effect, flags=(*effect.flags, aligned(self._alignment(impact))))


def _is_unaligned(weapon: Weapon) -> bool:
    return is_held(weapon) and set(ALIGNMENTS).isdisjoint(weapon.traits)


Entry(
    "align weapon",
    Save(_Align(suits=_is_unaligned, wanted="unaligned weapon", shots=_QUIVER)),
    choices=ALIGNMENTS,
    asks="alignment, then any weapon",
)

_ON_CRITICALS = ("keen", "vorpal", "burst", "thundering")


def _strikes_true(name: str, alignment: str, foe: str) -> None:
    """On a bow it is on one arrow."""
    spell = LastingOnWeapon(
        name, flags=(aligned(alignment),), suits=is_held, wanted="weapon", shots=1
    )
    Entry(name, spell, asks="weapon")

    @spell.on(TRAITS, of_enchantments)
    def magic(has: Has, fight: Fight, attack: Attack) -> list[str]:
        return ["magic"] * (foe in profile(fight, attack.target).kinds)

    @spell.on(CONFIRMS, of_enchantments)
    def confirm(has: Has, fight: Fight, attack: Attack) -> str:
        properties = " ".join([attack.weapon.name, *(h.key for h in properties_of(attack.weapon))])
        plain = not any(word in properties for word in _ON_CRITICALS)
        return name if plain and foe in profile(fight, attack.target).kinds else ""


_strikes_true("bless weapon", "good", "evil")
_strikes_true("corrupt weapon", "evil", "good")

FLAME = LastingOnWeapon("flame arrow", suits=shoots, wanted="bow, crossbow or sling", shots=_QUIVER)
Entry("flame arrow", FLAME, asks="weapon")


@FLAME.on(EXTRA_DAMAGE, of_enchantments)
def _burn(has: Has, fight: Fight, attack: Attack) -> Iterator[Extra]:
    yield Extra("fire", Dice(1, 6), ("fire",))


DISRUPTING = LastingOnWeapon("disrupting weapon", suits=is_for_melee, wanted="melee weapon")
Entry("disrupting weapon", DISRUPTING, asks="weapon")


@DISRUPTING.on(STRUCK, of_enchantments)
def _disrupt(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    if has.effect and has.effect.origin and fight.exists(attack.target):
        it = profile(fight, attack.target)
        if it.type == "undead" and not it.dead and it.hit_dice <= has.effect.origin.caster_level:
            lash_out(fight, has.effect, it.id, Save(Kill()), save="Will negates (object)")


def _vestment(kind: str) -> Gives:
    """It is a bonus of the armor's own kind, so that it does not stack with mage armor."""

    def terms(impact: Impact, it: Profile) -> str:
        return f"+{{{worn_bonus(it, kind)} + 1/4 levels (max 5)}} {kind} AC"

    return Gives(terms)


def _has_a_shield(impact: Impact, it: Profile) -> bool:
    return bool(it.shield)


Entry(
    "magic vestment",
    Save(Choice({"armor": _vestment("armor"), "shield": If(_has_a_shield, _vestment("shield"))})),
)

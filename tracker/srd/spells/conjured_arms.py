"""Spells that put something in a creature's hand, to strike with, throw or eat."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from msgspec import structs

from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask, Result
from tracker.grid.squares import Space, Square, feet_between
from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.spell import Origin
from tracker.model.weapon import Weapon
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.base_actions import AttackDeed
from tracker.rules.attacks.resolve import (
    DEFLECTS,
    EXTRA_DAMAGE,
    RESOLVED,
    SWELLS,
    AttackOutcome,
    Extra,
)
from tracker.rules.casting.picking import let_in, touches
from tracker.rules.casting.templates import Template, within
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.effects import (
    add_effect,
    after_rounds,
    effects_named,
    end_openly,
)
from tracker.rules.creature.gear import recover
from tracker.rules.creature.profile import MORE_WEAPONS, Profile, mine, own, profile
from tracker.rules.creature.weapon_kinds import weapon_kind
from tracker.rules.creature.weapon_numbers import worked_out
from tracker.rules.creature.weapons import UNUSABLE
from tracker.rules.features import Has
from tracker.rules.harm.damage import heal
from tracker.rules.space.light import BLAZES, GLIMMERS
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import FORBIDS, Cost, Deed, of_actor
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact, dice_of
from tracker.rules.vocabulary.lasting import Lasting, impact_of, use_up
from tracker.rules.vocabulary.metamagic import metamagic_in
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HELPS, Choice, Do, Forecast, Step
from tracker.rules.vocabulary.times import DAY, MINUTE
from tracker.rules.vocabulary.wounds import Harm
from tracker.srd.natures import is_submerged


def _puts_away(*weapons: Weapon) -> Step:
    """Weapons that have gone are neither in hand nor on the ground."""
    names = [each.name for each in weapons]

    def forget(impact: Impact, it: Profile) -> None:
        for name in names:
            recover(impact.fight, it.id, name)
        impact.fight.update(it.id, holding=tuple(n for n in it.creature.holding if n not in names))

    return Do(forget, Forecast(), dead=True)


class _Gift(Lasting):
    """Its holder is glad of it, and any dice are rolled when it is used."""

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        return HELPS


class _Flame(_Gift):
    """Fire with which its caster makes touch attacks, each of which meets spell resistance."""

    pointing = "nothing"

    def __init__(
        self, name: str, damage: str, *weapons: Weapon, flags: tuple[str, ...] = ()
    ) -> None:
        super().__init__(name, flags=flags, then=_puts_away(*weapons))
        self.damage, self.weapons = damage, weapons
        self.on(MORE_WEAPONS, mine)(self._weapons)
        self.on(UNUSABLE, own)(self._doused)
        self.on(DEFLECTS, of_attacker)(self._resisted)
        self.on(SWELLS, of_attacker)(self._empowered)

    def once(self, impact: Impact) -> None:
        if impact.caster:
            self.affect(impact, impact.caster)
            impact.fight.update(impact.roller, holding=(self.weapons[0].name,))

    def reaches(self, impact: Impact) -> bool:
        return False

    def rolls_dice(self, origin: Origin) -> bool:
        return True

    def wielded_in(self, attack: Attack) -> bool:
        return any(each.name == attack.weapon.name for each in self.weapons)

    def _weapons(self, has: Has, it: Profile) -> Iterator[Weapon]:
        origin = has.effect.origin if has.effect else None
        assert origin
        dice, feats = dice_of(self.damage, origin), metamagic_in(origin.metamagic)
        dice = Dice(flat=dice.most) if any(each.highest for each in feats) else dice
        traits = "fire", "spell"
        for weapon in self.weapons:
            yield worked_out(it, structs.replace(weapon, damage=dice, touch=True, traits=traits))

    def _empowered(
        self, has: Has, fight: Fight, attack: Attack, shown: int, times: int
    ) -> Iterator[Modifier]:
        """Half as much again of the spell's own damage, and of nothing else in the blow."""
        origin = has.effect.origin if has.effect else None
        feats = metamagic_in(origin.metamagic) if origin and self.wielded_in(attack) else ()
        if origin and any(each.half_again for each in feats):
            dice = dice_of(self.damage, origin).times(times)
            if any(each.highest for each in feats):
                shown = fight.roll(Ask(attack.attacker, "empowered", replace(dice, flat=0))).total
            yield Modifier((shown + dice.flat) // 2, "empowered")

    def _doused(self, has: Has, fight: Fight, id: Id, item: str) -> str:
        aflame = any(each.name == item for each in self.weapons)
        return "no use under water" if aflame and is_submerged(fight, profile(fight, id)) else ""

    def _resisted(self, has: Has, fight: Fight, attack: Attack, result: Result) -> str:
        assert has.effect
        stopped = self.wielded_in(attack) and not let_in(
            impact_of(fight, has.effect), [attack.target]
        )
        return "the flame does not take" if stopped else ""


Entry(
    "flame blade",
    _Flame("flame blade", "1d8 + 1/2 levels (max 10)", Weapon("flame blade", threat=18)),
)

FLAME = _Flame(
    "produce flame",
    "1d6 + 1/level (max 5)",
    Weapon("flame"),
    Weapon("hurled flame", ranged=True, increment=120),
    flags=(GLIMMERS, BLAZES),
)


@FLAME.on(RESOLVED, of_attacker)
def _burns_down(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    effect = has.effect
    if effect and effect.ends and FLAME.wielded_in(attack):
        ends = structs.replace(effect.ends, round=effect.ends.round - MINUTE)
        effect = fight.put(structs.replace(effect, ends=ends))
        if ends <= after_rounds(fight, 0):
            end_openly(fight, effect)


@FLAME.on(FORBIDS, of_actor)
def _falls_short(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    if (
        isinstance(deed, AttackDeed)
        and deed.planned(fight).weapon.name == "hurled flame"
        and distance(profile(fight, deed.actor), profile(fight, deed.target)) > 120
    ):
        yield "The flame can be hurled 120 ft."


Entry("produce flame", FLAME)

_STONE = Weapon(
    "magic stone",
    damage=Dice(1, 6),
    ranged=True,
    increment=20,
    thrown=True,
    enhancement=1,
    traits=("bludgeoning", "magic"),
)
_SLUNG = structs.replace(_STONE, name="slung magic stone", increment=50)
STONES = _Gift("magic stone", amount=3, then=_puts_away(_STONE, _SLUNG))


@STONES.on(MORE_WEAPONS, mine)
def _stones(has: Has, it: Profile) -> Iterator[Weapon]:
    yield worked_out(it, _STONE)
    if any(weapon_kind(each).name == "sling" for each in it.at_rest.weapons):
        yield worked_out(it, _SLUNG)


def _is_a_stone(attack: Attack) -> bool:
    return attack.weapon.name in (_STONE.name, _SLUNG.name)


@STONES.on(EXTRA_DAMAGE, of_attacker)
def _bane_of_the_undead(has: Has, fight: Fight, attack: Attack) -> Iterator[Extra]:
    if _is_a_stone(attack) and profile(fight, attack.target).type == "undead":
        yield Extra("against the undead", Dice(1, 6, 1).times(1 + attack.critical), ())


@STONES.on(RESOLVED, of_attacker)
def _thrown(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    if has.effect and _is_a_stone(attack):
        recover(fight, attack.attacker, attack.weapon.name)
        use_up(fight, has.effect)


Entry("magic stone", STONES)

BERRIES = _Gift("goodberry", amount="2d4")
_FED, _MOST_BERRIES = "fed on goodberries", 8


@usable(BERRIES.feature, Cost.STANDARD)
def _eat(has: Has, it: Profile) -> Usable:
    def is_full(fight: Fight, use: Use) -> Iterator[str]:
        if len(effects_named(fight, use.targets[0], _FED)) >= _MOST_BERRIES:
            yield f"{fight.creature(use.targets[0])} gains from no more berries today."

    def eat(fight: Fight, use: Use) -> None:
        assert has.effect
        heal(fight, use.targets[0], 1, "goodberry")
        ends = after_rounds(fight, DAY)
        add_effect(fight, Effect(on=use.targets[0], name=_FED, quiet=True, ends=ends))
        use_up(fight, has.effect)

    return Usable(eat, name="goodberry", aimed="creature", feet=5, hindrances=is_full)


Entry("goodberry", BERRIES)

ACORNS = _Gift("acorn grenades", amount="1/level (max 20)")
BOMBS = _Gift("holly berry bombs", amount=8)
_MOST_ACORNS = 4
_AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


def _counts(most: int) -> tuple[str, ...]:
    return tuple(map(str, range(most, 0, -1)))


@usable(ACORNS.feature, Cost.STANDARD)
def _acorn(has: Has, it: Profile) -> Usable:
    """Its choice is how many of the dice that are left it holds. The effect's note counts them."""
    effect = has.effect
    assert effect

    def throw(fight: Fight, use: Use) -> None:
        dice, id, impact = int(use.choice), use.targets[0], impact_of(fight, effect)
        thrower = replace(impact, origin=structs.replace(impact.origin, caster=use.user))
        x, y = profile(fight, id).space.corner
        if hit := touches(thrower, id):
            Harm(f"{dice}d6 fire").apply(impact, [id])
        else:
            dx, dy = _AROUND[fight.draw("where it lands", Dice(1, 8)) - 1]
            x, y = x + dx, y + dy
        near = within(fight, [Square(x + dx, y + dy) for dx, dy in product(range(-2, 3), repeat=2)])
        splashed = (each for each in near if feet_between(each.space, Space(x, y)) <= 10)
        ids = [each.id for each in splashed if not (hit and each.id == id)]
        Save(Harm(f"{dice} fire"), save="Reflex half").apply(replace(impact, area=True), ids)
        thrown = int(effect.note or 0) + 1
        now = fight.put(structs.replace(effect, note=str(thrown)))
        use_up(fight, now, now.amount if thrown == _MOST_ACORNS else dice)

    return Usable(
        throw,
        name="acorn",
        aimed="creature",
        feet=100,
        choices=_counts(effect.amount),
        hostile=True,
        provokes=True,
    )


@usable(BOMBS.feature, Cost.STANDARD)
def _bombs(has: Has, it: Profile) -> Usable:
    """Its choice is how many berries lie where it is aimed."""
    effect = has.effect
    assert effect

    def burst(fight: Fight, use: Use) -> None:
        for _ in range(int(use.choice)):
            blast = Save(Harm("1d8 + 1/level fire"), save="Reflex half")
            blast.apply(replace(impact_of(fight, effect), area=True), list(use.targets))
        use_up(fight, effect, int(use.choice))

    return Usable(
        burst,
        name="holly berries",
        aimed="area",
        template=Template("burst", 5),
        feet=200,
        choices=_counts(effect.amount),
        hostile=True,
    )


Entry("fire seeds", Choice({"acorns": ACORNS, "berries": BOMBS}), dice=True)

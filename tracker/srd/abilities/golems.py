"""Golems, shield guardians and other constructs."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.grid.reach import away_from
from tracker.grid.squares import FEET_PER_SQUARE
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.dice import PERCENTILE, Dice
from tracker.model.effect import Effect
from tracker.model.encounter import Clock, Turn
from tracker.model.record import Id
from tracker.model.spell import Origin
from tracker.model.weapon import Rider
from tracker.rules.attacks.attack import Attack, of_target
from tracker.rules.attacks.bonuses import MODIFIERS, TRAITS
from tracker.rules.attacks.compulsions import attack_the_nearest
from tracker.rules.attacks.does import Does
from tracker.rules.attacks.riders import on_hit, rolled
from tracker.rules.casting.delivery import TOOK_EFFECT, WARDS
from tracker.rules.casting.usables import Usable, Use, as_printed, usable
from tracker.rules.casting.zone_breaching import reached_by
from tracker.rules.creature.ability_figures import ROUNDS_IN, figures_of
from tracker.rules.creature.checks import ability_check, log_outcome, meets
from tracker.rules.creature.effects import (
    add_effect,
    after_rounds,
    effects_named,
    end_effects,
    end_openly,
)
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.features import Feature, Has
from tracker.rules.harm.damage import (
    DIED,
    HEALED,
    INCOMING,
    PREVENTS_HEALING,
    Blow,
    Damage,
    Defence,
    deal,
    heal,
    kill,
)
from tracker.rules.harm.saves import Peril, resists
from tracker.rules.movement.relocation import relocate, room_along
from tracker.rules.space.ground import UNDERGROUND
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import Cost, turn_of
from tracker.rules.turns.healing import UNMENDED
from tracker.rules.turns.holders import holders
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting, impact_of
from tracker.rules.vocabulary.presets import apply_named
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, HELPS, All, Do, Forecast, If, Step
from tracker.rules.vocabulary.who import foe
from tracker.rules.vocabulary.wounds import Harm
from tracker.srd.abilities.gaits import EARTH_GLIDE
from tracker.srd.abilities.magic_immunity import SOFTENED
from tracker.srd.abilities.printed import Printed, ability, around_it, power

BERSERK = ability(
    "Berserk",
    "Each round of a fight adds 1% to the chance that it runs wild and attacks whoever is nearest. "
    "With a DC, a Charisma check within 60 feet calms it.",
)
CURSED_WOUND = ability(
    "Cursed wound", "Its wounds heal only by a spell whose caster level check meets the DC.", "dc"
)
SLOW = ability("Slow", "Slows creatures nearby that fail a Will save.")
HASTE = ability("Haste", "Hastes itself, from the second round of a fight.")
CLAY = ability(
    "Clay body", "Move earth, disintegrate and earthquake harm and hinder it, with no save."
)
STONE = ability(
    "Stone body",
    "Transmute rock to mud slows it, transmute mud to rock mends it, and stone to flesh takes "
    "away its damage reduction and immunity to magic for a round.",
)
GUARD = ability(
    "Guard", "Attacks on the master that it is told to guard are at −2 while it is adjacent."
)
SHIELD_OTHER = ability("Shield other", "Takes half of its master’s damage, within 100 feet.")
EYE_RAYS = ability(
    "Eye rays",
    "One ray a round, of fire, cold, electricity or petrification. Each recharges in 4 rounds.",
    "harm",
    "dc",
)
_WILD, _CURSED, _STRAIN = "berserk", "cursed wounds", "straining at its bonds"


@BERSERK.on(TURN_BEGINS, own, TurnStart.COMPULSIONS)
def _run_wild(has: Has, fight: Fight, id: Id) -> None:
    it = profile(fight, id)
    if not effects_named(fight, id, _WILD):
        chance = 1 + sum(each.amount for each in effects_named(fight, id, _STRAIN))
        end_effects(fight, id, _STRAIN)
        strain = Effect(on=id, name=_STRAIN, amount=chance, quiet=True, secret=True)
        add_effect(fight, replace(strain, ends=after_rounds(fight, ROUNDS_IN["minute"])))
        if fight.draw("berserk", PERCENTILE) > chance:
            return
        add_effect(fight, Effect(on=id, name=_WILD))
        fight.log("{} goes berserk.", it.creature)
    attack_the_nearest(fight, it, "on a rampage")


@power(BERSERK, Cost.FREE)
def _calming(has: Has, it: Profile) -> Iterator[Usable]:
    def calm(fight: Fight, use: Use) -> None:
        creator, dc = profile(fight, use.targets[0]), difficulty(has.dc or 0)
        check = partial(ability_check, creator, "cha")
        result = fight.roll(Ask(creator.id, "Charisma check", bonus=check, against=lambda: dc))
        log_outcome(fight, result, meets(result))
        for name in (_WILD, "on a rampage") if meets(result) else ():
            end_effects(fight, it.id, name)

    if has.dc and any(each.name == _WILD for each in it.effects):
        yield Usable(calm, name="heed its creator", aimed="creature", feet=60)


CURSED = Lasting(_CURSED, dispellable=False)


@on_hit(CURSED_WOUND, needs_wound=True)
def _curse(fight: Fight, attack: Attack, rider: Rider) -> None:
    it, foe = profile(fight, attack.attacker), profile(fight, attack.target)
    has = it.having(CURSED_WOUND)
    if has and not (CURSED.effects_on(foe) or immunity(foe, "bleeding")):
        CURSED.apply(Printed(has).impact(fight, it), [foe.id])


@CURSED.on(PREVENTS_HEALING, own)
def _will_not_close(has: Has, fight: Fight, id: Id, by: str) -> str:
    """The healer is whoever's turn it is."""
    healer = fight.one(Turn).of or id
    if by == "positive" and has.effect:
        level = Breakdown("Caster level", (Modifier(profile(fight, healer).caster_level, "level"),))
        dc = impact_of(fight, has.effect).origin.dc
        result = fight.roll(
            Ask(healer, "caster level check", bonus=lambda: level, against=lambda: dc)
        )
        log_outcome(fight, result, meets(result))
        if meets(result):
            return ""
    return "its wounds are cursed"


@CURSED.on(HEALED, own)
def _made_whole(has: Has, fight: Fight, id: Id, by: str) -> None:
    it = profile(fight, id)
    if has.effect and it.creature.hp >= it.max_hp:
        end_openly(fight, has.effect)


def _common_effect(name: str, rounds: int, expect: Forecast) -> Step:
    def give(impact: Impact, it: Profile) -> None:
        apply_named(impact.fight, it.id, name, rounds=rounds, source=impact.roller)

    return Do(give, expect)


@usable(SLOW)
def _slow(has: Has, it: Profile) -> Iterator[Usable]:
    figures = figures_of(has)
    if figures.dc and figures.lasts and figures.range:
        slowed = If(foe, Save(_common_effect("slow", figures.lasts.dice.average, HARMS)))
        yield around_it(Printed(has, slowed), figures.range, cost=Cost.FREE)
    elif not figures.on:
        yield Usable(as_printed, aimed="creatures")


@usable(HASTE)
def _haste(has: Has, it: Profile) -> Usable:
    def hindrances(fight: Fight, use: Use) -> Iterator[str]:
        if fight.one(Clock).round < 2:
            yield f"{it} must fight for a round before it hastes itself."

    if not (lasts := figures_of(has).lasts):
        return Usable(as_printed, aimed="creatures")
    does = Does(_common_effect("haste", lasts.dice.average, HELPS))
    return Usable(does, cost=Cost.FREE, hindrances=hindrances)


def _drive_back(feet: int, impact: Impact, it: Profile) -> None:
    if impact.caster:
        way = away_from(impact.caster.space, it.space)[0]
        if path := room_along(impact.fight, it, way, feet // FEET_PER_SQUARE):
            relocate(impact.fight, it.id, path[-1])


def _slowed(dice: str) -> Step:
    def slow(impact: Impact, it: Profile) -> None:
        apply_named(impact.fight, it.id, "slow", rounds=impact.amount(dice))

    return Do(slow, HARMS)


_WEAKNESSES: dict[Feature | None, dict[str, Step]] = {
    CLAY: {
        "move earth": All(Do(partial(_drive_back, 120), HARMS), Harm("3d12")),
        "disintegrate": All(_slowed("1d6"), Harm("1d12")),
        "earthquake": All(Gives("immobile", "1 round"), Harm("5d10")),
    },
    STONE: {
        "transmute rock to mud": _slowed("2d6"),
        "transmute mud to rock": Do(
            lambda at, it: heal(at.fight, it.id, it.max_hp, "repair"), HELPS
        ),
        "stone to flesh": Gives("", "1 round", flags=(SOFTENED,)),
    },
}


def _meet_a_spell(has: Has, fight: Fight, id: Id, impact: Impact) -> str:
    name = impact.origin.spell.name
    if not (step := _WEAKNESSES[has.feature].get(name)):
        return ""
    step.apply(Impact(fight, Origin.named(name, impact.roller)), [id])
    return "that is all that the spell does to it"


CLAY.on(WARDS, own)(_meet_a_spell)
STONE.on(WARDS, own)(_meet_a_spell)


@STONE.on(TRAITS, of_target)
def _soft_as_flesh(has: Has, fight: Fight, attack: Attack) -> list[str]:
    return ["adamantine"] * (SOFTENED in profile(fight, attack.target).flags)


def _guardian(impact: Impact, feet: int, it: Profile) -> Profile | None:
    guardian = impact.caster
    able = guardian and guardian.creature.at and not guardian.unable
    return guardian if guardian and able and distance(guardian, it) <= feet else None


GUARDED = Lasting("guarded", dispellable=False)
SHIELDED = Lasting("shielded by its guardian", dispellable=False)
power(GUARD, Cost.FREE)(lambda has, it: Usable(Does(GUARDED), aimed="creature"))
power(SHIELD_OTHER, Cost.FREE)(lambda has, it: Usable(Does(SHIELDED), aimed="creature", feet=100))


@GUARDED.on(MODIFIERS, of_target)
def _blocked(has: Has, fight: Fight, attack: Attack) -> Iterator[Modifier]:
    master = profile(fight, attack.target)
    if has.effect and _guardian(impact_of(fight, has.effect), FEET_PER_SQUARE, master):
        yield Modifier(-2, "its guardian", stat="attack")


@SHIELDED.on(INCOMING, own, Defence.SHARING)
def _borne_by_two(has: Has, fight: Fight, id: Id, blow: Blow) -> None:
    guardian = has.effect and _guardian(impact_of(fight, has.effect), 100, profile(fight, id))
    if guardian and guardian.id != id:
        whole = sum(part.amount for part in blow.parts)
        blow.scale(0.5, "its guardian takes half", bool)
        if rest := whole - sum(part.amount for part in blow.parts):
            deal(fight, guardian.id, [Damage(rest)])


@power(EYE_RAYS, Cost.FREE)
def _eye_rays(has: Has, it: Profile) -> Iterator[Usable]:
    figures = figures_of(has)

    def hindrances(fight: Fight, use: Use) -> Iterator[str]:
        if "use" in turn_of(fight, it.id).done:
            yield f"{it} has fired a ray this round."

    rays = {
        energy: Save(Harm(f"{figures.harm[0].dice} {energy}"), save="Reflex half")
        for energy in ("fire", "cold", "electricity")
    }
    rays["petrification"] = Save(Gives("petrified"), save="Fortitude negates")
    for name, step in rays.items():
        yield Usable(
            Printed(has, step, attack="ranged touch"),
            name=f"{name} ray",
            recharge=Dice(flat=4),
            aimed="creature",
            feet=figures.range,
            hostile=True,
            hindrances=hindrances,
        )


@TOOK_EFFECT.add
def _flung_by_moving_earth(fight: Fight, impact: Impact) -> None:
    if impact.origin.spell.name != "move earth":
        return
    squares = set(reached_by(impact))
    for it, _ in holders(fight, EARTH_GLIDE):
        inside = it.id in impact.aim.targets or not squares.isdisjoint(it.space.squares())
        if inside and UNDERGROUND in it.flags:
            _drive_back(30, impact, it)
            if not resists(fight, it.id, Peril("moving earth", "fort", difficulty(15))):
                # An elemental is immune to any other stun, so this names what a stun does.
                reeling = Gives("no actions, no dex, -2 AC", "1 round", name="reeling")
                reeling.apply(Impact(fight, Origin.named("move earth", impact.roller)), [it.id])


BOND = ability(
    "Bound to its master",
    "Once its master is named, its destruction deals this damage to them, and it dies with them.",
    "harm",
)
MASTER = Lasting("master of a homunculus", dispellable=False)
power(BOND, Cost.FREE)(lambda has, it: Usable(Does(MASTER), name="name master", aimed="creature"))


@BOND.on(DIED, own)
def _pang(has: Has, fight: Fight, id: Id) -> None:
    for master, bond in holders(fight, MASTER.feature):
        if bond.effect and bond.effect.source == id and not master.dead:
            end_openly(fight, bond.effect)
            for hurt in figures_of(has).harm:
                deal(fight, master.id, [Damage(rolled(fight, "", has.key, hurt.dice))])


@MASTER.on(DIED, own)
def _melt_away(has: Has, fight: Fight, id: Id) -> None:
    servant = has.effect.source if has.effect else ""
    if fight.exists(servant) and not profile(fight, servant).dead:
        kill(fight, servant)


CHAOTIC_WOUNDS = ability(
    "Lasting chaotic wounds", "Its fast healing does not mend what chaotic weapons deal."
)


@CHAOTIC_WOUNDS.on(INCOMING, own, Defence.SHARING)
def _scar(has: Has, fight: Fight, id: Id, blow: Blow) -> None:
    if dealt := sum(each.amount for each in blow.parts if each.weapon and "chaotic" in each.traits):
        dealt += sum(each.amount for each in effects_named(fight, id, UNMENDED))
        end_effects(fight, id, UNMENDED)
        add_effect(fight, Effect(on=id, name=UNMENDED, amount=dealt, quiet=True, secret=True))


@CHAOTIC_WOUNDS.on(HEALED, own)
def _repaired(has: Has, fight: Fight, id: Id, by: str) -> None:
    it = profile(fight, id)
    for scar in effects_named(fight, id, UNMENDED):
        fight.put(replace(scar, amount=min(scar.amount, max(0, it.max_hp - it.creature.hp))))

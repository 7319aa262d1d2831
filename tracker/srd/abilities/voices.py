"""Roars, songs, moans and other sounds."""

import dataclasses
from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.grid.squares import FEET_PER_SQUARE, Square
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.zone import SpellArea
from tracker.rules.attacks.attack import Attack, of_target
from tracker.rules.attacks.bonuses import DENIES_DEX
from tracker.rules.attacks.compulsions import APPROACHES, PEACEFUL
from tracker.rules.attacks.resolve import RESOLVED, Outcome
from tracker.rules.casting.components import NO_SPELLS
from tracker.rules.casting.templates import Template
from tracker.rules.casting.usables import Usable
from tracker.rules.casting.zone_steps import SILENCED
from tracker.rules.creature.ability_figures import figures_of, lacks_figures
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import (
    add_effect,
    after_rounds,
    effects_named,
    end_effects,
    end_openly,
)
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.sides import hostile
from tracker.rules.creature.weapons import is_held, ready_weapons
from tracker.rules.features import Has
from tracker.rules.harm.saves import SAVE_ROLLED, Peril, Saving, resists
from tracker.rules.movement.walking import ENTERED, STEPPING, Arriving, Walk
from tracker.rules.space.land import land, swims, underfoot
from tracker.rules.space.perception import in_view
from tracker.rules.space.threat import distance
from tracker.rules.turns.holders import holders
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting, impact_of
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, Choice, Do, Forecast, If, Step, Steps
from tracker.rules.vocabulary.who import all_of, in_condition, none_of, up_to_hit_dice
from tracker.rules.vocabulary.wounds import Harm, hazard_of
from tracker.srd.abilities.corrosion import destroy_weapon, is_metal, ruin_armor
from tracker.srd.abilities.printed import (
    Printed,
    ability,
    around_it,
    closer_than,
    is_kin,
    is_proof,
    leaves,
    make_proof,
    once_a_day,
    others_within,
    power,
    printed_in,
)
from tracker.srd.natures import in_metal_armor, worn_armor
from tracker.srd.special_attacks.sunder import toughness

ROAR = ability(
    "Roar",
    "Fatigues those who fail a Will save, or exhausts them within 30 feet. With `three roars`, the "
    "first panics, the second paralyzes and deafens, and the third weakens and fells.",
    "dc",
    "feet",
)
CAPTIVATING_SONG = ability(
    "Captivating song",
    "Those who fail a Will save can only walk towards it, and put up no defense beside it, while "
    "it sings and for a round after.",
    "dc",
    "feet",
)
TRILL = ability(
    "Trill",
    "Stuns those who fail a Will save, while it trills and for 1d4 rounds after. An attack on one "
    "gives it a new save.",
    "dc",
    "feet",
)
MOAN = ability("Moan", "Unnerves, panics, nauseates or holds those who hear it.", "dc")
GIBBERING = ability(
    "Gibbering", "As its turn begins, those who hear it must save or be confused.", "dc", "feet"
)
SHRIEK = ability(
    "Shriek",
    "Screams when anything moves near it. With a DC it is a power instead, which paralyzes those "
    "who fail the save until it attacks them, or leaves their sight or its range.",
)
HARMONICS = ability(
    "Destructive harmonics",
    "A cone, or a burst of 30 feet, that tears flesh, stuns nerves or shatters metal or wood.",
    "harm",
    "dc",
)
SCARE = ability(
    "Scare",
    "Frightens a creature of under 6 Hit Dice, or shakes it for a round if it saves.",
    "dc",
)
_SOUND, _ENTHRALLING = "sonic", "sonic, mind"
_TRANCE_AFTER, _SHATTERS, _BURST = 6, 30, 30
_hears = none_of(in_condition("deafened"))


def _of_three(has: Has, roars: int) -> Printed:
    fortitude = "Fortitude negates"
    if roars == 0:
        fear = Save(Gives("panicked", "2d6 rounds"), made=Gives("shaken", "1 round"))
        return Printed(has, If(none_of(is_kin), fear), save="Will negates", traits="fear, mind")
    near, far = closer_than(90), closer_than(250)
    steps: tuple[Step, ...] = (
        If(far, Save(Gives("paralyzed", "1d4 rounds"), against=("paralysis",))),
        If(near, Gives("deafened", "2d6 rounds", name="deafening roar")),
    )
    if roars > 1:
        small = all_of(near, lambda _, it: it.size_rank <= 0)
        steps = (
            If(far, Save(Gives("-{2d4} Str", "2d4 rounds", name="weakening roar"))),
            If(small, Save(Harm("2d8"), Gives("prone"))),
        )
    return Printed(has, If(none_of(is_kin), *steps), save=fortitude, traits=_SOUND)


@power(ROAR)
def _roar(has: Has, it: Profile) -> Usable:
    figures = figures_of(has)
    if "three roars" in figures.words:
        return around_it(_of_three(has, it.creature.used.count(has.key)), figures.feet)
    tired = If(closer_than(30), Gives("exhausted"), otherwise=Gives("fatigued"))
    does = Printed(has, If(none_of(is_kin), Save(tired)), traits=_SOUND)
    return around_it(does, figures.feet)


def _goes_on(impact: Impact, it: Profile) -> bool:
    """Its maker keeps it up by itself, for as long as it can act."""
    return bool(impact.caster and not impact.caster.unable and SILENCED not in impact.caster.flags)


_CAPTIVE = (APPROACHES, PEACEFUL, NO_SPELLS, Flag.NO_THREAT)
CAPTIVATED = Lasting(
    "captivated",
    flags=_CAPTIVE,
    holds=_goes_on,
    then=Gives("", "1 round", name="spellbound", flags=_CAPTIVE[1:]),
    dispellable=False,
)


@power(CAPTIVATING_SONG)
def _sing(has: Has, it: Profile) -> Usable:
    does = Printed(has, If(_hears, once_a_day(CAPTIVATED)), traits=f"{_ENTHRALLING}, charm")
    return around_it(does, figures_of(has).feet)


@CAPTIVATED.on(DENIES_DEX, of_target)
def _no_resistance(has: Has, fight: Fight, attack: Attack) -> str:
    singer = has.effect and has.effect.source == attack.attacker
    gap = distance(profile(fight, attack.attacker), profile(fight, attack.target))
    return has.title if singer and gap <= FEET_PER_SQUARE else ""


@power(TRILL)
def _trill(has: Has, it: Profile) -> Usable:
    """Trilling again renews it."""
    stupor = TRANSFIXED.lasting("1d4+1 rounds")
    does = Printed(
        has,
        If(
            _hears,
            If(lambda _, it: TRANSFIXED.effects_on(it), stupor, otherwise=once_a_day(stupor)),
        ),
        traits=f"{_ENTHRALLING}, compulsion",
    )
    return around_it(does, figures_of(has).feet)


TRANSFIXED = Lasting("transfixed", "stunned", dispellable=False)


@TRANSFIXED.on(RESOLVED, of_target)
def _jolted(has: Has, fight: Fight, attack: Attack, outcome: Outcome) -> None:
    if has.effect:
        impact = impact_of(fight, has.effect)
        if resists(fight, attack.target, dataclasses.replace(hazard_of(impact), save="will")):
            end_openly(fight, has.effect)
            if impact.roller:
                make_proof(fight, attack.target, impact.roller, "trill")


UNNERVED = Lasting("unnerved", "-2 attack and damage", dispellable=False)


def _unnerve(impact: Impact, it: Profile) -> None:
    """Its effect counts the rounds on end for which a creature has heard it."""
    fight, name = impact.fight, "hearing a moan"
    rounds = 1 + sum(each.amount for each in effects_named(fight, it.id, name))
    end_effects(fight, it.id, name)
    heard = Effect(on=it.id, name=name, amount=rounds, quiet=True, secret=True)
    add_effect(fight, replace(heard, ends=after_rounds(fight, 2)))
    UNNERVED.lasting("1 round").apply(impact, [it.id])
    if rounds > _TRANCE_AFTER:
        trance = Gives("no actions, no dex", "1 round", name="trance")
        Save(trance, save="Will negates").apply(impact, [it.id])


@power(MOAN)
def _moan(has: Has, it: Profile) -> Iterator[Usable]:
    def does(step: Step, save: str = "", fear: str = "") -> Printed:
        heard = If(all_of(_hears, none_of(is_kin)), step)
        return Printed(has, heard, save=save, traits=_ENTHRALLING + fear)

    yield around_it(does(Do(_unnerve, HARMS)), 60, name="unnerving moan")
    panic = once_a_day(Gives("panicked", "2 rounds"))
    yield around_it(does(panic, "Will negates", ", fear"), 30, name="fearful moan")
    nausea = does(once_a_day(Gives("nauseated, prone", "1d4+1 rounds")), "Fortitude negates")
    cone = Template("cone", 30)
    yield Usable(nausea, name="nauseating moan", aimed="area", template=cone, hostile=True)
    stupor = does(Save(Gives("paralyzed", "5 rounds")), "Fortitude negates")
    yield Usable(stupor, name="stupefying moan", aimed="creature", feet=30, hostile=True)


@GIBBERING.on(TURN_BEGINS, own, TurnStart.COMPULSIONS)
def _gibber(has: Has, fight: Fight, id: Id) -> None:
    it, figures = profile(fight, id), figures_of(has)
    around = [] if it.unable or lacks_figures(has) else others_within(fight, it, figures.feet)
    if any(hostile(fight, it.creature, each.creature) for each in around):
        muddle = once_a_day(Gives("confused", str(figures.lasts or "1d2 rounds")))
        fresh = (e.id for e in around if not (e.is_("confused") or is_proof(e, id, has.key)))
        Printed(has, If(_hears, muddle), traits=_ENTHRALLING).befall(fight, it, fresh)


@ENTERED.during(Arriving.ZONES)
def _set_off_shriekers(fight: Fight, id: Id) -> bool:
    for it, has in holders(fight, SHRIEK):
        near = it.id != id and distance(it, profile(fight, id)) <= (figures_of(has).range or 10)
        if near and not has.dc and not effects_named(fight, it.id, "shrieking"):
            lasts = figures_of(has).lasts
            ends = after_rounds(fight, fight.draw("shriek", lasts.dice) if lasts else 1)
            add_effect(fight, Effect(on=it.id, name="shrieking", ends=ends))
            fight.log("{} shrieks.", it.creature)
    return False


def _still_terrified(impact: Impact, it: Profile) -> bool:
    maker = impact.caster
    close = maker and maker.creature.at and closer_than(printed_in(impact).feet)(impact, it)
    return bool(maker and close and in_view(impact.fight, it, maker).sees)


TERRIFIED = Lasting("frozen with fear", "paralyzed", holds=_still_terrified, dispellable=False)


@power(SHRIEK)
def _shriek(has: Has, it: Profile) -> Iterator[Usable]:
    figures = figures_of(has)
    if figures.dc and figures.feet:
        terror = once_a_day(TERRIFIED.lasting(str(figures.lasts or "2d4 rounds")))
        heeds = all_of(_hears, _still_terrified)
        yield around_it(Printed(has, If(heeds, terror), traits="fear, mind"), figures.feet)


@TERRIFIED.on(RESOLVED, of_target)
def _startled(has: Has, fight: Fight, attack: Attack, outcome: Outcome) -> None:
    if has.effect and has.effect.source == attack.attacker:
        end_openly(fight, has.effect)


def _shatter(impact: Impact, it: Profile) -> None:
    fight, metal = impact.fight, impact.origin.choice == "metal"
    peril = Peril("harmonics", "fort", impact.origin.dc, objects=True)
    for weapon in filter(is_held, ready_weapons(fight, it)):
        if is_metal(weapon) == metal and toughness(it, weapon.name).hp <= _SHATTERS:
            destroy_weapon(fight, it.id, weapon, peril)
    if metal and in_metal_armor(impact, it) and 5 * worn_armor(it) <= _SHATTERS:
        ruin_armor(fight, it.id, peril)


@power(HARMONICS)
def _harmonics(has: Has, it: Profile) -> Iterator[Usable]:
    figures, shatter = figures_of(has), Do(_shatter, Forecast(harm=0.3))
    flesh, nerves = figures.harm[0], figures.harm[-1]
    tunings: dict[str, Steps] = {
        "flesh": Save(Harm(f"{flesh.dice} sonic")),
        "nerves": Save(Harm(f"{nerves.dice} nonlethal")),
        "metal": shatter,
        "wood": shatter,
    }
    does, choices = Printed(has, Choice(tunings), traits=_SOUND), tuple(tunings)
    cone = Template("cone", figures.feet or 80)
    yield Usable(does, aimed="area", template=cone, hostile=True, choices=choices)
    yield around_it(does, _BURST, name="harmonic burst", choices=choices)


@power(SCARE)
def _scare(has: Has, it: Profile) -> Usable:
    level = figures_of(has).caster_level or it.hit_dice
    terror, unease = Gives("frightened", f"{level} rounds"), Gives("shaken", "1 round")
    fright = If(up_to_hit_dice(5), once_a_day(terror, made=(unease,)))
    does = Printed(has, fright, traits=f"{_ENTHRALLING}, fear")
    return Usable(does, aimed="creature", feet=100 + 10 * level, hostile=True)


leaves(
    ROAR,
    lambda has, it: "three roars" in figures_of(has).words,
    "The third deals 50 damage to things of stone or crystal within 90 feet.",
)
leaves(
    HARMONICS,
    lambda has, it: True,
    "What it shatters besides weapons and armor: doors, stone and glass of up to 30 hit points.",
)


@TRANSFIXED.on(SAVE_ROLLED, own)
def _cannot_dodge(has: Has, fight: Fight, id: Id, saving: Saving) -> None:
    peril = saving.peril
    its_breath = has.effect and peril.source == has.effect.source and "breath" in peril.name
    if its_breath and saving.made:
        saving.made = False
        fight.log("{} is transfixed, so the save does not count.", fight.creature(id))


def _is_perilous(fight: Fight, it: Profile, square: Square) -> bool:
    there = it.space.moved_to(square)
    grounds = {spot.ground for spot in underfoot(fight, it, there)}
    fires = (each for each in fight.all(SpellArea) if "fire" in each.origin.spell.traits)
    return bool(
        grounds & {"lava", "chasm"}
        or ("deep water" in grounds and not swims(it))
        or (not it.creature.height and land(fight).edge(it.space, there) < 0)
        or any(square in each.squares for each in fires)
    )


@CAPTIVATED.on(STEPPING, lambda fight, walk, square: own(fight, walk.mover))
def _second_thoughts(has: Has, fight: Fight, walk: Walk, square: Square) -> bool:
    """One more save, at the brink. Whoever makes it stops there."""
    it, effect = profile(fight, walk.mover), has.effect
    if not (effect and walk.voluntary) or effect.amount or not _is_perilous(fight, it, square):
        return False
    impact, effect = impact_of(fight, effect), fight.put(replace(effect, amount=1))
    if not resists(fight, it.id, dataclasses.replace(hazard_of(impact), save="will")):
        return False
    end_openly(fight, effect)
    end_effects(fight, it.id, "spellbound")
    if impact.roller:
        make_proof(fight, it.id, impact.roller, CAPTIVATING_SONG.name.lower())
    return True

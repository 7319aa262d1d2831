"""Roars, moans, shrieks and other cries."""

from collections.abc import Callable, Iterator

from tracker.engine.fight import Fight
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack, of_target
from tracker.rules.attacks.resolve import RESOLVED, AttackOutcome
from tracker.rules.casting.templates import Template
from tracker.rules.casting.usables import Usable
from tracker.rules.creature.ability_figures import figures_of, lacks_figures
from tracker.rules.creature.effects import (
    add_effect,
    after_rounds,
    effects_named,
    end_openly,
)
from tracker.rules.creature.holders import holders
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.sides import hostile
from tracker.rules.creature.weapons import is_held, ready_weapons
from tracker.rules.features import Has
from tracker.rules.harm.saves import Peril
from tracker.rules.movement.walking import ENTERED, Arriving
from tracker.rules.space.perception import in_view
from tracker.rules.space.threat import distance
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, Choice, Do, Forecast, If, Step, Steps
from tracker.rules.vocabulary.who import (
    Test,
    all_of,
    any_of,
    in_condition,
    living,
    none_of,
    of_kind,
    up_to_hit_dice,
)
from tracker.rules.vocabulary.wounds import Harm
from tracker.srd.abilities.corrosion import destroy_weapon, is_all_metal, ruin_armor
from tracker.srd.abilities.kit.declaring import ability, leaves, power, supernatural
from tracker.srd.abilities.kit.exposure import PROOF, is_proof, once_a_day, others_within, unproven
from tracker.srd.abilities.kit.kinship import archon, demon, is_kin
from tracker.srd.abilities.kit.steps import (
    FEAR,
    LikeSpell,
    Printed,
    around_it,
    closer_than,
    harms,
    printed_condition,
    printed_in,
    tally,
)
from tracker.srd.natures import in_metal_armor, worn_armor
from tracker.srd.special_attacks.sunder import toughness

ROAR = supernatural(
    "Roar",
    "Fatigues those who fail a Will save, or exhausts them within 30 feet. With `three roars`, the "
    "first panics, the second paralyzes and deafens, and the third weakens and fells. "
    "With `holy word`, it is that spell in a cone, and its damage too unless a save is made.",
    "dc",
    "feet",
)
MOAN = ability("Moan", "Unnerves, panics, nauseates or holds those who hear it.", "dc")
GIBBERING = supernatural(
    "Gibbering", "As its turn begins, those who hear it must save or be confused.", "dc", "feet"
)
SHRIEK = ability(
    "Shriek",
    "Screams when anything moves near it. With a DC it is a power instead, which paralyzes those "
    "who fail the save until it attacks them, or leaves their sight or its range.",
)
HARMONICS = supernatural(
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
_SOUND, ENTHRALLING = "sonic", "sonic, mind"
_TRANCE_AFTER, _SHATTERS, _BURST = 6, 30, 30
hears = none_of(in_condition("deafened"))
DEAF = in_condition("deafened")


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
    if "holy word" in figures.words:
        word = LikeSpell("holy word", area="", targets="any number")
        does = Printed(has, word, Save(*harms(figures.harm)), traits=_SOUND)
        return Usable(does, aimed="area", template=Template("cone", figures.feet), hostile=True)
    tired = If(closer_than(30), Gives("exhausted"), otherwise=Gives("fatigued"))
    does = Printed(has, If(none_of(is_kin), Save(tired)), traits=_SOUND)
    return around_it(does, figures.feet)


UNNERVED = Lasting("unnerved", "-2 attack and damage")


def _unnerve(impact: Impact, it: Profile) -> None:
    rounds = tally(impact.fight, it.id, "hearing a moan", 1, rounds=2)
    UNNERVED.lasting("1 round").apply(impact, [it.id])
    if rounds > _TRANCE_AFTER:
        trance = Gives("no actions, no dex", "1 round", name="trance")
        Save(trance, save="Will negates").apply(impact, [it.id])


@power(MOAN)
def _moan(has: Has, it: Profile) -> Iterator[Usable]:
    def does(step: Step, save: str = "", fear: str = "") -> Printed:
        heard = If(all_of(hears, none_of(is_kin)), step)
        return Printed(has, heard, save=save, traits=ENTHRALLING + fear)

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
        Printed(has, If(hears, muddle), traits=ENTHRALLING).befall(fight, it, fresh)


@ENTERED.during(Arriving.ALARMS)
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


TERRIFIED = Lasting("frozen with fear", "paralyzed", holds=_still_terrified)


@power(SHRIEK)
def _shriek(has: Has, it: Profile) -> Iterator[Usable]:
    figures = figures_of(has)
    if figures.dc and figures.feet:
        terror = once_a_day(TERRIFIED.lasting(str(figures.lasts or "2d4 rounds")))
        heeds = all_of(hears, _still_terrified)
        yield around_it(Printed(has, If(heeds, terror), traits="fear, mind"), figures.feet)


@TERRIFIED.on(RESOLVED, of_target)
def _startled(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    if has.effect and has.effect.source == attack.attacker:
        end_openly(fight, has.effect)


def _shatter(impact: Impact, it: Profile) -> None:
    fight, metal = impact.fight, impact.origin.choice == "metal"
    peril = Peril("harmonics", "fort", impact.origin.dc, objects=True)
    for weapon in filter(is_held, ready_weapons(fight, it)):
        if is_all_metal(weapon) == metal and toughness(it, weapon.name).hp <= _SHATTERS:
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
    does = Printed(has, fright, traits=f"{ENTHRALLING}, fear")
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


def _cry(name: str, help: str, step: Callable[[Has], Step], spares: Test, traits: str) -> None:
    @power(supernatural(name, help, "dc", "feet", "condition"))
    def cry(has: Has, it: Profile) -> Usable:
        does = Printed(has, If(all_of(unproven, none_of(spares)), step(has)), traits=traits)
        return around_it(does, figures_of(has).feet)


_cry(
    "Bay",
    "All but evil outsiders save or panic. Each hears it once a day.",
    lambda has: Save(printed_condition(has), PROOF, made=PROOF),
    any_of(DEAF, all_of(of_kind("outsider"), of_kind("evil"))),
    f"sonic, {FEAR}",
)
_cry(
    "Frightful moan",
    "The living save or panic. One save lasts a day.",
    lambda has: Save(printed_condition(has), made=PROOF),
    any_of(DEAF, none_of(living)),
    f"sonic, necromancy, {FEAR}",
)
for _name, _help, _spares, _traits in (
    ("Trumpet", "All but archons save or are paralyzed.", archon, "paralysis"),
    ("Stunning screech", "All but demons save or are stunned.", demon, "stun"),
):
    _cry(_name, _help, lambda has: Save(printed_condition(has)), _spares, _traits)


ONLY_WITH = (SHRIEK,)

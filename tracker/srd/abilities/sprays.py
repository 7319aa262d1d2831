"""Sprays, shocks, lances and clouds that a monster looses."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.dice import Dice
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.spell import Aim
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.base_actions import AttackDeed
from tracker.rules.attacks.does import Does
from tracker.rules.attacks.resolve import MULTIPLES, RESOLVED, Outcome
from tracker.rules.attacks.riders import rolled
from tracker.rules.casting.templates import Template, lay
from tracker.rules.casting.usables import Usable, Use
from tracker.rules.casting.zone_steps import Zone
from tracker.rules.creature import cues
from tracker.rules.creature.ability_figures import figures_of, lacks_figures
from tracker.rules.creature.effects import add_effect, after_rounds
from tracker.rules.creature.gear import befall
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.creature.weapons import UNUSABLE
from tracker.rules.features import Has, read_feature
from tracker.rules.harm.damage import DIED, Damage
from tracker.rules.harm.hazards import Hazard, expose
from tracker.rules.movement.moves import of_the_actor
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import FORBIDS, Cost, Deed
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import If
from tracker.rules.vocabulary.who import none_of
from tracker.rules.vocabulary.wounds import Harm
from tracker.srd.abilities.printed import (
    Acts,
    Printed,
    ability,
    around_it,
    expected,
    harms,
    others_within,
    power,
)
from tracker.srd.natures import sightless

SPIT_ACID = ability(
    "Spit acid", "A line of acid. Until it recharges, its bite has no acid.", "harm", "dc", "feet"
)
ACID_SPRAY = ability(
    "Acid spray",
    "A cone of acid, or with `stream 8d8` a jet at one neighbour.",
    "harm",
    "dc",
    "feet",
)
SPITTLE = ability("Spittle", "Once a round, a free ranged touch that burns and blinds.", "range")
SPIT = ability("Spit", "Its venom as a ranged touch, this far with no penalty.", "range")
STUNNING_SHOCK = ability("Stunning shock", "Nonlethal damage to a living neighbour.", "harm", "dc")
LETHAL_SHOCK = ability(
    "Lethal shock",
    "With others of its kind within 20 feet: this damage and +1 to a DC of 10 for each, up to six.",
    "harm",
    "feet",
)
SONIC_LANCE = ability("Sonic lance", "A ray of sound.", "harm", "range")
EXPLOSION = ability(
    "Explosion", "Its lance shatters the ground, in place of a ray.", "harm", "feet"
)
INK_CLOUD = ability("Ink cloud", "A cloud round it that gives total concealment.", "feet")
DEATH_THROES = ability("Death throes", "It explodes as it dies.", "harm", "dc", "feet")
_MOST_LIZARDS = 6


def _in_its_area(has: Has, it: Profile) -> Iterator[Usable]:
    figures = figures_of(has)
    template = Template("line" if figures.shape == "line" else "cone", figures.feet)
    does = Printed(has, Save(*harms(figures.harm)))
    yield Usable(does, aimed="area", template=template, hostile=True, pool=has.key)


power(SPIT_ACID)(_in_its_area)


@power(ACID_SPRAY)
def _spray(has: Has, it: Profile) -> Iterator[Usable]:
    yield from _in_its_area(has, it)
    for words in figures_of(has).words:
        if (stream := read_feature(words)).key == "stream" and stream.dice:
            does = Printed(has, Save(Harm(f"{stream.dice} acid")))
            yield Usable(
                does, name="acid stream", aimed="creature", feet=5, hostile=True, pool=has.key
            )


def _is_recharging(it: Profile, name: str) -> bool:
    return any(each.name == f"{name} recharging" for each in it.effects)


@SPIT_ACID.on(MULTIPLES, of_attacker)
def _run_dry(has: Has, fight: Fight, attack: Attack) -> int:
    """This is the last hook before a hit's damage is rolled."""
    if _is_recharging(profile(fight, attack.attacker), has.key):
        riders = tuple(each for each in attack.weapon.riders if each.damage_type != "acid")
        attack.weapon = replace(attack.weapon, riders=riders)
    return 1


def _no_further(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    if isinstance(deed, AttackDeed) and deed.planned(fight).weapon.name == has.key:
        it, feet = profile(fight, deed.actor), figures_of(has).range
        if feet and distance(it, profile(fight, deed.target)) > feet:
            yield f"{it}’s {has.key} carries {feet} ft."


for _feature in (SPIT, SPITTLE, SONIC_LANCE):
    _feature.on(FORBIDS, of_the_actor)(_no_further)


@power(SPITTLE, Cost.FREE)
def _spittle(has: Has, it: Profile) -> Usable:
    figures = figures_of(has)
    blind = If(none_of(sightless), Save(Gives("blinded", str(figures.lasts or "1d4 rounds"))))
    does = Printed(has, *harms(figures.harm), blind, attack="ranged touch")
    return Usable(does, aimed="creature", feet=figures.range, hostile=True, recharge=Dice(flat=1))


@power(STUNNING_SHOCK)
def _shock(has: Has, it: Profile) -> Usable:
    def open_to_it(impact: Impact, foe: Profile) -> bool:
        return not (foe.lifeless or immunity(foe, "electricity"))

    does = Printed(has, If(open_to_it, Save(*harms(figures_of(has).harm))))
    return Usable(does, aimed="creature", feet=figures_of(has).range or 5, hostile=True)


@power(LETHAL_SHOCK)
def _shock_together(has: Has, it: Profile) -> Usable:
    figures = figures_of(has)

    def lizards(fight: Fight) -> int:
        kin = (each for each in others_within(fight, it, figures.feet) if each.having(LETHAL_SHOCK))
        return 1 + sum(not each.unable for each in kin)

    def hindrances(fight: Fight, use: Use) -> Iterator[str]:
        if lizards(fight) < 2:
            yield f"{it} needs another of its kind within {figures.feet} ft."

    def discharge(impact: Impact, it: Profile) -> None:
        fight, hurt = impact.fight, figures.harm[0]
        dice = hurt.dice.times(min(_MOST_LIZARDS, lizards(fight)))
        damage = (Damage(rolled(fight, it.id, has.key, dice), (hurt.kind,)),)
        shock = Hazard(has.key, "ref", difficulty(10 + lizards(fight)), damage, area=True)
        expose(fight, impact.aim.targets, shock)

    return around_it(Does(Acts(discharge, expected(has))), figures.feet, hindrances=hindrances)


@power(SONIC_LANCE)
def _lance(has: Has, it: Profile) -> Usable:
    figures = figures_of(has)
    does = Does(Harm(f"{figures.harm[0].dice} sonic"), attack="ranged touch")
    return Usable(does, aimed="creature", feet=figures.range, hostile=True, pool=has.key)


@SONIC_LANCE.on(UNUSABLE, own)
def _not_yet(has: Has, fight: Fight, id: Id, weapon: str) -> str:
    return "recharging" if weapon == has.key and _is_recharging(profile(fight, id), weapon) else ""


@SONIC_LANCE.on(RESOLVED, of_attacker)
def _spent(has: Has, fight: Fight, attack: Attack, outcome: Outcome) -> None:
    if attack.weapon.name == has.key:
        wait = Effect(on=attack.attacker, name=f"{has.key} recharging", secret=True)
        add_effect(fight, replace(wait, ends=after_rounds(fight, 2)))


@power(EXPLOSION)
def _explosion(has: Has, it: Profile) -> Usable:
    figures = figures_of(has)
    does, burst = Does(*harms(figures.harm)), Template("burst", figures.feet)
    return Usable(does, aimed="area", template=burst, feet=60, hostile=True, pool="sonic lance")


_INK = Zone(name="ink cloud", hides="fog", look="darkness", dispellable=False)


@power(INK_CLOUD, Cost.FREE)
def _ink(has: Has, it: Profile) -> Usable:
    figures = figures_of(has)
    radius = figures.feet // 2 if figures.shape == "cube" else figures.feet
    cloud = Template("spread", radius, centred=True)
    return Usable(Does(_INK, lasts="1 minute"), aimed="area", template=cloud)


@DEATH_THROES.on(DIED, own)
def _explode(has: Has, fight: Fight, id: Id) -> None:
    it, figures = profile(fight, id), figures_of(has)
    if lacks_figures(has) or not it.creature.at:
        return
    fight.log("{} explodes.", it.creature, heading=True)
    parts = tuple(Damage(rolled(fight, "", has.key, h.dice), (h.kind,)) for h in figures.harm)
    laid = lay(fight, Template("burst", figures.feet, centred=True), Aim(), it)
    blast = Hazard(has.key, "ref", difficulty(has.dc or 0), parts, area=True)
    expose(fight, [each.id for each in laid.caught], blast)
    cues.unleashed(fight, id, has.key, laid.squares, laid.origin)
    for weapon in it.creature.holding:
        befall(fight, id, weapon, broken=True)

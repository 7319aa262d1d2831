"""Acid and venom that a monster spits or sprays."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.dice import Dice
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.resolve import MULTIPLES
from tracker.rules.casting.templates import Template
from tracker.rules.casting.usables import Usable
from tracker.rules.creature.ability_figures import figures_of
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.features import Has, read_feature
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import If
from tracker.rules.vocabulary.who import none_of
from tracker.rules.vocabulary.wounds import Harm
from tracker.srd.abilities.kit.blows import limit_range
from tracker.srd.abilities.kit.declaring import ability, power
from tracker.srd.abilities.kit.steps import Printed, harms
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


def is_recharging(it: Profile, name: str) -> bool:
    return any(each.name == f"{name} recharging" for each in it.effects)


@SPIT_ACID.on(MULTIPLES, of_attacker)
def _run_dry(has: Has, fight: Fight, attack: Attack) -> int:
    """This is the last hook before a hit's damage is rolled."""
    if is_recharging(profile(fight, attack.attacker), has.key):
        riders = tuple(each for each in attack.weapon.riders if each.damage_type != "acid")
        attack.weapon = replace(attack.weapon, riders=riders)
    return 1


limit_range(SPIT)
limit_range(SPITTLE)


@power(SPITTLE, Cost.FREE)
def _spittle(has: Has, it: Profile) -> Usable:
    figures = figures_of(has)
    blind = If(none_of(sightless), Save(Gives("blinded", str(figures.lasts or "1d4 rounds"))))
    does = Printed(has, *harms(figures.harm), blind, attack="ranged touch")
    return Usable(does, aimed="creature", feet=figures.range, hostile=True, recharge=Dice(flat=1))

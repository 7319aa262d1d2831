"""Monsters that set chains, objects or trees fighting for them."""

import dataclasses
from collections.abc import Iterator
from itertools import cycle, islice

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.dice import Dice
from tracker.model.sheet import SIZES
from tracker.rules.attacks.opposed_rolls import plain_attack
from tracker.rules.attacks.resolve import strike
from tracker.rules.casting.summoning import Summon, shipped_sheet
from tracker.rules.casting.usables import Usable, Use
from tracker.rules.creature.ability_figures import figures_of
from tracker.rules.creature.holders import holders
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.weapon_kinds import is_one_of
from tracker.rules.features import Has, read_feature
from tracker.rules.harm.saves import resists
from tracker.rules.turns.arrivals import Arrival
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting
from tracker.rules.vocabulary.steps import HELPS
from tracker.srd.abilities.kit.declaring import ability, power, supernatural
from tracker.srd.abilities.kit.exposure import is_proof, make_proof
from tracker.srd.abilities.kit.steps import (
    Acts,
    Printed,
    aimed_square,
    caster_level,
    closer_than,
    peril_from,
    printed_in,
)

DANCING_CHAINS = supernatural(
    "Dancing chains",
    "As many loose chains as you choose strike as it does, in turn among the targets. "
    "A chain that a foe carries strikes that foe, who gets a save first.",
    "range",
    "dc",
)
ANIMATE_OBJECTS = supernatural(
    "Animate objects", "Once a round, an object near it joins its side. Choose its size.", "range"
)
ANIMATE_TREES = ability(
    "Animate trees", "Wakes up to two trees, which move at 10 feet and fight as it does.", "range"
)
_CARRIED, _GROWTH = "the target’s own", 15
_TREES = 2
_ROOTED_SPEED = 10


@power(DANCING_CHAINS)
def _set_dancing(has: Has, it: Profile) -> list[Usable]:
    figures = figures_of(has)
    chain = next(
        (each for each in it.weapons if is_one_of(each.name, ("chain", "spiked chain"))), None
    )
    if not chain:
        return []
    most = figures.times or 1

    def keeps_hold(fight: Fight, id: str) -> bool:
        if not is_proof(profile(fight, id), it.id, has.key):
            if not resists(fight, id, peril_from(fight, it, has)):
                return False
            make_proof(fight, id, it.id, has.key)
        return True

    def lash(fight: Fight, use: Use) -> None:
        if use.choice == _CARRIED:
            targets = [each for each in use.targets if not keeps_hold(fight, each)]
        else:
            targets = list(islice(cycle(use.targets), int(use.choice)))
        for id in targets:
            if fight.exists(id) and not profile(fight, id).dead:
                strike(fight, plain_attack(it.id, id, chain))

    def too_many(fight: Fight, use: Use) -> Iterator[str]:
        if len(use.targets) > most:
            yield f"{it} can move only {most} chains."

    choices = (*map(str, range(most, 0, -1)), _CARRIED)
    feet = figures.range + 2 * it.reach + _GROWTH
    return [
        Usable(
            lash,
            aimed="creatures",
            feet=feet,
            choices=choices,
            usual=choices[0],
            hostile=True,
            hindrances=too_many,
        )
    ]


@power(ANIMATE_OBJECTS, Cost.FREE)
def _animate(has: Has, it: Profile) -> Usable:
    """As the spell, each size above Small takes twice as many caster levels."""
    level, small = caster_level(has, it), SIZES.index("small")
    sizes = SIZES[small - 1 : small + level.bit_length()]

    def stir(impact: Impact, user: Profile) -> None:
        body = shipped_sheet(f"{impact.origin.choice} animated object")
        Summon(summoned=False).bring(
            dataclasses.replace(impact, rounds=level), body, 1, aimed_square(impact)
        )

    return Usable(
        Printed(has, Acts(stir, HELPS)),
        aimed="square",
        feet=figures_of(has).range,
        choices=sizes,
        recharge=Dice(flat=1),
    )


@power(ANIMATE_TREES)
def _animate_trees(has: Has, it: Profile) -> Usable:
    def hindrances(fight: Fight, use: Use) -> Iterator[str]:
        awake = (each.effect for _, each in holders(fight, AWAKE.feature))
        if sum(bool(each and each.source == it.id) for each in awake) >= _TREES:
            yield f"{it} has woken {_TREES} trees already."

    does = Printed(has, Acts(_wake_a_tree, HELPS))
    return Usable(does, aimed="square", feet=figures_of(has).range, hindrances=hindrances)


AWAKE = Lasting(
    "animated",
    holds=lambda at, it: (
        at.caster and not at.caster.helpless and closer_than(printed_in(at).range)(at, it)
    ),
    then=Gives("no actions", name="rooted"),
)


def _wake_a_tree(impact: Impact, it: Profile) -> None:
    own = (each for each in it.body.qualities if read_feature(each).feature is not ANIMATE_TREES)
    tree = replace(it.body, name="Animated Tree", speed=_ROOTED_SPEED, qualities=tuple(own))
    side, count = it.creature.side, it.creature.initiative
    waking = Arrival(sheet=tree, side=side, at=aimed_square(impact), initiative=count)
    ids = waking.bring_in(impact.fight)
    AWAKE.apply(impact, ids)
    Gives("no actions", "1 round", name="uprooting").apply(impact, ids)

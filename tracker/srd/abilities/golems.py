"""A golem's own magic, and what certain spells do to its body."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.fight import Fight
from tracker.model.encounter import Clock
from tracker.model.record import Id
from tracker.model.spell import Origin
from tracker.rules.attacks.attack import Attack, of_target
from tracker.rules.attacks.bonuses import TRAITS
from tracker.rules.attacks.does import Does
from tracker.rules.casting.delivery import WARDS
from tracker.rules.casting.usables import Usable, Use, as_printed, usable
from tracker.rules.creature.ability_figures import figures_of
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.features import Feature, Has
from tracker.rules.harm.damage import heal
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, HELPS, All, Do, If, Step
from tracker.rules.vocabulary.who import foe
from tracker.rules.vocabulary.wounds import Harm
from tracker.srd.abilities.kit.declaring import ability, supernatural
from tracker.srd.abilities.kit.steps import AsSpell, Printed, around_it, hit_brings, lasts
from tracker.srd.abilities.magic_immunity import SOFTENED
from tracker.srd.abilities.movement_modes import drive_back

SLOW = supernatural("Slow", "Slows creatures nearby that fail a Will save.")
HASTE = supernatural("Haste", "Hastes itself, from the second round of a fight.")
CLAY = ability(
    "Clay body", "Move earth, disintegrate and earthquake harm and hinder it, with no save."
)
STONE = ability(
    "Stone body",
    "Transmute rock to mud slows it, transmute mud to rock mends it, and stone to flesh takes "
    "away its damage reduction and immunity to magic for a round.",
)

hit_brings(SLOW, lambda has: Save(AsSpell("slow", lasts(has, "1d6 rounds"))), traits="slow")


@usable(SLOW)
def _slow(has: Has, it: Profile) -> Iterator[Usable]:
    figures = figures_of(has)
    if figures.dc and figures.lasts and figures.range:
        slowed = If(foe, Save(AsSpell("slow", lasts(has))))
        yield around_it(Printed(has, slowed), figures.range, cost=Cost.FREE)
    elif not figures.on:
        yield Usable(as_printed, aimed="creatures")


@usable(HASTE)
def _haste(has: Has, it: Profile) -> Usable:
    def hindrances(fight: Fight, use: Use) -> Iterator[str]:
        if fight.one(Clock).round < 2:
            yield f"{it} must fight for a round before it hastes itself."

    if not lasts(has):
        return Usable(as_printed, aimed="creatures")
    does = Does(AsSpell("haste", lasts(has)))
    return Usable(does, cost=Cost.FREE, hindrances=hindrances)


_WEAKNESSES: dict[Feature | None, dict[str, Step]] = {
    CLAY: {
        "move earth": All(Do(partial(drive_back, 120), HARMS), Harm("3d12")),
        "disintegrate": All(AsSpell("slow", "1d6 rounds"), Harm("1d12")),
        "earthquake": All(Gives("immobile", "1 round"), Harm("5d10")),
    },
    STONE: {
        "transmute rock to mud": AsSpell("slow", "2d6 rounds"),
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

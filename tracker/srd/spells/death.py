"""Spells that kill outright, drain life or fell with a word."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec import structs

from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.casting.dispelling import STILL_MAGICAL
from tracker.rules.casting.keeping_up import Repeats
from tracker.rules.casting.picking import Pool
from tracker.rules.creature.conditions import GASEOUS
from tracker.rules.creature.effects import add_effect, after_rounds, bonus
from tracker.rules.creature.profile import DEATH, Profile, profile
from tracker.rules.harm.damage import Remains
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HELPS, All, Cases, Do, Forecast, ForGood, If, Step
from tracker.rules.vocabulary.times import HOUR, MINUTE
from tracker.rules.vocabulary.who import (
    any_of,
    flagged,
    in_condition,
    none_of,
    of_kind,
    up_to_hit_points,
)
from tracker.rules.vocabulary.wounds import DrainLevels, Harm, Kill, Weaken

_UNDEAD = of_kind("undead")

Entry("destruction", Save(Kill(Remains.NONE), made=Harm("10d6")))
Entry("finger of death", Save(Kill(), made=Harm("3d6 + 1/level (max 25)")))
Entry("slay living", Save(Kill(), made=Harm("3d6 + 1/level")))
for _name in ("circle of death", "undeath to death"):
    Entry(_name, Pool("1d4/level (max 20d4)", Save(Kill())))
Entry(
    "wail of the banshee",
    Pool("1/level", Save(Kill()), first="nearest", heads=True),
    unaffected={"it cannot hear": in_condition("deafened")},
)
Entry(
    "chill touch",
    If(
        _UNDEAD,
        Save(Gives("turned", "1d4 + 1/level rounds"), save="Will negates"),
        otherwise=(Harm(), Save(Weaken("str", 1))),
    ),
    Repeats(uses="1/level"),
)


def _drain(name: str, dice: str, lasts: str = "") -> None:
    def feed(impact: Impact, it: Profile) -> None:
        Gives(f"{5 * impact.amount(dice)} temporary hp", "1 hour").affect(impact, it)

    Entry(name, If(_UNDEAD, Do(feed, HELPS), otherwise=DrainLevels(dice, lasts)))


_drain("enervation", "1d4", "1 hour/level (max 15)")
_drain("energy drain", "2d4")


def _with_a_caster_level(impact: Impact, it: Profile, effect: Effect) -> Effect:
    return structs.replace(effect, modifiers=(*effect.modifiers, bonus("caster level", 1)))


def _feed_on_death(impact: Impact, it: Profile) -> None:
    if it.dead and impact.roller:
        vigor = Gives("{1d8} temporary hp, +2 Str", shape=_with_a_caster_level)
        vigor.apply(replace(impact, rounds=10 * MINUTE * it.hit_dice), [impact.roller])


Entry(
    "death knell",
    Save(Kill(), Do(_feed_on_death, Forecast(), dead=True, dice=True)),
    unaffected={"it is not dying": lambda impact, it: it.dead or it.creature.hp >= 0},
)


class _Siphon(Harm):
    """The caster gains what the target loses, up to what would kill it."""

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        fight = impact.fight
        for before in [profile(fight, id) for id in filter(fight.exists, ids)]:
            super().apply(impact, [before.id])
            now = profile(fight, before.id) if fight.exists(before.id) else before
            had = before.creature.hp + before.temporary_hp
            gain = min(had - now.creature.hp - now.temporary_hp, had - DEATH)
            if gain > 0 and impact.roller and not before.dead:
                Gives(f"{gain} temporary hp").apply(replace(impact, rounds=HOUR), [impact.roller])


Entry("vampiric touch", _Siphon())

_WITHSTOOD = "withstood implosion"


class _OnceEach(All):
    def objections(self, impact: Impact) -> Iterator[str]:
        for it in (profile(impact.fight, id) for id in impact.aim.targets):
            marks = (each.origin for each in it.effects if each.name == _WITHSTOOD)
            if any(origin and origin.id == impact.origin.id for origin in marks):
                yield f"{it} has been a target of this casting already."

    def once(self, impact: Impact) -> None:
        fight, ends = impact.fight, after_rounds(impact.fight, impact.rounds or 1)
        for id in filter(fight.exists, impact.aim.targets):
            mark = Effect(on=id, name=_WITHSTOOD, origin=impact.origin, quiet=True, ends=ends)
            add_effect(fight, mark)


Entry(
    "implosion",
    _OnceEach(Save(Kill())),
    Repeats(uses=4),
    unaffected={"it has no solid body": any_of(in_condition("incorporeal"), flagged(GASEOUS))},
)


def _phantasm(*survived: Step, turns: bool = True) -> Step:
    """Whoever disbelieves it in a helm of telepathy turns it on the caster."""

    def turn_it(impact: Impact, it: Profile) -> None:
        if impact.roller and any(has.key == "helm of telepathy" for has in it.features):
            impact.fight.log("{} turns the phantasm on its maker.", it.creature)
            _phantasm(*survived, turns=False).apply(impact, [impact.roller])

    fright = Save(Kill(), made=(Harm("3d6"), *survived), save="Fortitude partial")
    return Save(fright, made=Do(turn_it, Forecast()) if turns else (), save="Will negates")


Entry("phantasmal killer", _phantasm())
Entry("weird", _phantasm(Gives("stunned", "1 round"), Weaken("str", "1d4")))


def _power_word(name: str, effects: dict[int, Step]) -> None:
    """Each effect is for those with up to so many hit points."""
    Entry(
        f"power word {name}",
        Cases(*((up_to_hit_points(most), step) for most, step in effects.items())),
        unaffected={"it has too many hit points": none_of(up_to_hit_points(max(effects)))},
    )


_BLIND, _STUNNED = (Gives(each, flags=(STILL_MAGICAL,)) for each in ("blinded", "stunned"))
_power_word("kill", {100: Kill()})
_power_word(
    "blind",
    {
        50: ForGood(_BLIND),
        100: _BLIND.lasting("1d4 + 1 minutes"),
        200: _BLIND.lasting("1d4 + 1 rounds"),
    },
)
_power_word(
    "stun", {most: _STUNNED.lasting(f"{n}d4 rounds") for most, n in ((50, 4), (100, 2), (150, 1))}
)

"""Turns the figures printed beside an ability's name into steps, saves and areas."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.errors import Refused
from tracker.grid.squares import Square
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect, Until
from tracker.model.record import Id
from tracker.model.sheet import ABILITIES
from tracker.model.spell import Aim, Origin
from tracker.model.weapon import Rider
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.does import Does, begin
from tracker.rules.attacks.riders import afflict, on_hit
from tracker.rules.casting.delivery import reach
from tracker.rules.casting.resolution import resolve
from tracker.rules.casting.templates import Template
from tracker.rules.casting.usables import Usable
from tracker.rules.creature.ability_figures import (
    AbilityFigures,
    Hurt,
    figures_of,
    lacks_figures,
    read_figures,
)
from tracker.rules.creature.checks import (
    SAVE_NAMES,
    ability_check,
    chance_to_meet,
    log_outcome,
    meets,
    skill_check,
)
from tracker.rules.creature.effects import (
    When,
    add_effect,
    after_rounds,
    effects_named,
    end_effects,
)
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.features import Feature, Has
from tracker.rules.harm.saves import Peril
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.entries import entry_named, row_named
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Escape, Gives
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import Forecast, Once, Step, within
from tracker.rules.vocabulary.who import Test
from tracker.rules.vocabulary.wounds import Harm, Weaken

FEAR = "fear, mind-affecting"


class Printed(Does):
    """Steps with an ability's own save, DC and caster level. Its origin keeps all its figures."""

    def __init__(self, has: Has, *steps: Step, save: str = "", **more: str) -> None:
        figures = figures_of(has)
        outcome = "half" if figures.half else "negates"
        save = save or (f"{SAVE_NAMES[figures.save]} {outcome}" if figures.save else "")
        super().__init__(*steps, save=save, dc_from=figures.based_on or "con", dc=None, **more)
        self.has, self.figures["notes"] = has, has.printed

    def origin(self, it: Profile, name: str, dc: int | None, choice: str = "") -> Origin:
        origin = super().origin(it, name, dc, choice)
        return replace(origin, caster_level=figures_of(self.has).caster_level or it.hit_dice)

    def impact(self, fight: Fight, it: Profile) -> Impact:
        return begin(fight, self.origin(it, self.has.title.lower(), self.has.dc))

    def befall(self, fight: Fight, it: Profile, ids: Iterable[Id]) -> None:
        """Take the steps by themselves, as no action. The party saves as one question."""
        if ids := list(ids):
            with fight.doing("{}’s {}", it.creature, self.has.title.lower()):
                reach(self.impact(fight, it), self.step, ids)


def printed_in(impact: Impact) -> AbilityFigures:
    """The figures of the ability that is acting, even after its owner has gone."""
    return read_figures(impact.origin.spell.notes)


class Acts(Once):
    """Python that runs once for a use, whomever it is aimed at."""

    def __init__(self, function: Callable[[Impact, Profile], object], expect: Forecast) -> None:
        """The function is given the user."""
        self.function, self.expect = function, expect

    def once(self, impact: Impact) -> None:
        if impact.caster:
            self.function(impact, impact.caster)

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        return self.expect


def aimed_square(impact: Impact) -> Square:
    """For a power that cannot be used without one."""
    assert impact.square
    return impact.square


def harms(hurts: Iterable[Hurt]) -> list[Step]:
    """Damage to hit points and to abilities, as steps."""
    return [
        Weaken(hurt.kind, str(hurt.dice), drain=hurt.drain)
        if hurt.kind in ABILITIES
        else Harm(f"{hurt.dice} {hurt.kind}".strip())
        for hurt in hurts
    ]


def expected(has: Has) -> Forecast:
    return Forecast(damage=sum(hurt.dice.average for hurt in figures_of(has).harm))


def peril_from(fight: Fight, it: Profile, has: Has, **more: Any) -> Peril:
    """Its printed save, or else a Reflex save."""
    name = has.title.lower()
    dc = Printed(has).origin(it, name, has.dc).dc
    return Peril(name, figures_of(has).save or "ref", dc, source=it.id, **more)


def for_the_turn(fight: Fight, id: Id, name: str, **fields: Any) -> None:
    add_effect(fight, Effect(on=id, name=name, until=(Until(When.TURN_ENDS, id),), **fields))


def closer_than(feet: int) -> Test:
    def is_closer(impact: Impact, it: Profile) -> bool:
        return bool(impact.present and it.creature.at and distance(impact.present, it) <= feet)

    return is_closer


def around_it(does: Does, feet: int, **more: Any) -> Usable:
    """A hostile power that spreads from its user."""
    template = Template("spread", feet, centred=True)
    return Usable(does, aimed="area", template=template, hostile=True, **more)


class LikeSpell(Once):
    """A shipped spell, with the ability's own DC and caster level and no spell resistance."""

    def __init__(self, name: str, **figures: str) -> None:
        """`figures` replace those of the spell's row."""
        self.name, self.changes = name, {"resistance": "", **figures}

    def _origin(self, impact: Impact) -> Origin:
        if not (row := row_named(self.name)):
            raise Refused(f"The spell {self.name} is not in the list.")
        return replace(impact.origin, spell=replace(row.spell, **self.changes), id="")

    def once(self, impact: Impact) -> None:
        origin, aim = self._origin(impact), impact.aim
        resolve(impact.fight, origin, aim if origin.spell.area else Aim(aim.targets))

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        from tracker.rules.casting import summary

        return summary.forecast(impact.fight, self._origin(impact), it)


def lasts(has: Has, usual: str = "") -> str:
    return str(figures_of(has).lasts or usual)


def caster_level(has: Has, it: Profile) -> int:
    return figures_of(has).caster_level or it.hit_dice


class AsSpell(Step):
    """What a spell leaves on a creature, for the ability's duration. It is loaded when used."""

    def __init__(self, spell: str, duration: str = "") -> None:
        self.spell, self.duration = spell, duration

    def gift(self) -> Gives:
        entry = entry_named(self.spell)
        assert entry
        return next(within(entry.step, Gives)).lasting(self.duration)

    def affect(self, impact: Impact, it: Profile) -> None:
        self.gift().affect(impact, it)

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        return self.gift().forecast(impact, it)


def as_fear(rounds: str, *made: Step) -> Step:
    """The spell: panic, or one round shaken on a save."""
    shaken = Gives("shaken", "1 round")
    return Save(Gives("panicked", rounds), made=(shaken, *made), save="Will negates")


def hit_brings(
    feature: Feature, step: Callable[[Has], Step], *, needs_wound: bool = False, **figures: str
) -> None:
    """Declare a rider whose figures are those of its holder's quality."""

    @on_hit(feature, needs_wound=needs_wound)
    def bring(fight: Fight, attack: Attack, rider: Rider) -> None:
        it = profile(fight, attack.attacker)
        if (has := it.having(feature)) and not lacks_figures(has):
            Printed(has, step(has), **figures).befall(fight, it, [attack.target])
        elif not any(each.feature is feature for each in it.lapsed):
            afflict(fight, attack, rider)


def struggle(impact: Impact, it: Profile, artist: bool) -> bool:
    """At the DCs of the monster that made it. A sheet web gives a foothold, which is +5."""
    fight, figures = impact.fight, printed_in(impact)
    foothold = Modifier(5 * (impact.origin.spell.name == "sheet web"), "a foothold")
    if artist and figures.escape:
        return skill_check(fight, it.id, "escape artist", difficulty(figures.escape), foothold)
    ask = Ask(
        it.id,
        "Strength check",
        bonus=lambda: ability_check(profile(fight, it.id), "str", foothold),
        against=lambda: difficulty(figures.burst),
        chance=chance_to_meet,
    )
    result = fight.roll(ask)
    log_outcome(fight, result, meets(result))
    return meets(result)


STRUGGLE = Escape(cost=Cost.STANDARD, attempt=struggle)


def printed_condition(has: Has) -> Step:
    return Gives(figures_of(has).condition, lasts(has))


def its_maker_lives(impact: Impact, it: Profile) -> bool:
    """For `Lasting.holds`."""
    return bool(impact.caster and not impact.caster.dead)


def tally(fight: Fight, id: Id, name: str, more: int, rounds: int = 0) -> int:
    """Add to a count that only the GM sees, and return it. It lapses after any `rounds`."""
    total = more + sum(each.amount for each in effects_named(fight, id, name))
    end_effects(fight, id, name)
    ends = after_rounds(fight, rounds) if rounds else None
    add_effect(fight, Effect(on=id, name=name, amount=total, ends=ends, quiet=True, secret=True))
    return total

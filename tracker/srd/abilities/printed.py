"""Turns the figures printed beside an ability's name into steps, saves and damage."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.wording import private
from tracker.errors import Refused
from tracker.grid.squares import FEET_PER_SQUARE, Square
from tracker.model.effect import Effect, Until
from tracker.model.record import Id
from tracker.model.sheet import ABILITIES, SIZES, Size
from tracker.model.spell import Origin
from tracker.model.weapon import Weapon
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.does import Does, begin
from tracker.rules.attacks.riders import rolled
from tracker.rules.casting import summary
from tracker.rules.casting.delivery import reach
from tracker.rules.casting.resolution import resolve
from tracker.rules.casting.templates import Template
from tracker.rules.casting.usables import Declaration, Usable, as_printed, usable
from tracker.rules.creature.ability_figures import (
    ROUNDS_IN,
    AbilityFigures,
    Hurt,
    figures_of,
    lacks_figures,
    needs_figures,
    read_figures,
)
from tracker.rules.creature.checks import SAVE_NAMES
from tracker.rules.creature.effects import When, add_effect, after_rounds
from tracker.rules.creature.left_to_gm import LEFT_TO_GM
from tracker.rules.creature.profile import Profile, mine
from tracker.rules.creature.weapons import is_held
from tracker.rules.features import Feature, Has, key_of, read_feature
from tracker.rules.harm.damage import Damage, deal, massive_damage
from tracker.rules.harm.defences import strikes_as
from tracker.rules.harm.saves import Peril
from tracker.rules.space.ground import ground, near
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.entries import row_named
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import Do, Forecast, If, Step
from tracker.rules.vocabulary.who import Test
from tracker.rules.vocabulary.wounds import Harm, Weaken

Needs = Callable[[Has, Profile], object]
PHYSICAL = ("", "bludgeoning", "piercing", "slashing")


def ability(name: str, help: str, *figures: str, **more: Any) -> Feature:
    """Declare a monster's ability, which is left to the GM without these `figures`."""
    feature = Feature(name, help, kind="ability", **more)
    needs_figures(feature, *figures)
    return feature


def leaves(feature: Feature, when: Needs, what: str) -> None:
    """Declare what is left to the GM of one variety of an ability."""

    @feature.on(LEFT_TO_GM, mine)
    def left(has: Has, it: Profile) -> Iterator[str]:
        if when(has, it):
            yield f"{has.printed}: {what}"


def power(feature: Feature, cost: Cost = Cost.STANDARD) -> Callable[[Declaration], Declaration]:
    """As `usable`. Without its figures it does only what the sheet's line of powers says."""

    def declare(given: Declaration) -> Declaration:
        @usable(feature, cost)
        def powers(has: Has, it: Profile) -> Usable | Iterable[Usable]:
            if not lacks_figures(has):
                return given(has, it)
            listed = any(key_of(each.name) == has.key for each in it.powers)
            return [Usable(as_printed)] * listed

        return given

    return declare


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


class Acts(Step):
    """Python that runs once for a use, whomever it is aimed at."""

    def __init__(self, function: Callable[[Impact, Profile], object], expect: Forecast) -> None:
        """The function is given the user."""
        self.function, self.expect = function, expect

    def once(self, impact: Impact) -> None:
        if impact.caster:
            self.function(impact, impact.caster)

    def reaches(self, impact: Impact) -> bool:
        return False

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        return self.expect


def aimed_square(impact: Impact) -> Square:
    x, y = impact.aim.point or (0, 0)
    return Square(int(x), int(y))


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


def blows(fight: Fight, it: Profile, name: str, hurts: Iterable[Hurt]) -> tuple[Damage, ...]:
    """Roll the damage of its body, which meets damage reduction as its natural weapons do."""
    return tuple(
        Damage(
            rolled(fight, it.id, name, hurt.dice),
            (hurt.kind or "bludgeoning", *(strikes_as(it) if hurt.kind in PHYSICAL else ())),
            weapon=hurt.kind in PHYSICAL,
        )
        for hurt in hurts
    )


def maul(fight: Fight, it: Profile, id: Id, name: str, hurts: Iterable[Hurt]) -> None:
    """Deal that damage with no roll to hit and no save."""
    if parts := blows(fight, it, name, hurts):
        how = private(it.creature, f" ({name})")
        fight.log("{} is hurt by {}{}.", fight.creature(id), it.creature, how)
        massive_damage(fight, id, deal(fight, id, parts, source=it.id))


def peril_from(fight: Fight, it: Profile, has: Has, **more: Any) -> Peril:
    """Its printed save, or else a Reflex save."""
    name = has.title.lower()
    dc = Printed(has).origin(it, name, has.dc).dc
    return Peril(name, figures_of(has).save or "ref", dc, source=it.id, **more)


def fits(it: Profile, other: Profile, up_to: Size | None, smaller_by: int = 1) -> bool:
    """Whether another is no larger than a printed limit, or else so many sizes smaller."""
    limit = SIZES.index(up_to) if up_to else SIZES.index(it.size) - smaller_by
    return SIZES.index(other.size) <= limit


def is_one_of(weapon: str, names: Iterable[str]) -> bool:
    """`claws` and `claw (secondary)` are both a `claw`."""
    return weapon.startswith(tuple(names))


def natural_weapon(it: Profile, *names: str) -> Weapon | None:
    """The first that has one of these names, or else its first."""
    natural = [each for each in it.weapons if each.grip == "natural" and not each.ranged]
    return min(natural, key=lambda each: not is_one_of(each.name, names), default=None)


def is_bodily(attack: Attack) -> bool:
    """Whether the attacker's own body has touched the target."""
    return not (attack.weapon.ranged or is_held(attack.weapon) or attack.crushing)


def for_the_turn(fight: Fight, id: Id, name: str, **fields: Any) -> None:
    add_effect(fight, Effect(on=id, name=name, until=(Until(When.TURN_ENDS, id),), **fields))


def others_within(fight: Fight, it: Profile, feet: int) -> list[Profile]:
    """The living whom no wall hides from it."""
    if not it.creature.at:
        return []
    around = near(fight, it.space, feet // FEET_PER_SQUARE)
    close = (each for each in around if each.id != it.id and distance(it, each) <= feet)
    clear = ground(fight).line_of_effect
    return [each for each in close if not each.dead and clear(it.space, each.space)]


def make_proof(fight: Fight, id: Id, against: Id, name: str) -> None:
    """It has saved, so that creature's ability cannot affect it again for a day."""
    ends, name = after_rounds(fight, ROUNDS_IN["day"]), f"proof against {name}"
    add_effect(fight, Effect(on=id, name=name, against=against, ends=ends, quiet=True, secret=True))


def is_proof(it: Profile, against: Id, name: str) -> bool:
    return any((e.name, e.against) == (f"proof against {name}", against) for e in it.effects)


def once_a_day(*failed: Step, save: str = "", made: tuple[Step, ...] = ()) -> Step:
    """A save that, once made, spares a creature for a day. Its own kind is spared always."""

    def name(impact: Impact) -> str:
        return impact.origin.spell.name

    def open_to_it(impact: Impact, it: Profile) -> bool:
        return not (is_kin(impact, it) or is_proof(it, impact.roller, name(impact)))

    proof = Do(lambda at, it: make_proof(at.fight, it.id, at.roller, name(at)), Forecast())
    return If(open_to_it, Save(*failed, made=(proof, *made), save=save))


def is_kin(impact: Impact, it: Profile) -> bool:
    """It has the ability that is acting."""
    feature = read_feature(impact.origin.spell.notes).feature
    return bool(feature and it.having(feature))


def closer_than(feet: int) -> Test:
    return lambda impact, it: impact.caster and distance(impact.caster, it) <= feet


def around_it(does: Does, feet: int, **more: Any) -> Usable:
    """A hostile power that spreads from its user."""
    template = Template("spread", feet, centred=True)
    return Usable(does, aimed="area", template=template, hostile=True, **more)


class LikeSpell(Step):
    """A shipped spell, with the ability's own DC and caster level and no spell resistance."""

    def __init__(self, name: str, **figures: str) -> None:
        """`figures` replace those of the spell's row."""
        self.name, self.changes = name, {"resistance": "", **figures}

    def _origin(self, impact: Impact) -> Origin:
        if not (row := row_named(self.name)):
            raise Refused(f"The spell {self.name} is not in the list.")
        return replace(impact.origin, spell=replace(row.spell, **self.changes), id="")

    def once(self, impact: Impact) -> None:
        resolve(impact.fight, self._origin(impact), impact.aim)

    def reaches(self, impact: Impact) -> bool:
        return False

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        return summary.forecast(impact.fight, self._origin(impact), it)

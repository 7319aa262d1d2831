"""Wishes, shadows of other spells, figments, and spells that bend time or trade souls."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.grid.squares import Space, Square
from tracker.model.effect import Effect, coming_from
from tracker.model.record import Id
from tracker.model.sheet import Ability
from tracker.model.spell import Aim, Origin, Spell
from tracker.model.zone import SpellArea
from tracker.rules.attacks.attack import Attack, of_attacker, of_target
from tracker.rules.attacks.resolve import FOILS
from tracker.rules.casting.delivery import WARDS
from tracker.rules.casting.resolution import resolve
from tracker.rules.casting.templates import SIDES
from tracker.rules.casting.zone_ground import LET_IN, has_passed
from tracker.rules.casting.zone_steps import Zone
from tracker.rules.casting.zones import end_zone
from tracker.rules.creature.effects import EFFECT_ENDED, end_openly
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.features import Has
from tracker.rules.harm.damage import DAMAGED
from tracker.rules.movement.walking import STEPPING, Walk
from tracker.rules.space.ground import ground
from tracker.rules.space.perception import VEILS, Hiding, Look, Veil, of_viewed
from tracker.rules.turns.rounds import TURN_ENDS
from tracker.rules.vocabulary.duplicates import duplicate
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.figures import level_for, levels, traits_of
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting, of_effect
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import Choice, Do, Forecast, If, OnCaster, Step
from tracker.rules.vocabulary.who import all_of, foe, none_of


class _Unnamed(Step):
    """All that is left of a spell that duplicates others, when it names none."""

    pointing = "nothing"

    def __init__(self, *, allowed: bool) -> None:
        self.allowed = allowed

    def objections(self, impact: Impact) -> Iterator[str]:
        if not self.allowed:
            raise Refused(f"Name the spell for {impact.origin.spell} to mimic: choice=SPELL")
        return iter(())

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        """What else it does is the GM's."""


def _duplicating(
    allows: Callable[[Spell], bool], limit: str, **figures: str
) -> Callable[[Origin], Origin]:
    def becomes(origin: Origin) -> Origin:
        if not origin.choice:
            return origin
        copy = duplicate(origin, figures)
        if not allows(duplicate(origin).spell):
            raise Refused(f"{origin.spell} duplicates only {limit}.")
        return copy

    return becomes


def _wish(name: str, own_list: str, highest: int, others: int) -> None:
    def allows(spell: Spell) -> bool:
        known = levels(spell)
        return known.get(own_list, 10) <= highest or min(known.values(), default=10) <= others

    limit = f"{own_list} spells of up to level {highest}, and others of up to {others}"
    Entry(
        name,
        _Unnamed(allowed=True),
        asks="spell",
        becomes=_duplicating(allows, limit),
        left="Any request but the duplicating of a spell.",
    )


_wish("limited wish", "wizard", 6, 5)
_wish("wish", "wizard", 8, 6)
_wish("miracle", "cleric", 8, 7)


def _shadow(name: str, school: str, highest: int, real: int) -> None:
    def allows(spell: Spell) -> bool:
        travels = {"teleportation", "calling", "healing"}.intersection(traits_of(spell).words)
        of_school = traits_of(spell).school == school and not travels
        return of_school and levels(spell).get("wizard", 10) <= highest

    limit = f"a wizard’s {school} spells of up to level {highest}"
    figures = {"traits": f"shadow, {real}% real", "resistance": "yes", "school": "illusion"}
    left = "The chance that a shadow creature’s special attacks fail on one who disbelieves it."
    Entry(
        name,
        _Unnamed(allowed=False),
        asks="spell",
        becomes=_duplicating(allows, limit, **figures),
        left=left if school == "conjuration" else "",
    )


_shadow("shadow conjuration", "conjuration", 3, 20)
_shadow("greater shadow conjuration", "conjuration", 6, 60)
_shadow("shades", "conjuration", 8, 80)
_shadow("shadow evocation", "evocation", 4, 20)
_shadow("greater shadow evocation", "evocation", 7, 60)


class _Companion(Lasting):
    def objections(self, impact: Impact) -> Iterator[str]:
        if not impact.origin.choice:
            raise Refused("Name the spell that it holds: choice=SPELL")
        most = min(6, impact.origin.caster_level // 3)
        if (level_for(duplicate(impact.origin).spell, "wizard") or 0) > most:
            yield f"It holds a spell of at most level {most}."

    def name_for(self, origin: Origin) -> str:
        """A second replaces the first."""
        return self.name


CONTINGENCY = _Companion("contingency")


@CONTINGENCY.on(DAMAGED, own)
def _come_to_pass(has: Has, fight: Fight, id: Id, taken: int) -> None:
    if has.effect and (origin := has.effect.origin):
        end_openly(fight, has.effect)
        resolve(fight, duplicate(origin, own_level=True), Aim(targets=(id,)))


Entry(
    "contingency",
    CONTINGENCY,
    asks="spell",
    left="It goes off when its caster is hurt. Any other condition is yours to watch for.",
)


def _see_through(impact: Impact, it: Profile) -> None:
    impact.fight.log("{} sees through the illusion.", it.creature)


_TOUCHED = If(
    all_of(foe, none_of(has_passed)),
    Save(made=(LET_IN, Do(_see_through, Forecast())), save="Will negates", against=("illusion",)),
)
_SHOWN = "What it shows, and what creatures make of it. Those who walk into it save."
for _name, _feet in (("silent", 30), ("minor", 30), ("major", 400), ("persistent", 0)):
    _figment = Zone(enters=_TOUCHED, moves=_feet, look="magic")
    Entry(f"{_name} image", Choice(dict.fromkeys(SIDES, _figment)), left=_SHOWN)


class _Double(Zone):
    pointing = "square"

    def once(self, impact: Impact) -> None:
        if point := impact.aim.point:
            square = Square(int(point[0]), int(point[1]))
            self.leave(impact, squares=(square,), centre=square)
            PROJECTING.apply(impact, [impact.roller])


def _in_line(impact: Impact, it: Profile) -> bool:
    images = impact.fight.filed(SpellArea, coming_from(impact.origin.id))
    places = (Space(*each.squares[0]) for each in images if it.creature.at)
    return any(ground(impact.fight).line_of_effect(it.space, place) for place in places)


def _end_image(impact: Impact, it: Profile) -> None:
    """What follows an effect's end has its origin without the casting's id."""
    for image in impact.fight.all(SpellArea):
        if replace(image.origin, id="") == impact.origin:
            end_zone(impact.fight, image)


PROJECTING = Lasting(
    "projecting an image", holds=_in_line, then=Do(_end_image, Forecast(), dead=True)
)
Entry(
    "project image",
    _Double(enters=_TOUCHED, look="magic"),
    left="Spells cast from the image need overruling for range, and so does using its senses.",
)

OUT_OF_TIME = Lasting("time stop", amount="1d4 + 1", shape=lambda _, it, e: replace(e, ends=None))


@OUT_OF_TIME.on(TURN_ENDS, own)
def _act_again(has: Has, fight: Fight, id: Id) -> None:
    if has.effect and has.effect.amount:
        fight.put(replace(has.effect, amount=has.effect.amount - 1))
        fight.update(id, waiting=True)
    elif has.effect:
        end_openly(fight, has.effect)


@OUT_OF_TIME.on(FOILS, of_attacker)
@OUT_OF_TIME.on(FOILS, of_target)
def _untouchable(has: Has, fight: Fight, attack: Attack) -> str:
    return "time stands still"


@OUT_OF_TIME.on(VEILS, of_viewed)
def _too_quick_to_see(has: Has, fight: Fight, look: Look) -> Iterator[Veil]:
    if look.viewer.id != look.other.id:
        yield Veil(has.title, Hiding.UTTER)


@OUT_OF_TIME.on(STEPPING, lambda fight, walk, to: own(fight, walk.mover))
def _shun_antimagic(has: Has, fight: Fight, walk: Walk, to: Square) -> bool:
    there = set(profile(fight, walk.mover).space.moved_to(to).squares())
    fields = (each for each in fight.all(SpellArea) if each.origin.spell.name == "antimagic field")
    return any(each.around != walk.mover and there.intersection(each.squares) for each in fields)


def _of_caster(fight: Fight, id: Id, impact: Impact) -> list[Has]:
    return own(fight, impact.roller) if impact.roller else []


@OUT_OF_TIME.on(WARDS, _of_caster)
def _frozen(has: Has, fight: Fight, id: Id, impact: Impact) -> str:
    return "" if id == impact.roller else "time stands still"


def _no_roll_for_time(origin: Origin) -> Origin:
    """Its rounds are turns of its own, which the clock does not count."""
    return replace(origin, spell=replace(origin.spell, duration=""))


Entry("time stop", OUT_OF_TIME, becomes=_no_roll_for_time)


def _take_over(impact: Impact, it: Profile, effect: Effect) -> Effect:
    """The body goes over to the caster's side, and remembers its own."""
    if caster := impact.caster:
        impact.fight.update(it.id, side=caster.creature.side)
    return replace(effect, note=it.creature.side)


def _mind_of_the_caster(impact: Impact, it: Profile) -> str:
    caster = impact.caster or it
    gaps = ((each, (caster.score(each) or 0) - (it.score(each) or 0)) for each in _MENTAL)
    return ", ".join(f"{gap:+} {ability}" for ability, gap in gaps if gap)


_MENTAL: tuple[Ability, ...] = ("int", "wis", "cha")
POSSESSED = Lasting("possessed", _mind_of_the_caster, shape=_take_over)


@POSSESSED.on(EFFECT_ENDED, of_effect)
def _give_back(has: Has, fight: Fight, effect: Effect) -> None:
    if fight.exists(effect.on):
        fight.update(effect.on, side=effect.note)


Entry(
    "magic jar",
    Save(POSSESSED, OnCaster(Gives("helpless", name="soulless")), against=("possession",)),
    left="The round in the jar, the caster’s spells, base attack and saves in the host, moving "
    "between bodies, and deaths out of range.",
)

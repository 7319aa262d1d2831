"""Moving a zone, directing a weapon of force, and forcing a way through what clings."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from msgspec import structs

from tracker.engine.action import Suggest, Who
from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.engine.wording import Secret, private
from tracker.errors import Refused
from tracker.grid.paths import straight_line
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square, feet_between
from tracker.model.breakdown import Breakdown
from tracker.model.effect import Effect, coming_from
from tracker.model.record import Id
from tracker.model.zone import SpellArea
from tracker.rules.casting.cast_spell import range_of
from tracker.rules.casting.keeping_up import attend
from tracker.rules.casting.zone_steps import Wading, Zone, amend
from tracker.rules.casting.zones import (
    holds,
    impact_of_zone,
    moves_freely,
    occupants,
    shift,
    strike,
    zone_of,
)
from tracker.rules.creature.checks import ability_check, skill_bonus
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import end_openly
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.movement.routes import Going
from tracker.rules.movement.walking import Walk, walk_along
from tracker.rules.space.ground import check_squares, ground
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import FORBIDS, Cost, Deed
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.steps import HARMS, Forecast

ONLY_WITH = (SpellArea,)


class Attendant(Zone):
    """A thing that its caster sets on one creature. `acts` runs at once, and then each round.

    The area's `count` is the rounds that it has been on its target, and `entered` is whom it has
    gone for this round. Set on another, it acts at once unless it has done so already.
    """

    modes: tuple[str, ...] = ()
    """What it can be told to do, which is kept as its origin's choice."""

    def reaches(self, impact: Impact) -> bool:
        return False

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        """It meets resistance when it strikes."""

    def once(self, impact: Impact) -> None:
        if impact.caster and impact.aim.targets:
            area = self.leave(impact, squares=(impact.caster.space.corner,))
            set_on(impact.fight, area, impact.aim.targets[0])

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        return HARMS


def set_on(fight: Fight, area: SpellArea, target: Id) -> None:
    area = amend(fight, area, target=target, count=0)
    if acts := zone_of(area).acts:
        acts(impact_of_zone(fight, area), area)


def _own(fight: Fight, actor: Id, *, attendants: bool) -> dict[str, SpellArea]:
    """The latest of each name."""
    areas = (area for area in fight.all(SpellArea) if area.origin.caster == actor)
    return {
        area.origin.spell.name: area
        for area in areas
        if (isinstance(zone_of(area), Attendant) if attendants else zone_of(area).moves)
    }


def _steerable(fight: Fight, inputs: Mapping[str, Any]) -> list[str]:
    return list(_own(fight, inputs["actor"], attendants=False))


def _attendants(fight: Fight, inputs: Mapping[str, Any]) -> list[str]:
    return list(_own(fight, inputs["actor"], attendants=True))


def _modes(fight: Fight, inputs: Mapping[str, Any]) -> list[str]:
    area = _own(fight, inputs["actor"], attendants=True).get(inputs.get("spell", ""))
    zone = zone_of(area) if area else None
    return list(zone.modes) if isinstance(zone, Attendant) else []


def _found(fight: Fight, actor: Id, spell: str, *, attendants: bool) -> SpellArea:
    if not (area := _own(fight, actor, attendants=attendants).get(spell)):
        raise Refused(f"{fight.creature(actor)} has no {spell} to direct.")
    return area


class Steer(Deed, frozen=True, kw_only=True):
    """Move a zone of its own, such as a whirlwind, to the top-left corner of a square.

    With `release` it then lets go of whatever it holds.
    """

    verb = "steer"
    title = "Move a spell"
    menu = "Spells"
    cost = Cost.STANDARD

    spell: Annotated[str, Suggest(_steerable, closed=True)]
    square: Square
    release: bool = False

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return bool(_own(fight, actor, attendants=False))

    def costs(self, fight: Fight) -> Cost:
        area = _own(fight, self.actor, attendants=False).get(self.spell)
        return zone_of(area).steering if area else self.cost

    def hindrances(self, fight: Fight) -> Iterator[str]:
        area = _found(fight, self.actor, self.spell, attendants=False)
        check_squares(fight, [self.square])
        there, reach = Space(*self.square), range_of(area.origin)
        feet = feet_between(Space(*(area.centre or area.squares[0])), there)
        if feet > (most := zone_of(area).moves):
            yield f"That is {feet} ft, and the {self.spell} moves {most} ft a round."
        far = feet_between(profile(fight, self.actor).space, there)
        if reach and far > reach.feet and not area.wall:
            yield f"{self.square} is {far} ft away, and {self.spell} reaches {reach.feet} ft."

    def carry_out(self, fight: Fight) -> None:
        area = _found(fight, self.actor, self.spell, attendants=False)
        zone, creature = zone_of(area), fight.creature(self.actor)
        fight.log("{} moves {}.", creature, private(creature, f"the {self.spell}", "a spell"))
        if impact_of_zone(fight, area).traits.concentration:
            attend(fight, self.actor)
        met = {it.id for it in occupants(fight, area)}
        for square in straight_line(area.centre or area.squares[0], self.square):
            if not (now := fight.get(SpellArea, area.id)):
                return
            if zone.carries:
                zone.carries(impact_of_zone(fight, now), now, square)
            if now := shift(fight, fight.get(SpellArea, area.id) or now, square):
                fresh = [it for it in occupants(fight, now) if it.id not in met]
                met.update(it.id for it in fresh)
                strike(fight, now, zone.enters, fresh)
                if fresh and zone.halts:
                    return
        for effect in fight.filed(Effect, coming_from(area.origin.id)) if self.release else ():
            if effect.zone and not effect.quiet:
                end_openly(fight, effect)


class Direct(Deed, frozen=True, kw_only=True):
    """Set a weapon or a hand of force on another creature, or change what a hand does to it."""

    verb = "direct"
    title = "Direct a spell"
    menu = "Spells"
    cost = Cost.MOVE

    spell: Annotated[str, Suggest(_attendants, closed=True)]
    target: Who
    mode: Annotated[str, Suggest(_modes)] = ""

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return bool(_own(fight, actor, attendants=True))

    def costs(self, fight: Fight) -> Cost:
        area = _own(fight, self.actor, attendants=True).get(self.spell)
        return zone_of(area).steering if area else self.cost

    def hindrances(self, fight: Fight) -> Iterator[str]:
        area = _found(fight, self.actor, self.spell, attendants=True)
        modes = _modes(fight, {"actor": self.actor, "spell": self.spell})
        if self.mode and self.mode not in modes:
            raise Refused(f"The {self.spell} can: {', '.join(modes) or 'only strike'}.")
        it, other = profile(fight, self.actor), profile(fight, self.target)
        if (reach := range_of(area.origin)) and distance(it, other) > reach.feet:
            yield f"{other} is {distance(it, other)} ft away, and it reaches {reach.feet} ft."
        elif not ground(fight).line_of_effect(it.space, other.space):
            yield f"{it} has no line of effect to {other}."

    def carry_out(self, fight: Fight) -> None:
        area, creature = _found(fight, self.actor, self.spell, attendants=True), self.actor
        spell = private(fight.creature(creature), f"the {self.spell}", "a spell")
        fight.log("{} sets {} on {}.", fight.creature(creature), spell, fight.creature(self.target))
        origin = structs.replace(area.origin, choice=self.mode or area.origin.choice)
        area = amend(fight, area, origin=origin)
        if area.entered:
            amend(fight, area, target=self.target, count=0)
        else:
            set_on(fight, area, self.target)


def _clinging(fight: Fight, it: Profile) -> list[tuple[SpellArea, Wading]]:
    areas = fight.all(SpellArea) if not moves_freely(it) else []
    found = [(a, wading) for a in areas if (wading := zone_of(a).wading) and holds(fight, a, it)]
    return [(a, w) for a, w in found if not (w.spares and w.spares(impact_of_zone(fight, a), it))]


@FORBIDS.add
def _no_other_way(fight: Fight, deed: Deed) -> Iterator[str]:
    moving = (deed.travels or deed.verb in ("step", "crawl")) and not isinstance(deed, Wade)
    it = profile(fight, deed.actor)
    for area, wading in _clinging(fight, it) if moving else ():
        if wading.required:
            yield f"{it} is in the {area.origin.spell}, and can only wade."


class Wade(Deed, frozen=True, kw_only=True):
    """Force a way through a web or thorns to a square: by Strength, or as an escape `artist`."""

    verb = "wade"
    title = "Force a way through"
    menu = "Move"
    cost = Cost.FULL_ROUND
    travels = True

    square: Square
    artist: bool = False

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return bool(_clinging(fight, profile(fight, actor)))

    def hindrances(self, fight: Fight) -> Iterator[str]:
        it = profile(fight, self.actor)
        if not (clinging := _clinging(fight, it)):
            raise Refused(f"{it} is in nothing that it must force a way through.")
        check_squares(fight, [self.square])
        for effect in it.effects:
            if Flag.IMMOBILE in effect.flags:
                yield f"{it} must break free first."
        if self.artist and not clinging[0][1].artist:
            yield "Only strength gets through that."
        if not Going(fight, it).through([self.square]):
            yield f"{it} has no way to {self.square}."

    def _bonus(self, fight: Fight) -> Breakdown:
        it = profile(fight, self.actor)
        return skill_bonus(it, "escape artist") if self.artist else ability_check(it, "str")

    def carry_out(self, fight: Fight) -> None:
        (area, wading), *_ = _clinging(fight, profile(fight, self.actor))
        purpose = "Escape Artist check" if self.artist else "Strength check"
        result = fight.roll(Ask(self.actor, purpose, bonus=lambda: self._bonus(fight)))
        it = profile(fight, self.actor)
        steps = min(max(0, result.total - wading.dc) // 5, it.at_rest.speed // FEET_PER_SQUARE)
        parts = it.creature, steps * FEET_PER_SQUARE, Secret(f" ({result})")
        fight.log("{} can force a way for {} ft{}.", *parts, working=result.working)
        if wading.hurts:
            wading.hurts.apply(impact_of_zone(fight, area), [it.id])
        route = Going(fight, it).through([self.square])
        if route and steps and fight.exists(it.id) and not profile(fight, it.id).unable:
            walk_along(fight, Walk(it.id, route.squares[:steps], "struggles"))

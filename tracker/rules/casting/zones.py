"""Zones at work: who is inside them, what they do each round, and their end."""

from collections.abc import Collection

from msgspec.structs import replace

from tracker.engine.action import Action
from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.engine.wording import Secret, briefly
from tracker.errors import Refused
from tracker.grid.squares import Square
from tracker.model.battlefield import Trap
from tracker.model.creature import Creature
from tracker.model.effect import Effect, coming_from
from tracker.model.history import Changes
from tracker.model.record import Id
from tracker.model.spell import Aim
from tracker.model.zone import SpellArea
from tracker.rules.casting.behaviour import behaviour_of
from tracker.rules.casting.delivery import reach
from tracker.rules.casting.targets import chosen_from, why_unaffected
from tracker.rules.casting.templates import lay, within
from tracker.rules.casting.zone_steps import (
    ZONES,
    Zone,
    amend,
    is_low_enough,
    squares_around,
)
from tracker.rules.creature.conditions import FREE_MOVEMENT
from tracker.rules.creature.effects import (
    add_among_namesakes,
    after_rounds,
    effects_on,
    end_effect,
    end_openly,
    rounds_left,
)
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.movement.walking import ENTERED, Arriving
from tracker.rules.turns.economy import spend
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary import steps
from tracker.rules.vocabulary.figures import duration_of
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import lasting_of
from tracker.rules.vocabulary.steps import Step

ONLY_WITH = (SpellArea,)

_IDLE = Zone()

_LOOKED_UP: dict[Id, tuple[SpellArea, Zone]] = {}
"""Each look and each step asks about every zone."""
_MOST_LOOKED_UP = 1000


def zone_of(area: SpellArea) -> Zone:
    """The entry behind a zone. One that this tracker does not know does nothing."""
    known, zone = _LOOKED_UP.get(area.id, (None, _IDLE))
    if known is not area:
        if len(_LOOKED_UP) > _MOST_LOOKED_UP:
            _LOOKED_UP.clear()
        _, zone = _LOOKED_UP[area.id] = area, _look_up(area)
    return zone


def _look_up(area: SpellArea) -> Zone:
    if area.kind:
        return ZONES.get(area.kind, _IDLE)
    return next(steps.within(behaviour_of(area.origin).step, Zone, area.origin), _IDLE)


def impact_of_zone(fight: Fight, area: SpellArea) -> Impact:
    rounds = rounds_left(fight, area.ends) if area.ends else None
    return Impact(fight, area.origin, rounds, area=not area.on, zone=area.id, centre=area.centre)


def squares_of(fight: Fight, area: SpellArea) -> frozenset[Square]:
    return fight.derived(area.id, _squares)


def _squares(fight: Fight, id: Id) -> frozenset[Square]:
    area = fight.get(SpellArea, id)
    return frozenset(area.squares if area else ())


def holds(fight: Fight, area: SpellArea, it: Profile) -> bool:
    """Whether any part of a creature is in a zone."""
    if not it.creature.at or it.dead or area.trap:
        return False
    return is_low_enough(area, it) and not squares_of(fight, area).isdisjoint(it.space.squares())


def occupants(fight: Fight, area: SpellArea) -> list[Profile]:
    if area.on:
        return [it for it in [profile(fight, area.on)] if not it.dead]
    if area.trap:
        return []
    return [it for it in within(fight, area.squares) if is_low_enough(area, it)]


def time_left(fight: Fight, area: SpellArea) -> str:
    return briefly(rounds_left(fight, area.ends)) if area.ends else "until dismissed"


def is_secret(area: SpellArea) -> bool:
    return area.hidden or not area.named


def title_of(area: SpellArea) -> Secret:
    """Players know the name only of their own."""
    name = f"the {area.origin.spell}"
    return Secret(name, name if area.named else "the wall" if area.wall else "the magic")


def end_zone(fight: Fight, area: SpellArea) -> None:
    if now := fight.get(SpellArea, area.id):
        fight.remove(area.id)
        if fight.get(Trap, now.trap):
            fight.remove(now.trap)
        fight.log("The {} ends.", area.origin.spell.name, secret=is_secret(area))
        if ending := zone_of(now).ending:
            ending(impact_of_zone(fight, now), now)


def take_away(fight: Fight, area: SpellArea, squares: Collection[Square]) -> None:
    """Part of a zone goes, and the zone with the last of it."""
    if rest := tuple(each for each in area.squares if each not in squares):
        amend(fight, area, squares=rest)
    else:
        end_zone(fight, area)


def end_origin(fight: Fight, id: Id) -> None:
    """End every zone and effect that one casting left, as if its time had run out."""
    for area in fight.filed(SpellArea, coming_from(id)):
        end_zone(fight, area)
    for effect in fight.filed(Effect, coming_from(id)):
        if not effect.zone:
            end_openly(fight, effect)


def fade(fight: Fight) -> None:
    """End the zones whose time is up."""
    now = after_rounds(fight, 0)
    for area in fight.all(SpellArea):
        if area.ends and area.ends <= now:
            end_zone(fight, area)


def strike(fight: Fight, area: SpellArea, step: Step | None, inside: list[Profile]) -> None:
    """Apply one of a zone's steps. One that it holds already makes no new save."""
    if step is None:
        return
    impact, name = impact_of_zone(fight, area), area.origin.spell.name

    def spared(it: Profile) -> bool:
        theirs = (each for each in it.effects if not each.quiet)
        held = any(
            (each.origin.spell.name if each.origin else each.name) == name for each in theirs
        )
        return held and not area.on and not step.forecast(impact, it).damage

    if area.squares:
        inside = chosen_from(impact, inside, area.centre or area.squares[0])
    if ids := [it.id for it in inside if not spared(it)]:
        fight.log("The {} strikes.", name, secret=is_secret(area))
        with fight.doing("{}", Secret(name, "A spell")):
            reach(impact, step, ids)


def _drift(fight: Fight, area: SpellArea) -> SpellArea | None:
    if not (area.heading and area.centre):
        return area
    return shift(fight, area, (area.centre.x + area.heading[0], area.centre.y + area.heading[1]))


def shift(fight: Fight, area: SpellArea, point: tuple[float, float]) -> SpellArea | None:
    """Lay a zone afresh round another point. One that leaves the map ends."""
    if not (template := zone_of(area).template(area.origin)):
        return area
    try:
        laid = lay(fight, template, Aim(point=point))
    except Refused:
        end_zone(fight, area)
        return None
    return fight.put(replace(area, centre=laid.origin, squares=tuple(sorted(laid.squares))))


@TURN_BEGINS.during(TurnStart.ZONES)
def _fade_and_strike(fight: Fight, id: Id) -> None:
    if not fight.count(SpellArea):
        return
    fade(fight)
    now = after_rounds(fight, 0)
    for key in [each.id for each in fight.all(SpellArea)]:
        area = fight.get(SpellArea, key)
        if area and area.strikes and area.strikes <= now:
            later = replace(area.strikes, round=area.strikes.round + 1)
            if area := _drift(fight, fight.put(replace(area, strikes=later))):
                strike(fight, area, zone_of(area).each_round, occupants(fight, area))
                if (acts := zone_of(area).acts) and (area := fight.get(SpellArea, key)):
                    acts(impact_of_zone(fight, area), area)
        area = fight.get(SpellArea, key)
        if area and fight.exists(id) and holds(fight, area, it := profile(fight, id)):
            _admit(fight, area, it)
            strike(fight, area, zone_of(area).each_turn, [it])
    fight.settle()


@ENTERED.during(Arriving.ZONES)
def _step_inside(fight: Fight, id: Id) -> bool:
    """Apply each zone to a creature that has stepped in it. True when one stops the move."""
    stopped = False
    for key in [each.id for each in fight.all(SpellArea)]:
        if not (area := fight.get(SpellArea, key)) or not fight.exists(id):
            continue
        if not (zone := zone_of(area)).tracks_entry:
            continue
        it, was_inside = profile(fight, id), id in area.entered
        if (inside := holds(fight, area, it)) != was_inside:
            others = tuple(each for each in area.entered if each != id)
            fight.put(replace(area, entered=(*others, id) if inside else others))
            if inside or zone.leaves:
                strike(fight, area, zone.enters if inside else zone.leaves, [it])
            if inside and zone.thick and not moves_freely(it):
                spend(fight, id, feet_left=0)
                stopped = True
        if inside and zone.each_step and fight.exists(id):
            stopped |= zone.each_step(impact_of_zone(fight, area), profile(fight, id))
    return stopped


def moves_freely(it: Profile) -> bool:
    return FREE_MOVEMENT in it.flags or it.is_("incorporeal")


def is_free(impact: Impact, it: Profile) -> bool:
    """`moves_freely`, as a step's test."""
    return moves_freely(it)


def slowed_to(it: Profile, feet: int) -> str:
    """The terms that hold a creature down to a speed."""
    return "" if moves_freely(it) else f"-{max(0, it.speed - feet)} speed, no running"


def _admit(fight: Fight, area: SpellArea, it: Profile) -> None:
    """Give a creature what everybody in a zone has, unless it has it."""
    gives = zone_of(area).inside
    if not gives or any(e.zone == area.id and e.quiet for e in effects_on(fight, it.id)):
        return
    impact = impact_of_zone(fight, area)
    if not why_unaffected(impact, it):
        impact.average = True  # Nobody is asked for dice while things settle.
        effect = gives.effect(impact, it, gives.terms_for(impact, it))
        if not (effect.modifiers or effect.conditions or effect.flags or effect.features):
            return
        add_among_namesakes(fight, replace(effect, name=f"in {area.origin.spell}", quiet=True))
        for name in effect.conditions:
            if not it.is_(name):
                fight.log("{} is {}.", it.creature, name)


def _follow(fight: Fight, id: Id) -> None:
    """Bring a creature's effects into line with the zones that it is in."""
    it = profile(fight, id)
    around = {area.id: area for area in fight.all(SpellArea) if holds(fight, area, it)}
    for effect in effects_on(fight, id):
        if effect.zone in around and effect.ends:
            fight.put(replace(effect, ends=None))
        elif effect.zone and effect.zone not in around and not effect.ends:
            _release(fight, effect)
    for area in fight.all(SpellArea):
        if id in area.entered and area.id not in around and not zone_of(area).leaves:
            amend(fight, area, entered=tuple(each for each in area.entered if each != id))
    for area in around.values() if fight.exists(id) else ():
        _admit(fight, area, profile(fight, id))


def _release(fight: Fight, effect: Effect) -> None:
    lasting, level = lasting_of(effect), effect.origin.caster_level if effect.origin else 1
    lingers = duration_of(lasting.lingers, level) if lasting else None
    if lingers and not profile(fight, effect.on).dead:
        dice = lingers.dice
        rounds = fight.draw("duration", replace(dice, flat=0)) if dice.count else 0
        fight.put(replace(effect, ends=after_rounds(fight, (rounds + dice.flat) * lingers.unit)))
    elif effect.quiet and not effect.conditions:
        end_effect(fight, effect)
    else:
        end_openly(fight, effect)


def _carry(fight: Fight, id: Id) -> None:
    it = profile(fight, id)
    for area in fight.filed(SpellArea, id):
        if area.around == id and (template := zone_of(area).template(area.origin)):
            squares = squares_around(fight, template, it) if it.creature.at else ()
            # It would give away where an unseen bearer is.
            hidden = area.hidden or not fight.in_sight(it.creature)
            moved = replace(area, squares=squares, floor=it.creature.height, hidden=hidden)
            pressed = (each for each in within(fight, squares) if not holds(fight, area, each))
            if area.squares and any(is_barred(fight, area, each) for each in pressed):
                end_zone(fight, area)  # A barrier that is forced against a creature collapses.
            else:
                fight.put(moved)


def is_barred(fight: Fight, area: SpellArea, it: Profile) -> bool:
    """Whether a zone is meant to keep a creature out, and has not failed to."""
    bars = zone_of(area).bars
    spared = it.id in (*area.passed, area.around) or not is_low_enough(area, it)
    return bool(bars and not spared and bars(impact_of_zone(fight, area), it))


def _place_of(record: object) -> object:
    if isinstance(record, Creature):
        return record.at, record.height, record.hidden
    return (record.squares, record.floor, record.trap) if isinstance(record, SpellArea) else None


@SETTLE.during(Settling.ZONES)
def _keep_up(fight: Fight, touched: list[Id], changes: Changes) -> None:
    """However a creature or a zone has moved, effects follow who is inside."""
    moved: dict[Id, None] = {}
    anywhere = fight.count(SpellArea)
    for id, (before, after) in changes.items():
        record = after or before
        if isinstance(record, SpellArea) and _place_of(before) != _place_of(after):
            for area in (each for each in (before, after) if isinstance(each, SpellArea)):
                moved |= dict.fromkeys(it.id for it in within(fight, area.squares))
        elif anywhere and isinstance(after, Creature) and _place_of(before) != _place_of(after):
            _carry(fight, id)
            moved[id] = None
    for id in filter(fight.exists, moved):
        _follow(fight, id)


class _OnArea(Action, frozen=True, kw_only=True):
    edit = True
    typed = False

    area: Id

    def found(self, fight: Fight) -> SpellArea:
        area = fight.get(SpellArea, self.area)
        if area is None:
            raise Refused("That area is no longer on the map.")
        return area


class DismissArea(_OnArea, frozen=True, kw_only=True):
    """Take a lasting area off the map, and end what it has done to creatures."""

    verb = "dismiss area"
    title = "Dismiss area"

    def perform(self, fight: Fight) -> None:
        area = self.found(fight)
        end_zone(fight, area)
        if area.origin.id and not (area.on or area.around):
            end_origin(fight, area.origin.id)


class ShowArea(_OnArea, frozen=True, kw_only=True):
    """Show a lasting area to the players, or keep it from them."""

    verb = "show area"
    title = "Show or hide area"

    shown: bool

    def perform(self, fight: Fight) -> None:
        fight.put(replace(self.found(fight), hidden=not self.shown))

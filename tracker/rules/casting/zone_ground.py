"""What zones do to movement, sight and cover."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square
from tracker.model.breakdown import Modifier
from tracker.model.creature import PARTY
from tracker.model.zone import SpellArea
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.bonuses import COVER_BONUS, MODIFIERS
from tracker.rules.attacks.resolve import FOILS
from tracker.rules.casting.zone_steps import is_low_enough
from tracker.rules.casting.zones import impact_of_zone, squares_of, zone_of
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.movement.routes import FOOTING, Footing
from tracker.rules.space.perception import CONCEALMENT, VEILS, Hiding, Look, Veil


@FOOTING.add
def _footing(fight: Fight, mover: Profile) -> Iterator[Footing]:
    for area in fight.all(SpellArea):
        zone, unknown = zone_of(area), area.hidden and mover.creature.side == PARTY
        if (zone.slows or zone.bars) and is_low_enough(area, mover) and not unknown:
            slowed = zone.slows and not mover.is_("incorporeal")
            barred = zone.bars and zone.bars(impact_of_zone(fight, area), mover)
            # One that is inside already may walk out.
            barred = barred and squares_of(fight, area).isdisjoint(mover.space.squares())
            yield Footing(area.squares if slowed else (), area.squares if barred else ())


def _between(here: Space, there: Space) -> set[Square]:
    """The squares on the line between the middles of two spaces, other than their own."""
    (x, y), (far_x, far_y) = here.centre, there.centre
    steps = int(max(abs(far_x - x), abs(far_y - y)))
    shares = (step / steps for step in range(1, steps))
    line = {Square(int(x + (far_x - x) * share), int(y + (far_y - y) * share)) for share in shares}
    return line.difference(here.squares(), there.squares())


@VEILS.add
def _fog_and_darkness(fight: Fight, look: Look) -> Iterator[Veil]:
    """Fog hides wholly beyond 5 feet, whether one of the two stands in it or it lies between."""
    viewer, other = look.viewer, look.other
    for area in fight.all(SpellArea) if fight.count(SpellArea) else ():
        if not (hides := zone_of(area).hides):
            continue
        name, squares = area.origin.spell.name, squares_of(fight, area)
        low = is_low_enough(area, viewer), is_low_enough(area, other)
        covered = low[1] and squares.issuperset(look.there.squares())
        if covered:
            yield Veil(name, Hiding.FOG if hides == "fog" else Hiding.MAGICAL_DARKNESS, CONCEALMENT)
        if hides == "fog" and look.feet > FEET_PER_SQUARE:
            blind = low[0] and squares.issuperset(viewer.space.squares())
            across = all(low) and not squares.isdisjoint(_between(viewer.space, look.there))
            if covered or blind or across:
                yield Veil(name, Hiding.FOG)


def _sheltering(fight: Fight, attack: Attack, degree: int) -> str:
    """The zone of which enough lies between the two for cover (0) or total cover (1)."""
    for area in fight.all(SpellArea) if fight.count(SpellArea) else ():
        if depths := zone_of(area).cover:
            pair = profile(fight, attack.attacker), profile(fight, attack.declared)
            crossed = squares_of(fight, area) & _between(pair[0].space, pair[1].space)
            low = all(is_low_enough(area, it) for it in pair)
            if low and len(crossed) * FEET_PER_SQUARE >= depths[degree]:
                return area.origin.spell.name
    return ""


@MODIFIERS.add
def _cover(fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if name := _sheltering(fight, attack, 0):
        yield Modifier(COVER_BONUS, name, "cover", "ac")


@FOILS.add
def _total_cover(fight: Fight, attack: Attack) -> str:
    return "it has total cover" if _sheltering(fight, attack, 1) else ""

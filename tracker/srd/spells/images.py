"""Figments, and a projected image."""

from msgspec.structs import replace

from tracker.grid.squares import Space
from tracker.model.effect import coming_from
from tracker.model.zone import SpellArea
from tracker.rules.casting.templates import SIDES
from tracker.rules.casting.zone_ground import LET_IN, has_passed
from tracker.rules.casting.zone_steps import OnASquare, Zone
from tracker.rules.casting.zones import end_zone
from tracker.rules.creature.profile import Profile
from tracker.rules.space.ground import ground
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Lasting
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import Choice, Do, Forecast, If
from tracker.rules.vocabulary.who import all_of, foe, none_of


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


class _Double(OnASquare):
    def once(self, impact: Impact) -> None:
        super().once(impact)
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

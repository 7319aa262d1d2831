"""Ordinary flames, which some spells light, and wind, sleet and others put out."""

from dataclasses import dataclass

from tracker.engine.wording import listed
from tracker.model.light import Light
from tracker.model.zone import SpellArea
from tracker.rules.casting.zone_light import Burns
from tracker.rules.casting.zones import end_zone, zone_of
from tracker.rules.creature.checks import percentile
from tracker.rules.creature.effects import end_openly
from tracker.rules.creature.profile import Profile
from tracker.rules.space.land import land
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.steps import Once, Step
from tracker.srd.abilities.heat_and_cold import ABLAZE

_OPEN, _SHIELDED = ("torch", "candle", "lamp"), ("lantern", "bullseye lantern")
_COMBUSTIBLE = ("tree", "table", "crate", "bridge", "undergrowth")


class Ignites(Once):
    """The GM is told of the scenery in its area that can catch fire."""

    def once(self, impact: Impact) -> None:
        lie = land(impact.fight)
        spots = () if lie.bare else (lie.at(square) for square in impact.squares)
        there = {name for spot in spots for name in (spot.prop, spot.litter)}
        if kinds := [f"the {each}" for each in _COMBUSTIBLE if each in there]:
            text = "Left to the GM, of {}: it sets fire to {}."
            impact.fight.log(text, impact.origin.spell, listed(kinds), secret=True)


@dataclass(eq=False, repr=False)
class PutOut(Step):
    """Open flames go out: those that stand in its area, and those that a creature carries."""

    lanterns: int = 0
    """The percent chance that a shielded flame does too."""
    burning: bool = True
    """A creature that is on fire stops burning, and a conjured fire goes out."""

    def _try(self, impact: Impact, light: Light) -> None:
        fight, chance = impact.fight, self.lanterns * (light.kind in _SHIELDED)
        lucky = chance == 100 or (chance and percentile(fight, "", "lantern") <= chance)
        if light.kind in _OPEN or lucky:
            fight.remove(light.id)
            if light.by:
                fight.log("{}’s {} goes out.", fight.creature(light.by), light.kind)
            else:
                fight.log("The {} at {} goes out.", light.kind, light.square, secret=True)

    def once(self, impact: Impact) -> None:
        for light in impact.fight.all(Light):
            if light.square in impact.squares:
                self._try(impact, light)
        for area in impact.fight.all(SpellArea) if self.burning else ():
            if isinstance(zone_of(area), Burns) and impact.squares.intersection(area.squares):
                end_zone(impact.fight, area)

    def affect(self, impact: Impact, it: Profile) -> None:
        for light in impact.fight.filed(Light, it.id):
            self._try(impact, light)
        for effect in ABLAZE.effects_on(it) if self.burning else ():
            end_openly(impact.fight, effect)

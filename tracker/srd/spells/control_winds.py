"""Control winds: its strengths and patterns, its eye, and changing it while it lasts."""

import dataclasses
import re
from collections.abc import Iterator
from math import hypot

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.grid.squares import FEET_PER_SQUARE
from tracker.model.dice import Dice
from tracker.model.effect import coming_from
from tracker.model.record import Id
from tracker.model.spell import Origin
from tracker.model.zone import SpellArea
from tracker.rules.casting.cast_spell import template_of
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.casting.zone_forces import away_from, shove
from tracker.rules.casting.zone_steps import Zone, area_of
from tracker.rules.casting.zones import impact_of_zone
from tracker.rules.creature.profile import Profile, own
from tracker.rules.features import Has
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting, impact_of
from tracker.rules.vocabulary.metamagic import multiple_of
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, All, Choice, Do, If, Step
from tracker.rules.vocabulary.who import in_condition
from tracker.rules.vocabulary.wounds import Harm
from tracker.srd.spells.winds import GALE, SNUFF, buffet

_USUAL_EYE, _WIDEST_EYE, _FEET_A_LEVEL = 40, 80, 40
_SIZE = re.compile(r",? ?\b(eye|radius) ([0-9]{1,4})(?: ?(?:ft|feet)\.?)?")
IN_THE_FUNNEL = Lasting("in the funnel", "immobile", lasts="1d10 rounds", in_zone=False)
WIND_MASTER = Lasting("controlling the winds", dispellable=False)


class _Wind(Zone):
    """A strength so many `steps` above a light wind."""

    steps: int

    def once(self, impact: Impact) -> None:
        super().once(impact)
        if self.inside:
            SNUFF.once(impact)
        WIND_MASTER.apply(dataclasses.replace(impact, zone=""), [impact.roller])

    def objections(self, impact: Impact) -> Iterator[str]:
        if self.steps > impact.origin.caster_level // 3:
            yield f"A {self.name} takes {3 * self.steps} caster levels, from a light wind."


def _suck_in(impact: Impact, it: Profile) -> None:
    """The funnel is the rim of the eye."""
    area, template = area_of(impact), template_of(impact.origin)
    if not (area and area.centre and template):
        return
    x, y = away_from(area.centre, it)
    gap = int(hypot(x, y) * FEET_PER_SQUARE - template.eye / 2)
    feet = 10 * impact.roll(
        Dice(2, 6) if it.creature.height else Dice(1, 4), "push, in tens of feet"
    )
    if gap - shove(impact.fight, it.id, (-x, -y), min(feet, gap)) < 2 * FEET_PER_SQUARE:
        IN_THE_FUNNEL.apply(impact, [it.id])


@IN_THE_FUNNEL.on(TURN_BEGINS, own, TurnStart.ZONES)
def _whirl(has: Has, fight: Fight, id: Id) -> None:
    if has.effect:
        Harm("6d6").apply(impact_of(fight, has.effect), [id])


def _is_drawn_in(impact: Impact, it: Profile) -> bool:
    return it.size_rank <= 1 and impact.origin.choice.endswith(("rotation", "counterclockwise"))


_SUCTION = If(
    lambda _, it: not IN_THE_FUNNEL.effects_on(it),
    Save(Do(_suck_in, HARMS, dice=True), save="Fortitude negates"),
)


def _wind(name: str, steps: int, felt: Step | None, inside: Gives | None) -> _Wind:
    return _Wind(steps, name=name, appears=felt, each_round=felt, inside=inside, look="wind")


_STRENGTHS = {
    "severe": _wind("severe wind", 3, All(SNUFF, buffet(-2)), Gives("-4 ranged attack, -4 listen")),
    "strong": _wind("strong wind", 2, All(SNUFF, buffet(-3)), Gives("-2 ranged attack, -2 listen")),
    "windstorm": _wind("windstorm", 4, All(SNUFF, buffet(-1)), GALE),
    "hurricane": _wind("hurricane", 5, All(SNUFF, buffet(0)), GALE),
    "tornado": _wind(
        "tornado", 6, All(SNUFF, If(_is_drawn_in, _SUCTION, otherwise=buffet(1))), GALE
    ),
}
_PATTERNS = ("", " updraft", " rotation", " rotation counterclockwise", " blast")
"""With none it blows outward. A blast blows from the caster's side."""
_WINDS = {name + pattern: wind for pattern in _PATTERNS for name, wind in _STRENGTHS.items()}
_WINDS["calm"] = _wind("calm air", 0, None, None)


def _sized(origin: Origin) -> Origin:
    """Its choice may go on to give the feet across its eye and its radius."""
    words = origin.choice.lower()
    feet = {name: int(number) for name, number in _SIZE.findall(words)}
    wind, eye = _SIZE.sub("", words).strip(", "), feet.get("eye", _USUAL_EYE)
    times = multiple_of(origin, "area")
    most = _FEET_A_LEVEL * origin.caster_level * times
    radius = feet.get("radius", most)
    if wind and wind not in _WINDS:
        raise Refused(f"“{wind}” is no wind. Write it like: windstorm updraft, eye 20, radius 100")
    if eye > _WIDEST_EYE:
        raise Refused(f"The eye is at most {_WIDEST_EYE} ft across.")
    if not 2 * FEET_PER_SQUARE <= radius <= most:
        raise Refused(f"The radius is from 10 to {most:,} ft.")
    area = f"{radius // times}-ft radius, 40 ft high, {eye}-ft eye"
    return replace(origin, choice=wind, spell=replace(origin.spell, area=area))


@usable(WIND_MASTER.feature)
def _alter(has: Has, it: Profile) -> Usable:
    origin = has.effect.origin if has.effect else None

    def alter(fight: Fight, use: Use) -> None:
        for area in fight.filed(SpellArea, coming_from(origin.id)) if origin else ():
            impact = impact_of_zone(fight, area)
            impact.origin = replace(area.origin, choice=use.choice)
            fight.remove(area.id)
            _WINDS[use.choice].leave(
                impact, squares=area.squares, centre=area.centre, ends=area.ends
            )

    steps = origin.caster_level // 3 if origin else 0
    within_its_power = tuple(name for name, wind in _WINDS.items() if wind.steps <= steps)
    return Usable(alter, name="alter the wind", choices=within_its_power)


Entry(
    "control winds",
    Choice(_WINDS),
    unaffected={"it is incorporeal": in_condition("incorporeal")},
    asks="wind, and any size, such as: severe, eye 20, radius 100",
    becomes=_sized,
)

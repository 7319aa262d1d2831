"""What a creature's eyes can do, and the squares that it makes out."""

from collections.abc import Iterable
from typing import NamedTuple

from tracker.engine.fight import Fight
from tracker.engine.hook import Hook, joined
from tracker.grid.chunks import Region, region_of
from tracker.grid.discs import disc
from tracker.grid.squares import FEET_PER_SQUARE, Space, feet_between
from tracker.model.light import FARTHEST_LIGHT
from tracker.rules.creature.immunity import immune_to
from tracker.rules.creature.profile import Profile, of_the_build
from tracker.rules.space.ground import ground
from tracker.rules.space.light import lighting
from tracker.rules.space.sightlines import view_at

(EYELESS,) = immune_to("sight-dependent")
_VIEWS_KEPT = 256
_STRIDE = 12 * FEET_PER_SQUARE


class Eyesight(NamedTuple):
    dim: int = 1
    """How many times as far as a human it sees by a light."""
    dark: int = 0
    """The feet that it sees with no light."""
    blind: int = 0
    """The feet within which it needs no eyes."""
    locates: int = 0
    """The feet within which some other sense may give it a creature's square."""


EYES: Hook[[Profile], Iterable[Eyesight]] = Hook()
"""The best of each figure counts."""


@of_the_build
def eyesight(it: Profile) -> Eyesight:
    found = joined(EYES(it))
    return Eyesight(*map(max, Eyesight(), *found)) if found else Eyesight()


def is_blind(it: Profile) -> bool:
    return "blinded" in it.conditions or EYELESS in it.flags or it.type == "ooze"


def is_oblivious(it: Profile) -> bool:
    return it.dead or "unconscious" in it.conditions or "petrified" in it.conditions


def field_of_view(fight: Fight, it: Profile, feet: int) -> Region:
    """The squares within so many feet that it sees, for all the walls and the dark.

    Callers must not alter it.
    """
    light, blind, eyes = lighting(fight), is_blind(it), eyesight(it)
    if is_oblivious(it) or (blind and not eyes.blind):
        return region_of(ground(fight).body(it.space))
    if not (blind or light.has_dark):
        return view_at(fight, it.space, feet)
    if (key := (it.space, feet, eyes, blind)) not in light.views:
        if len(light.views) >= _VIEWS_KEPT:
            light.views.clear()
        light.views[key] = _made_out(fight, *key)
    return light.views[key]


def _made_out(fight: Fight, space: Space, feet: int, eyes: Eyesight, blind: bool) -> Region:
    light, seen = lighting(fight), region_of(ground(fight).body(space))
    unlit = disc(space, min(FARTHEST_LIGHT, feet, max(eyes.blind, 0 if blind else eyes.dark)))
    for chunk, bits in view_at(fight, space, feet).items():
        lit = 0 if blind else light.levels(chunk, eyes.dim).lit
        seen[chunk] = seen.get(chunk, 0) | bits & (lit | unlit.get(chunk, 0))
    return seen


def farthest_in_the_dark(fight: Fight, it: Profile) -> int:
    """Feet beyond which no dark square is lit for it."""
    eyes, light = eyesight(it), lighting(fight)
    reaches = [eyes.dark, eyes.blind, FARTHEST_LIGHT * bool(light.glooms), FEET_PER_SQUARE]
    for glow in light.glows:
        far = feet_between(it.space, glow.space) + glow.feet(eyes.dim)
        # Rounded up, so that it seldom changes as another's light moves.
        reaches.append(far if glow.space == it.space else (far // _STRIDE + 1) * _STRIDE)
    return max(reaches)

"""The one answer to whether a creature sees or locates another, and at what miss chance.

Whatever hides is a `Veil`, and whatever gets past veils is a `Sense`. Walls are left to
`in_view`, since an attack needs line of effect anyway.
"""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from tracker.engine.fight import Fight
from tracker.engine.hook import Hook, joined
from tracker.engine.table import until_changed
from tracker.grid.ground import Ground
from tracker.grid.squares import Space
from tracker.model.battlefield import Ambient
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.profile import Profile
from tracker.rules.creature.sides import knows_of
from tracker.rules.features import Has
from tracker.rules.space.ground import ground
from tracker.rules.space.threat import distance

CONCEALMENT, TOTAL_CONCEALMENT = 20, 50
"""Miss chances in percent."""


class Hiding(StrEnum):
    """The ways of being hard to see. A sense names those that it gets past."""

    BLINDNESS = "blindness"
    DARKNESS = "darkness"
    MAGICAL_DARKNESS = "magical darkness"
    INVISIBILITY = "invisibility"
    FOG = "fog"
    ILLUSION = "illusion"
    UTTER = "utter"
    """No sense gets past it, or locates what it hides."""


class Look(NamedTuple):
    viewer: Profile
    other: Profile
    there: Space
    """Where the other stands, or would."""

    @property
    def feet(self) -> int:
        return distance(self.viewer, self.other, self.there)


class Veil(NamedTuple):
    """With total concealment the creature is not seen, unless it only looks to be elsewhere."""

    cause: str
    kind: Hiding
    miss_chance: int = TOTAL_CONCEALMENT

    @property
    def hides(self) -> bool:
        return self.miss_chance >= TOTAL_CONCEALMENT and self.kind != Hiding.ILLUSION


class Sense(NamedTuple):
    name: str
    pierces: tuple[Hiding, ...] = ()
    locates: bool = False
    """It gives the other's square even where it does not let it be seen."""


class Perception(NamedTuple):
    sees: bool = True
    located: bool = True
    miss_chance: int = 0
    cause: str = ""
    """Of the miss chance."""


VEILS: Hook[[Fight, Look], Iterable[Veil]] = Hook()
SENSES: Hook[[Fight, Look], Iterable[Sense]] = Hook()
"""Those that reach the other. They are asked for only where something hides it."""

_PLAIN = Perception()


def of_viewer(fight: Fight, look: Look) -> list[Has]:
    return look.viewer.features


def of_viewed(fight: Fight, look: Look) -> list[Has]:
    return look.other.features


@until_changed
def perceive(fight: Fight, viewer: Profile, other: Profile, at: Space | None = None) -> Perception:
    """`at` imagines the other somewhere else. Miss chances never stack, so the worst counts."""
    if not (viewer.creature.at and other.creature.at):
        return _PLAIN
    look = Look(viewer, other, at or other.space)
    if not (veils := joined(VEILS(fight, look))):
        return _PLAIN
    senses = joined(SENSES(fight, look))
    pierced = {kind for sense in senses for kind in sense.pierces}
    if not (veils := [veil for veil in veils if veil.kind not in pierced]):
        return _PLAIN
    worst = max(veils, key=lambda veil: (veil.miss_chance, veil.cause))
    seen = not any(veil.hides for veil in veils)
    traceable = all(veil.kind != Hiding.UTTER for veil in veils)
    located = seen or (traceable and any(sense.locates for sense in senses))
    return Perception(seen, located, worst.miss_chance, worst.cause)


def in_view(fight: Fight, viewer: Profile, other: Profile) -> Perception:
    """As `perceive`, with walls."""
    if ground(fight).recall(Ground.line_of_sight, viewer.space, other.space):
        return perceive(fight, viewer, other)
    return Perception(False, False, TOTAL_CONCEALMENT, "a wall")


def sees(fight: Fight, viewer: Profile, other: Profile, at: Space | None = None) -> bool:
    return perceive(fight, viewer, other, at).sees


def aware(fight: Fight, viewer: Profile, other: Profile, at: Space | None = None) -> bool:
    """It sees the other, and for the party the players do too."""
    return sees(fight, viewer, other, at) and knows_of(fight, viewer.creature, other.creature)


@VEILS.add
def _conditions_and_light(fight: Fight, look: Look) -> Iterator[Veil]:
    if look.viewer.is_("blinded"):
        yield Veil("total concealment", Hiding.BLINDNESS)
    if look.other.is_("invisible"):
        yield Veil("total concealment", Hiding.INVISIBILITY)
    level = fight.one(Ambient).level
    if level == "dark":
        yield Veil("darkness", Hiding.DARKNESS)
    elif level == "shadowy":
        yield Veil("shadowy light", Hiding.DARKNESS, CONCEALMENT)


@SENSES.add
def _invisible_things(fight: Fight, look: Look) -> Iterator[Sense]:
    if name := look.viewer.flags.get(Flag.SEES_INVISIBLE):
        yield Sense(name, (Hiding.INVISIBILITY,))

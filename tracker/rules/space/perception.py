"""The one answer to whether a creature sees or locates another, and at what miss chance.

Whatever hides is a `Veil`, and whatever gets past veils is a `Sense`. Walls are left to
`in_view`, since an attack needs line of effect anyway.
"""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from tracker.engine.fight import Fight
from tracker.engine.hook import Hook, joined
from tracker.engine.table import kept_by_bearing
from tracker.grid.ground import Ground
from tracker.grid.squares import Space
from tracker.model.light import Lurking, Pinpointed, id_of
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.profile import Profile
from tracker.rules.creature.sides import knows_of
from tracker.rules.features import Has
from tracker.rules.space.eyes import eyesight, is_blind
from tracker.rules.space.ground import ground
from tracker.rules.space.light import lighting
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
    STEALTH = "stealth"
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


class Veil(Struct, frozen=True):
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
    """It gives the other's square even where it does not let it be seen.

    One that neither pierces nor locates tells only that somebody is there.
    """
    through_walls: bool = False


class Perception(NamedTuple):
    sees: bool = True
    located: bool = True
    miss_chance: int = 0
    cause: str = ""
    """Of the miss chance."""
    sense: str = ""
    """What lets it see, locate or notice the other, where plain sight would not."""


VEILS: Hook[[Fight, Look], Iterable[Veil]] = Hook()
SENSES: Hook[[Fight, Look], Iterable[Sense]] = Hook()
"""Those that reach the other. They are asked for only where something hides it."""

_PLAIN = Perception()


def of_viewer(fight: Fight, look: Look) -> list[Has]:
    return look.viewer.features


def of_viewed(fight: Fight, look: Look) -> list[Has]:
    return look.other.features


@kept_by_bearing
def perceive(
    fight: Fight,
    viewer: Profile,
    other: Profile,
    at: Space | None = None,
    but: tuple[Hiding, ...] = (),
) -> Perception:
    """`at` imagines the other somewhere else, and `but` without some veils.

    Miss chances never stack, so the worst counts.
    """
    if not (viewer.creature.at and other.creature.at):
        return _PLAIN
    look = Look(viewer, other, at or other.space)
    if not (all_veils := [veil for veil in joined(VEILS(fight, look)) if veil.kind not in but]):
        return _PLAIN
    senses = sorted(joined(SENSES(fight, look)))
    pierced = {kind: sense.name for sense in senses for kind in sense.pierces}
    if not (veils := [veil for veil in all_veils if veil.kind not in pierced]):
        return Perception(sense=pierced[min(veil.kind for veil in all_veils)])
    worst = max(veils, key=lambda veil: (veil.miss_chance, veil.cause))
    if not any(veil.hides for veil in veils):
        return Perception(True, True, worst.miss_chance, worst.cause)
    traceable = all(veil.kind != Hiding.UTTER for veil in veils)
    return _unseen(worst.cause, senses if traceable else [], worst.miss_chance)


def _unseen(cause: str, senses: list[Sense], miss_chance: int = TOTAL_CONCEALMENT) -> Perception:
    telling = (sense for sense in senses if sense.locates or not sense.pierces)
    best = max(telling, key=lambda sense: sense.locates, default=Sense(""))
    return Perception(False, best.locates, miss_chance, cause, best.name)


def in_view(
    fight: Fight, viewer: Profile, other: Profile, but: tuple[Hiding, ...] = ()
) -> Perception:
    """As `perceive`, with walls."""
    if not (viewer.creature.at and other.creature.at):
        return _unseen("its absence", [])
    if ground(fight).recall(Ground.line_of_sight, viewer.space, other.space):
        return perceive(fight, viewer, other, None, but)
    look = Look(viewer, other, other.space)
    senses = sorted(sense for sense in joined(SENSES(fight, look)) if sense.through_walls)
    utter = senses and any(veil.kind == Hiding.UTTER for veil in joined(VEILS(fight, look)))
    return _unseen("a wall", [] if utter else senses)


def explained(fight: Fight, viewer: Profile, other: Profile) -> str:
    """What one creature makes of another, and why, in a sentence for the GM."""
    it = in_view(fight, viewer, other)
    by = f" by {it.sense.lower()}" if it.sense else ""
    if it.sees:
        missing = f", with a {it.miss_chance}% miss chance for {it.cause}" if it.cause else ""
        return f"{viewer} sees {other}{by}{missing}."
    knows = "knows its square" if it.located else "notices it"
    return f"{viewer} cannot see {other} ({it.cause})" + (f", but {knows}{by}." if by else ".")


def sees(fight: Fight, viewer: Profile, other: Profile, at: Space | None = None) -> bool:
    return perceive(fight, viewer, other, at).sees


def aware(fight: Fight, viewer: Profile, other: Profile, at: Space | None = None) -> bool:
    """It sees the other, and for the party the players do too."""
    return sees(fight, viewer, other, at) and knows_of(fight, viewer.creature, other.creature)


@VEILS.add
def _conditions(fight: Fight, look: Look) -> Iterator[Veil]:
    if is_blind(look.viewer):
        yield Veil("total concealment", Hiding.BLINDNESS)
    if look.other.is_("invisible"):
        yield Veil("total concealment", Hiding.INVISIBILITY)
    lurking = fight.count(Lurking) and fight.get(Lurking, id_of(Lurking, look.other.id))
    if lurking and look.viewer.id in lurking.unseen_by:
        yield Veil("hiding", Hiding.STEALTH)


@VEILS.add
def _light(fight: Fight, look: Look) -> Iterator[Veil]:
    """What counts is the best light on the one who is looked at."""
    if (light := lighting(fight)).plain:
        return
    over = list(light.over(look.there, eyesight(look.viewer).dim))
    if spell := light.gloom_on(look.there):
        yield Veil(spell, Hiding.MAGICAL_DARKNESS, CONCEALMENT)
    elif not any(bits & levels.lit for bits, levels in over):
        yield Veil("darkness", Hiding.DARKNESS)
    elif not any(bits & levels.bright for bits, levels in over):
        yield Veil("shadowy light", Hiding.DARKNESS, CONCEALMENT)


@SENSES.add
def _darkvision_and_memory(fight: Fight, look: Look) -> Iterator[Sense]:
    if (feet := eyesight(look.viewer).dark) and look.feet <= feet:
        yield Sense("darkvision", (Hiding.DARKNESS,))
    known = fight.get(Pinpointed, id_of(Pinpointed, look.other.id))
    if known and known.square == look.there.corner and look.viewer.id in known.by:
        yield Sense("what it has heard or felt", locates=True, through_walls=True)


@SENSES.add
def _invisible_things(fight: Fight, look: Look) -> Iterator[Sense]:
    if name := look.viewer.flags.get(Flag.SEES_INVISIBLE):
        yield Sense(name, (Hiding.INVISIBILITY,))

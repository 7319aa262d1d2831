"""Steps that leave something on the map: a zone, an aura or a wall."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import KW_ONLY, dataclass, replace
from math import floor, hypot
from typing import Any, Literal

from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square, feet_across
from tracker.model.creature import PARTY
from tracker.model.record import Id
from tracker.model.spell import Aim, Origin
from tracker.model.zone import SpellArea
from tracker.rules.casting.cast_spell import template_of
from tracker.rules.casting.templates import Template, lay
from tracker.rules.creature.effects import after_rounds
from tracker.rules.creature.immunity import immune_to
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.harm.saves import resists
from tracker.rules.space.ground import ground
from tracker.rules.vocabulary.figures import read_save
from tracker.rules.vocabulary.impact import Formula, Impact, dice_of
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.steps import Forecast, Step, together
from tracker.rules.vocabulary.who import Test
from tracker.rules.vocabulary.wounds import hazard_of

ZONES: dict[str, "Zone"] = {}
"""Those that have a name."""
SILENCED = "silenced"
"""The flag of a creature that cannot speak a spell."""
SILENT = Gives(flags=(SILENCED, *immune_to("sonic", "language-dependent")))


@dataclass(eq=False, kw_only=True)
class Zone(Step):
    """The spell's area stays on the map. What its steps give ends when a creature leaves it."""

    name: str = ""
    """Needed for any zone but a spell's first, so that a saved encounter finds it again."""
    appears: Step | None = None
    enters: Step | None = None
    leaves: Step | None = None
    each_round: Step | None = None
    """On its caster's count. Those whom it holds already are spared, unless it deals damage."""
    each_turn: Step | None = None
    """As a creature begins its turn inside."""
    each_step: Callable[[Impact, Profile], bool] | None = None
    """A creature has stepped into one of its squares. True ends the move."""
    inside: Gives | None = None
    """Everybody inside has this, with no save or resistance."""
    slows: bool = False
    """Its squares cost double."""
    bars: Test | None = None
    """Who cannot enter it."""
    hides: Literal["", "fog", "darkness"] = ""
    look: str = ""
    """How it is drawn, where its spell's name and damage do not tell."""
    cover: tuple[int, int] | None = None
    """The feet of it between two creatures that give cover, and total cover."""
    height: int = 0
    """In feet, where its row gives none and it is lower than it is wide."""
    lasts: str = ""
    unseen: bool = False
    """Only its caster's side sees it."""
    drifts: int = 0
    """Feet a round, away from where it was cast."""
    follows: bool = False
    """It moves with its caster, or with the creature at which it is aimed."""
    carrier_save: str = ""
    """The save of a foe at which it is aimed, such as `Will negates`."""

    def __post_init__(self) -> None:
        if self.name and ZONES.setdefault(self.name, self) is not self:
            raise ValueError(f"Two zones are called “{self.name}”.")

    def template(self, origin: Origin) -> Template | None:
        return template_of(origin)

    def leave(self, impact: Impact, **fields: Any) -> SpellArea:
        """Put it on the map. Players see nothing of an unseen caster's, and name only their own."""
        fight, caster = impact.fight, impact.caster
        theirs = caster is not None and caster.creature.side == PARTY
        sources = filter(None, (impact.roller, fields.get("around")))
        unseen = not all(fight.in_sight(fight.creature(id)) for id in sources)
        rounds = impact.lasting(self.lasts, self) if self.lasts else impact.rounds
        template = self.template(impact.origin)
        area = SpellArea(
            origin=impact.origin,
            kind=self.name,
            height=self.height or ((template.height or template.feet) if template else 0),
            ends=None if rounds is None else after_rounds(fight, rounds),
            strikes=after_rounds(fight, 1) if self.each_round or self.drifts else None,
            hidden=unseen or (self.unseen and not theirs),
            named=theirs or caster is None,
            **fields,
        )
        return fight.add(area)

    def once(self, impact: Impact) -> None:
        if impact.squares:
            template = self.template(impact.origin)
            carried = self.follows and template and template.centred
            area = self.leave(
                impact,
                squares=tuple(sorted(impact.squares)),
                centre=impact.centre,
                around=impact.roller if carried else "",
                heading=self._heading(impact),
            )
            impact.zone = area.id

    def _heading(self, impact: Impact) -> tuple[float, float] | None:
        if not (self.drifts and impact.caster and impact.centre):
            return None
        x, y = impact.caster.space.centre
        run, rise = impact.centre.x - x, impact.centre.y - y
        scale = self.drifts / FEET_PER_SQUARE / (hypot(run, rise) or 1)
        return run * scale, rise * scale

    def reaches(self, impact: Impact) -> bool:
        return self.appears is not None or (self.follows and not impact.zone)

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        fight = impact.fight
        if self.follows and not impact.zone:
            super().apply(impact, ids)
        elif self.appears:
            area = fight.get(SpellArea, impact.zone)
            low = (id for id in ids if not area or is_low_enough(area, profile(fight, id)))
            self.appears.apply(impact, list(low))

    def affect(self, impact: Impact, it: Profile) -> None:
        """Centre it on a creature."""
        throw = read_save(self.carrier_save) if impact.is_foe(it) else None
        if throw and resists(impact.fight, it.id, replace(hazard_of(impact), save=throw.save)):
            return
        if it.creature.at and (template := self.template(impact.origin)):
            squares = squares_around(impact.fight, template, it)
            impact.new_zones.append(self.leave(impact, squares=squares, around=it.id).id)

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        steps = filter(None, (self.appears or self.each_round or self.each_turn, self.inside))
        return together(step.forecast(impact, it) for step in steps)

    def parts(self, origin: Origin | None) -> Iterable[Step]:
        steps = self.appears, self.each_round, self.each_turn, self.enters, self.leaves, self.inside
        return dict.fromkeys(filter(None, steps))


@dataclass(eq=False)
class Aura(Zone):
    """A zone of its own radius around each creature that it is applied to, which moves with it."""

    feet: Formula
    _: KW_ONLY
    follows: bool = True

    def template(self, origin: Origin) -> Template:
        return Template("spread", dice_of(self.feet, origin).flat, centred=True)

    def once(self, impact: Impact) -> None:
        """It has no place until it is applied."""

    def reaches(self, impact: Impact) -> bool:
        return True

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        Step.apply(self, impact, ids)

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        return Forecast()


@dataclass(eq=False)
class Wall(Zone):
    """A zone along the line between two corners, at most `feet` long.

    Its squares are those on the far side of the line from its caster.
    """

    feet: Formula
    _: KW_ONLY
    blocks: Literal["", "wall", "window", "low"] = ""
    """A `wall` stops everything, a `window` all but sight, and a `low` one only slows."""

    pointing = "wall"

    def _ends(self, impact: Impact) -> tuple[Square, Square]:
        start, point = impact.aim.origin, impact.aim.point
        assert start and point
        return start, Square(round(point[0]), round(point[1]))

    def objections(self, impact: Impact) -> Iterator[str]:
        start, end = self._ends(impact)
        if start == end:
            raise Refused("A wall needs two different corners.")
        feet = feet_across(abs(end.x - start.x), abs(end.y - start.y))
        if feet > (most := dice_of(self.feet, impact.origin).flat):
            yield f"That is {feet} ft, and {impact.origin.spell} is at most {most} ft long."

    def once(self, impact: Impact) -> None:
        (start, end), caster = self._ends(impact), impact.caster
        run, rise = end.x - start.x, end.y - start.y
        x, y = caster.space.centre if caster else start
        side = -1 if run * (y - start.y) - rise * (x - start.x) > 0 else 1
        nudge, steps = side / (4 * hypot(run, rise)), max(abs(run), abs(rise))
        shares = ((step + 0.5) / steps for step in range(steps))
        points = (
            (start.x + run * s - rise * nudge, start.y + rise * s + run * nudge) for s in shares
        )
        squares = (Square(floor(across), floor(down)) for across, down in points)
        land = ground(impact.fight)
        covered = tuple(each for each in squares if land.contains(Space(*each)))
        impact.new_zones.append(
            self.leave(impact, squares=covered, wall=(start, end), blocks=self.blocks).id
        )

    def reaches(self, impact: Impact) -> bool:
        return False

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        """Whoever stands in it meets `appears` once it is up."""


class Clings(Zone):
    """A step that comes again each round for those whom the spell has hit, while it lasts."""

    def __init__(self, each_round: Step, name: str = "") -> None:
        super().__init__(each_round=each_round, name=name)

    def once(self, impact: Impact) -> None:
        """It has no place on the map."""

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        Step.apply(self, impact, ids)

    def affect(self, impact: Impact, it: Profile) -> None:
        if impact.rounds and impact.rounds > 1:
            self.leave(impact, on=it.id)

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        return super().forecast(impact, it).weighted((impact.rounds or 1) - 1)

    def parts(self, origin: Origin | None) -> Iterable[Step]:
        return ()


def squares_around(fight: Fight, template: Template, it: Profile) -> tuple[Square, ...]:
    return tuple(sorted(lay(fight, template._replace(centred=True), Aim(), it).squares))


def is_low_enough(area: SpellArea, it: Profile) -> bool:
    """Whether a creature is between a zone's floor and its top."""
    low = it.creature.height
    if not area.height:
        return True
    return low < area.floor + area.height and low + it.side * FEET_PER_SQUARE > area.floor

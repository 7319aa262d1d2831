"""Steps that leave something on the map: a zone or an aura."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from math import hypot
from typing import Any, Literal

from msgspec import Struct, structs

from tracker.engine.fight import Fight
from tracker.grid.segments import Point
from tracker.grid.squares import FEET_PER_SQUARE, Square
from tracker.index import Registry
from tracker.model.creature import PARTY
from tracker.model.record import Id
from tracker.model.spell import Aim, Origin
from tracker.model.zone import SpellArea
from tracker.rules.attacks.attack import Attack
from tracker.rules.casting.cast_spell import template_of
from tracker.rules.casting.templates import Template, height_of, lay, within
from tracker.rules.creature.effects import after_rounds
from tracker.rules.creature.immunity import immune_to
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.harm.objects import Sturdy
from tracker.rules.harm.saves import resists
from tracker.rules.movement.routes import Footing
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.figures import read_save
from tracker.rules.vocabulary.impact import Formula, Impact, dice_of
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.steps import Forecast, Step, together
from tracker.rules.vocabulary.who import Test
from tracker.rules.vocabulary.wounds import hazard_of

ZONES: Registry["Zone"] = Registry("zone")
"""Those that have a name."""
SILENCED = "silenced"
"""The flag of a creature that cannot speak a spell."""
SILENT = Gives(flags=(SILENCED, *immune_to("sonic", "language-dependent")))


ANCHORED = "anchored"
"""The flag of a creature that cannot teleport or leave its plane."""

MUD, TREADS_MUD = " mud", "treads on mud"
"""The end of the name of a zone of mud, and the flag of a creature to which that is firm."""

Happening = Callable[[Impact, SpellArea], object]
"""Something that a zone does as a whole, given its own impact."""


class Shelter(Struct, frozen=True):
    stops: str = ""
    """Why the attack does not arrive."""
    miss_chance: int = 0
    cover: bool = False


class Wading(Struct, frozen=True):
    """It takes a round and a Strength check to move in it: 5 ft for each 5 points over `dc`."""

    dc: int
    artist: bool = False
    """An Escape Artist check will do as well."""
    hurts: Step | None = None
    required: bool = True
    """No other way of moving is allowed."""
    spares: Test | None = None


class Zone(Step, Struct, kw_only=True, eq=False, dict=True):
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
    """Who cannot enter it. Spell resistance gets one try, if the spell allows it."""
    gets_past: Step | None = None
    """What meets one that is barred as it first tries. It may add itself to the area's `passed`."""
    thick: bool = False
    """A move that enters it ends there."""
    wading: Wading | None = None
    cushions: bool = False
    """Each 10 ft of it takes a die off a fall."""
    seals: Literal["", "travel", "summoning"] = ""
    """Nobody teleports into it. With `summoning`, nothing is summoned there either."""
    hides: Literal["", "fog", "darkness", "screen"] = ""
    """A `screen` is a wall that blocks sight alone."""
    begins: Happening | None = None
    """Just after it is put on the map."""
    acts: Happening | None = None
    """Once a round, on its caster's count."""
    ending: Happening | None = None
    """Just after it has left the map."""
    met_by: Callable[[Impact, SpellArea, Impact], object] | None = None
    """Another spell, whose impact comes last, has reached some of its squares."""
    across: Callable[[Impact, Attack], Shelter] | None = None
    """What it does to an attack that crosses its wall."""
    wards: Callable[[Impact, Impact, Profile], str] | None = None
    """Why it stops another spell, whose impact comes second, on its way to a creature."""
    footing: Callable[[Impact, SpellArea, Profile], Footing] | None = None
    """What it does to a route, where `slows` and `bars` cannot say."""
    flammable: Step | None = None
    """Fire burns its squares away, and does this to those in them."""
    search: int = 0
    """The DC at which a Search finds it, if it is unseen and is no trap."""
    sturdy: Callable[[Impact], Sturdy] | None = None
    breached: Callable[[Impact, list[tuple[Point, Point]], bool], object] | None = None
    """Some sections of its wall have been broken, and whether by the energy that it is weak to."""
    topples: Callable[[Impact, SpellArea, int], object] | None = None
    """Its wall has been pushed over: to its right (1) or to its left (-1)."""
    undone_by: tuple[str, ...] = ()
    """Spells that destroy it when they are cast at it."""
    dispellable: bool = True
    dice: bool = False
    """Its functions roll through their impact, so metamagic has dice to change."""
    moves: int = 0
    """The feet that its caster can steer it in a round."""
    steering: Cost = Cost.STANDARD
    halts: bool = False
    """Steered into a creature, it goes no farther."""
    carries: Callable[[Impact, SpellArea, Square], object] | None = None
    """It is about to be steered on to a square, and takes something along."""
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
        if ZONES.declared(self.name):
            raise ValueError(f"Two zones are called “{self.name}”.")
        if self.name:
            ZONES[self.name] = self

    @property
    def tracks_entry(self) -> bool:
        return bool(self.enters or self.leaves or self.each_step or self.thick)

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
        busy = self.each_round or self.drifts or self.acts
        usual: dict[str, Any] = {
            "origin": impact.origin,
            "kind": self.name,
            "floor": fight.creature(bearer).height if (bearer := fields.get("around")) else 0,
            "height": self.height
            or (height_of(template, impact.aim) or template.feet if template else 0),
            "ends": None if rounds is None else after_rounds(fight, rounds),
            "strikes": after_rounds(fight, 1) if busy else None,
            "hidden": unseen or (self.unseen and not theirs),
            "named": theirs or caster is None,
        }
        return fight.add(SpellArea(**usual | fields))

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
            if self.tracks_entry:
                inside = (
                    it for it in within(impact.fight, area.squares) if is_low_enough(area, it)
                )
                amend(impact.fight, area, entered=tuple(it.id for it in inside))
            if self.begins:
                self.begins(impact, area)

    def _heading(self, impact: Impact) -> tuple[float, float] | None:
        if not (self.drifts and impact.present and impact.centre):
            return None
        x, y = impact.present.space.centre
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

    def rolls_dice(self, origin: Origin) -> bool:
        return self.dice

    def parts(self, origin: Origin | None) -> Iterable[Step]:
        steps = self.appears, self.each_round, self.each_turn, self.enters, self.leaves, self.inside
        return dict.fromkeys(filter(None, (*steps, self.gets_past)))


class Following(Zone, kw_only=True):
    follows: bool = True


class Aura(Following):
    """A zone of its own radius around each creature that it is applied to, which moves with it."""

    feet: Formula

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


class Clings(Zone):
    """Its `each_round` comes again for those whom the spell has hit, while it lasts."""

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
    """Whether a creature is between a zone's floor and its top, and does not walk upon it."""
    low = it.creature.height
    if area.kind.endswith(MUD) and TREADS_MUD in it.flags:
        return False
    if not area.height:
        return True
    bottom, top = area.floor, area.floor + area.height
    if area.around:  # It reaches as far above and below its bearer as it does around it.
        bottom, top = bottom - area.height, top + FEET_PER_SQUARE
    return low < top and low + it.side * FEET_PER_SQUARE > bottom


def area_of(impact: Impact) -> SpellArea | None:
    """The zone that is acting, as it is now."""
    return impact.fight.get(SpellArea, impact.zone)


def amend(fight: Fight, area: SpellArea, **fields: Any) -> SpellArea:
    """Change a zone, unless it has ended meanwhile."""
    now = fight.get(SpellArea, area.id)
    return fight.put(structs.replace(now, **fields)) if now else area


class OnASquare(Zone):
    """A zone of the one square that it is aimed at."""

    pointing = "square"

    def once(self, impact: Impact) -> None:
        if square := impact.square:
            self.leave(impact, squares=(square,), centre=square)

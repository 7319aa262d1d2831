"""Spells that change the ground, stone, wood and doors."""

import dataclasses
from collections.abc import Iterator
from functools import partial
from itertools import product

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.errors import Refused
from tracker.grid.chunks import chunks_around
from tracker.grid.cutting import Cutter, cut, in_circle
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square, feet_between
from tracker.model.battlefield import Door
from tracker.model.breakdown import Modifier
from tracker.model.dice import PERCENTILE, Dice
from tracker.model.effect import Effect
from tracker.model.encounter import Board
from tracker.model.record import Id
from tracker.model.spell import Origin
from tracker.model.zone import SpellArea
from tracker.rules.attacks.attack import Attack, of_attacker, of_target
from tracker.rules.attacks.resolve import FOILS
from tracker.rules.casting.cast_spell import template_of
from tracker.rules.casting.components import NO_SPELLS
from tracker.rules.casting.concentration import DISTRACTIONS
from tracker.rules.casting.delivery import WARDS, reach
from tracker.rules.casting.templates import FACINGS, SIDES, feet_to_corner, within
from tracker.rules.casting.zone_breaching import reached_by
from tracker.rules.casting.zone_steps import MUD, Zone, area_of
from tracker.rules.casting.zone_walls import WallZone
from tracker.rules.casting.zones import (
    is_free,
    moves_freely,
    occupants,
    slowed_to,
    take_away,
)
from tracker.rules.creature.checks import ability_check, log_outcome, meets
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import EFFECT_ENDED, end_openly, rounds_left
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.features import Has
from tracker.rules.harm.damage import HEALED, Damage, deal
from tracker.rules.harm.objects import DOORS, Sturdy
from tracker.rules.movement.walking import ENTERED, Arriving
from tracker.rules.space.ground import room_around
from tracker.rules.space.land import CLIFF, land, underfoot
from tracker.rules.space.rooms import LARGEST_ROOM, room_at
from tracker.rules.space.walls import (
    WallOrDoor,
    add_walls,
    barriers_in,
    cut_barriers,
    make_opening,
    wall_along,
)
from tracker.rules.turns.holders import holders
from tracker.rules.turns.timeline import DUE_IN
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting, impact_of, of_effect
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import (
    HARMS,
    All,
    Cases,
    Choice,
    Do,
    Forecast,
    ForGood,
    If,
    Step,
    Steps,
)
from tracker.rules.vocabulary.who import in_condition, none_of, of_kind
from tracker.rules.vocabulary.wounds import Harm, Kill
from tracker.srd.spells.doors import door_aimed_at

_SOLID = {"it is incorporeal": in_condition("incorporeal")}
_Ground = partial(Zone, height=5)


def _lame(impact: Impact, it: Profile) -> str:
    return f"-{it.speed - it.speed // 10 * 5} land speed"


LAMED = Lasting("wounded feet", _lame, lasts="24 hours", dispellable=False)


@LAMED.on(HEALED, own)
def _mend_feet(has: Has, fight: Fight, id: Id, by: str) -> None:
    if has.effect and by == "positive":
        end_openly(fight, has.effect)


def _spikes(damage: str, search: int, *, slows: bool) -> Choice:
    def tread(impact: Impact, it: Profile) -> None:
        Harm(damage).apply(impact, [it.id])
        now = profile(impact.fight, it.id)
        if now.creature.hp < it.creature.hp and not LAMED.effects_on(now):
            Save(LAMED, save="Reflex negates").apply(impact, [it.id])

    step = Do(tread, Forecast(damage=4, harm=0.5), dice=True)

    def each_step(impact: Impact, it: Profile) -> bool:
        if not it.creature.height:
            reach(impact, step, [it.id])
        return False

    zone = _Ground(
        each_step=each_step, dice=True, slows=slows, unseen=True, search=search, look="thorns"
    )
    return Choice(dict.fromkeys(SIDES, zone))


Entry("spike growth", _spikes("1d4 piercing", 28, slows=False), unaffected=_SOLID)
Entry("spike stones", _spikes("1d8 piercing", 29, slows=True), unaffected=_SOLID)


def _in_a_thicket(impact: Impact, it: Profile) -> str:
    strides = any(has.key == "woodland stride" for has in it.features)
    return "" if strides else slowed_to(it, 10 if it.size_rank > 0 else 5)


_THICKET = Zone(inside=Gives(_in_a_thicket), thick=True, height=10, look="thorns")


def _overgrown(origin: Origin) -> Origin:
    """The less of a circle it is, the farther it reaches."""
    part = origin.choice if origin.choice in FACINGS else "circle"
    feet = {"circle": 100, "half": 150, "quarter": 200}[part.split()[-1]]
    area = f"{feet}-ft radius {part}, less any clearings"
    return replace(origin, spell=replace(origin.spell, area=area))


Entry(
    "plant growth",
    Choice(dict.fromkeys(("circle", *FACINGS), _THICKET)),
    unaffected={"it is a plant": of_kind("plant")},
    becomes=_overgrown,
)

MIRED = Lasting("mired", "immobile", lasts="1d2 rounds", flags=(NO_SPELLS,))
SHAKEN_ABOUT = Lasting("earthquake", "immobile")


@MIRED.on(FOILS, of_attacker)
@SHAKEN_ABOUT.on(FOILS, of_attacker)
def _no_footing(has: Has, fight: Fight, attack: Attack) -> str:
    return "it has no footing"


@SHAKEN_ABOUT.on(DISTRACTIONS, own)
def _jolted(has: Has, fight: Fight, id: Id) -> Iterator[Modifier]:
    yield Modifier(20, "earthquake")


_SOFT = partial(_Ground, slows=True, inside=Gives("no running", flags=(Flag.NO_CHARGE,)))
_SINK = If(none_of(is_free), Save(MIRED, save="Reflex negates"))
Entry(
    "soften earth and stone",
    Choice(
        {
            "mud": _SOFT(name="thick mud", appears=_SINK, enters=_SINK, look="grease"),
            "loose dirt": _SOFT(name="loose dirt", look="stone"),
        }
    ),
    unaffected={**_SOLID, "it is of earth": of_kind("earth")},
)


def _hip_deep(impact: Impact, it: Profile) -> str:
    sunk = "-2 attack and ac, " if it.size_rank < 2 else ""
    return "" if moves_freely(it) else sunk + slowed_to(it, 5)


_MUD = partial(_Ground, inside=Gives(_hip_deep), thick=True, look="grease")
_CAVE_IN = Save(Harm("8d6 bludgeoning"), save="Reflex half")
Entry(
    "transmute rock to mud",
    Choice(
        {
            **dict.fromkeys(SIDES, _MUD(name="deep mud")),
            "ceiling": (_CAVE_IN, _MUD(name="fallen mud")),
        }
    ),
)
SET_IN_STONE = Lasting("set in stone", "immobile, entangled", dispellable=False)


class _Harden(Step):
    """Mud that a spell has made turns to stone, round whoever fails to get out."""

    def once(self, impact: Impact) -> None:
        fight = impact.fight
        for area in fight.all(SpellArea):
            if area.kind.endswith(MUD) and not impact.squares.isdisjoint(area.squares):
                stuck = [it for it in occupants(fight, area) if not moves_freely(it)]
                ids = [it.id for it in stuck if not impact.squares.isdisjoint(it.space.squares())]
                take_away(fight, area, impact.squares)
                Save(SET_IN_STONE, save="Reflex negates").apply(impact, ids)

    def reaches(self, impact: Impact) -> bool:
        return impact.origin.choice == "natural mud"

    def affect(self, impact: Impact, it: Profile) -> None:
        if not it.creature.height:
            Save(SET_IN_STONE, save="Reflex negates").apply(impact, [it.id])


Entry("transmute mud to rock", Choice(dict.fromkeys((*SIDES, "natural mud"), _Harden())))


def _at(dc: int, step: Step) -> Step:
    """With a DC of its own."""

    class Fixed(All):
        def apply(self, impact: Impact, ids: list[Id]) -> None:
            origin = replace(impact.origin, dc=difficulty(dc))
            super().apply(dataclasses.replace(impact, origin=origin), ids)

    return Fixed(step)


_IN_A_FISSURE = Lasting("in a fissure", "immobile", then=Kill())
_FISSURE = _at(20, Save(_IN_A_FISSURE, save="Reflex negates"))


def _crack_open(impact: Impact, it: Profile) -> None:
    if impact.fight.roll(Ask("", "fissure", PERCENTILE)).total <= 25:
        _FISSURE.apply(impact, [it.id])


_UNDER_RUBBLE = Lasting("under rubble", "pinned", dispellable=False)
_BREATH_DC = 15


def _crush(impact: Impact, it: Profile) -> None:
    """A minute has gone by. For one that is unconscious the damage may be lethal."""
    if not _UNDER_RUBBLE.effects_on(it):
        return
    fight, lethal = impact.fight, False
    if it.is_("unconscious"):
        bonus, dc = partial(ability_check, it, "con"), partial(difficulty, _BREATH_DC)
        result = fight.roll(Ask(it.id, "Constitution check", bonus=bonus, against=dc))
        log_outcome(fight, result, meets(result))
        lethal = not meets(result)
    amount = fight.roll(Ask("", "rubble", Dice(1, 6))).total
    deal(fight, it.id, [Damage(amount, nonlethal=not lethal)])
    _CRUSHING.apply(impact, [it.id])


_CRUSHING = Lasting("weight of rubble", lasts="1 minute", dispellable=False, then=Do(_crush, HARMS))
_BURIED = ForGood(_UNDER_RUBBLE, _CRUSHING)


@_CRUSHING.on(DUE_IN, lambda fight: [has for _, has in holders(fight, _CRUSHING.feature)])
def _next_minute(has: Has, fight: Fight) -> Iterator[int]:
    if has.effect and has.effect.ends:
        yield rounds_left(fight, has.effect.ends)


def _in_water(impact: Impact, it: Profile) -> bool:
    return any(spot.ground.endswith("water") for spot in underfoot(impact.fight, it))


def _below_a_cliff(impact: Impact, it: Profile) -> bool:
    """A cliff in the area slides as far out as it is high."""
    lie = land(impact.fight)
    if not lie.uneven:
        return False
    level = lie.level(it.space)
    for x, y in impact.squares:
        top = Space(x, y)
        if max(CLIFF, feet_between(top, it.space)) <= lie.level(top) - level:
            sides = (Space(x + dx, y + dy) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)))
            if any(each.corner in impact.squares and lie.edge(top, each) < 0 for each in sides):
                return True
    return False


_IN_THE_OPEN = _at(15, Save(Gives("prone"), save="Reflex negates")), Do(_crack_open, HARMS)
_COLLAPSE = _at(15, _CAVE_IN), _BURIED
_QUICKSAND = _at(15, Save(Gives("pinned", name="in quicksand"), save="Reflex negates"))
_RAZES = "wooden or masonry buildings"
_QUAKES: dict[str, Steps] = {
    "as the map shows": Cases(
        (_below_a_cliff, _COLLAPSE), (_in_water, _QUICKSAND), otherwise=_IN_THE_OPEN
    ),
    "open ground": _IN_THE_OPEN,
    "cave, cliff or building": _COLLAPSE,
    "marsh": _QUICKSAND,
    _RAZES: (),
}
_RUINS = _Ground(name="ruins", slows=True, dispellable=False, look="stone")


class _Quake(Zone):
    """Its 100 damage brings down wood and masonry, and the GM knows what the walls are of."""

    def reaches(self, impact: Impact) -> bool:
        return impact.origin.choice != _RAZES

    def once(self, impact: Impact) -> None:
        fight, choice = impact.fight, impact.origin.choice
        if choice == _RAZES:
            if not impact.centre:
                raise Refused("To bring walls down, aim the earthquake at a square.")
            self._raze(impact)
            return
        super().once(impact)
        if not impact.centre:
            return
        walls = (
            each for each in _walls_near(impact) if cut(each.points, _shaken(impact)[1], keep=True)
        )
        if choice in ("", "as the map shows") and any(walls):
            text = (
                "Left to the GM, of earthquake: the walls are taken to be of stone, and to stand. "
                "To bring them down, undo and choose “{}”; in a cave, choose “cave”."
            )
            fight.log(text, _RAZES, secret=True)

    def _raze(self, impact: Impact) -> None:
        fight, (squares, cutter) = impact.fight, _shaken(impact)
        indoors, outdoors = set[tuple[int, int]](), set[tuple[int, int]]()
        for square in sorted(squares):
            if square not in indoors and square not in outdoors:
                indoors |= (room := room_at(fight, square))
                outdoors |= set() if room else room_around(fight, [square], LARGEST_ROOM)
        if cut_barriers(fight, _walls_near(impact), cutter):
            fight.log("The walls come down.")
        impact.squares = squares
        super().once(impact)
        if fallen := tuple(sorted(each for each in squares if each in indoors)):
            lasting = Impact(fight, replace(impact.origin, id=""))
            _RUINS.leave(lasting, squares=fallen, centre=fallen[0])
        caught = [it for it in within(fight, squares) if not it.dead]
        buried = [it.id for it in caught if not indoors.isdisjoint(it.space.squares())]
        outside = [it.id for it in caught if it.id not in buried and not it.creature.height]
        reach(impact, All(*_COLLAPSE), buried)
        reach(impact, All(*_IN_THE_OPEN), outside)


def _shaken(impact: Impact) -> tuple[frozenset[Square], Cutter]:
    """Its area as if nothing stood in the way, and what of a wall lies in that."""
    template, board = template_of(impact.origin), impact.fight.one(Board)
    assert template and impact.centre
    (x, y), radius = impact.centre, template.feet // FEET_PER_SQUARE
    xs = range(max(0, x - radius), min(board.width, x + radius))
    ys = range(max(0, y - radius), min(board.height, y + radius))
    near = (Square(*at) for at in product(xs, ys))
    squares = (at for at in near if feet_to_corner(Space(*at), impact.centre) < template.feet)
    return frozenset(squares), in_circle((x, y), radius)


def _walls_near(impact: Impact) -> list[WallOrDoor]:
    template = template_of(impact.origin)
    assert template and impact.centre
    return barriers_in(
        impact.fight, chunks_around([impact.centre], template.feet / FEET_PER_SQUARE)
    )


Entry(
    "earthquake",
    _Quake(appears=Choice(_QUAKES), inside=SHAKEN_ABOUT, look="stone", height=5),
    unaffected=_SOLID,
    left="End “under rubble” when a creature is dug out. Whether returning water drowns the mired.",
)


class _AtADoor(Zone):
    pointing = "square"

    def objections(self, impact: Impact) -> Iterator[str]:
        door_aimed_at(impact)
        return iter(())

    def once(self, impact: Impact) -> None:
        door = impact.fight.put(replace(door_aimed_at(impact), open=False))
        squares = tuple(reached_by(impact))
        self.leave(impact, wall=door.ends, blocks="wall", squares=squares, centre=squares[0])


def _held_shut(harder: int) -> _AtADoor:
    def sturdy(impact: Impact) -> Sturdy:
        area = area_of(impact)
        makes = (each.make for each in impact.fight.all(Door) if area and each.ends == area.wall)
        door = DOORS[next(makes, "good")]
        return door._replace(break_dc=door.break_dc + harder)

    return _AtADoor(sturdy=sturdy, undone_by=("knock",), unseen=True, look="ward")


Entry("hold portal", _held_shut(5))
Entry(
    "arcane lock",
    _held_shut(10),
    left="Its caster passes freely, so place it beyond. Knock ends it here: cast it anew once its "
    "10 minutes are over.",
)


class _Passage(WallZone):
    """The walls along its line are taken away while it lasts."""

    def objections(self, impact: Impact) -> Iterator[str]:
        yield from super().objections(impact)
        start, end = self.path(impact)
        if not wall_along(impact.fight, start, end):
            raise Refused("Name two corners with plain wall between them.")

    def once(self, impact: Impact) -> None:
        start, end = self.path(impact)
        self.raise_along(impact, make_opening(impact.fight, start, end))


def _close_up(impact: Impact, area: SpellArea) -> None:
    add_walls(impact.fight, [area.wall or ()])


Entry("passwall", _Passage(5, ending=_close_up, look="magic"))

MELDED = Lasting("meld into stone", "blinded", shape=lambda _, it, e: replace(e, note="inside"))


@MELDED.on(FOILS, of_attacker)
@MELDED.on(FOILS, of_target)
def _within_stone(has: Has, fight: Fight, attack: Attack) -> str:
    return "stone is in the way"


_EXPELLED = Harm("5d6")
_ON_THE_STONE: dict[str, Step] = {
    "stone to flesh": _EXPELLED,
    "stone shape": Harm("3d6"),
    "transmute rock to mud": _at(18, Save(Kill(), save="Fortitude negates")),
    "passwall": All(),
}


def _step_out(fight: Fight, effect: Effect) -> None:
    end_openly(fight, fight.put(replace(effect, note="")))


@MELDED.on(WARDS, own)
def _sheltered(has: Has, fight: Fight, id: Id, impact: Impact) -> str:
    name = impact.origin.spell.name
    if has.effect and (step := _ON_THE_STONE.get(name)):
        if name != "stone shape":
            _step_out(fight, has.effect)
        step.apply(impact_of(fight, has.effect), [id])
    return "" if impact.origin.caster == id else "it is inside the stone"


@MELDED.on(ENTERED, own, Arriving.ZONES)
def _walk_out(has: Has, fight: Fight, id: Id) -> bool:
    if has.effect:
        _step_out(fight, has.effect)
    return False


@MELDED.on(EFFECT_ENDED, of_effect)
def _thrown_out(has: Has, fight: Fight, effect: Effect) -> None:
    if effect.note and fight.exists(effect.on):
        _EXPELLED.apply(impact_of(fight, effect), [effect.on])


Entry("meld into stone", MELDED, dice=True, left="What breaking the stone does to its caster.")

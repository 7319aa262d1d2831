"""Earthquake, whose effect depends on the ground."""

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
from tracker.model.breakdown import Modifier
from tracker.model.dice import PERCENTILE, Dice
from tracker.model.encounter import Board
from tracker.model.record import Id
from tracker.rules.attacks.attack import of_attacker
from tracker.rules.attacks.resolve import FOILS
from tracker.rules.casting.cast_spell import template_of
from tracker.rules.casting.concentration import DISTRACTIONS
from tracker.rules.casting.delivery import reach
from tracker.rules.casting.templates import feet_to_corner, within
from tracker.rules.casting.zone_steps import Zone
from tracker.rules.creature.checks import ability_check, log_outcome, meets
from tracker.rules.creature.profile import Profile, own
from tracker.rules.creature.stacking import difficulty
from tracker.rules.features import Has
from tracker.rules.harm.damage import Damage, deal
from tracker.rules.space.ground import room_around
from tracker.rules.space.land import CLIFF, land, underfoot
from tracker.rules.space.rooms import LARGEST_ROOM, room_at
from tracker.rules.space.walls import (
    WallOrDoor,
    barriers_in,
    cut_barriers,
)
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting
from tracker.rules.vocabulary.saving import AtDc, Save
from tracker.rules.vocabulary.steps import (
    HARMS,
    All,
    Cases,
    Choice,
    Do,
    ForGood,
    Steps,
)
from tracker.rules.vocabulary.wounds import Kill
from tracker.srd.spells.earth import CAVE_IN, SOLID, OnTheGround, no_footing

SHAKEN_ABOUT = Lasting("earthquake", "immobile")
SHAKEN_ABOUT.on(FOILS, of_attacker)(no_footing)


@SHAKEN_ABOUT.on(DISTRACTIONS, own)
def _jolted(has: Has, fight: Fight, id: Id) -> Iterator[Modifier]:
    yield Modifier(20, "earthquake")


_IN_A_FISSURE = Lasting("in a fissure", "immobile", then=Kill())
_FISSURE = AtDc(20, Save(_IN_A_FISSURE, save="Reflex negates"))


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


_IN_THE_OPEN = AtDc(15, Save(Gives("prone"), save="Reflex negates")), Do(_crack_open, HARMS)
_COLLAPSE = AtDc(15, CAVE_IN), _BURIED
_QUICKSAND = AtDc(15, Save(Gives("pinned", name="in quicksand"), save="Reflex negates"))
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
_RUINS = OnTheGround(name="ruins", slows=True, dispellable=False, look="stone")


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
    unaffected=SOLID,
    left="End “under rubble” when a creature is dug out. Whether returning water drowns the mired.",
)

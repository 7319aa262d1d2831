"""Walls of fire, force, ice, iron, stone, thorns, wind, blades and illusion."""

from functools import partial
from itertools import cycle

from tracker.grid.segments import Point
from tracker.grid.squares import Space, Square
from tracker.model.dice import Dice
from tracker.model.spell import Origin
from tracker.model.zone import SpellArea
from tracker.rules.attacks.attack import Attack
from tracker.rules.casting.blasts import blow_of
from tracker.rules.casting.templates import within
from tracker.rules.casting.zone_breaching import (
    breach,
    burn,
    kinds_of_damage,
    parts_at,
)
from tracker.rules.casting.zone_steps import Shelter, Wading, Zone, area_of, is_low_enough
from tracker.rules.casting.zone_walls import (
    NEAR_SIDE,
    RING,
    WallZone,
    beside,
    divides,
    encloses,
    next_to,
)
from tracker.rules.casting.zones import end_zone, occupants, strike
from tracker.rules.creature.armor import standing_ac
from tracker.rules.creature.profile import Profile
from tracker.rules.creature.weapon_kinds import is_one_of, weapon_kind
from tracker.rules.harm.damage import Damage, deal
from tracker.rules.harm.hazards import expose
from tracker.rules.harm.objects import Sturdy
from tracker.rules.movement.relocation import relocate
from tracker.rules.space.ground import ground
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import Choice, Do, Forecast, If, Step
from tracker.rules.vocabulary.who import none_of, of_kind, the_caster
from tracker.rules.vocabulary.wounds import Harm, hazard_of

UNDOINGS = ("disintegrate", "mage's disjunction")
"""What destroys a thing of force."""
_NOTHING = Forecast()


def _shaped(wall: WallZone, *more: str) -> Choice:
    return Choice(dict.fromkeys(("line", RING, *more), wall))


def _burning(text: str) -> Step:
    """Undead take double."""
    harm = Harm(f"{text} fire")

    def doubled(impact: Impact, it: Profile) -> None:
        blow = tuple(part._replace(amount=2 * part.amount) for part in harm.rolled(impact))
        expose(impact.fight, [it.id], hazard_of(impact, blow))

    return If(of_kind("undead"), Do(doubled, Forecast(damage=10), dice=True), otherwise=harm)


_FLAMES = _burning("2d6 + 1/level (max 20)")
_HEAT = _burning("2d4"), _burning("1d4")


def _radiate(impact: Impact, area: SpellArea) -> None:
    """Heat reaches 20 ft from one side. As it appears, those in it meet the flames instead."""
    fight, land, path = impact.fight, ground(impact.fight), area.wall or ()
    met = {it.id for it in occupants(fight, area)} if area.id in impact.new_zones else set()
    for step, rows in zip(_HEAT, ((0, 1), (2, 3)), strict=True):
        squares = {
            square
            for row in rows
            for square, start in zip(beside(path, row + 0.25), cycle(beside(path)))
            if land.contains(Space(*square)) and land.line_of_effect(Space(*start), Space(*square))
        }
        warmed = [it for it in within(fight, squares) if it.id not in met]
        met.update(it.id for it in warmed)
        strike(fight, area, step, [it for it in warmed if it.creature.height < area.height])
        for other in fight.all(SpellArea):
            burn(fight, other, squares)


def _quench(impact: Impact, area: SpellArea, other: Impact) -> None:
    cold = blow_of(other) if "cold" in kinds_of_damage(other) else ()
    if sum(part.amount for part in cold if "cold" in part.traits) >= 20:
        breach(impact.fight, area, parts_at(area, other.reached))


Entry(
    "wall of fire",
    _shaped(
        WallZone(
            "20/level",
            radius="5/2 levels",
            appears=_FLAMES,
            enters=_FLAMES,
            begins=_radiate,
            acts=_radiate,
            met_by=_quench,
            hides="screen",
            height=20,
            look="fire",
        ),
        NEAR_SIDE,
        f"{RING}, {NEAR_SIDE}",
    ),
)
Entry(
    "wall of force",
    WallZone(
        "10/level",
        face="100/level",
        blocks="window",
        needs_room=True,
        undone_by=UNDOINGS,
        dispellable=False,
        unseen=True,
        look="force",
    ),
)


def _leap(impact: Impact, it: Profile, to: Square) -> None:
    impact.fight.log("{} leaps clear.", it.creature)
    relocate(impact.fight, it.id, to)


def _step_clear(impact: Impact, it: Profile) -> None:
    """To the side of the wall that is away from its squares."""
    if area := area_of(impact):
        clear = (each for each in beside(area.wall or (), -0.25) if each not in area.squares)
        here = it.space
        if to := min(clear, key=lambda each: sum(here.gap(Space(*each))), default=None):
            _leap(impact, it, to)


_BLADES = Harm("1d6/level (max 15d6) force")
Entry(
    "blade barrier",
    _shaped(
        WallZone(
            "20/level",
            radius="5/2 levels",
            appears=Save(_BLADES, made=Do(_step_clear, _NOTHING), save="Reflex negates"),
            enters=Save(_BLADES, save="Reflex half"),
            across=lambda impact, attack: Shelter(cover=True),
            height=20,
            look="blades",
        )
    ),
)


def _disrupt(impact: Impact, it: Profile) -> None:
    if area := area_of(impact):
        end_zone(impact.fight, area)


def _forming(impact: Impact, area: SpellArea) -> None:
    """A foe beside the ice can spoil it."""
    foes = [it.id for it in next_to(impact, area.wall or ()) if impact.is_foe(it) and not it.unable]
    Save(made=Do(_disrupt, _NOTHING), save="Reflex negates").apply(impact, foes)


_STEAM = Zone(name="steam", hides="fog", lasts="10 minutes", height=20, look="fog")
_FRIGID_AIR = WallZone(0, name="frigid air", enters=Harm("1d6 + 1/level cold"), look="ice")


def _leave_frigid_air(impact: Impact, gaps: list[tuple[Point, Point]], melted: bool) -> None:
    """Ice that fire has melted leaves steam too, for 10 ft on either side."""
    if melted:
        near = {each for gap in gaps for row in range(-2, 2) for each in beside(gap, row + 0.25)}
        on_map = (each for each in near if ground(impact.fight).contains(Space(*each)))
        _STEAM.leave(impact, squares=tuple(sorted(on_map)))
    for gap in gaps if RING not in impact.origin.choice else ():
        _FRIGID_AIR.raise_along(impact, gap)


Entry(
    "wall of ice",
    _shaped(
        WallZone(
            "10/level",
            radius="3 + 1/level",
            face="100/level",
            domed=True,
            blocks="wall",
            needs_room=True,
            begins=_forming,
            sturdy=lambda impact: Sturdy(
                3 * (level := impact.origin.caster_level), 0, 15 + level, weak_to="fire"
            ),
            breached=_leave_frigid_air,
            dice=True,
            undone_by=("disintegrate",),
            look="ice",
        )
    ),
)

_THIN = "thin"


def _inches(origin: Origin) -> int:
    return max(1, origin.caster_level // (8 if _THIN in origin.choice else 4))


def _length(origin: Origin) -> int:
    return 5 * origin.caster_level * (2 if _THIN in origin.choice else 1)


def _face(origin: Origin) -> int:
    return 5 * _length(origin)


def _slip_out(impact: Impact, it: Profile) -> None:
    if area := area_of(impact):
        outside = (each for each in area.squares if not encloses(area.wall or (), Space(*each)))
        if to := min(outside, key=lambda each: sum(it.space.gap(Space(*each))), default=None):
            _leap(impact, it, to)


def _entrap(impact: Impact, area: SpellArea) -> None:
    """Foes that a ring would shut in can leap clear."""
    path = area.wall or ()
    xs, ys = zip(*path, strict=True)
    across, down = range(int(min(xs)), int(max(xs))), range(int(min(ys)), int(max(ys)))
    near = within(impact.fight, [Square(x, y) for x in across for y in down])
    shut = (it for it in near if encloses(path, it.space) and impact.is_foe(it) and not it.unable)
    Save(made=Do(_slip_out, _NOTHING), save="Reflex negates").apply(impact, [it.id for it in shut])


Entry(
    "wall of stone",
    _shaped(
        WallZone(
            _length,
            face=_face,
            radius=lambda origin: max(5, _length(origin) // 6),
            blocks="wall",
            needs_room=True,
            begins=_entrap,
            sturdy=lambda impact: Sturdy(15 * (n := _inches(impact.origin)), 8, 20 + 2 * n),
            undone_by=("disintegrate", "passwall"),
            look="stone",
        ),
        _THIN,
        f"{RING}, {_THIN}",
    ),
)


def _topple(impact: Impact, area: SpellArea, side: int) -> None:
    """It falls to its right, or with a `side` of -1 to its left, as far as it is high."""
    rows = (side * (row + 0.25) for row in range(area.height // 5))
    under = within(impact.fight, [each for row in rows for each in beside(area.wall or (), row)])
    end_zone(impact.fight, area)
    crushed = Save(Harm("10d6 bludgeoning"), save="Reflex negates")
    crushed.apply(impact, [it.id for it in under if it.size_rank <= 1 and is_low_enough(area, it)])


def _totter(impact: Impact, area: SpellArea) -> None:
    """Unpushed for a round, it falls one way or the other."""
    _topple(impact, area, 1 if impact.fight.draw("side", _COIN) == 1 else -1)


_COIN = Dice(1, 2)
_iron = partial(
    WallZone,
    _length,
    face=_face,
    blocks="wall",
    needs_room=True,
    dice=True,
    sturdy=lambda impact: Sturdy(30 * (n := _inches(impact.origin)), 10, 25 + 2 * n),
    undone_by=("disintegrate", "rusting grasp"),
    look="stone",
)
_FIXED, _LOOSE = _iron(), _iron(name="loose iron", acts=_totter, topples=_topple)
Entry("wall of iron", Choice({"line": _FIXED, _THIN: _FIXED, "toppling": _LOOSE}))


def _unhindered(it: Profile) -> bool:
    return it.is_("incorporeal") or any(has.key == "woodland stride" for has in it.features)


def _prick(impact: Impact, it: Profile) -> None:
    """25 less its Armor Class, in which Dexterity and dodging do not count."""
    terms = (each for each in standing_ac(it).terms if each.type not in ("dex", "dodge"))
    amount = 25 - sum(each.value for each in terms if not each.suppressed)
    if amount > 0 and not _unhindered(it):
        deal(impact.fight, it.id, [Damage(amount, ("slashing",))], source=impact.roller)


_THORNS = Do(_prick, Forecast(damage=10))
Entry(
    "wall of thorns",
    _shaped(
        WallZone(
            "20/level",
            radius="3/level",
            appears=_THORNS,
            enters=_THORNS,
            thick=True,
            wading=Wading(20, hurts=_THORNS, spares=lambda _, it: _unhindered(it)),
            height=10,
            look="thorns",
        )
    ),
)


def _blown_aside(impact: Impact, attack: Attack) -> Shelter:
    weapon, shot = attack.weapon, weapon_kind(attack.weapon).shot
    if not weapon.ranged or weapon.touch or shot == "rock":
        return Shelter()
    if shot in ("arrow", "bolt") or is_one_of(weapon.name, ["bow"]):
        return Shelter("the wind turns it aside")
    return Shelter(miss_chance=30)


def _too_light(impact: Impact, it: Profile) -> bool:
    flying = it.creature.height and it.size_rank < 0
    return bool(flying or "gaseous" in it.flags) and not it.is_("incorporeal")


def _stop_gas(impact: Impact, other: Impact, it: Profile) -> str:
    area, gas = area_of(impact), other.area and {"gas", "poison"}.intersection(other.traits.words)
    source = other.caster if not other.zone else None
    return "the wind holds the gas back" if area and gas and divides(area, source, it) else ""


Entry(
    "wind wall",
    _shaped(
        WallZone(
            "10/level",
            radius=lambda origin: 10 * origin.caster_level // 6,
            rises="5/level",
            across=_blown_aside,
            bars=_too_light,
            wards=_stop_gas,
            look="wind",
        )
    ),
)


def _see_through(impact: Impact, it: Profile) -> None:
    impact.fight.log("{} finds that the wall is not there.", it.creature)


Entry(
    "illusory wall",
    WallZone(
        10,
        hides="screen",
        enters=If(none_of(the_caster), Do(_see_through, _NOTHING)),
        height=10,
        look="stone",
    ),
)

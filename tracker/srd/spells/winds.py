"""Winds, storms, and forces that push or lift."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec import structs

from tracker.engine.fight import Fight
from tracker.grid.segments import Point
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square
from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice
from tracker.model.effect import coming_from
from tracker.model.record import Id
from tracker.model.spell import Origin
from tracker.model.zone import SpellArea
from tracker.rules.attacks.attack import Attack, of_attacker, of_target
from tracker.rules.attacks.resolve import FOILS
from tracker.rules.casting.concentration import DISTRACTIONS
from tracker.rules.casting.targets import laid_by
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.casting.zone_forces import away_from, shove
from tracker.rules.casting.zone_steps import Zone, amend, area_of
from tracker.rules.casting.zones import holds, impact_of_zone, occupants, slowed_to, strike
from tracker.rules.creature.gear import drop_weapon
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.features import Has
from tracker.rules.harm.damage import Damage, deal
from tracker.rules.movement.falling import fall
from tracker.rules.space.ground import ground
from tracker.rules.space.land import land
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.entries import Entry, entry_named
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, All, Choice, Do, If, Step, within
from tracker.rules.vocabulary.who import Test, in_condition, none_of, of_kind, the_caster
from tracker.rules.vocabulary.wounds import Harm
from tracker.srd.flames import PutOut
from tracker.srd.natures import in_metal_armor, is_of_metal, is_of_wood, wears_wood

_SOLID = {"it is incorporeal": in_condition("incorporeal")}
_PRONE, _CHECKED = Gives("prone"), Gives("checked", "1 round")


def _outward(impact: Impact, it: Profile) -> Point:
    """Along a line, or away from the middle of any other area."""
    area = area_of(impact)
    start = (area.centre if area else impact.centre) or it.space.corner
    if area and "line" in impact.origin.spell.area:
        far = max(area.squares, key=lambda each: abs(each.x - start.x) + abs(each.y - start.y))
        return far.x + 0.5 - start.x, far.y + 0.5 - start.y
    x, y = away_from(start, it)
    caster = impact.present.space.corner if impact.present else start
    blast = (start.x - caster.x, start.y - caster.y) if caster != start else (1, 0)
    patterns = {
        "updraft": (-x, -y),
        "rotation": (-y, x),
        "counterclockwise": (y, -x),
        "blast": blast,
    }
    return patterns.get(impact.origin.choice.rpartition(" ")[2], (x, y))


def _push(impact: Impact, it: Profile, feet: int) -> int:
    """No further than the end of the area."""
    area, way = area_of(impact), _outward(impact, it)
    x, y = it.space.centre
    ahead = (
        [s for s in area.squares if (s.x + 0.5 - x) * way[0] + (s.y + 0.5 - y) * way[1] > 0]
        if area
        else []
    )
    room = max((max(it.space.gap(Space(*each))) for each in ahead), default=0)
    return shove(impact.fight, it.id, way, min(feet, room * FEET_PER_SQUARE))


_MILES_AN_HOUR = {
    "gust of wind": 50,
    "strong wind": 21,
    "severe wind": 31,
    "windstorm": 51,
    "hurricane": 75,
    "tornado": 175,
}


def blow_along(fight: Fight, id: Id) -> None:
    """The strongest wind that a creature is in carries it 5 ft for each 5 miles an hour."""
    it = profile(fight, id)
    around = (area for area in fight.all(SpellArea) if holds(fight, area, it))
    winds = [(_MILES_AN_HOUR.get(a.kind or a.origin.spell.name, 0), a) for a in around]
    if winds and (wind := max(winds, key=lambda pair: pair[0]))[0]:
        _push(impact_of_zone(fight, wind[1]), it, wind[0] // 5 * 5)


def buffet(blown_away: int) -> Step:
    """Those of up to a size rank are blown away. The next are felled, and the next checked."""

    def blow(impact: Impact, it: Profile) -> None:
        fight, aloft, over = impact.fight, it.creature.height, it.size_rank - blown_away
        if over <= 0:
            tens = impact.roll(Dice(2, 6) if aloft else Dice(1, 4), "push, in tens of feet")
            rolled = _push(impact, it, 10 * tens) // 10
            dice = Dice(2, 6) if aloft else Dice(max(1, rolled), 4)
            deal(fight, it.id, [Damage(impact.roll(dice, "damage"), nonlethal=True)])
        elif aloft:
            _push(impact, it, impact.roll(Dice(1, 6), "distance") * (10 if over == 1 else 5))
        if not aloft:
            (_PRONE if over <= 1 else _CHECKED).apply(impact, [it.id])

    felt = Save(Do(blow, HARMS, dice=True), save="Fortitude negates")
    return If(lambda _, it: it.size_rank <= blown_away + 2, felt)


SNUFF = PutOut(lanterns=50, burning=False)
_SEVERE = All(SNUFF, buffet(-2))
Entry(
    "gust of wind",
    Zone(
        begins=lambda impact, _: SNUFF.once(impact),
        appears=_SEVERE,
        enters=_SEVERE,
        inside=Gives("-4 ranged attack, -4 listen"),
        look="wind",
    ),
    unaffected=_SOLID,
)

GALE = Lasting("gale", "-8 listen")
"""A wind in which no shot can be made."""
DOWNPOUR = Lasting("downpour", lambda _, it: slowed_to(it, max(5, it.speed // 20 * 5)))


@GALE.on(FOILS, of_attacker)
@GALE.on(FOILS, of_target)
@DOWNPOUR.on(FOILS, of_attacker)
@DOWNPOUR.on(FOILS, of_target)
def _no_shots(has: Has, fight: Fight, attack: Attack) -> str:
    return "the storm stops it" if attack.weapon.ranged and not attack.weapon.touch else ""


@DOWNPOUR.on(DISTRACTIONS, own)
def _lashed(has: Has, fight: Fight, id: Id) -> Iterator[Modifier]:
    if has.effect and has.effect.origin:
        yield Modifier(has.effect.origin.dc.total, "the storm")


WHIRLED = Lasting("whirlwind", "immobile")
_LIFTED = If(lambda _, it: it.size_rank <= 0, Save(WHIRLED, save="Reflex negates"))
_CONTACT = If(
    lambda _, it: it.size_rank <= 1 and not WHIRLED.effects_on(it),
    Save(Harm("3d6"), Do(lambda impact, it: _LIFTED.apply(impact, [it.id]), HARMS)),
)


def _sweep_along(impact: Impact, area: SpellArea, square: Square) -> None:
    fight, start = impact.fight, area.centre or square
    for it in filter(WHIRLED.effects_on, occupants(fight, area)):
        x, y = it.space.x + square.x - start.x, it.space.y + square.y - start.y
        if ground(fight).contains(Space(x, y, it.side)):
            fight.update(it.id, at=Square(x, y))


Entry(
    "whirlwind",
    Zone(
        appears=_CONTACT,
        enters=_CONTACT,
        each_round=If(lambda _, it: WHIRLED.effects_on(it), Harm("1d8")),
        moves=60,
        carries=_sweep_along,
        height=30,
        look="wind",
    ),
    left="A course set in advance, and its 1d3 rounds of straying once out of range.",
)

_OTHERS = none_of(the_caster)
_RAIN = Zone(name="downpour", hides="fog", inside=DOWNPOUR, look="storm")
_BOLT = Save(Harm("10d6 electricity"), save="Reflex half")


def _rage_on(impact: Impact, area: SpellArea) -> None:
    """Its second round and those after. Unless aimed, the bolts go to the nearest foes."""
    fight, caster = impact.fight, impact.present
    area = amend(fight, area, count=area.count + 1)
    under = [it for it in occupants(fight, area) if not the_caster(impact, it)]
    if area.count == 1:
        strike(fight, area, Harm("1d6 acid"), under)
    elif area.count == 2 and caster:
        nearest = sorted(filter(impact.is_foe, under), key=lambda it: distance(caster, it))
        for it in [it for it in under if it.id in area.repelled] or nearest[:_BOLTS]:
            strike(fight, area, _BOLT, [it])
    elif area.count == 3:
        strike(fight, area, Harm("5d6 bludgeoning"), under)
    elif area.count == 4:
        _RAIN.leave(impact, squares=area.squares, centre=area.centre)


_BOLTS = 6
STORMING = Lasting("calling the storm", dispellable=False)


@usable(STORMING.feature, Cost.FREE)
def _aim_the_bolts(has: Has, it: Profile) -> Usable:
    def aim(fight: Fight, use: Use) -> None:
        origin = has.effect.origin if has.effect else None
        for area in fight.filed(SpellArea, coming_from(origin.id)) if origin else ():
            amend(fight, area, repelled=use.targets)

    def too_many(fight: Fight, use: Use) -> Iterator[str]:
        if len(set(use.targets)) > _BOLTS:
            yield f"There are only {_BOLTS} bolts."

    return Usable(aim, name="aim the bolts", aimed="creatures", hindrances=too_many, any_time=True)


def _gather(impact: Impact, area: SpellArea) -> None:
    STORMING.apply(replace(impact, zone=""), [impact.roller])


_THUNDER = If(_OTHERS, Save(Gives("deafened", "1d4 x 10 minutes"), save="Fortitude negates"))
Entry(
    "storm of vengeance",
    Zone(appears=_THUNDER, begins=_gather, acts=_rage_on, dice=True, look="storm"),
)


def _repelling(wears: Test, name: str) -> Zone:
    """Whoever wears it is dragged 40 ft a round, and whoever only holds it lets go."""
    of_it = is_of_metal if name == "metal" else is_of_wood

    def repel(impact: Impact, it: Profile) -> None:
        for weapon in it.weapons:
            if weapon.name in it.creature.holding and of_it(weapon):
                impact.fight.log("A weapon is torn from {}’s hands.", it.creature)
                drop_weapon(impact.fight, it.id, weapon.name)
        if wears(impact, it):
            _push(impact, it, 40)

    step = If(_OTHERS, Do(repel, HARMS))
    return Zone(appears=step, enters=step, each_round=step, look="force")


Entry("repel metal or stone", _repelling(in_metal_armor, "metal"))
Entry("repel wood", _repelling(wears_wood, "wood"))


def _fall_upward(impact: Impact, it: Profile) -> None:
    if area := area_of(impact):
        impact.fight.log("{} falls upward.", impact.fight.update(it.id, height=area.height - 5))
        FLOATING.apply(impact, [it.id])


def _hit_the_ceiling(impact: Impact, it: Profile) -> None:
    """The ceiling is taken to be at the top of the area."""
    if area := area_of(impact):
        Harm(f"{min(20, area.height // 10)}d6").apply(replace(impact, area=False), [it.id])


def _fall_back(impact: Impact, it: Profile) -> None:
    if it.creature.height and not it.fly_speed:
        fall(impact.fight, it.id, it.creature.height + 5)


FLOATING = Lasting("reverse gravity", "immobile", then=Do(_fall_back, HARMS))
_UPWARD = Do(_fall_upward, HARMS)


def _reversed(step: Step, name: str) -> Zone:
    felt = If(lambda _, it: not it.fly_speed, step)
    return Zone(name=name, appears=felt, enters=felt, look="force")


Entry(
    "reverse gravity",
    Choice(
        {
            "open ground": _reversed(_UPWARD, "reversed gravity"),
            "ceiling": _reversed(
                All(_UPWARD, Do(_hit_the_ceiling, HARMS, dice=True)), "gravity indoors"
            ),
            "handholds": _reversed(Save(_UPWARD, save="Reflex negates"), "gravity with handholds"),
        }
    ),
    unaffected=_SOLID,
)


def _slow(impact: Impact, it: Profile) -> None:
    if slow := entry_named("slow"):
        for step in within(slow.step, Gives):
            step.apply(replace(impact, zone=""), [it.id])


_EBB = If(of_kind("water"), Save(Do(_slow, HARMS), save="Will negates"))


class _Tide(Zone):
    """It moves the water by 2 ft a level, so ground that is higher than that stays as it is."""

    def once(self, impact: Impact) -> None:
        if squares := tuple(sorted(impact.squares)):
            feet = 2 * impact.origin.caster_level
            impact.zone = self.leave(impact, squares=squares, centre=impact.centre, height=feet).id

    def objections(self, impact: Impact) -> Iterator[str]:
        laid = laid_by(impact.fight, impact.origin, impact.aim) if self.name == "flood" else None
        if laid and not any(
            land(impact.fight).at(at).ground.endswith("water") for at in laid.squares
        ):
            yield "There is no water there to spill over."


def _ten_feet_a_level(origin: Origin) -> Origin:
    area = f"{min(99, origin.caster_level)} 10-ft squares/level"
    return structs.replace(origin, spell=structs.replace(origin.spell, area=area))


Entry(
    "control water",
    Choice(
        {
            "lower": _Tide(name="drained water", appears=_EBB, look="water"),
            "to shallows": _Tide(name="lowered water", appears=_EBB, look="water"),
            "raise": _Tide(name="raised water", look="water"),
            "flood": _Tide(name="flood", look="water"),
        }
    ),
    becomes=_ten_feet_a_level,
)

"""Spells that summon, call or make creatures. resources/summons.csv has the long lists."""

import csv
import dataclasses
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import cast

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.grid.squares import Square
from tracker.locate import resource
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.sheet import SIZES, Alignment, Sheet, Size
from tracker.model.spell import Origin
from tracker.model.zone import SpellArea
from tracker.rules.attacks.attack import Attack, of_target
from tracker.rules.attacks.resolve import FOILS
from tracker.rules.casting.cast_spell import range_of
from tracker.rules.casting.summoning import (
    HALLOWED,
    SERVANT,
    UNHALLOWED,
    Call,
    Summon,
    is_watery,
    shipped_sheet,
    zones_at,
)
from tracker.rules.casting.templates import Template
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.casting.zone_absence import Banish
from tracker.rules.casting.zone_steps import TREADS_MUD, Zone, squares_around
from tracker.rules.creature.effects import after_rounds, end_effects
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.features import Has
from tracker.rules.harm.damage import DAMAGED, kill
from tracker.rules.movement.falling import fall
from tracker.rules.movement.walking import STEPPING, Walk
from tracker.rules.space.land import WALKS_ON_LIQUID
from tracker.rules.space.threat import distance
from tracker.rules.turns.arrivals import remove_creatures
from tracker.rules.turns.economy import FORBIDS, Deed
from tracker.rules.turns.holders import holders
from tracker.rules.turns.rounds import TURN_BEGINS, TURN_ENDS, TurnStart
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Formula, Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting, impact_of, of_actor
from tracker.rules.vocabulary.steps import HELPS, Choice, Do, Forecast, Step
from tracker.srd.improving.templates import templated
from tracker.srd.spells.snares import GRASP

_RANKS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_ELEMENTS = ("Air", "Earth", "Fire", "Water")
_Calls = Callable[[Origin], Iterable[Call]]


@cache
def _listed(family: str, level: int) -> list[Call]:
    """One from its own list, 1d3 from the list below, or 1d4+1 from any lower."""
    with resource("summons.csv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["list"] == family]
    counts: dict[int, Formula] = {0: 1, 1: "1d3"}
    return [
        Call(
            row["creature"],
            counts.get(level - int(row["level"]), "1d4 + 1"),
            row["template"],
            cast(Alignment, row["alignment"]) or None,
            bool(row["aquatic"]),
        )
        for row in sorted(rows, key=lambda row: -int(row["level"]))
        if int(row["level"]) <= level
    ]


def _from_list(family: str, level: int, origin: Origin) -> list[Call]:
    return _listed(family, level)


for _level, _rank in enumerate(_RANKS, 1):
    for _family in ("summon monster", "summon nature's ally"):
        Entry(f"{_family} {_rank}", Summon(calls=partial(_from_list, _family, _level)))


def _any_of(*names: str, count: Formula = 1) -> _Calls:
    return lambda origin: [Call(name, count) for name in names]


def _run_wild(impact: Impact, it: Profile) -> None:
    """It is of a side of its own, and so everybody's foe."""
    impact.fight.update(it.id, side="wild")


_WILD, _ROOTED = Do(_run_wild, Forecast()), Gives("immobile", name="stationary", dispellable=False)
Entry("summon swarm", Summon(_WILD, calls=_any_of("Bat Swarm", "Rat Swarm", "Spider Swarm")))
Entry("insect plague", Summon(_ROOTED, calls=_any_of("Locust Swarm", count="1/3 levels (max 6)")))

_EARSHOT = 100
CREEPING = Lasting("creeping", dispellable=False)
"""Its amount is 1 while it has been told to move."""
COMMANDING = Lasting("commanding the swarms", dispellable=False)


def _take_command(impact: Impact, it: Profile) -> None:
    if (caster := impact.caster) and all(
        each.origin != impact.origin for each in COMMANDING.effects_on(caster)
    ):
        COMMANDING.apply(impact, [caster.id])


@usable(COMMANDING.feature)
def _send_them_on(has: Has, it: Profile) -> Usable:
    def command(fight: Fight, use: Use) -> None:
        for swarm, _ in holders(fight, CREEPING.feature):
            for effect in CREEPING.effects_on(swarm):
                near = swarm.creature.at and distance(profile(fight, use.user), swarm) <= _EARSHOT
                if effect.source == use.user and near:
                    fight.put(replace(effect, amount=1))

    return Usable(command, name="command the swarms")


@CREEPING.on(FORBIDS, of_actor)
def _wait_for_orders(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    if has.effect and not has.effect.amount and (deed.travels or deed.verb == "step"):
        yield f"{fight.creature(deed.actor)} moves only when its caster commands the swarms."


@CREEPING.on(STEPPING, lambda fight, walk, to: own(fight, walk.mover))
def _stay_near(has: Has, fight: Fight, walk: Walk, to: Square) -> bool:
    caster = impact_of(fight, has.effect).caster if has.effect and walk.voluntary else None
    it = profile(fight, walk.mover)
    return bool(
        caster and caster.creature.at and distance(caster, it, it.space.moved_to(to)) > _EARSHOT
    )


@CREEPING.on(TURN_ENDS, own)
def _settle(has: Has, fight: Fight, id: Id) -> None:
    if has.effect and has.effect.amount:
        fight.put(replace(has.effect, amount=0))


Entry(
    "creeping doom",
    Summon(
        CREEPING,
        Do(_take_command, Forecast()),
        calls=_any_of("Centipede Swarm", count="1/2 levels (max 10)"),
    ),
)
Entry("mount", Summon(calls=_any_of("Light Horse", "Pony")))

CRUMBLES = Lasting("no true life", dispellable=False)


@CRUMBLES.on(DAMAGED, own)
def _crumble(has: Has, fight: Fight, id: Id, taken: int) -> None:
    if fight.creature(id).hp <= 0:
        kill(fight, id)


def _light_of_hoof(impact: Impact, it: Profile, effect: Effect) -> Effect:
    level = impact.origin.caster_level
    flags = {8: TREADS_MUD, 10: WALKS_ON_LIQUID, 12: "walking maneuverability"}
    if level >= 14:
        flags[12] = "average maneuverability"
    air = (Modifier(it.speed, effect.name, stat="fly"),) * (level in _ON_AIR)
    return replace(
        effect, flags=(*effect.flags, *(flags[n] for n in flags if n <= level)), modifiers=air
    )


_ON_AIR = (12, 13)
PHANTOM = Lasting("phantom", dispellable=False, shape=_light_of_hoof)


@PHANTOM.on(TURN_BEGINS, own, TurnStart.ZONES)
def _come_down(has: Has, fight: Fight, id: Id) -> None:
    """Until it can fly, the air bears it for one round at a time."""
    if has.effect and has.effect.modifiers and fight.creature(id).height:
        fall(fight, id)


@PHANTOM.on(FOILS, of_target)
def _shunned(has: Has, fight: Fight, attack: Attack) -> str:
    return "animals shun it" if profile(fight, attack.attacker).type == "animal" else ""


def _steed(impact: Impact, sheet: Sheet) -> Sheet:
    level = impact.origin.caster_level
    speed = min(240, 20 * level)
    return Sheet(
        name="Phantom Steed",
        type="magical beast",
        size="large",
        reach=5,
        speed=speed,
        other_speeds={"fly": speed} if level >= 14 else {},
        hp=7 + level,
        scores={"dex": 20},
        ac=18,
        natural=4,
        qualities=("four legs",),
        icon="mdi6.horse",
    )


Entry(
    "phantom steed",
    Summon(CRUMBLES, PHANTOM, calls=_any_of("Phantom Steed"), shape=_steed, summoned=False),
)


def _no_true_treant(impact: Impact, sheet: Sheet) -> Sheet:
    kept = (each for each in sheet.qualities if "animate trees" not in each.lower())
    return replace(sheet, qualities=tuple(kept))


Entry(
    "changestaff", Summon(CRUMBLES, calls=_any_of("Treant"), shape=_no_true_treant, summoned=False)
)


def _shambler(impact: Impact, sheet: Sheet) -> Sheet:
    """Only on wet ground does it resist fire."""
    mound, point = shipped_sheet("shambling mound 11 HD"), impact.aim.point
    wet = point and is_watery(impact.fight, Square(int(point[0]), int(point[1])))
    kept = {energy: n for energy, n in mound.resistances.items() if wet or energy != "fire"}
    return replace(mound, name=sheet.name, resistances=kept)


Entry(
    "shambler",
    Summon(
        calls=_any_of("Shambling Mound", count="1d4 + 2"),
        shape=_shambler,
        summoned=False,
    ),
)


def _giant_vermin(origin: Origin) -> list[Call]:
    steps = sum(origin.caster_level >= each for each in (10, 14, 18, 20))
    size = SIZES[SIZES.index("medium") + steps].title()
    kinds = ("Centipede", 3), ("Spider", 2), ("Scorpion", 1)
    return [Call(f"{size} Monstrous {kind}", count) for kind, count in kinds]


Entry("giant vermin", Summon(calls=_giant_vermin, summoned=False))


def _objects(smallest: str, units: Callable[[int], int]) -> _Calls:
    """Each size up counts for twice as many. Sizes below `smallest` count as that."""

    def calls(origin: Origin) -> Iterator[Call]:
        first = SIZES.index(cast(Size, smallest))
        for rank in reversed(range(SIZES.index("tiny"), len(SIZES))):
            if count := units(origin.caster_level) // 2 ** max(0, rank - first):
                yield Call(f"{SIZES[rank].title()} Animated Object", count)

    return calls


Entry("animate objects", Summon(calls=_objects("small", lambda level: level), summoned=False))


class _Writhing(Zone):
    """Every plant within the spell's range entangles."""

    pointing = "nothing"

    def once(self, impact: Impact) -> None:
        caster, reach = impact.caster, range_of(impact.origin)
        if caster and reach:
            squares = squares_around(impact.fight, Template("spread", reach.feet), caster)
            impact.new_zones.append(self.leave(impact, squares=squares).id)

    def reaches(self, impact: Impact) -> bool:
        return False


Entry(
    "animate plants",
    Choice(
        {
            "fighters": Summon(calls=_objects("large", lambda level: level // 3), summoned=False),
            "entangle": _Writhing(
                appears=GRASP,
                enters=GRASP,
                each_round=GRASP,
                slows=True,
                height=5,
                lasts="1 hour/level",
                look="thorns",
            ),
        }
    ),
)


def _at_full_strength(impact: Impact, sheet: Sheet) -> Sheet:
    return replace(sheet, hp=max(sheet.hp, sum(dice.most for dice in sheet.hit_dice)))


def _next_wave(impact: Impact, area: SpellArea) -> None:
    """Ten minutes after the Large ones come the Huge, and ten after that a greater one."""
    element = area.origin.choice.title()
    if area.centre and area.ends and area.ends <= after_rounds(impact.fight, 0):
        waves = area.count + 1
        size, count = ("Huge", impact.amount("1d4", "number")) if waves == 1 else ("Greater", 1)
        left = dataclasses.replace(
            impact, rounds=max(1, _WAVE * (impact.origin.caster_level - waves))
        )
        _ELEMENTALS.bring(left, shipped_sheet(f"{size} {element} Elemental"), count, area.centre)
        if waves == 1:
            _PORTAL.leave(impact, centre=area.centre, count=1, origin=area.origin)


class _Swarming(Summon):
    def once(self, impact: Impact) -> None:
        super().once(impact)
        sheet, point = impact.aim.summon, impact.aim.point
        element = next((each for each in _ELEMENTS if sheet and each in sheet.name), "")
        if element and point:
            origin = replace(impact.origin, choice=element.lower())
            _PORTAL.leave(impact, centre=Square(int(point[0]), int(point[1])), origin=origin)


_WAVE = 100
_PORTAL = Zone(name="elemental portal", lasts="10 minutes", ending=_next_wave)
_ELEMENTALS = _Swarming(
    calls=_any_of(*(f"Large {each} Elemental" for each in _ELEMENTS), count="2d4"),
    shape=_at_full_strength,
)
Entry("elemental swarm", _ELEMENTALS)


class _Gate(Summon):
    def objections(self, impact: Impact) -> Iterator[str]:
        aim, level = impact.aim, impact.origin.caster_level
        total = aim.count * sum(each.count for each in aim.summon.hit_dice) if aim.summon else 0
        if aim.count > 1 and total > level:
            yield f"That is {total} Hit Dice, and a gate calls several only up to {level}."


def _unless_too_mighty(impact: Impact, it: Profile) -> None:
    if it.hit_dice > 2 * impact.origin.caster_level:
        impact.fight.log("{} is not under control.", it.creature, secret=True)
        _run_wild(impact, it)


def _step_through(impact: Impact, it: Profile) -> bool:
    Banish().apply(impact, [it.id])
    return True


class _Portal(Zone):
    pointing = "square"

    def once(self, impact: Impact) -> None:
        if point := impact.aim.point:
            self.leave(impact, squares=(Square(int(point[0]), int(point[1])),))


def _called(origin: Origin) -> Origin:
    """A called creature serves without its caster's concentration."""
    if origin.choice == "portal":
        return origin
    return replace(origin, spell=replace(origin.spell, duration="1 round/level"))


Entry(
    "gate",
    Choice(
        {
            "calling": _Gate(Do(_unless_too_mighty, Forecast()), summoned=False),
            "portal": _Portal(each_step=_step_through, look="magic"),
        }
    ),
    becomes=_called,
)


class _Animate(Step):
    """Corpses rise under their caster's control, within its limits in Hit Dice."""

    def __init__(self, template: str) -> None:
        self.template = template

    def _risen(self, impact: Impact, id: Id) -> Sheet:
        sheet = profile(impact.fight, id).remains
        name = f"{sheet.name} {self.template.title()}"
        return replace(templated(sheet, self.template), id="", of="", name=name)

    def objections(self, impact: Impact) -> Iterator[str]:
        fight, total, most = impact.fight, 0, 2 * impact.origin.caster_level
        for it in (profile(fight, id) for id in dict.fromkeys(impact.aim.targets)):
            if not it.dead or it.type == "undead":
                raise Refused(f"{it} is no corpse that can be animated.")
            if zones_at(fight, it.space.corner, HALLOWED):
                yield "No undead can be made on consecrated ground."
            if zones_at(fight, it.space.corner, UNHALLOWED):
                most = 4 * impact.origin.caster_level
            total += sum(dice.count for dice in self._risen(impact, it.id).hit_dice)
        if total > most:
            yield f"That is {total} Hit Dice, and one casting animates at most {most}."

    def reaches(self, impact: Impact) -> bool:
        return False

    def once(self, impact: Impact) -> None:
        fight = impact.fight
        for id in dict.fromkeys(impact.aim.targets):
            sheet, at = self._risen(impact, id), profile(fight, id).space.corner
            remove_creatures(fight, (id,))
            _UNDEAD.bring(impact, sheet, 1, at)
        held = [e for e in fight.all(Effect) if e.name == SERVANT and e.source == impact.roller]
        undead = [it for e in held if (it := profile(fight, e.on)).type == "undead" and not it.dead]
        while sum(it.hit_dice for it in undead) > 4 * impact.origin.caster_level:
            freed = undead.pop(0)
            fight.log("{} is no longer under control.", freed.creature, secret=True)
            end_effects(fight, freed.id, SERVANT)
            _run_wild(impact, freed)

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        """The corpses have risen already."""

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        return HELPS


_UNDEAD = Summon(summoned=False)
Entry("animate dead", Choice({each: _Animate(each) for each in ("skeleton", "zombie")}))

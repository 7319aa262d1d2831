"""Spells that summon creatures. resources/summons.csv has the long lists."""

import csv
import dataclasses
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import cast

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.grid.squares import Square
from tracker.locate import resource
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.sheet import SIZES, Alignment, Sheet
from tracker.model.spell import Origin
from tracker.model.zone import SpellArea
from tracker.rules.attacks.attack import Attack, of_target
from tracker.rules.attacks.resolve import FOILS
from tracker.rules.casting.summoning import Summon, Summonable, shipped_sheet
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.casting.zone_steps import TREADS_MUD, Zone
from tracker.rules.creature.effects import after_rounds
from tracker.rules.creature.holders import holders
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.features import Has
from tracker.rules.harm.damage import DAMAGED, Hurting, kill
from tracker.rules.movement.falling import fall
from tracker.rules.movement.walking import STEPPING, Leaving, Walk
from tracker.rules.space.land import WALKS_ON_LIQUID
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import FORBIDS, Deed, of_actor
from tracker.rules.turns.rounds import TURN_BEGINS, TURN_ENDS, TurnEnd, TurnStart
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Formula, Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting, impact_of
from tracker.rules.vocabulary.steps import Do, Forecast

_RANKS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_ELEMENTS = ("Air", "Earth", "Fire", "Water")
Calls = Callable[[Origin], Iterable[Summonable]]


@cache
def _listed(family: str, level: int) -> list[Summonable]:
    """One from its own list, 1d3 from the list below, or 1d4+1 from any lower."""
    with resource("summons.csv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["list"] == family]
    counts: dict[int, Formula] = {0: 1, 1: "1d3"}
    return [
        Summonable(
            row["creature"],
            counts.get(level - int(row["level"]), "1d4 + 1"),
            row["template"],
            cast(Alignment, row["alignment"]) or None,
            bool(row["aquatic"]),
        )
        for row in sorted(rows, key=lambda row: -int(row["level"]))
        if int(row["level"]) <= level
    ]


def _from_list(family: str, level: int, origin: Origin) -> list[Summonable]:
    return _listed(family, level)


for _level, _rank in enumerate(_RANKS, 1):
    for _family in ("summon monster", "summon nature's ally"):
        Entry(f"{_family} {_rank}", Summon(calls=partial(_from_list, _family, _level)))


def any_of(*names: str, count: Formula = 1) -> Calls:
    return lambda origin: [Summonable(name, count) for name in names]


def run_wild(impact: Impact, it: Profile) -> None:
    """It is of a side of its own, and so everybody's foe."""
    impact.fight.update(it.id, side="wild")


_WILD, _ROOTED = Do(run_wild, Forecast()), Gives("immobile", name="stationary", dispellable=False)
Entry("summon swarm", Summon(_WILD, calls=any_of("Bat Swarm", "Rat Swarm", "Spider Swarm")))
Entry("insect plague", Summon(_ROOTED, calls=any_of("Locust Swarm", count="1/3 levels (max 6)")))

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


@CREEPING.on(STEPPING, lambda fight, walk, to: own(fight, walk.mover), Leaving.FEATURES)
def _stay_near(has: Has, fight: Fight, walk: Walk, to: Square) -> bool:
    caster = impact_of(fight, has.effect).caster if has.effect and walk.voluntary else None
    it = profile(fight, walk.mover)
    return bool(
        caster and caster.creature.at and distance(caster, it, it.space.moved_to(to)) > _EARSHOT
    )


@CREEPING.on(TURN_ENDS, own, TurnEnd.FEATURES)
def _settle(has: Has, fight: Fight, id: Id) -> None:
    if has.effect and has.effect.amount:
        fight.put(replace(has.effect, amount=0))


Entry(
    "creeping doom",
    Summon(
        CREEPING,
        Do(_take_command, Forecast()),
        calls=any_of("Centipede Swarm", count="1/2 levels (max 10)"),
    ),
)
Entry("mount", Summon(calls=any_of("Light Horse", "Pony")))

CRUMBLES = Lasting("no true life", dispellable=False)


@CRUMBLES.on(DAMAGED, own, Hurting.FEATURES)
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
    Summon(CRUMBLES, PHANTOM, calls=any_of("Phantom Steed"), shape=_steed, summoned=False),
)


def _giant_vermin(origin: Origin) -> list[Summonable]:
    steps = sum(origin.caster_level >= each for each in (10, 14, 18, 20))
    size = SIZES[SIZES.index("medium") + steps].title()
    kinds = ("Centipede", 3), ("Spider", 2), ("Scorpion", 1)
    return [Summonable(f"{size} Monstrous {kind}", count) for kind, count in kinds]


Entry("giant vermin", Summon(calls=_giant_vermin, summoned=False))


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
        sheet = impact.aim.summon
        element = next((each for each in _ELEMENTS if sheet and sheet.is_a(each.lower())), "")
        if element and impact.square:
            origin = replace(impact.origin, choice=element.lower())
            _PORTAL.leave(impact, centre=impact.square, origin=origin)


_WAVE = 100
_PORTAL = Zone(name="elemental portal", lasts="10 minutes", ending=_next_wave)
_ELEMENTALS = _Swarming(
    calls=any_of(*(f"Large {each} Elemental" for each in _ELEMENTS), count="2d4"),
    shape=_at_full_strength,
)
Entry("elemental swarm", _ELEMENTALS)

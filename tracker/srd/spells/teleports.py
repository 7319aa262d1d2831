"""Spells that carry creatures elsewhere, or send them away."""

from collections.abc import Iterator
from dataclasses import replace
from math import cos, dist, pi, sin

from msgspec import structs

from tracker.engine.rolling import Ask
from tracker.grid.squares import FEET_PER_SQUARE, Square
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.dice import PERCENTILE, Dice
from tracker.model.record import Id
from tracker.model.spell import Origin
from tracker.model.zone import SpellArea
from tracker.rules.casting.summoning import CANNOT_CONJURE
from tracker.rules.casting.zone_absence import Away, Banish, take_off_the_map
from tracker.rules.casting.zone_ground import is_sealed
from tracker.rules.casting.zone_steps import ANCHORED
from tracker.rules.casting.zones import end_zone
from tracker.rules.creature.checks import ability_check, chance_to_meet, meets
from tracker.rules.creature.effects import SUMMONED
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.harm.damage import Damage, deal
from tracker.rules.movement.relocation import relocate
from tracker.rules.space.ground import ground
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import spend
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HELPS, All, Choice, Forecast, If, Step
from tracker.rules.vocabulary.who import foe

AWAY = "away"
"""The choice that takes travellers off the map, whatever square is named."""


class _Journey(Step):
    """The caster and any companions arrive at the aim's square or, with none, leave the map."""

    pointing = "square"

    def _travellers(self, impact: Impact) -> list[Profile]:
        ids = dict.fromkeys(filter(None, (impact.roller, *impact.aim.targets)))
        return [profile(impact.fight, id) for id in ids]

    def _goal(self, impact: Impact) -> Square | None:
        point = impact.aim.point
        return (
            Square(int(point[0]), int(point[1])) if point and impact.origin.choice != AWAY else None
        )

    def objections(self, impact: Impact) -> Iterator[str]:
        everyone = self._travellers(impact)
        linked, apart = everyone[:1], everyone[1:]
        if sum(2 ** max(0, it.size_rank) for it in apart) > impact.origin.caster_level // 3:
            yield f"{impact.caster} can take one Medium creature for every three caster levels."
        yield from (
            f"{it} is not willing." for it in apart if impact.is_foe(it) and not it.helpless
        )
        for it in linked:
            touching = [each for each in apart if distance(it, each) <= FEET_PER_SQUARE]
            linked += touching
            apart = [each for each in apart if each not in touching]
        yield from (f"{it} is not in touch with the others." for it in apart)
        for it in (each for each in everyone if ANCHORED in each.flags):
            yield f"{it} is anchored ({it.flags[ANCHORED]})."
        if impact.caster and CANNOT_CONJURE in impact.caster.flags:
            yield f"{impact.caster} is summoned, so cannot teleport."
        goal = self._goal(impact)
        if goal and (seal := is_sealed(impact.fight, goal, "travel", "summoning")):
            yield f"The {seal} bars travel to {goal}."

    def reaches(self, impact: Impact) -> bool:
        return False

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        """The companions have gone with the caster."""

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        return HELPS

    def once(self, impact: Impact) -> None:
        self.arrive(impact, self._goal(impact))

    def arrive(self, impact: Impact, square: Square | None) -> bool:
        """False when the caster is shunted from the square."""
        fight, ids = impact.fight, [it.id for it in self._travellers(impact)]
        if square is None:
            for id in reversed(ids):
                take_off_the_map(fight, id, "far away")
            return True
        landed = [relocate(fight, id, square) for id in ids]
        for id in filter(fight.exists, ids):
            fight.log("{} appears at {}.", creature := fight.creature(id), creature.at)
        return landed[0] == square

    def batter(self, impact: Impact, cause: str, dice: Dice) -> None:
        for it in self._travellers(impact):
            deal(impact.fight, it.id, [Damage(impact.fight.roll(Ask("", cause, dice)).total)])


class _Door(_Journey):
    """It ends its caster's turn."""

    def once(self, impact: Impact) -> None:
        if not (goal := self._goal(impact)):
            impact.fight.log("No square was named, so place the caster yourself.", secret=True)
        elif not self.arrive(impact, goal):
            self.batter(impact, "being shunted", Dice(1, 6))
        spend(impact.fight, impact.roller, standard=True, full_round=True, feet_left=0)


_ODDS = {
    "studied carefully": (94, 97, 99),
    "very familiar": (97, 99, 100),
    "seen casually": (88, 94, 98),
    "viewed once": (76, 88, 96),
    "false destination": (0, 0, 92),
}
"""The highest d% that is on target, off target and in a similar area. The rest are mishaps."""
_AGAIN = Dice(1, 20, 80)


class _Teleport(_Journey):
    def once(self, impact: Impact) -> None:
        fight, goal, choice = impact.fight, self._goal(impact), impact.origin.choice
        on, off, similar = _ODDS.get(choice, _ODDS["studied carefully"])
        luck = fight.roll(Ask(impact.roller, "teleport", PERCENTILE if on else _AGAIN)).total
        while luck > similar and not all(it.dead for it in self._travellers(impact)):
            fight.log("The teleport goes awry.", secret=impact.veiled)
            self.batter(impact, "mishap", Dice(1, 10))
            luck = fight.roll(Ask("", "teleport", _AGAIN)).total
        if luck > on:
            where = "off target" if luck <= off else "in a similar place elsewhere"
            fight.log("The teleport ends {}.", where, secret=True)
            goal = self._astray(impact, goal) if goal and luck <= off else None
        self.arrive(impact, goal)

    def _astray(self, impact: Impact, goal: Square) -> Square:
        fight, land = impact.fight, ground(impact.fight)
        start = impact.caster.space.corner if impact.caster else goal
        share = fight.draw("distance", Dice(1, 10)) * fight.draw("distance", Dice(1, 10)) / 100
        angle, squares = fight.draw("direction", Dice(1, 8)) * pi / 4, dist(start, goal) * share
        x, y = round(goal.x + squares * cos(angle)), round(goal.y + squares * sin(angle))
        return Square(min(max(0, x), land.width - 1), min(max(0, y), land.height - 1))


class _Recall(_Journey):
    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        """Only the GM knows where the sanctuary is."""
        return Forecast()


Entry("dimension door", _Door())
Entry("teleport", Choice(dict.fromkeys((*_ODDS, AWAY), _Teleport())))
Entry("greater teleport", Choice(dict.fromkeys(("here", AWAY), _Journey())))
Entry("word of recall", Choice(dict.fromkeys(("here", AWAY), _Recall())))


class _PlaneShift(All):
    def objections(self, impact: Impact) -> Iterator[str]:
        ids = impact.aim.targets
        if len(ids) > 1 and any(impact.is_foe(profile(impact.fight, id)) for id in ids):
            yield "Only willing creatures can be sent together."
        if impact.caster and CANNOT_CONJURE in impact.caster.flags:
            yield f"{impact.caster} is summoned, so cannot leave the plane."

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        return super().forecast(impact, it) if impact.is_foe(it) else HELPS


Entry("plane shift", _PlaneShift(If(foe, Save(Banish()), otherwise=Banish())))


def _is_native(impact: Impact, it: Profile) -> bool:
    summoned = any(effect.name == SUMMONED for effect in it.effects)
    return not ("extraplanar" in it.subtypes or (summoned and it.type not in ("animal", "fey")))


class _Harder(All):
    """Its steps meet each creature at a DC that depends on it."""

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        origin = impact.origin
        for id in filter(impact.fight.exists, ids):
            level = Modifier(origin.caster_level, "caster level")
            hit_dice = Modifier(-profile(impact.fight, id).hit_dice, "its Hit Dice")
            dc = Breakdown(origin.dc.title, (*origin.dc.terms, level, hit_dice))
            super().apply(replace(impact, origin=structs.replace(origin, dc=dc)), [id])


class _UpToHitDice(All):
    def objections(self, impact: Impact) -> Iterator[str]:
        total = sum(profile(impact.fight, id).hit_dice for id in set(impact.aim.targets))
        if total > (most := 2 * impact.origin.caster_level):
            yield f"That is {total} Hit Dice, and it banishes at most {most}."


def _sharpened(origin: Origin, why: str, dc: int, penetration: int = 0, **figures: str) -> Origin:
    harder = Breakdown(origin.dc.title, (*origin.dc.terms, Modifier(dc, why)))
    terms = (*origin.penetration.terms, *[Modifier(penetration, why)] * bool(penetration))
    spell = structs.replace(origin.spell, **figures)
    checks = Breakdown(origin.penetration.title, terms)
    return structs.replace(origin, spell=spell, dc=harder, penetration=checks)


_HATED = ("no hated thing", *(f"{n} hated" for n in range(1, 7)))


def _with_hated_things(origin: Origin) -> Origin:
    count = _HATED.index(origin.choice) if origin.choice in _HATED else 0
    return _sharpened(origin, "things that it hates", 2 * count, count) if count else origin


_NATIVE = {"it is not extraplanar": _is_native}
Entry("dismissal", _Harder(Save(Banish())), unaffected=_NATIVE)
Entry(
    "banishment",
    Choice(dict.fromkeys(_HATED, _UpToHitDice(Save(Banish())))),
    unaffected=_NATIVE,
    becomes=_with_hated_things,
)


def _seek_the_way(impact: Impact, area: SpellArea) -> None:
    fight = impact.fight
    if (it := profile(fight, area.on)).unable or it.score("int") is None:
        return
    ask = Ask(
        it.id,
        "Intelligence check",
        bonus=lambda: ability_check(profile(fight, it.id), "int"),
        against=lambda: difficulty(20),
        chance=chance_to_meet,
    )
    result = fight.roll(ask)
    verb = "finds the way out of" if meets(result) else "wanders in"
    fight.log("{} {} the maze.", it.creature, verb, working=result.working)
    if meets(result):
        end_zone(fight, area)


Entry(
    "maze",
    Away("in a maze", acts=_seek_the_way, lasts="10 minutes"),
    unaffected={
        "it is anchored": lambda _, it: ANCHORED in it.flags,
    },
)
_NAMED = "name known"


def _name_known(impact: Impact, it: Profile) -> Modifier:
    return Modifier(-4 * (impact.origin.choice == _NAMED), "its name is known")


_ENTOMBED = Save(Banish("entombed far below", planar=False), bonus=_name_known)
Entry("imprisonment", Choice(dict.fromkeys(("a stranger", _NAMED), _ENTOMBED)))


def _by_name(origin: Origin) -> Origin:
    if origin.choice == "trigger object":
        return structs.replace(origin, spell=structs.replace(origin.spell, resistance="no"))
    return _sharpened(origin, "its name", 2, resistance="no") if origin.choice == _NAMED else origin


_IN_A_GEM = Banish("trapped in a gem", planar=False)
_SPOKEN = Save(_IN_A_GEM, save="Will negates")
Entry(
    "trap the soul",
    Choice({"a stranger": _SPOKEN, _NAMED: _SPOKEN, "trigger object": _IN_A_GEM}),
    becomes=_by_name,
)

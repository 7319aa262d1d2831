"""What a creature can do against a wall, a web or a hand that a spell has made."""

from collections.abc import Iterator, Mapping
from math import dist
from typing import Annotated, Any

from tracker.engine.action import Suggest
from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.errors import Refused
from tracker.grid.segments import Point
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square, feet_between
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.dice import D20
from tracker.model.record import Id
from tracker.model.spell import Aim, Recipe
from tracker.model.weapon import Weapon
from tracker.model.zone import SpellArea
from tracker.rules.attacks.hacking import blow_at_a_thing, swings_at_a_thing
from tracker.rules.casting.cast import Cast
from tracker.rules.casting.zone_breaching import burn, damage_zone, give_way, parts_at
from tracker.rules.casting.zone_walls import beside
from tracker.rules.casting.zones import impact_of_zone, title_of, zone_of
from tracker.rules.creature.checks import (
    ability_check,
    chance_to_meet,
    chance_to_succeed,
    log_outcome,
    meets,
    succeeds,
)
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.stacking import difficulty, stack
from tracker.rules.creature.weapon_numbers import attack_terms
from tracker.rules.harm.objects import Sturdy
from tracker.rules.turns.economy import Cost, Deed
from tracker.rules.vocabulary.entries import row_named

ONLY_WITH = (SpellArea,)

_TOPPLING_DC = 40


def _undoings(fight: Fight, inputs: Mapping[str, Any]) -> list[str]:
    return sorted({name for area in fight.all(SpellArea) for name in zone_of(area).undone_by})


class _Assault(Deed, frozen=True, kw_only=True):
    menu = "Attack"
    cost = Cost.STANDARD

    square: Square

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return any(zone_of(area).sturdy for area in fight.all(SpellArea))

    def found(self, fight: Fight) -> tuple[SpellArea, Point, Sturdy]:
        """Of the parts at the square, the one that is nearest to the actor."""
        centre = profile(fight, self.actor).space.centre
        options = [
            (area, part, sturdy(impact_of_zone(fight, area)))
            for area in fight.all(SpellArea)
            if (sturdy := zone_of(area).sturdy)
            for part in parts_at(area, [self.square])
        ]
        if not options:
            raise Refused(f"Nothing that a spell has made can be broken at {self.square}.")
        return min(options, key=lambda each: dist(each[1], centre))

    def forces(self, fight: Fight, dc: int) -> bool:
        result = fight.roll(
            Ask(
                self.actor,
                "Strength check",
                bonus=lambda: ability_check(profile(fight, self.actor), "str"),
                against=lambda: difficulty(dc),
                chance=chance_to_meet,
            )
        )
        log_outcome(fight, result, meets(result))
        return meets(result)

    def out_of_reach(self, it: Profile, feet: int) -> Iterator[str]:
        if feet_between(it.space, Space(*self.square)) > max(feet, FEET_PER_SQUARE):
            yield f"{self.square} is out of {it}’s reach."


class Smash(_Assault, frozen=True, kw_only=True):
    """Attack a conjured wall beside a square, or a hand of force or the like on it.

    With `full` it makes every attack of its full attack. A shot does a wall half damage.
    """

    verb = "smash"
    title = "Attack a wall or a hand"

    full: bool = False

    def costs(self, fight: Fight) -> Cost:
        return Cost.FULL_ROUND if self.full else self.cost

    def hindrances(self, fight: Fight) -> Iterator[str]:
        self.found(fight)
        if not swings_at_a_thing(fight, self.actor, full=self.full)[0][0].ranged:
            it = profile(fight, self.actor)
            yield from self.out_of_reach(it, it.reach)

    def carry_out(self, fight: Fight) -> None:
        first, part, sturdy = self.found(fight)
        fight.log("{} attacks {}.", fight.creature(self.actor), title_of(first))
        for weapon, place in swings_at_a_thing(fight, self.actor, full=self.full):
            if (area := fight.get(SpellArea, first.id)) and self._hits(
                fight, weapon, place, sturdy
            ):
                damage_zone(fight, area, [part], blow_at_a_thing(fight, self.actor, weapon, sturdy))

    def _hits(self, fight: Fight, weapon: Weapon, place: int, sturdy: Sturdy) -> bool:
        if not sturdy.ac:
            return True
        terms = attack_terms(profile(fight, self.actor), weapon)
        bonus = stack(weapon.name, [*terms, Modifier(place, "place in the full attack")])
        ac = Breakdown("AC", (Modifier(sturdy.ac, "base"),))
        ask = Ask(self.actor, "attack", D20, lambda: bonus, lambda: ac, chance_to_succeed)
        result = fight.roll(ask)
        log_outcome(fight, result, succeeds(result))
        return succeeds(result)


class Burst(_Assault, frozen=True, kw_only=True):
    """Break through a conjured wall beside a square with one Strength check."""

    verb = "burst"
    title = "Burst through a wall"

    def hindrances(self, fight: Fight) -> Iterator[str]:
        if not self.found(fight)[2].break_dc:
            raise Refused("That cannot be burst.")
        return self.out_of_reach(profile(fight, self.actor), 0)

    def carry_out(self, fight: Fight) -> None:
        area, part, sturdy = self.found(fight)
        if self.forces(fight, sturdy.break_dc) and fight.get(SpellArea, area.id):
            give_way(fight, area, [part])


class Topple(_Assault, frozen=True, kw_only=True):
    """Push over a loose wall of iron beside a square, with a DC 40 Strength check."""

    verb = "topple"
    title = "Push a wall over"

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return any(zone_of(area).topples for area in fight.all(SpellArea))

    def hindrances(self, fight: Fight) -> Iterator[str]:
        if not zone_of(self.found(fight)[0]).topples:
            raise Refused("That cannot be pushed over.")
        return self.out_of_reach(profile(fight, self.actor), 0)

    def carry_out(self, fight: Fight) -> None:
        area, centre = self.found(fight)[0], profile(fight, self.actor).space.centre

        def gap(side: int) -> float:
            squares = beside(area.wall or (), side / 4)
            return min(dist(Space(*each).centre, centre) for each in squares)

        if self.forces(fight, _TOPPLING_DC) and (topples := zone_of(area).topples):
            topples(impact_of_zone(fight, area), area, max((1, -1), key=gap))


class Kindle(Deed, frozen=True, kw_only=True):
    """Put a torch or a flaming blade to a square of web within reach."""

    verb = "kindle"
    title = "Set a web alight"
    menu = "Attack"
    cost = Cost.STANDARD

    square: Square

    @staticmethod
    def _tinder(fight: Fight) -> list[SpellArea]:
        return [a for a in fight.all(SpellArea) if zone_of(a).flammable and not zone_of(a).hides]

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return bool(cls._tinder(fight))

    def hindrances(self, fight: Fight) -> Iterator[str]:
        if not any(self.square in area.squares for area in self._tinder(fight)):
            raise Refused(f"Nothing at {self.square} will burn.")
        it = profile(fight, self.actor)
        if feet_between(it.space, Space(*self.square)) > max(it.reach, FEET_PER_SQUARE):
            yield f"{self.square} is out of {it}’s reach."

    def carry_out(self, fight: Fight) -> None:
        for area in self._tinder(fight):
            burn(fight, area, [self.square])


class Unmake(Deed, frozen=True, kw_only=True):
    """Cast a spell such as disintegrate at a wall, a sphere or a hand that yields to it."""

    verb = "unmake"
    title = "Cast at a wall"
    menu = "Spells"
    cost = Cost.STANDARD

    square: Square
    spell: Annotated[str, Suggest(_undoings, closed=True)]

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return bool(_undoings(fight, {}))

    def _cast(self, aim: Aim) -> Cast:
        if not (row := row_named(self.spell)):
            raise Refused(f"There is no spell called “{self.spell}”.")
        return Cast(actor=self.actor, recipe=Recipe(row.spell), aim=aim)

    def objections(self, fight: Fight) -> Iterator[str]:
        there = (area for area in fight.all(SpellArea) if parts_at(area, [self.square]))
        if not any(self.spell in zone_of(area).undone_by for area in there):
            raise Refused(f"Nothing at {self.square} yields to {self.spell}.")
        # Aimed at its own caster, a spell has only the objections that no target changes.
        return self._cast(Aim((self.actor,))).objections(fight)

    def perform(self, fight: Fight) -> None:
        self._cast(Aim(point=self.square)).perform(fight)

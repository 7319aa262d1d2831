"""Bull rush: shove a foe straight back with an opposed Strength check."""

from collections.abc import Iterable, Iterator

from tracker.engine.fight import Fight
from tracker.engine.hook import Hook, Phase, joined
from tracker.grid.reach import away_from
from tracker.grid.squares import FEET_PER_SQUARE, feet_across
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect, Until
from tracker.model.history import Entry
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.base_actions import AttackDeed
from tracker.rules.attacks.opportunity import opportunists, provoke
from tracker.rules.attacks.opposed_rolls import (
    improved,
    opposed_strength,
    reasons_not_to_wrestle,
    without_weapon,
)
from tracker.rules.attacks.resolve import STRAYS, finish
from tracker.rules.creature.checks import percentile
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import When, add_effect, effects_named, end_effects, knock_down
from tracker.rules.creature.prerequisites import score
from tracker.rules.creature.profile import profile
from tracker.rules.features import Feature
from tracker.rules.movement.following import MayFollow
from tracker.rules.movement.relocation import room_along
from tracker.rules.movement.walking import Walk, walk_along
from tracker.rules.space.ground import occupant
from tracker.rules.space.threat import adjacent
from tracker.rules.turns.economy import Cost, turn_of

PUSHES = "pushes"
"""The flag of a creature whose bull rush provokes nobody."""
SHOVE_MODIFIERS: Hook[[Fight, Id, Id], Iterable[Modifier]] = Hook()
"""For one creature's Strength check to bull rush another."""
IMPROVED_BULL_RUSH = Feature(
    "Improved Bull Rush",
    "+4 to bull rush, without provoking from the foe.",
    kind="feat",
    needs=(score("str", 13),),
)
JOSTLING = "in a bull rush"
STRAY_CHANCE = 25

Direction = tuple[int, int]


def _shove(fight: Fight, rusher: Id, foe: Id, way: Direction, squares: int) -> bool:
    """Move both, the foe first. True when it has gone the whole way."""
    pushed = room_along(fight, profile(fight, foe), way, squares)
    walk = Walk(foe, pushed, "is pushed", voluntary=False, counted=False, spared_by=(rusher,))
    if not pushed:
        fight.log("{} has nowhere to be pushed.", fight.creature(foe))
        return False
    arrived = walk_along(fight, walk)
    it = profile(fight, rusher)
    if not it.unable and (after := room_along(fight, it, way, len(pushed))):
        walk_along(fight, Walk(rusher, after, "follows", spared_by=(foe,)))
    return arrived


class Shoved(MayFollow):
    further: int = 0
    """The squares that the margin of victory allows if the attacker goes along."""

    def headline(self, fight: Fight) -> Entry:
        feet = self.further * FEET_PER_SQUARE
        return fight.entry("{} can be pushed {} ft more", fight.creature(self.defender), feet)

    def can_follow(self, fight: Fight) -> bool:
        if not (self.further and fight.exists(self.driver) and fight.exists(self.defender)):
            return False
        it, foe = profile(fight, self.driver), profile(fight, self.defender)
        able = not it.unable and not it.is_("prone") and adjacent(fight, it, foe)
        return able and bool(room_along(fight, foe, self.direction, 1))

    def follow(self, fight: Fight) -> None:
        _shove(fight, self.driver, self.defender, self.direction, self.further)


class BullRush(AttackDeed, frozen=True, kw_only=True):
    """Win a Strength check to push an adjacent foe back 5 feet and take its place.

    Each size counts 4, stability 4 and a charge 2. Follow it to push 5 feet more for every 5 by
    which you won. It provokes from everyone, and so does being pushed; one bystander's attack in
    four goes to the wrong creature. Improved Bull Rush adds 4, and the foe gets no attack.
    """

    verb = "bullrush"
    title = "Bull rush"
    menu = "Maneuver"
    cost = Cost.STANDARD
    stands_in = True

    def adapted(self, fight: Fight, attack: Attack) -> Attack:
        return without_weapon(profile(fight, self.actor), attack)

    def obstacles(self, fight: Fight, attack: Attack) -> Iterator[str]:
        it, foe = profile(fight, self.actor), profile(fight, self.target)
        yield from reasons_not_to_wrestle(it, foe, "bull rush")
        if attack.opportunity:
            yield "A bull rush cannot replace an attack of opportunity."
        elif not attack.charge and not adjacent(fight, it, foe):
            yield f"{it} must be next to {foe}, or charge."
        if it.is_("prone") or Flag.IMMOBILE in it.flags:
            yield f"{it} is {it.flags.get(Flag.IMMOBILE, 'prone')}, so cannot rush."

    def deliver(self, fight: Fight, attack: Attack) -> None:
        it, foe = profile(fight, self.actor), profile(fight, self.target)
        way = away_from(it.space, foe.space)[0]
        # A charger with long reach has stopped short.
        gap = room_along(fight, it, way, max(it.space.gap(foe.space)) - 1)
        if gap and not walk_along(fight, Walk(it.id, gap, "closes")):
            return
        until = (Until(When.TURN_ENDS, it.id),)
        for one, other in ((it.id, foe.id), (foe.id, it.id)):
            add_effect(fight, Effect(on=one, name=JOSTLING, against=other, quiet=True, until=until))
        self._rush(fight, attack, way)
        for id in filter(fight.exists, (it.id, foe.id)):
            end_effects(fight, id, JOSTLING)

    def _rush(self, fight: Fight, attack: Attack, way: Direction) -> None:
        it = profile(fight, self.actor)
        spared = self.target if it.having(IMPROVED_BULL_RUSH) else ""
        foes = [foe for foe in opportunists(fight, it) if foe != spared and PUSHES not in it.flags]
        if provoke(fight, it.id, "bull rushes", foes).stopped:
            return
        # Entering the foe's space was this round's movement opportunity against the attacker.
        fight.update(it.id, provoked=tuple(dict.fromkeys([*it.creature.provoked, *foes])))
        extra = improved(it, IMPROVED_BULL_RUSH), Modifier(2 * attack.charge, "charge")
        terms = *extra, *joined(SHOVE_MODIFIERS(fight, it.id, self.target))
        margin = opposed_strength(fight, "bull rush", it.id, self.target, *terms, agile=False)
        finish(fight, attack)
        if margin < 0:
            if occupant(fight, it, it.space.corner):
                knock_down(fight, it.id)
        elif _shove(fight, it.id, self.target, way, 1):
            feet = it.speed * (1 + attack.charge) - turn_of(fight, it.id).feet * attack.charge
            feet -= 0 if attack.charge else FEET_PER_SQUARE
            further = min(margin // 5, max(0, feet) // FEET_PER_SQUARE)
            while further and feet_across(way[0] * further, way[1] * further) > feet:
                further -= 1
            fight.react(Shoved(it.id, self.target, way, further))


@STRAYS.during(Phase.EARLY)
def _wrong_one(fight: Fight, attack: Attack) -> Id:
    jostling = effects_named(fight, attack.target, JOSTLING) if attack.opportunity else []
    if not jostling or jostling[0].against == attack.attacker:
        return ""
    luck = percentile(fight, "", "stray blow")
    return jostling[0].against if luck <= STRAY_CHANCE else ""

"""The fight as one creature finds it on its turn: whom it knows of, and what it cares about."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import islice

from tracker.editing.tactics import tactics_of
from tracker.engine.action import ACTIONS, IN_MENUS, Action
from tracker.engine.fight import Fight
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square, feet_between
from tracker.house.stakes.knowledge import prizes
from tracker.model.creature import PARTY, Creature
from tracker.model.record import Id
from tracker.model.stakes import Prize, Whereabouts
from tracker.planner.plans import Plan
from tracker.planner.worth import (
    brawn,
    hits_left,
    is_down,
    menace,
    might,
    rough_chance,
    rough_damage,
    usual_ac,
)
from tracker.rules.attacks.compulsions import APPROACHES, ATTACKS, FLEES, cause_of, nearest_to
from tracker.rules.attacks.opportunity import opportunists
from tracker.rules.casting.concentration import under_way
from tracker.rules.casting.powers import rounds_to_wait, uses_left
from tracker.rules.casting.usables import Usable, powers_of
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.sides import allied, hostile, knows_of
from tracker.rules.creature.weapons import usual_weapon
from tracker.rules.space.perception import in_view
from tracker.rules.space.threat import distance, threat_weapons
from tracker.rules.turns.economy import Cost, actions_left, turn_of, unaffordable
from tracker.srd.special_attacks.from_the_saddle import avoids_combat

_MOST_IN_MIND, _MOST_LOOKED_AT = 10, 30
"""Of foes, and of allies: the nearest."""
_CARE = {"usual": 1.0, "reckless": 0.0, "cautious": 4.0, "guard": 1.0, "flee": 2.0}
"""How much its own hurt counts against a foe's."""
_FEARS = ("panicked", "turned", "frightened")
_EARSHOT = 150
GUARDED_FEET = 15
"""How far a guard strays from what it guards."""


def is_routed(fight: Fight, it: Profile) -> bool:
    """Whether it was told to flee when hurt, and is."""
    return tactics_of(fight, it.id).manner == "flee" and 2 * hits_left(it) <= it.max_hp


class Outlook:
    def __init__(self, fight: Fight, id: Id) -> None:
        self.fight, self.id = fight, id
        self.it = it = profile(fight, id)
        self.tactics, self.turn = tactics_of(fight, id), turn_of(fight, id)
        wits = it.score("int")
        self.mindless, self.clever = wits is None, (wits or 0) > 2
        self.care = 0 if self.mindless else _CARE[self.tactics.manner]
        self.actions = actions_left(fight, it)
        self.idle = might(it) / 1e6
        """A score that anything useful beats."""
        self.apart = cache(distance)
        self._weights: dict[Id, float] = {}

    def can_afford(self, cost: Cost) -> bool:
        return not unaffordable(self.fight, self.it, cost)

    @cached_property
    def deeds(self) -> tuple[type[Action], ...]:
        """All that anyone in the fight might be able to do."""
        return tuple(ACTIONS.in_play(IN_MENUS))

    @cached_property
    def powers(self) -> list[Usable]:
        """Those that it could use now."""
        return [
            power
            for power in powers_of(self.it)
            if uses_left(self.it, power) != 0
            and not rounds_to_wait(self.fight, self.id, power)
            and self.can_afford(power.cost or Cost.STANDARD)
        ]

    @cached_property
    def _others(self) -> list[Creature]:
        """The GM's target, then the nearest first."""
        (x, y, _), target = self.it.space, self.tactics.target
        placed = [
            (each.id != target, (each.at.x - x) ** 2 + (each.at.y - y) ** 2, index, each)
            for index, each in enumerate(self.fight.all(Creature))
            if each.at and each.id != self.id
        ]
        return [each[-1] for each in sorted(placed)]

    def _enemies(self) -> Iterator[Profile]:
        fight, mine = self.fight, self.it.creature
        for other in self._others:
            if hostile(fight, mine, other) and not is_down(foe := profile(fight, other.id)):
                yield foe

    def _source_of(self, flag: str) -> list[Profile]:
        sources = (each.source for each in self.it.effects if flag in each.flags)
        found = (profile(self.fight, id) for id in sources if self.fight.exists(id))
        return [each for each in found if each.creature.at]

    def _can_hear(self, foe: Profile) -> bool:
        """One that takes care not to be noticed gives itself away only by drawing blood."""
        sly = foe.is_("invisible") or (foe.creature.hidden and not self.it.creature.hidden)
        return not sly or hits_left(self.it) < self.it.max_hp

    def _can_find(self, foe: Profile) -> bool:
        fight, it = self.fight, self.it
        if in_view(fight, it, foe).located and knows_of(fight, it.creature, foe.creature):
            return True
        return distance(it, foe) <= max(it.reach, FEET_PER_SQUARE) and self._can_hear(foe)

    @cached_property
    def known(self) -> list[Profile]:
        """The foes still in the fight whose squares it knows."""
        near = islice(self._enemies(), _MOST_LOOKED_AT)
        return list(islice(filter(self._can_find, near), _MOST_IN_MIND))

    @cached_property
    def heard(self) -> list[Profile]:
        """Those whom it could go looking for. The party will seek a foe at any distance."""
        near = islice(filter(self._can_hear, self._enemies()), 3)
        hunts = self.it.creature.side == PARTY
        return [f for f in near if hunts or self._is_marked(f) or distance(self.it, f) <= _EARSHOT]

    @cached_property
    def foes(self) -> list[Profile]:
        """Those whom it would attack."""
        it = self.it
        if ATTACKS in it.flags:
            return self._source_of(ATTACKS) or nearest_to(self.fight, it)
        if self.mindless and self.known and not any(map(self._is_marked, self.known)):
            least = min(distance(it, foe) for foe in self.known)
            return [foe for foe in self.known if distance(it, foe) == least]
        return self.known

    @cached_property
    def allies(self) -> list[Profile]:
        fight, mine = self.fight, self.it.creature
        ours = (profile(fight, each.id) for each in self._others if allied(fight, mine, each))
        return list(islice((each for each in ours if not each.dead), _MOST_IN_MIND))

    @cached_property
    def terrors(self) -> list[Profile]:
        """What it must get away from, if anything."""
        fight, it = self.fight, self.it
        fear = next(filter(it.is_, _FEARS), "")
        if not (fear or FLEES in it.flags or is_routed(fight, it) or avoids_combat(fight, it)):
            return []
        cause = cause_of(it, fear)
        feared = [profile(fight, cause)] if fight.exists(cause) and fight.creature(cause).at else []
        return self._source_of(FLEES) or feared or self.known

    @property
    def lures(self) -> list[Profile]:
        """What it can only go towards, if anything."""
        return self._source_of(APPROACHES)

    @cached_property
    def prizes(self) -> list[tuple[Prize, Whereabouts]]:
        """Each that its side knows of, with where that believes it to be."""
        side, every = self.it.creature.side, prizes(self.fight) if self.clever else ()
        return [(prize, prize.beliefs[side]) for prize in every if side in prize.beliefs]

    def _holds_a_prize(self, other: Profile) -> bool:
        return any(where.holder == other.id for _, where in self.prizes)

    @cached_property
    def ward(self) -> Profile | None:
        """The ally that it keeps foes from: its target, one at a ritual, or the prize's holder."""
        chosen = self.tactics.target
        if not (chosen or (self.clever and self.tactics.manner != "reckless")):
            return None
        for ally in (each for each in self.allies if not is_down(each)):
            casting = under_way(self.fight, ally.id)
            holds = self._holds_a_prize(ally)
            if ally.id == chosen or (self.clever and (holds or (casting and casting.ritual))):
                return ally
        return None

    @cached_property
    def post(self) -> Space | None:
        """What it stays near. Only a guard is tied to a ward that it was not given."""
        guard, ward = self.tactics.manner == "guard", self.ward
        if ward and (guard or ward.id == self.tactics.target):
            return ward.space
        return Space(*self.tactics.post) if guard and self.tactics.post else None

    def may_go(self, space: Space) -> bool:
        post = self.post
        if post is None:
            return True
        return feet_between(space, post) <= max(GUARDED_FEET, feet_between(self.it.space, post))

    def _is_marked(self, foe: Profile) -> bool:
        return foe.id == self.tactics.target

    def menaces_ward(self, foe: Profile) -> bool:
        return bool(self.ward and distance(foe, self.ward) <= foe.speed + foe.reach)

    def weight(self, other: Profile) -> float:
        """What it would be worth to put a creature out of the fight, or to keep it in."""
        if other.id not in self._weights:
            weight = might(other)
            if hostile(self.fight, self.it.creature, other.creature):
                weight *= self._urgency(other)
            self._weights[other.id] = weight
        return self._weights[other.id]

    def _urgency(self, foe: Profile) -> float:
        if self._is_marked(foe):
            return 50
        urgency = 0.25 if foe.helpless else 1
        if self.clever and (casting := under_way(self.fight, foe.id)):
            urgency *= 6 if casting.ritual else 2
        if self._holds_a_prize(foe):
            urgency *= 6
        return urgency * (2 if self.menaces_ward(foe) else 1)

    def harm_to(self, other: Profile, damage: float) -> float:
        """What some damage is worth, if it is dealt."""
        return self.weight(other) * min(1, damage / hits_left(other))

    def risk(self, provoked: Iterable[Id]) -> float:
        """What the attacks of opportunity of some foes are expected to cost it."""
        it, damage = self.it, 0.0
        for foe in (profile(self.fight, id) for id in provoked if self.care):
            for weapon in threat_weapons(self.fight, foe)[:1]:
                damage += rough_chance(weapon.bonus, usual_ac(it)) * rough_damage(weapon)
        return self.care * self.harm_to(it, damage)

    @cached_property
    def brawlers(self) -> list[Profile]:
        """The foes that would come and fight hand to hand."""
        able = (each for each in self.known if not each.unable and 2 * brawn(each) >= might(each))
        return [each for each in able if not usual_weapon(self.fight, each).ranged]

    @cached_property
    def _gaps(self) -> list[tuple[Profile, int]]:
        """Each brawler, with the feet to the nearest of this side."""
        ours = [self.it, *(each for each in self.allies if not each.helpless)]
        return [
            (foe, min(feet_between(foe.space, each.space) for each in ours))
            for foe in self.brawlers
        ]

    @cached_property
    def is_apart(self) -> bool:
        """Whether no brawler could walk up to one of this side and strike in the same turn."""
        return all(gap > foe.speed + foe.reach for foe, gap in self._gaps)

    def _rashness(self, square: Square) -> float:
        """What it is expected to cost to end the turn where foes get blows that they lack now.

        It counts only for one with friends, who might have come up with it.
        """
        space = self.it.space.moved_to(square)
        damage = sum(
            max(0, menace(foe, feet_between(foe.space, space)) - menace(foe, gap))
            for foe, gap in (self._gaps if self.care and self.allies else ())
        )
        return self.care * self.harm_to(self.it, damage)

    def after(self, way: Plan, gain: float) -> float:
        """A gain that takes a move, less what that provokes and up to half for rashness."""
        rash = self._rashness(way.path[-1]) if way.path and gain > 0 else 0
        return net(gain, -way.score) * (1 - rash / (rash + gain) / 2 if rash else 1)

    @cached_property
    def threats(self) -> list[Id]:
        """The foes that it would provoke where it stands, as far as it knows."""
        known = {foe.id for foe in self.known}
        return [id for id in opportunists(self.fight, self.it) if id in known]


def net(gain: float, loss: float) -> float:
    """About the gain less the loss, but never nothing: a risky blow still beats standing idle."""
    return gain * gain / (gain + loss) if gain > 0 else 0

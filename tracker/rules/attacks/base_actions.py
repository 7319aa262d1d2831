"""What all deeds that use up one attack have in common, and the stances declared before them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, ClassVar

import msgspec

from tracker.engine.action import ACTIONS, Suggest, Who, action_of
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.model.record import Id
from tracker.model.weapon import Weapon
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.bonuses import cover_between
from tracker.rules.attacks.full_attack import next_swing, swings_left, take_in_hand
from tracker.rules.attacks.resolve import AttackOutcome, declare, interrupted
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.weapons import (
    all_weapons,
    is_held,
    melee_weapons,
    ready_weapons,
    reasons_not_to_use,
    unusable,
    weapon_named,
)
from tracker.rules.space.threat import distance, in_reach
from tracker.rules.turns.economy import Cost, Deed, require_another, spend, turn_of, unaffordable


def _weapon_names(fight: Fight, inputs: Mapping[str, Any]) -> list[str]:
    return [weapon.name for weapon in all_weapons(profile(fight, inputs["actor"]))]


WeaponName = Annotated[str, Suggest(_weapon_names, closed=True)]


def next_attack(fight: Fight, actor: Id, target: Id, weapon: str = "") -> Attack:
    """The attack that a creature would make next, legal or not."""
    it = profile(fight, actor)
    swing, _ = next_swing(fight, it, weapon)
    return Attack(actor, target, weapon_named(it, swing.weapon), swing.bonus)


def out_of_range(fight: Fight, it: Profile, weapon: Weapon, target: Profile) -> str:
    """Why a weapon cannot get at a target, if it cannot."""
    feet = distance(it, target)
    if cover_between(fight, it, target, melee=not weapon.ranged).kind == "total":
        return f"{target} has total cover from {it}."
    if not weapon.ranged:
        reached = in_reach(fight, it, weapon, target)
        return "" if reached else f"{it}’s {weapon.name} does not reach {target}, {feet} ft away."
    most = weapon.increment * (5 if weapon.thrown else 10)
    if most and feet > most:
        return f"{target} is {feet} ft away, and {it}’s {weapon.name} carries {most} ft."
    return ""


def first_to_reach(
    fight: Fight, it: Profile, weapons: Iterable[Weapon], target: Profile
) -> Weapon | None:
    """The first of some weapons that can be used, and can get at a target."""
    if not (it.creature.at and target.creature.at):
        return None
    usable = (each for each in weapons if not unusable(fight, it.id, each.name))
    return next((each for each in usable if not out_of_range(fight, it, each, target)), None)


class AttackDeed(Deed, frozen=True, kw_only=True):
    """Uses up the next attack of the turn. A subclass gives `obstacles` and `deliver`."""

    cost = Cost.ATTACK
    melee_only: ClassVar[bool] = True
    stands_in: ClassVar[bool] = False
    """It can also replace an attack of opportunity or the attack of a charge."""

    target: Who

    @classmethod
    def tags(cls) -> list[str]:
        return [*super().tags(), *["stand-in"] * cls.stands_in]

    def weapon_name(self, fight: Fight) -> str:
        """Which weapon's attack it uses. Empty for the next in the routine."""
        return ""

    def adapted(self, fight: Fight, attack: Attack) -> Attack:
        """What it makes of the swing that it uses, such as a bare-handed grab."""
        return attack

    def planned(self, fight: Fight) -> Attack:
        swing = next_attack(fight, self.actor, self.target, self.weapon_name(fight))
        return self.adapted(fight, swing)

    def obstacles(self, fight: Fight, attack: Attack) -> Iterator[str]:
        return iter(())

    def deliver(self, fight: Fight, attack: Attack) -> AttackOutcome | None:
        """What happens once it has been declared."""
        raise NotImplementedError

    def hindrances(self, fight: Fight) -> Iterator[str]:
        require_another(fight, self.actor, self.target)
        it, name = profile(fight, self.actor), self.weapon_name(fight)
        attack = self.planned(fight)
        weapon = attack.weapon
        if swings_left(fight, it, name) and next_swing(fight, it, name)[1] is None:
            yield f"{it} has no {weapon.name} attack left this turn."
        yield from reasons_not_to_use(fight, it, weapon.name)
        if weapon.ranged and self.melee_only:
            yield f"{self.title} needs a melee weapon."
        elif why := out_of_range(fight, it, weapon, profile(fight, self.target)):
            yield why
        for stance in _declared(fight, it.id):
            if (
                stance.commits
                and stance.melee_only
                and weapon.ranged
                and not turn_of(fight, it.id).attacks
            ):
                yield f"{stance.title} commits {it} to a melee attack."
        yield from self.obstacles(fight, attack)

    def carry_out(self, fight: Fight) -> None:
        attack = use_swing(fight, self.actor, self.target, self.weapon_name(fight))
        before = profile(fight, self.actor)
        if declare(fight, self.actor, self.target) and not interrupted(fight, before, attack):
            self.deliver(fight, self.adapted(fight, attack))


class WeaponDeed(AttackDeed, frozen=True, kw_only=True):
    """An attack whose weapon can be named."""

    weapon: WeaponName = ""

    def weapon_name(self, fight: Fight) -> str:
        """With none named and the next one unable to reach, another that needs no drawing."""
        if self.weapon:
            return self.weapon
        it, target = profile(fight, self.actor), profile(fight, self.target)
        usual = next_attack(fight, it.id, target.id).weapon
        others = [
            weapon
            for weapon in (*ready_weapons(fight, it), *melee_weapons(fight, it))
            if weapon != usual
            and not (weapon.ranged and self.melee_only)
            and next_swing(fight, it, weapon.name)[1] is not None
        ]
        found = first_to_reach(fight, it, [usual, *others], target) if others else None
        return found.name if found and found != usual else ""


def use_swing(fight: Fight, actor: Id, target: Id, weapon: str = "") -> Attack:
    it = profile(fight, actor)
    swing, rest = next_swing(fight, it, weapon)
    attack = Attack(actor, target, weapon_named(it, swing.weapon), swing.bonus)
    spend(fight, actor, swings=swings_left(fight, it, weapon) if rest is None else rest)
    if swing.weapon not in it.creature.holding and is_held(attack.weapon):
        others = (each.weapon for each in rest or () if not unusable(fight, actor, each.weapon))
        take_in_hand(fight, it, swing.weapon, *others)
    return attack


def stand_ins() -> list[type[AttackDeed]]:
    """The deeds that can replace a charge's attack or an attack of opportunity."""
    kinds = (ACTIONS[verb] for verb in ACTIONS.tagged("stand-in"))
    return [kind for kind in kinds if issubclass(kind, AttackDeed)]


def stand_in(instead: str) -> AttackDeed:
    """The maneuver that replaces a charge's attack or an attack of opportunity."""
    deed = action_of(msgspec.json.decode(instead))
    if not isinstance(deed, AttackDeed) or not deed.stands_in:
        raise Refused(f"{deed.title} cannot replace that attack.")
    return deed


class Stance(Deed, frozen=True, kw_only=True):
    """Declared once, before the turn's first attack. It commits the standard action to attacks."""

    cost = Cost.FREE
    declaration = True
    menu = "Stance"
    commits: ClassVar[bool] = True
    """False for one that also goes with a charge or any other action."""

    def hindrances(self, fight: Fight) -> Iterator[str]:
        it, turn = profile(fight, self.actor), turn_of(fight, self.actor)
        if self.verb in turn.done:
            yield f"{it} has already declared {self.title} this turn."
        elif turn.attacks or "charge" in turn.done:
            yield f"{self.title} must be declared before the turn’s first attack."
        elif self.commits and (why := unaffordable(fight, it, Cost.ATTACK)):
            yield why

    def perform(self, fight: Fight) -> None:
        if self.commits:
            spend(fight, self.actor, standard=True, attacking=True)
        super().perform(fight)


class TradeOff(Stance, frozen=True, kw_only=True):
    """A stance that buys something with a penalty on attacks."""

    per: ClassVar[int] = 1
    """The penalty comes in steps of this size."""
    buys: ClassVar[str] = ""
    """Two stances that name the same thing exclude each other in a turn."""
    melee_only: ClassVar[bool] = False

    penalty: int

    def most(self, fight: Fight) -> int:
        raise NotImplementedError

    def hindrances(self, fight: Fight) -> Iterator[str]:
        it, penalty, most = profile(fight, self.actor), abs(self.penalty), self.most(fight)
        if not penalty:
            raise Refused(f"{self.title} needs a penalty.")
        yield from super().hindrances(fight)
        if penalty % self.per:
            yield f"{self.title} takes its penalty in steps of {self.per}."
        if penalty > most:
            yield f"{it} can take at most −{most // self.per * self.per} for {self.title}."
        if self.melee_only and all(weapon.ranged for weapon in it.weapons or [Weapon("")]):
            yield f"{self.title} is for melee, and {it} has only ranged attacks."
        for other in _declared(fight, it.id):
            if self.buys and other.buys == self.buys and other is not type(self):
                yield f"{self.title} cannot be combined with {other.title}."


def _declared(fight: Fight, id: Id) -> list[type[TradeOff]]:
    kinds = (ACTIONS.get(verb) for verb in turn_of(fight, id).done)
    return [kind for kind in kinds if kind and issubclass(kind, TradeOff)]

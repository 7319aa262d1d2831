"""Turning and rebuking, of the undead and of whatever a domain adds."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct

from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.engine.wording import Secret
from tracker.grid.squares import FEET_PER_SQUARE, Space
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.creature import PARTY
from tracker.model.dice import Dice
from tracker.model.effect import Effect, flagged
from tracker.model.record import Id, in_order_made
from tracker.model.sheet import Sheet
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.compulsions import FLEES
from tracker.rules.attacks.resolve import ATTACK_OVER
from tracker.rules.casting.control import CONTROLLED
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.checks import ability_check
from tracker.rules.creature.effects import (
    add_effect,
    after_rounds,
    end_effects,
    end_openly,
    turn_hostile,
)
from tracker.rules.creature.holdings import IMPLIED, gains, listed_on
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.sides import allied
from tracker.rules.creature.stacking import stack
from tracker.rules.features import Feature, Has
from tracker.rules.harm.damage import kill
from tracker.rules.movement.walking import UNDERFOOT, Treading
from tracker.rules.space.ground import ground, near
from tracker.rules.space.threat import distance
from tracker.srd.classes.gifts import MINUTE, magical_feature

RANGE, TOO_NEAR = 60, 10
UNDEAD_POOL = "turn or rebuke undead"
_TURNED, _REBUKED, _COMMANDED, _BOLSTERED = "turned", "rebuked", "commanded", "bolstered"

TURN_UNDEAD = magical_feature(
    "Turn undead", "The nearest undead within 60 ft flee for a minute, and weak ones are destroyed."
)
REBUKE_UNDEAD = magical_feature(
    "Rebuke undead",
    "The nearest undead within 60 ft cower for a minute, and weak ones are commanded. It can "
    "instead bolster them, or dispel their turning.",
    also=("command undead", "rebuke or command undead"),
)
TURN_RESISTANCE = Feature(
    "Turn resistance", "Counts as more Hit Dice against turning and rebuking.", kind="ability"
)
EXTRA_TURNING = Feature(
    "Extra Turning", "Four more turnings of each kind a day.", kind="feat", adds_up=True
)
IMPROVED_TURNING = Feature("Improved Turning", "Turns as if one level higher.", kind="feat")
gains("paladin", 4, TURN_UNDEAD)


@IMPLIED.add
def _channels(sheet: Sheet) -> Iterator[str]:
    """A neutral cleric turns, unless its sheet says that it rebukes."""
    if is_cleric(sheet) and {TURN_UNDEAD, REBUKE_UNDEAD}.isdisjoint(
        has.feature for has in listed_on(sheet)
    ):
        yield str(REBUKE_UNDEAD if sheet.alignment.endswith("E") else TURN_UNDEAD)


def is_cleric(sheet: Sheet) -> bool:
    """A monster that only casts as a cleric has none of the class's other gifts."""
    return "cleric" in sheet.classes or (sheet.caster_class == "cleric" and not sheet.type)


def turning_level(has: Has, it: Profile) -> int:
    classes = it.classes.get("cleric", 0) + max(0, it.classes.get("paladin", 0) - 3)
    printed = has.amount * (has.choice == "level")
    return printed or classes or it.caster_level or it.hit_dice


def turnings_a_day(it: Profile) -> int:
    extra = it.having(EXTRA_TURNING)
    return max(0, 3 + it.modifier("cha")) + 4 * (extra.amount if extra else 0)


def _resistance(it: Profile) -> int:
    return has.amount if (has := it.having(TURN_RESISTANCE)) else 0


def _hit_dice(it: Profile) -> int:
    bolstered = (each.amount for each in it.effects if each.name == _BOLSTERED)
    return max([it.hit_dice + _resistance(it), *bolstered])


def _strongest(level: int, check: int) -> int:
    """The most Hit Dice that a check affects."""
    return level + max(-4, min(4, (check - 10) // 3))


def _leave(fight: Fight, it: Profile, name: str, source: Id, amount: int = 0) -> None:
    conditions = {_TURNED: (_TURNED,), _REBUKED: ("cowering",)}.get(name, ())
    flags = {_TURNED: (_TURNED, FLEES), _COMMANDED: (_COMMANDED, *CONTROLLED)}.get(name, ())
    ends = None if name == _COMMANDED else after_rounds(fight, MINUTE)
    end_effects(fight, it.id, name)
    effect = partial(Effect, on=it.id, name=name, source=source, amount=amount, ends=ends)
    add_effect(fight, effect(conditions=conditions, flags=flags))
    ours = fight.creature(source).side == PARTY
    fight.log("{} is {}.", it.creature, name, secret=not (conditions or ours))


class Turning(Struct, frozen=True):
    """One creature's way of turning one kind of creature."""

    cleric: Profile
    level: int
    kind: str = "undead"

    def _level(self) -> int:
        lent = self.cleric.total("turning level") * (self.kind == "undead")
        return self.level + lent + bool(self.cleric.having(IMPROVED_TURNING))

    def _check(self, fight: Fight) -> Breakdown:
        it, undead = profile(fight, self.cleric.id), self.kind == "undead"
        learned = Modifier(2 * (it.ranks("knowledge (religion)") >= 5), "Knowledge (religion)")
        return ability_check(it, "cha", *([learned, *it.modifiers("turning")] if undead else []))

    def _reaches(self, fight: Fight, it: Profile) -> bool:
        cleric = self.cleric
        return (
            self.kind in it.kinds
            and not (it.dead or immunity(it, "turning"))
            and distance(cleric, it) <= RANGE
            and ground(fight).line_of_effect(cleric.space, it.space)
        )

    def _roll(
        self, fight: Fight, wanted: Callable[[Profile], object], open_to: Callable[..., bool]
    ) -> Iterator[tuple[Profile, int]]:
        """Those whom an attempt affects, nearest first, each with the check's result."""
        cleric, level = self.cleric, self._level()
        check = fight.roll(Ask(cleric.id, "turning check", bonus=partial(self._check, fight)))
        most = _strongest(level, check.total)
        told = Secret(f": {check}, for up to {most} Hit Dice each")
        fight.log("{} makes a turning check{}.", cleric.creature, told, working=check.working)
        around = near(fight, cleric.space, RANGE // FEET_PER_SQUARE)
        found = [it for it in around if self._reaches(fight, it) and wanted(it)]
        found = [it for it in found if open_to(it, most, check.total)]
        found.sort(key=lambda it: (distance(cleric, it), in_order_made(it.id)))
        left, affected = self._damage(fight, found) if found else 0, False
        for id in filter(fight.exists, [it.id for it in found]):
            if _hit_dice(it := profile(fight, id)) <= left:
                left, affected = left - _hit_dice(it), True
                yield it, check.total
        if not affected:
            fight.log("It affects nothing.", secret=True)

    def _damage(self, fight: Fight, found: list[Profile]) -> int:
        """A player is not asked to roll against only what the party cannot see."""
        it = self.cleric
        roller = it.id if any(fight.in_sight(each.creature) for each in found) else ""
        bonus = stack("Turning", [Modifier(self._level(), "level"), it.ability_term("cha")])
        result = fight.roll(Ask(roller, "turning damage", Dice(2, 6), lambda: bonus))
        fight.log("Turning damage: {} Hit Dice.", result, secret=True, working=result.working)
        return result.total

    def _overcomes(self, fight: Fight, it: Profile, *, rebuking: bool) -> bool:
        """Whether it is worth spending the attempt on."""
        done = any(each.name == (_REBUKED if rebuking else _TURNED) for each in it.effects)
        friend = rebuking and allied(fight, self.cleric.creature, it.creature)
        return not (done or friend or it.id == self.cleric.id)

    def _is_feeble(self, it: Profile) -> bool:
        return 2 * _hit_dice(it) <= self._level()

    def turn(self, fight: Fight, use: Use, *, greater: bool = False) -> None:
        wanted = partial(self._overcomes, fight, rebuking=False)
        for it, check in self._roll(fight, wanted, _within_the_check):
            if greater or self._is_feeble(it):
                fight.log("{} is destroyed.", it.creature)
                kill(fight, it.id)
            else:
                _leave(fight, it, _TURNED, use.user, check)
        turn_hostile(fight, use.user)

    def rebuke(self, fight: Fight, use: Use) -> None:
        """What it has no room left to command is only rebuked."""
        wanted = partial(self._overcomes, fight, rebuking=True)
        for it, _ in self._roll(fight, wanted, _within_the_check):
            bonds = (e for e in fight.filed(Effect, flagged(_COMMANDED)) if e.source == use.user)
            servants = (profile(fight, each.on) for each in bonds)
            led = sum(each.hit_dice for each in servants if self._leads(each))
            fits = self._is_feeble(it) and led + it.hit_dice <= self._level()
            _leave(fight, it, _COMMANDED if fits else _REBUKED, use.user)
        turn_hostile(fight, use.user)

    def _leads(self, servant: Profile) -> bool:
        return self.kind in servant.kinds and not servant.dead

    def bolster(self, fight: Fight, use: Use) -> None:
        def friend(it: Profile) -> bool:
            return allied(fight, self.cleric.creature, it.creature)

        for it, check in self._roll(fight, friend, lambda it, most, _: it.hit_dice < most):
            most = _strongest(self._level(), check) + _resistance(it)
            _leave(fight, it, _BOLSTERED, use.user, most)

    def dispel(self, fight: Fight, use: Use) -> None:
        def beaten(it: Profile, most: int, check: int) -> bool:
            return all(each.amount <= check for each in _turnings_on(it))

        for it, _ in self._roll(fight, _turnings_on, beaten):
            for effect in _turnings_on(it):
                end_openly(fight, effect)

    def turns(self, name: str, pool: str) -> Usable:
        uses = turnings_a_day(self.cleric)
        return Usable(self.turn, name=name, pool=pool, per_day=uses)

    def rebukes(self, whom: str, pool: str) -> Iterator[Usable]:
        power = partial(Usable, pool=pool, per_day=turnings_a_day(self.cleric))
        yield power(self.rebuke, name=f"rebuke {whom}")
        yield power(self.bolster, name=f"bolster {whom}")


def _within_the_check(it: Profile, most: int, check: int) -> bool:
    return _hit_dice(it) <= most


def _turnings_on(it: Profile) -> list[Effect]:
    return [each for each in it.effects if _TURNED in each.conditions]


@usable(TURN_UNDEAD)
def _turn_undead(has: Has, it: Profile) -> Usable:
    return Turning(it, turning_level(has, it)).turns("turn undead", UNDEAD_POOL)


@usable(REBUKE_UNDEAD)
def _rebuke_undead(has: Has, it: Profile) -> Iterator[Usable]:
    turning = Turning(it, turning_level(has, it))
    yield from turning.rebukes("undead", UNDEAD_POOL)
    uses = turnings_a_day(it)
    yield Usable(turning.dispel, name="dispel turning", pool=UNDEAD_POOL, per_day=uses)


def _turned_by(fight: Fight, id: Id) -> list[Effect]:
    return [each for each in fight.filed(Effect, flagged(_TURNED)) if each.source == id]


@UNDERFOOT.during(Treading.TURNED)
def _approach(fight: Fight, id: Id, left: Space) -> bool:
    """Whatever its turner comes up to takes heart."""
    for effect in _turned_by(fight, id):
        it, cleric = profile(fight, effect.on), profile(fight, id)
        if it.creature.at and distance(it, cleric, left) > distance(it, cleric) <= TOO_NEAR:
            end_openly(fight, effect)
    return False


@ATTACK_OVER.add
def _struck_at_close_quarters(fight: Fight, attack: Attack) -> None:
    for effect in _turned_by(fight, attack.attacker):
        it, cleric = profile(fight, effect.on), profile(fight, attack.attacker)
        if it.id == attack.target and (not attack.weapon.ranged or distance(it, cleric) < TOO_NEAR):
            end_openly(fight, effect)


ONLY_WITH = "cleric", _TURNED

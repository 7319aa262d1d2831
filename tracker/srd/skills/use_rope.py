"""Tying up a captive with Use Rope or manacles, and getting out of them."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.action import Who
from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.errors import Refused
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.effect import Effect
from tracker.model.encounter import Clock
from tracker.model.record import Id
from tracker.rules.attacks.opportunity import provoke
from tracker.rules.casting.passing_time import end_turn_effects, pass_time, reasons_to_wait
from tracker.rules.creature.checks import (
    ability_check,
    ask_skill,
    log_outcome,
    meets,
    skill_bonus,
    synergies,
)
from tracker.rules.creature.effects import (
    add_effect,
    effects_named,
    end_effect,
    end_effects,
    end_of_next_round,
)
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.space.ground import creatures_in
from tracker.rules.space.threat import adjacent
from tracker.rules.turns.economy import Cost, Deed, require_another, unaffordable

TIED = "tied up"
"""The name of the effect. Its amount is the binder's check."""
_SILK = "in silk rope"
_MINUTE = 10
_IRONS, _FINE_IRONS = "in manacles", "in masterwork manacles"
_BURST_DC = {_SILK: 24, _IRONS: 26, _FINE_IRONS: 28}
_HEMP_BURST_DC = 23
_SLIP_DC = {_IRONS: 30, _FINE_IRONS: 35}
MANACLED = "manacled"


def _ropes(it: Profile) -> Effect | None:
    return next(
        (each for each in it.effects if each.name in (TIED, MANACLED) and each.conditions), None
    )


def _around(fight: Fight, id: Id) -> list[Profile]:
    if not id or not (it := profile(fight, id)).creature.at:
        return []
    x, y, side = it.space
    return [each for each in creatures_in(fight, x - 1, y - 1, x + side, y + side) if each.id != id]


def _is_subdued(it: Profile) -> bool:
    return not it.dead and (it.helpless or it.is_("pinned"))


def _works_a_minute(fight: Fight, id: Id, task: str, captive: Id, *, now: bool) -> bool:
    """Do a round of a minute's task, or all of it when no fight is on. True once it is done.

    A round that is missed loses the work so far.
    """
    if now:
        return True
    if not any(reasons_to_wait(fight)):
        if fight.one(Clock).started:
            end_turn_effects(fight)
        fight.log("A minute passes.")
        pass_time(fight, _MINUTE)
        return fight.exists(id) and fight.exists(captive)
    earlier = (each.amount for each in effects_named(fight, id, task) if each.against == captive)
    rounds = max(earlier, default=0) + 1
    end_effects(fight, id, task)
    if rounds < _MINUTE:
        ends = end_of_next_round(fight)
        add_effect(fight, Effect(on=id, name=task, against=captive, amount=rounds, ends=ends))
        fight.log("{} is {}: round {} of {}.", fight.creature(id), task, rounds, _MINUTE)
    return rounds == _MINUTE


class _Restrain(Deed, frozen=True, kw_only=True):
    menu = "Other"
    cost = Cost.FULL_ROUND

    target: Who

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return any(_is_subdued(each) and not _ropes(each) for each in _around(fight, actor))

    def prepares(self, fight: Fight) -> bool:
        return True

    def hindrances(self, fight: Fight) -> Iterator[str]:
        require_another(fight, self.actor, self.target)
        it, captive = profile(fight, self.actor), profile(fight, self.target)
        if _ropes(captive):
            raise Refused(f"{captive} is tied up already.")
        if not (captive.helpless or captive.is_("pinned")):
            yield f"{captive} must be helpless or pinned."
        if it.type in ("animal", "ooze", "vermin"):
            yield f"{it} has no hands for that."
        if captive.is_("incorporeal") or captive.swarm:
            yield f"No bonds hold {captive}."
        if not adjacent(fight, it, captive):
            yield f"{it} is not next to {captive}."


class Manacle(_Restrain, frozen=True, kw_only=True):
    """Lock manacles on a helpless or pinned neighbour, who is then helpless until it gets free.

    Slipping them is DC 30 and breaking them DC 26, or 35 and 28 for `masterwork` ones.
    """

    verb = "manacle"
    title = "Manacle"

    masterwork: bool = False

    def hindrances(self, fight: Fight) -> Iterator[str]:
        yield from super().hindrances(fight)
        if (captive := profile(fight, self.target)).size not in (
            "small",
            "medium",
            "large",
            "huge",
        ):
            yield f"Only specially made manacles hold {captive}."

    def carry_out(self, fight: Fight) -> None:
        if not provoke(fight, self.actor, "locks manacles").stopped:
            fight.log("{} manacles {}.", fight.creature(self.actor), fight.creature(self.target))
            kind = _FINE_IRONS if self.masterwork else _IRONS
            irons = Effect(on=self.target, name=MANACLED, conditions=("helpless",), flags=(kind,))
            add_effect(fight, replace(irons, amount=_SLIP_DC[kind]))


class Tie(_Restrain, frozen=True, kw_only=True):
    """Tie up a helpless or pinned neighbour, who is then helpless until it gets free.

    Your Use Rope check, at +10, is the DC to slip out; `silk` rope adds 2. It takes a minute,
    which in a fight is ten full-round actions running. `now` skips the wait.
    """

    verb = "tie"
    title = "Tie up"

    silk: bool = False
    now: bool = False

    def carry_out(self, fight: Fight) -> None:
        id, subdued = self.actor, _is_subdued(profile(fight, self.target))
        if provoke(fight, id, "ties a knot").stopped:
            return
        if not _works_a_minute(fight, id, "tying knots", self.target, now=self.now):
            return
        if subdued and not _is_subdued(captive := profile(fight, self.target)):
            what = "dies" if captive.dead else "recovers"
            fight.log("{} {} before the knots are done.", captive.creature, what)
            return
        terms = (
            Modifier(10, "binding"),
            Modifier(2 * self.silk, "silk rope", "circumstance"),
            *synergies(profile(fight, id), "escape artist"),
        )
        knots = fight.roll(ask_skill(fight, id, "use rope", None, *terms))
        fight.log("{} ties up {}.", fight.creature(id), fight.creature(self.target))
        fight.log("Use Rope check: {}.", knots, secret=True, working=knots.working)
        ropes = Effect(
            on=self.target,
            name=TIED,
            conditions=("helpless",),
            flags=(_SILK,) * self.silk,
            amount=max(0, knots.total),
        )
        add_effect(fight, ropes)


class Untie(Deed, frozen=True, kw_only=True):
    """Untie or cut the ropes of a neighbour who is tied up, or unlock its manacles. It provokes."""

    verb = "untie"
    title = "Untie"
    menu = "Other"
    cost = Cost.FULL_ROUND

    target: Who

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return any(map(_ropes, _around(fight, actor)))

    def prepares(self, fight: Fight) -> bool:
        return True

    def hindrances(self, fight: Fight) -> Iterator[str]:
        require_another(fight, self.actor, self.target)
        it, captive = profile(fight, self.actor), profile(fight, self.target)
        if not _ropes(captive):
            raise Refused(f"{captive} is not tied up.")
        if not adjacent(fight, it, captive):
            yield f"{it} is not next to {captive}."

    def carry_out(self, fight: Fight) -> None:
        if not provoke(fight, self.actor, "unties a knot").stopped:
            fight.log("{} unties {}.", fight.creature(self.actor), fight.creature(self.target))
            for name in TIED, MANACLED:
                end_effects(fight, self.target, name)


def _but_for_the_ropes(fight: Fight, id: Id) -> Profile:
    it = profile(fight, id)
    return it.supposing(effects=[each for each in it.effects if each.name not in (TIED, MANACLED)])


class Struggle(Deed, frozen=True, kw_only=True):
    """Slip out of ropes: a minute's work, then Escape Artist against the binder's Use Rope.

    `now` skips the wait. To `burst` them takes a round and a Strength check: DC 23, or 24 for silk.
    Manacles take the same two ways out, at their own DCs.
    """

    verb = "struggle"
    title = "Struggle out of bonds"
    menu = "Move"
    cost = Cost.FULL_ROUND

    burst: bool = False
    now: bool = False

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return bool(actor and _ropes(profile(fight, actor)))

    def prepares(self, fight: Fight) -> bool:
        return True

    def objections(self, fight: Fight) -> Iterator[str]:
        """The ropes themselves are no objection."""
        it, loose = profile(fight, self.actor), _but_for_the_ropes(fight, self.actor)
        if not _ropes(it):
            raise Refused(f"{it} is not tied up.")
        for objection in super().objections(fight):
            if loose.unable or objection != f"{it} is {it.unable}.":
                yield objection
            elif reason := unaffordable(fight, loose, self.cost):
                yield reason

    def carry_out(self, fight: Fight) -> None:
        id = self.actor
        ready = self.burst or _works_a_minute(fight, id, "working loose", id, now=self.now)
        if not (ready and (ropes := _ropes(profile(fight, id)))):
            return
        burst_dc = (
            max((_BURST_DC.get(each, 0) for each in ropes.flags), default=0) or _HEMP_BURST_DC
        )
        dc = burst_dc if self.burst else ropes.amount
        purpose = "Strength check" if self.burst else "Escape Artist check"
        result = fight.roll(
            Ask(id, purpose, bonus=lambda: self._bonus(fight), against=lambda: difficulty(dc))
        )
        log_outcome(fight, result, meets(result))
        if meets(result):
            bonds = "ropes" if ropes.name == TIED else "manacles"
            fight.log("{} gets free of the {}.", fight.creature(id), bonds)
            end_effect(fight, ropes)

    def _bonus(self, fight: Fight) -> Breakdown:
        it = _but_for_the_ropes(fight, self.actor)
        if self.burst:
            return ability_check(it, "str")
        return skill_bonus(it, "escape artist", *synergies(it, "use rope"))

"""The ways of finding the prize, and the warning when they come down to one roll."""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from msgspec.structs import replace

from tracker.engine.action import Action, Suggest, Who
from tracker.engine.fight import Fight
from tracker.engine.wording import Secret
from tracker.errors import Refused, within
from tracker.house.stakes.factions import Side, faction
from tracker.house.stakes.knowledge import (
    PrizeName,
    holding_side,
    knows,
    learn,
    part_id,
    prize_called,
    prizes,
    the_prize,
)
from tracker.house.stakes.progressions import alert
from tracker.house.stakes.text import phrase, required, stopped
from tracker.model import limits
from tracker.model.breakdown import Breakdown
from tracker.model.creature import PARTY
from tracker.model.record import Id
from tracker.model.stakes import Method, MethodKind, Prize
from tracker.rules.creature.checks import ask_skill, meets, numbers
from tracker.rules.creature.naming import clean_name, folded
from tracker.rules.creature.profile import profile
from tracker.rules.creature.stacking import difficulty

ONLY_WITH = (Method,)

MethodName = Annotated[
    str, Suggest(lambda fight, _: dict.fromkeys(m.name for m in fight.all(Method)), closed=True)
]

USUAL_TALLY = 3
_GOLD = re.compile(r"\b([0-9]{1,3}(?:,[0-9]{3})?|[0-9]{1,6}) ?gp\b", re.IGNORECASE)


def method_id(prize: Id, name: str) -> Id:
    return part_id(prize, f"method:{folded(name)}")


def methods_of(fight: Fight, prize: Id) -> list[Method]:
    return [method for method in fight.all(Method) if method.prize == prize]


def _method(fight: Fight, name: str, prize: str) -> Method:
    """With no prize named, the first that has a method of that name."""
    among = [prize_called(fight, prize)] if prize else prizes(fight)
    method = next(
        filter(None, (fight.get(Method, method_id(each.id, name)) for each in among)), None
    )
    if method is None:
        raise Refused(f"There is no method called “{name}”.")
    return method


def is_spent(method: Method, side: str) -> bool:
    return method.kind == "once" and side in method.tries


def _foiled(fight: Fight, method: Method, side: str) -> bool:
    prize = the_prize(fight, method.prize)
    return prize.cloaked and not method.pierces and holding_side(fight, prize.where) != side


def chokepoint(fight: Fight, id: Id) -> str:
    """A warning when the party could be left with no way to the prize, or already has none."""
    prize = the_prize(fight, id)
    left = [
        m for m in methods_of(fight, id) if not (is_spent(m, PARTY) or _foiled(fight, m, PARTY))
    ]
    if prize.where.fate or len(left) > 1 or any(m.kind != "once" for m in left):
        return ""
    if left:
        return (
            f"One failed check could strand the party: “{left[0].name}” is their only way to find "
            f"{prize.name}. Add another method, or make it repeatable."
        )
    if knows(prize, PARTY) or prize.in_plain_sight:
        return ""
    cloak = " that pierces its cloak" * prize.cloaked
    return f"The party has no way to find {prize.name}. Add a method{cloak}."


def warn_of_chokepoint(fight: Fight, id: Id) -> None:
    if warning := chokepoint(fight, id):
        fight.log("{}", warning, secret=True)


def how_guarded(fight: Fight, prize: Prize) -> str:
    side = holding_side(fight, prize.where)
    return faction(fight, side).guards if side else prize.guard


class SetMethod(Action, frozen=True, kw_only=True):
    """Add a way to find the prize, or rewrite the one of that name."""

    verb = "method"
    title = "Way to find the prize"
    edit = True
    typed = False

    name: str
    kind: MethodKind
    skill: str = "search"
    dc: int = 15
    cost: str = ""
    needs: int | None = None
    guards: bool = False
    alerts: Side = ""
    pierces: bool = False
    prize: PrizeName = ""

    def perform(self, fight: Fight) -> None:
        prize = prize_called(fight, self.prize).id
        if self.needs is not None and self.kind != "tally":
            raise Refused("Only a tally needs a number of successes.")
        name, needs = clean_name(self.name), USUAL_TALLY if self.needs is None else self.needs
        old = fight.get(Method, method_id(prize, name))
        method = Method(
            id=method_id(prize, name),
            name=name,
            prize=prize,
            pierces=self.pierces,
            kind=self.kind,
            skill=required(self.skill, "Name the skill to check.").lower(),
            dc=within(self.dc, 0, limits.NUMBER, "The DC"),
            cost=phrase(self.cost),
            needs=within(needs, 1, 100, "A tally’s successes") if self.kind == "tally" else 1,
            reveals_guard=self.guards,
            alerts=self.alerts,
        )
        fight.put(replace(method, tries=old.tries, successes=old.successes) if old else method)
        fight.log("A way to find the prize: {}.", name, secret=True)
        warn_of_chokepoint(fight, prize)


class RemoveMethod(Action, frozen=True, kw_only=True):
    """Strike out a way to find the prize."""

    verb = "method remove"
    title = "Remove a method"
    edit = True

    method: MethodName
    prize: PrizeName = ""

    def perform(self, fight: Fight) -> None:
        method = _method(fight, self.method, self.prize)
        fight.remove(method.id)
        warn_of_chokepoint(fight, method.prize)


class Find(Action, frozen=True, kw_only=True):
    """Search for the prize by one of its methods. The GM may give the outcome in place of a roll.

    A success may also reveal how the prize is guarded. A failure may alert a rival, and so may an
    automatic method. A cost in gp is added to the searcher's gold spent.
    """

    verb = "find prize"
    title = "Search for the prize"
    menu = "Prize"

    actor: Who
    method: MethodName
    outcome: Literal["success", "failure"] | None = None
    prize: PrizeName = ""

    @classmethod
    def relevant(cls, fight: Fight, actor: str) -> bool:
        return bool(fight.count(Method))

    def objections(self, fight: Fight) -> Iterator[str]:
        method, searcher = _method(fight, self.method, self.prize), profile(fight, self.actor)
        if is_spent(method, searcher.creature.side):
            yield f"“{method.name}” can be tried only once by each side."
        if searcher.unable:
            yield f"{searcher} is {searcher.unable}."

    def perform(self, fight: Fight) -> None:
        side = fight.creature(self.actor).side
        found = self._check(fight, _method(fight, self.method, self.prize), side == PARTY)
        method = _method(fight, self.method, self.prize)
        self._pay(fight, method, side == PARTY)
        count = method.successes.get(side, 0) + found
        done = count >= method.needs
        tries = method.tries | {side: method.tries.get(side, 0) + 1}
        # A finished tally starts again, since the prize may be lost again.
        successes = method.successes | {side: 0 if done else count}
        fight.put(replace(method, tries=tries, successes=successes))
        prize = the_prize(fight, method.prize)
        if found and method.reveals_guard and (guard := how_guarded(fight, prize)):
            fight.put(replace(prize, guard_known=prize.guard_known | {side: guard}))
            fight.log("How {} is guarded: {}", prize.name, stopped(guard), secret=side != PARTY)
        if done:
            words = (
                "{} learns where {} is.",
                fight.creature(self.actor),
                learn(fight, prize.id, side).name,
            )
            fight.log(*words, secret=side != PARTY)
        elif method.kind == "tally":
            tally = "{}: {} of {} successes.", method.name, count, method.needs
            fight.log(*tally, secret=side != PARTY)
        if method.alerts not in ("", side) and (not found or method.kind == "automatic"):
            alert(fight, method.alerts, side)
        if side == PARTY and not done and fight.get(Prize, prize.id):
            warn_of_chokepoint(fight, prize.id)

    def _check(self, fight: Fight, method: Method, told: bool) -> bool:
        found, roll = self.outcome != "failure", Secret("")
        working: Iterable[Breakdown] = ()
        if not self.outcome and method.kind != "automatic":
            ask = ask_skill(fight, self.actor, method.skill, difficulty(method.dc))
            with fight.doing("{}", Secret(method.name, method.name if told else "")):
                result = fight.roll(ask)
            found, roll, working = meets(result), numbers(result), result.working
        if found and not self.outcome and _foiled(fight, method, fight.creature(self.actor).side):
            found, roll = False, Secret(f"{roll.text}, since it is cloaked")
        outcome = "succeeds" if found else "fails"
        words = "{} tries “{}” and {}{}.", fight.creature(self.actor), method.name, outcome, roll
        fight.log(*words, secret=not told, working=working)
        return found

    def _pay(self, fight: Fight, method: Method, told: bool) -> None:
        if method.cost:
            fight.log("It costs {}", stopped(method.cost), secret=not told)
        if gold := _GOLD.search(method.cost):
            spent = fight.creature(self.actor).gold_spent + int(gold[1].replace(",", ""))
            fight.update(self.actor, gold_spent=spent)

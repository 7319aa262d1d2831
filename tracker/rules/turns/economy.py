"""What a turn holds, and the deeds that spend it."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import Any, ClassVar

from tracker.engine.action import Action, Who
from tracker.engine.fight import Fight
from tracker.engine.hook import Hook, Precedence, joined
from tracker.errors import Refused
from tracker.model.encounter import Clock, Turn
from tracker.model.record import Id
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.features import Feature, Has, with_precedence
from tracker.rules.harm.damage import lose_hit_point


class Cost(StrEnum):
    FREE = "free"
    SWIFT = "swift"
    MOVE = "move"
    STANDARD = "standard"
    FULL_ROUND = "full-round"
    ATTACK = "one attack"


FORBIDS: Hook[[Fight, "Deed"], Iterable[str]] = Hook()
"""Objections to a deed from rules that it knows nothing of."""
ACTING: Hook[[Fight, "Deed"], None] = Hook()
"""A deed begins."""
ACTED: Hook[[Fight, "Deed", Cost], None] = Hook()
"""A deed has been carried out, at some cost."""

SINGLE_ACTIONS = "limited to single actions"
"""The flag of a creature that by its nature has one standard or move action a turn."""


def turn_of(fight: Fight, id: Id) -> Turn:
    """A creature's turn so far. Off its turn, a fresh one."""
    turn = fight.one(Turn)
    return turn if turn.of == id else Turn()


def spend(fight: Fight, id: Id, **fields: Any) -> None:
    """What the GM forces off a creature's turn costs nobody anything."""
    if fight.one(Turn).of == id:
        fight.amend(Turn, **fields)


def acts_on_ready(fight: Fight, it: Profile) -> bool:
    """Whether what it does now is its readied action."""
    return Flag.READIED in it.flags and fight.one(Turn).of != it.id


def restriction(fight: Fight, it: Profile) -> str:
    """Why it has only one standard or move action, if so."""
    clock = fight.one(Clock)
    surprise = "in a surprise round" if clock.started and clock.round == 0 else ""
    readied = "acting on a readied action" if acts_on_ready(fight, it) else ""
    slow = SINGLE_ACTIONS if SINGLE_ACTIONS in it.flags else ""
    return it.flags.get(Flag.RESTRICTED, readied or surprise or slow)


def actions_left(fight: Fight, it: Profile) -> int:
    """How many of the turn's two actions are unspent. Either can be a move."""
    turn = turn_of(fight, it.id)
    if turn.full_round:
        return 0
    return max(0, (1 if restriction(fight, it) else 2) - turn.moves - turn.standard)


def unaffordable(fight: Fight, it: Profile, cost: Cost) -> str:
    """Why the turn has no room for something, if it has none."""
    turn, left, restricted = turn_of(fight, it.id), actions_left(fight, it), restriction(fight, it)
    if cost is Cost.SWIFT and it.creature.immediate_used:
        return f"{it} has no swift or immediate action left."
    if cost in (Cost.FREE, Cost.SWIFT) or (
        cost is Cost.ATTACK and turn.attacking and not turn.attacks
    ):
        return ""
    if cost is Cost.ATTACK and turn.attacking:
        if not turn.swings:
            return f"{it} has no attack left this turn."
        if turn.swings_paid:
            return ""
        cost, left = Cost.FULL_ROUND, 0 if turn.moves else 2
    if cost is Cost.FULL_ROUND and restricted:
        return f"{it} is {restricted}, so cannot take a full-round action."
    if cost is Cost.FULL_ROUND and left < 2:
        return f"{it} has already acted or moved, so cannot take a full-round action."
    if not left:
        return f"{it} has no action left this turn."
    if turn.standard and cost in (Cost.STANDARD, Cost.ATTACK):
        return f"{it} has already used or committed the standard action."
    return ""


def pay(fight: Fight, id: Id, cost: Cost) -> None:
    turn = turn_of(fight, id)
    match cost:
        case Cost.SWIFT:
            fight.update(id, immediate_used=True)
        case Cost.MOVE:
            spend(fight, id, moves=turn.moves + 1, feet_left=0)
        case Cost.STANDARD:
            spend(fight, id, standard=True)
        case Cost.FULL_ROUND:
            spend(fight, id, standard=True, full_round=True)
        case Cost.ATTACK:
            full = turn.full_round or (turn.attacks > 0 and not turn.swings_paid)
            spend(
                fight, id, standard=True, attacking=True, attacks=turn.attacks + 1, full_round=full
            )


def strain(fight: Fight, before: Profile) -> None:
    """A disabled creature that exerts itself loses a hit point afterwards."""
    if before.is_("disabled") and profile(fight, before.id).creature.hp <= 0:
        lose_hit_point(fight, before.id, "from the effort")


def stopped(before: Profile, now: Profile) -> bool:
    """Whether a reaction has put a creature out of action. One forced to act stays going."""
    return bool(now.unable and now.unable != before.unable) or now.creature.at is None


def require_another(fight: Fight, actor: Id, target: Id) -> None:
    if actor == target:
        raise Refused(f"Choose a target other than {fight.creature(actor)}.")


class Deed(Action, frozen=True, kw_only=True):
    """What a creature does on its turn. A subclass gives `hindrances` and `carry_out`."""

    cost: ClassVar[Cost]
    declaration: ClassVar[bool] = False
    """It only shapes other deeds, and is no action in itself."""
    on_turn_only: ClassVar[bool] = False
    """It cannot be a readied action."""
    travels: ClassVar[bool] = False
    """It covers ground, which a 5-foot step rules out."""
    needs: ClassVar[Feature | None] = None
    """Only a creature that has this is offered it."""
    doing: ClassVar[str] = ""
    """What a stop says that the creature does, where its title would read badly."""

    actor: Who

    @classmethod
    def declare_use(cls) -> None:
        if cls.needs:
            cls.needs.extend()
        if not cls.needs or cls.chooses_who():
            super().declare_use()

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return not cls.needs or bool(profile(fight, actor).having(cls.needs))

    def costs(self, fight: Fight) -> Cost:
        return self.cost

    def price(self) -> str:
        return self.cost

    def interrupts(self, fight: Fight) -> bool:
        return fight.exists(self.actor) and acts_on_ready(fight, profile(fight, self.actor))

    def prepares(self, fight: Fight) -> bool:
        """Whether it can also be done before the fight starts."""
        return False

    def hindrances(self, fight: Fight) -> Iterator[str]:
        """Objections beyond whose turn it is and what is left of it."""
        return iter(())

    def carry_out(self, fight: Fight) -> None:
        raise NotImplementedError

    def objections(self, fight: Fight) -> Iterator[str]:
        it, cost = profile(fight, self.actor), self.costs(fight)
        may_move = cost in (Cost.MOVE, Cost.FREE) and Flag.NO_ACTIONS not in it.flags
        if not fight.one(Clock).started and not self.prepares(fight):
            yield "The fight has not started."
        elif not fight.one(Clock).started:
            yield from [f"{it} is {it.unable}."] if it.unable else []
        elif acts_on_ready(fight, it) and (self.on_turn_only or self.cost is Cost.FULL_ROUND):
            yield f"{self.title} cannot be a readied action."
        elif fight.one(Turn).of != self.actor and not acts_on_ready(fight, it):
            yield f"It is not {it}’s turn."
        elif it.unable and not may_move:
            yield f"{it} is {it.unable}."
        elif reason := unaffordable(fight, it, cost):
            yield reason
        if self.needs and (lack := it.why_not(self.needs)):
            yield lack
        yield from sorted(joined(FORBIDS(fight, self)))
        yield from self.hindrances(fight)

    def perform(self, fight: Fight) -> None:
        it, cost = profile(fight, self.actor), self.costs(fight)
        ACTING(fight, self)
        spend(fight, it.id, done=(*turn_of(fight, it.id).done, self.verb))
        pay(fight, it.id, cost)
        if stopped(it, profile(fight, it.id)):
            return
        doing = f" {self.doing}" if self.doing else f": {self.title}"
        with fight.doing("{}{}", it.creature, doing):
            self.carry_out(fight)
        if cost in (Cost.STANDARD, Cost.FULL_ROUND, Cost.ATTACK):
            strain(fight, it)
        if fight.exists(it.id):
            ACTED(fight, self, cost)


@with_precedence(Precedence.SUBJECT)
def of_actor(fight: Fight, deed: Deed, *_: object) -> list[Has]:
    """The features of whoever does a deed, for `Feature.on`."""
    return own(fight, deed.actor)

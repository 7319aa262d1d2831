"""Starting the fight and running its order."""

from collections.abc import Iterator
from typing import Literal

from tracker.engine.action import Action, Who
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.model.creature import Creature
from tracker.model.effect import Effect
from tracker.model.encounter import Clock, Turn
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import add_effect, effects_named, end_effects, until_next_turn
from tracker.rules.turns.economy import Cost, Deed, turn_of
from tracker.rules.turns.order import beside, move_to, set_count
from tracker.rules.turns.rounds import FIGHT_BEGINS, advance, begin_round, end_turn, join_fight

DELAYING = "delaying"


class Start(Action, frozen=True, kw_only=True):
    """Roll initiative and begin. Everyone is flat-footed until their first turn, unless `alert`.

    If some creatures are marked as surprised, the others get a surprise round first.
    """

    verb = "start"
    title = "Start the fight"

    alert: bool = False

    def objections(self, fight: Fight) -> Iterator[str]:
        if fight.one(Clock).started:
            raise Refused("The fight has already started.")
        if not any(creature.at for creature in fight.all(Creature)):
            raise Refused("Add a creature before starting the fight.")
        return iter(())

    def perform(self, fight: Fight) -> None:
        for creature in fight.all(Creature):
            fight.update(creature.id, last_turn=None)
        fight.amend(Clock, started=True, alert=self.alert)
        with fight.doing("Initiative"):
            join_fight(fight, [creature.id for creature in fight.all(Creature)])
        surprised = {creature.surprised for creature in fight.all(Creature) if creature.at}
        FIGHT_BEGINS(fight)
        begin_round(fight, 0 if len(surprised) == 2 else 1)
        advance(fight, from_top=True)


class Next(Action, frozen=True, kw_only=True):
    """End this turn. The dead are skipped, and so is whoever has given up its turn."""

    verb = "next"
    title = "Next turn"

    def objections(self, fight: Fight) -> Iterator[str]:
        if not fight.one(Clock).started:
            raise Refused("The fight has not started. Use “start”.")
        return iter(())

    def perform(self, fight: Fight) -> None:
        end_turn(fight, fight.one(Turn).of)
        advance(fight)


class Delay(Deed, frozen=True, kw_only=True):
    """Wait, and act later in the round. The count on which it acts becomes its own."""

    verb = "delay"
    title = "Delay"
    menu = "Turn"
    key = "D"
    cost = Cost.FREE
    declaration = True
    on_turn_only = True

    def hindrances(self, fight: Fight) -> Iterator[str]:
        if turn_of(fight, self.actor).done:
            yield f"{fight.creature(self.actor)} has already begun to act, so cannot delay."

    def carry_out(self, fight: Fight) -> None:
        fight.log("{} delays.", fight.creature(self.actor))
        flags, until = (Flag.HOLDS_TURN,), until_next_turn(self.actor)
        add_effect(fight, Effect(on=self.actor, name=DELAYING, flags=flags, until=until))
        if fight.one(Turn).of == self.actor:
            advance(fight)


class Act(Action, frozen=True, kw_only=True):
    """Stop delaying: go ahead of the current creature if it has done nothing yet, or else next."""

    verb = "act"
    title = "Act now"
    menu = "Turn"

    actor: Who

    def objections(self, fight: Fight) -> Iterator[str]:
        creature = fight.creature(self.actor)
        if not fight.one(Clock).started or fight.one(Turn).of == self.actor or not creature.at:
            raise Refused(f"{creature} is not waiting to act.")
        if not effects_named(fight, self.actor, DELAYING):
            yield f"{creature} is not delaying."

    def perform(self, fight: Fight) -> None:
        clock, turn = fight.one(Clock), fight.one(Turn)
        ahead = not turn.done
        place = beside(fight, clock.place, ahead=ahead)
        end_effects(fight, self.actor, DELAYING)
        move_to(fight, self.actor, place)
        fight.update(self.actor, waiting=True)
        if not ahead:
            fight.log("{} will act next.", fight.creature(self.actor))
            return
        if turn.of:
            fight.update(turn.of, waiting=True)
        fight.amend(Clock, place=place)
        advance(fight)


class Initiative(Action, frozen=True, kw_only=True):
    """Set an initiative count. Whose turn it is does not change, and no timer ticks."""

    verb = "init"
    title = "Set initiative"
    menu = "Turn"
    edit = True

    actor: Who
    count: int

    def perform(self, fight: Fight) -> None:
        set_count(fight, self.actor, self.count)
        fight.log("{} is on initiative {}.", fight.creature(self.actor), self.count, secret=True)


class Reorder(Action, frozen=True, kw_only=True):
    """Put a creature just before or just after another in the order."""

    verb = "goes"
    title = "Move in the order"
    menu = "Turn"
    edit = True

    actor: Who
    where: Literal["before", "after"]
    target: Who

    def perform(self, fight: Fight) -> None:
        other = fight.creature(self.target)
        if other.place is None:
            raise Refused(f"{other} has no place in the order yet.")
        move_to(fight, self.actor, beside(fight, other.place, ahead=self.where == "before"))
        fight.log("{} goes {} {}.", fight.creature(self.actor), self.where, other, secret=True)


class Surprise(Action, frozen=True, kw_only=True):
    """Before the fight: it is unaware, and sits out the surprise round."""

    verb = "surprised"
    title = "Surprised"
    menu = "Turn"
    edit = True

    actor: Who

    def objections(self, fight: Fight) -> Iterator[str]:
        if fight.one(Clock).round:
            yield "The surprise round is over."

    def perform(self, fight: Fight) -> None:
        fight.log("{} is surprised.", fight.update(self.actor, surprised=True), secret=True)


class Aware(Action, frozen=True, kw_only=True):
    """Take back “surprised”."""

    verb = "not surprised"
    title = "Not surprised"
    menu = "Turn"
    edit = True

    actor: Who

    def objections(self, fight: Fight) -> Iterator[str]:
        if not fight.creature(self.actor).surprised:
            yield f"{fight.creature(self.actor)} is not surprised."

    def perform(self, fight: Fight) -> None:
        fight.log("{} is aware.", fight.update(self.actor, surprised=False), secret=True)

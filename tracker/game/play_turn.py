"""The action that plays suggested turns. It loads the planner only when it is performed."""

from collections.abc import Iterator

from tracker.engine.action import Action, Who
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.model.encounter import Clock, Turn
from tracker.model.ongoing import Command
from tracker.model.record import Id


def whose_turn(fight: Fight) -> Id:
    """The current creature. Refused where there is none."""
    if not fight.one(Clock).started:
        raise Refused("The fight has not started. Use “start”.")
    if not fight.one(Turn).of:
        raise Refused("It is nobody’s turn.")
    return fight.one(Turn).of


class PlayTurn(Action, frozen=True, kw_only=True):
    """Carry out a suggested turn and end it. With `group`, go on to the rest of its group."""

    verb = "play turn"
    title = "Suggested turn"
    typed = False

    creature: Who
    commands: tuple[Command, ...] | None = None
    """The suggestion that the GM was shown. With none, it is the best."""
    group: bool = False

    def objections(self, fight: Fight) -> Iterator[str]:
        if whose_turn(fight) != self.creature:
            raise Refused(f"It is not {fight.creature(self.creature)}’s turn.")
        return iter(())

    def perform(self, fight: Fight) -> None:
        from tracker.planner.playing import play_turns

        play_turns(fight, self.commands, group=self.group)

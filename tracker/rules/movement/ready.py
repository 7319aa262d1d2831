"""Ready, and any action that the tracker has no name for."""

from collections.abc import Iterator
from typing import Literal

from tracker.engine.action import Who
from tracker.engine.fight import Fight
from tracker.engine.wording import private
from tracker.model.effect import Effect
from tracker.model.encounter import Turn
from tracker.rules.attacks.base_actions import use_swing
from tracker.rules.attacks.opportunity import provoke
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import add_effect, end_effects, until_next_turn
from tracker.rules.creature.naming import clean_name
from tracker.rules.creature.profile import profile
from tracker.rules.movement.readied_action import READIED, waits_for
from tracker.rules.turns.economy import Cost, Deed
from tracker.rules.turns.pool import has_immediate


class Ready(Deed, frozen=True, kw_only=True):
    """Keep one standard, move or free action until a foe approaches, attacks, casts, moves or acts.

    The fight stops when that happens; with `other`, you say when. Until its next turn the creature
    can act at any moment, ahead of whatever is going on, and its initiative then moves just ahead
    of the creature it interrupted. If it did not move, it may take a 5-foot step first.
    """

    verb = "ready"
    title = "Ready"
    menu = "Turn"
    cost = Cost.STANDARD
    on_turn_only = True

    trigger: Literal["approaches", "attacks", "casts", "moves", "acts", "other"] = "other"
    target: Who = ""
    note: str = ""

    def carry_out(self, fight: Fight) -> None:
        id = self.actor
        usual = "on the GM’s call" if self.trigger == "other" else f"if a foe {self.trigger}"
        note = clean_name(self.note) if self.note.strip() else usual
        flags = Flag.READIED, Flag.HOLDS_TURN, waits_for(self.trigger)
        end_effects(fight, id, READIED)
        add_effect(
            fight,
            Effect(
                on=id,
                name=READIED,
                source=self.target,
                note=note,
                flags=flags,
                until=until_next_turn(id),
            ),
        )
        creature = fight.creature(id)
        fight.log("{} readies an action{}.", creature, private(creature, f": {note}"))


class OtherAction(Deed, frozen=True, kw_only=True):
    """Anything else: say what kind of action it takes, whether it provokes, and what it is.

    An immediate action can be taken on anyone's turn.
    """

    verb = "other"
    title = "Another action"
    menu = "Turn"
    cost = Cost.STANDARD

    kind: Literal["standard", "move", "full-round", "attack", "swift", "immediate", "free"]
    what: str = ""
    provokes: bool = False

    def price(self) -> str:
        return self.kind

    def costs(self, fight: Fight) -> Cost:
        return {"attack": Cost.ATTACK, "immediate": Cost.SWIFT}.get(self.kind) or Cost(self.kind)

    def interrupts(self, fight: Fight) -> bool:
        return self.kind == "immediate" or super().interrupts(fight)

    def objections(self, fight: Fight) -> Iterator[str]:
        it = profile(fight, self.actor)
        if self.kind != "immediate":
            yield from super().objections(fight)
        elif it.unable:
            yield f"{it} is {it.unable}."
        elif not has_immediate(it):
            yield f"{it} is flat-footed, or has no swift or immediate action left."

    def carry_out(self, fight: Fight) -> None:
        creature = fight.creature(self.actor)
        what = f": {clean_name(self.what)}" if self.what.strip() else ""
        if self.kind == "attack" and fight.one(Turn).of == self.actor:
            use_swing(fight, self.actor, self.actor)
        if self.provokes and provoke(fight, self.actor, "drops its guard").stopped:
            return
        article = "an" if self.kind[0] in "ai" else "a"
        fight.log("{} takes {} {} action{}.", creature, article, self.kind, private(creature, what))

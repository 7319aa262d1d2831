"""The long jump."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square, feet_between
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.record import Id
from tracker.rules.attacks.opportunity import opportunists
from tracker.rules.creature import cues
from tracker.rules.creature.checks import log_outcome, meets, skill_bonus
from tracker.rules.creature.effects import knock_down
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.harm.saves import Peril, resists
from tracker.rules.movement.falling import fall
from tracker.rules.movement.moves import Move, is_borne
from tracker.rules.movement.relocation import relocate
from tracker.rules.movement.routes import Going
from tracker.rules.movement.walking import provoke_once, reasons_to_stay
from tracker.rules.space.ground import ground, on_the_map
from tracker.rules.space.land import land
from tracker.rules.turns.economy import Cost, Deed, pay, spend, turn_of

_RUN_UP, _NEAR_MISS, _GRAB = 20, 5, 15


def jump_bonus(it: Profile) -> Breakdown:
    """A printed total allows for its speed already."""
    tens = (it.speed - 30) // 10 * (it.listed_skill("jump") is None)
    return skill_bonus(it, "jump", Modifier(tens * (4 if tens > 0 else 6), "speed"))


class Jumping(Deed, frozen=True, kw_only=True):
    """What a jump on foot and a mount's leap share."""

    menu = "Move"
    travels = True

    square: Square

    def _feet(self, it: Profile, to: Square) -> int:
        return feet_between(Space(*it.space.corner), Space(*to))

    def _most(self, fight: Fight) -> int:
        return Move(actor=self.actor, squares=()).most(fight)

    def hindrances(self, fight: Fight) -> Iterator[str]:
        it = profile(fight, self.actor)
        on_the_map(fight, it, [self.square])
        yield from reasons_to_stay(fight, it, [self.square])
        feet, most = self._feet(it, self.square), self._most(fight)
        if not feet:
            yield f"{it} is there already."
        elif feet > most:
            yield f"That is {feet} ft, and {it} can cover {most} ft."
        elif not ground(fight).line_of_effect(it.space, it.space.moved_to(self.square)):
            yield f"A wall is in the way to {self.square}."

    def _spring(self, fight: Fight, bonus: Breakdown) -> tuple[Square, int]:
        """Roll the check. Returns how far it gets, and by how much it beat the whole jump's DC."""
        it = profile(fight, self.actor)
        times = 1 + (turn_of(fight, it.id).feet < _RUN_UP)

        def dc(to: Square) -> int:
            return times * max(0, self._feet(it, to) - it.side * FEET_PER_SQUARE)

        whole = partial(difficulty, dc(self.square))
        result = fight.roll(Ask(it.id, "Jump check", bonus=lambda: bonus, against=whole))
        log_outcome(fight, result, meets(result))
        line = Going(fight, it).straight([self.square]) or [self.square]
        landing = [line[0], *(each for each in line if dc(each) <= result.total)][-1]
        return landing, result.total - dc(self.square)

    def _land(self, fight: Fight, id: Id, square: Square) -> None:
        """One that comes down beyond an edge falls. Stepping just over it does that by itself."""
        it = profile(fight, id)
        drop = -land(fight).edge(it.space, it.space.moved_to(square))
        relocate(fight, id, square)
        if drop > 0 and self._feet(it, square) > FEET_PER_SQUARE and fight.exists(id):
            fall(fight, id, drop, thrown=True)


class Jump(Jumping, frozen=True, kw_only=True):
    """Jump to a square, over whatever lies between, as part of a move.

    The DC is the gap in feet, doubled without a run of 20 feet. If you fail you land short, but by
    less than 5 a DC 15 Reflex save gets you to the far edge, prone. With no ranks you land prone
    unless you beat the DC by 5.
    """

    verb = "jump"
    title = "Jump"
    cost = Cost.MOVE

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return not is_borne(profile(fight, actor))

    def costs(self, fight: Fight) -> Cost:
        feet = self._feet(profile(fight, self.actor), self.square)
        return Cost.FREE if feet <= turn_of(fight, self.actor).feet_left else self.cost

    def _most(self, fight: Fight) -> int:
        left = turn_of(fight, self.actor).feet_left
        return max(left, super()._most(fight))

    def carry_out(self, fight: Fight) -> None:
        it, before = profile(fight, self.actor), turn_of(fight, self.actor)
        if provoke_once(fight, it, "jumps", opportunists(fight, it)):
            return
        landing, margin = self._spring(fight, jump_bonus(it))
        if -_NEAR_MISS < margin < 0 and resists(fight, it.id, _EDGE):
            landing = self.square
        feet = self._feet(it, landing)
        left = before.feet_left or it.speed
        if feet > left:
            pay(fight, it.id, Cost.MOVE)
        spend(fight, it.id, feet=before.feet + feet, feet_left=max(0, left - feet))
        fight.log("{} jumps to {}.", it.creature, landing)
        cues.walked(fight, it.id, [it.space.corner, landing])
        self._land(fight, it.id, landing)
        trained = it.ranks("jump") or it.listed_skill("jump") is not None
        if fight.exists(it.id) and margin < (0 if trained else _NEAR_MISS):
            knock_down(fight, it.id)


_EDGE = Peril("the far edge", "ref", difficulty(_GRAB))

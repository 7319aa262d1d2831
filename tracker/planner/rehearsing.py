"""One copy of a fight, played to its end by suggestions for every side."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple

from msgspec.structs import replace

from tracker.engine.action import Action
from tracker.engine.fight import Fight
from tracker.engine.performer import Performer, pending
from tracker.engine.reaction import REACTIONS, has_standing_answer, stance
from tracker.engine.rolling import Cup
from tracker.engine.run import Policy, Run
from tracker.house.maneuvers.protect import Protect
from tracker.model.battlefield import Fog
from tracker.model.creature import PARTY, Creature
from tracker.model.effect import Effect
from tracker.model.encounter import Clock, Luck, Turn
from tracker.model.history import Entry
from tracker.model.ongoing import Offer, Ongoing
from tracker.model.record import Id, Record
from tracker.model.spell import Casting
from tracker.model.stakes import Endgame, Prize
from tracker.planner.outlook import is_routed
from tracker.planner.playing import play_turn
from tracker.planner.suggesting import suggest
from tracker.planner.waiting import springs
from tracker.planner.worth import hp_of, is_down
from tracker.rules.creature.profile import DAMAGE, DRAIN, Profile, profile
from tracker.rules.creature.sides import hostile, side_of
from tracker.rules.turns.initiative import Start

Outcome = Literal["won", "lost", "undecided"]
Chooser = Callable[[Fight, Id], Sequence[Action]]

_SAPS = DAMAGE, DRAIN
MOST_ROUNDS, QUIET_ROUNDS = 100, 15
"""A fight is called off after so many, or after so many in which nobody is worse off than ever."""


class Ending(NamedTuple):
    outcome: Outcome
    """For the party."""
    rounds: int
    fallen: tuple[Id, ...]
    """The heroes who were down at any time."""
    dead: tuple[Id, ...]
    rituals: tuple[Id, ...]
    """The casters who completed one."""
    prize_lost: bool
    """Another side has won with a prize at stake, or holds it when the fight is called off."""


def by_suggestion(fight: Fight, id: Id) -> Sequence[Action]:
    return suggest(fight, id).steps


class _Turn(Action, frozen=True, kw_only=True):
    title = "Rehearsed turn"

    steps: Sequence[Action]

    def perform(self, fight: Fight) -> None:
        play_turn(fight, self.steps)


def _takes(fight: Fight, offer: Offer) -> bool:
    """Everyone takes what foes take unasked, Protect and what was readied, unless told never."""
    creature, verb = fight.creature(offer.actor), offer.verb
    if verb == Protect.verb:
        wanted = (profile(fight, creature.id).score("int") or 0) > 2
    else:
        wanted = REACTIONS[verb].foes == "always" or springs(offer)
    barred = has_standing_answer(fight, creature, verb) and stance(fight, creature, verb) == "never"
    return wanted and not barred


def heroes_of(fight: Fight) -> list[Creature]:
    return [each for each in fight.all(Creature) if each.side == PARTY and each.at]


class Rehearsal:
    """The same records and seed give the same fight. Nobody in it is hidden or under fog."""

    def __init__(
        self, records: Iterable[Record], seed: int, choose: Chooser = by_suggestion
    ) -> None:
        self.fight = fight = Fight(records)
        self._cup, self._choose = Cup(Luck(seed=seed)), choose
        if pending(fight):
            Performer(fight, self._cup, False).answer([], Policy(decline=True))
        fight.remove(fight.one(Ongoing).id)
        fight.remove(fight.one(Fog).id)
        for creature in fight.all(Creature):
            fight.put(replace(creature, hidden=False))
        self._heroes = [each.id for each in heroes_of(fight)]
        self._first_round = max(1, fight.one(Clock).round)
        self._settled = {each.id for each in fight.all(Endgame) if each.reached}
        self._fallen: set[Id] = set()
        self._rituals: set[Id] = set()
        self._lowest: dict[Id, int] = {}
        self._last_news = self._first_round
        self._round = self._first_round

    def _perform(self, action: Action) -> list[Entry]:
        fight = self.fight
        fight.forget_journal()
        run = Run(fight, (), self._cup, Policy(decline=True))
        run.volunteers = partial(_takes, fight)
        run.perform(action)
        self._take_note()
        return run.lines_since(0, 0)

    def _take_note(self) -> None:
        fight = self.fight
        for before, after in fight.changes_since(0).values():
            if isinstance(before, Casting) and before.ritual and before.left:
                caster = profile(fight, before.of) if fight.exists(before.of) else None
                last_turn = before.left == 1 and fight.one(Turn).of == before.of
                done = after.left == 0 if isinstance(after, Casting) else last_turn
                self._rituals.update([before.of] if done and caster else [])
                self._last_news = self._round
            elif isinstance(after, Creature) and hp_of(after) < self._lowest.get(after.id, 1 << 30):
                self._lowest[after.id], self._last_news = hp_of(after), self._round
            elif isinstance(after, Effect) and any(m.type in _SAPS for m in after.modifiers):
                self._last_news = self._round
        heroes = (profile(fight, id) for id in self._heroes if fight.exists(id))
        self._fallen.update(each.id for each in heroes if is_down(each))

    def _is_fighting(self, it: Profile) -> bool:
        return not (it.helpless or is_routed(self.fight, it))

    def _outcome(self) -> Outcome | None:
        fight = self.fight
        for endgame in fight.all(Endgame):
            if endgame.reached and endgame.id not in self._settled:
                return "won" if endgame.winner == PARTY else "lost"
        placed = (each for each in fight.all(Creature) if each.at)
        up = [each for each in placed if self._is_fighting(profile(fight, each.id))]
        heroes = [each for each in up if each.id in self._heroes]
        if not heroes:
            return "lost"
        if not any(hostile(fight, hero, other) for other in reversed(up) for hero in heroes):
            return "won" if any(side_of(fight, each) == PARTY for each in heroes) else "lost"
        quiet = self._round - self._last_news > QUIET_ROUNDS
        late = self._round - self._first_round >= MOST_ROUNDS
        return "undecided" if quiet or late or not fight.one(Turn).of else None

    def turns(self) -> Iterator[list[Entry]]:
        """Play it out. After each turn comes its log, with its changes in the table's journal."""
        fight = self.fight
        if not fight.one(Clock).started:
            yield self._perform(Start())
        while self._outcome() is None:
            self._round = fight.one(Clock).round
            yield self._perform(_Turn(steps=self._choose(fight, fight.one(Turn).of)))

    def play(self) -> Ending:
        for _ in self.turns():
            pass
        return self.ending()

    def ending(self) -> Ending:
        fight, outcome = self.fight, self._outcome() or "undecided"
        dead = [id for id in self._heroes if not fight.exists(id) or profile(fight, id).dead]
        holders = (fight.get(Creature, each.where.holder) for each in fight.all(Prize))
        theirs = outcome == "undecided" and any(each and each.side != PARTY for each in holders)
        lost = bool(fight.count(Prize)) and (outcome == "lost" or theirs)
        return Ending(
            outcome,
            max(1, self._round - self._first_round + 1),
            tuple(sorted({*self._fallen, *dead})),
            tuple(dead),
            tuple(sorted(self._rituals)),
            lost,
        )

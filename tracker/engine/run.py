"""One run of an action from its start: recorded answers are replayed, then new ones found."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from tracker.engine.action import Action, action_of
from tracker.engine.fight import EDITED, FINISHED, Fight, Gone
from tracker.engine.reaction import REACTIONS, Event, offers_for, stance, types_dice
from tracker.engine.rolling import Ask, BadAnswer, Cup, Result
from tracker.engine.tape import Stretch, Stretches
from tracker.errors import Objected, Refused
from tracker.model import limits
from tracker.model.breakdown import Breakdown
from tracker.model.cue import Cue
from tracker.model.dice import Dice
from tracker.model.history import Entry
from tracker.model.ongoing import (
    Answer,
    Command,
    Decided,
    Declined,
    Edited,
    Missed,
    Offer,
    Question,
    Roll,
    Rolled,
    Taken,
    Window,
)

T = TypeVar("T")

Wanted = Callable[[Offer], Offer | None]
"""Recognises an offer, and returns it as it is to be taken."""
_Trail = list[tuple[Entry, dict[str, Any]]]


class Policy(Struct):
    """How a run treats the questions that have no recorded answer."""

    ask_for_dice: bool = False
    """Typed dice stop the run. Without it every die is rolled."""
    roll_now: frozenset[str] = frozenset()
    """Typed dice that the GM has told the tracker to roll."""
    decline: bool = False
    wanted: Wanted | None = None
    """Decline until such an offer comes, and take it."""
    passes: Callable[[Offer], bool] | None = None
    """Picks the offers that stop the run no more, unless others come with them."""
    frozen: bool = False
    """Find no new answer of any kind: the run only replays."""


class _Stop(Exception):
    pass


class _Ahead(Struct):
    """A dry run past the first open offers, which gathers the others for the same stop."""

    key: str
    journal: int
    log: int
    answers: int
    missed: int
    trail: _Trail
    windows: list[Window] = []
    rolls: tuple[Roll, ...] = ()


def roll_name(fight: Fight, roll: Roll) -> str:
    whose = f"{fight.creature(roll.roller)}’s" if roll.roller else "the"
    return f"{whose} {roll.purpose} roll"


class Run:
    watched = True
    """Whether what the players see has to be kept up to date."""

    def __init__(
        self,
        fight: Fight,
        recorded: Sequence[Answer],
        cup: Cup,
        policy: Policy,
        stretches: Stretches | None = None,
    ) -> None:
        """It adds to `stretches`, which must be of a run that had the first of these answers."""
        self.fight, self.cup, self.policy = fight, cup, policy
        self._stretches, self._begun = stretches, 0
        self.start = self.settled = fight.mark()
        self.log: list[Entry] = []
        self.cues: list[tuple[int, Cue, bool]] = []
        """Each with the length of the log at the time, and whether it restates the last line."""
        self.trail: list[tuple[partial[Entry], dict[str, Any]]] = []
        self.answers: list[Answer] = []
        self.missed: list[Missed] = []
        self.volunteers: Callable[[Offer], bool] | None = None
        """Picks the offers that are taken unasked, while the tracker plays a creature."""
        self._rolls = {each.key: each for each in recorded if isinstance(each, Rolled)}
        self._choices: defaultdict[str, deque[Answer]] = defaultdict(deque)
        for answer in recorded:
            if not isinstance(answer, Rolled):
                self._choices[answer.key].append(answer)
        self._path: list[str] = []
        self._asked: dict[str, int] = {}
        self._ahead: _Ahead | None = None
        self._interruptions = 0

    def perform(self, action: Action) -> Question | None:
        """Run until the action ends or stops. At a stop the table stands as it was there."""
        self.fight.run = self
        try:
            with suppress(_Stop):
                self._perform(action)
        finally:
            del self.fight.run
        ahead = self._ahead
        if ahead:
            self.fight.roll_back(ahead.journal)
            del self.log[ahead.log :], self.answers[ahead.answers :], self.missed[ahead.missed :]
        # Dice from before a rewind are kept for when their rolls come round again.
        used = {answer.key for answer in self.answers if isinstance(answer, Rolled)}
        self.answers += [rolled for key, rolled in self._rolls.items() if key not in used]
        if not ahead:
            return None
        shown = {name: value for _, fields in ahead.trail for name, value in fields.items()}
        trail = tuple(entry for entry, _ in ahead.trail)
        return Question(ahead.key, trail, tuple(ahead.windows), ahead.rolls, **shown)

    def _perform(self, action: Action) -> None:
        start = self.fight.mark()
        with self._may_lapse(action.title):
            action.perform(self.fight)
        self.fight.settle()
        if action.edit:
            EDITED(self.fight, self.fight.changes_since(start))
            self.fight.settle()
        with self._may_lapse(action.title):
            FINISHED(self.fight, action.edit)
        self.fight.settle()

    def perform_part(self, action: Action) -> None:
        """One of several actions that are made as one, with all that would follow it alone."""
        self.beat()
        self.once(partial(self._perform, action))

    def once(self, work: Callable[[], T]) -> T:
        """Do some work. Once it has been finished, a replay puts its results in place instead.

        So it may change no object that outlasts it, and nobody may alter what it returns.
        """
        fight, stretches, number = self.fight, self._stretches, self._begun
        if stretches is None:
            return work()
        self._begun += 1
        lists: list[list[Any]] = [self.log, self.cues, self.trail, self.answers, self.missed]
        outcome: T
        if number in stretches:
            answered = len(self.answers)
            outcome, writes, then, asked, self._interruptions, settled, self._begun = stretches[
                number
            ]
            fight.write_again(writes)
            for each, contents in zip(lists, then, strict=True):
                each[:] = contents
            self._asked, self.settled = asked.copy(), self.start + settled
            for answer in self.answers[answered:]:
                if not isinstance(answer, Rolled):
                    self._recorded(answer.key)
            return outcome
        mark = fight.mark()
        outcome = work()
        if not self._ahead:
            stretches[number] = Stretch(
                outcome,
                fight.writes_since(mark),
                [each.copy() for each in lists],
                self._asked.copy(),
                self._interruptions,
                self.settled - self.start,
                self._begun,
            )
        return outcome

    def decide(self, work_out: Callable[[], Iterable[Command]]) -> tuple[Command, ...]:
        """Commands that are worked out once, however often the action is run again."""
        self.beat()
        key = self._key("decision")
        known = self._recorded(key)
        decided = known if isinstance(known, Decided) else Decided(key, tuple(work_out()))
        self.answers.append(decided)
        return decided.commands

    @contextmanager
    def _may_lapse(self, title: str) -> Iterator[None]:
        """What an edit or a reaction has made impossible since it began ends there.

        Refusing it instead would refuse every answer, and leave the fight stuck at the stop.
        """
        before = self._interruptions
        try:
            yield
        except Gone:
            pass
        except Refused as refusal:
            if self._interruptions == before or isinstance(refusal, BadAnswer | Objected):
                raise
            self.fight.log("{} goes no further. {}", title, refusal, secret=True)

    @property
    def nested(self) -> bool:
        """Whether this is inside a reaction, or inside what was done during a stop."""
        return bool(self._path)

    def cue(self, cue: Cue, *, restates: bool = False) -> None:
        if not self._ahead:
            self.cues.append((len(self.log), cue, restates))

    def lines_since(self, logged: int, cued: int) -> list[Entry]:
        """What an earlier run has not told, with each new cue on the line before it."""
        lines = self.log[logged:]
        for length, cue, restates in self.cues[cued:] if lines else ():
            if length > logged or (length == logged and not restates):
                line = lines[index := max(0, length - logged - 1)]
                cues, restated = (*line.cues, cue), line.restated or restates
                lines[index] = replace(line, cues=cues, restated=restated)
        if lines and not logged:
            lines[0] = replace(lines[0], opens=True)
        return lines

    def beat(self) -> None:
        if self._ahead:
            raise _Stop

    def window(self, event: Event) -> None:
        """Collect the offers for an event, ask, run the one chosen, and collect again."""
        key = self._key(type(event).__name__)
        closed: set[Offer] = set()
        while answer := self._recorded(key) or self._choose(key, event, closed):
            if isinstance(answer, Declined):
                window = Window(key, answer.offers)
                self.missed.append(Missed(window, len(self.answers), len(self.log)))
                closed.update(answer.offers)
            self.answers.append(answer)
            if isinstance(answer, Edited):
                self._edit(answer)
            elif isinstance(answer, Taken):
                closed.add(replace(answer.offer, instead=""))
                self._take(event, answer.offer)

    def _take(self, event: Event, offer: Offer) -> None:
        def taken() -> dict[str, Any]:
            self._react(event, offer)
            return asdict(event)

        if event.plain:
            for name, value in self.once(taken).items():
                setattr(event, name, value)
        else:
            self._react(event, offer)

    def _react(self, event: Event, offer: Offer) -> None:
        reaction = REACTIONS[offer.verb]
        with self._nested(f"{offer.verb}:{offer.actor}"), self._may_lapse(reaction.title):
            reaction.take(self.fight, event, offer)
        self.fight.settle()
        self._interruptions += 1

    def _choose(self, key: str, event: Event, closed: set[Offer]) -> Answer | None:
        fight, policy = self.fight, self.policy
        stances = {
            offer: stance(fight, fight.creature(offer.actor), offer.verb)
            for offer in offers_for(fight, event)
            if offer not in closed
        }
        if self.volunteers:
            stances |= dict.fromkeys(filter(self.volunteers, stances), "always")
        live = [offer for offer, answer in stances.items() if answer != "never"]
        if not live:
            return Declined(key, tuple(stances)) if stances else None
        if stances[live[0]] == "always":
            return Taken(key, live[0])
        asked = tuple(offer for offer in live if stances[offer] == "offer")
        if policy.wanted:
            for offer in filter(None, map(policy.wanted, asked)):
                policy.wanted = None
                return Taken(key, offer)
        elif not (policy.decline or (policy.passes and all(map(policy.passes, asked)))):
            trail = self._worded_trail(event.headline(fight))
            cause = trail[-1][0] if trail else None
            self._look_ahead(key, trail).windows.append(Window(key, asked, cause))
        return Declined(key, asked)

    def roll(self, asks: list[Ask]) -> list[Result]:
        keys = [self._key(f"{ask.roller}:{ask.purpose}") for ask in asks]
        while answer := self._recorded(keys[0]):
            self.answers.append(answer)
            if isinstance(answer, Edited):
                self._edit(answer)
        rolls = [self._describe(key, ask) for key, ask in zip(keys, asks, strict=True)]
        open_rolls = [roll for roll in rolls if roll.dice.count and not self._known(roll)]
        if self._ahead and any(roll.dice.count for roll in rolls):
            self._stop_at(keys[0], open_rolls)
        policy = self.policy
        if open_rolls and policy.wanted and policy.ask_for_dice:
            raise BadAnswer(f"That is not on offer before {roll_name(self.fight, open_rolls[0])}.")
        waiting: list[Roll] = []
        for roll in open_rolls:
            typed = roll.typed and policy.ask_for_dice and roll.key not in policy.roll_now
            if policy.frozen or (typed and not self.cup.queued):
                waiting.append(roll)
            else:
                self._rolls[roll.key] = Rolled(roll.key, self.cup.throw(roll), roll.dice)
        if waiting:
            self._stop_at(keys[0], waiting)
        self.answers += [self._rolls[roll.key] for roll in rolls if roll.dice.count]
        return [Result(self._rolls[r.key].faces if r.dice.count else (), r) for r in rolls]

    def draw(self, purpose: str, dice: Dice) -> int:
        self.beat()
        key = self._key(purpose)
        if key not in self._rolls:
            self._rolls[key] = Rolled(key, self.cup.own(dice), dice)
        self.answers.append(self._rolls[key])
        return sum(self._rolls[key].faces) + dice.flat

    def _known(self, roll: Roll) -> bool:
        rolled = self._rolls.get(roll.key)
        dice = roll.dice
        return bool(rolled and (rolled.dice.count, rolled.dice.sides) == (dice.count, dice.sides))

    def _describe(self, key: str, ask: Ask) -> Roll:
        fight = self.fight
        if ask.roller and not fight.exists(ask.roller):
            # Removed while the question waited; the others still roll.
            return Roll(key, "", ask.purpose, Dice())
        typed = bool(ask.roller) and types_dice(fight, fight.creature(ask.roller))
        bonus, against = ask.bonus(), ask.against() if ask.against else None
        chance = ask.chance(bonus, against or Breakdown()) if ask.chance else None
        return Roll(key, ask.roller, ask.purpose, ask.dice, bonus, against, chance, typed)

    def _stop_at(self, key: str, rolls: list[Roll]) -> None:
        trail = self._worded_trail()
        ahead = self._look_ahead(key, trail)
        ahead.rolls, ahead.trail = tuple(rolls), trail or ahead.trail
        raise _Stop

    def _worded_trail(self, headline: Entry | None = None) -> _Trail:
        trail = [(entry(), shown) for entry, shown in self.trail]
        return [*trail, (headline, {})] if headline else trail

    def _look_ahead(self, key: str, trail: _Trail) -> _Ahead:
        if not self._ahead:
            marks = self.fight.mark(), len(self.log), len(self.answers), len(self.missed)
            self._ahead = _Ahead(key, *marks, trail)
        return self._ahead

    def _recorded(self, key: str) -> Answer | None:
        waiting = self._choices.get(key)
        return waiting.popleft() if waiting else None

    def _edit(self, edit: Edited) -> None:
        """It settles only its own writes, or players would see the action go on at a secret one."""
        unsettled, self.settled = self.settled, self.fight.mark()
        try:
            with self._nested("edit"):
                self._perform(action_of(edit.command))
        except Objected:
            raise
        except Refused as refusal:
            raise BadAnswer(str(refusal)) from refusal
        finally:
            self.settled = min(self.settled, unsettled)
        self._interruptions += 1

    def _key(self, name: str) -> str:
        """Names a question by where it is nested, what it is, and how often it has come."""
        stem = f"{self._path[-1]}/{name}" if self._path else name
        times = self._asked[stem] = self._asked.get(stem, 0) + 1
        return f"{stem}#{times}"

    @contextmanager
    def _nested(self, name: str) -> Iterator[None]:
        if len(self._path) >= limits.NESTING:
            raise BadAnswer(f"Reactions can nest {limits.NESTING} deep, and this would go deeper.")
        self._path.append(self._key(name))
        try:
            yield
        finally:
            self._path.pop()

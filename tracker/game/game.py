"""The open encounter: every command goes through here, and becomes one step of history."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import SystemRandom
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.action import Action
from tracker.engine.fight import Fight
from tracker.engine.performer import Performer, pending
from tracker.engine.reaction import REACTIONS
from tracker.engine.rolling import Cup, checked_face
from tracker.engine.run import Policy, Wanted, roll_name
from tracker.engine.wording import counted
from tracker.errors import Refused
from tracker.game.faults import report
from tracker.game.pacing import Aside, Written, paced
from tracker.game.play_turn import PlayTurn
from tracker.game.update import Update
from tracker.model.encounter import Board, Luck, Settings
from tracker.model.history import Entry, Step
from tracker.model.ongoing import Answer, Declined, Offer, Ongoing, Question, Rolled
from tracker.model.record import Record
from tracker.storage.working_copy import WorkingCopy

T = TypeVar("T")


class LaidOut(Struct, frozen=True):
    """Another encounter, ready to be played."""

    copy: WorkingCopy
    fight: Fight
    log: tuple[Entry, ...]


class Game:
    """A method that raises Refused has changed nothing, queued dice included.

    With a `folder` each step is made durable there. With `ask_for_dice`, typed dice stop an action.
    """

    def __init__(
        self, folder: Path | None = None, *, seed: int | None = None, ask_for_dice: bool = False
    ) -> None:
        self.folder, self.ask_for_dice, self._seed = folder, ask_for_dice, seed
        self.listeners: list[Callable[[Update], None]] = []
        self.put_off: deque[Callable[[], object]] = deque()
        """What listeners have left of the last step. It is done before the next, at the latest."""
        self.aside: Aside | None = None
        self.lent = False
        self.queued: deque[int] = deque()
        self.copy = WorkingCopy.new([Luck(seed=self._new_seed())], folder)
        self.fight = Fight(self.copy.records().values())
        self._replayed: Ongoing | None = None
        self._furnish: Callable[[Game], None] | None = None

    def _new_seed(self) -> int:
        return SystemRandom().getrandbits(48) if self._seed is None else self._seed

    def new(self, width: int = 30, height: int = 20, records: Iterable[Record] = ()) -> None:
        self.adopt(self.blank(width, height, records))

    def blank(self, width: int, height: int, records: Iterable[Record] = ()) -> WorkingCopy:
        from tracker.editing.board import check_size

        check_size(width, height)
        first = [Board(width=width, height=height), *records, Luck(seed=self._new_seed())]
        return WorkingCopy.new({each.id: each for each in first}.values(), self.folder)

    def open(self, path: Path) -> None:
        self.adopt(WorkingCopy.open(path, self.folder))

    def adopt(self, copy: WorkingCopy) -> None:
        self.play(self.lay_out(copy))

    def lay_out(self, copy: WorkingCopy) -> LaidOut:
        """It leaves the open encounter alone, so a worker may do it."""
        log = self._furnished(copy, self._furnish) if self._furnish else ()
        return LaidOut(copy, Fight(copy.records().values()), log)

    def play(self, other: LaidOut) -> None:
        """The present working copy is discarded."""
        self._make_ready()
        self.copy.close(keep=False)
        self.copy, self.fight = other.copy, other.fight
        self.queued.clear()
        self._tell(Update({}, other.log, reset=True))

    @property
    def moving_house(self) -> bool:
        return self._furnish is not None

    def move_house(self, leave: Callable[[], object], furnish: Callable[["Game"], None]) -> None:
        """Furnish the encounter that `leave` opens before this one is let go: both, or neither."""
        self._furnish = furnish
        try:
            leave()
        finally:
            self._furnish = None

    def _furnished(self, copy: WorkingCopy, furnish: Callable[["Game"], None]) -> tuple[Entry, ...]:
        stage, log = Game(ask_for_dice=self.ask_for_dice), list[Entry]()
        stage.adopt(copy)
        stage.listeners.append(lambda update: log.extend(update.log))
        try:
            furnish(stage)
        except BaseException:
            stage.close()
            raise
        return tuple(log)

    def close(self, *, keep: bool = False) -> None:
        self.put_off.clear()
        self.copy.close(keep)

    @property
    def question(self) -> Question | None:
        return pending(self.fight)

    def act(self, action: Action, *, force: bool = False) -> None:
        """Do something. Unless it interrupts, as an edit does, the open action ends first."""

        def play(performer: Performer) -> None:
            fight = performer.fight
            if pending(fight) and not action.interrupts(fight):
                performer.answer([], Policy(self.ask_for_dice, decline=True))
                if question := pending(fight):
                    waiting = roll_name(fight, question.rolls[0])
                    raise Refused(f"First settle {waiting}: type it, or press Enter to roll it.")
            performer.begin(action, force=force)

        self._step(action.title, play)

    def take(self, offer: Offer) -> None:
        """Take an offer of this stop, which declines those of earlier events."""
        self.seek(offer.verb, lambda each: offer if each == replace(offer, instead="") else None)

    def seek(self, verb: str, wanted: Wanted) -> None:
        """Decline offers until a wanted one comes, and take it."""

        def play(performer: Performer) -> None:
            policy = Policy(self.ask_for_dice, wanted=wanted)
            performer.answer([], policy)
            if policy.wanted:
                raise Refused(f"{REACTIONS[verb].title} is not on offer to that creature.")

        self._asked()
        self._step(PlayTurn.title if self._in_played_turn else REACTIONS[verb].title, play)

    def decline(
        self, *, roll: bool = False, passing: Callable[[Offer], bool] | None = None
    ) -> None:
        """Decline this stop's offers. With `roll`, also roll the dice that it is waiting for.

        `passing` picks the offers that are declined for the rest of the action too.
        """
        question = self._asked()
        keys = frozenset(each.key for each in question.rolls if roll)
        policy = Policy(self.ask_for_dice, roll_now=keys)
        policy.passes = passing
        self._answer("Roll" if keys else "Pass", _declining(question), policy)

    def go(self) -> None:
        """Decline everything until the action is over, or needs typed dice."""
        if self.question:
            self._answer("Go on", [], Policy(self.ask_for_dice, decline=True))

    def enter(self, *numbers: int, total: bool | None = None) -> None:
        """Answer the waiting rolls, in order, with physical dice, declining the offers."""
        question = self._asked()
        rolls = sorted(question.rolls, key=lambda roll: not roll.typed)
        if not 0 < len(numbers) <= len(rolls):
            raise Refused(f"This stop is waiting for {counted(len(rolls), 'roll')}.")
        total = self.fight.one(Settings).typed_totals if total is None else total
        faces = [
            Rolled(roll.key, (checked_face(roll, number, total=total),), roll.dice)
            for roll, number in zip(rolls, numbers, strict=False)
        ]
        title = f"{rolls[0].purpose} roll".capitalize()
        self._answer(title, [*_declining(question), *faces], Policy(self.ask_for_dice))

    def _answer(self, title: str, answers: Sequence[Answer], policy: Policy) -> None:
        title = PlayTurn.title if self._in_played_turn else title
        self._step(title, lambda performer: performer.answer(answers, policy))

    def rewind(self, wanted: Wanted | None = None) -> None:
        """A late call: go back to offers that went by. The dice stand."""
        self._step("Rewind", lambda performer: performer.rewind(wanted), replay=True)

    def abandon(self) -> None:
        """Close the open action as it stands, for the GM to finish by hand."""
        self._asked()
        self._close_action("The GM ends the action as it stands.")

    def undo(self) -> None:
        """A played turn that is over goes back whole, with the answers given within it."""
        whole = not self.question and self.copy.undo_title == PlayTurn.title
        self._travel("Undo", forward=False)
        while whole and self._in_played_turn and self.copy.undo_title == PlayTurn.title:
            self._travel("Undo", forward=False)

    def redo(self) -> None:
        whole = not self.question
        self._travel("Redo", forward=True)
        while whole and self._in_played_turn and self.copy.redo_title == PlayTurn.title:
            self._travel("Redo", forward=True)

    @property
    def _in_played_turn(self) -> bool:
        return bool(self.question) and self.fight.one(Ongoing).command.get("verb") == PlayTurn.verb

    def _travel(self, title: str, *, forward: bool) -> None:
        fight = self.fight

        def write() -> Written:
            journey = self.copy.journey(forward)
            if journey is None:
                raise Refused(f"There is nothing to {title.lower()}.")
            step, make = journey
            changes = {id: (a, b) if forward else (b, a) for id, (a, b) in step.changes.items()}
            for id, (_, record) in changes.items():
                fight.write(id, record)
            return Written(Update(changes, step.log, undone=not forward, redone=forward), make)

        self._tell(self._carry_out(title, write))

    def _asked(self) -> Question:
        question = self.question
        if question is None:
            raise Refused("Nothing is waiting for an answer.")
        return question

    def _tell(self, update: Update) -> None:
        """The windows get ready while the disk confirms the step, and are painted after that."""
        try:
            for listener in self.listeners:
                listener(update)
        finally:
            self.copy.confirm()

    def _step(self, title: str, play: Callable[[Performer], None], *, replay: bool = False) -> None:
        if self.question or replay:
            self._check_open_action()
        fight, cups = self.fight, list[Cup]()

        def write() -> Written:
            cups.append(Cup(fight.one(Luck), self.queued.copy()))
            performer = Performer(fight, cups[-1], self.ask_for_dice)
            play(performer)
            fight.put(performer.cup.luck)
            step = Step(title, fight.changes_since(0), tuple(performer.log))
            record = partial(self.copy.commit, step) if step.changes or step.log else lambda: None
            return Written(Update(step.changes, step.log), record)

        update = self._carry_out(title, write)
        self.queued, self._replayed = cups[-1].queued, fight.one(Ongoing)
        self._tell(update)

    def work_out(self, title: str, query: Callable[[Fight], T]) -> T:
        """For a query that may take long: it is moved aside as a slow command is."""
        fight, answers = self.fight, list[T]()

        def ask() -> Written:
            answers.append(query(fight))
            return Written(Update({}), lambda: None)

        self._carry_out(title, ask)
        return answers[-1]

    def _carry_out(self, title: str, write: Callable[[], Written]) -> Update:
        """On the table and on the disk, or on neither."""
        self._make_ready()
        fight = self.fight
        fight.forget_journal()
        self.copy.waits = not self.aside
        try:
            if self.aside:
                return paced(fight, write, title, self.aside)
            update, record = write()
            record()
            return update
        except Refused:
            fight.roll_back(0)
            raise
        except Exception as error:
            fight.roll_back(0)
            raise report(title, error, stopped=bool(self.question)) from error

    @contextmanager
    def lending(self) -> Iterator[None]:
        """While another thread has the table, whatever looks at the game gets a copy of it."""
        self.catch_up()
        lent, self.fight, self.lent = self.fight, Fight(self.copy.records().values()), True
        try:
            yield
        finally:
            self.fight, self.lent = lent, False

    def catch_up(self) -> None:
        while self.put_off:
            self.put_off.popleft()()

    def _make_ready(self) -> None:
        if self.lent:
            raise Refused("The last command is still being carried out.")
        self.catch_up()

    def _check_open_action(self) -> None:
        """An action from a file or from history goes on only if today's rules would have led here.

        It is checked when it is answered, not when it is reached, so that undo can pass over it.
        """
        fight, ongoing = self.fight, self.fight.one(Ongoing)
        if ongoing is self._replayed or not ongoing.command:
            return
        if Performer(fight, Cup(fight.one(Luck)), self.ask_for_dice).replays_the_same():
            return
        text = (
            "The rules have changed since this action began, so it cannot go on. "
            "Everything stands as it was saved: finish the action by hand."
        )
        self._close_action(text)
        raise Refused(text)

    def _close_action(self, why: str) -> None:
        fight, ongoing = self.fight, self.fight.one(Ongoing)
        step = Step("Close the action", {ongoing.id: (ongoing, None)}, (Entry(why),))

        def write() -> Written:
            fight.remove(ongoing.id)
            return Written(Update(step.changes, step.log), partial(self.copy.commit, step))

        self._tell(self._carry_out(step.title, write))


def _declining(question: Question) -> list[Declined]:
    return [Declined(window.key, window.offers) for window in question.windows]

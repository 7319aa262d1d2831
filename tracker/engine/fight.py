"""The encounter as a rule sees it: records to read and write, dice and choices to ask for."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import IntEnum, auto
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec.structs import replace

from tracker.engine.hook import Hook
from tracker.engine.loading import Loader
from tracker.engine.reaction import Event
from tracker.engine.rolling import Ask, Result
from tracker.engine.table import Table, touched_by
from tracker.engine.wording import compose
from tracker.errors import Refused
from tracker.model.breakdown import Breakdown
from tracker.model.creature import PARTY, Creature
from tracker.model.dice import Dice
from tracker.model.encounter import Serials
from tracker.model.history import Changes, Entry
from tracker.model.record import Id, Record
from tracker.model.sheet import Sheet, sheet_id

if TYPE_CHECKING:
    from tracker.engine.run import Run
    from tracker.engine.tape import Tape

R = TypeVar("R", bound=Record)
E = TypeVar("E", bound=Event)


class Gone(Refused):
    """A creature has been removed. It ends the innermost reaction or action that needed it."""


class Settling(IntEnum):
    """The order in which the consequences of writes are drawn, over and over until none is left."""

    CARRYING = auto()
    CASTING = auto()
    CONCENTRATING = auto()
    TRAPS = auto()
    ZONES = auto()
    SUPPRESSION = auto()
    RELEASES = auto()
    AURAS = auto()
    PASSING_OUT = auto()
    STANCES = auto()
    GROUPS = auto()
    HOLDS = auto()
    FALLING = auto()
    SWIMMING = auto()
    SURFACING = auto()
    FOOTING = auto()
    SIGHT = auto()
    NOTICING = auto()
    ROOM = auto()
    NAMES = auto()
    LINKS = auto()
    WITHDRAWING = auto()
    VANISHING = auto()
    HEALTH = auto()
    LIMITS = auto()
    PRIZE = auto()
    ENDGAME = auto()
    PEOPLE = auto()


OUT_OF_SIGHT: Hook[["Fight", Creature], bool] = Hook()
"""Whether something other than the GM's hiding it keeps a creature from the players."""

REROLLS: Hook[["Fight", Ask, Result], Result | None] = Hook()
"""A roll that takes the place of one just made, if any does."""

ROLLED: Hook[["Fight", Result], None] = Hook()
"""Dice have been rolled, with whatever was added to them."""
SETTLE: Hook[["Fight", list[Id], Changes], None] = Hook(Settling)
"""Tidy up after writes: given the living records' creatures that changed, and the changes.

It is not told of those that leave a record's `bearing` as it was, such as a plain wound."""

FINISHED: Hook[["Fight", bool], None] = Hook()
"""An action is over; True when it was the GM's edit. Reactions may still be offered."""

EDITED: Hook[["Fight", Changes], None] = Hook()
"""The GM's edit has been made and has settled: given all that it changed."""


class Fight(Table):
    run: "Run"
    """The run of the action being performed. Queries and objections have none."""
    tape: "Tape | None" = None

    def __init__(self, records: Iterable[Record] = ()) -> None:
        super().__init__(records)
        self.view(Loader)

    def creature(self, id: Id) -> Creature:
        creature = self._records.get(id)
        if not isinstance(creature, Creature):
            raise Gone("That creature is no longer in the encounter.")
        return creature

    def sheet(self, id: Id) -> Sheet:
        sheet = self.get(Sheet, sheet_id(id))
        if sheet is None:
            raise Gone("That creature is no longer in the encounter.")
        return sheet

    def exists(self, id: Id) -> bool:
        return isinstance(self._records.get(id), Creature)

    def update(self, id: Id, **fields: Any) -> Creature:
        return self.put(replace(self.creature(id), **fields))

    def amend(self, kind: type[R], **fields: Any) -> R:
        """Change the only record of a kind."""
        return self.put(replace(self.one(kind), **fields))

    def new_id(self, prefix: str) -> Id:
        return f"{prefix}{self.amend(Serials, count=self.one(Serials).count + 1).count}"

    def add(self, record: R) -> R:
        """Put a record under a new id."""
        return self.put(replace(record, id=self.new_id(record.__class__.__name__[0].lower())))

    def in_sight(self, creature: Creature) -> bool:
        """Whether the players can see it now."""
        if creature.hidden or creature.at is None:
            return False
        return creature.side == PARTY or not any(OUT_OF_SIGHT(self, creature))

    def public_name(self, creature: Creature) -> str:
        """What players call it, or nothing while they cannot see it."""
        if not self.in_sight(creature):
            return ""
        return creature.alias or (creature.name if creature.side == PARTY else creature.known_as)

    def _name_to_tell(self, creature: Creature) -> str:
        """A rule may have read the creature before a stop in which the GM concealed it."""
        now = self.get(Creature, creature.id) or creature
        name = self.public_name(creature)
        if name and now is not creature:
            return (now.alias or name) if self.in_sight(now) else ""
        return name

    def entry(self, template: str, *parts: object, secret: bool = False) -> Entry:
        return compose(template, parts, self._name_to_tell, secret=secret)

    def log(
        self,
        template: str,
        *parts: object,
        secret: bool = False,
        working: Iterable[Breakdown] = (),
        heading: bool = False,
    ) -> None:
        """Add a line. Pass creatures and users' text as parts, never inside the template."""
        entry = compose(
            template,
            parts,
            self._name_to_tell,
            secret=secret,
            working=tuple(working),
            heading=heading,
        )
        self.run.log.append(entry)

    def roll(self, ask: Ask) -> Result:
        result = self.run.roll([ask])[0]
        if ask.roller:
            self.creature(ask.roller)
        return self._standing(ask, result)

    def _standing(self, ask: Ask | None, first: Result) -> Result:
        """There is no ask for a roll whose roller has been removed meanwhile."""
        if ask and (again := next(filter(None, REROLLS(self, ask, first)), None)):
            return again
        ROLLED(self, first)
        return first

    def roll_all(self, asks: list[Ask]) -> list[Result]:
        """Several creatures' dice as one question. One removed meanwhile rolls nothing."""
        results = self.run.roll(asks) if asks else []
        asked = {(ask.roller, ask.purpose): ask for ask in asks}
        return [self._standing(asked.get((r.roll.roller, r.roll.purpose)), r) for r in results]

    def draw(self, purpose: str, dice: Dice) -> int:
        """Dice that nobody rolls at the table, such as a tie-break. They skip queued dice."""
        return self.run.draw(purpose, dice)

    def react(self, event: E) -> E:
        """Let everyone who can answer the event do so."""
        self.settle()
        self.run.window(event)
        return event

    def beat(self) -> None:
        """A step or an attack is over. One stop never shows offers from both sides of a beat."""
        self.run.beat()
        self.settle()

    def settle(self) -> None:
        run = self.run
        while run.settled < (mark := self.mark()):
            changes = {
                id: (before, after)
                for id, (before, after) in self.changes_since(run.settled).items()
                if (before and before.bearing()) != (after and after.bearing())
            }
            run.settled = mark
            if changes:
                SETTLE(self, [id for id in touched_by(changes) if self.exists(id)], changes)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """A refusal inside takes back the block's writes and its lines of the log."""
        self.settle()
        mark, logged, cued = self.mark(), len(self.run.log), len(self.run.cues)
        try:
            yield
            self.settle()
        except Refused:
            self.roll_back(mark)
            self.run.settled = min(self.run.settled, mark)
            del self.run.log[logged:], self.run.cues[cued:]
            raise

    @contextmanager
    def doing(self, template: str, *parts: object, **shown: Any) -> Iterator[None]:
        """Name what is going on, for the strip. `shown` are Question fields for the map."""
        self.run.trail.append((partial(self._entry_now, template, parts), shown))
        try:
            yield
        finally:
            self.run.trail.pop()

    def redirect(self, attacker: Id, target: Id) -> None:
        """An attacker's latest `threat` is now at another creature, the last that it names."""
        for index, (entry, shown) in reversed(list(enumerate(self.run.trail))):
            if shown.get("threat", ("",))[0] == attacker:
                template, parts = entry.args
                entry = partial(self._entry_now, template, (*parts[:-1], self.creature(target)))
                self.run.trail[index] = entry, shown | {"threat": (attacker, target)}
                return

    def _entry_now(self, template: str, parts: tuple[object, ...]) -> Entry:
        """With its creatures as they are now: the GM may hide or disguise one during a stop."""
        now = (
            self.get(Creature, part.id) or replace(part, at=None)
            if isinstance(part, Creature)
            else part
            for part in parts
        )
        return self.entry(template, *now)

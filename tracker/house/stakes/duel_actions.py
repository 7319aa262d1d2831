"""The moves of a duel. They are the GM's edits, so a duel can be held in the middle of anything."""

from typing import Annotated

from msgspec.structs import replace

from tracker.engine.action import Action, Suggest
from tracker.engine.fight import Fight
from tracker.engine.wording import Secret, counted
from tracker.errors import Refused, within
from tracker.house.stakes.cliches import duelist, grade, pick, rated_name, throw
from tracker.house.stakes.duel import (
    DUEL,
    SEATS,
    called,
    current_duel,
    is_foe,
    is_unseen,
    prompt,
    settle_exchange,
    settle_showdown,
    speaker,
    tell,
    the_duel,
)
from tracker.house.stakes.text import phrase, required, stopped
from tracker.model.duel import Duel, Seat, Thresholds
from tracker.rules.creature.naming import creature_called


class BeginDuel(Action, frozen=True, kw_only=True):
    """Begin a duel, or a showdown in which both attack at once."""

    verb = "duel"
    title = "Duel"
    edit = True
    typed = False

    attacker: str
    defender: str
    showdown: bool = False

    def perform(self, fight: Fight) -> None:
        if current_duel(fight):
            raise Refused("A duel is under way. End it first.")
        one, other = duelist(fight, self.attacker), duelist(fight, self.defender)
        if one.id == other.id:
            raise Refused("A duel takes two different characters.")
        first, second = (creature_called(fight, each.name) for each in (one, other))
        tokens = first.id if first else "", second.id if second else ""
        duel = fight.put(Duel(names=(one.name, other.name), tokens=tokens, showdown=self.showdown))
        template = "A showdown: {} and {}." if self.showdown else "A duel: {} attacks {}."
        names = (called(fight, duel, seat) for seat in SEATS)
        fight.log(template, *names, secret=is_unseen(fight, duel))


class StateIntention(Action, frozen=True, kw_only=True):
    """The character whose turn it is states an intention, or counters with one."""

    verb = "duel say"
    title = "Intention"
    edit = True

    intention: str

    def perform(self, fight: Fight) -> None:
        duel, text = the_duel(fight), required(self.intention, "Say what the character intends.")
        if duel.to_roll:
            raise Refused(f"{prompt(duel, duel.names)} first.")
        seat = speaker(duel)
        first, second = ("", "") if duel.spoke is None else duel.intentions
        intentions = (first, text) if seat else (text, second)
        to_roll = SEATS if duel.showdown and all(intentions) else ()
        fight.put(replace(duel, intentions=intentions, spoke=seat, to_roll=to_roll, rolled=None))
        verb = "intends" if duel.spoke is None or duel.showdown else "counters"
        tell(fight, "{} {}: “{}”", called(fight, duel, seat), verb, text)


def _uncountered(duel: Duel) -> Seat:
    if duel.spoke is None or duel.showdown:
        raise Refused(f"{prompt(duel, duel.names)} first.")
    return duel.spoke


class NoCounter(Action, frozen=True, kw_only=True):
    """There is no counter, so the dice of whoever spoke last decide.

    An answer that the GM does not count as a counter can be given for the record.
    """

    verb = "duel nocounter"
    title = "No counter"
    edit = True

    answer: str = ""

    def perform(self, fight: Fight) -> None:
        duel = the_duel(fight)
        if duel.to_roll:
            raise Refused(f"{prompt(duel, duel.names)} now.")
        fight.put(replace(duel, to_roll=(_uncountered(duel),)))
        answer = f": “{phrase(self.answer)}”" if phrase(self.answer) else "."
        tell(fight, "{} cannot counter{}", called(fight, duel, speaker(duel)), answer)


class RollCliche(Action, frozen=True, kw_only=True):
    """Roll the dice that decide, or give their faces. It also cuts short a run of counters.

    `cliche=` picks another cliché than the roller's first, even another character's. `again` calls
    for one more roll on the same intention.
    """

    verb = "duel roll"
    title = "Cliché roll"
    edit = True

    faces: tuple[int, ...] = ()
    cliche: str = ""
    again: bool = False

    def _roller(self, duel: Duel) -> Seat:
        if not self.again:
            return duel.to_roll[0] if duel.to_roll else _uncountered(duel)
        if duel.rolled is None:
            raise Refused("Only a roll that has just kept the roles as they were can be repeated.")
        return duel.rolled

    def perform(self, fight: Fight) -> None:
        duel, thresholds = the_duel(fight), fight.one(Thresholds)
        seat = self._roller(duel)
        name = duel.names[seat]
        cliche = pick(fight, name, self.cliche)
        faces = throw(fight, cliche, self.faces)
        label = f" {rated_name(cliche)}"
        # A foe's cliché says what it is, which is for the GM to reveal.
        shown = Secret(label, "" if is_foe(fight, duel, seat) else label)
        result = grade(thresholds, faces)
        words = "{} rolls{}: {}, a {}.", called(fight, duel, seat), shown, " ".join(map(str, faces))
        tell(fight, *words, result, roll=True)
        if not duel.showdown:
            settle_exchange(fight, seat, result)
        elif duel.first_roll:
            settle_showdown(fight, (grade(thresholds, duel.first_roll), result))
        else:
            fight.put(replace(the_duel(fight), first_roll=faces, to_roll=(1,)))


class Consequence(Action, frozen=True, kw_only=True):
    """The GM adds a consequence to the duel, at any time."""

    verb = "duel consequence"
    title = "Consequence"
    edit = True

    text: str

    def perform(self, fight: Fight) -> None:
        the_duel(fight)
        tell(fight, "GM: {}", stopped(required(self.text, "Say what happens.")))


def _duelists(fight: Fight, _: object) -> tuple[str, ...]:
    duel = fight.get(Duel, DUEL)
    return duel.names if duel else ()


class Inspire(Action, frozen=True, kw_only=True):
    """Award inspiration to one of the latest duel's characters. A negative number spends it."""

    verb = "duel inspire"
    title = "Inspiration"
    edit = True

    name: Annotated[str, Suggest(_duelists, closed=True)]
    points: int = 1

    def perform(self, fight: Fight) -> None:
        duel, character = fight.get(Duel, DUEL), duelist(fight, self.name)
        if not duel or self.name not in duel.names:
            raise Refused(f"{character.name} was not in the latest duel.")
        name = called(fight, duel, SEATS[duel.names.index(self.name)])
        within(self.points, -character.inspiration, 100, "Points of inspiration")
        total = fight.put(
            replace(character, inspiration=character.inspiration + self.points)
        ).inspiration
        verb, points = "spends" if self.points < 0 else "earns", counted(abs(self.points), "point")
        words = "{} {} {} of inspiration, and has {}.", name, verb, points, total
        if current_duel(fight):
            tell(fight, *words)
        else:
            fight.log(*words, secret=is_unseen(fight, duel))


class EndDuel(Action, frozen=True, kw_only=True):
    """End the duel. Any hit points or conditions are the GM's to apply."""

    verb = "duel end"
    title = "End the duel"
    edit = True

    def perform(self, fight: Fight) -> None:
        tell(fight, "The duel is over.")
        fight.put(replace(the_duel(fight), over=True))

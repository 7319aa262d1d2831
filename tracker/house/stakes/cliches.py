"""Clichés, their dice, and how a roll is read."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from tracker.engine.action import Action
from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.engine.wording import counted, listed
from tracker.errors import Refused, within
from tracker.house.stakes.people import as_known
from tracker.model.dice import Dice
from tracker.model.duel import BEST_RATING, Cliche, Duelist, Reading, Thresholds
from tracker.rules.creature.naming import clean_name, folded

Grade = Literal["full success", "partial success", "failure"]

SIDES = 6


def duelist(fight: Fight, name: str) -> Duelist:
    """A character's clichés, none if it has none."""
    name = as_known(fight, name)
    id = f"duelist:{folded(name)}"
    return fight.get(Duelist, id) or Duelist(id=id, name=name)


def rated(character: Duelist) -> list[Cliche]:
    return [each for each in character.cliches if each.rating]


def rated_name(cliche: Cliche) -> str:
    return f"{cliche.name} ({cliche.rating})" if cliche.rating else cliche.name


def pick(fight: Fight, roller: str, wanted: str) -> Cliche:
    """The roller's first cliché, or one by name. It may be another's, as when one is possessed."""
    own = rated(duelist(fight, roller))
    if not wanted:
        if not own:
            raise Refused(f"{roller} has no rated cliché. Write: cliche NAME CLICHÉ RATING")
        return own[0]
    for pool in (own, [each for character in fight.all(Duelist) for each in rated(character)]):
        exact = [
            each for each in pool if folded(wanted) in map(folded, (each.name, rated_name(each)))
        ]
        found = list(dict.fromkeys(exact or (c for c in pool if folded(wanted) in folded(c.name))))
        if len(found) == 1:
            return found[0]
        if found:
            names = list(map(rated_name, found[:5]))
            raise Refused(f"“{wanted}” could be {listed(names, 'or')}.")
    raise Refused(f"Nobody has a rated cliché called “{wanted}”.")


def throw(fight: Fight, cliche: Cliche, typed: Sequence[int]) -> tuple[int, ...]:
    """One die for each point: as typed, or else rolled."""
    if not typed:
        results = fight.roll_all([Ask("", "cliché", Dice(1, SIDES))] * cliche.rating)
        return tuple(result.natural for result in results)
    if len(typed) != cliche.rating:
        dice = "1 die" if cliche.rating == 1 else f"{cliche.rating} dice"
        raise Refused(f"{rated_name(cliche)} rolls {dice}, not {len(typed)}.")
    return tuple(within(face, 1, SIDES, "A die") for face in typed)


def _graded(thresholds: Thresholds, value: int) -> Grade:
    if value >= thresholds.full:
        return "full success"
    return "partial success" if value >= thresholds.partial else "failure"


def grade(thresholds: Thresholds, faces: Sequence[int]) -> Grade:
    return _graded(thresholds, max(faces) if thresholds.reading == "highest" else sum(faces))


def odds(thresholds: Thresholds, rating: int) -> dict[Grade, float]:
    ways = Counter({0: 1})
    for _ in range(rating):
        before, ways = ways, Counter()
        for value, count in before.items():
            for face in range(1, SIDES + 1):
                ways[max(value, face) if thresholds.reading == "highest" else value + face] += count
    chances: dict[Grade, float] = {"full success": 0, "partial success": 0, "failure": 0}
    for value, count in ways.items():
        chances[_graded(thresholds, value)] += count / SIDES**rating
    return chances


class SetCliches(Action, frozen=True, kw_only=True):
    """Give a character these clichés in place of those it had."""

    verb = "cliches"
    title = "Clichés"
    edit = True
    typed = False

    name: str
    cliches: tuple[Cliche, ...]

    def perform(self, fight: Fight) -> None:
        kept = {
            folded(name): Cliche(name, each.rating)
            for each in self.cliches
            for name in [clean_name(each.name)]
        }
        character = replace(duelist(fight, self.name), cliches=tuple(kept.values()))
        fight.write(character.id, character if character.cliches or character.inspiration else None)
        fight.log("{} has {}.", character.name, counted(len(kept), "cliché"), secret=True)


class SetThresholds(Action, frozen=True, kw_only=True):
    """What a cliché roll needs for a full and for a partial success, by its highest die or its sum.

    The usual reading is the highest die: 6 is full, 4 or 5 partial.
    """

    verb = "duel thresholds"
    title = "Duel thresholds"
    edit = True

    full: int
    partial: int
    reading: Reading = "highest"

    def perform(self, fight: Fight) -> None:
        most = SIDES if self.reading == "highest" else SIDES * BEST_RATING
        within(self.full, 1, most, "A full success")
        within(self.partial, 1, self.full, "A partial success")
        fight.amend(Thresholds, full=self.full, partial=self.partial, reading=self.reading)
        words = (
            "Clichés read the {}: {} is full, {} partial.",
            self.reading,
            self.full,
            self.partial,
        )
        fight.log(*words, secret=True)

"""The encounter level of the party's enemies, against the party's own level."""

import re
from collections import Counter
from fractions import Fraction
from functools import lru_cache
from math import floor, log2

from msgspec import Struct

from tracker.engine.fight import Fight
from tracker.model.campaign import Outcome
from tracker.model.creature import PARTY, Creature
from tracker.model.effect import Effect
from tracker.model.sheet import Sheet
from tracker.rules.creature.effects import SUMMONED
from tracker.rules.creature.profile import profile
from tracker.rules.creature.sides import ALLIED

RATING = r"\d{1,3}(?:/[1-9]\d?)?"

_USUAL_PARTY = 4
_VERDICTS = ((5, "overpowering"), (1, "very difficult"), (0, "challenging"))


@lru_cache(maxsize=256)
def rating_value(text: str) -> Fraction | None:
    return Fraction(text) if re.fullmatch(RATING, text) else None


def _weight(level: Fraction | int) -> float:
    """Twice as many creatures are two levels more, and below level 2 they simply add up."""
    return float(level) if level <= 2 else 2 ** (float(level) / 2)


def _level(weight: float) -> Fraction:
    if weight < 0.75:
        return Fraction(1, min((2, 3, 4, 6, 8, 10), key=lambda parts: abs(1 / parts - weight)))
    return Fraction(floor((weight if weight <= 2 else 2 * log2(weight)) + 0.5))


def character_level(sheet: Sheet) -> tuple[int, bool]:
    """Its level, and whether that is known rather than the least that its numbers allow."""
    known = sum(sheet.classes.values()) or sum(dice.count for dice in sheet.hit_dice)
    least = max(1, sheet.bab, sheet.caster_level, 2 * sheet.sneak_attack - 1)
    return min(999, known or least), bool(known)


def rating_of(sheet: Sheet) -> Fraction | None:
    printed = rating_value(sheet.challenge)
    return Fraction(sum(sheet.classes.values())) if printed is None and sheet.classes else printed


class EncounterLevel(Struct, frozen=True):
    encounter: Fraction | None
    party: Fraction | None
    unrated: int
    working: str

    @property
    def verdict(self) -> str:
        if self.encounter is None or self.party is None:
            return ""
        above = self.encounter - self.party
        return next((word for least, word in _VERDICTS if above >= least), "easy")

    @property
    def title(self) -> str:
        if self.encounter is None:
            return "No encounter level"
        return f"Encounter level {self.encounter}" + " or more" * bool(self.unrated)

    @property
    def meaning(self) -> str:
        if self.encounter is None:
            return "No foe has a challenge rating"
        return (
            f"{self.verdict.capitalize()} at level {self.party}" if self.party else "No party yet"
        )

    def __str__(self) -> str:
        return f"{self.title}. {self.meaning}.\n\n{self.working}"


def encounter_level(fight: Fight) -> EncounterLevel:
    """Hidden foes and reinforcements count. Allies, the summoned and the overcome do not."""
    foes: Counter[tuple[str, Fraction | None]] = Counter()
    party: list[tuple[str, int, bool]] = []
    summoned = {effect.on for effect in fight.all(Effect) if effect.name == SUMMONED}
    past = {*summoned, *fight.one(Outcome).overcome, *fight.one(Outcome).earlier}
    for creature in (each for each in fight.all(Creature) if each.id not in past):
        sheet = fight.sheet(creature.id)
        if creature.side != PARTY and not any(ALLIED(fight, PARTY, creature.side)):
            foes[sheet.name, rating_of(sheet)] += 1
        elif creature.side == PARTY and not profile(fight, creature.id).dead:
            party.append((creature.name, *character_level(sheet)))
    lines = [
        f"{count} × {name}: no challenge rating, so not counted"
        if rating is None
        else f"{count} × {name}, CR {rating}: weight {count * _weight(rating):.1f}"
        for (name, rating), count in foes.items()
    ]
    threat = sum(count * _weight(rating) for (_, rating), count in foes.items() if rating)
    strength = sum(_weight(level) for _, level, _ in party) / _USUAL_PARTY
    encounter, level = (_level(weight) if weight else None for weight in (threat, strength))
    if encounter:
        lines.append(f"Weight {threat:.1f} is encounter level {encounter}.\n")
    lines += (
        f"{name}, level {own}{'' if known else ' at least (no class is entered)'}: "
        f"weight {_weight(own):.1f}"
        for name, own, known in party
    )
    if level:
        lines.append(f"A quarter of their weight, {strength:.1f}, is party level {level}.\n")
    lines.append(
        "A weight doubles with every two levels. An encounter of the party’s level is challenging, "
        "a lower one easy, one up to four higher very difficult, and beyond that overpowering."
    )
    unrated = sum(count for (_, rating), count in foes.items() if rating is None)
    return EncounterLevel(encounter, level, unrated, "\n".join(lines))

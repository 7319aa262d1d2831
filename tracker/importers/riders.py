"""What follows the damage of a hit: `plus 1d6 fire`, `plus poison (Fort DC 14, 1d6 Con)`."""

import re
from typing import cast

from tracker.importers.printed import ABILITY, DICE, number, one_line, unbracketed
from tracker.model.dice import read_dice
from tracker.model.weapon import Rider, Save
from tracker.patterns import regex
from tracker.rules.creature.ability_figures import ROUNDS_IN
from tracker.rules.harm.damage import ENERGIES

_SAVE = r"(fort|ref|will)(?:itude|lex)?\b"
_DC = regex(r"\bdc ?(\d{1,3})\b")
_SAVES = regex(rf"\b{_SAVE}\.?(?: saves?| half| negates| partial)?[ (,]*dc|dc ?\d+,? {_SAVE}")
_KINDS = "|".join((*ENERGIES, "electrical", "force", "negative(?! level)", "positive"))
_AMOUNT = rf"(?<![\w+-])(?<!dc )({DICE}|\d{{1,4}})"
_HARM = regex(rf"{_AMOUNT} (?:points? of )?(?:extra |temporary |permanent )?({ABILITY}|{_KINDS})\b")
_ROUNDS = regex(rf"(?<!every ){_AMOUNT} (round|minute|hour)s?\b")
_SOMETIMES = regex(
    r"\b(?:crit|critical|vs|versus|against|if|when|on|(?:un)?holy|axiomatic|anarchic|bane|sneak)\b"
)
_LATER = regex(r"\b(?:secondary|then)\b|/(?=\d)")
CONDITION_STEMS = {
    "paralyz": "paralyzed",
    "paralys": "paralyzed",
    "stun": "stunned",
    "daze": "dazed",
    "blind": "blinded",
    "deafen": "deafened",
    "nausea": "nauseated",
    "sicken": "sickened",
    "entangl": "entangled",
    "shaken": "shaken",
    "frighten": "frightened",
    "panick": "panicked",
    "fatigue": "fatigued",
    "exhaust": "exhausted",
    "petrif": "petrified",
    "unconscious": "unconscious",
    "confus": "confused",
    "stagger": "staggered",
}
_CONDITION = regex(rf"\b(?:{'|'.join(CONDITION_STEMS)})")


def read_save(text: str) -> tuple[Save | None, int | None]:
    save, dc = _SAVES.search(text), _DC.search(text)
    return cast(Save, save[1] or save[2]) if save else None, number(dc[1]) if dc else None


def damage_type(word: str) -> str:
    if re.fullmatch(ABILITY, word):
        return word[:3]
    return "electricity" if word == "electrical" else word


def read_rider(text: str) -> Rider:
    """One item of a damage bracket. Its name is its words, less its dice and its details."""
    words = unbracketed(text)
    if _SOMETIMES.search(words):
        # Dice that only some hits deal stay in the name, for the GM to add.
        return Rider(words)
    dice = re.match(rf"({DICE}|\d{{1,4}})(?: |$)", words)
    name = one_line(re.sub(rf"\b(?:{_SAVE}\.? )?dc ?\d+.*", "", words[dice.end() if dice else 0 :]))
    rider = describe_rider(name.removesuffix(" damage") or "extra", text)
    if dice and "d" not in dice[1] and not rider.damage:
        return describe_rider(words, text)  # A bare number counts something else: `2 levels`.
    if dice and not rider.damage:
        return Rider(rider.name, read_dice(dice[1]), save=rider.save, dc=rider.dc)
    return rider


def is_unclear(rider: Rider) -> bool:
    """Whether it holds numbers or signs that no rule will use, or dice of no kind."""
    if _SOMETIMES.search(rider.name) or re.fullmatch(r"\d (?:negative )?levels?", rider.name):
        return False
    return bool(re.search(r"[^a-z' -]", rider.name)) or (rider.name == "extra" and not rider.dc)


def describe_rider(name: str, text: str) -> Rider:
    """A rider from its details, be they a bracket or the paragraph that explains it."""
    save, dc = read_save(text)
    if dc and not save and name in ("poison", "disease", "paralysis"):
        save = "fort"
    both = "initial and secondary" in text
    first, later = [*_LATER.split(text, 1), ""][:2] if not both else (text, text)
    harm, second = _HARM.search(first), _HARM.search(later)
    if "incubation" in text:
        harm = second = None
    condition, rounds = _CONDITION.search(first), _ROUNDS.search(first)
    return Rider(
        name,
        damage=read_dice(harm[1]) if harm else None,
        damage_type=damage_type(harm[2]) if harm else "",
        save=save,
        dc=dc,
        condition=CONDITION_STEMS[condition[0]] if condition else "",
        rounds=read_dice(rounds[1]).times(ROUNDS_IN[rounds[2]]) if condition and rounds else None,
        secondary=read_dice(second[1]) if second else None,
        secondary_type=damage_type(second[2]) if second else "",
    )


def write_rider(rider: Rider) -> str:
    """The shortest text that `read_rider` turns back into this rider."""
    short = f"{rider.damage} {rider.name}" if rider.damage else rider.name
    if read_rider(short) == rider:
        return short
    details = (
        rider.dc is not None and f"{(rider.save or '').title()} DC {rider.dc}".strip(),
        rider.damage_type and f"{rider.damage} {rider.damage_type}",
        rider.condition,
        rider.rounds and f"{rider.rounds} rounds",
        rider.secondary and f"then {rider.secondary} {rider.secondary_type}",
    )
    head = rider.name if rider.damage_type else short
    return f"{head} ({', '.join(detail for detail in details if detail)})"

"""What a spell does to one creature, read from its damage and effect."""

import re
from typing import NamedTuple

from tracker.errors import Refused
from tracker.model.spell import Spell
from tracker.rules.casting import figures
from tracker.rules.casting.formula import Amount, read_amount
from tracker.rules.creature.terms import read_terms
from tracker.rules.harm.presets import preset_named

FORMULA = re.compile(r"\{([^{}]*)\}")
_KIND = re.compile(r"(?!temp)[a-z ]*")
_HIGH_LEVEL = 20


class Payload(NamedTuple):
    damage: str
    effect: str


class Clause(NamedTuple):
    terms: str
    duration: str
    """Empty where it is the spell's."""
    follows: bool
    """Its time is added to that of the clause before."""


def is_damage(text: str) -> bool:
    """`2d6 fire` is; `20% concealment` and `12 temporary hp` are effects."""
    amount = read_amount(text.split(";")[0], 1)
    return bool(amount and _KIND.fullmatch(amount.rest))


def blows(text: str, caster_level: int) -> list[Amount]:
    """Each part's `rest` is its kind, such as `fire`, `half fire`, `healing` or `negative`."""
    found = []
    for part in filter(str.strip, text.split(";")):
        amount = read_amount(part, caster_level)
        if amount is None or amount.unit or not _KIND.fullmatch(amount.rest):
            raise Refused(
                f"“{part.strip()}” is no damage. Write it like 1d6/level (max 10d6) fire."
            )
        found.append(amount._replace(rest=amount.rest.removesuffix("damage").strip()))
    return found


def terms_of(effect: str) -> str:
    """The name of a ready-made effect stands for its terms."""
    preset = preset_named(effect.strip())
    return preset.text if preset else effect


def clauses(effect: str) -> list[Clause]:
    """`unconscious for 2d4 rounds, then stunned for 1 round`."""
    found = []
    for part in filter(str.strip, terms_of(effect).split(";")):
        for index, step in enumerate(re.split(r",? then ", part)):
            terms, _, duration = step.partition(" for ")
            found.append(Clause(terms.strip(), duration, index > 0))
    return found


def variants(spell: Spell) -> list[tuple[str, Payload]]:
    """Whom each is for, and the payload with its damage or its effect exchanged."""
    found = []
    for part in filter(str.strip, re.split(r";(?=[^;:]*:)", spell.variants)):
        who, colon, text = part.partition(":")
        if not colon:
            raise Refused(f"“{part.strip()}” does not say whom it is for, as in “undead: 2d6”.")
        payload = Payload(text, spell.effect) if is_damage(text) else Payload(spell.damage, text)
        found.append((who.strip().lower(), payload))
    return found


def lesser(spell: Spell) -> Payload:
    """What a successful save still leaves."""
    return Payload(spell.saved, "") if is_damage(spell.saved) else Payload("", spell.saved)


def formula_amount(text: str, caster_level: int) -> Amount:
    amount = read_amount(text, caster_level)
    if amount is None or amount.rest:
        raise Refused(f"“{text}” is no formula. Write it like {{2 + 1/6 levels (max 3)}}.")
    return amount


def check_payloads(spell: Spell) -> None:
    usual = Payload(spell.damage, spell.effect)
    for damage, effect in (usual, lesser(spell), *(payload for _, payload in variants(spell))):
        blows(damage, _HIGH_LEVEL)
        for clause in clauses(effect):
            read_terms(FORMULA.sub(lambda m: str(formula_amount(m[1], 1).dice.most), clause.terms))
            if clause.duration and not figures.duration_of(clause.duration, 1):
                raise Refused(f"“{clause.duration}” is no duration. Write it like 1d4 rounds.")
    if spell.missiles:
        formula_amount(spell.missiles, 1)

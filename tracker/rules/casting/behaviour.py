"""Finds what a spell does: its entry, or else what the figures of its row compile to."""

import re
from functools import lru_cache
from typing import Literal

from tracker.errors import Refused
from tracker.model.spell import Origin, Spell
from tracker.rules.casting.summoning import Summon
from tracker.rules.casting.zone_steps import SILENT, Clings, Zone
from tracker.rules.creature.terms import read_terms
from tracker.rules.vocabulary import figures
from tracker.rules.vocabulary.entries import Behaviour, Unplayed, entry_named
from tracker.rules.vocabulary.formula import formula_amount, hurts_in, is_damage
from tracker.rules.vocabulary.lasting import BRACES, Gives, Stages
from tracker.rules.vocabulary.presets import preset_named
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import All, Cases, Step, within
from tracker.rules.vocabulary.who import Test, foe, none_of, of_kind, up_to_hit_dice
from tracker.rules.vocabulary.wounds import Harm

NO_MECHANICS = "All of it: the tracker has no mechanics for this spell."
_ZONE_TRAITS = frozenset({"stays", "each round", "fog", "darkness", "silence"})
_HIGH_LEVEL = 20


class _Bare(Behaviour):
    """A spell with no mechanics still calls for its save, and keeps its name and its timer."""

    applied = "no"


def behaviour_of(origin: Origin | Spell) -> Behaviour:
    """A shipped name has its entry's, unless the row gives mechanics that the entry ignores."""
    return _behaviour(origin.spell if isinstance(origin, Origin) else origin)


@lru_cache(maxsize=1024)
def _behaviour(spell: Spell) -> Behaviour:
    entry = entry_named(spell.name)
    own = spell.effect or spell.saved or spell.variants
    zonal = _ZONE_TRAITS.intersection(figures.traits_of(spell).words)
    if entry and zonal and any(zone.hides == "darkness" for zone in within(entry.step, Zone)):
        zonal -= {"darkness"}
    if entry is None or own or zonal:
        return compiled(spell)
    if isinstance(entry, Unplayed):
        bare = compiled(spell)
        if isinstance(bare, _Bare):
            bare.left, bare.bears_on_a_fight = entry.left, bool(entry.left)
        return bare
    harms = any(not each.text for each in within(entry.step, Harm))
    summons = any(within(entry.step, Summon))
    ignored = (spell.damage and not harms) or (spell.summons and not summons)
    return compiled(spell) if ignored else entry


def compiled(spell: Spell) -> Behaviour:
    """The steps that a row's own figures spell out. Refused if they cannot be read."""
    traits = figures.traits_of(spell)
    words, lasts = traits.words, figures.duration_of(spell.duration, 1) or traits.open_ended
    if spell.missiles:
        formula_amount(spell.missiles, 1)
    step = _on_creatures(spell)
    if spell.summons:
        return Behaviour(Summon())
    acts = any((spell.damage, spell.effect, spell.saved, spell.variants))
    area, again = figures.area_of(spell, 1), "each round" in words
    if area and not acts and not traits.throw:
        step = All()
    if area and lasts and ("stays" in words or not (spell.damage or spell.effect)):
        hides: Literal["", "fog", "darkness"] = ""
        hides = "fog" if "fog" in words else "darkness" if "darkness" in words else ""
        step = Zone(
            appears=step if acts or traits.throw else None,
            each_round=step if again else None,
            inside=SILENT if "silence" in words else None,
            hides=hides,
            unseen="unseen" in words,
        )
        acts = acts or bool(hides) or "silence" in words
    elif again and not area:
        step = All(step, Clings(each_round=step))
    return Behaviour(step) if acts else _Bare(step, left=NO_MECHANICS)


def _on_creatures(spell: Spell) -> Step:
    """A partial save leaves the lesser damage if there is one, and otherwise all of it."""
    less = spell.saved
    made = _harm(less) if is_damage(less) else _effect(less)
    timer = Gives(in_zone=False) if figures.duration_of(spell.duration, 1) else All()
    usual = _effect(spell.effect) if spell.effect or spell.damage else timer
    variants = _variants(spell.variants)
    harm = Cases(
        *((test, _harm(text if is_damage(text) else spell.damage)) for test, text in variants),
        otherwise=_harm(spell.damage),
    )
    effect = Cases(
        *((test, usual if is_damage(text) else _effect(text)) for test, text in variants),
        otherwise=usual,
    )
    throw = figures.traits_of(spell).throw
    if throw is None:
        return All(harm, effect)
    if throw.outcome == "partial" and not is_damage(less):
        return All(harm, Save(effect, made=made))
    return Save(
        harm, effect, made=made if throw.outcome == "partial" or not is_damage(less) else ()
    )


def _harm(text: str) -> Step:
    return Harm(text) if hurts_in(text, _HIGH_LEVEL) else All()


def _effect(text: str) -> Step:
    """Read `unconscious for 2d4 rounds, then stunned for 1 round`, or a common effect's name."""
    if text.strip() and (preset := preset_named(text.strip())):
        given = preset.gives
        return Gives(
            preset.text,
            flags=given.flags,
            grants=given.features(),
            amount=given.amount,
            ends_on=given.ends_on,
            in_zone=False,
        )
    chains = (re.split(r",? then ", part) for part in text.split(";") if part.strip())
    return All(*(Stages(*map(_clause, chain)) for chain in chains))


def _clause(text: str) -> Gives:
    terms, _, duration = text.partition(" for ")
    read_terms(BRACES.sub(lambda match: str(formula_amount(match[1], 1).dice.most), terms))
    if duration and not figures.duration_of(duration, 1):
        raise Refused(f"“{duration}” is no duration. Write it like 1d4 rounds.")
    return Gives(terms.strip(), duration, in_zone=False)


def _variants(text: str) -> list[tuple[Test, str]]:
    """Whom each is for, and its damage or its effect."""
    found = []
    for part in filter(str.strip, re.split(r";(?=[^;:]*:)", text)):
        who, colon, rest = part.partition(":")
        if not colon:
            raise Refused(f"“{part.strip()}” does not say whom it is for, as in “undead: 2d6”.")
        who = who.strip().lower()
        limit = re.fullmatch(r"([0-9]{1,3}) hd", who)
        sides: dict[str, Test] = {"foes": foe, "allies": none_of(foe)}
        found.append(
            (up_to_hit_dice(int(limit[1])) if limit else sides.get(who, of_kind(who)), rest)
        )
    return found

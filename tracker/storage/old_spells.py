"""Brings the spells of format 1 up to today's entries: their figures, effects and zones.

Then a spell's mechanics were figures in its row, and an effect did not know its origin.
"""

import csv
import re
from collections.abc import Iterable
from functools import cache
from math import hypot

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.grid.squares import FEET_PER_SQUARE, Square
from tracker.locate import resource
from tracker.model.creature import Creature
from tracker.model.effect import Effect, Moment
from tracker.model.record import Id, Record
from tracker.model.sheet import Sheet, sheet_id
from tracker.model.spell import Origin, Recipe, Spell
from tracker.model.zone import SpellArea
from tracker.rules.casting.behaviour import behaviour_of
from tracker.rules.casting.cast_spell import origin_of
from tracker.rules.casting.zones import zone_of
from tracker.rules.creature.effects import after_rounds
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.terms import Terms, read_terms
from tracker.rules.vocabulary.entries import spell_key
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.presets import preset_named
from tracker.rules.vocabulary.steps import within
from tracker.srd.spells import shipped_spells

_MECHANICS = ("effect", "saved", "variants", "traits")


@cache
def _old_rows() -> dict[str, dict[str, str]]:
    """The spells that shipped, and under `preset` the terms of each common effect."""
    with resource("spells-of-format-1.csv").open(encoding="utf-8", newline="") as file:
        return {spell_key(row.pop("name")): row for row in csv.DictReader(file)}


def todays_spell(spell: Spell) -> Spell:
    """A stored copy of a shipped spell gets today's figures, but for those that the GM changed.

    One whose mechanics the GM changed stays as it is.
    """
    key = spell_key(spell.name)
    old, new = _old_rows().get(key), shipped_spells().get(key)
    if not (old and new and old["level"]) or any(getattr(spell, f) != old[f] for f in _MECHANICS):
        return spell
    same = (f for f, text in old.items() if f != "preset" and getattr(spell, f) == text)
    return replace(spell, **{field: getattr(new, field) for field in same})


def _shape(terms: Terms | Effect) -> object:
    return sorted(each.value for each in terms.modifiers), terms.conditions


def _was_changed(old: Effect, row: dict[str, str]) -> bool:
    """Whether the GM gave it other terms than it shipped with, where those were always the same."""
    named = _old_rows().get(row["effect"]) if old.source else row
    if not named or not named["preset"] or (old.source and row["variants"]):
        return False
    return _shape(old) != _shape(read_terms(named["preset"]))


def _likeness(old: Effect, gives: Gives, terms: Terms) -> tuple[int, bool, int]:
    was, now = ({(each.stat, each.value > 0) for each in it.modifiers} for it in (old, terms))
    flags = set(old.flags) & {*terms.flags, *gives.flags}
    return len(flags), set(old.conditions) == set(terms.conditions), len(was & now)


class _Quiet(Fight):
    """A table on which effects are worked out with no action under way."""

    def log(self, *parts: object, **how: object) -> None:
        """Nothing is happening, so nothing is told."""


class OldSpells:
    """Casters' numbers and zones are looked up in the encounter as it stands."""

    def __init__(self, records: Iterable[Record]) -> None:
        self._fight = _Quiet(records)

    def _creature(self, id: Id) -> Profile:
        """One that only the history holds is given a blank sheet."""
        if not self._fight.exists(id):
            blank = Creature(id=id, name=""), Sheet(id=sheet_id(id), of=id)
            self._fight = _Quiet([*self._fight.records().values(), *blank])
        return profile(self._fight, id)

    def zone(self, area: SpellArea) -> SpellArea:
        origin = replace(area.origin, spell=todays_spell(area.origin.spell), id=f"{area.id}.origin")
        area = replace(area, origin=origin)
        if not area.squares:
            return area
        zone, (xs, ys) = zone_of(area), zip(*area.squares, strict=True)
        centre = Square((min(xs) + max(xs) + 1) // 2, (min(ys) + max(ys) + 1) // 2)
        template, strikes = zone.template(origin), area.strikes
        if zone.each_round or zone.drifts or zone.acts:
            now = after_rounds(self._fight, 0)
            place = area.ends.place if area.ends else now.place
            strikes = strikes or Moment(now.round + (place <= now.place), place)
        height = zone.height or ((template.height or template.feet) if template else 0)
        area = replace(area, centre=centre, height=height, strikes=strikes)
        caster = self._fight.get(Creature, origin.caster)
        if zone.drifts and caster and caster.at:
            x, y = centre.x - caster.at.x - 0.5, centre.y - caster.at.y - 0.5
            scale = zone.drifts / FEET_PER_SQUARE / hypot(x, y)
            area = replace(area, heading=(x * scale, y * scale))
        return area

    def _area_behind(self, effect: Effect, key: str) -> SpellArea | None:
        """The zone of its spell and caster, and of several the one that it is in."""
        at = self._creature(effect.on).creature.at
        areas = (
            area
            for area in self._fight.all(SpellArea)
            if spell_key(area.origin.spell.name) == key and area.origin.caster == effect.source
        )
        return max(areas, key=lambda area: at in area.squares, default=None)

    def _cast(self, effect: Effect, spell: Spell) -> Origin:
        caster = self._creature(effect.source)
        origin = origin_of(self._fight, caster, Recipe(spell))
        ends = effect.ends.round if effect.ends else ""
        return replace(origin, id=f"{effect.source}.{spell.name}.{ends}")

    def effect(self, old: Effect) -> Effect:
        """It keeps its time, its rolled numbers and any terms that the GM typed."""
        key = spell_key(re.sub(r" \([0-9]\)$", "", old.name))
        row = _old_rows().get(key)
        if old.origin or old.rider or row is None:
            return old
        it, preset, area = self._creature(old.on), preset_named(key), self._area_behind(old, key)
        spell, typed = shipped_spells().get(key) if row["level"] else None, _was_changed(old, row)
        if spell and old.source:
            origin = self.zone(area).origin if area else self._cast(old, spell)
            step = behaviour_of(origin).step
            candidates = list(within(step, Gives))
            always = [each for each in step.steps if isinstance(each, Gives)]
        elif preset and not old.source:
            origin = replace(preset.origin or Origin.named(preset.name), id=f"{old.id}.origin")
            candidates, always = [preset.gives], []
        else:
            return old
        zone = area.id if area and old.source and not area.on else ""
        impact = Impact(self._fight, origin, average=True, zone=zone)
        offered = [(each, each.terms_for(impact, it)) for each in candidates]
        if not offered:
            return replace(old, origin=origin)
        gives, terms = max(offered, key=lambda pair: _likeness(old, *pair))
        new = gives.effect(impact, it.supposing(effects=[]), terms)
        for other in always if old.name == origin.spell.name else ():
            if other is not gives:  # Today's entry gives it too, as an effect of its own.
                more = other.effect(impact, it, other.terms_for(impact, it))
                features, extra = (*new.features, *more.features), more.modifiers
                new = replace(new, features=features, modifiers=(*new.modifiers, *extra))
        worked_out = isinstance(gives.terms, str) and "{" in gives.terms
        rolled = {(each.stat, each.type): each.value for each in old.modifiers if worked_out}
        modifiers = (
            replace(each, source=old.name, value=rolled.get((each.stat, each.type), each.value))
            for each in new.modifiers
        )
        return replace(
            old,
            origin=new.origin,
            zone=new.zone,
            ends=None if new.zone else old.ends,
            modifiers=old.modifiers if typed else tuple(modifiers),
            flags=tuple(dict.fromkeys((*old.flags, *(gives.flags if typed else new.flags)))),
            features=new.features,
            weapon=new.weapon,
            amount=old.amount or new.amount,
            until=new.until or old.until,
        )

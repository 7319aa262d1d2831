"""The step that ends other spells."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.errors import Refused
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.spell import Origin, Spell
from tracker.model.zone import SpellArea
from tracker.rules.casting.zones import end_origin, end_zone, zone_of
from tracker.rules.creature.checks import chance_to_meet, meets, numbers
from tracker.rules.creature.effects import (
    SUMMONED,
    add_effect,
    after_rounds,
    effects_on,
    end_openly,
)
from tracker.rules.creature.items import read_entry
from tracker.rules.creature.naming import folded
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.stacking import difficulty, stack
from tracker.rules.creature.weapon_changes import item_name
from tracker.rules.creature.weapon_kinds import DORMANT
from tracker.rules.creature.weapons import is_held
from tracker.rules.creature.worn_armor import pieces_of
from tracker.rules.vocabulary.entries import spell_key
from tracker.rules.vocabulary.figures import traits_of
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import UNDISPELLABLE
from tracker.rules.vocabulary.steps import Forecast, Step

Lasts = Effect | SpellArea
CURSE = "curse"
"""The flag of an effect that remove curse ends."""
ONLY_TARGETED = "only a targeted dispel"
"""The trait of a spell that no area dispel ends."""
STILL_MAGICAL = "still magical"
"""The flag of an effect that can be dispelled, although it has a duration of its own."""
_LEVELS_A_PLUS = 3


def is_dispellable(record: Lasts) -> bool:
    """What is over at once leaves nothing to dispel, and what a zone gives goes with the zone."""
    origin, outlasts = record.origin, isinstance(record, Effect) and STILL_MAGICAL in record.flags
    if not (origin and (origin.id or outlasts) and origin.kind in ("spell", "item")):
        return False
    if isinstance(record, SpellArea):
        return zone_of(record).dispellable
    return not (record.zone or UNDISPELLABLE in record.flags)


def is_curse(record: Lasts) -> bool:
    return isinstance(record, Effect) and CURSE in record.flags


def spells_upon(
    fight: Fight, id: Id, which: Callable[[Lasts], bool]
) -> list[tuple[Origin, list[Lasts]]]:
    """The castings that last on a creature, the highest caster level first."""
    spells = dict[Origin, list[Lasts]]()
    records: list[Lasts] = [*effects_on(fight, id), *fight.filed(SpellArea, id)]
    for record in filter(which, records):
        spells.setdefault(record.origin or _unknown(fight, record), []).append(record)
    return sorted(spells.items(), key=lambda pair: -pair[0].caster_level)


def _unknown(fight: Fight, record: Lasts) -> Origin:
    """What no casting left is as strong as the creature that brought it."""
    assert isinstance(record, Effect)
    level = profile(fight, record.source).hit_dice if fight.exists(record.source) else 0
    return Origin(Spell(name=record.name), caster_level=level, kind="ability")


def undo(fight: Fight, records: list[Lasts]) -> None:
    """End them. A summoned creature takes the rest of its spell with it."""
    for record in records:
        if isinstance(record, SpellArea):
            end_zone(fight, record)
        elif record.name == SUMMONED and record.origin:
            end_origin(fight, record.origin.id)
        else:
            end_openly(fight, record)


def magic_items(it: Profile) -> dict[str, int]:
    """Its magic weapons, armor and other items, each with its caster level if that is known."""
    arms = (w for w in it.at_rest.weapons if is_held(w) and (w.enhancement or "magic" in w.traits))
    levels = {item_name(each.name): _LEVELS_A_PLUS * each.enhancement for each in arms}
    worn = {each.name: _LEVELS_A_PLUS * each.plus for each in pieces_of(it.wears) if each.plus}
    items = {
        name: entry.caster_level or getattr(entry.item, "caster_level", 0)
        for name, entry in ((each, read_entry(each)) for each in it.items)
        if not getattr(entry.item, "mundane", False)
    }
    return items | worn | levels


def make_dormant(impact: Impact, id: Id, item: str, rounds: int | None) -> None:
    fight = impact.fight
    ends = after_rounds(fight, rounds) if rounds else None
    name = f"{item} without its magic"
    add_effect(
        fight, Effect(on=id, name=name, flags=(DORMANT,), weapon=item, ends=ends, veiled=True)
    )
    fight.log("{}’s {} loses its magic.", fight.creature(id), item, secret=True)


def _is_called(choice: str, name: str) -> bool:
    return spell_key(choice) in spell_key(name)


@dataclass(eq=False, repr=False)
class Dispel(Step):
    """A check against each spell on a creature; in an area, until its strongest gives way.

    The caster's choice aims it at one spell alone, or at one of the creature's magic items.
    """

    most: int | None
    """Caps the caster level that is added. With None there is no check."""
    ends: Callable[[Lasts], bool] = is_dispellable
    every: bool = False
    """Even in an area, it tries every spell."""

    def overcomes(self, impact: Impact, spell: Origin, *, seen: bool) -> bool:
        """A caster's own spell needs no check. Players never roll against what they cannot see."""
        fight = impact.fight
        if self.most is None or (spell.caster == impact.origin.caster and spell.kind == "spell"):
            return True
        level = min(self.most, impact.origin.caster_level)
        result = fight.roll(
            Ask(
                impact.roller if seen else "",
                "dispel check",
                bonus=partial(stack, "Dispel check", [Modifier(level, "caster level")]),
                against=partial(difficulty, 11, Modifier(spell.caster_level, "its caster level")),
                chance=chance_to_meet,
            )
        )
        verb = "overcomes" if meets(result) else "fails against"
        parts = impact.origin.spell, verb, spell.spell, numbers(result)
        fight.log("The {} {} {}{}.", *parts, secret=True, working=result.working)
        if not spell.caster_level:
            note = "Left to the GM: the caster level of {} is not known, and adds to that DC."
            fight.log(note, spell.spell, secret=True)
        return meets(result)

    def _can_end(self, impact: Impact, record: Lasts) -> bool:
        choice, spell = impact.origin.choice, record.origin.spell if record.origin else None
        if choice:
            return self.ends(record) and spell is not None and _is_called(choice, spell.name)
        spared = self.most and spell and ONLY_TARGETED in traits_of(spell).words
        return self.ends(record) and not spared

    def _spells_on(self, impact: Impact, it: Profile) -> list[tuple[Origin, list[Lasts]]]:
        return spells_upon(impact.fight, it.id, partial(self._can_end, impact))

    def _item(self, impact: Impact, it: Profile) -> str:
        words = folded(impact.origin.choice)
        named = (each for each in magic_items(it) if words and words in folded(each))
        return "" if impact.area or self._spells_on(impact, it) else next(named, "")

    def _zones(self, impact: Impact) -> list[SpellArea]:
        """One that is chosen by name is also found from any creature that stands in it."""
        fight, squares = impact.fight, set(impact.squares)
        for id in filter(fight.exists, impact.aim.targets if impact.origin.choice else ()):
            squares.update(profile(fight, id).space.squares() if fight.creature(id).at else ())
        reached = (area for area in fight.all(SpellArea) if not squares.isdisjoint(area.squares))
        return [area for area in reached if not area.around and self._can_end(impact, area)]

    def objections(self, impact: Impact) -> Iterator[str]:
        for it in (profile(impact.fight, id) for id in impact.aim.targets):
            found = self._spells_on(impact, it) or self._item(impact, it) or self._zones(impact)
            if impact.origin.choice and not found:
                raise Refused(f"{it} has no spell or magic item called “{impact.origin.choice}”.")
        return iter(())

    def once(self, impact: Impact) -> None:
        """A zone ends if its point of origin is in the area, and otherwise loses the overlap."""
        fight = impact.fight
        for area in self._zones(impact):
            rest = tuple(each for each in area.squares if each not in impact.squares)
            lasts = fight.get(SpellArea, area.id)
            if not (lasts and self.overcomes(impact, area.origin, seen=not area.hidden)):
                continue
            if not rest or area.centre in impact.squares or impact.origin.choice or area.wall:
                end_origin(fight, area.origin.id)
            else:
                fight.put(replace(area, squares=rest))

    def affect(self, impact: Impact, it: Profile) -> None:
        """In an area, what summoned a creature is tried as well as the spells on it."""
        fight, done = impact.fight, False
        seen = fight.in_sight(it.creature)
        if item := self._item(impact, it):
            made = Origin(Spell(name=item), caster_level=magic_items(it)[item], kind="item")
            if self.overcomes(impact, made, seen=seen):
                make_dormant(impact, it.id, item, impact.lasting("1d4 rounds", self))
        spells = self._spells_on(impact, it)
        in_vain = not (spells or item or impact.area or impact.origin.choice)
        if in_vain and self.ends is is_dispellable:
            fight.log("{} has no spell on it that can be dispelled.", it.creature, secret=True)
        for spell, records in spells:
            summons = any(isinstance(each, Effect) and each.name == SUMMONED for each in records)
            tried = (summons or not done) and fight.exists(it.id)
            if tried and self.overcomes(impact, spell, seen=seen):
                undo(fight, records)
                done |= impact.area and not (self.every or summons)

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        harmless = [traits_of(spell.spell).harmless for spell, _ in self._spells_on(impact, it)]
        chance = 1 if self.most is None else 0.5
        return Forecast(harm=any(harmless) * chance, help=(not all(harmless)) * chance)

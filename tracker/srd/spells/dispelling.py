"""Spells that end other spells."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from tracker.engine.rolling import Ask
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect
from tracker.model.spell import Origin
from tracker.model.zone import SpellArea
from tracker.rules.casting.zones import end_origin, end_zone
from tracker.rules.creature.checks import chance_to_meet, meets, numbers
from tracker.rules.creature.effects import effects_on, end_openly
from tracker.rules.creature.profile import Profile
from tracker.rules.creature.stacking import difficulty, stack
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.figures import traits_of
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import UNDISPELLABLE
from tracker.rules.vocabulary.steps import Forecast, Step

_Lasts = Effect | SpellArea


def _is_dispellable(record: _Lasts) -> bool:
    """What is over at once leaves nothing to dispel, and what a zone gives goes with the zone."""
    if not (record.origin and record.origin.id and record.origin.kind == "spell"):
        return False
    return isinstance(record, SpellArea) or not (record.zone or UNDISPELLABLE in record.flags)


class Dispel(Step):
    """A check against each spell on a creature; in an area, until its strongest gives way."""

    def __init__(self, most: int, ends: Callable[[_Lasts], bool] = _is_dispellable) -> None:
        """`most` caps the caster level that is added, and `ends` picks what it can end."""
        self.most, self.ends = most, ends

    def _overcomes(self, impact: Impact, spell: Origin, *, seen: bool) -> bool:
        """A caster's own spell needs no check. Players never roll against what they cannot see."""
        fight = impact.fight
        if spell.caster == impact.origin.caster:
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
        return meets(result)

    def _spells_on(self, impact: Impact, it: Profile) -> list[tuple[Origin, list[_Lasts]]]:
        """The highest caster level first."""
        fight, spells = impact.fight, dict[Origin, list[_Lasts]]()
        records: list[_Lasts] = [*effects_on(fight, it.id), *fight.filed(SpellArea, it.id)]
        for record in filter(self.ends, records):
            if record.origin:
                spells.setdefault(record.origin, []).append(record)
        return sorted(spells.items(), key=lambda pair: -pair[0].caster_level)

    def once(self, impact: Impact) -> None:
        """A zone ends if its point of origin is in the area, and otherwise loses the overlap."""
        fight = impact.fight
        for area in filter(self.ends, fight.all(SpellArea)):
            rest = tuple(each for each in area.squares if each not in impact.squares)
            if area.around or len(rest) == len(area.squares):
                continue
            if not self._overcomes(impact, area.origin, seen=not area.hidden):
                continue
            if not rest or area.centre in impact.squares:
                end_origin(fight, area.origin.id)
            else:
                fight.put(replace(area, squares=rest))

    def affect(self, impact: Impact, it: Profile) -> None:
        fight = impact.fight
        for spell, records in self._spells_on(impact, it):
            if fight.exists(it.id) and self._overcomes(
                impact, spell, seen=fight.in_sight(it.creature)
            ):
                for record in records:
                    if isinstance(record, Effect):
                        end_openly(fight, record)
                    else:
                        end_zone(fight, record)
                if impact.area:
                    return

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        harmless = [traits_of(spell.spell).harmless for spell, _ in self._spells_on(impact, it)]
        return Forecast(harm=any(harmless) / 2, help=(not all(harmless)) / 2)


def _is_an_affliction(record: _Lasts) -> bool:
    """A harmful enchantment or transmutation, or a curse, even one that was over at once."""
    if not isinstance(record, Effect) or not record.origin or record.zone:
        return False
    traits = traits_of(record.origin.spell)
    if UNDISPELLABLE in record.flags and record.origin.level > 5:
        return False
    changed = traits.school in ("enchantment", "transmutation") and not traits.harmless
    return changed or "curse" in record.flags


Entry(
    "dispel magic",
    Dispel(most=10),
    or_target=True,
    left="Counterspelling with it, and suppressing a magic item for 1d4 rounds.",
)
Entry(
    "break enchantment",
    Dispel(most=15, ends=_is_an_affliction),
    left="Roll against petrification that no effect records, and DC 25 against a cursed item.",
)

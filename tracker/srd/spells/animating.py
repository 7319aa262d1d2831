"""Spells that animate objects, plants or the dead."""

from collections.abc import Callable, Iterator
from typing import cast

from msgspec.structs import replace

from tracker.errors import Refused
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.sheet import SIZES, Sheet, Size
from tracker.model.spell import Origin
from tracker.rules.casting.cast_spell import range_of
from tracker.rules.casting.summoning import (
    HALLOWED,
    SERVANT,
    UNHALLOWED,
    Summon,
    Summonable,
    is_watery,
    shipped_sheet,
    zones_at,
)
from tracker.rules.casting.templates import Template
from tracker.rules.casting.zone_steps import Zone, squares_around
from tracker.rules.creature.effects import end_effects
from tracker.rules.creature.naming import alias_after
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.features import read_feature
from tracker.rules.turns.arrivals import remove_creatures
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.steps import HELPS, Choice, Forecast, Once
from tracker.srd.improving.templates import templated
from tracker.srd.spells.snares import GRASP
from tracker.srd.spells.summoning import CRUMBLES, Calls, any_of, run_wild


def _no_true_treant(impact: Impact, sheet: Sheet) -> Sheet:
    kept = (each for each in sheet.qualities if read_feature(each).key != "animate trees")
    return replace(sheet, qualities=tuple(kept))


Entry(
    "changestaff", Summon(CRUMBLES, calls=any_of("Treant"), shape=_no_true_treant, summoned=False)
)


def _shambler(impact: Impact, sheet: Sheet) -> Sheet:
    """Only on wet ground does it resist fire."""
    mound = shipped_sheet("shambling mound 11 HD")
    wet = impact.square and is_watery(impact.fight, impact.square)
    kept = {energy: n for energy, n in mound.resistances.items() if wet or energy != "fire"}
    return replace(mound, name=sheet.name, resistances=kept)


Entry(
    "shambler",
    Summon(
        calls=any_of("Shambling Mound", count="1d4 + 2"),
        shape=_shambler,
        summoned=False,
    ),
)


def _objects(smallest: str, units: Callable[[int], int]) -> Calls:
    """Each size up counts for twice as many. Sizes below `smallest` count as that."""

    def calls(origin: Origin) -> Iterator[Summonable]:
        first = SIZES.index(cast(Size, smallest))
        for rank in reversed(range(SIZES.index("tiny"), len(SIZES))):
            if count := units(origin.caster_level) // 2 ** max(0, rank - first):
                yield Summonable(f"{SIZES[rank].title()} Animated Object", count)

    return calls


Entry("animate objects", Summon(calls=_objects("small", lambda level: level), summoned=False))


class _Writhing(Zone):
    """Every plant within the spell's range entangles."""

    pointing = "nothing"

    def once(self, impact: Impact) -> None:
        caster, reach = impact.caster, range_of(impact.origin)
        if caster and reach:
            squares = squares_around(impact.fight, Template("spread", reach.feet), caster)
            impact.new_zones.append(self.leave(impact, squares=squares).id)

    def reaches(self, impact: Impact) -> bool:
        return False


Entry(
    "animate plants",
    Choice(
        {
            "fighters": Summon(calls=_objects("large", lambda level: level // 3), summoned=False),
            "entangle": _Writhing(
                appears=GRASP,
                enters=GRASP,
                each_round=GRASP,
                slows=True,
                height=5,
                lasts="1 hour/level",
                look="thorns",
            ),
        }
    ),
)


class _Animate(Once):
    """Corpses rise under their caster's control, within its limits in Hit Dice."""

    def __init__(self, template: str) -> None:
        self.template = template

    def _risen(self, impact: Impact, id: Id) -> Sheet:
        sheet = profile(impact.fight, id).remains
        name = f"{sheet.name} {self.template.title()}"
        return replace(templated(sheet, self.template), id="", of="", name=name)

    def objections(self, impact: Impact) -> Iterator[str]:
        fight, total, most = impact.fight, 0, 2 * impact.origin.caster_level
        for it in (profile(fight, id) for id in dict.fromkeys(impact.aim.targets)):
            if not it.dead or it.type == "undead":
                raise Refused(f"{it} is no corpse that can be animated.")
            if zones_at(fight, it.space.corner, HALLOWED):
                yield "No undead can be made on consecrated ground."
            if zones_at(fight, it.space.corner, UNHALLOWED):
                most = 4 * impact.origin.caster_level
            total += sum(dice.count for dice in self._risen(impact, it.id).hit_dice)
        if total > most:
            yield f"That is {total} Hit Dice, and one casting animates at most {most}."

    def once(self, impact: Impact) -> None:
        fight = impact.fight
        for id in dict.fromkeys(impact.aim.targets):
            sheet, it = self._risen(impact, id), profile(fight, id)
            alias = alias_after(it.creature, it.remains.name, f"{{}} {self.template.title()}")
            remove_creatures(fight, (id,))
            _UNDEAD.bring(impact, sheet, 1, it.space.corner, alias)
        held = [e for e in fight.all(Effect) if e.name == SERVANT and e.source == impact.roller]
        undead = [it for e in held if (it := profile(fight, e.on)).type == "undead" and not it.dead]
        while sum(it.hit_dice for it in undead) > 4 * impact.origin.caster_level:
            freed = undead.pop(0)
            fight.log("{} is no longer under control.", freed.creature, secret=True)
            end_effects(fight, freed.id, SERVANT)
            run_wild(impact, freed)

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        return HELPS


_UNDEAD = Summon(summoned=False)
Entry("animate dead", Choice({each: _Animate(each) for each in ("skeleton", "zombie")}))

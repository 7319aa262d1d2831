"""What a caster does about a spell that lasts: concentrate on it, use it again, or dismiss it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated, Any

from msgspec import structs

from tracker.engine.action import Suggest
from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.errors import Refused
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect, Moment, Until, coming_from, flagged
from tracker.model.encounter import Clock
from tracker.model.history import Changes
from tracker.model.record import Id, Record
from tracker.model.spell import Origin, Spell
from tracker.model.zone import SpellArea
from tracker.rules.casting.behaviour import behaviour_of
from tracker.rules.casting.zones import end_origin
from tracker.rules.creature.checks import skill_check
from tracker.rules.creature.effects import (
    EFFECT_ENDED,
    When,
    add_effect,
    after_rounds,
    end_effect,
    end_openly,
)
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.harm.damage import DAMAGED, Hurting
from tracker.rules.turns.economy import Cost, Deed, turn_of
from tracker.rules.turns.rounds import TURN_ENDS, TurnEnd
from tracker.rules.vocabulary.figures import traits_of
from tracker.rules.vocabulary.impact import Formula, Impact
from tracker.rules.vocabulary.steps import Step, within

CONCENTRATING = "concentrating"
"""The name and flag of the effect on a caster whose spell ends when it does."""
REPEATS = "repeats"
"""The flag of the effect on a caster that can use a spell again. Its amount is the uses left."""
_JUST_CAST = "has just cast"


def _quietly(impact: Impact, name: str, **fields: Any) -> None:
    """Put an effect on the caster that ends with its spell."""
    fight, origin = impact.fight, impact.origin
    ends = after_rounds(fight, impact.rounds) if impact.rounds else None
    own = Effect(on=origin.caster, name=name, origin=origin, ends=ends, veiled=True, **fields)
    add_effect(fight, own)


def begin_concentrating(impact: Impact) -> None:
    """From now on the spell takes its caster's standard action each turn, if it left anything."""
    fight, caster = impact.fight, impact.caster
    if caster and fight.filed(Record, coming_from(impact.origin.id)):
        _stop_concentrating(fight, caster)
        if _runs_on(impact.origin):
            _set_end(fight, impact.origin, None)
            _quietly(
                replace(impact, rounds=None),
                CONCENTRATING,
                flags=(CONCENTRATING,),
                amount=impact.rounds or 0,
            )
        else:
            _quietly(impact, CONCENTRATING, flags=(CONCENTRATING,))
        attend(fight, caster.id)


def attend(fight: Fight, id: Id) -> None:
    """This turn's standard action has gone on the spell that it concentrates on."""
    if fight.one(Clock).started:
        until = (Until(When.TURN_ENDS, id),)
        add_effect(
            fight, Effect(on=id, name=_JUST_CAST, flags=(_JUST_CAST,), quiet=True, until=until)
        )


def _runs_on(origin: Origin) -> bool:
    """Its duration, such as `concentration + 2 rounds`, begins when its caster stops."""
    return origin.spell.duration.lower().replace(" ", "").startswith("concentration+")


def _set_end(fight: Fight, origin: Origin, ends: Moment | None) -> None:
    for record in fight.filed(Record, coming_from(origin.id)):
        if isinstance(record, SpellArea) or (isinstance(record, Effect) and not record.zone):
            fight.put(structs.replace(record, ends=ends))


def _stop_concentrating(fight: Fight, caster: Profile) -> None:
    for effect in caster.effects:
        if CONCENTRATING in effect.flags:
            fight.log("{} stops concentrating.", caster.creature, secret=True)
            end_effect(fight, effect)


def stop_all_concentrating(fight: Fight) -> None:
    for id in dict.fromkeys(each.on for each in fight.filed(Effect, flagged(CONCENTRATING))):
        _stop_concentrating(fight, profile(fight, id))


@EFFECT_ENDED.add
def _lapse(fight: Fight, effect: Effect) -> None:
    if CONCENTRATING in effect.flags and effect.origin and effect.amount:
        _set_end(fight, effect.origin, after_rounds(fight, effect.amount))
    elif CONCENTRATING in effect.flags and effect.origin:
        end_origin(fight, effect.origin.id)


@TURN_ENDS.during(TurnEnd.CONCENTRATING)
def _otherwise_busy(fight: Fight, id: Id) -> None:
    """A caster goes on concentrating for as long as it leaves its standard action unspent."""
    caster, turn = profile(fight, id), turn_of(fight, id)
    busy = turn.standard or turn.moves > 1
    if busy and CONCENTRATING in caster.flags and _JUST_CAST not in caster.flags:
        _stop_concentrating(fight, caster)


@DAMAGED.during(Hurting.CONCENTRATING)
def _distracted(fight: Fight, id: Id, taken: int) -> None:
    caster = profile(fight, id) if fight.exists(id) else None
    for effect in caster.effects if caster and not caster.unable else ():
        if CONCENTRATING in effect.flags and effect.origin:
            level = Modifier(effect.origin.level, "spell level")
            dc = difficulty(10, Modifier(taken, "damage"), level)
            if not skill_check(fight, id, "concentration", dc):
                _stop_concentrating(fight, profile(fight, id))


@SETTLE.during(Settling.CONCENTRATING)
def _unable_to_concentrate(fight: Fight, touched: list[Id], changes: Changes) -> None:
    for before, after in changes.values():
        gone = isinstance(before, Effect) and after is None and not fight.exists(before.on)
        if gone and isinstance(before, Effect):
            _lapse(fight, before)
    for caster in (profile(fight, id) for id in filter(fight.exists, touched)):
        if caster.unable and CONCENTRATING in caster.flags:
            _stop_concentrating(fight, caster)


class Repeats(Step):
    """While the spell lasts, casting it again is one more use of it, which takes no slot."""

    def __init__(self, uses: Formula = 0, cost: Cost = Cost.STANDARD) -> None:
        """`uses` counts the first. With 0 there is no limit."""
        self.uses, self.cost = uses, cost

    def once(self, impact: Impact) -> None:
        left = impact.amount(self.uses) - 1
        if impact.repeated and impact.traits.concentration and impact.roller:
            attend(impact.fight, impact.roller)
        if left and impact.roller and not impact.repeated:
            _quietly(impact, impact.origin.spell.name, flags=(REPEATS,), amount=max(0, left))

    def reaches(self, impact: Impact) -> bool:
        return False

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        """It concerns only the caster."""


def in_hand(caster: Profile, spell: Spell) -> tuple[Effect, Cost] | None:
    """The earlier casting that a caster can use again, with what that costs."""
    for effect in caster.effects if REPEATS in caster.flags else ():
        if REPEATS in effect.flags and effect.origin and effect.name == spell.name:
            repeats = next(within(behaviour_of(effect.origin).step, Repeats), Repeats())
            return effect, repeats.cost
    return None


def castings_of(fight: Fight, caster: Id) -> dict[str, list[Origin]]:
    """A creature's spells and abilities that still last, by name."""
    records: list[Effect | SpellArea] = [*fight.all(Effect), *fight.all(SpellArea)]
    own = {r.origin.id: r.origin for r in records if r.origin and r.origin.caster == caster}
    found: dict[str, list[Origin]] = {}
    for origin in (origin for id, origin in own.items() if id):
        found.setdefault(origin.spell.name, []).append(origin)
    return found


def _forms(fight: Fight, id: Id) -> list[Effect]:
    """Those that it has taken of its own accord."""
    return [e for e in profile(fight, id).effects if e.form and e.source in ("", id)]


def _dismissible(fight: Fight, inputs: Mapping[str, Any]) -> list[str]:
    id = inputs["actor"]
    return list(dict.fromkeys([*castings_of(fight, id), *(e.name for e in _forms(fight, id))]))


class Dismiss(Deed, frozen=True, kw_only=True):
    """End a spell or a form of its own. The spell's duration must be marked (D).

    Of several castings of one spell, it ends the latest. To stop concentrating is a free action.
    """

    verb = "dismiss"
    title = "Dismiss a spell"
    menu = "Spells"
    cost = Cost.STANDARD

    spell: Annotated[str, Suggest(_dismissible, closed=True)]

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return bool(_dismissible(fight, {"actor": actor}))

    def _origin(self, fight: Fight) -> Origin | None:
        return next(reversed(castings_of(fight, self.actor).get(self.spell, [])), None)

    def costs(self, fight: Fight) -> Cost:
        origin = self._origin(fight)
        free = not fight.one(Clock).started or (origin and traits_of(origin.spell).concentration)
        return Cost.FREE if free else self.cost

    def objections(self, fight: Fight) -> Iterator[str]:
        return super().objections(fight) if fight.one(Clock).started else self.hindrances(fight)

    def hindrances(self, fight: Fight) -> Iterator[str]:
        if self.spell not in _dismissible(fight, {"actor": self.actor}):
            raise Refused(f"{fight.creature(self.actor)} has no {self.spell} to dismiss.")
        origin = self._origin(fight)
        lapsed = CONCENTRATING not in profile(fight, self.actor).flags
        fixed = origin and _runs_on(origin) and lapsed and "(D)" not in origin.spell.duration
        if origin and origin.kind == "spell" and (fixed or not traits_of(origin.spell).dismissible):
            yield f"{origin.spell} cannot be dismissed."

    def carry_out(self, fight: Fight) -> None:
        fight.log("{} dismisses {}.", fight.creature(self.actor), self.spell, secret=True)
        origin, caster = self._origin(fight), profile(fight, self.actor)
        if origin and _runs_on(origin) and CONCENTRATING in caster.flags:
            _stop_concentrating(fight, caster)
        elif origin:
            end_origin(fight, origin.id)
        for effect in _forms(fight, self.actor) if fight.exists(self.actor) else ():
            if effect.name == self.spell:
                end_openly(fight, effect)

"""Getting out of an effect: by breaking free of it, or by a new save."""

from collections.abc import Iterator
from dataclasses import replace

from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.errors import Refused
from tracker.model.effect import Effect, Until
from tracker.model.record import Id
from tracker.rules.creature.checks import (
    ability_check,
    chance_to_meet,
    log_outcome,
    meets,
    skill_check,
)
from tracker.rules.creature.effects import When, add_effect, end_openly
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.harm.saves import resists
from tracker.rules.turns.economy import Cost, Deed, pay, spend
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary.lasting import Escape, impact_of, lasting_of
from tracker.rules.vocabulary.wounds import hazard_of

TORN_FREE = "torn free"
"""The flag of a creature whose move has been halved already, so that no zone slows it."""


def held_by(it: Profile) -> list[tuple[Effect, Escape]]:
    """The effects that it could break free of, oldest first."""
    known = ((effect, lasting_of(effect)) for effect in it.effects)
    return [(effect, lasting.escape) for effect, lasting in known if lasting and lasting.escape]


class BreakFree(Deed, frozen=True, kw_only=True):
    """Break out of a web, clinging plants or the like: by Strength, or as an escape `artist`."""

    verb = "breakfree"
    title = "Break free"
    menu = "Move"
    cost = Cost.FULL_ROUND

    artist: bool = False

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return bool(held_by(profile(fight, actor)))

    def costs(self, fight: Fight) -> Cost:
        holds = held_by(profile(fight, self.actor))
        return holds[0][1].cost if holds else self.cost

    def hindrances(self, fight: Fight) -> Iterator[str]:
        if not held_by(it := profile(fight, self.actor)):
            raise Refused(f"Nothing holds {it} that it could break free of.")
        return iter(())

    def carry_out(self, fight: Fight) -> None:
        for effect, escape in held_by(profile(fight, self.actor))[:1]:
            if self._succeeds(fight, effect, escape):
                fight.log("{} breaks free.", fight.creature(self.actor))
                end_openly(fight, effect)
                if escape.moves:
                    self._move_on(fight)

    def _move_on(self, fight: Fight) -> None:
        id = self.actor
        spend(fight, id, feet_free=profile(fight, id).speed // 10 * 5)
        until = (Until(When.TURN_ENDS, id),)
        add_effect(
            fight, Effect(on=id, name=TORN_FREE, flags=(TORN_FREE,), until=until, quiet=True)
        )

    def _succeeds(self, fight: Fight, effect: Effect, escape: Escape) -> bool:
        id = self.actor
        if escape.attempt:
            return escape.attempt(impact_of(fight, effect), profile(fight, id), self.artist)
        if escape.artist and (self.artist or not escape.strength):
            return skill_check(fight, id, "escape artist", difficulty(escape.artist))
        ask = Ask(
            id,
            "Strength check",
            bonus=lambda: ability_check(profile(fight, id), "str"),
            against=lambda: difficulty(escape.strength),
            chance=chance_to_meet,
        )
        result = fight.roll(ask)
        log_outcome(fight, result, meets(result))
        return meets(result)


@TURN_BEGINS.during(TurnStart.BREAKING_FREE)
def _save_again(fight: Fight, id: Id) -> None:
    """A new save is taken without asking, and paid for out of the turn."""
    for effect in profile(fight, id).effects if fight.exists(id) else ():
        lasting = lasting_of(effect)
        if not (lasting and lasting.new_save and fight.exists(id)):
            continue
        impact = impact_of(fight, effect)
        if (throw := impact.traits.throw) and impact.origin.dc.terms:
            if lasting.new_save is not Cost.FREE:
                pay(fight, id, lasting.new_save)
            if resists(fight, id, replace(hazard_of(impact), save=throw.save)):
                end_openly(fight, effect)

"""Passing time in one step."""

from collections.abc import Iterator
from itertools import combinations

from msgspec.structs import replace

from tracker.engine.action import Action
from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.model.creature import Creature
from tracker.model.effect import Effect, Moment
from tracker.model.encounter import Clock
from tracker.model.spell import Casting
from tracker.model.zone import SpellArea
from tracker.rules.casting.concentration import count_down, under_way
from tracker.rules.casting.zones import fade
from tracker.rules.creature.effects import When, after_rounds, expire, run_out
from tracker.rules.creature.profile import profile
from tracker.rules.creature.sides import hostile
from tracker.rules.vocabulary.times import read_span, worded

_TURNS = (When.TURN_COMES, When.TURN_SKIPPED, When.TURN_TAKEN, When.TURN_ENDS)


def next_completion(fight: Fight) -> int | None:
    return min((each.left for each in fight.all(Casting) if each.left), default=None)


class Elapse(Action, frozen=True, kw_only=True):
    """Outside a fight, pass time in one step: `elapse 10 minutes`, or until the next ritual ends.

    Rituals count down, and timed effects, areas and summoned creatures run out.
    """

    verb = "elapse"
    title = "Pass time"

    time: str = ""

    def rounds(self, fight: Fight) -> int:
        rounds = read_span(self.time) if self.time else next_completion(fight)
        if rounds is None:
            raise Refused("Say how long, such as: elapse 10 minutes")
        return rounds

    def objections(self, fight: Fight) -> Iterator[str]:
        self.rounds(fight)
        everyone = [profile(fight, each.id) for each in fight.all(Creature) if each.at]
        standing = {it.creature.side: it.creature for it in everyone if not it.helpless}
        pairs = combinations(standing.values(), 2)
        if fight.one(Clock).started and any(hostile(fight, *pair) for pair in pairs):
            yield "The fight is still going on, so time passes turn by turn."
        if dying := next((it for it in everyone if it.is_("dying")), None):
            yield f"{dying} is dying, and rolls for it every round."

    def perform(self, fight: Fight) -> None:
        rounds = self.rounds(fight)
        fight.log("Time passes: {}.", worded(rounds), secret=not self.time)
        if fight.one(Clock).started:
            for creature in fight.all(Creature):
                for when in _TURNS:
                    expire(fight, when, creature.id)
        # In stages, so that a spell finished on the way ages only from then on.
        while rounds:
            stage = min(rounds, next_completion(fight) or rounds)
            rounds -= stage
            _age(fight, stage)
            for id in [each.of for each in fight.all(Casting)]:
                if casting := under_way(fight, id):
                    with fight.doing("{} casts on", fight.creature(id)):
                        count_down(fight, casting, stage)


def _age(fight: Fight, rounds: int) -> None:
    """Bring every end nearer. The round's number belongs to the fight, and stays."""

    def sooner(moment: Moment) -> Moment:
        return replace(moment, round=moment.round - rounds)

    for effect in fight.all(Effect):
        if effect.ends:
            fight.put(replace(effect, ends=sooner(effect.ends)))
    for area in fight.all(SpellArea):
        if area.ends:
            fight.put(replace(area, ends=sooner(area.ends)))
    now = after_rounds(fight, 0)
    run_out(fight, range(now.round - rounds - 1, now.round + 1), now)
    fade(fight)

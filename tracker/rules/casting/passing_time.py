"""Passing time in one step."""

from collections.abc import Collection, Iterator
from itertools import chain, combinations

from msgspec.structs import replace

from tracker.engine.action import Action
from tracker.engine.fight import Fight
from tracker.engine.hook import joined
from tracker.errors import Refused
from tracker.model.campaign import Timeline
from tracker.model.creature import PARTY, Creature
from tracker.model.dice import PERCENTILE
from tracker.model.effect import Effect, Link, flagged
from tracker.model.encounter import Clock
from tracker.model.record import Id, in_order_made
from tracker.model.spell import Casting
from tracker.model.zone import SpellArea
from tracker.rules.casting.concentration import count_down, under_way
from tracker.rules.casting.keeping_up import stop_all_concentrating
from tracker.rules.casting.recurring_harm import (
    afflict_for_a_round,
    is_running_its_course,
    reasons_to_tend,
    strike_again,
    tell_what_is_unplayed,
)
from tracker.rules.casting.zones import fade
from tracker.rules.creature.effects import (
    When,
    after_rounds,
    apply_condition,
    end_effect,
    expire,
    rounds_left,
    run_out,
)
from tracker.rules.creature.profile import profile
from tracker.rules.creature.sides import hostile
from tracker.rules.harm.damage import announce_state, lose_hit_point
from tracker.rules.turns.healing import mend
from tracker.rules.turns.rounds import STABILISE_CHANCE
from tracker.rules.turns.timeline import DUE_IN, FLEETING, TIME_PASSED, TIMELESS
from tracker.rules.vocabulary.times import HOUR, read_span, worded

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
        rounds = self.rounds(fight)
        yield from reasons_to_wait(fight)
        if rounds > 1:
            yield from reasons_to_tend(fight)

    def perform(self, fight: Fight) -> None:
        rounds = self.rounds(fight)
        fight.log("Time passes: {}.", worded(rounds), secret=not self.time)
        pass_time(fight, rounds)


def reasons_to_wait(fight: Fight, *, ending: bool = False) -> Iterator[str]:
    """Dying foes hold nothing up once the fight is over, or is `ending`."""
    everyone = [profile(fight, each.id) for each in fight.all(Creature) if each.at]
    standing = {it.creature.side: it.creature for it in everyone if not it.helpless}
    pairs, started = combinations(standing.values(), 2), fight.one(Clock).started
    if started and any(hostile(fight, *pair) for pair in pairs):
        yield "The fight is still going on, so time passes turn by turn."
    watched = (it for it in everyone if it.creature.side == PARTY or (started and not ending))
    if dying := next((it for it in watched if it.is_("dying")), None):
        yield f"{dying} is dying, and rolls for it every round."


def end_turn_effects(fight: Fight) -> None:
    """End whatever waits for somebody's turn."""
    lasting: list[Effect | Link] = [*fight.all(Effect), *fight.all(Link)]
    awaited = {until.who for each in lasting for until in each.until if until.trigger in _TURNS}
    for id in sorted(filter(fight.exists, awaited), key=in_order_made):
        for when in _TURNS:
            expire(fight, when, id)
    for effect in fight.filed(Effect, flagged(FLEETING)):
        end_effect(fight, effect)


def pass_time(fight: Fight, rounds: int) -> None:
    """In stages, so that whatever happens on the way has its effect only from then on."""
    end_turn_effects(fight)
    if rounds > HOUR:
        stop_all_concentrating(fight)
    tell_what_is_unplayed(fight, rounds)
    if rounds == 1:
        pass_one_round(fight)
        return
    if not fight.one(Clock).started:
        _bleed_untended(fight, rounds)
    while rounds:
        if is_running_its_course(fight):
            pass_one_round(fight)
            rounds -= 1
        else:
            due = (each for each in (*joined(DUE_IN(fight)), *_ends_in(fight)) if each > 0)
            stage = min(rounds, next_completion(fight) or rounds, *due)
            _pass_stage(fight, stage)
            rounds -= stage


def pass_one_round(fight: Fight, spared: Collection[Id] = ()) -> None:
    """The `spared` have had their turn in it, with its harm and its healing."""
    afflict_for_a_round(fight, spared)
    _pass_stage(fight, 1, spared)
    strike_again(fight)


def _pass_stage(fight: Fight, rounds: int, spared: Collection[Id] = ()) -> None:
    """Nothing may fall due before its last round."""
    before = fight.one(Timeline)
    now = fight.amend(Timeline, passed=before.passed + rounds, awake=before.awake + rounds)
    for id in [each.id for each in fight.all(Creature) if each.id not in spared]:
        if not profile(fight, id).dead:
            mend(fight, id, rounds)
    _age(fight, rounds)
    _shake_off_bruises(fight, now.passed // HOUR - before.passed // HOUR)
    for id in [each.of for each in fight.all(Casting)]:
        if casting := under_way(fight, id):
            with fight.doing("{} casts on", fight.creature(id)):
                count_down(fight, casting, rounds)
    TIME_PASSED(fight, rounds)
    fight.settle()


def _aging(fight: Fight) -> list[Effect | SpellArea]:
    """The timed effects and areas, but for the effects on a creature that stands outside time."""
    timeless = {each.on for each in fight.filed(Effect, flagged(TIMELESS))}
    effects = (each for each in fight.all(Effect) if each.on not in timeless)
    return [each for each in chain[Effect | SpellArea](effects, fight.all(SpellArea)) if each.ends]


def _ends_in(fight: Fight) -> Iterator[int]:
    return (rounds_left(fight, ends) for ends in {each.ends for each in _aging(fight)} if ends)


def _bleed_untended(fight: Fight, rounds: int) -> None:
    """Nobody rolls at the table for the foes left dying."""
    for id in (each.id for each in fight.all(Creature) if each.side != PARTY):
        for _ in range(rounds):
            if not (fight.exists(id) and profile(fight, id).is_("dying")):
                break
            if fight.draw("stabilise", PERCENTILE) <= STABILISE_CHANCE:
                apply_condition(fight, id, "stable")
            else:
                lose_hit_point(fight, id, "bleeding")


def _shake_off_bruises(fight: Fight, hours: int) -> None:
    """Nonlethal damage heals by a point a level each hour."""
    for creature in fight.all(Creature) if hours else ():
        if creature.nonlethal and not (it := profile(fight, creature.id)).dead:
            fight.update(it.id, nonlethal=max(0, creature.nonlethal - hours * it.hit_dice))
            announce_state(fight, it)


def _age(fight: Fight, rounds: int) -> None:
    """Bring every end nearer. The round's number belongs to the fight, and stays."""
    for each in _aging(fight):
        if each.ends:
            fight.put(replace(each, ends=replace(each.ends, round=each.ends.round - rounds)))
    now = after_rounds(fight, 0)
    run_out(fight, range(now.round - rounds - 1, now.round + 1), now)
    fade(fight)

"""Puts effects and conditions on creatures, and ends them."""

from enum import StrEnum

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.hook import Hook
from tracker.engine.wording import briefly, capital, private
from tracker.model.breakdown import Modifier
from tracker.model.creature import PARTY
from tracker.model.effect import Effect, Link, Moment, Until, ending_in
from tracker.model.encounter import Clock, Serials
from tracker.model.record import Id
from tracker.model.spell import Origin
from tracker.rules.creature.conditions import CONDITIONS, FEAR, Flag, with_implied
from tracker.rules.creature.gear import drop_everything
from tracker.rules.creature.naming import folded
from tracker.rules.creature.profile import Profile, profile

EFFECT_ENDED: Hook[[Fight, Effect], None] = Hook()
RAN_OUT: Hook[[Fight, Effect], None] = Hook()
"""An effect has ended because its time was up."""
TURNED_HOSTILE: Hook[[Fight, Id], None] = Hook()
"""A creature has attacked, or has turned a spell or a power on a foe."""

SUMMONED = "summoned"
"""The name of the effect with which a summoned creature ends."""

WAITING = "a stronger one counts"
"""Why an effect is suppressed by another of its name."""

_BEFORE_ANYONE = (-(10**9), 0.0)


class When(StrEnum):
    """What can happen to a creature that ends an effect."""

    TURN_COMES = "turn comes"
    """Its turn comes up, even to be delayed or skipped."""
    TURN_SKIPPED = "turn skipped"
    TURN_TAKEN = "turn taken"
    TURN_ENDS = "turn ends"
    ATTACKS = "attacks"
    ATTACKS_IN_MELEE = "attacks in melee"
    ATTACKED = "attacked"
    WOUNDED = "wounded"
    TURNS_HOSTILE = "turns hostile"
    """It attacks, even with a spell or a power."""


def until_next_turn(who: Id) -> tuple[Until, ...]:
    return (Until(When.TURN_COMES, who),)


def after_rounds(fight: Fight, rounds: int) -> Moment:
    """Just before the present count, some rounds on."""
    clock = fight.one(Clock)
    if not clock.started:
        return Moment(1 + rounds, _BEFORE_ANYONE)
    return Moment(clock.round + rounds, clock.place)


def end_of_next_round(fight: Fight) -> Moment:
    return Moment(after_rounds(fight, 1).round + fight.one(Clock).started, _BEFORE_ANYONE)


def rounds_left(fight: Fight, ends: Moment) -> int:
    clock = fight.one(Clock)
    if not clock.started:
        return ends.round - 1
    return ends.round - clock.round + (ends.place > clock.place)


def add_effect(fight: Fight, effect: Effect) -> Effect:
    """Its modifiers take its name as their source unless they have their own."""
    modifiers = tuple(replace(each, source=each.source or effect.name) for each in effect.modifiers)
    added = fight.add(replace(effect, modifiers=modifiers))
    if any(Flag.DROPS_ITEMS in CONDITIONS[name].flags for name in effect.conditions):
        drop_everything(fight, effect.on)
    return added


def new_origin(fight: Fight, origin: Origin) -> Origin:
    """The origin with an id of its own, for something that lasts and can be ended whole."""
    # Anything that it leaves takes a serial number, so the next origin's differs.
    return replace(origin, id=f"{origin.caster}.{fight.one(Serials).count}")


def effects_on(fight: Fight, id: Id) -> list[Effect]:
    """All of a creature's effects, even those that are suppressed."""
    return [effect for effect in fight.filed(Effect, id) if effect.on == id]


def namesakes(fight: Fight, id: Id, name: str) -> list[Effect]:
    return [effect for effect in effects_on(fight, id) if folded(effect.name) == folded(name)]


def _strength(effect: Effect) -> tuple[int, int, int]:
    size = sum(abs(each.value) for each in effect.modifiers)
    return size, len(with_implied(list(effect.conditions))) + len(effect.flags), effect.amount


def _outlasts(one: Effect, other: Effect) -> bool:
    return one.ends is None or (other.ends is not None and one.ends >= other.ends)


def _replaces(effect: Effect, earlier: Effect) -> bool:
    """The GM's word replaces anything, and a caster's own weaker and shorter casting is moot."""
    if not (effect.origin and effect.origin.caster) or Flag.TEMPORARY in effect.flags:
        return effect.zone == earlier.zone
    mine = effect.source == earlier.source and effect.zone == earlier.zone
    return mine and _strength(effect) >= _strength(earlier) and _outlasts(effect, earlier)


def add_among_namesakes(fight: Fight, effect: Effect) -> Effect:
    """Add an effect. Of those of one name the strongest counts, and the others wait.

    Of two pools of temporary hit points, only the higher stays.
    """
    for earlier in namesakes(fight, effect.on, effect.name):
        if Flag.TEMPORARY in earlier.flags and Flag.TEMPORARY in effect.flags:
            effect = replace(effect, amount=max(effect.amount, earlier.amount))
        if _replaces(effect, earlier):
            fight.remove(earlier.id)
    added = add_effect(fight, effect)
    rank_namesakes(fight, effect.on, effect.name)
    return fight.get(Effect, added.id) or added


def rank_namesakes(fight: Fight, id: Id, name: str) -> None:
    """Let the strongest of a name count, of those that nothing else suppresses."""
    rivals = [each for each in namesakes(fight, id, name) if each.suppressed in ("", WAITING)]
    strongest = max(reversed(rivals), key=_strength, default=None)
    for each in rivals:
        fight.put(replace(each, suppressed="" if each is strongest else WAITING))


def bonus(stat: str, value: int, type: str = "") -> Modifier:
    return Modifier(value, type=type, stat=stat)


def effects_named(fight: Fight, id: Id, name: str) -> list[Effect]:
    return [effect for effect in profile(fight, id).effects if effect.name == name]


def end_effect(fight: Fight, effect: Effect) -> None:
    if fight.get(Effect, effect.id):
        fight.remove(effect.id)
        if any(each.suppressed == WAITING for each in namesakes(fight, effect.on, effect.name)):
            rank_namesakes(fight, effect.on, effect.name)
        EFFECT_ENDED(fight, effect)


def end_effects(fight: Fight, id: Id, name: str) -> None:
    for effect in effects_named(fight, id, name):
        end_effect(fight, effect)


def expire(fight: Fight, when: When, who: Id, other: Id = "") -> None:
    """End what lasted until now. `other` is the second creature in an attack."""
    until = Until(when, who)
    for effect in fight.filed(Effect, who):
        if until in effect.until and (not other or effect.against in ("", other)):
            end_effect(fight, effect)
    for link in fight.filed(Link, who):
        if until in link.until:
            fight.remove(link.id)


def turn_hostile(fight: Fight, id: Id) -> None:
    """End what lasts only while a creature keeps the peace, as invisibility does."""
    TURNED_HOSTILE(fight, id)
    for effect in effects_on(fight, id):
        unveiled = "invisible" in effect.conditions and Until(When.ATTACKS, id) in effect.until
        if unveiled or Until(When.TURNS_HOSTILE, id) in effect.until:
            end_openly(fight, effect)


def run_out(fight: Fight, rounds: range, now: Moment) -> None:
    """End the timed effects, due in these rounds, whose moment has come."""
    few = len(rounds) < fight.count(Effect)
    due = (
        [effect for round in rounds for effect in fight.filed(Effect, ending_in(round))]
        if few
        else fight.all(Effect)
    )
    for effect in due:
        if effect.ends and effect.ends <= now and fight.get(Effect, effect.id):
            end_openly(fight, effect)
            RAN_OUT(fight, effect)


def end_openly(fight: Fight, effect: Effect) -> None:
    """Players hear of the conditions that go, and of the names of their own effects."""
    if not fight.get(Effect, effect.id):
        return
    before = profile(fight, effect.on)
    creature = before.creature
    if effect.name not in CONDITIONS and not (before.dead or (effect.quiet and effect.origin)):
        unseen = effect.secret or effect.veiled or creature.side != PARTY
        fight.log("{} ends on {}.", capital(effect.name), creature, secret=unseen)
    end_effect(fight, effect)
    for name in effect.conditions if not before.dead and fight.exists(effect.on) else ():
        if not profile(fight, effect.on).is_(name):
            fight.log("{} is no longer {}.", creature, name, secret=effect.secret)


def worsened(it: Profile, name: str) -> str:
    """The condition that a creature gets from another dose: fear and fatigue escalate."""
    if name == "fatigued" and (it.is_("fatigued") or it.is_("exhausted")):
        return "exhausted"
    if name in FEAR:
        present = max((rank for rank, fear in enumerate(FEAR, 1) if it.is_(fear)), default=0)
        return FEAR[min(present + FEAR.index(name), len(FEAR) - 1)]
    return name


def apply_condition(
    fight: Fight,
    id: Id,
    name: str,
    rounds: int | None = None,
    source: Id = "",
    *,
    extend: bool = False,
) -> None:
    """It replaces the same condition from the same source; with `extend`, only to last longer."""
    name = worsened(profile(fight, id), name)
    if name == "exhausted" and rounds is None:
        end_effects(fight, id, "fatigued")
    if name == "stable":
        end_effects(fight, id, "dying")  # Where the GM has called it so, whatever its hit points.
    ends = None if rounds is None else after_rounds(fight, rounds)
    for earlier in effects_named(fight, id, name):
        if earlier.source == source and not earlier.until and not CONDITIONS[name].cumulative:
            if extend and (earlier.ends is None or (ends and earlier.ends > ends)):
                return
            fight.remove(earlier.id)
    lasting = "" if rounds is None else f" for {briefly(rounds)}"
    creature = fight.creature(id)
    secret = name == "stable" and creature.side != PARTY
    fight.log("{} is {}{}.", creature, name, private(creature, lasting), secret=secret)
    add_effect(fight, Effect(on=id, name=name, source=source, conditions=(name,), ends=ends))


def knock_down(fight: Fight, id: Id) -> None:
    if not profile(fight, id).is_("prone"):
        apply_condition(fight, id, "prone")


def relieve(fight: Fight, id: Id, name: str) -> None:
    """Take a condition off, from every effect that brings it."""
    for effect in effects_on(fight, id):
        kept = tuple(each for each in effect.conditions if name not in with_implied([each]))
        if kept != effect.conditions and (kept or effect.modifiers or effect.flags):
            fight.put(replace(effect, conditions=kept))
        elif kept != effect.conditions:
            end_effect(fight, effect)

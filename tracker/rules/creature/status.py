"""What there is to say about a creature, for the order, its token and the `show` query."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from tracker.engine.fight import Fight
from tracker.engine.hook import Hook, joined
from tracker.engine.table import until_changed
from tracker.engine.wording import briefly
from tracker.model.creature import PARTY
from tracker.model.effect import Effect, Link
from tracker.model.history import Entry
from tracker.model.record import Id
from tracker.patterns import regex
from tracker.rules.creature.conditions import CONDITIONS, Flag, with_implied
from tracker.rules.creature.effects import rounds_left
from tracker.rules.creature.gear import seen_as, whereabouts
from tracker.rules.creature.profile import DAMAGE, DRAIN, DRAINED, Profile
from tracker.rules.creature.relation import RELATIONS, other_end


class Adornment(Struct, frozen=True):
    """Something drawn on a token."""

    badge: str = ""
    """A qtawesome name."""
    progress: float | None = None
    """A ring, 0 to 1."""
    public: bool = True
    gm: bool = True
    """False for what players only believe to be there."""


FACTS: Hook[[Fight, Id], dict[str, Any]] = Hook()
"""Fields for `show NAME`."""
STATUS: Hook[[Fight, Id], Iterable[Entry]] = Hook()
"""A few words under a creature's name. They must follow from records that are about it."""
ADORNMENTS: Hook[[Fight, Id], Iterable[Adornment]] = Hook()


_LONG_TIMER = regex(r"(.+) \(\d+ (minute|hour)s?\)")


def is_lasting(words: str) -> bool:
    """Whether some words of a status tell of an effect, and no condition, that outlasts a fight."""
    found = _LONG_TIMER.match(words)
    return bool(found and found[1].lower() not in CONDITIONS)


def told_as(effect: Effect) -> str:
    """Its name, or the condition that says the same: entangle is told as entangled."""
    return next((name for name in effect.conditions if name.startswith(effect.name)), effect.name)


def shown_conditions(it: Profile, *, secrets: bool) -> list[str]:
    """Its conditions without those that another already implies.

    Without `secrets`, also less those from secret effects and those that give a foe's hit points.
    """
    unsaid = {each for name in it.conditions for each in with_implied([name])[1:]}
    if not secrets:
        unsaid.update(name for effect in it.effects if effect.secret for name in effect.conditions)
        unsaid.update(() if it.creature.side == PARTY else ("disabled", "dying", "stable"))
    return ["dead"] if it.dead else [name for name in it.conditions if name not in unsaid]


def ties(fight: Fight, it: Profile) -> list[Entry]:
    """What it is in the middle of, such as a ritual, and its links to others."""
    found = joined(STATUS(fight, it.id))
    for link in fight.filed(Link, it.id):
        relation, mine = RELATIONS[link.kind], link.source == it.id
        other = fight.creature(other_end(link, it.id))
        if wording := relation.outgoing if mine else relation.incoming:
            found.append(fight.entry(wording, other))
    return found


@until_changed
def status(fight: Fight, it: Profile) -> list[Entry]:
    """Players are told a foe's conditions and visible links, but no durations or other effects."""
    party, found = it.creature.side == PARTY, ties(fight, it)
    timers = {told_as(e): f" ({briefly(rounds_left(fight, e.ends))})" for e in it.effects if e.ends}
    timers |= {DRAINED: f" ×{it.negative_levels}"} if it.negative_levels > 1 else {}
    public = shown_conditions(it, secrets=False)
    veiled = {told_as(effect) for effect in it.effects if effect.veiled}
    for name in shown_conditions(it, secrets=True):
        text, timed = name + timers.get(name, ""), party and name not in veiled
        found.append(Entry(text, "" if name not in public else text if timed else name))
    for effect in it.effects if not it.dead else ():
        if not effect.quiet and told_as(effect) not in CONDITIONS:
            text = _titled(effect) + timers.get(effect.name, "")
            others_seen = all(fight.in_sight(fight.creature(id)) for id in effect.about())
            told = party and others_seen and not (effect.secret or effect.veiled)
            found.append(Entry(text, text if told else ""))
    for gear in it.gear if not it.dead else ():
        if gear.lost:
            public_text = f"{seen_as(gear.name)} {'broken' if gear.broken else 'dropped'}"
            found.append(Entry(f"{gear.name} {whereabouts(gear)}", public_text))
    return list(dict.fromkeys(found))


def _titled(effect: Effect) -> str:
    if any(each.type in (DAMAGE, DRAIN) for each in effect.modifiers):
        return f"{effect.amount} {effect.name}"
    if Flag.READIED in effect.flags:
        return f"{effect.name}: {effect.note}"
    return effect.name

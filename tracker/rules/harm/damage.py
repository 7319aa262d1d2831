"""Damage, healing and the way down from disabled to dead."""

from collections.abc import Callable, Sequence
from enum import IntEnum, StrEnum, auto
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.engine.hook import Hook
from tracker.engine.wording import Secret, private
from tracker.model.creature import PARTY
from tracker.model.effect import Effect, Moment
from tracker.model.history import Changes
from tracker.model.record import Id
from tracker.rules.creature import cues
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import (
    When,
    add_effect,
    apply_condition,
    effects_named,
    expire,
    relieve,
)
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.creature.veils import may_be_told, told_why
from tracker.rules.harm.saves import Peril, resists

ENERGIES = ("acid", "cold", "electricity", "fire", "sonic")
MASSIVE = 50
MASSIVE_DAMAGE = Peril("massive damage", "fort", difficulty(15), against=("massive damage",))
HEALED_BY_NEGATIVE = "healed by negative energy"
"""The flag of a creature that negative energy heals and positive energy harms."""


class Damage(NamedTuple):
    amount: int
    traits: tuple[str, ...] = ()
    """An energy, or what a weapon is made of, how it cuts and how it is aligned."""
    weapon: bool = False
    """Damage reduction counts only against weapons."""
    nonlethal: bool = False


class Blow(Struct):
    """Damage on its way to a creature, which each defence in turn may change."""

    parts: list[Damage]
    source: Id = ""
    notes: list[str] = []
    """What has changed it, for the GM's line of the log."""

    def scale(self, share: float, note: str, which: Callable[[Damage], object]) -> None:
        """Multiply some of its parts, rounding down."""
        for index, part in enumerate(self.parts):
            if part.amount and which(part):
                self._change(index, int(part.amount * share), note)

    def stop(self, most: int, note: str, which: Callable[[Damage], object]) -> int:
        """Take up to so many points off some of its parts together. Returns how many."""
        left = most
        for index, part in enumerate(self.parts):
            if (stopped := min(left, part.amount)) and which(part):
                self._change(index, part.amount - stopped, note)
                left -= stopped
        return most - left

    def _change(self, index: int, amount: int, note: str) -> None:
        self.parts[index] = self.parts[index]._replace(amount=amount)
        self.notes += [] if note in self.notes else [note]


class Defence(IntEnum):
    """The order in which a blow meets what can change it."""

    REACTS = auto()
    """It is as it was rolled, for a creature that an energy heals, slows or splits."""
    IMMUNITY = auto()
    BODY = auto()
    VULNERABILITY = auto()
    ABSORPTION = auto()
    RESISTANCE = auto()
    REDUCTION = auto()
    REGENERATION = auto()
    SHARING = auto()
    """What is left is what the creature would take."""


INCOMING: Hook[[Fight, Id, Blow], None] = Hook(Defence)


class Hurting(IntEnum):
    """What follows from a wound, in order."""

    CASTING = auto()
    CONCENTRATING = auto()
    WAKING = auto()
    FEATURES = auto()


DAMAGED: Hook[[Fight, Id, int], None] = Hook(Hurting)
"""A creature has taken some damage, after its defences."""
PREVENTS_HEALING: Hook[[Fight, Id, str], str] = Hook()
"""Why a creature gains nothing from one means of healing, such as `positive` or `rest`."""
HEALED: Hook[[Fight, Id, str], None] = Hook()
"""A creature has been healed, by some means or by the GM's plain number."""
FELLED: Hook[[Fight, Id], None] = Hook()
"""Harm has left a creature helpless or dead that was neither."""
DIED: Hook[[Fight, Id], None] = Hook()


def _spend_temporary(fight: Fight, it: Profile, amount: int) -> int:
    """Oldest pool first. Returns the damage that is left."""
    for pool in it.effects:
        if Flag.TEMPORARY in pool.flags and pool.amount and amount:
            spent = min(pool.amount, amount)
            amount -= spent
            emptied = spent == pool.amount and not (pool.modifiers or pool.conditions)
            fight.write(pool.id, None if emptied else replace(pool, amount=pool.amount - spent))
    return amount


def deal(
    fight: Fight, id: Id, parts: Sequence[Damage], *, source: Id = "", told: bool = False
) -> int:
    """Apply one blow, and return what got through. `told` when the log has its amount already."""
    blow = Blow(list(parts), source)
    INCOMING(fight, id, blow)
    before = profile(fight, id)
    if before.score("con") is None:
        blow.scale(0, "immune to nonlethal damage", lambda part: part.nonlethal)
    taken = sum(part.amount for part in blow.parts)
    nonlethal = sum(part.amount for part in blow.parts if part.nonlethal)
    lethal, creature = taken - nonlethal, before.creature
    hp = creature.hp - _spend_temporary(fight, before, lethal)
    creature = fight.update(id, hp=hp, nonlethal=creature.nonlethal + nonlethal)
    if logged := bool(blow.notes or nonlethal or not told):
        kinds = [f"{nonlethal} nonlethal"] if nonlethal else []
        text = " and ".join([str(lethal), *kinds] if lethal or not kinds else kinds)
        why = f" ({', '.join(blow.notes)})" if blow.notes else ""
        # A foe's defences are its numbers, so players hear only what was rolled.
        shown = private(creature, f"{text} damage{why}", f"{sum(p.amount for p in parts)} damage")
        if creature.side == PARTY and not may_be_told(before, why):
            shown = shown._replace(instead=f"{text} damage")
        fight.log(
            "{} takes {}.",
            creature,
            shown,
            secret=told and creature.side != PARTY and shown.text != shown.instead,
        )
    cues.harmed(fight, id, parts, taken, source, logged=logged)
    if lethal:
        relieve(fight, id, "stable")
    if taken:
        expire(fight, When.WOUNDED, id)
    announce_state(fight, before)
    if taken and fight.exists(id):
        DAMAGED(fight, id, taken)
    return taken


def risks_massive_damage(it: Profile) -> bool:
    return not (it.dead or it.lifeless or it.regeneration or immunity(it, *MASSIVE_DAMAGE.against))


def massive_damage(fight: Fight, id: Id, taken: int) -> None:
    """Call for the save against death, if a single attack or spell has dealt enough."""
    if taken < MASSIVE or not fight.exists(id):
        return
    if risks_massive_damage(profile(fight, id)) and not resists(fight, id, MASSIVE_DAMAGE):
        kill(fight, id)


class Remains(StrEnum):
    """A death that is harder to undo. Each is the name and flag of an effect on the dead."""

    SLAIN = "slain by a death effect"
    DUST = "reduced to dust"
    NONE = "utterly consumed"


def kill(fight: Fight, id: Id, remains: Remains | None = None) -> None:
    """Slay a creature outright, whatever its hit points."""
    before = profile(fight, id)
    if remains:
        add_effect(fight, Effect(on=id, name=remains.value, flags=(remains.value,), quiet=True))
    if not before.dead:
        apply_condition(fight, id, "dead")
        cues.fell(fight, id, was_down=before.is_("unconscious"))
        _went_down(fight, before)


def is_healed_by(it: Profile, energy: str) -> bool:
    """Whether `positive` or `negative` energy heals it."""
    if HEALED_BY_NEGATIVE in it.flags:
        return energy == "negative"
    return energy == "positive" and not it.lifeless


def heal(fight: Fight, id: Id, amount: int, by: str = "") -> None:
    """Restore hit points, remove as much nonlethal damage, and stabilise the dying.

    `by` is the means, such as `positive`, `fast healing` or `rest`, none of which helps the dead.
    Without it the amount is the GM's own, and is applied whatever the creature's state.
    """
    before = profile(fight, id)
    creature = before.creature
    reasons = ["it is dead" * before.dead, *sorted(PREVENTS_HEALING(fight, id, by))] if by else []
    if why := next(filter(None, reasons), ""):
        fight.log("{} is not healed{}.", creature, told_why(before, why))
        return
    hp = max(creature.hp, min(before.max_hp, creature.hp + amount))
    creature = fight.update(id, hp=hp, nonlethal=max(0, creature.nonlethal - amount))
    healed = hp - before.creature.hp
    fight.log("{} heals{}.", creature, private(creature, f" {healed}"))
    cues.healed(fight, id, healed)
    if hp >= 0:
        relieve(fight, id, "stable")
    elif amount and profile(fight, id).is_("dying"):
        apply_condition(fight, id, "stable")
    announce_state(fight, before)
    HEALED(fight, id, by)


def gain_temporary(fight: Fight, id: Id, name: str, amount: int, ends: Moment | None) -> None:
    """Add to a creature's pool of temporary hit points of one name."""
    earlier = effects_named(fight, id, name)
    for pool in earlier:
        fight.remove(pool.id)
    total = amount + sum(pool.amount for pool in earlier)
    add_effect(fight, Effect(on=id, name=name, flags=(Flag.TEMPORARY,), amount=total, ends=ends))
    creature = fight.creature(id)
    fight.log("{} gains {} temporary hit points.", creature, amount, secret=creature.side != PARTY)


_STATES = ("dead", "dying", "unconscious", "disabled", "staggered")


def _state(it: Profile) -> str:
    return next((state for state in _STATES if it.is_(state)), "")


def announce_state(fight: Fight, before: Profile) -> None:
    """Log a change between the states of health, and draw its consequences."""
    now = profile(fight, before.id)
    state = _state(now)
    if state != _state(before):
        exact = Secret(f" at {now.creature.hp} hp") if state in ("dying", "disabled") else ""
        creature, vague = now.creature, "down" if now.helpless and not now.dead else state
        told = private(creature, state or "back in the fight", vague or "back in the fight")
        unseen = creature.side != PARTY and state == "disabled"
        fight.log("{} is {}{}.", creature, told, exact, secret=unseen)
        if now.dead or (now.is_("unconscious") and not before.is_("unconscious")):
            cues.fell(fight, now.id, was_down=before.is_("unconscious"))
        _fall_if_unconscious(fight, now)
    _went_down(fight, before)


def _went_down(fight: Fight, before: Profile) -> None:
    now = profile(fight, before.id)
    if now.helpless and not before.helpless:
        FELLED(fight, now.id)
    if now.dead and not before.dead:
        DIED(fight, now.id)


def _fall_if_unconscious(fight: Fight, it: Profile) -> None:
    if it.is_("unconscious") and not effects_named(fight, it.id, "prone"):
        add_effect(fight, Effect(on=it.id, name="prone", conditions=("prone",)))


@SETTLE.during(Settling.PASSING_OUT)
def _pass_out(fight: Fight, touched: list[Id], changes: Changes) -> None:
    """Whoever passes out falls, whatever the cause."""
    for was, effect in changes.values():
        new = effect if was is None and isinstance(effect, Effect) else None
        if new and "unconscious" in new.conditions and fight.exists(new.on):
            _fall_if_unconscious(fight, profile(fight, new.on))


def lose_hit_point(fight: Fight, id: Id, why: str) -> None:
    """Bleeding and exertion, which no defence stops."""
    before = profile(fight, id)
    creature = fight.update(id, hp=before.creature.hp - 1)
    fight.log("{} loses 1 hit point {}.", creature, why, secret=creature.side != PARTY)
    announce_state(fight, before)

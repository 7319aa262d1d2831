"""Casting a spell, and aiming or abandoning one that takes rounds."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.action import Action, Who
from tracker.engine.fight import Fight
from tracker.engine.wording import private
from tracker.errors import Refused
from tracker.model.effect import Effect
from tracker.model.encounter import Clock
from tracker.model.spell import Aim, Casting, Recipe
from tracker.rules.casting.cast_spell import casting_time, feat_objections, slot_levels, true_level
from tracker.rules.casting.casters import (
    caster_record,
    free_slot,
    highest_level,
    spend_slot,
    tradition,
)
from tracker.rules.casting.concentration import (
    KEEPS_CASTING,
    announce,
    casting_id,
    casting_of,
    impediments,
    lose,
    named,
    origin_of_casting,
    take_up,
    unleash,
    weather_the_start,
)
from tracker.rules.casting.keeping_up import in_hand
from tracker.rules.casting.resolution import resolve
from tracker.rules.casting.targets import aim_objections, choice_objections
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.turns.economy import Cost, Deed, spend, turn_of
from tracker.rules.vocabulary.lasting import use_up
from tracker.rules.vocabulary.times import ordinal, worded


def lack_of_slot(fight: Fight, it: Profile, level: int) -> Iterator[str]:
    caster = caster_record(fight, it.id)
    if caster.slots and free_slot(caster, level) is None:
        yield f"{it} has no slot of {ordinal(level)} level or higher left."


class Spellwork(Deed, frozen=True, kw_only=True):
    """Before the fight starts it needs no turn, and provokes nobody."""

    typed = False

    recipe: Recipe
    aim: Aim = Aim()
    defensively: bool = False

    def objections(self, fight: Fight) -> Iterator[str]:
        if fight.one(Clock).started:
            yield from super().objections(fight)
            return
        it, casting = profile(fight, self.actor), casting_of(fight, self.actor)
        if it.unable:
            yield f"{it} is {it.unable}."
        if casting and casting.left:
            yield f"{it} is still casting {casting.recipe.spell}. Pass time, or abandon it."
        yield from self.hindrances(fight)


class Cast(Spellwork, frozen=True, kw_only=True):
    """Cast a spell. It provokes unless it is cast defensively or takes a swift action.

    A spell that can be used again while it lasts, such as a further bolt, is cast to do that.
    """

    verb = "cast"
    title = "Cast"
    cost = Cost.STANDARD

    def _slowed(self, fight: Fight) -> bool:
        """Metamagic takes a spontaneous caster longer."""
        changed = bool(self.recipe.prepared or self.recipe.heighten)
        return changed and tradition(profile(fight, self.actor)).spontaneous

    def _slot(self, it: Profile) -> int:
        level = max(true_level(it, self.recipe), self.recipe.heighten)
        return level + slot_levels(self.recipe)

    def _in_hand(self, fight: Fight) -> tuple[Effect, Cost] | None:
        return in_hand(profile(fight, self.actor), self.recipe.spell)

    def casting(self, fight: Fight) -> Casting:
        rounds = 0 if self._in_hand(fight) else casting_time(self.recipe).rounds
        rounds += bool(rounds) and self._slowed(fight)
        return Casting(
            id=casting_id(self.actor),
            of=self.actor,
            recipe=self.recipe,
            rounds=rounds,
            left=max(1, rounds),
            aim=self.aim,
        )

    def costs(self, fight: Fight) -> Cost:
        kind = casting_time(self.recipe).kind
        if not fight.one(Clock).started:
            return Cost.FREE
        if held := self._in_hand(fight):
            return held[1]
        if kind == "swift":
            return Cost.SWIFT
        return Cost.STANDARD if kind == "standard" and not self._slowed(fight) else Cost.FULL_ROUND

    def hindrances(self, fight: Fight) -> Iterator[str]:
        it, casting = profile(fight, self.actor), self.casting(fight)
        if (held := self._in_hand(fight)) and held[0].origin:
            yield from aim_objections(fight, held[0].origin, self.aim)
            return
        slot = self._slot(it)
        choice_objections(origin_of_casting(fight, casting))
        # A creature with no caster level has entered nothing to be held to.
        if it.caster_level:
            yield from feat_objections(it, self.recipe)
            if slot > highest_level(it) and not self.recipe.caster_level:
                yield f"{it} cannot cast a spell of level {slot}."
        yield from lack_of_slot(fight, it, slot)
        yield from impediments(fight, it, casting)
        if not casting.rounds:
            yield from aim_objections(fight, origin_of_casting(fight, casting), self.aim)

    def _use_again(self, fight: Fight, held: Effect) -> None:
        assert held.origin
        caster = fight.creature(self.actor)
        fight.log("{} uses {} again.", caster, private(caster, held.name, "a spell"))
        if held.amount:
            use_up(fight, held)
        if announce(fight, held.origin, self.aim):
            resolve(fight, held.origin, self.aim, repeated=True)

    def carry_out(self, fight: Fight) -> None:
        if held := self._in_hand(fight):
            self._use_again(fight, held[0])
            return
        it, casting = profile(fight, self.actor), self.casting(fight)
        origin, waiting = origin_of_casting(fight, casting), casting_of(fight, it.id)
        waiting = waiting if waiting and not (waiting.left or casting.rounds) else None
        if waiting:
            fight.remove(waiting.id)
        spend_slot(fight, it.id, self._slot(it))
        take_up(fight, casting)
        verb = "begins to cast" if casting.rounds else "casts"
        how = " defensively" * self.defensively
        fight.log("{} {} {}{}.", it.creature, verb, named(fight, casting), how)
        if not casting.rounds:
            announce(fight, origin, self.aim)
        swift = casting_time(self.recipe).kind == "swift"
        kept = weather_the_start(fight, casting, defensively=self.defensively, provokes=not swift)
        if casting.rounds:
            return
        # A finished spell that waits to be aimed outlasts a quick one cast beside it.
        if fight.exists(it.id) and casting_of(fight, it.id) in (casting, None):
            fight.write(casting.id, waiting)
        if kept:
            with fight.doing("{} casts {}", it.creature, named(fight, casting)):
                resolve(fight, origin, self.aim)


def held_by(fight: Fight, actor: str) -> Casting:
    casting = casting_of(fight, actor)
    if casting is None:
        raise Refused(f"{fight.creature(actor)} is casting nothing.")
    return casting


class Finish(Action, frozen=True, kw_only=True):
    """Aim a finished ritual or long spell. It costs no action, even for a fallen caster."""

    verb = "finish"
    title = "Aim the spell"
    typed = False

    actor: Who
    aim: Aim = Aim()

    def objections(self, fight: Fight) -> Iterator[str]:
        casting = held_by(fight, self.actor)
        if casting.left:
            raise Refused(f"{casting.recipe.spell} needs {worded(casting.left)} more.")
        return aim_objections(fight, origin_of_casting(fight, casting), self.aim)

    def perform(self, fight: Fight) -> None:
        unleash(fight, held_by(fight, self.actor), self.aim)


class Abandon(Action, frozen=True, kw_only=True):
    """Give up a ritual or a long spell. Its slot and gold are lost.

    A caster that does so as its turn begins has that turn to use.
    """

    verb = "abandon"
    title = "Abandon the casting"
    edit = True

    actor: Who

    def objections(self, fight: Fight) -> Iterator[str]:
        if not caster_record(fight, self.actor).intended:
            held_by(fight, self.actor)
        return iter(())

    def perform(self, fight: Fight) -> None:
        if not casting_of(fight, self.actor):
            fight.put(replace(caster_record(fight, self.actor), intended=None))
            fight.log("{} will begin no ritual.", fight.creature(self.actor), secret=True)
            return
        lose(fight, held_by(fight, self.actor), "abandons")
        done = turn_of(fight, self.actor).done
        if KEEPS_CASTING in done:
            rest = tuple(verb for verb in done if verb != KEEPS_CASTING)
            spend(fight, self.actor, standard=False, full_round=False, done=rest)

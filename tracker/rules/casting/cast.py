"""Casting a spell, and beginning, aiming and abandoning a ritual."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.action import Action, Who
from tracker.engine.fight import Fight
from tracker.engine.wording import private
from tracker.errors import Refused
from tracker.model.encounter import Clock
from tracker.model.spell import Aim, Casting, Recipe
from tracker.rules.casting import plan as planning
from tracker.rules.casting.cast_spell import METAMAGIC, true_level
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
    take_up,
    unleash,
    weather_the_start,
    woven,
)
from tracker.rules.casting.resolution import resolve
from tracker.rules.casting.targets import aim_objections
from tracker.rules.casting.times import ordinal, worded
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.turns.economy import Cost, Deed, spend, turn_of


def _no_slot(fight: Fight, it: Profile, level: int) -> Iterator[str]:
    caster = caster_record(fight, it.id)
    if caster.slots and free_slot(caster, level) is None:
        yield f"{it} has no slot of {ordinal(level)} level or higher left."


class _Spellwork(Deed, frozen=True, kw_only=True):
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


class Cast(_Spellwork, frozen=True, kw_only=True):
    """Cast a spell. It provokes unless it is cast defensively or takes a swift action."""

    verb = "cast"
    title = "Cast"
    cost = Cost.STANDARD

    def _slowed(self, fight: Fight) -> bool:
        """Metamagic takes a spontaneous caster longer."""
        changed = bool(self.recipe.prepared or self.recipe.heighten)
        return changed and tradition(profile(fight, self.actor)).spontaneous

    def _slot(self, it: Profile) -> int:
        level = max(true_level(it, self.recipe), self.recipe.heighten)
        return level + sum(METAMAGIC[feat] for feat in self.recipe.prepared)

    def casting(self, fight: Fight) -> Casting:
        rounds = planning.casting_time(self.recipe).rounds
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
        kind = planning.casting_time(self.recipe).kind
        if not fight.one(Clock).started:
            return Cost.FREE
        if kind == "swift":
            return Cost.SWIFT
        return Cost.STANDARD if kind == "standard" and not self._slowed(fight) else Cost.FULL_ROUND

    def hindrances(self, fight: Fight) -> Iterator[str]:
        it, casting = profile(fight, self.actor), self.casting(fight)
        slot = self._slot(it)
        # A creature with no caster level has entered nothing to be held to.
        if it.sheet.caster_level:
            yield from planning.feat_objections(it, self.recipe)
            if slot > highest_level(it) and not self.recipe.caster_level:
                yield f"{it} cannot cast a spell of level {slot}."
        yield from _no_slot(fight, it, slot)
        yield from impediments(fight, it, casting)
        if not casting.rounds:
            yield from aim_objections(fight, woven(fight, casting), self.aim)

    def carry_out(self, fight: Fight) -> None:
        it, casting = profile(fight, self.actor), self.casting(fight)
        weave, waiting = woven(fight, casting), casting_of(fight, it.id)
        waiting = waiting if waiting and not (waiting.left or casting.rounds) else None
        if waiting:
            fight.remove(waiting.id)
        spend_slot(fight, it.id, self._slot(it))
        take_up(fight, casting)
        verb = "begins to cast" if casting.rounds else "casts"
        how = " defensively" * self.defensively
        fight.log("{} {} {}{}.", it.creature, verb, named(fight, casting), how)
        if not casting.rounds:
            announce(fight, weave, self.aim)
        swift = planning.casting_time(self.recipe).kind == "swift"
        kept = weather_the_start(fight, casting, defensively=self.defensively, provokes=not swift)
        if casting.rounds:
            return
        # A finished spell that waits to be aimed outlasts a quick one cast beside it.
        if fight.exists(it.id) and casting_of(fight, it.id) in (casting, None):
            fight.write(casting.id, waiting)
        if kept:
            with fight.doing("{} casts {}", it.creature, named(fight, casting)):
                resolve(fight, weave, self.aim)


def ritual_objections(fight: Fight, it: Profile, recipe: Recipe) -> Iterator[str]:
    plan = planning.plan_of(it, recipe)
    if plan.added.total < 1:
        raise Refused(" ".join(planning.objections(it, plan)))
    yield from planning.objections(it, plan)
    yield from _no_slot(fight, it, plan.slot)


def _begin_ritual(fight: Fight, it: Profile, recipe: Recipe, aim: Aim, left: int | None) -> Casting:
    """Pay the gold and the slot, and start the count."""
    plan = planning.plan_of(it, recipe)
    casting = Casting(
        id=casting_id(it.id),
        of=it.id,
        recipe=recipe,
        ritual=True,
        rounds=plan.rounds,
        left=left or plan.rounds,
        aim=aim,
    )
    spend_slot(fight, it.id, plan.slot)
    creature = fight.update(it.id, gold_spent=it.creature.gold_spent + plan.gold)
    take_up(fight, casting)
    fight.log(
        "{} {} {}: {} to go{}.",
        creature,
        "is in the middle of" if left else "begins",
        named(fight, casting),
        worded(casting.left),
        private(creature, f", {plan.gold} gp"),
        working=(plan.added,),
    )
    for warning in planning.warnings(fight, it, plan):
        fight.log("{}", warning, secret=True)
    return casting


class Ritual(_Spellwork, frozen=True, kw_only=True):
    """Begin an augmented ritual. It provokes, pays its gold, and takes every turn until it ends."""

    verb = "ritual"
    title = "Ritual"
    cost = Cost.FULL_ROUND

    def hindrances(self, fight: Fight) -> Iterator[str]:
        it = profile(fight, self.actor)
        yield from ritual_objections(fight, it, self.recipe)
        yield from impediments(fight, it, Casting(id="", of=it.id, recipe=self.recipe, ritual=True))

    def carry_out(self, fight: Fight) -> None:
        casting = _begin_ritual(fight, profile(fight, self.actor), self.recipe, self.aim, None)
        weather_the_start(fight, casting, defensively=self.defensively, provokes=True)


class UnderWay(Action, frozen=True, kw_only=True):
    """The GM sets a ritual as begun earlier, with some rounds left. It provokes nobody."""

    verb = "under way"
    title = "Ritual under way"
    edit = True
    typed = False

    actor: Who
    recipe: Recipe
    left: int
    aim: Aim = Aim()

    def objections(self, fight: Fight) -> Iterator[str]:
        it = profile(fight, self.actor)
        reasons = list(ritual_objections(fight, it, self.recipe))
        rounds = planning.plan_of(it, self.recipe).rounds
        if not 1 <= self.left <= rounds:
            raise Refused(f"That ritual has from 1 to {rounds:,} rounds left, not {self.left:,}.")
        if it.unable:
            raise Refused(f"{it} is {it.unable}.")
        yield from reasons

    def perform(self, fight: Fight) -> None:
        _begin_ritual(fight, profile(fight, self.actor), self.recipe, self.aim, self.left)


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
        return aim_objections(fight, woven(fight, casting), self.aim)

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


class KeepPlans(Action, frozen=True, kw_only=True):
    """Set the ritual plans that are kept with a caster."""

    verb = "keep plans"
    title = "Ritual plans"
    edit = True
    typed = False

    actor: Who
    plans: tuple[Recipe, ...]

    def perform(self, fight: Fight) -> None:
        plans = tuple(dict.fromkeys(self.plans))
        fight.put(replace(caster_record(fight, self.actor), plans=plans))

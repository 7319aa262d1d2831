"""Casting a spell, and aiming or abandoning one that takes rounds."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.action import Action, Who
from tracker.engine.fight import Fight
from tracker.engine.hook import joined
from tracker.engine.wording import private
from tracker.errors import Refused
from tracker.model.effect import Effect
from tracker.model.encounter import Clock
from tracker.model.spell import Aim, Casting, Recipe
from tracker.rules.casting.cast_spell import casting_time, feat_objections, slot_levels, true_level
from tracker.rules.casting.casters import (
    caster_for,
    caster_record,
    casting_score,
    highest_level,
    tradition,
)
from tracker.rules.casting.components import impediments
from tracker.rules.casting.concentration import (
    KEEPS_CASTING,
    announce,
    casting_id,
    casting_of,
    lose,
    named,
    origin_of_casting,
    take_up,
    unleash,
    weather_the_start,
)
from tracker.rules.casting.held_charges import (
    HOLDS_CHARGE,
    can_be_held,
    charge_of,
    hold_charge,
    let_charge_go,
)
from tracker.rules.casting.keeping_up import in_hand
from tracker.rules.casting.repertoire import Draw, draw
from tracker.rules.casting.resolution import resolve
from tracker.rules.casting.targets import aim_objections, choice_objections
from tracker.rules.creature.profile import profile
from tracker.rules.turns.economy import FORBIDS, Cost, Deed, spend, turn_of
from tracker.rules.vocabulary.lasting import use_up
from tracker.rules.vocabulary.times import worded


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
        else:
            yield from sorted(joined(FORBIDS(fight, self)))
        yield from self.hindrances(fight)


class Cast(Spellwork, frozen=True, kw_only=True):
    """Cast a spell. It provokes unless it is cast defensively or takes a swift action.

    Casting a spell whose charge is held makes the touch. One that can be used again while it
    lasts, such as a further bolt, is cast to do that.
    """

    verb = "cast"
    title = "Cast"
    doing = "casts a spell"
    cost = Cost.STANDARD

    hold: bool = False
    """It touches nobody yet."""

    def _draw(self, fight: Fight) -> Draw:
        return draw(fight, profile(fight, self.actor), self.recipe)

    def _slowed(self, fight: Fight, recipe: Recipe) -> bool:
        """Metamagic makes a spell that is cast spontaneously take longer."""
        kind = tradition(caster_for(profile(fight, self.actor), recipe))
        changed = bool(recipe.prepared or recipe.heighten) and recipe.way == "spell"
        return changed and (kind.spontaneous or bool(recipe.instead))

    def _in_hand(self, fight: Fight) -> tuple[Effect, Cost] | None:
        it, spell = profile(fight, self.actor), self.recipe.spell
        charge = None if self.hold else charge_of(it, spell)
        return (charge, Cost.STANDARD) if charge else in_hand(it, spell)

    def casting(self, fight: Fight) -> Casting:
        held = self._in_hand(fight)
        recipe = self.recipe if held else self._draw(fight).recipe
        rounds = 0 if held else casting_time(recipe).rounds
        rounds += bool(rounds) and self._slowed(fight, recipe)
        return Casting(
            id=casting_id(self.actor),
            of=self.actor,
            recipe=recipe,
            rounds=rounds,
            left=max(1, rounds),
            aim=self.aim,
        )

    def costs(self, fight: Fight) -> Cost:
        if not fight.one(Clock).started:
            return Cost.FREE
        if held := self._in_hand(fight):
            return held[1]
        recipe = self._draw(fight).recipe
        kind = casting_time(recipe).kind
        if kind == "swift":
            return Cost.SWIFT
        quick = kind == "standard" and not self._slowed(fight, recipe)
        return Cost.STANDARD if quick else Cost.FULL_ROUND

    def hindrances(self, fight: Fight) -> Iterator[str]:
        if (held := self._in_hand(fight)) and held[0].origin:
            yield from aim_objections(fight, held[0].origin, self.aim)
            return
        casting, drawn = self.casting(fight), self._draw(fight)
        recipe, origin = casting.recipe, origin_of_casting(fight, casting)
        it = caster_for(profile(fight, self.actor), recipe)
        slot = max(true_level(it, recipe), recipe.heighten) + slot_levels(recipe)
        choice_objections(origin)
        # A creature with no caster level has entered nothing to be held to.
        if it.caster_level and recipe.way == "spell":
            yield from () if drawn.listed else feat_objections(it, recipe)
            able = drawn.listed and casting_score(it, slot) >= 10 + origin.level
            if slot > highest_level(it) and not (recipe.caster_level or able):
                yield f"{it} cannot cast a spell of level {slot}."
        yield from filter(None, [drawn.lack])
        yield from impediments(it, casting)
        if drawn.self_only and set(self.aim.targets) - {it.id}:
            yield f"{it}’s {recipe.spell} works only on itself."
        if self.hold and (self.aim.targets or casting.rounds or not can_be_held(origin)):
            raise Refused("Only a touch spell for one creature can be held, with no target named.")
        if not (casting.rounds or self.hold):
            yield from aim_objections(fight, origin, self.aim)

    def _use_again(self, fight: Fight, held: Effect) -> None:
        assert held.origin
        caster, charge = fight.creature(self.actor), HOLDS_CHARGE in held.flags
        text = "{} reaches out with the {}." if charge else "{} uses {} again."
        fight.log(text, caster, private(caster, held.name, "charge" if charge else "a spell"))
        origin = replace(held.origin, choice=self.recipe.choice or held.origin.choice)
        if announce(fight, origin, self.aim):
            if charge:
                fight.remove(held.id)
            resolve(fight, origin, self.aim, repeated=not charge)
        if not charge and (still := fight.get(Effect, held.id)) and still.amount:
            use_up(fight, still)

    def _log_start(self, fight: Fight, casting: Casting) -> None:
        caster, recipe = fight.creature(self.actor), casting.recipe
        if recipe.way == "potion":
            verb = "applies" if recipe.source.startswith("oil") else "drinks"
            fight.log("{} {} {}.", caster, verb, private(caster, f"the {recipe.source}", "a vial"))
            return
        verb = "begins to cast" if casting.rounds else "casts"
        how = " defensively" * self.defensively
        whence = f" from the {recipe.source}" * (recipe.way not in ("spell", "spell-like"))
        whence += f" in place of {recipe.instead}" * bool(recipe.instead)
        fight.log(
            "{} {} {}{}{}.", caster, verb, named(fight, casting), private(caster, whence), how
        )

    def carry_out(self, fight: Fight) -> None:
        if held := self._in_hand(fight):
            self._use_again(fight, held[0])
            return
        if not (drawn := self._draw(fight)).attempt(fight):
            return
        it, casting = profile(fight, self.actor), self.casting(fight)
        origin, waiting = origin_of_casting(fight, casting), casting_of(fight, it.id)
        waiting = waiting if waiting and not (waiting.left or casting.rounds) else None
        if waiting:
            fight.remove(waiting.id)
        if (way := casting.recipe.way) != "potion":
            drawn.spend(fight)
        if way in ("spell", "spell-like", "scroll"):
            let_charge_go(fight, it.id)
        take_up(fight, casting)
        self._log_start(fight, casting)
        if not (casting.rounds or self.hold):
            announce(fight, origin, self.aim)
        provokes = casting_time(casting.recipe).kind != "swift" and way not in ("trigger", "item")
        kept = weather_the_start(fight, casting, defensively=self.defensively, provokes=provokes)
        if kept and way == "potion":  # One that is not drunk is still there.
            drawn.spend(fight)
        if casting.rounds:
            return
        # A finished spell that waits to be aimed outlasts a quick one cast beside it.
        if fight.exists(it.id) and casting_of(fight, it.id) in (casting, None):
            fight.write(casting.id, waiting)
        if kept and self.hold:
            hold_charge(fight, origin)
        elif kept:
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
    doing = "aims a spell"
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

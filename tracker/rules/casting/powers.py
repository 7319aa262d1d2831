"""Using a power, and counting its daily uses and its recharge."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated, Any

from tracker.engine.action import Action, Suggest, Who
from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.engine.wording import counted, listed, private
from tracker.errors import Refused
from tracker.grid.squares import Space, Square, feet_between
from tracker.model.encounter import Clock
from tracker.model.record import Id
from tracker.model.sheet import Power
from tracker.model.spell import Aim, Recipe
from tracker.rules.attacks.base_actions import use_swing
from tracker.rules.attacks.does import Does, begin
from tracker.rules.attacks.make_attack import MakeAttack
from tracker.rules.attacks.opportunity import provoke
from tracker.rules.attacks.resolve import declare
from tracker.rules.attacks.riders import say_what_is_left
from tracker.rules.casting.behaviour import behaviour_of
from tracker.rules.casting.cast import Cast
from tracker.rules.casting.cast_spell import origin_of, template_of
from tracker.rules.casting.item_spells import Administer, item_spells, potions_of, recipe_for
from tracker.rules.casting.repertoire import spell_named
from tracker.rules.casting.resolution import take_effect
from tracker.rules.casting.stored_spells import (
    RECHARGING,
    SPELL_LIKE,
    read_listed,
    start_recharging,
)
from tracker.rules.casting.targets import needs
from tracker.rules.casting.templates import Laid, Template, lay, point_in
from tracker.rules.casting.usables import Usable, Use, as_done, as_printed, powers_of, usual_cost
from tracker.rules.creature import cues
from tracker.rules.creature.effects import (
    effects_named,
    end_effects,
    rounds_left,
    turn_hostile,
)
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.status import FACTS
from tracker.rules.features import read_feature
from tracker.rules.space.ground import on_the_map
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import Cost, Deed
from tracker.rules.vocabulary.entries import Behaviour


def _with_spell_like(it: Profile) -> list[Usable]:
    """Its powers, then its spell-like abilities and items' spells as powers with no steps."""
    powers = {power.name: power for power in powers_of(it)}
    for each in it.spell_like:
        printed = Power(each.name, each.per_day)
        power = Usable(as_printed, name=each.name, per_day=each.per_day, aimed="creatures")
        powers.setdefault(
            each.name, replace(power, cost=Cost.STANDARD, printed=printed, pool=each.pool)
        )
    for name in item_spells(it):
        powers.setdefault(name, Usable(as_printed, name=name, aimed="creatures"))
    return list(powers.values())


def _power_names(fight: Fight, inputs: Mapping[str, Any]) -> list[str]:
    return [power.name for power in _with_spell_like(profile(fight, inputs["actor"]))]


PowerName = Annotated[str, Suggest(_power_names, closed=True)]


def power_named(it: Profile, name: str) -> Usable:
    for power in _with_spell_like(it):
        if power.name == name:
            return power
    raise Refused(f"{it} has no power called “{name}”.")


def _choices(fight: Fight, inputs: Mapping[str, Any]) -> tuple[str, ...]:
    """One that is a spell has the spell's."""
    it, name = profile(fight, inputs["actor"]), inputs["power"]
    stored, like = item_spells(it).get(name), any(each.name == name for each in it.spell_like)
    spell = (stored or like) and spell_named(
        fight, read_listed(stored.name if stored else name).key
    )
    return tuple(behaviour_of(spell).choices) if spell else power_named(it, name).choices


def _has_powers(fight: Fight, actor: Id) -> bool:
    return bool(powers_of(profile(fight, actor)))


def _has_powers_or_items(fight: Fight, actor: Id) -> bool:
    return _has_powers(fight, actor) or bool(item_spells(profile(fight, actor)))


def _recharging(power: Usable) -> str:
    return power.counted_as + RECHARGING


def uses_left(it: Profile, power: Usable) -> int | None:
    used = it.creature.used.count(power.counted_as)
    return power.stock if power.per_day is None else max(0, power.per_day - used)


def rounds_to_wait(fight: Fight, id: Id, power: Usable) -> int:
    waits = (each.ends for each in effects_named(fight, id, _recharging(power)))
    return max((rounds_left(fight, ends) for ends in waits if ends), default=0)


def readiness(fight: Fight, it: Profile, power: Usable) -> str:
    """`2 of 3 left`, `ready in 2 rounds` or `ready`."""
    left, wait = uses_left(it, power), rounds_to_wait(fight, it.id, power)
    parts = [
        "" if left is None else f"{left}{f' of {power.per_day}' * bool(power.per_day)} left",
        f"ready in {counted(wait, 'round')}" if wait else "",
    ]
    return ", ".join(filter(None, parts)) or "ready"


def lay_power(fight: Fight, it: Profile, template: Template, aim: Aim) -> Laid:
    """Nobody is caught in its own area, and a burst that is aimed at nothing surrounds its user."""
    if template.centred or (aim.point is None and not template.pointed):
        template, aim = template._replace(centred=True), Aim()
    laid = lay(fight, template, aim, it)
    return laid._replace(caught=[each for each in laid.caught if each.id != it.id])


def _take_steps(fight: Fight, use: Use, does: Does) -> None:
    power, at = use.power, use.square
    origin = does.origin(profile(fight, use.user), power.name, power.printed_dc, use.choice)
    impact = begin(fight, origin)
    impact.aim = Aim(use.targets, (at.x, at.y) if at else None)
    impact.squares, impact.area = use.squares, power.template is not None
    impact.centre = impact.cover_from = use.origin
    take_effect(impact, Behaviour(does.step), list(use.targets))


class UsePower(Deed, frozen=True, kw_only=True):
    """Use a special ability, class feature or item, counting its daily uses and its recharge.

    Give a square to aim an area, or name the creatures that it catches. Printed damage is rolled
    once and the targets save together. One that is named like a common effect, such as haste, gives
    that effect. Most take a standard action and do not provoke. One that is not hostile can be
    used before the fight starts.
    """

    verb = "use"
    title = "Use a power"
    doing = "uses a power"
    menu = "Powers"
    cost = Cost.STANDARD
    relevant = staticmethod(_has_powers_or_items)

    power: PowerName
    where: Square | None = None
    targets: tuple[Who, ...] = ()
    choice: Annotated[str, Suggest(_choices, closed=True)] = ""
    origin: Square | None = None
    """The corner from which an area spreads, for cover, when its targets are named."""

    def _as_spell(self, fight: Fight) -> Deed | None:
        """An item's spell is cast, and so is a spell-like ability that is aimed or needs no aim."""
        it, listed = profile(fight, self.actor), read_listed(self.power)
        if stored := item_spells(it).get(self.power):
            others = [each for each in self.targets if each != it.id]
            if others and self.power in potions_of(it):
                return Administer(actor=it.id, potion=self.power, target=others[0])
            recipe = recipe_for(fight, stored, self.choice)
            return self._cast(fight, recipe, own=stored.self_only or stored.way == "potion")
        own = any(each.name == self.power for each in it.spell_like)
        if not own or not (spell := spell_named(fight, listed.key)):
            return None
        recipe = Recipe(spell, prepared=listed.metamagic, choice=self.choice, source=SPELL_LIKE)
        cast = self._cast(fight, recipe)
        aimed = cast.aim != Aim() or needs(origin_of(fight, it, recipe)) == "nothing"
        return cast if aimed else None

    def _cast(self, fight: Fight, recipe: Recipe, *, own: bool = False) -> Cast:
        """One that is its user's `own` needs no target."""
        origin, at = origin_of(fight, profile(fight, self.actor), recipe), self.where
        wanted, template = needs(origin), template_of(origin)
        targets = self.targets or (self.actor,) * (own and wanted == "targets")
        space = Space(*at) if at else None
        area = wanted == "template" and not behaviour_of(origin).or_target
        if area and len(targets) == 1 and not (at or self.origin):
            # As with `cast`, one name says where the area goes, and spares nobody else in it.
            space, targets = profile(fight, targets[0]).space, ()
        aim = Aim(targets, space and point_in(space, middle=bool(template and template.pointed)))
        return Cast(actor=self.actor, recipe=recipe, aim=aim)

    def objections(self, fight: Fight) -> Iterator[str]:
        spell = self._as_spell(fight)
        if not spell and power_named(profile(fight, self.actor), self.power).any_time:
            return self.hindrances(fight)
        return spell.objections(fight) if spell else super().objections(fight)

    def perform(self, fight: Fight) -> None:
        if spell := self._as_spell(fight):
            spell.perform(fight)
        else:
            super().perform(fight)

    def price(self) -> str:
        return usual_cost(read_feature(self.power).feature) or self.cost

    def costs(self, fight: Fight) -> Cost:
        cost = power_named(profile(fight, self.actor), self.power).cost or self.cost
        return cost if fight.one(Clock).started else Cost.FREE

    def prepares(self, fight: Fight) -> bool:
        power = power_named(profile(fight, self.actor), self.power)
        return not power.hostile and power.cost is not Cost.ATTACK

    def _use(self, fight: Fight) -> Use:
        it = profile(fight, self.actor)
        power = power_named(it, self.power)
        choice = self.choice or (power.choices[0] if len(power.choices) == 1 else power.usual)
        if power.choices and choice not in power.choices:
            some = [*power.choices[:8], *["…"] * (len(power.choices) > 8)]
            raise Refused(f"Give {power.name} a choice=, from {listed(some)}.")
        if self.where:
            on_the_map(fight, it, [self.where])
        use = Use(it.id, power, self.targets, self.where, self.origin, choice=choice)
        match power.aimed:
            case "self" if self.where or set(self.targets) - {it.id}:
                raise Refused(f"{it}’s {power.name} is not aimed at anything.")
            case "self":
                use.targets = (it.id,)
            case "creature" if len(self.targets) != 1:
                raise Refused(f"Name one creature for {power.name}.")
            case "square" if not self.where:
                raise Refused(f"Give a square for {power.name}.")
            case "creature" | "creatures" if self.where:
                raise Refused(f"{it}’s {power.name} is aimed at creatures, not at a square.")
        if power.template and not (self.targets or self.origin):
            self._lay(fight, use, power.template)
        elif power.template and self.origin and not power.template.pointed:
            use.squares = lay_power(fight, it, power.template, Aim(point=self.origin)).squares
        return use

    def _lay(self, fight: Fight, use: Use, template: Template) -> None:
        it, at, middle = profile(fight, self.actor), self.where, 0.5 * template.pointed
        if at or not template.pointed:
            aim = Aim(point=(at.x + middle, at.y + middle)) if at else Aim()
            laid = lay_power(fight, it, template, aim)
            use.targets, use.origin = tuple(each.id for each in laid.caught), laid.origin
            use.squares = laid.squares

    def hindrances(self, fight: Fight) -> Iterator[str]:
        it, use = profile(fight, self.actor), self._use(fight)
        power, left = use.power, uses_left(it, use.power)
        if power.has and power.has.feature and (need := it.lacks(power.has.feature)):
            yield f"{it}’s {power.name} needs {need}."
        if power.stock == 0:
            yield f"{it}’s {power.name} is used up."
        elif left == 0:
            yield f"{it} has no use of {power.name} left today."
        elif left is not None and left < power.spends(use):
            yield f"{it} has only {left} of {power.name} left today."
        if wait := rounds_to_wait(fight, it.id, power):
            yield f"{it}’s {power.name} is ready in {counted(wait, 'round')}."
        harms = power.printed.damage if power.printed else power.hostile
        if harms and not (use.targets or use.origin or use.square):
            yield f"Name the creatures that the {power.name} catches, or aim it on the map."
        yield from self._out_of_reach(fight, it, power)
        if power.cost is Cost.ATTACK:
            yield from MakeAttack(actor=it.id, target=use.targets[0]).hindrances(fight)
        yield from power.hindrances(fight, use)

    def _out_of_reach(self, fight: Fight, it: Profile, power: Usable) -> Iterator[str]:
        pointed = power.template if power.template and power.template.pointed else None
        feet = pointed.feet if pointed else power.feet
        for other in (profile(fight, id) for id in self.targets if feet and not self.origin):
            if distance(it, other) > feet:
                yield f"{other} is beyond its {feet} ft."
        at = self.where or self.origin
        if at and power.feet and feet_between(it.space, Space(*at)) > power.feet:
            yield f"{at} is beyond its {power.feet} ft."

    def carry_out(self, fight: Fight) -> None:
        id, use = self.actor, self._use(fight)
        power, others = use.power, [each for each in use.targets if each != id]
        if power.cost is Cost.ATTACK:
            weapon = MakeAttack(actor=id, target=use.targets[0]).weapon_name(fight)
            use.attack = use_swing(fight, id, use.targets[0], weapon)
        if others and (power.hostile or use.attack) and not declare(fight, id, *others):
            return
        if power.provokes and provoke(fight, id, "uses a special ability").stopped:
            return
        creature = fight.creature(id)
        if power.per_day is not None:
            fight.update(id, used=(*creature.used, *[power.counted_as] * power.spends(use)))
        power.uses_up(fight, use)
        # A breath shows for what it is. A burst may be silent, and an item is never named.
        shape = power.template.shape if power.template else power.printed and power.printed.shape
        seen = not power.from_gear and shape in ("cone", "line")
        vague = "an item" if power.from_gear else "a special ability"
        told = as_done(power.name)
        fight.log("{} {}.", creature, told if seen else private(creature, told, f"uses {vague}"))
        say_what_is_left(fight, id, power.has.feature if power.has else None)
        if isinstance(power.perform, Does):
            _take_steps(fight, use, power.perform)
        else:
            power.perform(fight, use)
        if use.squares:
            cues.unleashed(fight, id, power.name, use.squares, use.origin)
        if others and power.hostile and fight.exists(id):
            turn_hostile(fight, id)
        if power.recharge and fight.exists(id):
            rounds = fight.roll(Ask("", "recharge", power.recharge)).total
            end_effects(fight, id, _recharging(power))
            start_recharging(fight, id, power.counted_as, rounds)


class Recharge(Action, frozen=True, kw_only=True):
    """Make a power ready again, with all its daily uses; or every power, if none is named."""

    verb = "recharge"
    title = "Recharge"
    menu = "Powers"
    edit = True
    relevant = staticmethod(_has_powers)

    actor: Who
    power: PowerName = ""

    def objections(self, fight: Fight) -> Iterator[str]:
        if not _with_spell_like(profile(fight, self.actor)):
            raise Refused(f"{fight.creature(self.actor)} has no powers.")
        return iter(())

    def perform(self, fight: Fight) -> None:
        for power in _with_spell_like(profile(fight, self.actor)):
            if self.power in ("", power.name):
                end_effects(fight, self.actor, _recharging(power))
                used = (n for n in fight.creature(self.actor).used if n != power.counted_as)
                creature = fight.update(self.actor, used=tuple(used))
                fight.log("{}’s {} is ready.", creature, power.name, secret=True)


@FACTS.add
def _facts(fight: Fight, id: Id) -> dict[str, Any]:
    it = profile(fight, id)
    return {"powers": [f"{each.name}: {readiness(fight, it, each)}" for each in powers_of(it)]}

"""Special abilities with daily uses or a recharge, such as rage or a breath weapon."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from tracker.engine.action import Action, Suggest, Who
from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.engine.wording import Secret, counted, private
from tracker.errors import Refused
from tracker.grid.squares import Square
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.sheet import Power
from tracker.rules.attacks.resolve import declare
from tracker.rules.creature.effects import (
    add_effect,
    after_rounds,
    effects_named,
    end_effects,
    rounds_left,
)
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.creature.status import FACTS
from tracker.rules.harm.damage import Damage
from tracker.rules.harm.hazards import Hazard, expose
from tracker.rules.harm.presets import grant, preset_named
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import Cost, Deed


def _power_names(fight: Fight, inputs: Mapping[str, Any]) -> list[str]:
    return [power.name for power in fight.sheet(inputs["actor"]).powers]


PowerName = Annotated[str, Suggest(_power_names, closed=True)]


def _has_powers(fight: Fight, actor: Id) -> bool:
    return bool(fight.sheet(actor).powers)


def _recharging(power: Power) -> str:
    return f"{power.name} recharging"


def uses_left(it: Profile, power: Power) -> int | None:
    used = it.creature.used.count(power.name)
    return None if power.per_day is None else max(0, power.per_day - used)


def rounds_to_wait(fight: Fight, id: Id, power: Power) -> int:
    waits = (each.ends for each in effects_named(fight, id, _recharging(power)))
    return max((rounds_left(fight, ends) for ends in waits if ends), default=0)


def readiness(fight: Fight, it: Profile, power: Power) -> str:
    """`2 of 3 left`, `ready in 2 rounds` or `ready`."""
    left, wait = uses_left(it, power), rounds_to_wait(fight, it.id, power)
    parts = [
        "" if left is None else f"{left} of {power.per_day} left",
        f"ready in {counted(wait, 'round')}" if wait else "",
    ]
    return ", ".join(filter(None, parts)) or "ready"


class UsePower(Deed, frozen=True, kw_only=True):
    """Use a special ability on the creatures named, counting its daily uses and its recharge.

    Its damage is rolled once and the targets save together. One that is named like a common
    effect, such as haste, gives that effect; rage is a free action. It does not provoke.
    """

    verb = "use"
    title = "Use a power"
    menu = "Powers"
    cost = Cost.STANDARD
    relevant = staticmethod(_has_powers)

    power: PowerName
    targets: tuple[Who, ...] = ()
    origin: Square | None = None
    """The corner from which an area spreads, for cover."""

    def _power(self, fight: Fight) -> Power:
        for power in fight.sheet(self.actor).powers:
            if power.name == self.power:
                return power
        raise Refused(f"{fight.creature(self.actor)} has no power called “{self.power}”.")

    def price(self) -> Cost:
        return Cost.FREE if self.power.split()[-1:] == ["rage"] else self.cost

    def costs(self, fight: Fight) -> Cost:
        return self.price()

    def hindrances(self, fight: Fight) -> Iterator[str]:
        it, power = profile(fight, self.actor), self._power(fight)
        if uses_left(it, power) == 0:
            yield f"{it} has no use of {power.name} left today."
        if wait := rounds_to_wait(fight, it.id, power):
            yield f"{it}’s {power.name} is ready in {counted(wait, 'round')}."
        if power.damage and not self.targets and not self.origin:
            yield f"Name the creatures that the {power.name} catches, or aim it on the map."
        if power.shape in ("cone", "line") and not self.origin:
            others = (profile(fight, id) for id in self.targets)
            far = (other for other in others if distance(it, other) > power.feet > 0)
            yield from (f"{other} is beyond its {power.feet} ft." for other in far)

    def carry_out(self, fight: Fight) -> None:
        id, power = self.actor, self._power(fight)
        others = [each for each in self.targets if each != id]
        if others and (power.damage or power.dc) and not declare(fight, id, *others):
            return
        creature = fight.creature(id)
        if power.per_day is not None:
            fight.update(id, used=(*creature.used, power.name))
        obvious = power.name if power.shape else private(creature, power.name, "a special ability")
        fight.log("{} uses {}.", creature, obvious)
        self._take_effect(fight, power)
        if power.recharge:
            rounds = fight.roll(Ask("", "recharge", power.recharge)).total
            end_effects(fight, id, name := _recharging(power))
            ends = after_rounds(fight, max(1, rounds))
            add_effect(fight, Effect(on=id, name=name, secret=True, ends=ends))

    def _take_effect(self, fight: Fight, power: Power) -> None:
        damage: tuple[Damage, ...] = ()
        if power.damage and self.targets:
            rolled = fight.roll(Ask(self.actor, power.name, power.damage))
            fight.log("{}{} damage.", Secret(f"{power.damage}: "), rolled.total, secret=True)
            damage = (Damage(max(0, rolled.total), tuple(filter(None, [power.damage_type]))),)
        save = power.save if power.dc is not None else None
        hazard = Hazard(power.name, save, difficulty(power.dc or 0), damage, area=bool(power.shape))
        saved = expose(fight, self.targets, hazard, self.origin) if damage or save else {}
        if preset_named(power.name) and (save or power.dc is None):
            for id in filter(fight.exists, self.targets or (self.actor,)):
                if not saved.get(id):
                    grant(fight, id, power.name, source=self.actor if self.targets else "")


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
        if not fight.sheet(self.actor).powers:
            raise Refused(f"{fight.creature(self.actor)} has no powers.")
        return iter(())

    def perform(self, fight: Fight) -> None:
        for power in fight.sheet(self.actor).powers:
            if self.power in ("", power.name):
                end_effects(fight, self.actor, _recharging(power))
                used = fight.creature(self.actor).used
                creature = fight.update(self.actor, used=tuple(n for n in used if n != power.name))
                fight.log("{}’s {} is ready.", creature, power.name, secret=True)


@FACTS.add
def _facts(fight: Fight, id: Id) -> dict[str, Any]:
    it = profile(fight, id)
    return {"powers": [f"{each.name}: {readiness(fight, it, each)}" for each in it.sheet.powers]}

"""A spell reaches creatures: touch attacks, wards, immunity, resistance, then its steps."""

from collections import Counter
from dataclasses import replace
from itertools import cycle, islice

from msgspec import Struct

from tracker.engine.fight import Fight
from tracker.engine.hook import Hook, joined
from tracker.engine.rolling import Ask
from tracker.engine.wording import Secret, private
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.dice import Dice
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.resolve import (
    EXTRA_DAMAGE,
    confirm_critical,
    cue_attack,
    finish,
    roll_to_hit,
)
from tracker.rules.casting.targets import why_unaffected
from tracker.rules.creature.checks import chance_to_meet, meets, numbers
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.veils import told_why
from tracker.rules.creature.weapons import touch_attack
from tracker.rules.harm.saves import why_immune
from tracker.rules.vocabulary.figures import missiles_of
from tracker.rules.vocabulary.impact import Impact, dice_of
from tracker.rules.vocabulary.steps import Step, within
from tracker.rules.vocabulary.wounds import Harm, Sapping, hazard_of

WARDS: Hook[[Fight, Id, Impact], str] = Hook()
"""What stops a whole spell at a creature. It is asked once, and a handler may roll."""
INTERCEPTS: Hook[[Fight, Id, Impact], str] = Hook()
"""What stops a spell that is past the wards. It is asked for each missile or ray."""
TOOK_EFFECT: Hook[[Fight, Impact], None] = Hook()
"""A spell has done all that it does at once."""
MISSED_TOUCH: Hook[[Impact], None] = Hook()
"""A spell's melee touch has missed."""


def singles_out(impact: Impact) -> bool:
    """Whether it names its targets, with no area and no attack roll."""
    return not (impact.area or impact.zone or impact.traits.attack)


def resistance_to(impact: Impact, it: Profile) -> int:
    """A creature's spell resistance, with any `sr against KIND` of the spell or its caster."""
    kinds = (*impact.traits.kinds, *(impact.caster.kinds if impact.caster else ()))
    special = it.modifiers(*(f"sr against {kind}" for kind in kinds))
    return max([it.spell_resistance, *(each.value for each in special)])


def penetration_check(impact: Impact, it: Profile) -> Ask:
    """A player is not asked to roll against a creature that the party cannot see."""
    resistance = Breakdown("SR", (Modifier(resistance_to(impact, it), it.name),))
    return Ask(
        impact.roller if impact.fight.in_sight(it.creature) else "",
        "spell resistance",
        bonus=lambda: impact.origin.penetration,
        against=lambda: resistance,
        chance=chance_to_meet,
    )


def is_willing(impact: Impact, step: Step, it: Profile) -> bool:
    """Whether a creature lets a spell in, with no attack roll, resistance or save."""
    expected = step.forecast(replace(impact, willing={it.id}), it)
    if expected.healing:
        return True
    welcome = impact.traits.harmless or (expected.help and not expected.harm)
    return bool(welcome) and not expected.damage and not impact.is_foe(it)


def deliver(impact: Impact, step: Step, ids: list[Id]) -> None:
    """Bring a spell to its targets, by its attack rolls or missiles if it has any."""
    origin, delivery = impact.origin, _Delivery(impact, step)
    if origin.spell.missiles:
        ids = list(islice(cycle(ids), missiles_of(origin.spell, origin.caster_level)))
    if impact.traits.attack and origin.caster:
        for index, id in enumerate(ids):
            if impact.fight.exists(id):
                delivery.touch(id, volley=index > 0)
    elif origin.spell.missiles:
        ids = delivery.past_wards(ids)
        delivery.resist(ids)
        for id, missiles in Counter(ids).items():
            delivery.land([id], missiles)
    elif ids:
        reach(impact, step, ids)
    elif origin.spell.damage:
        # An empty area rolls too, so as to betray nobody.
        next(iter(within(step, Harm, origin)), Harm()).rolled(impact)


def reach(impact: Impact, step: Step, ids: list[Id], *, same_dice: bool = False) -> None:
    """Bring a step to creatures with no attack roll, as an area or a zone does."""
    delivery = _Delivery(impact, step, same_dice)
    delivery.land(delivery.past_wards(list(dict.fromkeys(ids))))


def _log_unaffected(fight: Fight, it: Profile, why: str) -> None:
    fight.log("{} is unaffected{}.", it.creature, told_why(it, why))


class _Delivery(Struct):
    impact: Impact
    step: Step
    same_dice: bool = False
    """It uses what the area last rolled."""
    open_to: dict[Id, bool] = {}
    """Immunity and spell resistance are settled once for each creature."""
    warded: dict[Id, str] = {}
    """So are its wards: what stops the spell there, if anything."""

    def past_wards(self, ids: list[Id]) -> list[Id]:
        fight, through = self.impact.fight, []
        for id, missiles in Counter(filter(fight.exists, ids)).items():
            if id not in self.warded:
                self.warded[id] = self._stopped_by(WARDS, id)
            if self.warded[id]:
                _log_unaffected(fight, profile(fight, id), self.warded[id])
                continue
            for _ in range(missiles):
                if why := self._stopped_by(INTERCEPTS, id):
                    _log_unaffected(fight, profile(fight, id), why)
                else:
                    through.append(id)
        return through

    def _stopped_by(self, hook: Hook[[Fight, Id, Impact], str], id: Id) -> str:
        return min(filter(None, hook(self.impact.fight, id, self.impact)), default="")

    def _dice(self) -> Dice | None:
        """Its damage, to hit points or otherwise, which is what lets it hit critically."""
        origin = self.impact.origin
        hurts = (hurt for each in within(self.step, Harm, origin) for hurt in each.hurts(origin))
        saps = (dice_of(each.amount, origin) for each in within(self.step, Sapping, origin))
        return next((hurt.dice for hurt in hurts), None) or next(saps, None)

    def touch(self, id: Id, *, volley: bool) -> None:
        """One ray or touch. Whoever intervenes is the one that it hits."""
        impact, fight = self.impact, self.impact.fight
        caster, target = profile(fight, impact.origin.caster), profile(fight, id)
        if id == caster.id or is_willing(impact, self.step, target):
            self.land(self.past_wards([id]))
            return
        dice, ranged = self._dice(), impact.traits.attack == "ranged"
        kinds = self.step.forecast(impact, target).kinds
        weapon = touch_attack(caster, ranged=ranged, damage=dice, traits=kinds)
        attack = Attack(caster.id, id, weapon, weapon.bonus, volley=volley)
        spell = private(caster.creature, impact.origin.spell.name, "a spell")
        told = caster.creature, spell, target.creature
        with fight.doing("{} aims {} at {}", *told, threat=(caster.id, id)):
            hit = roll_to_hit(fight, attack)
            critical, words = confirm_critical(fight, attack, hit) if hit else (False, "")
            extras = joined(EXTRA_DAMAGE(fight, attack)) if hit and dice else []
            finish(fight, attack)
            if hit:
                verb, struck = "critically hits" if critical else "hits", attack.target
                detail = Secret(numbers(hit).text + words)
                parts = caster.creature, verb, fight.creature(struck), detail
                fight.log("{} {} {}{}.", *parts, working=hit.working)
                cue_attack(fight, attack, hit, hit=True)
                more = tuple((each.name, each.dice) for each in extras)
                self.land(self.past_wards([struck]), 1 + critical, more)
            elif not ranged:
                MISSED_TOUCH(impact)

    def resist(self, ids: list[Id]) -> None:
        impact, fight, resisting = self.impact, self.impact.fight, []
        fresh = [id for id in dict.fromkeys(ids) if id not in self.open_to and fight.exists(id)]
        hazard = hazard_of(impact)
        for it in (profile(fight, id) for id in fresh):
            why = why_unaffected(impact, it)
            if not why and (kind := why_immune(fight, it.id, hazard)):
                impact.immune.add(it.id)
                why = f"immune to {kind} effects" if kind in hazard.immunities else kind
                why = "" if self.step.forecast(impact, it).damage else why
            self.open_to[it.id] = not why
            if why:
                _log_unaffected(fight, it, why)
            elif it.id in impact.immune:
                continue
            elif is_willing(impact, self.step, it):
                impact.willing.add(it.id)
            elif impact.traits.resistible and it.id != impact.origin.caster:
                resisting += [it] if resistance_to(impact, it) else []
        results = fight.roll_all([penetration_check(impact, it) for it in resisting])
        for it, result in zip(resisting, results, strict=True):
            self.open_to[it.id] = meets(result)
            verb = "fails to resist" if meets(result) else "resists"
            parts = it.creature, verb, numbers(result)
            fight.log("{} {} the spell{}.", *parts, working=result.working)

    def land(
        self,
        ids: list[Id],
        times: int = 1,
        extras: tuple[tuple[str, Dice], ...] = (),
    ) -> None:
        """Each landing rolls its own dice. An area keeps them, for the things that it meets."""
        self.resist(ids)
        if ids := [id for id in ids if self.open_to.get(id)]:
            rolled = self.impact.rolled if self.same_dice else {}
            impact = replace(
                self.impact, times=times, extras=extras, rolled=rolled, given=Counter()
            )
            self.step.apply(impact, ids)
            if impact.area:
                self.impact.rolled.update(rolled)

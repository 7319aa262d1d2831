"""A spell reaches its targets: touch attacks, spell resistance, damage, saves and effects."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import cycle, islice

from tracker.engine.fight import Fight
from tracker.engine.hook import joined
from tracker.engine.rolling import Ask
from tracker.engine.wording import private
from tracker.grid.squares import Square
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.dice import Dice
from tracker.model.record import Id
from tracker.model.spell import Weave
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.bonuses import armor_class, attack_bonus
from tracker.rules.attacks.resolve import EXTRA_DAMAGE, Extra, finish, roll_to_hit
from tracker.rules.casting import figures
from tracker.rules.casting.cast_spell import template_of
from tracker.rules.casting.payload import Payload, blows, lesser, variants
from tracker.rules.casting.rolls import amount_rolled, enchant, roller
from tracker.rules.casting.targets import caster_of, is_harmless, kinds_of_threat, why_unaffected
from tracker.rules.casting.templates import Laid
from tracker.rules.creature.checks import chance_to_meet, meets, numbers, succeeds
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.sides import hostile
from tracker.rules.creature.weapons import touch_attack
from tracker.rules.harm.damage import Damage, heal
from tracker.rules.harm.hazards import Hazard, expose

_TRAITS = {"healing": "positive"}


def affect(
    fight: Fight,
    weave: Weave,
    targets: list[Profile],
    rounds: int | None,
    laid: Laid | None = None,
    *,
    again: bool = False,
) -> list[Id]:
    """Those whom it took hold of. `again` is a later round of a spell that has already hit."""
    spell, template = weave.spell, template_of(weave)
    if template and not (spell.damage or spell.effect or figures.save_of(spell)):
        return []
    sheltering = laid and template and template.shape != "spread"
    impact = _Impact(fight, weave, rounds, laid.origin if laid and sheltering else None)
    ids = [it.id for it in targets]
    if spell.missiles and not again:
        ids = list(islice(cycle(ids), figures.missiles_of(spell, weave.caster_level)))
    if spell.attack and weave.caster and not again:
        for id in filter(fight.exists, ids):
            impact.touch(id)
    elif spell.missiles:
        impact.resist(ids)
        for id, missiles in Counter(ids).items():
            impact.land([id], missiles)
    else:
        impact.land(list(dict.fromkeys(ids)))
    return impact.held


@dataclass
class _Impact:
    fight: Fight
    weave: Weave
    rounds: int | None
    origin: Square | None
    """Where cover is judged from."""
    open_to: dict[Id, bool] = field(default_factory=dict)
    """Immunity and spell resistance are settled once for each creature."""
    held: list[Id] = field(default_factory=list)

    def _is_foe(self, it: Profile) -> bool:
        caster = caster_of(self.fight, self.weave)
        return caster is not None and hostile(self.fight, caster.creature, it.creature)

    def _payload(self, it: Profile) -> Payload:
        spell = self.weave.spell
        for who, payload in variants(spell):
            limit = re.fullmatch(r"([0-9]{1,3}) hd", who)
            by_side = who == ("foes" if self._is_foe(it) else "allies")
            if by_side or who == it.sheet.type or (limit and it.hit_dice <= int(limit[1])):
                return payload
        return Payload(spell.damage, spell.effect)

    def _is_healed(self, it: Profile) -> bool:
        """Positive energy heals the living, and negative energy the undead."""
        kinds = {blow.rest for blow in blows(self._payload(it).damage, 1)}
        return ("negative" if it.sheet.type == "undead" else "healing") in kinds

    def _is_willing(self, it: Profile) -> bool:
        spell = self.weave.spell
        welcome = not spell.damage and is_harmless(spell) and not self._is_foe(it)
        return welcome or self._is_healed(it)

    def touch(self, id: Id) -> None:
        """One ray or touch. Whoever intervenes is the one that it hits."""
        fight, weave = self.fight, self.weave
        caster, target = profile(fight, weave.caster), profile(fight, id)
        if self._is_willing(target) or id == caster.id:
            self.land([id])
            return
        dice = next((blow.dice for blow in blows(weave.spell.damage, weave.caster_level)), None)
        weapon = touch_attack(caster, ranged="ranged" in weave.spell.attack.lower(), damage=dice)
        attack = Attack(caster.id, id, weapon, weapon.bonus)
        pair = caster.creature, target.creature
        with fight.doing("{} aims a spell at {}", *pair, threat=(caster.id, id)):
            hit = roll_to_hit(fight, attack)
            critical = bool(hit and dice and hit.natural == 20) and self._confirms(attack)
            extras = joined(EXTRA_DAMAGE(fight, attack)) if hit and dice else []
            finish(fight, attack)
            if hit:
                verb, struck = "critically hits" if critical else "hits", attack.target
                parts = caster.creature, verb, fight.creature(struck), numbers(hit)
                fight.log("{} {} {}{}.", *parts, working=hit.working)
                self.land([struck], 1 + critical, extras)

    def _confirms(self, attack: Attack) -> bool:
        fight = self.fight
        if immunity(profile(fight, attack.target), "critical"):
            return False
        bonus, ac = (lambda: attack_bonus(fight, attack)), (lambda: armor_class(fight, attack))
        return succeeds(fight.roll(Ask(attack.attacker, "confirmation", bonus=bonus, against=ac)))

    def resist(self, ids: list[Id]) -> None:
        fight, weave, resisting = self.fight, self.weave, []
        fresh = [id for id in dict.fromkeys(ids) if id not in self.open_to and fight.exists(id)]
        for it in (profile(fight, id) for id in fresh):
            why = why_unaffected(weave.spell, it)
            self.open_to[it.id] = not why
            if why:
                fight.log("{} is unaffected{}.", it.creature, private(it.creature, f": {why}"))
            elif it.sheet.spell_resistance and figures.is_resistible(weave.spell):
                resisting += [it] if it.id != weave.caster and not self._is_willing(it) else []
        results = fight.roll_all([self._penetration(it) for it in resisting])
        for it, result in zip(resisting, results, strict=True):
            self.open_to[it.id] = meets(result)
            verb = "fails to resist" if meets(result) else "resists"
            parts = it.creature, verb, numbers(result)
            fight.log("{} {} the spell{}.", *parts, working=result.working)

    def _penetration(self, it: Profile) -> Ask:
        """A player is not asked to roll against a creature that the party cannot see."""
        resistance = Breakdown("SR", (Modifier(it.sheet.spell_resistance, it.name),))
        return Ask(
            roller(self.fight, self.weave) if self.fight.in_sight(it.creature) else "",
            "spell resistance",
            bonus=lambda: self.weave.penetration,
            against=lambda: resistance,
            chance=chance_to_meet,
        )

    def land(self, ids: list[Id], times: int = 1, extras: list[Extra] | None = None) -> None:
        """One roll for all who meet the same damage. An empty area rolls too, to betray nobody."""
        fight, spell = self.fight, self.weave.spell
        self.resist(ids)
        groups: dict[str, list[Profile]] = {} if ids else {spell.damage: []}
        for it in (profile(fight, id) for id in filter(fight.exists, ids) if self.open_to[id]):
            groups.setdefault(self._payload(it).damage, []).append(it)
        for text, group in groups.items():
            damage = self._rolled(text, times, extras or [])
            group = [it for it in group if fight.exists(it.id)]
            saved = {it.id: False for it in group if self._is_willing(it)}
            for it in filter(self._is_healed, group):
                heal(fight, it.id, sum(part.amount for part in damage))
            saved |= self._expose([it.id for it in group if it.id not in saved], damage)
            self._enchant(saved)

    def _rolled(self, text: str, times: int, extras: list[Extra]) -> tuple[Damage, ...]:
        fight, weave, parts = self.fight, self.weave, list[Damage]()
        for blow in blows(text, weave.caster_level):
            dice = Dice(blow.dice.count * times, blow.dice.sides, blow.dice.flat * times)
            purpose = "healing" if blow.rest == "healing" else "damage"
            amount = amount_rolled(fight, weave, dice, purpose)
            for extra in extras if not parts else ():
                amount += fight.roll(Ask(weave.caster, extra.name, extra.dice)).total
            traits = tuple(_TRAITS.get(word, word) for word in blow.rest.split() if word != "half")
            if blow.rest.startswith("half "):
                parts.append(Damage(amount // 2, ("spell",)))
                amount -= amount // 2
            parts.append(Damage(amount, (*traits, "spell"), nonlethal="nonlethal" in traits))
        return tuple(parts)

    def _expose(self, ids: list[Id], damage: tuple[Damage, ...]) -> dict[Id, bool]:
        """A partial save leaves the lesser damage if there is one, and otherwise all of it."""
        fight, weave, spell = self.fight, self.weave, self.weave.spell
        throw, less = figures.save_of(spell), lesser(spell).damage
        hazard = Hazard(
            spell.name,
            throw.save if throw else None,
            weave.dc,
            damage,
            half=bool(throw and throw.outcome == "half"),
            against=("spells", *kinds_of_threat(spell)),
            source=weave.caster,
            area=template_of(weave) is not None,
        )
        if not throw or throw.outcome != "partial":
            return expose(fight, ids, hazard, self.origin)
        saved = expose(fight, ids, replace(hazard, damage=()), self.origin)
        for made in (False, True):
            if group := [id for id in saved if saved[id] == made]:
                blow = self._rolled(less, 1, []) if made and less else damage
                expose(fight, group, replace(hazard, save=None, damage=blow))
        return saved

    def _enchant(self, saved: dict[Id, bool]) -> None:
        fight, spell = self.fight, self.weave.spell
        effects: dict[str, list[Id]] = {}
        for it in (profile(fight, id) for id in filter(fight.exists, saved)):
            self.held += [] if saved[it.id] else [it.id]
            effect = lesser(spell).effect if saved[it.id] else self._payload(it).effect
            # With no figures to apply, the spell's name and its timer are still worth keeping.
            timer = not (saved[it.id] or spell.damage) and self.rounds
            if not it.dead and (effect or timer):
                effects.setdefault(effect, []).append(it.id)
        for effect, ids in effects.items():
            enchant(fight, self.weave, ids, effect, self.rounds)

"""What a hit brings besides its damage: energy, poison, paralysis, drained levels and the like."""

import re
from collections.abc import Callable, Iterator

from tracker.engine.fight import Fight
from tracker.engine.hook import Phase
from tracker.engine.rolling import Ask
from tracker.model.dice import Dice
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.sheet import ABILITIES
from tracker.model.weapon import Rider
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.resolve import EXTRA_DAMAGE, STRUCK, Extra, Outcome
from tracker.rules.creature.conditions import CONDITIONS
from tracker.rules.creature.effects import RAN_OUT, add_effect, after_rounds, inflict
from tracker.rules.creature.immunity import immunity, kinds_of
from tracker.rules.creature.profile import DRAINED, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.harm.ability_damage import weaken
from tracker.rules.harm.damage import Damage, announce_state, deal
from tracker.rules.harm.hazards import Hazard, expose
from tracker.rules.harm.presets import grant

Handler = Callable[[Fight, Attack, Rider], None]

_HANDLERS: dict[str, Handler] = {}
_A_MINUTE = 10
_LIFE_PER_LEVEL = 5
_BY_INJURY = ("poison", "disease")


def rider(*names: str) -> Callable[[Handler], Handler]:
    """Declare what riders of these names do after a hit."""

    def declare(handler: Handler) -> Handler:
        _HANDLERS.update(dict.fromkeys(names, handler))
        return handler

    return declare


def _is_plain_damage(each: Rider) -> bool:
    special = each.name in _HANDLERS or each.name in _BY_INJURY or each.damage_type in ABILITIES
    return each.damage is not None and each.dc is None and not special


@EXTRA_DAMAGE.during(Phase.LATE)
def _extra_dice(fight: Fight, attack: Attack) -> Iterator[Extra]:
    for each in attack.weapon.riders:
        if each.damage and _is_plain_damage(each):
            yield Extra(each.name, each.damage, (each.damage_type,) if each.damage_type else ())


@STRUCK.add
def _after_a_hit(fight: Fight, attack: Attack, outcome: Outcome) -> None:
    """Venom needs a wound: damage reduction that stops the blow stops it too."""
    unhurt = attack.weapon.damage is not None and not outcome.damage and not attack.touch
    for each in attack.weapon.riders:
        if profile(fight, attack.target).dead:
            return
        if handler := _HANDLERS.get(each.name):
            handler(fight, attack, each)
        elif not _is_plain_damage(each) and not (unhurt and each.name in _BY_INJURY):
            _afflict(fight, attack, each)


def _rolled(fight: Fight, roller: Id, purpose: str, dice: Dice) -> int:
    return max(1, fight.roll(Ask(roller, purpose, dice)).total)


def _resists(fight: Fight, id: Id, each: Rider) -> bool:
    """By immunity or by a save."""
    kinds = (each.name, *(() if each.damage else kinds_of(each.condition)))
    save = (each.save or "fort") if each.dc is not None else None
    hazard = Hazard(each.name, save, difficulty(each.dc or 0), against=kinds)
    return expose(fight, [id], hazard).get(id, True) or not fight.exists(id)


def _harm(fight: Fight, id: Id, name: str, amount: int, kind: str) -> None:
    if kind in ABILITIES:
        weaken(fight, id, kind, amount, drain="drain" in name)
    else:
        deal(fight, id, [Damage(amount, (kind,) if kind else ())])


def _afflict(fight: Fight, attack: Attack, each: Rider) -> None:
    attacker, id = fight.creature(attack.attacker), attack.target
    needs_a_save = each.name in _BY_INJURY or each.condition
    if each.dc is None and (needs_a_save or not each.damage):
        fight.log("For the GM to resolve: {}’s {}.", attacker, each.name, secret=True)
        return
    with fight.doing("{}’s {} on {}", attacker, each.name, fight.creature(id)):
        if each.secondary and not immunity(profile(fight, id), each.name):
            ends = after_rounds(fight, _A_MINUTE)
            add_effect(fight, Effect(on=id, name=each.name, secret=True, rider=each, ends=ends))
        if _resists(fight, id, each):
            return
        if each.damage:
            amount = _rolled(fight, attacker.id, each.name, each.damage)
            _harm(fight, id, each.name, amount, each.damage_type)
        if each.condition in CONDITIONS and not immunity(
            profile(fight, id), *kinds_of(each.condition)
        ):
            rounds = _rolled(fight, "", "duration", each.rounds) if each.rounds else None
            inflict(fight, id, each.condition, rounds, attacker.id, extend=True)
        elif not each.damage:
            fight.log("For the GM to resolve: {}’s {}.", attacker, each.name, secret=True)


@RAN_OUT.add
def _second_dose(fight: Fight, effect: Effect) -> None:
    """A minute later it saves again, whether or not it made the first save."""
    each = effect.rider
    if not each or not each.secondary or not fight.exists(effect.on):
        return
    with fight.doing("The {} in {} takes its second effect", each.name, fight.creature(effect.on)):
        if not _resists(fight, effect.on, each):
            amount = _rolled(fight, "", each.name, each.secondary)
            if fight.exists(effect.on):
                _harm(fight, effect.on, each.name, amount, each.secondary_type)


@rider("energy drain")
def _drain_levels(fight: Fight, attack: Attack, each: Rider) -> None:
    """There is no save until a day later. The attacker gains 5 temporary hit points a level."""
    before, attacker = profile(fight, attack.target), profile(fight, attack.attacker)
    if immunity(before, each.name):
        fight.log("{} is immune to energy drain.", before.creature, secret=True)
        return
    printed = (re.match(r"energy drain \((\d) level", text) for text in attacker.sheet.qualities)
    levels = next((int(match[1]) for match in printed if match), 1)
    for _ in range(levels):
        inflict(fight, before.id, DRAINED)
    announce_state(fight, before)
    fight.settle()
    grant(fight, attacker.id, "drained life", f"{levels * _LIFE_PER_LEVEL} temporary hp")

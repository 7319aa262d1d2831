"""Protection from an alignment, and the magic circles."""

from functools import partial

from tracker.engine.fight import Fight
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack, of_attacker, of_target
from tracker.rules.attacks.resolve import ATTACK_OVER, FOILS
from tracker.rules.casting.delivery import penetration_check
from tracker.rules.casting.zone_steps import Zone
from tracker.rules.creature.checks import meets
from tracker.rules.creature.effects import SUMMONED
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.suppression import SUPPRESSES
from tracker.rules.creature.weapons import is_held
from tracker.rules.features import Has
from tracker.rules.harm.saves import IMMUNE, Peril
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.figures import traits_of
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import (
    Lasting,
    impact_of,
    remember,
    remembered,
)
from tracker.rules.vocabulary.saving import Save

FOES = {"evil": "evil", "good": "good", "law": "lawful", "chaos": "chaotic"}
_OPPOSITE = {"evil": "good", "good": "evil", "lawful": "chaotic", "chaotic": "lawful"}
_PASSES, _HELD = "gets past", "is held off by"


def keep_the_mind_free(has: Has, fight: Fight, id: Id, effect: Effect) -> str:
    charm = effect.origin and "charm" in traits_of(effect.origin.spell).words
    return has.title.removeprefix("in ") if charm or "mental control" in effect.flags else ""


def bar_possession(has: Has, fight: Fight, id: Id, peril: Peril) -> str:
    return "possession" * ("possession" in peril.against)


def is_kept_off(foe: str, impact: Impact, it: Profile) -> bool:
    """Any summoned creature is, but one of the ward's own alignment."""
    return any(each.name == SUMMONED for each in it.effects) and _OPPOSITE[foe] not in it.kinds


def _bar_contact(foe: str, has: Has, fight: Fight, attack: Attack) -> str:
    """Spell resistance gets one try."""
    ward, it = has.effect, profile(fight, attack.attacker)
    if ward is None or is_held(attack.weapon) or attack.weapon.ranged:
        return ""
    impact = impact_of(fight, ward)
    if not is_kept_off(foe, impact, it) or remembered(fight, ward, it.id, _PASSES, ward.on):
        return ""
    if it.spell_resistance and not remembered(fight, ward, it.id, _HELD):
        if not meets(fight.roll(penetration_check(impact, it))):
            remember(fight, ward, it.id, _PASSES, ward.on)
            return ""
        remember(fight, ward, it.id, _HELD)
    return f"{ward.name} keeps the summoned off"


def _provoke(foe: str, has: Has, fight: Fight, attack: Attack) -> None:
    if (ward := has.effect) and fight.exists(attack.target):
        kept_off = is_kept_off(foe, impact_of(fight, ward), profile(fight, attack.target))
        if kept_off and not remembered(fight, ward, attack.target, _PASSES, ward.on):
            remember(fight, ward, attack.target, _PASSES, ward.on)


class _Circle(Zone):
    """It is centred on the creature that is touched."""

    pointing = "targets"


PROTECTIONS: dict[str, Lasting] = {}
for _name, _foe in FOES.items():
    _terms = f"+2 deflection AC against {_foe}, +2 resistance saves against {_foe}"
    _ward = PROTECTIONS[_name] = Lasting(f"protection from {_name}", _terms)
    _ward.on(SUPPRESSES, own)(keep_the_mind_free)
    _ward.on(IMMUNE, own)(bar_possession)
    _ward.on(FOILS, of_target)(partial(_bar_contact, _foe))
    _ward.on(ATTACK_OVER, of_attacker)(partial(_provoke, _foe))
    Entry(f"protection from {_name}", Save(_ward))
    _bars = partial(is_kept_off, _foe)
    _circle = _Circle(follows=True, inside=_ward, bars=_bars, carrier_save="Will negates")
    Entry(f"magic circle against {_name}", _circle, or_target=True)

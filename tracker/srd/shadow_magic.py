"""Spells of shadow, which are only partly real to those who see through them."""

from tracker.engine.fight import Fight
from tracker.model.effect import Effect, coming_from, flagged
from tracker.model.record import Id, Record
from tracker.rules.casting.delivery import TOOK_EFFECT, WARDS
from tracker.rules.casting.summoning import HAS_SUMMONED, reality_of
from tracker.rules.creature.armor import standing_ac
from tracker.rules.creature.checks import percentile
from tracker.rules.creature.effects import SUMMONED, add_effect, bonus, effects_named, effects_on
from tracker.rules.creature.profile import profile
from tracker.rules.harm.damage import INCOMING, Blow, Defence
from tracker.rules.harm.hazards import SHARE, Hazard
from tracker.rules.harm.saves import Peril, resists
from tracker.rules.vocabulary.impact import Impact

_JUDGED, _DOUBTS = "has met a shadow", "disbelieves"


def _doubts(impact: Impact, id: Id) -> bool:
    """A creature makes one Will save for each casting."""
    fight, origin = impact.fight, impact.origin
    known = (e for e in effects_on(fight, id) if _JUDGED in e.flags and e.origin == origin)
    if not (verdict := next(known, None)):
        peril = Peril("a shadow", "will", origin.dc, against=("illusion",), source=impact.roller)
        flags = (_JUDGED, _DOUBTS) if resists(fight, id, peril) else (_JUDGED,)
        name = f"shadow {origin.spell}"
        verdict = fight.add(
            Effect(on=id, name=name, origin=origin, flags=flags, secret=True, quiet=True)
        )
    return _DOUBTS in verdict.flags


@INCOMING.during(Defence.BODY)
def _struck_by_a_shadow(fight: Fight, id: Id, blow: Blow) -> None:
    bonds = effects_named(fight, blow.source, SUMMONED) if fight.exists(blow.source) else ()
    for impact in (Impact(fight, bond.origin) for bond in bonds if bond.origin):
        if (real := reality_of(impact.traits.words)) < 100 and _doubts(impact, id):
            blow.scale(real / 100, "a shadow that it disbelieves", lambda part: True)


@HAS_SUMMONED.add
def _thin_armor(fight: Fight, caster: Id, impact: Impact, id: Id) -> None:
    if (real := reality_of(impact.traits.words)) < 100:
        terms = standing_ac(profile(fight, id)).terms[1:]
        bonuses = sum(each.value for each in terms if each.value > 0 and not each.suppressed)
        lost = bonus("ac", bonuses * real // 100 - bonuses)
        add_effect(fight, Effect(on=id, name="shadow", modifiers=(lost,), secret=True))


@WARDS.add
def _disbelieve(fight: Fight, id: Id, impact: Impact) -> str:
    """To a doubter, all but the damage is a matter of luck."""
    origin, real = impact.origin, reality_of(impact.traits.words)
    if real == 100 or impact.traits.harmless:
        return ""
    if _doubts(impact, id):
        if not origin.spell.damage and "by shadow evocation" in origin.spell.traits.replace(
            "greater ", ""
        ):
            return "it sees through the shadow"
        if percentile(fight, "", "chance that the shadow works") > real:
            impact.immune.add(id)
    return ""


@SHARE.add
def _partly_real(fight: Fight, id: Id, hazard: Hazard, saved: bool) -> float:
    if (real := reality_of(hazard.against)) == 100:
        return 1
    effects = profile(fight, id).effects
    doubts = any(_DOUBTS in e.flags and e.name == f"shadow {hazard.name}" for e in effects)
    return real / 100 if doubts else 1


@TOOK_EFFECT.add
def _forget(fight: Fight, impact: Impact) -> None:
    """Verdicts go with the casting that they were about."""
    for effect in fight.filed(Effect, flagged(_JUDGED)):
        source = coming_from(effect.origin.id) if effect.origin else ""
        if all(isinstance(e, Effect) and _JUDGED in e.flags for e in fight.filed(Record, source)):
            fight.remove(effect.id)

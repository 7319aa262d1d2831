"""Spells of shadow, which are only partly real to those who see through them."""

from tracker.engine.fight import Fight
from tracker.model.effect import Effect, coming_from, flagged
from tracker.model.record import Id
from tracker.model.zone import SpellArea
from tracker.rules.casting.delivery import TOOK_EFFECT, WARDS
from tracker.rules.casting.summoning import reality_of
from tracker.rules.creature.checks import percentile
from tracker.rules.creature.effects import effects_on
from tracker.rules.creature.profile import profile
from tracker.rules.harm.hazards import SHARE, Hazard
from tracker.rules.harm.saves import Peril, resists
from tracker.rules.vocabulary.impact import Impact

_JUDGED, _DOUBTS = "has met a shadow", "disbelieves"


@WARDS.add
def _disbelieve(fight: Fight, id: Id, impact: Impact) -> str:
    """One Will save for each casting. To a doubter, all but the damage is a matter of luck."""
    origin, real = impact.origin, reality_of(impact.traits.words)
    if real == 100 or impact.traits.harmless:
        return ""
    known = (e for e in effects_on(fight, id) if _JUDGED in e.flags and e.origin == origin)
    if not (verdict := next(known, None)):
        peril = Peril("a shadow", "will", origin.dc, against=("illusion",), source=impact.roller)
        flags = (_JUDGED, _DOUBTS) if resists(fight, id, peril) else (_JUDGED,)
        name = f"shadow {origin.spell}"
        verdict = fight.add(
            Effect(on=id, name=name, origin=origin, flags=flags, secret=True, quiet=True)
        )
    if _DOUBTS in verdict.flags:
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
        if not fight.filed(SpellArea, source):
            fight.remove(effect.id)

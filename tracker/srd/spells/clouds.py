"""Fog and silence."""

from functools import partial

from tracker.engine.fight import Fight
from tracker.grid.squares import Space, feet_between
from tracker.model.zone import SpellArea
from tracker.rules.attacks.attack import Attack, of_attacker, of_target
from tracker.rules.attacks.resolve import FOILS
from tracker.rules.casting.cast_spell import range_of
from tracker.rules.casting.delivery import penetration_check, resistance_to
from tracker.rules.casting.zone_ground import LET_IN, has_passed
from tracker.rules.casting.zone_steps import SILENT, Zone
from tracker.rules.casting.zones import moves_freely, slowed_to, take_away
from tracker.rules.creature.checks import meets
from tracker.rules.creature.profile import Profile
from tracker.rules.features import Has
from tracker.rules.harm.ability_damage import weaken
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Lasting
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, All, ByHitDice, Do, If
from tracker.rules.vocabulary.who import none_of
from tracker.rules.vocabulary.wounds import Harm, Kill, Weaken


def _scatter(impact: Impact, area: SpellArea, other: Impact) -> None:
    if "wind" in other.traits.words and other.origin.choice != "calm":
        take_away(impact.fight, area, other.squares)


def _crawling(impact: Impact, it: Profile) -> str:
    return "" if moves_freely(it) else f"-2 melee attack and melee damage, {slowed_to(it, 5)}"


def _half_poisoned(impact: Impact, it: Profile) -> None:
    if points := impact.amount("1d4", "Constitution damage") // 2:
        weaken(impact.fight, it.id, "con", points)


def _blow_away(impact: Impact, area: SpellArea, other: Impact) -> None:
    """It takes a severe wind."""
    if not other.origin.choice.startswith("strong"):
        _scatter(impact, area, other)


def _is_in_range(impact: Impact, space: Space) -> bool:
    caster, reach = impact.caster, range_of(impact.origin)
    return not (caster and caster.creature.at and reach) or (
        feet_between(caster.space, space) <= reach.feet
    )


def _thin_out(impact: Impact, area: SpellArea) -> None:
    """What drifts beyond its caster's range is gone."""
    far = {each for each in area.squares if not _is_in_range(impact, Space(*each))}
    take_away(impact.fight, area, far)


class _Hush(Zone):
    """Only a foe on whom it is centred has its spell resistance."""

    def affect(self, impact: Impact, it: Profile) -> None:
        resists = impact.is_foe(it) and resistance_to(impact, it)
        if resists and not meets(impact.fight.roll(penetration_check(impact, it))):
            impact.fight.log("{} resists the spell.", it.creature)
        else:
            super().affect(impact, it)


_Fog = partial(Zone, hides="fog", met_by=_scatter, look="fog")
THICK_FOG = Lasting("thick fog", _crawling)
_ThickFog = partial(_Fog, inside=THICK_FOG, thick=True, cushions=True, met_by=_blow_away)
_NAUSEA = Save(Lasting("stinking cloud", "nauseated", lingers="1d4 + 1 rounds"))
_EMBERS = If(lambda impact, it: _is_in_range(impact, it.space), Save(Harm()))
_POISONED = Weaken("con", "1d4")
_FUMES = ByHitDice(
    {3: Kill(), 6: If(has_passed, _POISONED, otherwise=Save(Kill(), made=(LET_IN, _POISONED)))},
    otherwise=Save(_POISONED, made=Do(_half_poisoned, HARMS, dice=True)),
)
_DULLED = Lasting("mind fog", "-10 competence will", lingers="2d6 rounds")
_DULLING = If(none_of(has_passed), Save(_DULLED, made=LET_IN))


@THICK_FOG.on(FOILS, of_attacker)
@THICK_FOG.on(FOILS, of_target)
def _stop_shots(has: Has, fight: Fight, attack: Attack) -> str:
    return "the fog stops it" if attack.weapon.ranged and not attack.weapon.touch else ""


Entry("acid fog", _ThickFog(appears=Harm(), each_round=Harm(), look="poison"))
Entry("cloudkill", _Fog(appears=_FUMES, enters=_FUMES, each_round=_FUMES, drifts=10, look="poison"))
Entry("fog cloud", _Fog())
Entry(
    "incendiary cloud",
    _Fog(
        appears=_EMBERS,
        each_round=_EMBERS,
        begins=_thin_out,
        acts=_thin_out,
        drifts=10,
        moves=60,
        look="fire",
    ),
)
Entry("mind fog", _Fog(appears=_DULLING, enters=_DULLING, hides=""))
Entry("obscuring mist", _Fog(flammable=All()))
Entry(
    "silence",
    _Hush(inside=SILENT, unseen=True, follows=True, carrier_save="Will negates", look="silence"),
    or_target=True,
)
Entry("solid fog", _ThickFog())
Entry("stinking cloud", _Fog(appears=_NAUSEA, enters=_NAUSEA, each_round=_NAUSEA, look="poison"))

"""Spells that keep weapons, energy, death and hindrances from one creature."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack, of_target
from tracker.rules.attacks.bonuses import CONCEALMENT, TRAITS
from tracker.rules.attacks.resolve import FOILS
from tracker.rules.casting.behaviour import behaviour_of
from tracker.rules.casting.cast_spell import range_of
from tracker.rules.casting.delivery import WARDS, singles_out
from tracker.rules.casting.lashing import lash_out, when_struck
from tracker.rules.creature.armor import FORCE
from tracker.rules.creature.conditions import FREE_MOVEMENT, Flag
from tracker.rules.creature.effects import When
from tracker.rules.creature.immunity import immune_to
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.suppression import SUPPRESSES
from tracker.rules.features import Has
from tracker.rules.harm.damage import ENERGIES, INCOMING, Blow, Damage, Defence, deal
from tracker.rules.harm.defences import AGAINST_SHOTS, SHOT, WARD
from tracker.rules.harm.hazards import SHARE, Hazard
from tracker.rules.harm.saves import Peril, resists
from tracker.rules.space.perception import SENSES, Hiding, Look, Sense
from tracker.rules.space.threat import distance
from tracker.rules.vocabulary.entries import Entry, spell_key
from tracker.rules.vocabulary.figures import traits_of
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting, impact_of, remember, remembered
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.wounds import Harm

Entry("barkskin", Gives("+{2 + 1/3 levels after 3 (max 3)} natural enhancement AC"))
Entry("mage armor", Save(Gives("+4 armor AC", flags=(FORCE,))))
Entry("resistance", Save(Gives("+1 resistance saves")))
Entry("shield of faith", Save(Gives("+{2 + 1/6 levels (max 3)} deflection AC")))
Entry("stoneskin", Save(Gives("DR 10/adamantine", flags=(WARD,), amount="10/level (max 150)")))
Entry(
    "resist energy",
    Save(Gives("resist {choice} {10 + 10/4 levels after 3 (max 20)}")),
    choices=ENERGIES,
)
_SOAKS = "12/level (max 120)"
Entry(
    "protection from energy",
    Save(Gives(f"absorb {{choice}} {{{_SOAKS}}}", flags=(WARD,), amount=_SOAKS)),
    choices=ENERGIES,
)

SHIELD = Lasting("shield", "+4 shield AC", flags=(FORCE,))
Entry("shield", SHIELD)


@SHIELD.on(WARDS, own)
def _stop_missiles(has: Has, fight: Fight, id: Id, impact: Impact) -> str:
    return "its shield stops the missile" * (spell_key(impact.origin.spell.name) == "magic missile")


ARROWS = Lasting(
    "protection from arrows",
    "DR 10/magic",
    flags=(WARD, AGAINST_SHOTS),
    amount="10/level (max 100)",
)
Entry("protection from arrows", Save(ARROWS))


@ARROWS.on(TRAITS, of_target)
def _is_a_shot(has: Has, fight: Fight, attack: Attack) -> list[str]:
    return [SHOT] * attack.weapon.ranged


ENTROPY = Lasting("entropic shield")
Entry("entropic shield", ENTROPY)


@ENTROPY.on(CONCEALMENT, of_target)
def _deflect(has: Has, fight: Fight, attack: Attack) -> tuple[int, str]:
    return (20, has.title) if attack.weapon.ranged else (0, "")


DEATH_WARD = Lasting("death ward", flags=immune_to("death", "negative", "energy drain"))
Entry("death ward", Save(DEATH_WARD))


@DEATH_WARD.on(INCOMING, own, Defence.IMMUNITY)
def _no_negative_energy(has: Has, fight: Fight, id: Id, blow: Blow) -> None:
    blow.scale(0, has.title, lambda part: "negative" in part.traits)


FIRE_SHIELD = Lasting("fire shield", dice=True)
Entry("fire shield", FIRE_SHIELD, choices=("warm", "chill"))
_GLOW = 10


def _kept_out(effect: Effect | None) -> str:
    return "fire" if effect and effect.origin and effect.origin.choice == "chill" else "cold"


@when_struck(FIRE_SHIELD)
def _burn(fight: Fight, shield: Effect, attack: Attack) -> None:
    energy = "cold" if _kept_out(shield) == "fire" else "fire"
    if attack.weapon.reach == "natural":
        flames = Harm(f"1d6 + 1/level (max 15) {energy}")
        lash_out(fight, shield, attack.attacker, flames, resistance="yes")


@FIRE_SHIELD.on(INCOMING, own, Defence.BODY)
def _halve(has: Has, fight: Fight, id: Id, blow: Blow) -> None:
    blow.scale(0.5, has.title, lambda part: _kept_out(has.effect) in part.traits)


@FIRE_SHIELD.on(SHARE, own)
def _none_on_a_save(has: Has, fight: Fight, id: Id, hazard: Hazard, saved: bool) -> float:
    return not (saved and hazard.save == "ref" and _kept_out(has.effect) in hazard.traits)


@FIRE_SHIELD.on(SENSES, FIRE_SHIELD.anywhere)
def _glow(has: Has, fight: Fight, look: Look) -> Iterator[Sense]:
    if has.effect and distance(profile(fight, has.effect.on), look.other, look.there) <= _GLOW:
        yield Sense(has.title, (Hiding.DARKNESS,))


def _within_range(impact: Impact, it: Profile) -> bool:
    caster, reach = impact.caster, range_of(impact.origin)
    if not (caster and reach and caster.creature.at and it.creature.at):
        return False
    return not caster.dead and distance(caster, it) <= reach.feet


SHIELD_OTHER = Lasting("shield other", "+1 deflection AC, +1 resistance saves", holds=_within_range)
Entry("shield other", Save(SHIELD_OTHER))


@SHIELD_OTHER.on(INCOMING, own, Defence.SHARING)
def _share(has: Has, fight: Fight, id: Id, blow: Blow) -> None:
    """The caster takes the odd point, and none of its own defences helps."""
    caster, whole = has.effect.source if has.effect else id, list(blow.parts)
    # A single point cannot be split, so two who shield each other come to an end.
    if caster != id and fight.exists(caster) and any(part.amount > 1 for part in whole):
        blow.scale(0.5, has.title, lambda part: part.amount > 1)
        pairs = zip(whole, blow.parts, strict=True)
        rest = [Damage(was.amount - now.amount, nonlethal=now.nonlethal) for was, now in pairs]
        deal(fight, caster, rest, source=blow.source)


SANCTUARY = Lasting("sanctuary", ends_on=(When.TURNS_HOSTILE,))
Entry("sanctuary", SANCTUARY)
_DARES, _DARES_NOT = "dares attack", "dares not attack"


def _is_daunted(fight: Fight, sanctuary: Effect | None, id: Id) -> bool:
    """Each attacker saves once for a casting."""
    if sanctuary is None or remembered(fight, sanctuary, id, _DARES):
        return False
    if remembered(fight, sanctuary, id, _DARES_NOT):
        return True
    impact = impact_of(fight, sanctuary)
    peril = Peril("sanctuary", "will", impact.origin.dc, against=("spells",), source=impact.roller)
    dares = resists(fight, id, peril)
    remember(fight, sanctuary, id, _DARES if dares else _DARES_NOT)
    return not dares


@SANCTUARY.on(FOILS, of_target)
def _stay_the_hand(has: Has, fight: Fight, attack: Attack) -> str:
    return has.title if _is_daunted(fight, has.effect, attack.attacker) else ""


@SANCTUARY.on(WARDS, own)
def _stay_the_spell(has: Has, fight: Fight, id: Id, impact: Impact) -> str:
    stayed = singles_out(impact) and impact.is_foe(profile(fight, id))
    return has.title if stayed and _is_daunted(fight, has.effect, impact.roller) else ""


FREE = Lasting("freedom of movement", flags=(FREE_MOVEMENT, *immune_to("paralysis", "slow")))
Entry("freedom of movement", Save(FREE))
_HOLDS = frozenset({"paralyzed", "entangled"})


@FREE.on(SUPPRESSES, own)
def _slip_free(has: Has, fight: Fight, id: Id, effect: Effect) -> str:
    """A spell of its own, or a friend's, that keeps it still is no hindrance."""
    traits = traits_of(effect.origin.spell) if effect.origin else None
    slowed = any(each.value < 0 and "speed" in each.stat for each in effect.modifiers)
    slowed |= Flag.HALF_SPEED in effect.flags or Flag.IMMOBILE in effect.flags
    magic = traits and not traits.harmless and Flag.NO_ACTIONS not in effect.flags
    return has.title if _HOLDS.intersection(effect.conditions) or (slowed and magic) else ""


@FREE.on(WARDS, own)
def _pass_untouched(has: Has, fight: Fight, id: Id, impact: Impact) -> str:
    """So that it is never asked to save against a web."""
    if not impact.zone:
        return ""
    expected = behaviour_of(impact.origin).step.forecast(impact, profile(fight, id))
    only_holds = expected.conditions and _HOLDS.issuperset(expected.conditions)
    return has.title if only_holds and not expected.damage else ""


def _put_off_poisons(impact: Impact, it: Profile, effect: Effect) -> Effect:
    fight = impact.fight
    for dose in it.effects if effect.ends and impact.rounds else ():
        if dose.ends and (dose.rider or "poison" in dose.flags):
            later = replace(dose.ends, round=dose.ends.round + (impact.rounds or 0))
            fight.put(replace(dose, ends=later))
    return effect


Entry("delay poison", Save(Gives(flags=("delays poison",), shape=_put_off_poisons)))

"""What a hit brings besides damage: fear, a stun, a lasso, or harm to whoever dealt it."""

from functools import partial

from tracker.engine.fight import Fight
from tracker.engine.hook import Phase
from tracker.model.record import Id
from tracker.model.weapon import Rider
from tracker.rules.attacks.attack import Attack, of_attacker, of_target
from tracker.rules.attacks.resolve import RESOLVED, STRUCK, AttackOutcome
from tracker.rules.attacks.riders import afflict, on_hit
from tracker.rules.creature.ability_figures import ROUNDS_IN, figures_of, lacks_figures
from tracker.rules.creature.checks import ability_check, opposed
from tracker.rules.creature.effects import after_rounds
from tracker.rules.creature.gear import gear_of
from tracker.rules.creature.profile import DEATH, Profile, own, profile
from tracker.rules.features import Has, read_feature
from tracker.rules.harm.damage import gain_temporary, kill
from tracker.rules.harm.saves import IMMUNE, Peril, of_source
from tracker.rules.space.threat import distance
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Escape, Gives, Lasting, impact_of
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import All, Do, Forecast, If, Step
from tracker.rules.vocabulary.who import living, of_kind
from tracker.rules.vocabulary.wounds import CURSE, Harm
from tracker.srd.abilities.heat_and_cold import FLAMING_BODY
from tracker.srd.abilities.kit.blows import drag_towards, is_second_hit, maul, natural_weapon
from tracker.srd.abilities.kit.declaring import ability, supernatural
from tracker.srd.abilities.kit.exposure import PROOF, unproven
from tracker.srd.abilities.kit.steps import (
    FEAR,
    AsSpell,
    Printed,
    as_fear,
    hit_brings,
    its_maker_lives,
    lasts,
)
from tracker.srd.abilities.terrain import ENTANGLE
from tracker.srd.special_attacks.grapple.holds import GRABBED, WON_CHECK, automatic_hit, partners
from tracker.srd.special_attacks.grapple.starting import IMPROVED_GRAB

FEAR_TOUCH = supernatural("Fear", "Whoever it hits saves against the spell, once a day.", "dc")
STUN = supernatural("Stun", "A hit, or its second in a round, stuns on a failed save.", "dc")
LASH = supernatural(
    "Positive energy lash", "Its hits harm the undead.", "harm", also=("positive energy",)
)
IMPALE = ability("Impale", "Deals this damage to a grabbed foe when it wins a check.", "harm")
BARBED_DEFENSE = supernatural(
    "Barbed defense", "Whoever hits it in melee, without a reach weapon, takes this damage.", "harm"
)
LICH_TOUCH = supernatural(
    "Lich's touch", "Negative energy wounds the living. A Will save halves it."
)
LICH_PARALYSIS = supernatural(
    "Lich's paralysis", "Paralyzes the living for good, or until a curse or paralysis is removed."
)
VAMPIRIC_TOUCH = supernatural(
    "Vampiric touch", "What its touch deals, it gains as temporary hit points."
)
FATAL_STING = ability("Dies after stinging", "It dies once its sting has hit.")
PETRIFICATION = supernatural("Petrification", "Its bite petrifies, except its own kind.")

hit_brings(FEAR_TOUCH, lambda _: If(unproven, as_fear("1 round/level"), PROOF), traits=FEAR)
hit_brings(
    LASH,
    lambda has: If(of_kind("undead"), Harm(f"{figures_of(has).harm[0].dice} positive")),
)


def _lash_is_whole(impact: Impact, it: Profile) -> bool:
    """No weapon of its maker's that entangles has been broken."""
    if not (maker := impact.caster):
        return True
    lashes = (w for w in maker.weapons if any(each.name == "entangle" for each in w.riders))
    return not any((gear := gear_of(maker, each.name)) and gear.broken for each in lashes)


_LASSOED = Lasting(
    "lassoed", "entangled", escape=Escape(strength=25, artist=20), holds=_lash_is_whole
)


_ANCHORED = Lasting(
    "held against its flames",
    "immobile",
    holds=lambda at, it: _LASSOED.effects_on(it) and its_maker_lives(at, it),
)


def _haul_in(impact: Impact, foe: Profile) -> None:
    """One with a flaming body drags its victim against that, by an opposed Strength check."""
    fight, it = impact.fight, impact.caster
    if not (it and it.having(FLAMING_BODY)):
        return
    own_pull, its_pull = ((each.id, partial(ability_check, each, "str")) for each in (it, foe))
    if opposed(fight, "drag", own_pull, its_pull) >= 0:
        drag_towards(fight, it, foe, distance(it, foe))
        _ANCHORED.apply(impact, [foe.id])


@_ANCHORED.on(TURN_BEGINS, own, TurnStart.AFFLICTIONS)
def _scorched(has: Has, fight: Fight, id: Id) -> None:
    holder = impact_of(fight, has.effect).caster if has.effect else None
    if holder and (flames := holder.having(FLAMING_BODY)) and id not in partners(fight, holder.id):
        maul(fight, holder, id, "flames", figures_of(flames).harm)


def _bind(has: Has) -> Step:
    """With a caster level it is an animated rope, and otherwise as a net."""
    rope = Save(AsSpell("animate rope", "1 round/level"), save="Reflex negates")
    return rope if figures_of(has).caster_level else All(_LASSOED, Do(_haul_in, Forecast()))


hit_brings(ENTANGLE, _bind)


def _stunning(has: Has) -> Step:
    return Save(Gives("stunned", lasts(has, "1 round")), against=("stun",))


@on_hit(STUN)
def _stun(fight: Fight, attack: Attack, rider: Rider) -> None:
    it = profile(fight, attack.attacker)
    if not (has := it.having(STUN)) or lacks_figures(has):
        afflict(fight, attack, rider)
    elif "second hit" not in figures_of(has).words:
        Printed(has, _stunning(has)).befall(fight, it, [attack.target])


@STUN.on(RESOLVED, of_attacker, Phase.LATE)
def _stun_at_the_second(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    stuns = outcome.hit and any(rider.name == has.key for rider in attack.weapon.riders)
    if stuns and "second hit" in figures_of(has).words and is_second_hit(fight, attack):
        Printed(has, _stunning(has)).befall(fight, profile(fight, attack.attacker), [attack.target])


@IMPALE.on(WON_CHECK, own)
def _impale(has: Has, fight: Fight, id: Id, foe: Id) -> None:
    spikes = (each._replace(kind="piercing") for each in figures_of(has).harm)
    maul(fight, profile(fight, id), foe, "barbs", spikes)


@BARBED_DEFENSE.on(STRUCK, of_target)
def _prick(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    if not (attack.weapon.ranged or attack.weapon.reach != "natural"):
        maul(fight, profile(fight, attack.target), attack.attacker, "barbs", figures_of(has).harm)


def _by_a_lich(fight: Fight, attack: Attack, rider: Rider, step: Step, **figures: str) -> None:
    """The rider has the DC, which follows Charisma."""
    does = Printed(
        read_feature(rider.name)._replace(dc=rider.dc), If(living, Save(step)), **figures
    )
    does.dc_from = "cha"
    does.befall(fight, profile(fight, attack.attacker), [attack.target])


@on_hit(LICH_TOUCH)
def _chill(fight: Fight, attack: Attack, rider: Rider) -> None:
    chill = Harm(f"{rider.damage} negative")
    _by_a_lich(fight, attack, rider, chill, save="Will half", traits="negative")


@on_hit(LICH_PARALYSIS)
def _as_if_dead(fight: Fight, attack: Attack, rider: Rider) -> None:
    stiff = Gives("paralyzed", flags=(CURSE,))
    _by_a_lich(fight, attack, rider, stiff, save="Fortitude negates", traits="paralysis")


@VAMPIRIC_TOUCH.on(STRUCK, of_attacker)
def _feed(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    if attack.weapon.name == has.key and outcome.damage:
        before = fight.creature(attack.target).hp + outcome.damage
        ends = after_rounds(fight, ROUNDS_IN["hour"])
        gain_temporary(fight, attack.attacker, has.key, min(outcome.damage, before - DEATH), ends)


@FATAL_STING.on(STRUCK, of_attacker, Phase.LATE)
def _sting_and_die(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    if attack.weapon.name == "sting":
        kill(fight, attack.attacker)


@PETRIFICATION.on(IMMUNE, of_source)
def _spares_its_kind(has: Has, fight: Fight, id: Id, peril: Peril) -> str:
    return (
        "its own kind" if peril.name == has.key and profile(fight, id).having(PETRIFICATION) else ""
    )


@IMPROVED_GRAB.on(GRABBED, own, Phase.LATE)
def _sting_the_held(has: Has, fight: Fight, id: Id, foe: Id) -> None:
    if "stings" in figures_of(has).words and (sting := natural_weapon(profile(fight, id), "sting")):
        automatic_hit(fight, id, foe, sting)

"""What the blows and the hides of outsiders and undead do, and their rarer powers."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.hook import Phase
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.weapon import Rider
from tracker.rules.attacks.attack import Attack, of_attacker, of_target
from tracker.rules.attacks.resolve import RESOLVED, STRUCK, Outcome, strike
from tracker.rules.attacks.riders import afflict, on_hit, rolled
from tracker.rules.casting.usables import Usable, Use
from tracker.rules.creature.ability_figures import figures_of, lacks_figures
from tracker.rules.creature.effects import add_effect, bonus, effects_named, end_effects
from tracker.rules.creature.gear import befall, gear_of, seen_as
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.weapons import is_held
from tracker.rules.features import Has, read_feature
from tracker.rules.harm.damage import PREVENTS_HEALING, Remains
from tracker.rules.harm.saves import resists
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import Cost
from tracker.rules.turns.holders import holders
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart, give_up_turn
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Escape, Gives, Lasting
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import Do, Forecast, If, Step
from tracker.rules.vocabulary.who import living, of_kind, type_of
from tracker.rules.vocabulary.wounds import Harm
from tracker.srd.abilities.contagion import hit_brings, is_second_hit
from tracker.srd.abilities.corrosion import ruin_armor
from tracker.srd.abilities.golems import SLOW
from tracker.srd.abilities.printed import (
    Printed,
    ability,
    harms,
    is_bodily,
    leaves,
    maul,
    peril_from,
    power,
)
from tracker.srd.abilities.supernatural import (
    FEAR,
    PROOF,
    AsSpell,
    as_fear,
    lasts,
    supernatural,
    unproven,
)
from tracker.srd.abilities.uncanny import ENTANGLE
from tracker.srd.natures import worn_armor
from tracker.srd.special_attacks.grapple.holds import WON_CHECK, partners
from tracker.srd.special_attacks.sunder import toughness

FEAR_TOUCH = supernatural("Fear", "Whoever it hits saves against the spell, once a day.", "dc")
STUN = supernatural("Stun", "A hit, or its second in a round, stuns on a failed save.", "dc")
LASH = supernatural(
    "Positive energy lash", "Its hits harm the undead.", "harm", also=("positive energy",)
)
IMPALE = ability("Impale", "Deals this damage to a grabbed foe when it wins a check.", "harm")
BARBED_DEFENSE = supernatural(
    "Barbed defense", "Whoever hits it in melee, without a reach weapon, takes this damage.", "harm"
)
PROTECTIVE_SLIME = supernatural(
    "Protective slime",
    "Acid eats a weapon that hits it, or a bare body. Magic weapons and bodies get a save.",
    "harm",
    "dc",
)
FLAMING_BODY = supernatural("Flaming body", "Burns those who grapple it, each round.", "harm")
REND_ARMOR = ability("Rend armor", "When both claws hit, they deal this to worn armor.", "harm")
BATTLE_FRENZY = ability("Battle frenzy", "A rage with no fatigue afterwards.")
FEED = supernatural("Feed", "Devours a humanoid’s corpse, so that it cannot be raised.")
ability(
    "On saves against poison",
    "A racial bonus of that size.",
    modifiers=lambda has: [bonus("saves against poison", has.amount, "racial")],
)
ability(
    "Drow traits",
    "+2 on Will saves against spells.",
    modifiers=lambda _: [bonus("will against spells", 2, "racial")],
)
JOINT_CURE = ability(
    "Cure serious wounds", "With seven more of its kind beside the patient, it heals."
)
ability("Make whole", "Three of them mend an object.", standing="no bearing")
SPECIAL_ARROWS = ability(
    "Special arrows", "An arrow that does no damage, but brings sleep or erases memory.", "dc"
)
HEALS_ONLY = ability(
    "Heals only", "Its fast healing waits until you say that it is in its element.", "words"
)
LICH_TOUCH = supernatural(
    "Lich's touch", "Negative energy wounds the living. A Will save halves it."
)
_AT_HOME = "in its element"
_ARMOR_HARDNESS, _TORN = 10, "torn armor"

hit_brings(FEAR_TOUCH, lambda _: If(unproven, as_fear("1 round/level"), PROOF), traits=FEAR)
hit_brings(
    LASH,
    lambda has: If(of_kind("undead"), Harm(f"{figures_of(has).harm[0].dice} positive")),
)
hit_brings(SLOW, lambda has: Save(AsSpell("slow", lasts(has, "1d6 rounds"))), traits="slow")

_LASSOED = Lasting("lassoed", "entangled", escape=Escape(strength=25, artist=20), dispellable=False)


def _bind(has: Has) -> Step:
    """With a caster level it is an animated rope, and otherwise as a net."""
    rope = Save(AsSpell("animate rope", "1 round/level"), save="Reflex negates")
    return rope if figures_of(has).caster_level else _LASSOED


hit_brings(ENTANGLE, _bind)
leaves(
    ENTANGLE,
    lambda _, it: it.having(FLAMING_BODY),
    "the opposed Strength check that drags its victim against its body.",
)


def _stunning(has: Has) -> Step:
    return Save(Gives("stunned", lasts(has, "1 round"), dispellable=False), against=("stun",))


@on_hit(STUN)
def _stun(fight: Fight, attack: Attack, rider: Rider) -> None:
    it = profile(fight, attack.attacker)
    if not (has := it.having(STUN)) or lacks_figures(has):
        afflict(fight, attack, rider)
    elif "second hit" not in figures_of(has).words:
        Printed(has, _stunning(has)).befall(fight, it, [attack.target])


@STUN.on(RESOLVED, of_attacker, Phase.LATE)
def _stun_at_the_second(has: Has, fight: Fight, attack: Attack, outcome: Outcome) -> None:
    stuns = outcome.hit and any(rider.name == has.key for rider in attack.weapon.riders)
    if stuns and "second hit" in figures_of(has).words and is_second_hit(fight, attack):
        Printed(has, _stunning(has)).befall(fight, profile(fight, attack.attacker), [attack.target])


@IMPALE.on(WON_CHECK, own)
def _impale(has: Has, fight: Fight, id: Id, foe: Id) -> None:
    spikes = (each._replace(kind="piercing") for each in figures_of(has).harm)
    maul(fight, profile(fight, id), foe, "barbs", spikes)


@BARBED_DEFENSE.on(STRUCK, of_target)
def _prick(has: Has, fight: Fight, attack: Attack, outcome: Outcome) -> None:
    if not (attack.weapon.ranged or attack.weapon.reach != "natural"):
        maul(fight, profile(fight, attack.target), attack.attacker, "barbs", figures_of(has).harm)


@PROTECTIVE_SLIME.on(STRUCK, of_target)
def _eat_away(has: Has, fight: Fight, attack: Attack, outcome: Outcome) -> None:
    """Hardness does not help."""
    it, foe, weapon = profile(fight, attack.target), profile(fight, attack.attacker), attack.weapon
    if is_bodily(attack):
        Printed(has, Save(*harms(figures_of(has).harm))).befall(fight, it, [foe.id])
    if not is_held(weapon) or weapon.ranged or lacks_figures(has):
        return
    if weapon.enhancement and resists(fight, foe.id, peril_from(fight, it, has, objects=True)):
        return
    earlier = gear_of(foe, weapon.name)
    damage = rolled(fight, it.id, "slime", figures_of(has).harm[0].dice)
    damage += earlier.damage if earlier else 0
    broken = damage >= toughness(foe, weapon.name).hp
    befall(fight, foe.id, weapon.name, damage=damage, broken=broken)
    words = "is eaten through" if broken else "is pitted"
    fight.log("{}’s {} {}.", foe.creature, seen_as(weapon.name), words)


@FLAMING_BODY.on(TURN_BEGINS, own, TurnStart.AFFLICTIONS)
def _burn(has: Has, fight: Fight, id: Id) -> None:
    for foe in partners(fight, id):
        maul(fight, profile(fight, id), foe, "flames", figures_of(has).harm)


@REND_ARMOR.on(RESOLVED, of_attacker, Phase.LATE)
def _tear(has: Has, fight: Fight, attack: Attack, outcome: Outcome) -> None:
    """Armor has 5 hit points for each point of its bonus, and is taken to be steel."""
    both = outcome.hit and attack.weapon.name.startswith("claw") and is_second_hit(fight, attack)
    if not (both and (worn := worn_armor(foe := profile(fight, attack.target)))):
        return
    for hurt in figures_of(has).harm:
        damage = max(0, rolled(fight, attack.attacker, "rend armor", hurt.dice) - _ARMOR_HARDNESS)
        add_effect(fight, Effect(on=foe.id, name=_TORN, amount=damage, quiet=True))
    if sum(each.amount for each in effects_named(fight, foe.id, _TORN)) >= 5 * worn:
        ruin_armor(fight, foe.id, None)


@power(BATTLE_FRENZY, Cost.FREE)
def _frenzy(has: Has, it: Profile) -> Usable:
    terms = "+4 Str and Con, +2 morale Will, -2 AC"
    return Usable(Printed(has, Gives(terms, lasts(has, "6 rounds"), dispellable=False)))


@power(JOINT_CURE, Cost.FULL_ROUND)
def _cure_together(has: Has, it: Profile) -> Usable:
    def helpers(fight: Fight, patient: Id) -> list[Id]:
        able = (each for each, _ in holders(fight, JOINT_CURE) if not each.unable)
        return [each.id for each in able if distance(each, profile(fight, patient)) <= 5]

    def too_few(fight: Fight, use: Use) -> Iterator[str]:
        if len(helpers(fight, use.targets[0])) < 8:
            yield "It takes eight of them, all beside the patient."

    def tire(impact: Impact, patient: Profile) -> None:
        for id in [each for each in helpers(impact.fight, patient.id) if each != it.id][:7]:
            give_up_turn(impact.fight, id)

    does = Printed(has, Harm("3d8 + 1/level (max 15) healing"), Do(tire, Forecast()))
    return Usable(does, aimed="creature", feet=5, hindrances=too_few)


@power(SPECIAL_ARROWS)
def _special_arrow(has: Has, it: Profile) -> list[Usable]:
    bows = [each for each in it.weapons if each.ranged]
    effects = {
        "sleep": Save(AsSpell("sleep", "8 minutes"), save="Fortitude negates", against=("sleep",)),
        "memory loss": Save(Gives(name="memory loss", dispellable=False), save="Will negates"),
    }

    def shoot(fight: Fight, use: Use) -> None:
        bow = bows[0]
        attack = Attack(it.id, use.targets[0], replace(bow, damage=None), bow.bonus)
        if strike(fight, attack).hit:
            does = Printed(has, effects[use.choice], traits="mind-affecting")
            does.befall(fight, profile(fight, it.id), [attack.target])

    return [Usable(shoot, aimed="creature", choices=(*effects,), hostile=True)] if bows else []


@power(FEED, Cost.FULL_ROUND)
def _feed(has: Has, it: Profile) -> Usable:
    def no_corpse(fight: Fight, use: Use) -> Iterator[str]:
        body = profile(fight, use.targets[0])
        if not body.dead or type_of(body) != "humanoid":
            yield f"{body} is no humanoid’s corpse."

    def devour(fight: Fight, use: Use) -> None:
        add_effect(fight, Effect(on=use.targets[0], name=Remains.NONE, flags=(Remains.NONE,)))
        fight.log("{} is devoured.", fight.creature(use.targets[0]))

    return Usable(devour, aimed="creature", feet=5, hindrances=no_corpse)


@HEALS_ONLY.on(PREVENTS_HEALING, own)
def _out_of_its_element(has: Has, fight: Fight, id: Id, by: str) -> str:
    away = by == "fast healing" and not effects_named(fight, id, _AT_HOME)
    return f"it heals only {has.choice}" if away else ""


@power(HEALS_ONLY, Cost.FREE)
def _enter_or_leave(has: Has, it: Profile) -> Usable:
    at_home = any(each.name == _AT_HOME for each in it.effects)

    def change(fight: Fight, use: Use) -> None:
        if at_home:
            end_effects(fight, use.user, _AT_HOME)
        else:
            add_effect(fight, Effect(on=use.user, name=_AT_HOME, secret=True))

    return Usable(change, name="out of its element" if at_home else _AT_HOME)


@on_hit(LICH_TOUCH)
def _chill(fight: Fight, attack: Attack, rider: Rider) -> None:
    has = read_feature(rider.name)._replace(dc=rider.dc)
    chill = If(living, Save(Harm(f"{rider.damage} negative")))
    does = Printed(has, chill, save="Will half", traits="negative")
    does.dc_from = "cha"
    does.befall(fight, profile(fight, attack.attacker), [attack.target])

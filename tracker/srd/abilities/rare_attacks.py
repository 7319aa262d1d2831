"""Attacks that only one or two outsiders, undead or dragons have."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.hook import Phase
from tracker.model.dice import Dice
from tracker.model.effect import Effect
from tracker.model.gear import Gear
from tracker.model.record import Id
from tracker.model.weapon import Rider
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.base_actions import AttackDeed
from tracker.rules.attacks.bonuses import TRAITS
from tracker.rules.attacks.opposed_rolls import plain_attack
from tracker.rules.attacks.resolve import strike
from tracker.rules.attacks.riders import on_hit, rolled
from tracker.rules.casting.delivery import WARDS
from tracker.rules.casting.usables import Usable, Use
from tracker.rules.creature.ability_figures import figures_of
from tracker.rules.creature.gear import befall, seen_as
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.features import Has
from tracker.rules.harm.damage import kill
from tracker.rules.harm.saves import Peril, resists
from tracker.rules.movement.moves import of_the_actor
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import ACTED, FORBIDS, Cost, Deed, spend, turn_of
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import If
from tracker.rules.vocabulary.who import living
from tracker.rules.vocabulary.wounds import Kill
from tracker.srd.abilities.breath import BREATH_WEAPON
from tracker.srd.abilities.contagion import QUILLS
from tracker.srd.abilities.elementals import HEAT
from tracker.srd.abilities.poison import PARALYSIS
from tracker.srd.abilities.printed import (
    Printed,
    ability,
    fits,
    leaves,
    maul,
    natural_weapon,
    peril_from,
    power,
)
from tracker.srd.abilities.supernatural import PROOF, AsSpell, lasts, supernatural, unproven
from tracker.srd.special_attacks.grapple.holds import GRABBED, GRAPPLE, automatic_hit
from tracker.srd.special_attacks.grapple.starting import IMPROVED_GRAB

ELECTRICITY_RAY = ability("Electricity ray", "A ray of that energy, as far as its range.")
LIGHT_RAY = ability("Light ray", "A ray that no damage reduction stops, as far as its range.")
SLAYING = ability("Slaying", "Its arrows slay whatever kind they hit (Fortitude DC 20).")
TRAP_ESSENCE = supernatural(
    "Trap essence",
    "An attack that deals no damage, but whoever is hit saves or dies.",
    "dc",
    left="The essence’s store of spell-like uses, and that it cannot be raised until it is freed.",
)
SPELL_DEFLECTION = supernatural(
    "Spell deflection",
    "Charms, compulsions and some spells of banishing or fear fall on the essence within it.",
    left="Whether the spell destroys the essence.",
)
CRUSH_ITEM = supernatural(
    "Crush item", "Destroys a weapon that it has snatched, unless that saves.", "dc"
)
DOMINATE_MONSTER = supernatural(
    "Dominate monster", "As the spell, within a size and a number. One save lasts a day.", "dc"
)
MALEVOLENCE = supernatural(
    "Malevolence",
    "A neighbour saves or is possessed. One save lasts a day.",
    "dc",
    left="The ghost vanishes into its host, and uses its own base attack and saves there.",
)
TRUE_SIGHT = supernatural(
    "Concentrated true seeing", "A full round gives it true seeing, which it must keep up."
)
_SLAYING_DC = 20
_DEFLECTED = (
    *("banishment", "chaos hammer", "detect thoughts", "dispel evil", "fear", "holy word"),
    *("imprisonment", "magic jar", "maze", "trap the soul"),
)


@ELECTRICITY_RAY.on(TRAITS, of_attacker)
def _crackles(has: Has, fight: Fight, attack: Attack) -> list[str]:
    return ["electricity"] * (attack.weapon.name == has.key)


@ELECTRICITY_RAY.on(FORBIDS, of_the_actor)
@LIGHT_RAY.on(FORBIDS, of_the_actor)
def _out_of_range(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    feet = figures_of(has).range
    if feet and isinstance(deed, AttackDeed) and deed.planned(fight).weapon.name == has.key:
        it = profile(fight, deed.actor)
        if distance(it, profile(fight, deed.target)) > feet:
            yield f"{it}’s {has.key} carries {feet} ft."


@on_hit(SLAYING)
def _slay(fight: Fight, attack: Attack, rider: Rider) -> None:
    it = profile(fight, attack.target)
    against, dc = () if it.lifeless else ("death",), difficulty(_SLAYING_DC)
    peril = Peril(rider.name, "fort", dc, against=against, source=attack.attacker, objects=True)
    if not (it.dead or resists(fight, it.id, peril)):
        kill(fight, it.id)


def _held_by(fight: Fight, id: Id) -> list[Id]:
    return [link.target for link in GRAPPLE.made_by(fight, id)]


@HEAT.on(TURN_BEGINS, own, TurnStart.AFFLICTIONS)
def _burn_the_held(has: Has, fight: Fight, id: Id) -> None:
    for foe in _held_by(fight, id) if "while holding" in figures_of(has).words else ():
        maul(fight, profile(fight, id), foe, has.key, figures_of(has).harm)


@PARALYSIS.on(TURN_BEGINS, own, TurnStart.AFFLICTIONS)
def _bite_the_held(has: Has, fight: Fight, id: Id) -> None:
    if "while holding" in figures_of(has).words:
        numb = Save(Gives("paralyzed", lasts(has), dispellable=False))
        awake = (each for each in _held_by(fight, id) if not profile(fight, each).is_("paralyzed"))
        Printed(has, numb, traits="paralysis").befall(fight, profile(fight, id), awake)


@IMPROVED_GRAB.on(GRABBED, own, Phase.LATE)
def _sting_the_held(has: Has, fight: Fight, id: Id, foe: Id) -> None:
    if "stings" in figures_of(has).words and (sting := natural_weapon(profile(fight, id), "sting")):
        automatic_hit(fight, id, foe, sting)


leaves(
    BREATH_WEAPON,
    lambda has, _: "cloud" in figures_of(has).words,
    "it is laid as a cone, but is a cloud 25 feet wide and 20 feet high.",
)


@QUILLS.on(ACTED, of_the_actor, Phase.EARLY)
def _thrash(has: Has, fight: Fight, deed: Deed, cost: Cost) -> None:
    """The quills that follow its bite in a full attack are 1d4."""
    swings = turn_of(fight, deed.actor).swings or ()
    bit = cost is Cost.ATTACK and turn_of(fight, deed.actor).attacks == 1
    if bit and len(swings) > 1 and all(each.weapon.startswith("quill") for each in swings):
        spend(fight, deed.actor, swings=swings[:1] * rolled(fight, "", "quills", Dice(1, 4)))


@power(TRAP_ESSENCE)
def _trap(has: Has, it: Profile) -> list[Usable]:
    claw = natural_weapon(it, "claw")

    def reach_in(fight: Fight, use: Use) -> None:
        assert claw
        attack = plain_attack(it.id, use.targets[0], replace(claw, damage=None, riders=()))
        if strike(fight, attack).hit:
            does = Printed(has, If(living, Save(Kill())), save="Fortitude negates")
            does.befall(fight, profile(fight, it.id), [attack.target])

    return [Usable(reach_in, aimed="creature", feet=it.reach, hostile=True)] if claw else []


@SPELL_DEFLECTION.on(WARDS, own)
def _deflect(has: Has, fight: Fight, id: Id, impact: Impact) -> str:
    swaying = {"charm", "compulsion"}.intersection(impact.traits.words)
    deflected = swaying or impact.origin.spell.name in _DEFLECTED
    return has.title if deflected and impact.origin.kind == "spell" else ""


@power(CRUSH_ITEM)
def _crush(has: Has, it: Profile) -> Usable:
    def in_hand(fight: Fight) -> list[Gear]:
        return [each for each in fight.filed(Gear, it.id) if each.holder == it.id]

    def empty_handed(fight: Fight, use: Use) -> Iterator[str]:
        if not in_hand(fight):
            yield f"{it} must first snatch a weapon, by an unarmed disarm."

    def crush(fight: Fight, use: Use) -> None:
        for gear in in_hand(fight)[:1]:
            if not resists(fight, gear.of, peril_from(fight, it, has, objects=True)):
                befall(fight, gear.of, gear.name, broken=True, holder="")
                fight.log("{} crushes the {}.", it.creature, seen_as(gear.name))

    return Usable(crush, hindrances=empty_handed)


@power(DOMINATE_MONSTER)
def _dominate(has: Has, it: Profile) -> Usable:
    figures = figures_of(has)

    def too_much(fight: Fight, use: Use) -> Iterator[str]:
        thralls = {e.on for e in fight.all(Effect) if (e.source, e.name) == (it.id, has.key)}
        if figures.times and len(thralls) >= figures.times:
            yield f"{it} can hold only {figures.times} at a time."
        if figures.up_to and not fits(it, other := profile(fight, use.targets[0]), figures.up_to):
            yield f"{other} is too large."

    thrall = Save(AsSpell("dominate monster", "1 day/level"), made=PROOF)
    does = Printed(has, If(unproven, thrall), traits="mind-affecting, compulsion")
    feet = 25 + (figures.caster_level or it.hit_dice) // 2 * 5
    return Usable(does, aimed="creature", feet=feet, hostile=True, hindrances=too_much)


@power(MALEVOLENCE)
def _possess(has: Has, it: Profile) -> Usable:
    host = AsSpell("magic jar", f"{max(10, it.hit_dice)} hours")
    does = Printed(has, If(unproven, Save(host, made=PROOF, against=("possession",))))
    return Usable(does, aimed="creature", feet=5, hostile=True)


@power(TRUE_SIGHT, Cost.FULL_ROUND)
def _peer(has: Has, it: Profile) -> Usable:
    """It lasts through the next turn, in which a standard action keeps it up."""
    sight = Gives(lasts="2 rounds", grants=("true seeing",), dispellable=False)
    kept_up = any(each.name == has.key for each in it.effects)
    return Usable(Printed(has, sight), cost=Cost.STANDARD if kept_up else None)

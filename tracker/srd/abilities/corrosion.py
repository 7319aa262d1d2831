"""Acid, slime and rust, which destroy the weapons and armor that touch them."""

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.weapon import Rider, Weapon
from tracker.rules.attacks.attack import Attack, of_attacker, of_target
from tracker.rules.attacks.resolve import MULTIPLES, STRUCK, AttackOutcome
from tracker.rules.attacks.riders import harm, on_hit, rolled
from tracker.rules.creature.ability_figures import figures_of, lacks_figures
from tracker.rules.creature.effects import add_effect, bonus, effects_named, end_openly
from tracker.rules.creature.gear import befall, gear_of, seen_as
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.weapon_kinds import weapon_kind
from tracker.rules.creature.weapons import is_held, ready_weapons
from tracker.rules.features import Has
from tracker.rules.harm.damage import kill
from tracker.rules.harm.saves import Peril, resists
from tracker.rules.vocabulary.lasting import Lasting, impact_of, use_up
from tracker.rules.vocabulary.saving import Save
from tracker.srd.abilities.kit.blows import is_bodily
from tracker.srd.abilities.kit.declaring import ability, supernatural
from tracker.srd.abilities.kit.steps import Printed, harms, peril_from, printed_in
from tracker.srd.natures import ferrous, in_metal_armor, metallic, stony, wears_magic, worn_armor
from tracker.srd.places.water import in_deep_water
from tracker.srd.special_attacks.sunder import toughness

ACID = ability(
    "Acid",
    "Its attacks have it as printed. With a DC, a failed Reflex save dissolves the armor that it "
    "hits, at −4 when it constricts, and a weapon that hits it.",
)
CORROSIVE_SLIME = ability(
    "Corrosive slime",
    "Its slam burns for two more rounds, and worse on metal or stone. On a failed Reflex save it "
    "dissolves armor that it hits and weapons that hit it, and burns a bare body.",
    "harm",
    "dc",
)
RUST = ability(
    "Rust",
    "Its touch destroys metal armor, or else a metal weapon in hand, and so does wounding it. "
    "Magic metal gets a Reflex save.",
    "dc",
)
MELT_WEAPONS = ability("Melt weapons", "A metal weapon that hits it must save or melt.", "dc")
PROTECTIVE_SLIME = supernatural(
    "Protective slime",
    "Acid eats a weapon that hits it, or a bare body. Magic weapons and bodies get a save.",
    "harm",
    "dc",
)
_RUINED = "armor destroyed"
_ON_METAL, _ON_STONE = Dice(4, 8), Dice(8, 10)


def is_all_metal(weapon: Weapon) -> bool:
    return is_held(weapon) and weapon_kind(weapon).material == "metal"


def destroy_weapon(fight: Fight, id: Id, weapon: Weapon, peril: Peril | None) -> None:
    """An item that is held saves as its wielder does."""
    if not (peril and resists(fight, id, peril)) and fight.exists(id):
        befall(fight, id, weapon.name, broken=True)
        fight.log("{}’s {} is destroyed.", fight.creature(id), seen_as(weapon.name))


def ruin_weapon(fight: Fight, attack: Attack, peril: Peril | None) -> None:
    """The melee weapon that has just hit."""
    if is_held(attack.weapon) and not attack.weapon.ranged:
        destroy_weapon(fight, attack.attacker, attack.weapon, peril)


def _armor_left(fight: Fight, it: Profile) -> int:
    return 0 if it.melded or effects_named(fight, it.id, _RUINED) else worn_armor(it)


def ruin_armor(fight: Fight, id: Id, peril: Peril | None) -> None:
    it = profile(fight, id)
    worn = 0 if it.dead else _armor_left(fight, it)
    if worn and not (peril and resists(fight, id, peril)) and fight.exists(id):
        add_effect(fight, Effect(on=id, name=_RUINED, modifiers=(bonus("ac", -worn, "armor"),)))
        fight.log("{}’s armor is destroyed.", it.creature)


def _eats_weapons(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    it = profile(fight, attack.target)
    peril = peril_from(fight, it, has, objects=True)
    if has.dc and (has.feature is not MELT_WEAPONS or is_all_metal(attack.weapon)):
        ruin_weapon(fight, attack, peril)
    if has.feature is CORROSIVE_SLIME and is_bodily(attack):
        Printed(has, Save(*harms(figures_of(has).harm))).befall(fight, it, [attack.attacker])


for _feature in (ACID, CORROSIVE_SLIME, MELT_WEAPONS):
    _feature.on(STRUCK, of_target)(_eats_weapons)


@ACID.on(STRUCK, of_attacker)
def _eats_armor(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    if has.dc and any(rider.damage_type == "acid" for rider in attack.weapon.riders):
        squeezed = (Modifier(-4 * attack.crushing, "constricted"),)
        it = profile(fight, attack.attacker)
        ruin_armor(
            fight, attack.target, peril_from(fight, it, has, objects=True, modifiers=squeezed)
        )


SLIMED = Lasting("corrosive slime", lasts="3 rounds", amount=2)


@CORROSIVE_SLIME.on(MULTIPLES, of_attacker)
def _worse_on_metal_and_stone(has: Has, fight: Fight, attack: Attack) -> int:
    """This is the last hook before a hit's damage is rolled."""
    impact = Printed(has).impact(fight, profile(fight, attack.attacker))
    foe = profile(fight, attack.target)
    if worse := _ON_METAL if metallic(impact, foe) else _ON_STONE if stony(impact, foe) else None:
        riders = (
            replace(each, damage=worse) if each.damage_type == "acid" else each
            for each in attack.weapon.riders
        )
        attack.weapon = replace(attack.weapon, riders=tuple(riders))
    return 1


@CORROSIVE_SLIME.on(STRUCK, of_attacker)
def _slime(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    it, foe = profile(fight, attack.attacker), profile(fight, attack.target)
    impact = Printed(has).impact(fight, it)
    ruin_armor(fight, foe.id, peril_from(fight, it, has, objects=True))
    SLIMED.apply(impact, [foe.id])


@SLIMED.each_round
def _burn_deeper(has: Has, fight: Fight, id: Id) -> None:
    if has.effect and in_deep_water(fight, profile(fight, id)):
        end_openly(fight, has.effect)
    elif has.effect:
        for hurt in printed_in(impact_of(fight, has.effect)).harm:
            harm(fight, id, rolled(fight, "", "slime", hurt.dice), hurt.kind, "")
        use_up(fight, has.effect)


@on_hit(RUST)
def _corrode(fight: Fight, attack: Attack, rider: Rider) -> None:
    it, foe = profile(fight, attack.attacker), profile(fight, attack.target)
    if not (has := it.having(RUST)) or immunity(foe, "rust"):
        return
    impact, peril = Printed(has).impact(fight, it), peril_from(fight, it, has, objects=True)
    blades = [each for each in ready_weapons(fight, foe) if is_all_metal(each)]
    if in_metal_armor(impact, foe) and _armor_left(fight, foe):
        ruin_armor(fight, foe.id, peril if wears_magic(foe, "armor") else None)
    elif blades:
        destroy_weapon(fight, foe.id, blades[0], peril if blades[0].enhancement else None)
    elif ferrous(impact, foe) and not resists(fight, foe.id, peril):
        kill(fight, foe.id)


@RUST.on(STRUCK, of_target)
def _rusts_what_wounds_it(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    proof = immunity(profile(fight, attack.attacker), "rust")
    if outcome.damage and is_all_metal(attack.weapon) and not proof:
        peril = peril_from(fight, profile(fight, attack.target), has, objects=True)
        ruin_weapon(fight, attack, peril if attack.weapon.enhancement else None)


@PROTECTIVE_SLIME.on(STRUCK, of_target)
def _eat_away(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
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

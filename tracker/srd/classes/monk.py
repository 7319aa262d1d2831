"""The monk's way of fighting without arms or armor."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.grid.squares import Square
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect
from tracker.model.encounter import Clock
from tracker.model.record import Id
from tracker.model.weapon import Swing, Weapon
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.base_actions import WeaponDeed
from tracker.rules.attacks.bonuses import MODIFIERS
from tracker.rules.attacks.full_attack import MIXES_WEAPONS, hastened, iteratives
from tracker.rules.attacks.make_attack import reasons_against_full_attack
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.effects import add_effect, bonus, until_next_turn
from tracker.rules.creature.holdings import gains
from tracker.rules.creature.immunity import immune_to
from tracker.rules.creature.prerequisites import armor_up_to, no_shield, not_helpless, not_pinned
from tracker.rules.creature.profile import OUTSIDER, OWN_MODIFIERS, Profile, mine, own, profile
from tracker.rules.creature.weapon_changes import WEAPON_CHANGES, WeaponChange
from tracker.rules.creature.weapon_kinds import weapon_kind
from tracker.rules.creature.weapons import unarmed_strike
from tracker.rules.features import Feature, Has
from tracker.rules.harm.saves import IMMUNE, Peril
from tracker.rules.movement.falling import BREAKS_FALL
from tracker.rules.space.ground import ground
from tracker.rules.space.land import CLIFF, land
from tracker.rules.turns.economy import FORBIDS, Cost, Deed, of_actor, spend, turn_of, unaffordable
from tracker.rules.vocabulary.afflictions import MAGICAL
from tracker.srd.classes.gifts import class_feature, level_in, magical_feature
from tracker.srd.feats.unarmed import channels_ki
from tracker.srd.feats.weapon_training import IMPROVED_UNARMED_STRIKE

AC_BONUS = Feature(
    "monk's AC bonus",
    "Adds its Wisdom bonus to AC, and 1 for every five levels, while unarmored and free to move.",
    kind="class feature",
    needs=(armor_up_to("none"), no_shield, not_helpless, not_pinned),
)
FLURRY = class_feature(
    "Flurry of blows",
    "Declares a full attack, unarmed or with monk weapons, with an extra blow (two from 11th "
    "level). All are at −2, or −1 from 5th level and nothing from 9th.",
    needs=(armor_up_to("none"), no_shield),
)
IN_A_FLURRY = Feature("In a flurry", "It strikes unarmed or with monk weapons.", kind="effect")
UNARMED_DAMAGE = class_feature("Monk's unarmed damage", "Its unarmed strikes have larger dice.")
KI_STRIKE = magical_feature(
    "Ki strike", "Its fists count as magic, as lawful from 10th level and as adamantine from 16th."
)
STILL_MIND = class_feature(
    "Still mind",
    "+2 on saves against enchantments.",
    modifiers=lambda _: [bonus("saves against enchantment", 2)],
)
SLOW_FALL = class_feature("Slow fall", "Beside a wall, a fall counts as 10 ft less for two levels.")
PURITY_OF_BODY = class_feature("Purity of body", "Immune to diseases that are not magical.")
DIAMOND_BODY = magical_feature("Diamond body", "Immune to poison.", flags=immune_to("poison"))
DIAMOND_SOUL = class_feature("Diamond soul", "Spell resistance of 10 and its monk level.")
PERFECT_SELF = class_feature(
    "Perfect self",
    "It is an outsider, with DR 10/magic.",
    flags=(OUTSIDER,),
    modifiers=lambda _: [bonus("dr magic", 10)],
)
for _name in ("Timeless body", "Tongue of the sun and moon"):
    class_feature(_name, "A gift for the years between fights.", standing="no bearing")

_FISTS = ("1d6", "1d8", "1d10", "2d6", "2d8", "2d10")
_KI = {4: "magic", 10: "lawful", 16: "adamantine"}
_SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))
_UNNATURAL = ("mummy rot", "ghoul fever", "demon fever", "devil chills", "curse of lycanthropy")


@AC_BONUS.on(OWN_MODIFIERS, mine)
def _unarmored(has: Has, monk: Profile) -> Iterator[Modifier]:
    yield Modifier(max(0, monk.modifier("wis")), "monk's Wisdom", stat="ac")
    yield Modifier(monk.classes.get("monk", 0) // 5, "monk's level", stat="ac")


gains("monk", 1, IMPROVED_UNARMED_STRIKE, AC_BONUS)
gains("monk", 1, FLURRY, lambda level: f"{UNARMED_DAMAGE} {_FISTS[min(5, level // 4)]}")
gains("monk", 3, STILL_MIND)
gains("monk", 4, KI_STRIKE, SLOW_FALL)
gains("monk", 5, PURITY_OF_BODY)
gains("monk", 11, DIAMOND_BODY)
gains("monk", 13, DIAMOND_SOUL)
gains("monk", 20, PERFECT_SELF)


@DIAMOND_SOUL.on(OWN_MODIFIERS, mine)
def _diamond_soul(has: Has, monk: Profile) -> Iterator[Modifier]:
    yield Modifier(10 + level_in(monk, "monk"), has.title, stat="sr")


@UNARMED_DAMAGE.on(WEAPON_CHANGES, mine)
def _harder(has: Has, monk: Profile, weapon: Weapon) -> WeaponChange | None:
    return WeaponChange(dice=has.dice) if weapon.grip == "unarmed" else None


@KI_STRIKE.on(WEAPON_CHANGES, mine)
def _ki(has: Has, monk: Profile, weapon: Weapon) -> WeaponChange | None:
    level = max(4, level_in(monk, "monk"))
    traits = tuple(trait for first, trait in _KI.items() if level >= first)
    return WeaponChange(traits=traits) if channels_ki(weapon) else None


def _suits_a_flurry(weapon: Weapon) -> bool:
    return weapon.grip == "unarmed" or "monk" in weapon_kind(weapon).flags


def _flurry(fight: Fight, use: Use) -> None:
    """Its blows are with the monk weapon in hand, until an attack names another."""
    it, level = profile(fight, use.user), level_in(profile(fight, use.user), "monk")
    held = (w for w in it.weapons if w.name in it.creature.holding and _suits_a_flurry(w))
    weapon, penalty = next(held, unarmed_strike(it)), (level < 5) + (level < 9)
    places = (*[0] * (1 + (level >= 11)), *iteratives(it.bab))
    swings = hastened(it, tuple(Swing(weapon.name, weapon.bonus + each) for each in places))
    spend(fight, it.id, standard=True, attacking=True, full_round=True, swings=swings)
    flurry = Effect(
        on=it.id,
        name="flurry of blows",
        features=(IN_A_FLURRY.name,),
        flags=(MIXES_WEAPONS,),
        modifiers=(bonus("attack", -penalty),) if penalty else (),
        until=until_next_turn(it.id),
    )
    add_effect(fight, flurry)


def _needs_the_whole_turn(fight: Fight, use: Use) -> Iterator[str]:
    it, turn = profile(fight, use.user), turn_of(fight, use.user)
    if not fight.one(Clock).started:
        yield "The fight has not started."
    elif turn.attacks or turn.full_round:
        yield "A flurry of blows must be declared before the turn’s first attack."
    elif why := unaffordable(fight, it, Cost.ATTACK):
        yield why
    yield from reasons_against_full_attack(fight, it.id)


@usable(FLURRY, Cost.FREE)
def _flurry_of_blows(has: Has, it: Profile) -> Usable:
    return Usable(
        _flurry,
        hindrances=_needs_the_whole_turn,
    )


@IN_A_FLURRY.on(FORBIDS, of_actor)
def _only_monk_weapons(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    if isinstance(deed, WeaponDeed) and not _suits_a_flurry(weapon := deed.planned(fight).weapon):
        yield f"A flurry of blows cannot be made with the {weapon.name}."


@IN_A_FLURRY.on(MODIFIERS, of_attacker)
def _plain_strength(has: Has, fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if attack.weapon.grip == "two-handed" and not attack.opportunity:
        half = max(0, profile(fight, attack.attacker).modifier("str")) // 2
        yield Modifier(-half, "Strength counts once in a flurry", stat="damage")


@SLOW_FALL.on(BREAKS_FALL, own)
def _slow_fall(has: Has, fight: Fight, id: Id, feet: int) -> int:
    """The side of a cliff or a chasm is as good as a wall."""
    it, walls, lie = profile(fight, id), ground(fight), land(fight)
    here, level = it.space, level_in(it, "monk")
    sides = (here.moved_to(Square(here.x + x, here.y + y)) for x, y in _SIDES)
    walled = any(
        not walls.line_of_effect(here, each) or lie.level(each) - lie.level(here) >= CLIFF
        for each in filter(walls.contains, sides)
    )
    if not walled or it.helpless:
        return 0
    return feet if level >= 20 else min(feet, has.amount or level // 2 * 10)


@PURITY_OF_BODY.on(IMMUNE, own)
def _pure(has: Has, fight: Fight, id: Id, peril: Peril) -> str:
    magical = MAGICAL in peril.against or "spells" in peril.against or peril.name in _UNNATURAL
    return has.title if "disease" in peril.against and not magical else ""

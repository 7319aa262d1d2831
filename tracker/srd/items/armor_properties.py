"""What armor and shields are made of, and the magic in them."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.fight import Fight
from tracker.engine.rolling import Result
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.weapon import Weapon
from tracker.rules.attacks.attack import Attack, of_target
from tracker.rules.attacks.bonuses import WAIVES, cover_between
from tracker.rules.attacks.does import Does
from tracker.rules.attacks.resolve import DEFLECTS, GUARDS_VITALS, STRAYS
from tracker.rules.casting.delivery import TOOK_EFFECT
from tracker.rules.casting.templates import Template
from tracker.rules.casting.usables import Usable, usable
from tracker.rules.creature.armor import FORCE
from tracker.rules.creature.checks import percentile
from tracker.rules.creature.effects import add_effect, effects_named, end_openly, until_next_turn
from tracker.rules.creature.profile import Profile, mine, own, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.creature.weapon_changes import WEAPON_MODIFIERS
from tracker.rules.creature.weapon_kinds import weapon_kind
from tracker.rules.creature.weapons import is_held
from tracker.rules.creature.worn_armor import KEPT_IN_A_FORM, ArmorProperty, piece_of
from tracker.rules.features import Has
from tracker.rules.harm.damage import ENERGIES
from tracker.rules.harm.saves import Peril, resists
from tracker.rules.space.ground import near
from tracker.rules.space.perception import sees
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.saving import Save
from tracker.srd.items.kit import power_of
from tracker.srd.items.spell_holders import casts

_DEFLECTED = "its shield has deflected"


def _graded(name: str, stat: str, step: int, type: str, help: str) -> None:
    def modifiers(has: Has) -> list[Modifier]:
        grade = {"improved": 2, "greater": 3}.get(has.choice, 1)
        return [Modifier(step * grade, type=type, stat=stat)]

    help = f"{help} {step}: {2 * step} if improved, {3 * step} if greater."
    ArmorProperty(name, help, modifiers=modifiers)


for _energy in ENERGIES:
    _graded(f"{_energy} resistance", f"resist {_energy}", 10, "", f"Resists {_energy}")
for _name, _skill in (
    ("shadow", "hide"),
    ("silent moves", "move silently"),
    ("slick", "escape artist"),
):
    _graded(_name, _skill, 5, "competence", f"A bonus on {_skill.title()} of")


def _hardened(has: Has) -> list[Modifier]:
    points = {"light": 1, "medium": 2, "heavy": 3}.get(piece_of(has).weight)
    return [Modifier(points, stat="dr")] if points else []


ArmorProperty(
    "adamantine", "Armor gives DR 1, 2 or 3 by its weight.", mundane=True, modifiers=_hardened
)
ArmorProperty(
    "spell resistance",
    "The spell resistance that is written with it, or 13.",
    also=("sr",),
    modifiers=lambda has: [Modifier(int(has.choice) if has.choice.isdecimal() else 13, stat="sr")],
)
ArmorProperty(
    "invulnerability", "DR 5/magic.", modifiers=lambda has: [Modifier(5, stat="dr magic")]
)
ArmorProperty("ghost touch", "It counts against an incorporeal touch.", flags=(FORCE,))
ArmorProperty("wild", "It still counts in a wild shape.", flags=(KEPT_IN_A_FORM,))
ArmorProperty("glamered", "It can look like clothes.", standing="no bearing")
ArmorProperty("animated", "It guards with no hand to hold it.", standing="included")

casts(
    ArmorProperty("etherealness", "Once a day, ethereal until it is dismissed."),
    13,
    {"ethereal jaunt": 1},
    own=True,
    duration="permanent (D)",
)
casts(
    ArmorProperty("undead controlling", "Controls 26 HD of undead for a day."),
    13,
    {"control undead": 1},
    duration="24 hours (D)",
)

REFLECTING = ArmorProperty("reflecting", "Once a day, turns the next spell back on its caster.")
NINE_LEVELS = Does(Gives(grants=("spell turning effect",), amount=9), lasts="130 minutes")
power_of(REFLECTING, Usable(NINE_LEVELS, per_day=1, cost=Cost.FREE, any_time=True))


@REFLECTING.on(TOOK_EFFECT, lambda f, impact: [h for id in impact.aim.targets for h in own(f, id)])
def _one_spell_only(has: Has, fight: Fight, impact: Impact) -> None:
    for id in filter(fight.exists, impact.aim.targets):
        for ward in effects_named(fight, id, REFLECTING.name):
            if ward.amount < 9:
                end_openly(fight, ward)


FORTIFICATION = ArmorProperty(
    "fortification",
    "Turns a critical hit or sneak attack into a plain hit: 25% if light, 75% if moderate, and "
    "always if heavy.",
)
BASHING = ArmorProperty("bashing", "A bash is that of a +1 weapon two sizes larger.")
BLINDING = ArmorProperty("blinding", "Twice a day, blinds those within 20 feet (Reflex DC 14).")
DEFLECTION = ArmorProperty("arrow deflection", "Once a round, a DC 20 Reflex save turns a missile.")
CATCHING = ArmorProperty(
    "arrow catching",
    "+1 deflection against missiles, and it draws those aimed at its bearer’s neighbours.",
    modifiers=lambda has: [Modifier(1, type="deflection", stat="ranged ac")],
)


@FORTIFICATION.on(GUARDS_VITALS, of_target)
def _fortified(has: Has, fight: Fight, attack: Attack) -> str:
    chance = {"moderate": 75, "medium": 75, "heavy": 100}.get(has.choice, 25)
    holds = chance == 100 or percentile(fight, attack.target, "fortification") <= chance
    return has.title * holds


@BASHING.on(WEAPON_MODIFIERS, mine)
def _bash(has: Has, it: Profile, weapon: Weapon) -> Iterator[Modifier]:
    if "shield" in weapon_kind(weapon).flags:
        yield Modifier(2, has.title, stat="dice size")
        yield from (Modifier(1, has.title, "enhancement", stat) for stat in ("attack", "damage"))


@usable(BLINDING)
def _flash(has: Has, it: Profile) -> Usable:
    blind = Does(Save(Gives("blinded")), save="Reflex negates", lasts="1d4 rounds", dc=14)
    burst = Template("burst", 20, centred=True)
    return Usable(
        blind, name="blinding flash", per_day=2, aimed="area", template=burst, hostile=True
    )


def _is_a_missile(weapon: Weapon) -> bool:
    return weapon.ranged and is_held(weapon) and weapon_kind(weapon).name != "rock"


@DEFLECTION.on(DEFLECTS, of_target)
def _deflect(has: Has, fight: Fight, attack: Attack, roll: Result) -> str:
    it, shooter = profile(fight, attack.target), profile(fight, attack.attacker)
    ready = not (it.unable or it.is_("flat-footed") or effects_named(fight, it.id, _DEFLECTED))
    if not (_is_a_missile(attack.weapon) and ready and sees(fight, it, shooter)):
        return ""
    add_effect(fight, Effect(on=it.id, name=_DEFLECTED, quiet=True, until=until_next_turn(it.id)))
    dc = difficulty(20, Modifier(attack.weapon.enhancement, "the weapon’s enhancement"))
    return has.title * resists(fight, it.id, Peril("the shot", "ref", dc))


@STRAYS.add
def _catch(fight: Fight, attack: Attack) -> Id:
    target, shooter = map(partial(profile, fight), (attack.target, attack.attacker))
    if not _is_a_missile(attack.weapon) or target.having(CATCHING):
        return ""
    for it in near(fight, target.space, 1):
        if (has := it.having(CATCHING)) and it.id != shooter.id and not it.dead:
            shield = piece_of(has)
            weak = attack.weapon.enhancement <= shield.bonus - shield.plus
            if weak and cover_between(fight, shooter, it, melee=False).kind != "total":
                return it.id
    return ""


@CATCHING.on(WAIVES, of_target)
def _drawn_in(has: Has, fight: Fight, attack: Attack, hindrance: str) -> str:
    return has.title * (_is_a_missile(attack.weapon) and hindrance.endswith("concealment"))

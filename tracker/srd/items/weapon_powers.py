"""The named weapons that have powers to call on."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack, of_attacker, of_weapon
from tracker.rules.attacks.bonuses import MODIFIERS
from tracker.rules.attacks.does import Does
from tracker.rules.attacks.resolve import EXTRA_DAMAGE, MULTIPLES, Extra
from tracker.rules.casting.templates import Template
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.effects import add_effect, after_rounds, effects_named, until_next_turn
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.items import Item
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.weapon_kinds import has_property
from tracker.rules.features import Feature, Has
from tracker.rules.harm.damage import INCOMING, Blow, Defence
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.afflictions import Poison
from tracker.rules.vocabulary.lasting import Lasting
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import If
from tracker.rules.vocabulary.who import all_of, of_kind
from tracker.rules.vocabulary.wounds import Harm, Weaken
from tracker.srd.abilities.kit.steps import AsSpell
from tracker.srd.classes.domains import call_on_luck
from tracker.srd.items.kit import WEEK, just_hit, power_of, releasing, switch, used_up
from tracker.srd.items.named_weapons import named_weapon
from tracker.srd.items.spell_holders import casts
from tracker.srd.items.weapon_magic import sharper
from tracker.srd.items.worn import giving

casts(
    named_weapon("mace of terror", "+2 heavy mace", "Fear three times a day.", wielded=True),
    13,
    {"fear": 3},
    dc=16,
)
power_of(
    named_weapon(
        "flame tongue", "+1 flaming burst longsword", "A ray of 4d6 fire a day.", wielded=True
    ),
    Usable(
        Does(Harm("4d6 fire"), attack="ranged touch"),
        name="fiery ray",
        per_day=1,
        aimed="creature",
        feet=30,
        hostile=True,
    ),
)
_PUNCTURE = If(lambda impact, it: not immunity(it, "critical"), Weaken("con", "1d6"))
power_of(
    named_weapon(
        "rapier of puncturing",
        "+2 wounding rapier",
        "Three times a day, a touch deals 1d6 Constitution damage.",
        wielded=True,
    ),
    Usable(
        Does(_PUNCTURE, attack="melee touch"),
        name="puncture",
        per_day=3,
        aimed="creature",
        feet=5,
        hostile=True,
    ),
)
used_up(
    Item("javelin of lightning", "A 120-foot line of 5d6 (Reflex DC 14), once.", caster_level=5),
    Usable(
        Does(Save(Harm("5d6 electricity")), save="Reflex half", dc=14),
        aimed="area",
        template=Template("line", 120),
        hostile=True,
        provokes=True,
    ),
)

VENOM = named_weapon(
    "dagger of venom",
    "+1 dagger",
    "Once a day, poisons a foe that it has just hit (DC 14).",
    wielded=True,
)


@usable(VENOM, Cost.FREE)
def _envenom(has: Has, it: Profile) -> Usable:
    does = Does(Poison("1d10 con", "1d10 con"), traits="poison", dc=14)
    hindrances = partial(just_hit, has.printed)
    return Usable(does, name="poison", per_day=1, aimed="creature", hindrances=hindrances)


power_of(
    named_weapon(
        "luck blade",
        "+2 short sword",
        "+1 luck on saves, and once a day its wielder’s next failed d20 is rolled again. List any "
        "wishes among the items, as `stored wishes (2 charges)`.",
        wielded=True,
        modifiers=giving("+1 luck saves"),
    ),
    Usable(call_on_luck, name="luck blade", cost=Cost.FREE, per_day=1, any_time=True),
)

_FISH = all_of(of_kind("animal"), of_kind("aquatic"))
TRIDENT = named_weapon(
    "trident of fish command",
    "+1 trident",
    "Three times a day, charms 14 HD of aquatic animals (Will DC 16).",
    wielded=True,
)


def _too_many_fish(fight: Fight, use: Use) -> Iterator[str]:
    if sum(profile(fight, id).hit_dice for id in use.targets) > 14:
        yield "That is more than 14 Hit Dice."


power_of(
    TRIDENT,
    Usable(
        Does(
            If(_FISH, Save(AsSpell("charm animal", "7 hours"))),
            save="Will negates",
            traits="mind, charm",
            dc=16,
        ),
        name="command fish",
        per_day=3,
        aimed="creatures",
        hindrances=_too_many_fish,
    ),
)

FROST_BRAND = named_weapon(
    "frost brand",
    "+3 frost greatsword",
    "It absorbs the first 10 points of fire each round, and puts out fires and fire spells at +14.",
    wielded=True,
)
power_of(
    FROST_BRAND,
    Usable(
        releasing("quench", 14, area="5-ft burst", damage="0"),
        name="dispel fire",
        aimed="square",
        feet=10,
    ),
)


@FROST_BRAND.on(INCOMING, own, Defence.ABSORPTION)
def _drink_the_flames(has: Has, fight: Fight, id: Id, blow: Blow) -> None:
    room = 10 - sum(each.amount for each in effects_named(fight, id, "fire absorbed"))
    if stopped := blow.stop(room, has.title, lambda part: "fire" in part.traits):
        tally = Effect(on=id, name="fire absorbed", amount=stopped, quiet=True, secret=True)
        add_effect(fight, replace(tally, until=until_next_turn(id)))


OATHBOW = named_weapon(
    "oathbow",
    "+2 composite longbow",
    "Once a day it swears to slay a foe: +5, +2d6 and ×4 against that one. Until then, or for a "
    "week, it is masterwork against others, and other weapons are at −1.",
    wielded=True,
)
OATH = Feature("sworn to slay", "Its oathbow has a sworn enemy.", kind="effect")


def _swear(fight: Fight, use: Use) -> None:
    oath = Effect(on=use.user, name=OATH.name, source=use.targets[0])
    add_effect(fight, replace(oath, ends=after_rounds(fight, WEEK)))


def _sworn_enemy(fight: Fight, id: Id) -> Id:
    foes = (each.source for each in effects_named(fight, id, OATH.name))
    return next((foe for foe in foes if fight.exists(foe) and not profile(fight, foe).dead), "")


def _still_sworn(fight: Fight, use: Use) -> Iterator[str]:
    if foe := _sworn_enemy(fight, use.user):
        yield f"The oath against {fight.creature(foe)} still stands."


power_of(
    OATHBOW,
    Usable(
        _swear,
        name="swear an oath",
        cost=Cost.FREE,
        per_day=1,
        aimed="creature",
        hindrances=_still_sworn,
    ),
)


@OATH.on(MODIFIERS, of_attacker)
def _bound_by_it(has: Has, fight: Fight, attack: Attack) -> Iterator[Modifier]:
    foe = _sworn_enemy(fight, attack.attacker)
    if not (has.effect and foe and foe == has.effect.source):
        return
    if not has_property(attack.weapon, OATHBOW):
        yield Modifier(-1, has.title, stat="attack")
    elif attack.target == foe:
        yield from sharper(attack, 5, OATHBOW.name)
    else:
        yield from (Modifier(-1, has.title, stat="attack"), Modifier(-2, has.title, stat="damage"))


@OATHBOW.on(EXTRA_DAMAGE, of_weapon)
def _swift_death(has: Has, fight: Fight, attack: Attack) -> Iterator[Extra]:
    if attack.target == _sworn_enemy(fight, attack.attacker):
        yield Extra(has.title, Dice(2, 6))


@OATHBOW.on(MULTIPLES, of_weapon)
def _fourfold(has: Has, fight: Fight, attack: Attack) -> int:
    return 1 + (attack.critical and attack.target == _sworn_enemy(fight, attack.attacker))


SYLVAN = named_weapon(
    "sylvan scimitar",
    "+3 scimitar",
    "Use `outdoors` in temperate open air, for Cleave and +1d6 damage.",
    wielded=True,
)
OUTDOORS = Lasting("outdoors", grants=("Cleave",))
usable(SYLVAN)(lambda has, it: switch(it, "outdoors", OUTDOORS, any_time=True))


@SYLVAN.on(EXTRA_DAMAGE, of_weapon)
def _in_its_element(has: Has, fight: Fight, attack: Attack) -> Iterator[Extra]:
    if OUTDOORS.effects_on(profile(fight, attack.attacker)):
        yield Extra(has.title, Dice(1, 6))

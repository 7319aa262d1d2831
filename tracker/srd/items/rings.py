"""The rings that do more than give a bonus or cast a plain spell."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.model.campaign import Timeline
from tracker.model.dice import Dice
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack, of_attacker, of_target
from tracker.rules.attacks.bonuses import MODIFIERS, TRAITS
from tracker.rules.attacks.does import Does, begin
from tracker.rules.attacks.opposed_rolls import plain_attack
from tracker.rules.attacks.resolve import FOILS, strike
from tracker.rules.attacks.riders import rolled
from tracker.rules.casting.delivery import WARDS, singles_out
from tracker.rules.casting.item_spells import item_dc
from tracker.rules.casting.stored_spells import STORED, Stored, count_use, read_listed
from tracker.rules.casting.templates import Template
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.casting.zone_forces import contest, footing_of, shove
from tracker.rules.creature.effects import effects_named
from tracker.rules.creature.holders import holders
from tracker.rules.creature.items import Item, read_entry, written_with
from tracker.rules.creature.left_to_gm import LEFT_TO_GM
from tracker.rules.creature.profile import Profile, mine, own, profile
from tracker.rules.creature.supplies import change_one, spend_charges
from tracker.rules.creature.weapons import touch_attack
from tracker.rules.features import Has
from tracker.rules.harm.damage import Damage, deal, heal
from tracker.rules.harm.defences import PIERCES_ALL
from tracker.rules.harm.saves import SAVE_MODIFIERS, Peril
from tracker.rules.space.ground import near
from tracker.rules.space.perception import SENSES, Hiding, Look, Sense, of_viewer
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import require_another
from tracker.rules.turns.timeline import TIME_PASSED, Passing
from tracker.rules.vocabulary.entries import spell_key
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, Do, If
from tracker.rules.vocabulary.times import HOUR
from tracker.rules.vocabulary.wounds import Harm, Weaken
from tracker.srd.abilities.corrosion import is_all_metal
from tracker.srd.abilities.kit.steps import AsSpell
from tracker.srd.items.armor_properties import NINE_LEVELS
from tracker.srd.items.kit import WEEK, at_a_foe, over, power_of, releasing, seldom
from tracker.srd.items.spell_holders import Uses, casts
from tracker.srd.natures import in_metal_armor

RAM = Item(
    "ring of the ram",
    "A ranged attack within 50 feet for 1d6 a charge, up to 3, and a bull rush within 30.",
    caster_level=9,
    charges=50,
)


@usable(RAM)
def _ram(has: Has, it: Profile) -> Usable:
    left = read_entry(has.printed).charges_left

    def butt(fight: Fight, use: Use) -> None:
        charges = int(use.choice or 1)
        spend_charges(fight, it.id, has.printed, charges)
        force = touch_attack(it, ranged=True, damage=Dice(charges, 6), traits=("force", "magic"))
        attack = plain_attack(it.id, use.targets[0], force)
        attack.touch = False
        if not strike(fight, attack).hit or distance(it, foe := profile(fight, attack.target)) > 30:
            return
        terms = Modifier(7, "Strength"), Modifier(4, "size"), Modifier(charges - 1, "charges")
        impact = begin(fight, Does().origin(it, has.title, None))
        if not foe.dead and contest(impact, foe, "bull rush", terms, footing_of) >= 0:
            shove(fight, foe.id, (foe.space.x - it.space.x, foe.space.y - it.space.y), 5)

    choices = ("1", "2", "3")[:left]
    return Usable(butt, stock=left, aimed="creature", feet=50, choices=choices, hostile=True)


COUNTERSPELLS = Item(
    "ring of counterspells",
    "Counters the spell in its brackets when that is next cast on its wearer.",
    caster_level=11,
)


@COUNTERSPELLS.on(WARDS, own)
def _counter(has: Has, fight: Fight, id: Id, impact: Impact) -> str:
    entry = read_entry(has.printed)
    held = {read_listed(note).key for note in entry.notes}
    if spell_key(impact.origin.spell.name) not in held or not singles_out(impact):
        return ""
    change_one(fight, id, has.printed, entry._replace(notes=()))
    return has.title


power_of(
    Item(
        "ring of spell turning",
        "Three times a day, turns back the next nine levels of spells.",
        caster_level=13,
    ),
    Usable(NINE_LEVELS, per_day=3),
)

WISHES = Item(
    "ring of three wishes",
    "Each charge is a wish.",
    caster_level=20,
    charges=3,
    also=("stored wishes",),
)


@WISHES.on(STORED, mine)
def _wish(has: Has, it: Profile) -> Iterator[Stored]:
    entry = read_entry(has.printed)
    spend = partial(spend_charges, id=it.id, printed=has.printed)
    yield Stored(
        "wish",
        entry.name,
        "item",
        caster_level=20,
        dc=item_dc(9),
        left=entry.charges_left,
        spend=spend,
        in_item=True,
    )


FRIEND = Item(
    "ring of friend shield",
    "Casts shield other, at any range, on another who wears one.",
    caster_level=10,
)


def _has_no_mate(fight: Fight, use: Use) -> Iterator[str]:
    require_another(fight, use.user, use.targets[0])
    if not (other := profile(fight, use.targets[0])).having(FRIEND):
        yield f"{other} does not wear the ring’s mate."


power_of(
    FRIEND,
    Usable(
        releasing("shield other", 10, range="100000 ft"), aimed="creature", hindrances=_has_no_mate
    ),
)

X_RAY = Lasting("x-ray vision")
power_of(
    Item(
        "ring of x-ray vision",
        "For a minute, sees in the dark and knows who is behind walls, within 20 feet. After ten "
        "uses in a day, each costs 1 Constitution.",
        caster_level=6,
    ),
    Usable(
        Does(
            X_RAY,
            If(lambda _, it: it.creature.used.count(X_RAY.name) > 10, Weaken("con", 1)),
            lasts="1 minute",
        ),
        uses_up=lambda fight, use: count_use(fight, use.user, X_RAY.name),
    ),
)


@X_RAY.on(SENSES, of_viewer)
def _see_through(has: Has, fight: Fight, look: Look) -> Iterator[Sense]:
    if look.feet <= 20 and not look.other.is_("invisible"):
        yield Sense(has.title, (Hiding.DARKNESS,), locates=True, through_walls=True)


REGENERATION = Item(
    "ring of regeneration",
    "Heals a living wearer a point a level each hour, and nonlethal damage every 5 minutes.",
    caster_level=15,
)


@REGENERATION.on(
    TIME_PASSED,
    lambda fight, rounds: [h for _, h in holders(fight, REGENERATION)][:1],
    Passing.HEALING,
)
def _knit(has: Has, fight: Fight, rounds: int) -> None:
    now = fight.one(Timeline).passed
    hours, spells = (now // each - (now - rounds) // each for each in (HOUR, HOUR // 12))
    for it in (it for it, _ in holders(fight, REGENERATION) if not it.lifeless):
        fight.update(it.id, nonlethal=max(0, it.creature.nonlethal - spells * it.hit_dice))
        if hours and it.creature.hp < it.max_hp:
            heal(fight, it.id, hours * it.hit_dice, "rest")


STARS = Item(
    "ring of shooting stars",
    "By night: dancing lights, light, 1 to 4 balls of lightning, and three shooting stars a week. "
    "Indoors or underground: faerie fire and a spark shower.",
    caster_level=12,
    left="Whether the hour and the place allow it. A ball goes straight to its target.",
)
casts(STARS, 12, {"dancing lights": (1, HOUR), "light": 2, "faerie fire": 2})


def _ball_lightning(fight: Fight, use: Use) -> None:
    for id in use.targets:
        dice = Dice(max(1, 5 - len(use.targets)), 6)
        deal(fight, id, [Damage(rolled(fight, use.user, "ball lightning", dice), ("electricity",))])


def _shooting_star(fight: Fight, use: Use) -> None:
    it, struck = profile(fight, use.user), profile(fight, use.targets[0])
    impact = begin(
        fight, Does(save="Reflex half", traits="fire", dc=13).origin(it, use.power.name, None)
    )
    impact.area, others = (
        True,
        [each.id for each in near(fight, struck.space, 1) if each.id != struck.id],
    )
    flames = Harm("24 fire")
    Save(flames, Do(lambda at, foe: deal(at.fight, foe.id, [Damage(12)]), HARMS)).apply(
        impact, [struck.id]
    )
    Save(flames).apply(impact, others)


def _bears_metal(impact: Impact, it: Profile) -> bool:
    return in_metal_armor(impact, it) or any(map(is_all_metal, it.weapons))


@usable(STARS)
def _fall(has: Has, it: Profile) -> Iterator[Usable]:
    yield Usable(
        _ball_lightning, name="ball lightning", per_day=1, aimed="creatures", feet=120, hostile=True
    )
    yield seldom(it, at_a_foe(_shooting_star, 70, name="shooting star"), 3)
    sparks = Does(If(_bears_metal, Harm("4d8"), otherwise=Harm("2d8")))
    yield over(sparks, Template("cone", 20), name="spark shower", per_day=1)


_WEAKNESSES = {
    "air": ("earth",),
    "earth": ("air", "electricity"),
    "fire": ("water", "cold"),
    "water": ("fire",),
}


def _element(has: Has) -> str:
    return next(iter(written_with(has, _WEAKNESSES)), "")


COMMAND = Item(
    "ring of elemental command",
    "Elementals of its element cannot attack its wearer, who may charm them instead (DC 17). "
    "Against that element’s creatures: +4 to hit, no damage reduction, +2 on saves, and they are "
    "at −1. It casts that element’s spells, and saves against the opposed one are at −2.",
    caster_level=15,
    offered=tuple(f"ring of elemental command ({each})" for each in _WEAKNESSES),
    modifiers=lambda has: [
        Modifier(4, type="morale", stat=f"attack against {_element(has)}"),
        Modifier(20 * (_element(has) == "fire"), stat="resist fire"),
    ],
)
_ELEMENTAL_SPELLS: dict[str, tuple[dict[str, Uses], dict[str, Uses]]] = {
    "air": (
        {"feather fall": None, "resist energy": None, "air walk": 1},
        {"gust of wind": 2, "wind wall": None, "chain lightning": (1, WEEK)},
    ),
    "earth": (
        {"meld into stone": None, "stoneskin": (1, WEEK)},
        {
            "soften earth and stone": None,
            "stone shape": 2,
            "passwall": (2, WEEK),
            "wall of stone": 1,
        },
    ),
    "fire": (
        {},
        {
            "burning hands": None,
            "flaming sphere": 2,
            "pyrotechnics": 2,
            "wall of fire": 1,
            "flame strike": (2, WEEK),
        },
    ),
    "water": (
        {},
        {
            "water walk": None,
            "water breathing": None,
            "wall of ice": 1,
            "ice storm": (2, WEEK),
            "control water": (2, WEEK),
        },
    ),
}
"""Those for the wearer alone, and the others."""


def _is_of(element: str, has: Has, it: Profile) -> bool:
    return _element(has) == element


for _name, (_own, _any) in _ELEMENTAL_SPELLS.items():
    casts(COMMAND, 15, _own, own=True, when=partial(_is_of, _name))
    casts(COMMAND, 15, _any, when=partial(_is_of, _name))
COMMAND.on(LEFT_TO_GM, mine)(lambda has, it: [] if _element(has) else [has.printed])
_DEFIES = "defies the ring"


def _is_native(has: Has, fight: Fight, id: Id) -> bool:
    return fight.exists(id) and _element(has) in profile(fight, id).subtypes


@usable(COMMAND)
def _charm(has: Has, it: Profile) -> Usable:
    def hindrances(fight: Fight, use: Use) -> Iterator[str]:
        other = profile(fight, use.targets[0])
        if other.type != "elemental" or not _is_native(has, fight, other.id):
            yield f"{other} is no elemental of the ring’s element."
        elif effects_named(fight, other.id, _DEFIES):
            yield f"{other} has defied the ring already."

    defies = Gives(name=_DEFIES)
    does = Does(Save(AsSpell("charm monster", "15 days"), made=defies), save="Will negates", dc=17)
    return at_a_foe(does, 60, name="charm an elemental", hindrances=hindrances)


@COMMAND.on(FOILS, of_target)
def _keep_it_off(has: Has, fight: Fight, attack: Attack) -> str:
    bound = profile(fight, attack.attacker).type == "elemental" and _is_native(
        has, fight, attack.attacker
    )
    return has.title * (bound and not effects_named(fight, attack.attacker, _DEFIES))


@COMMAND.on(MODIFIERS, of_target)
def _daunt(has: Has, fight: Fight, attack: Attack) -> Iterator[Modifier]:
    yield Modifier(-_is_native(has, fight, attack.attacker), has.title, stat="attack")


@COMMAND.on(TRAITS, of_attacker)
def _bite_deep(has: Has, fight: Fight, attack: Attack) -> list[str]:
    return [PIERCES_ALL] * _is_native(has, fight, attack.target)


@COMMAND.on(SAVE_MODIFIERS, own)
def _sway(has: Has, fight: Fight, id: Id, peril: Peril) -> Iterator[Modifier]:
    if _is_native(has, fight, peril.source):
        yield Modifier(2, has.title, "resistance")
    if set(peril.kinds).intersection(_WEAKNESSES.get(_element(has), ())):
        yield Modifier(-2, has.title)

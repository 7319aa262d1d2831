"""Items that bring a creature."""

from collections.abc import Iterator
from dataclasses import replace as changed
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from tracker.engine.fight import FINISHED, Fight
from tracker.errors import Refused
from tracker.grid.squares import Square
from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice
from tracker.model.effect import Effect, flagged
from tracker.model.record import Id
from tracker.model.sheet import Sheet
from tracker.model.spell import Origin, Spell
from tracker.model.weapon import Weapon
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.base_actions import AttackDeed
from tracker.rules.attacks.bonuses import MODIFIERS
from tracker.rules.attacks.does import Does
from tracker.rules.attacks.resolve import FOILS
from tracker.rules.attacks.riders import rolled
from tracker.rules.casting.stored_spells import count_use
from tracker.rules.casting.summoning import CANNOT_CONJURE, Summon, is_watery, shipped_sheet
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.checks import percentile, skill_check
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import SUMMONED, add_effect, end_effect, end_effects, new_origin
from tracker.rules.creature.items import Item, read_entry, written_with
from tracker.rules.creature.naming import alias_after
from tracker.rules.creature.profile import MORE_WEAPONS, Profile, mine, own, profile
from tracker.rules.creature.sides import hostile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.creature.supplies import consume, rewrite
from tracker.rules.creature.weapon_numbers import worked_out
from tracker.rules.features import Feature, Has
from tracker.rules.harm.damage import DIED
from tracker.rules.movement.charge import CHARGES_WITH, Charge
from tracker.rules.movement.relocation import relocate
from tracker.rules.space.carrying import passengers
from tracker.rules.turns.economy import FORBIDS, Cost, Deed
from tracker.rules.turns.holders import holders
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting, of_actor
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, Do, Forecast, If, Step
from tracker.rules.vocabulary.times import DAY, HOUR
from tracker.rules.vocabulary.who import all_of, foe, of_kind, witless
from tracker.srd.abilities.kit.steps import as_fear
from tracker.srd.improving.refitting import SAVES, base_save, refitted
from tracker.srd.items.kit import (
    MONTH,
    WEEK,
    all_round,
    at_a_foe,
    charged,
    count_of,
    note_use,
    over,
    power_of,
    seldom,
    serves_as,
    set_count,
    sorts_of,
    uses_within,
    weapon_of,
)
from tracker.srd.items.spell_holders import casts

_ELEMENTS = ("air", "earth", "fire", "water")
_TRICKS = {
    "gray": {30: "bat", 60: "rat", 75: "cat", 90: "weasel", 100: "badger"},
    "rust": {30: "wolverine", 60: "wolf", 85: "boar", 100: "black bear"},
    "tan": {30: "brown bear", 60: "lion", 80: "heavy warhorse", 90: "tiger", 100: "rhinoceros"},
}

GEM = Item(
    "elemental gem",
    "Crushed, it brings a Large elemental of its element for 11 rounds.",
    caster_level=11,
    also=tuple(f"{each} elemental gem" for each in _ELEMENTS),
    offered=tuple(f"elemental gem ({each})" for each in _ELEMENTS),
)
BAG = Item(
    "bag of tricks",
    "Throws an animal of its colour’s list up to 20 feet, for 10 minutes: one at a time, and ten a "
    "week.",
    caster_level=3,
    also=tuple(f"{each} bag of tricks" for each in _TRICKS),
    offered=tuple(f"bag of tricks ({each})" for each in _TRICKS),
)


def conjure(
    fight: Fight,
    id: Id,
    item: Item,
    sheet: Sheet,
    rounds: int | None,
    at: Square | None,
    *then: Step,
    count: int = 1,
    alias: str = "",
) -> None:
    """Bring creatures that fight for an item's user. `then` is done to each."""
    assert at
    origin = Origin(Spell(name=item.name), id, caster_level=item.caster_level, kind="item")
    Summon(*then).bring(Impact(fight, new_origin(fight, origin), rounds), sheet, count, at, alias)


def _brought_by(fight: Fight, id: Id, item: Item) -> list[Effect]:
    bonds = fight.filed(Effect, flagged(CANNOT_CONJURE))
    return [e for e in bonds if e.origin and (e.source, e.origin.spell.name) == (id, item.name)]


def _one_at_a_time(item: Item, fight: Fight, use: Use) -> Iterator[str]:
    for bond in _brought_by(fight, use.user, item)[:1]:
        yield f"{fight.creature(bond.on)} has to go first."


def _brings(
    item: Item, name: str, rounds: int | None, *then: Step, count: int = 1, **more: Any
) -> Usable:
    def bring(fight: Fight, use: Use) -> None:
        sheet = shipped_sheet(name.format(use.choice))
        conjure(fight, use.user, item, sheet, rounds, use.square, *then, count=count)

    return Usable(bring, aimed="square", **{"feet": 30, **more})


def _on_side(side: str) -> Step:
    return Do(lambda impact, it: impact.fight.update(it.id, side=side), Forecast())


@usable(GEM)
def _crush(has: Has, it: Profile) -> Usable:
    power = _brings(
        GEM, "large {} elemental", GEM.caster_level, feet=50, choices=sorts_of(has, _ELEMENTS)
    )
    return changed(power, stock=has.copies, uses_up=lambda f, _: consume(f, it.id, has.printed))


@usable(BAG)
def _draw(has: Has, it: Profile) -> Usable:
    def draw(fight: Fight, use: Use) -> None:
        for bond in _brought_by(fight, it.id, BAG):
            end_effect(fight, bond)
        luck = percentile(fight, it.id, BAG.name)
        animal = next(name for most, name in _TRICKS[use.choice].items() if luck <= most)
        conjure(fight, it.id, BAG, shipped_sheet(animal), 100, use.square)

    return seldom(
        it, Usable(draw, name=BAG.name, aimed="square", feet=20, choices=sorts_of(has, _TRICKS)), 10
    )


for _name, _element, _level, _sizes in (
    ("bowl of commanding water elementals", "water", 13, ("large", "huge")),
    ("brazier of commanding fire elementals", "fire", 13, ("large", "huge")),
    ("censer of controlling air elementals", "air", 17, ("large", "elder")),
    ("stone of controlling earth elementals", "earth", 13, ("huge", "large")),
):
    _vessel = Item(
        _name,
        f"In a full round, brings a {' or '.join(_sizes)} {_element} elemental, one at a time.",
        caster_level=_level,
    )
    _more: dict[str, Any] = {
        "choices": _sizes,
        "usual": _sizes[0],
        "hindrances": partial(_one_at_a_time, _vessel),
    }
    power_of(
        _vessel,
        _brings(_vessel, f"{{}} {_element} elemental", _level, cost=Cost.FULL_ROUND, **_more),
    )

DJINNI = Item(
    "ring of djinni calling",
    "Once a day, calls a djinni for an hour. It is worthless once the djinni is slain.",
    caster_level=17,
)
_OF_THE_RING = Lasting("servant of the ring", dispellable=False)
power_of(DJINNI, _brings(DJINNI, "djinni", HOUR, _OF_THE_RING, per_day=1))


def _owner(has: Has, fight: Fight) -> Profile | None:
    id = has.effect.source if has.effect else ""
    return profile(fight, id) if fight.exists(id) else None


@_OF_THE_RING.on(DIED, own)
def _lose_the_ring(has: Has, fight: Fight, id: Id) -> None:
    if (owner := _owner(has, fight)) and (ring := owner.having(DJINNI)):
        consume(fight, owner.id, ring.printed)


PYTHON = Item(
    "rod of the python",
    "A +1 quarterstaff, which a good bearer throws down to become a giant constrictor snake. "
    "Once slain, it is no snake for three days.",
    caster_level=10,
)
_STAFF = "+1 quarterstaff (python)"
_OF_THE_ROD = Lasting("snake of the rod", "+1 enhancement attack and damage", dispellable=False)
serves_as(PYTHON, _STAFF)
_SNAKE = _brings(
    PYTHON,
    "giant constrictor snake",
    None,
    _OF_THE_ROD,
    hindrances=partial(_one_at_a_time, PYTHON),
)


@usable(PYTHON)
def _throw_down(has: Has, it: Profile) -> Iterator[Usable]:
    if "good" in it.kinds:
        yield changed(_SNAKE, stock=0 if uses_within(it, PYTHON.name) else None)


@PYTHON.on(FOILS, of_attacker)
def _is_a_snake(has: Has, fight: Fight, attack: Attack) -> str:
    away = attack.weapon.name.startswith(_STAFF) and _brought_by(fight, attack.attacker, PYTHON)
    return "the rod is a snake just now" if away else ""


@_OF_THE_ROD.on(DIED, own)
def _lie_dormant(has: Has, fight: Fight, id: Id) -> None:
    if owner := _owner(has, fight):
        note_use(fight, owner.id, PYTHON.name, 3 * DAY)


BOTTLE = Item(
    "efreeti bottle",
    "Once a day, an efreeti serves for 10 minutes. One time in ten it attacks, and one in ten it "
    "grants three wishes; after either it is gone.",
    caster_level=14,
)


@usable(BOTTLE)
def _uncork(has: Has, it: Profile) -> Usable:
    def uncork(fight: Fight, use: Use) -> None:
        luck = percentile(fight, it.id, BOTTLE.name)
        if not 10 < luck <= 90:
            rewrite(fight, it.id, has.printed, *["stored wishes (3 charges)"] * (luck > 90))
        if luck > 90:
            fight.log("The efreeti grants {} three wishes.", it.creature, secret=True)
        else:
            mad = [_on_side("mad efreeti")] * (luck <= 10)
            conjure(fight, it.id, BOTTLE, shipped_sheet("efreeti"), 100, use.square, *mad)

    return Usable(uncork, per_day=1, aimed="square", feet=30)


class _Figurine(NamedTuple):
    creature: str
    hours: int
    times: int = 1
    within: int = WEEK
    number: int = 1
    gains: str = ""
    lasting: Lasting | None = None


_TERROR, _OWL, _GIANT_FORMS = "goat of terror", "serpentine owl", "giant forms"
_DREADFUL = Lasting("terrible to behold", dispellable=False)
_PLANAR = Lasting("planar steed", dispellable=False)
casts(_PLANAR.feature, 15, {"plane shift": None, "ethereal jaunt": None})
_HORNED = Lasting("wicked horns", dispellable=False)
_HARMLESS = Lasting("makes no attacks", flags=(Flag.NO_THREAT,), dispellable=False)


_FIGURINES = {
    "bronze griffon": _Figurine("griffon", 6, 2),
    "ebony fly": _Figurine("hippogriff", 12, 3, lasting=_HARMLESS),
    "golden lions": _Figurine("lion", 1, within=DAY, number=2),
    "goat of traveling": _Figurine("heavy horse", 24),
    "goat of travail": _Figurine("nightmare", 12, within=MONTH, lasting=_HORNED),
    _TERROR: _Figurine("light warhorse", 3, within=2 * WEEK, lasting=_DREADFUL),
    "marble elephant": _Figurine("elephant", 24, 4, MONTH),
    "obsidian steed": _Figurine("heavy warhorse", 24, gains="fly 40", lasting=_PLANAR),
    "onyx dog": _Figurine("riding dog", 6, gains="see invisibility, +4 Spot and Search"),
    _OWL: _Figurine("giant owl", 8, within=DAY),
    "silver raven": _Figurine("raven", 24, gains="DR 10/-"),
}
FIGURINE = Item(
    "figurine of wondrous power",
    "Becomes the creature that is written with it, as long and as often as its kind does.",
    caster_level=11,
    also=(*_FIGURINES, "ivory goats"),
    offered=tuple(f"figurine of wondrous power ({each})" for each in _FIGURINES),
    left="Where the obsidian steed takes a good rider one time in ten.",
)


@usable(FIGURINE)
def _animate(has: Has, it: Profile) -> Iterator[Usable]:
    goats = [each for each in _FIGURINES if "goat" in each and written_with(has, ["goats"])]
    for name in goats or sorts_of(has, _FIGURINES):
        kind = _FIGURINES[name]
        gains: list[Step] = [Gives(kind.gains)] * bool(kind.gains)
        gains += filter(None, [kind.lasting])
        gains += [Do(partial(_count_a_form, has.printed), Forecast())] * (name == _OWL)
        power = _brings(FIGURINE, kind.creature, kind.hours * HOUR, *gains, count=kind.number)
        if count_of(has.printed, _GIANT_FORMS, 3):
            yield seldom(it, changed(power, name=name), kind.times, kind.within)


def _count_a_form(printed: str, impact: Impact, owl: Profile) -> None:
    left = count_of(printed, _GIANT_FORMS, 3) - 1
    set_count(impact.fight, impact.roller, read_entry(printed), printed, _GIANT_FORMS, left)


@_HARMLESS.on(FORBIDS, of_actor)
def _never_attacks(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    if isinstance(deed, AttackDeed | Charge):
        yield f"{fight.creature(deed.actor)} makes no attacks."


@_HORNED.on(MORE_WEAPONS, mine)
def _horns(has: Has, it: Profile) -> list[Weapon]:
    return [worked_out(it, Weapon("horn", damage=Dice(1, 8), grip="natural", traits=("piercing",)))]


_HORNED.on(CHARGES_WITH, mine)(lambda has, it: next(iter(_horns(has, it))))


@_HORNED.on(MODIFIERS, of_attacker)
def _gore(has: Has, fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if attack.charge and attack.weapon.name == "horn":
        yield Modifier(6, has.title, stat="damage")


def _is_unridden(fight: Fight, use: Use) -> Iterator[str]:
    if not passengers(fight, use.user):
        yield f"Nobody is riding {fight.creature(use.user)}."


_DREAD = Does(If(foe, as_fear("11 rounds")), save="Will partial", traits="fear, mind", dc=16)
usable(_DREADFUL.feature, Cost.FREE)(
    lambda has, it: seldom(
        it, over(_DREAD, all_round(30), name="radiate fear", hindrances=_is_unridden), rounds=1
    )
)


@FIGURINE.on(MORE_WEAPONS, mine)
def _goats_horns(has: Has, it: Profile) -> Iterator[Weapon]:
    if it.creature.carried_by and uses_within(it, _TERROR):
        yield from (weapon_of(it, f"{each} (horn)") for each in ("+3 lance", "+5 longsword"))


HORSE = Item(
    "stone horse",
    "Comes to life with hardness 10: a courser as a heavy horse, a destrier as a heavy warhorse.",
    caster_level=14,
    offered=("stone horse (courser)", "stone horse (destrier)"),
)


@usable(HORSE)
def _wake(has: Has, it: Profile) -> Usable:
    name = "heavy warhorse" if written_with(has, ["destrier"]) else "heavy horse"
    return _brings(HORSE, name, None, Gives("DR 10/-"), hindrances=partial(_one_at_a_time, HORSE))


_BONES = [
    *("goblin skeleton", "human warrior skeleton", "wolf skeleton"),
    *("goblin zombie", "human commoner zombie", "wolf zombie"),
]
ROBE = Item(
    "robe of bones",
    "Holds two each of six skeletons and zombies, which come under nobody’s control.",
    caster_level=6,
)


@usable(ROBE)
def _unpick(has: Has, it: Profile) -> Usable:
    def take(fight: Fight, use: Use) -> None:
        left = count_of(has.printed, use.choice, 2) - 1
        set_count(fight, it.id, read_entry(has.printed), has.printed, use.choice, left)

    left = tuple(each for each in _BONES if count_of(has.printed, each, 2))
    return _brings(
        ROBE,
        "{}",
        None,
        _on_side("undead"),
        feet=5,
        choices=left,
        uses_up=take,
        stock=None if left else 0,
    )


_WARBANDS = {
    "silver": (Dice(2, 4, 2), 2),
    "brass": (Dice(2, 4, 1), 3),
    "bronze": (Dice(2, 4), 4),
    "iron": (Dice(1, 4, 1), 5),
}
VALHALLA = Item(
    "horn of valhalla",
    "Once a week, brings barbarians for an hour, by its metal. They turn on a blower of a brass "
    "horn who is no caster, or of a better one who is no warrior or bard.",
    caster_level=13,
    offered=tuple(f"horn of valhalla ({each})" for each in _WARBANDS),
)


def _barbarian(level: int) -> Sheet:
    """From a warrior of 1st level, whose good Fortitude save is already there."""
    saves = {save: base_save(level, good=save == "fort") - 2 * (save == "fort") for save in SAVES}
    levels: dict[str, Any] = {
        "classes": {"barbarian": level},
        "hit_dice": (Dice(level, 12),),
        "bab": level,
    }
    return replace(
        refitted(shipped_sheet("human warrior"), saves, **levels),
        name="Barbarian",
        type="construct",
    )


def _sound(fight: Fight, use: Use) -> None:
    it, (number, level) = profile(fight, use.user), _WARBANDS[use.choice]
    martial = it.classes.keys() & {"barbarian", "bard", "fighter", "paladin", "ranger", "warrior"}
    worthy = level == 2 or (it.caster_level if level == 3 else martial)
    count, angry = rolled(fight, it.id, "barbarians", number), [_on_side("valhalla")] * (not worthy)
    conjure(fight, it.id, VALHALLA, _barbarian(level), HOUR, use.square, *angry, count=count)


@usable(VALHALLA)
def _blow(has: Has, it: Profile) -> Usable:
    return seldom(
        it,
        Usable(
            _sound, name=VALHALLA.name, aimed="square", feet=30, choices=sorts_of(has, _WARBANDS)
        ),
    )


SEWERS = Item(
    "pipes of the sewers",
    "Brings 1d3 rat swarms, which obey on a Perform check: DC 10, or 15 again that day.",
    caster_level=2,
    left="Whether rats are within 400 feet, a round’s wait for each 50, and that they leave when "
    "the piping stops.",
)


def _pipe(fight: Fight, use: Use) -> None:
    again = SEWERS.name in fight.creature(use.user).used
    count_use(fight, use.user, SEWERS.name)
    count = rolled(fight, use.user, "swarms", Dice(1, 3))
    wild = (
        []
        if skill_check(fight, use.user, "perform", difficulty(10 + 5 * again))
        else [_on_side("rats")]
    )
    conjure(
        fight, use.user, SEWERS, shipped_sheet("rat swarm"), None, use.square, *wild, count=count
    )


power_of(SEWERS, Usable(_pipe, aimed="square"))

TRITONS = Item(
    "horn of the tritons",
    "Once a day, or three times for a triton: calls sharks or sea cats, panics dim aquatic "
    "creatures, or dispels summoned water elementals (Will DC 16).",
    caster_level=8,
)


def _call_the_sea(fight: Fight, use: Use) -> None:
    luck = percentile(fight, use.user, TRITONS.name)
    name, number = (
        ("large shark", Dice(5, 4))
        if luck <= 30
        else ("medium shark", Dice(5, 6))
        if luck <= 80
        else ("sea cat", Dice(1, 10))
    )
    count = rolled(fight, use.user, "number", number)
    conjure(fight, use.user, TRITONS, shipped_sheet(name), None, use.square, count=count)


def _is_dry(fight: Fight, use: Use) -> Iterator[str]:
    if use.square and not is_watery(fight, use.square):
        yield "They come only in water."


@usable(TRITONS)
def _wind_it(has: Has, it: Profile) -> Iterator[Usable]:
    uses: dict[str, Any] = {
        "per_day": 3 if it.body.is_a("triton") else 1,
        "pool": TRITONS.name,
    }
    panic = Save(Gives("panicked", "8 rounds"), made=Gives("shaken", "3d6 rounds"))
    scares = Does(
        If(all_of(of_kind("aquatic"), witless), panic),
        save="Will partial",
        traits="fear, mind",
        dc=16,
    )
    summoned = all_of(
        of_kind("elemental"), of_kind("water"), lambda _, it: CANNOT_CONJURE in it.flags
    )
    dispel = Do(lambda impact, it: end_effects(impact.fight, it.id, SUMMONED), HARMS)
    yield Usable(_call_the_sea, name="call the sea", aimed="square", hindrances=_is_dry, **uses)
    yield Usable(scares, name="panic the sea", aimed="creatures", feet=500, hostile=True, **uses)
    yield Usable(
        Does(If(summoned, Save(dispel)), save="Will negates", dc=16),
        name="calm the sea",
        aimed="creatures",
        **uses,
    )


BRACELET = Item(
    "bracelet of friends",
    "Each of its four charms calls a willing friend to its wearer’s side.",
    caster_level=15,
    charges=4,
)


def _call_a_friend(fight: Fight, use: Use) -> None:
    relocate(fight, use.targets[0], profile(fight, use.user).space.corner)


def _is_unwilling(fight: Fight, use: Use) -> Iterator[str]:
    it, other = profile(fight, use.user), profile(fight, use.targets[0])
    if other.creature.at is None:
        raise Refused(f"{other} is held back. Place it beside {it}, and take a charge off.")
    if hostile(fight, it.creature, other.creature):
        yield f"{other} is not willing."


usable(BRACELET)(
    lambda has, it: charged(
        has, it, Usable(_call_a_friend, aimed="creature", hindrances=_is_unwilling)
    )
)

OPPOSITION = Item(
    "mirror of opposition",
    "Four times a day, makes a double of whoever looks in it. It goes when either of them falls.",
    caster_level=15,
)


def _mirror(fight: Fight, use: Use) -> None:
    it = profile(fight, use.targets[0])
    side = "doubles" if not hostile(fight, fight.creature(use.user), it.creature) else ""
    sheet = replace(it.remains, id="", of="", name=f"{it.name}’s double")
    tied = Do(
        lambda _, twin: add_effect(fight, Effect(on=twin.id, name=DOUBLE.name, source=it.id)),
        Forecast(),
    )
    conjure(
        fight,
        use.user,
        OPPOSITION,
        sheet,
        None,
        it.space.corner,
        tied,
        *[_on_side(side)] * bool(side),
        alias=alias_after(it.creature, it.name, "{}’s double"),
    )


DOUBLE = Feature("mirror’s double", "It goes when its original falls.", kind="effect")
power_of(OPPOSITION, at_a_foe(_mirror, 30, per_day=4))


@DOUBLE.on(FINISHED, lambda fight, edit: [has for _, has in holders(fight, DOUBLE)])
def _fade(has: Has, fight: Fight, edit: bool) -> None:
    tie = has.effect
    if (
        tie
        and fight.exists(tie.on)
        and (not fight.exists(tie.source) or profile(fight, tie.source).helpless)
    ):
        end_effects(fight, tie.on, SUMMONED)

"""Items that bring a creature."""

from collections.abc import Iterator
from dataclasses import replace as changed
from functools import partial
from typing import Any

from msgspec.structs import replace

from tracker.engine.fight import FINISHED, Fight
from tracker.errors import Refused
from tracker.grid.squares import Square
from tracker.model.effect import Effect, flagged
from tracker.model.record import Id
from tracker.model.sheet import Sheet
from tracker.model.spell import Origin, Spell
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.resolve import FOILS
from tracker.rules.casting.summoning import CANNOT_CONJURE, Summon, shipped_sheet
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.checks import percentile
from tracker.rules.creature.effects import SUMMONED, add_effect, end_effect, end_effects, new_origin
from tracker.rules.creature.holders import holders
from tracker.rules.creature.items import Item, read_entry
from tracker.rules.creature.naming import alias_after
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.sides import hostile
from tracker.rules.creature.supplies import consume, rewrite
from tracker.rules.creature.weapon_changes import item_name
from tracker.rules.features import Feature, Has
from tracker.rules.harm.damage import DIED
from tracker.rules.movement.relocation import relocate
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Lasting
from tracker.rules.vocabulary.steps import Do, Forecast, Step
from tracker.rules.vocabulary.times import DAY, HOUR
from tracker.srd.items.kit import (
    at_a_foe,
    charged,
    count_of,
    note_use,
    power_of,
    seldom,
    serves_as,
    set_count,
    sorts_of,
    uses_within,
)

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


def brought_by(fight: Fight, id: Id, item: Item) -> list[Effect]:
    bonds = fight.filed(Effect, flagged(CANNOT_CONJURE))
    return [e for e in bonds if e.origin and (e.source, e.origin.spell.name) == (id, item.name)]


def one_at_a_time(item: Item, fight: Fight, use: Use) -> Iterator[str]:
    for bond in brought_by(fight, use.user, item)[:1]:
        yield f"{fight.creature(bond.on)} has to go first."


def brings(
    item: Item, name: str, rounds: int | None, *then: Step, count: int = 1, **more: Any
) -> Usable:
    def bring(fight: Fight, use: Use) -> None:
        sheet = shipped_sheet(name.format(use.choice))
        conjure(fight, use.user, item, sheet, rounds, use.square, *then, count=count)

    return Usable(bring, aimed="square", **{"feet": 30, **more})


def on_side(side: str) -> Step:
    return Do(lambda impact, it: impact.fight.update(it.id, side=side), Forecast())


@usable(GEM)
def _crush(has: Has, it: Profile) -> Usable:
    power = brings(
        GEM, "large {} elemental", GEM.caster_level, feet=50, choices=sorts_of(has, _ELEMENTS)
    )
    return changed(power, stock=has.copies, uses_up=lambda f, _: consume(f, it.id, has.printed))


@usable(BAG)
def _draw(has: Has, it: Profile) -> Usable:
    def draw(fight: Fight, use: Use) -> None:
        for bond in brought_by(fight, it.id, BAG):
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
        "hindrances": partial(one_at_a_time, _vessel),
    }
    power_of(
        _vessel,
        brings(_vessel, f"{{}} {_element} elemental", _level, cost=Cost.FULL_ROUND, **_more),
    )

DJINNI = Item(
    "ring of djinni calling",
    "Once a day, calls a djinni for an hour. It is worthless once the djinni is slain.",
    caster_level=17,
)
_OF_THE_RING = Lasting("servant of the ring", dispellable=False)
power_of(DJINNI, brings(DJINNI, "djinni", HOUR, _OF_THE_RING, per_day=1))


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
_SNAKE = brings(
    PYTHON,
    "giant constrictor snake",
    None,
    _OF_THE_ROD,
    hindrances=partial(one_at_a_time, PYTHON),
)


@usable(PYTHON)
def _throw_down(has: Has, it: Profile) -> Iterator[Usable]:
    if "good" in it.kinds:
        yield changed(_SNAKE, stock=0 if uses_within(it, PYTHON.name) else None)


@PYTHON.on(FOILS, of_attacker)
def _is_a_snake(has: Has, fight: Fight, attack: Attack) -> str:
    away = item_name(attack.weapon.name) == _STAFF and brought_by(fight, attack.attacker, PYTHON)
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
            mad = [on_side("mad efreeti")] * (luck <= 10)
            conjure(fight, it.id, BOTTLE, shipped_sheet("efreeti"), 100, use.square, *mad)

    return Usable(uncork, per_day=1, aimed="square", feet=30)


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
    return brings(
        ROBE,
        "{}",
        None,
        on_side("undead"),
        feet=5,
        choices=left,
        uses_up=take,
        stock=None if left else 0,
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
        *[on_side(side)] * bool(side),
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

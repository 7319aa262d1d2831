"""Items that are turned on foes: necklaces, gems, masks, helms and towers."""

import re
from collections.abc import Iterator
from functools import partial

from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.engine.wording import listed
from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice
from tracker.model.record import Id
from tracker.model.spell import Aim
from tracker.rules.attacks.does import Does, begin
from tracker.rules.attacks.resolve import touch
from tracker.rules.attacks.riders import rolled
from tracker.rules.casting.stored_spells import STORED, Stored
from tracker.rules.casting.templates import Template, lay
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.casting.zone_walls import Path, WallZone, box
from tracker.rules.creature.checks import ability_check, log_outcome, meets, succeeds
from tracker.rules.creature.effects import knock_down
from tracker.rules.creature.items import Item, read_entry, written_with
from tracker.rules.creature.profile import Profile, mine, own, profile
from tracker.rules.creature.stacking import difficulty, stack
from tracker.rules.creature.supplies import change_one, consume
from tracker.rules.creature.weapons import is_held, touch_attack
from tracker.rules.features import Has
from tracker.rules.harm.damage import INCOMING, Blow, Damage, Defence, deal
from tracker.rules.harm.objects import Sturdy
from tracker.rules.harm.saves import SAVE_ROLLED, Peril, Saving, resists
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.on_weapon import OnWeapon
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.wounds import Harm
from tracker.srd.items.kit import (
    all_round,
    at_a_foe,
    charged,
    count_of,
    over,
    power_of,
    release,
    set_count,
    unaided,
)
from tracker.srd.items.worn import giving

_SPHERES = {
    "i": "5 3 3",
    "ii": "6 4 4 2 2",
    "iii": "7 5 5 3 3 3 3",
    "iv": "8 6 6 4 4 2 2 2 2",
    "v": "9 7 7 5 5 3 3",
    "vi": "10 8 8 6 6 4 4 4 4",
    "vii": "10 9 9 7 7 5 5 3 3",
}
NECKLACE = Item(
    "necklace of fireballs",
    "Each sphere is a fireball (Reflex DC 14), thrown up to 70 feet. Give its type, or its dice. "
    "When its wearer fails a save against fire, it saves at +7 or all of it explodes.",
    caster_level=10,
    matches=lambda name: name.startswith("necklace of fireballs"),
    offered=tuple(f"necklace of fireballs (type {each.upper()})" for each in _SPHERES),
)


def _dice_on(has: Has) -> list[str]:
    kind = next(iter(written_with(has, _SPHERES)), "i")
    dice = re.findall(r"(\d{1,2})d6", has.printed)
    return dice or ([] if written_with(has, ["empty"]) else _SPHERES[kind].split())


def _fireball(count: str) -> Does:
    return Does(Save(Harm(f"{count}d6 fire")), save="Reflex half", traits="fire", dc=14)


def _burst_round(fight: Fight, id: Id, does: Does, name: str) -> None:
    it = profile(fight, id)
    impact = begin(fight, does.origin(it, name, None))
    impact.area = True
    caught = lay(fight, Template("spread", 20, centred=True), Aim(), it).caught
    does.step.apply(impact, [each.id for each in caught])


@NECKLACE.on(SAVE_ROLLED, own)
def _catch_fire(has: Has, fight: Fight, id: Id, saving: Saving) -> None:
    if saving.made or "fire" not in saving.peril.kinds or not (dice := _dice_on(has)):
        return
    bonus = partial(stack, "Item save", [Modifier(7, has.title)])
    if not succeeds(
        fight.roll(Ask(id, "necklace’s save", bonus=bonus, against=lambda: saving.peril.dc))
    ):
        fight.log("{}’s necklace explodes.", fight.creature(id))
        consume(fight, id, has.printed)
        for count in dice:
            _burst_round(fight, id, _fireball(count), "fireball")


@usable(NECKLACE)
def _spheres(has: Has, it: Profile) -> Iterator[Usable]:
    entry, dice = read_entry(has.printed)._replace(name=NECKLACE.name), _dice_on(has)

    def detach(count: str, fight: Fight, use: Use) -> None:
        rest = list(dice)
        rest.remove(count)
        notes = tuple(f"{each}d6" for each in rest) or ("empty",)
        change_one(fight, it.id, has.printed, entry._replace(notes=notes))

    for count in dict.fromkeys(dice):
        yield Usable(
            _fireball(count),
            name=f"{count}d6 fireball",
            stock=dice.count(count),
            uses_up=partial(detach, count),
            aimed="area",
            template=Template("spread", 20),
            feet=70,
            hostile=True,
        )


GEM = Item(
    "gem of brightness",
    "Blinds for 1d4 rounds (Fortitude DC 14): a ray for 1 charge, or a 30-foot cone for 5.",
    caster_level=6,
    charges=50,
)


@usable(GEM)
def _glare(has: Has, it: Profile) -> Iterator[Usable]:
    blinds = partial(
        Does, Save(Gives("blinded")), save="Fortitude negates", lasts="1d4 rounds", dc=14
    )
    ray = blinds(attack="ranged touch")
    yield charged(has, it, at_a_foe(ray, 50, name="gem's ray"))
    yield charged(has, it, over(blinds(), Template("cone", 30), name="gem's flash"), 5)


def _loose_the_mask(fight: Fight, use: Use) -> None:
    it = profile(fight, use.user)
    attack = unaided(it, use.targets[0], touch_attack(it, ranged=True), it.bab)
    if touch(fight, attack, "sends a skull at"):
        release(fight, it.id, "finger of death", 13, Aim((attack.target,)), 20)


power_of(
    Item(
        "mask of the skull",
        "Once a day it flies 50 feet, and its touch is a finger of death (DC 20).",
        caster_level=13,
    ),
    at_a_foe(_loose_the_mask, 50, per_day=1),
)


def _geyser(fight: Fight, use: Use) -> None:
    braced, dc = partial(ability_check, profile(fight, use.user), "str"), partial(difficulty, 12)
    result = fight.roll(Ask(use.user, "Strength check", bonus=braced, against=dc))
    log_outcome(fight, result, meets(result))
    deal(
        fight,
        use.targets[0],
        [Damage(rolled(fight, use.user, "geyser", Dice(1, 4)))],
        source=use.user,
    )
    if not meets(result):
        knock_down(fight, use.user)


power_of(
    Item(
        "decanter of endless water",
        "Its geyser deals 1d4 within 20 feet, and fells a holder who fails a DC 12 Strength check.",
        caster_level=9,
    ),
    at_a_foe(_geyser, 20),
)


class _Tower(WallZone):
    def path(self, impact: Impact) -> Path:
        left, top = min(impact.squares)
        return box(left, top, 4)

    def once(self, impact: Impact) -> None:
        if impact.squares:
            super().once(impact)


_TOWER = _Tower(
    0,
    name="instant fortress",
    blocks="wall",
    height=30,
    dispellable=False,
    sturdy=lambda _: Sturdy(100, 20),
    look="iron",
)
FORTRESS = Item(
    "instant fortress",
    "Grows into a tower 20 feet square, and deals 10d10 to those caught (Reflex DC 19 half).",
    caster_level=13,
    left="Its door, arrow slits and battlement, and moving those caught out of it.",
)
power_of(
    FORTRESS,
    over(
        Does(_TOWER, Save(Harm("10d10")), save="Reflex half", dc=19),
        Template("square", 20),
        feet=30,
    ),
)

_JEWELS = {
    "prismatic spray": ("diamonds", 10),
    "wall of fire": ("rubies", 20),
    "fireball": ("fire opals", 30),
    "daylight": ("opals", 40),
}
HELM = Item(
    "helm of brilliance",
    "Each jewel casts its spell once (DC 20). It resists fire 30, deals 1d6 a round to undead "
    "within 30 feet, and makes a weapon flaming. Fire that gets through sets it off (Will DC 15).",
    caster_level=13,
    modifiers=giving("resist fire 30"),
    left="The spells of its jewels when it is set off.",
)
power_of(
    HELM,
    Usable(
        Does(OnWeapon(grants=("flaming",), suits=is_held, wanted="weapon")), name="flaming weapon"
    ),
)


@HELM.on(STORED, mine)
def _jewels(has: Has, it: Profile) -> Iterator[Stored]:
    for spell, (jewels, new) in _JEWELS.items():
        left, entry = count_of(has.printed, jewels, new), read_entry(has.printed)
        spend = partial(
            set_count, id=it.id, entry=entry, printed=has.printed, things=jewels, count=left - 1
        )
        yield Stored(
            spell, HELM.name, "item", caster_level=13, dc=20, left=left, spend=spend, in_item=True
        )


@HELM.on(TURN_BEGINS, own, TurnStart.AFFLICTIONS)
def _shine(has: Has, fight: Fight, id: Id) -> None:
    it = profile(fight, id)
    for other in lay(fight, all_round(30), Aim(), it).caught if it.creature.at else ():
        if other.type == "undead" and other.id != id:
            deal(fight, other.id, [Damage(rolled(fight, "", HELM.name, Dice(1, 6)))], source=id)


@HELM.on(INCOMING, own, Defence.SHARING)
def _overload(has: Has, fight: Fight, id: Id, blow: Blow) -> None:
    burnt = any(part.amount and {"fire", "spell"} <= set(part.traits) for part in blow.parts)
    if burnt and not resists(fight, id, Peril("the helm’s overload", "will", difficulty(15))):
        fight.log("{}’s helm explodes.", fight.creature(id))
        consume(fight, id, has.printed)
        left = (f"{count_of(has.printed, *each)} {each[0]}" for each in list(_JEWELS.values())[:3])
        fight.log(
            "Left to the GM: the spells of its {} go off.", listed(list(left), "and"), secret=True
        )

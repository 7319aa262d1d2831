"""Rods, but for those of metamagic, of wonder, and those that are weapons."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from tracker.engine.fight import Fight
from tracker.engine.wording import counted
from tracker.errors import Refused
from tracker.model.record import Id
from tracker.model.spell import Aim
from tracker.model.zone import SpellArea
from tracker.rules.attacks.does import Does
from tracker.rules.casting.cast import Cast
from tracker.rules.casting.delivery import WARDS, singles_out
from tracker.rules.casting.dispelling import magic_items, make_dormant
from tracker.rules.casting.lost_spells import regain
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.casting.zones import end_zone
from tracker.rules.creature.items import Item, read_entry
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.sides import hostile
from tracker.rules.creature.supplies import consume
from tracker.rules.creature.weapon_changes import item_name
from tracker.rules.creature.worn_armor import pieces_of
from tracker.rules.features import Has
from tracker.rules.harm.saves import Peril, resists
from tracker.rules.space.perception import SENSES, Look, Sense, of_viewer
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import Cost, turn_of
from tracker.rules.vocabulary.figures import traits_of
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Lasting
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, All, Do, If
from tracker.rules.vocabulary.who import of_kind
from tracker.rules.vocabulary.wounds import Harm
from tracker.srd.abilities.kit.steps import AsSpell
from tracker.srd.items.kit import (
    all_round,
    at_a_foe,
    charged,
    count_of,
    over,
    power_of,
    release,
    set_count,
)

ABSORPTION = Item(
    "rod of absorption",
    "Soaks up rays and spells that single out its bearer, for a charge a level. Using it just "
    "after casting pays for that spell with the levels that it has stored.",
    caster_level=15,
    charges=50,
)


@ABSORPTION.on(WARDS, own)
def _soak_up(has: Has, fight: Fight, id: Id, impact: Impact) -> str:
    origin, entry = impact.origin, read_entry(has.printed)
    single = singles_out(impact) or (impact.traits.attack == "ranged" and not impact.area)
    aimed = origin.kind == "spell" and single and not origin.spell.missiles
    if not (
        aimed and impact.is_foe(profile(fight, id)) and max(1, origin.level) <= entry.charges_left
    ):
        return ""
    fuller = entry._replace(charges=entry.charges_left - origin.level)
    set_count(
        fight, id, fuller, has.printed, "stored", count_of(has.printed, "stored") + origin.level
    )
    return has.title


@usable(ABSORPTION, Cost.FREE)
def _draw_on_it(has: Has, it: Profile) -> Iterator[Usable]:
    stored, last = count_of(has.printed, "stored"), it.creature.used[-2:]
    last = last if last and last[-1].startswith("prepared ") else last[-1:]
    slot = re.search(r"slot (\d)$", last[0]) if last else None

    def hindrances(fight: Fight, use: Use) -> Iterator[str]:
        if not slot:
            raise Refused(f"{it} has not just cast a spell.")
        if Cast.verb not in turn_of(fight, it.id).done:
            yield f"{it} has not just cast a spell."
        if int(slot[1]) > stored:
            yield f"The rod holds only {counted(stored, 'level')}."

    def pay(fight: Fight, use: Use) -> None:
        left = max(0, stored - int(slot[1] if slot else 0))
        set_count(fight, it.id, read_entry(has.printed), has.printed, "stored", left)
        for each in last:
            regain(fight, it, each)

    if stored:
        yield Usable(pay, hindrances=hindrances)


def _magic_of(it: Profile, sort: str) -> str:
    """Its strongest magic item of a sort, if it has any."""
    arms = {item_name(each.name) for each in it.weapons}
    worn = {each.name for each in pieces_of(it.wears)}
    items = magic_items(it)
    fitting = (
        n for n in items if sort == ("weapon" if n in arms else "armor" if n in worn else "other")
    )
    return max(fitting, key=items.__getitem__, default="")


def _has_none(fight: Fight, use: Use) -> Iterator[str]:
    if not _magic_of(foe := profile(fight, use.targets[0]), use.choice):
        yield f"{foe} has no magic item of that sort."


def _drain(impact: Impact, it: Profile) -> None:
    item, peril = _magic_of(it, impact.origin.choice), Peril("the rod", "will", impact.origin.dc)
    if item and not resists(impact.fight, it.id, peril):
        make_dormant(impact, it.id, item, None)
        rods = (h.printed for h in own(impact.fight, impact.roller) if h.feature is CANCELLATION)
        consume(impact.fight, impact.roller, next(rods, ""))


def _negate(impact: Impact, it: Profile) -> None:
    if item := _magic_of(it, impact.origin.choice):
        aim = Aim((it.id,))
        release(impact.fight, impact.roller, "greater dispel magic", 15, aim, choice=item)


_ON_AN_ITEM: dict[str, Any] = {
    "choices": ("weapon", "armor", "other"),
    "usual": "weapon",
    "hindrances": _has_none,
}
CANCELLATION = Item(
    "rod of cancellation",
    "A touch drains a foe’s strongest weapon, armor or other item for good (Will DC 23), once.",
    caster_level=17,
)
power_of(
    CANCELLATION, at_a_foe(Does(Do(_drain, HARMS), attack="melee touch", dc=23), 5, **_ON_AN_ITEM)
)
power_of(
    Item(
        "rod of negation",
        "Three times a day, a ray dispels a foe’s strongest weapon, armor or other item at +15.",
        caster_level=15,
    ),
    at_a_foe(Does(Do(_negate, HARMS), attack="ranged touch"), 250, per_day=3, **_ON_AN_ITEM),
)

SEEKS = Lasting("enemy detection")
power_of(
    Item(
        "rod of enemy detection",
        "Three times a day, for 10 minutes, gives the square of each foe within 60 feet.",
        caster_level=10,
    ),
    Usable(Does(SEEKS, lasts="10 minutes"), per_day=3),
)


@SEEKS.on(SENSES, of_viewer)
def _point_the_way(has: Has, fight: Fight, look: Look) -> Iterator[Sense]:
    if look.feet <= 60 and hostile(fight, look.viewer.creature, look.other.creature):
        yield Sense(has.title, locates=True, through_walls=True)


def _put_out(fight: Fight, use: Use) -> None:
    for area in fight.all(SpellArea):
        if use.square in area.squares and "fire" in traits_of(area.origin.spell).words:
            end_zone(fight, area)


_TEN_CHARGES: dict[str, Any] = {"per_day": 10, "pool": "rod of flame extinguishing"}
power_of(
    Item(
        "rod of flame extinguishing",
        "Of 10 charges a day, 2 put out a fire spell, and 3 deal 6d6 to a fire creature by touch.",
        caster_level=12,
    ),
    Usable(
        _put_out,
        name="extinguish a fire",
        aimed="square",
        feet=5,
        spends=lambda _: 2,
        **_TEN_CHARGES,
    ),
    at_a_foe(
        Does(If(of_kind("fire"), Harm("6d6")), attack="melee touch"),
        5,
        name="extinguish a creature",
        spends=lambda _: 3,
        **_TEN_CHARGES,
    ),
)


class _UpTo300(All):
    def apply(self, impact: Impact, ids: list[Id]) -> None:
        user = profile(impact.fight, impact.roller)
        foes = (it for id in ids if impact.is_foe(it := profile(impact.fight, id)))
        ranked = sorted(foes, key=lambda it: distance(user, it))
        totals = accumulate(it.hit_dice for it in ranked)
        super().apply(impact, [it.id for it, n in zip(ranked, totals, strict=True) if n <= 300])


_RULED = AsSpell("dominate monster", "10 minutes")
_RULES = If(lambda _, it: (it.score("int") or 0) >= 12, Save(_RULED), otherwise=_RULED)
RULERSHIP = Item(
    "rod of rulership",
    "The nearest 300 Hit Dice of foes within 120 feet obey for 10 minutes a charge. "
    "From Intelligence 12 they save (DC 16).",
    caster_level=20,
    charges=50,
    left="A command against their nature breaks it.",
)
_RULE = over(
    Does(_UpTo300(_RULES), save="Will negates", traits="mind, compulsion", dc=16), all_round(120)
)
usable(RULERSHIP)(lambda has, it: charged(has, it, _RULE))

"""Items that are turned on foes: necklaces, horns, gems, pipes and bands."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from tracker.engine.fight import Fight
from tracker.model.dice import Dice
from tracker.rules.attacks.does import Does
from tracker.rules.attacks.riders import rolled
from tracker.rules.casting.stored_spells import count_use
from tracker.rules.casting.templates import Template
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.checks import percentile
from tracker.rules.creature.items import Item, degree_of, read_entry
from tracker.rules.creature.profile import Profile
from tracker.rules.creature.supplies import change_one, consume, spend_charges
from tracker.rules.features import Has
from tracker.rules.harm.damage import Damage, deal
from tracker.rules.vocabulary.lasting import Escape, Gives, Lasting
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import If
from tracker.rules.vocabulary.who import up_to_hit_dice
from tracker.rules.vocabulary.wounds import Harm
from tracker.srd.items.activated import power_of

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
    "Each sphere is a fireball (Reflex DC 14), thrown up to 70 feet. Give its type, or its dice.",
    caster_level=10,
    matches=lambda name: name.startswith("necklace of fireballs"),
    offered=tuple(f"necklace of fireballs (type {each.upper()})" for each in _SPHERES),
    left="When its wearer fails a save against magic fire, it saves at +7 or all of it explodes.",
)


@usable(NECKLACE)
def _spheres(has: Has, it: Profile) -> Iterator[Usable]:
    entry = read_entry(has.printed)._replace(name=NECKLACE.name)
    kind = re.search(r"\b(vi{0,2}|iv|i{1,3})\b", has.printed.lower())
    dice = re.findall(r"(\d{1,2})d6", has.printed)
    dice = dice or ([] if "empty" in entry.notes else _SPHERES[kind[1] if kind else "i"].split())

    def detach(count: str, fight: Fight, use: Use) -> None:
        rest = list(dice)
        rest.remove(count)
        notes = tuple(f"{each}d6" for each in rest) or ("empty",)
        change_one(fight, it.id, has.printed, entry._replace(notes=notes))

    for count in dict.fromkeys(dice):
        yield Usable(
            Does(Save(Harm(f"{count}d6 fire")), save="Reflex half", traits="fire", dc=14),
            name=f"{count}d6 fireball",
            stock=dice.count(count),
            uses_up=partial(detach, count),
            aimed="area",
            template=Template("spread", 20),
            feet=70,
            hostile=True,
        )


def _cone(does: Does, feet: int, **more: Any) -> Usable:
    return Usable(does, aimed="area", template=Template("cone", feet), hostile=True, **more)


HORN = Item(
    "horn of blasting",
    "A 40-foot cone of 5d6 sonic that deafens, or of 10d6 that also stuns if it is greater. Each "
    "further blast in a day has 20% more chance to burst on its user.",
    caster_level=7,
    offered=("horn of blasting", "greater horn of blasting"),
    left="Its greater damage to crystal.",
)
_BLAST = Save(Harm("5d6 sonic"), Gives("deafened", "2d6 rounds"))
_GREATER_BLAST = Save(
    Harm("10d6 sonic"), Gives("deafened", "4d6 rounds"), Gives("stunned", "1 round")
)


@usable(HORN)
def _blast(has: Has, it: Profile) -> Usable:
    def strain(fight: Fight, use: Use) -> None:
        chance = 20 * it.creature.used.count(HORN.name)
        count_use(fight, it.id, HORN.name)
        if chance and percentile(fight, it.id, "the horn’s strain") <= chance:
            fight.log("{}’s horn bursts.", it.creature)
            consume(fight, it.id, has.printed)
            deal(fight, it.id, [Damage(rolled(fight, "", "the horn", Dice(10, 6)))])

    step, dc = (_GREATER_BLAST, 19) if degree_of(has) == "greater" else (_BLAST, 16)
    return _cone(Does(step, save="Fortitude half", traits="sonic", dc=dc), 40, uses_up=strain)


GEM = Item(
    "gem of brightness",
    "Blinds for 1d4 rounds (Fortitude DC 14): a ray for 1 charge, or a 30-foot cone for 5.",
    caster_level=6,
    charges=50,
)


@usable(GEM)
def _glare(has: Has, it: Profile) -> Iterator[Usable]:
    def charged(cost: int) -> dict[str, Any]:
        stock = read_entry(has.printed).charges_left // cost
        return {"stock": stock, "uses_up": lambda f, u: spend_charges(f, it.id, has.printed, cost)}

    blinds = partial(
        Does, Save(Gives("blinded")), save="Fortitude negates", lasts="1d4 rounds", dc=14
    )
    ray = blinds(attack="ranged touch")
    yield Usable(ray, name="gem's ray", aimed="creature", feet=50, hostile=True, **charged(1))
    yield _cone(blinds(), 30, name="gem's flash", **charged(5))


_HAUNTS = If(up_to_hit_dice(5), Save(Gives("frightened")))
power_of(
    Item(
        "pipes of haunting",
        "Twice a day, frightens those of up to 5 HD within 30 feet for 4 rounds (Will DC 13).",
        caster_level=4,
        left="The piper’s DC 15 Perform check.",
    ),
    Usable(
        Does(_HAUNTS, save="Will negates", traits="fear, mind, sonic", lasts="4 rounds", dc=13),
        per_day=2,
        aimed="area",
        template=Template("spread", 30, centred=True),
        hostile=True,
    ),
)
power_of(
    Item(
        "rope of entanglement",
        "Entangles a foe within 20 feet. A DC 20 check breaks free.",
        caster_level=12,
        left="Cutting the rope (AC 22, hardness 10, 12 hp), and freeing one foe to take another.",
    ),
    Usable(
        Does(Lasting("roped", "entangled", escape=Escape(20, 20))),
        aimed="creature",
        feet=20,
        hostile=True,
    ),
)
_BANDS = Lasting("in iron bands", "immobile", escape=Escape(30, 30))
power_of(
    Item(
        "iron bands of binding",
        "Once a day, a ranged touch holds a Large or smaller foe fast. A DC 30 check frees it.",
        caster_level=13,
    ),
    Usable(
        Does(If(lambda impact, it: it.size_rank < 2, _BANDS), attack="ranged touch"),
        per_day=1,
        aimed="creature",
        hostile=True,
    ),
)

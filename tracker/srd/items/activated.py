"""Rings, rods and wondrous items that take an action or a word to use."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.model.dice import Dice
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.spell import Aim, Origin
from tracker.rules.attacks.attack import Attack, of_target
from tracker.rules.attacks.bonuses import CONCEALMENT
from tracker.rules.attacks.does import Does
from tracker.rules.attacks.riders import rolled
from tracker.rules.casting.behaviour import behaviour_of
from tracker.rules.casting.casters import spell_level
from tracker.rules.casting.delivery import WARDS
from tracker.rules.casting.item_spells import made_at, shipped_spell
from tracker.rules.casting.repertoire import GIFTS, Gift, regain
from tracker.rules.casting.resolution import take_effect
from tracker.rules.casting.stored_spells import count_use, read_listed
from tracker.rules.casting.templates import Template
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.checks import percentile
from tracker.rules.creature.effects import (
    add_effect,
    end_effects,
    end_openly,
    new_origin,
    rounds_left,
)
from tracker.rules.creature.items import Item, degree_of, read_entry
from tracker.rules.creature.left_to_gm import LEFT_TO_GM
from tracker.rules.creature.profile import Profile, mine, own
from tracker.rules.creature.supplies import change_one, consume, spend_charges
from tracker.rules.creature.weapons import is_held
from tracker.rules.features import Feature, Has
from tracker.rules.harm.damage import Damage, deal
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Escape, Gives, Lasting, use_up
from tracker.rules.vocabulary.metamagic import METAMAGIC
from tracker.rules.vocabulary.on_weapon import OnWeapon
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import Choice, If
from tracker.rules.vocabulary.who import up_to_hit_dice
from tracker.rules.vocabulary.wounds import DISEASE, POISON, Cure, Harm
from tracker.srd.items.alchemy import used_up
from tracker.srd.items.spell_holders import casts

_READY = "metamagic rod ready"
_RODS = "empower|enlarge|extend|maximize|quicken|silent"


def _casting(
    name: str,
    level: int,
    spells: dict[str, int | None],
    own: bool = False,
    dc: int = 0,
    **more: Any,
) -> None:
    uses = (f"{spell} {f'{n}/day' if n else 'at will'}" for spell, n in spells.items())
    item = Item(name, f"Casts {', '.join(uses)}.", caster_level=level, **more)
    casts(item, level, spells, own=own, dc=dc)


_casting("ring of invisibility", 3, {"invisibility": None}, own=True)
_casting("ring of blinking", 7, {"blink": None}, own=True)
_casting("ring of animal friendship", 3, {"charm animal": None})
_casting("ring of spell turning", 13, {"spell turning": 3}, own=True, left="It turns nine levels.")
_casting("ring of telekinesis", 9, {"telekinesis": None})
_casting("ring of water walking", 9, {"water walk": None}, own=True)
_casting("ring of friend shield", 10, {"shield other": None}, left="Only on its mate’s wearer.")
_casting("winged boots", 5, {"fly": 3}, own=True)
_casting("boots of levitation", 3, {"levitate": None}, own=True)
_casting("boots of teleportation", 9, {"teleport": 3})
_casting("helm of teleportation", 9, {"teleport": 3})
_casting("cape of the mountebank", 9, {"dimension door": 1})
_casting("eyes of charming", 7, {"charm person": None}, dc=16)
_casting("eyes of doom", 11, {"doom": None}, dc=11, left="Fear, as a gaze, once a week.")
_casting("gauntlet of rust", 7, {"rusting grasp": 1}, left="Its wearer’s gear never rusts.")
_casting("gem of seeing", 10, {"true seeing": 3}, own=True)
_casting("hand of glory", 5, {"daylight": 1, "see invisibility": 1})
_casting("helm of telepathy", 5, {"suggestion": 1, "detect thoughts": None})
_casting("scabbard of keen edges", 5, {"keen edge": 3})
_casting("wind fan", 5, {"gust of wind": 1})
_casting("lantern of revealing", 5, {"invisibility purge": None})
_casting("mask of the skull", 13, {"finger of death": 1}, dc=20, left="Its touch attack, first.")
_casting(
    "cloak of arachnida", 6, {"web": 1}, grants=("spider climb",), left="No web holds its wearer."
)
_casting(
    "circlet of blasting",
    6,
    {"searing light": 1},
    offered=("minor circlet of blasting",),
    left="A major one deals 40 in place of 3d8.",
)
_casting(
    "strand of prayer beads",
    5,
    {"bless": 1, "cure serious wounds": 1},
    offered=("lesser strand of prayer beads",),
    left="Beads other than those of blessing and healing, and healing’s other spells.",
)


def by_the_round(has: Has, it: Profile, name: str, rounds: int, cost: Cost) -> Usable:
    """A spell on its bearer for some rounds a day. Stopping it keeps those that are left."""
    title, spell = has.title.lower(), shipped_spell(name)
    left = rounds - it.creature.used.count(title)
    running = [
        e for e in it.effects if e.origin and (e.origin.kind, e.origin.spell) == ("item", spell)
    ]
    assert spell

    def start(fight: Fight, use: Use) -> None:
        level = getattr(has.feature, "caster_level", 5)
        origin = new_origin(fight, Origin(spell, it.id, made_at(spell)[0], level, kind="item"))
        take_effect(
            Impact(fight, origin, max(1, left), aim=Aim((it.id,))), behaviour_of(origin), [it.id]
        )

    def stop(fight: Fight, use: Use) -> None:
        effect = running[0]
        unused = min(rounds - 1, rounds_left(fight, effect.ends)) if effect.ends else 0
        others = (each for each in fight.creature(it.id).used if each != title)
        fight.update(it.id, used=(*others, *[title] * (rounds - unused)))
        end_openly(fight, effect)

    if running:
        return Usable(stop, name=f"stop {title}", cost=Cost.FREE)
    return Usable(start, cost=cost, per_day=rounds, spends=lambda use: left)


SPEED = Item("boots of speed", "Haste as a free action, for 10 rounds a day.", caster_level=10)
usable(SPEED)(partial(by_the_round, name="haste", rounds=10, cost=Cost.FREE))
ETHEREAL = Item("cloak of etherealness", "Ethereal for 100 rounds a day.", caster_level=15)
usable(ETHEREAL)(partial(by_the_round, name="ethereal jaunt", rounds=100, cost=Cost.STANDARD))
DISPLACING = Item(
    "cloak of displacement",
    "A minor one gives a 20% miss chance. A major one gives displacement for 15 rounds a day.",
    caster_level=7,
    offered=("minor cloak of displacement", "major cloak of displacement"),
)


@usable(DISPLACING)
def _displace(has: Has, it: Profile) -> Iterator[Usable]:
    if degree_of(has) == "major":
        yield by_the_round(has, it, "displacement", 15, Cost.STANDARD)


@DISPLACING.on(CONCEALMENT, of_target)
def _shimmer(has: Has, fight: Fight, attack: Attack) -> tuple[int, str]:
    seen = any(each.key == "true seeing" for each in own(fight, attack.attacker))
    return (0, "") if seen or degree_of(has) == "major" else (20, has.title)


PEARL = Item(
    "pearl of power",
    "Once a day, brings back a cast spell of the level that is written with it.",
    caster_level=17,
    offered=("pearl of power (1st)", "pearl of power (2nd)", "pearl of power (3rd)"),
)


@usable(PEARL)
def _recall(has: Has, it: Profile) -> Usable:
    written = re.search(
        r"\d", " ".join((*read_entry(has.printed).notes, read_entry(has.printed).name))
    )
    level, spent = int(written[0]) if written else 1, dict[str, str]()
    for use in it.creature.used:
        name = use.removeprefix("prepared ")
        spell = shipped_spell(name) if name != use else None
        if spell and spell_level(it, spell) == level and not read_listed(name).metamagic:
            spent[name] = use
    slots = [use for use in it.creature.used if use.endswith(f"slot {level}")]

    def recall(fight: Fight, use: Use) -> None:
        if not (spent or slots):
            raise Refused(f"{it} has cast no spell of level {level} today.")
        for each in (*([spent[use.choice]] if spent else ()), *slots[-1:]):
            regain(fight, it, each)

    return Usable(recall, name=f"pearl of power {level}", per_day=has.copies, choices=tuple(spent))


ROD = Item(
    "metamagic rod",
    "Three times a day, the next spell has its metamagic in the usual slot. A lesser one takes "
    "spells up to 3rd level, a plain one 6th and a greater one 9th.",
    caster_level=17,
    matches=lambda name: re.search(r"\brod\b", name) and re.search(f"{_RODS}|metamagic", name),
    offered=tuple(
        f"{degree}metamagic rod of {word}"
        for degree in ("lesser ", "", "greater ")
        for word in _RODS.split("|")
    ),
)


def _rod(has: Has) -> tuple[str, str]:
    """Its metamagic, and the name under which it is used."""
    word = re.search(_RODS, has.printed.lower())
    return (word[0], f"{degree_of(has)} rod of {word[0]}".strip()) if word else ("", "")


@ROD.on(LEFT_TO_GM, mine)
def _of_no_metamagic(has: Has, it: Profile) -> list[str]:
    return [] if _rod(has)[0] else [has.printed]


@usable(ROD, Cost.FREE)
def _ready(has: Has, it: Profile) -> Iterator[Usable]:
    word, name = _rod(has)
    ready = any(_READY in each.flags and each.name == name for each in it.effects)

    def switch(fight: Fight, use: Use) -> None:
        for effect in (each for each in it.effects if _READY in each.flags):
            fight.remove(effect.id)
        if not ready:
            add_effect(fight, Effect(on=it.id, name=name, flags=(_READY,), secret=True))

    if word in METAMAGIC:
        left = max(0, 3 * has.copies - it.creature.used.count(name))
        yield Usable(switch, name=f"put away {name}" if ready else name, stock=left)


@ROD.on(GIFTS, mine)
def _gift(has: Has, it: Profile) -> Gift | None:
    word, name = _rod(has)

    def spend(fight: Fight) -> None:
        count_use(fight, it.id, name)
        end_effects(fight, it.id, name)

    highest = {"lesser": 3, "greater": 9}.get(degree_of(has), 6)
    return Gift(word, highest, spend) if name and it.flags.get(_READY) == name else None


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


def power_of(item: Feature, power: Usable) -> None:
    """Declare an item's one power, which is the same in any hands."""
    usable(item)(lambda has, it: power)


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
used_up(
    Item(
        "bead of force",
        "Thrown up to 60 feet, it deals 5d6 force within 10 feet.",
        caster_level=10,
        left="The sphere that encloses those who fail a DC 16 Reflex save, for 10 minutes.",
    ),
    Usable(
        Does(Harm("5d6 force")), aimed="area", template=Template("burst", 10), feet=60, hostile=True
    ),
)
used_up(
    Item(
        "dust of disappearance",
        "Greater invisibility for 2d6 rounds.",
        caster_level=7,
        left="Not even magic sees through it.",
    ),
    Usable(Does(Gives("invisible"), lasts="2d6 rounds"), aimed="creature", feet=5),
)
_SALVE = Choice(
    {
        "wounds": Harm("1d8+5 healing"),
        "poison": Cure(effects=(POISON,)),
        "disease": Cure(effects=(DISEASE,)),
    }
)
OINTMENT = Item(
    "restorative ointment",
    "Each of five applications heals 1d8+5, or ends a poison or a disease.",
    caster_level=5,
    charges=5,
)


@usable(OINTMENT)
def _anoint(has: Has, it: Profile) -> Usable:
    return Usable(
        Does(_SALVE),
        stock=read_entry(has.printed).charges_left,
        uses_up=lambda fight, use: spend_charges(fight, it.id, has.printed),
        aimed="creature",
        feet=5,
        choices=tuple(_SALVE.options),
        provokes=True,
    )


_SHEEN = OnWeapon(grants=("silver",), suits=is_held, wanted="weapon", shots=20)
used_up(
    Item("silversheen", "Makes a weapon silver for an hour.", caster_level=5),
    Usable(Does(_SHEEN, lasts="1 hour")),
)

BREATH = Feature("fire breath", "Spits 4d6 fire at a foe in 25 feet (Reflex DC 13).", kind="effect")
used_up(
    Item("elixir of fire breath", "Three gouts of 4d6 fire within the hour.", caster_level=11),
    Usable(Does(Gives(name=BREATH.name, amount=3), lasts="1 hour"), provokes=True),
)


@usable(BREATH)
def _spit(has: Has, it: Profile) -> Iterator[Usable]:
    flame = Does(Save(Harm("4d6 fire")), save="Reflex half", traits="fire", dc=13)
    if effect := has.effect:
        yield Usable(
            flame,
            stock=effect.amount,
            uses_up=lambda fight, use: use_up(fight, effect),
            aimed="creature",
            feet=25,
            hostile=True,
        )


BROOCH = Item(
    "brooch of shielding", "Absorbs 101 points of magic missiles.", caster_level=1, charges=101
)


@BROOCH.on(WARDS, own)
def _absorb(has: Has, fight: Fight, id: Id, impact: Impact) -> str:
    """It is asked for each missile."""
    if impact.origin.spell.name != "magic missile" or not read_entry(has.printed).charges_left:
        return ""
    spend_charges(fight, id, has.printed, rolled(fight, "", has.title, Dice(1, 4, 1)))
    return has.title

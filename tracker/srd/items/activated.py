"""Rings, rods and wondrous items that take an action or a word to use."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from tracker.engine.fight import Fight
from tracker.model.dice import Dice
from tracker.model.record import Id
from tracker.model.spell import Aim, Origin
from tracker.rules.attacks.attack import Attack, of_target
from tracker.rules.attacks.bonuses import CONCEALMENT
from tracker.rules.attacks.riders import rolled
from tracker.rules.casting.behaviour import behaviour_of
from tracker.rules.casting.delivery import WARDS
from tracker.rules.casting.item_spells import made_at, shipped_spell
from tracker.rules.casting.resolution import take_effect
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.effects import (
    end_openly,
    new_origin,
    rounds_left,
)
from tracker.rules.creature.items import Item, degree_of, read_entry
from tracker.rules.creature.profile import Profile, own
from tracker.rules.creature.supplies import spend_charges
from tracker.rules.features import Feature, Has
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.impact import Impact
from tracker.srd.items.spell_holders import casts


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


def power_of(item: Feature, power: Usable) -> None:
    """Declare an item's one power, which is the same in any hands."""
    usable(item)(lambda has, it: power)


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

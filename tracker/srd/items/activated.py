"""Rings, rods and wondrous items that take an action or a word to use."""

from collections.abc import Iterator
from dataclasses import replace as changed
from functools import partial
from typing import Any

from tracker.engine.fight import Fight
from tracker.engine.wording import briefly
from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack, of_target
from tracker.rules.attacks.bonuses import CONCEALMENT
from tracker.rules.attacks.does import Does
from tracker.rules.attacks.riders import rolled
from tracker.rules.casting.cast_spell import CASTER_LEVEL
from tracker.rules.casting.delivery import INTERCEPTS
from tracker.rules.casting.templates import Template
from tracker.rules.casting.usables import Usable, usable
from tracker.rules.creature.immunity import immune_to
from tracker.rules.creature.items import Item, degree_of, read_entry
from tracker.rules.creature.profile import OWN_MODIFIERS, Profile, mine, own
from tracker.rules.creature.supplies import spend_charges
from tracker.rules.features import Has
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Lasting
from tracker.srd.items.kit import MONTH, burden, by_the_round, charged, over, releasing
from tracker.srd.items.spell_holders import Uses, casts

_SMITING = ("chaos hammer", "holy smite", "order's wrath", "unholy blight")


def _casting(
    name: str, level: int, spells: dict[str, Uses], own: bool = False, dc: int = 0, **more: Any
) -> Item:
    def often(uses: Uses) -> str:
        if isinstance(uses, tuple):
            return f"{uses[0]} in {briefly(uses[1])}"
        return f"{uses}/day" if uses else "at will"

    help = f"Casts {', '.join(f'{spell} {often(uses)}' for spell, uses in spells.items())}."
    item = Item(name, f"{help} {more.pop('and_', '')}".strip(), caster_level=level, **more)
    casts(item, level, spells, own=own, dc=dc)
    return item


def _is(degree: str, has: Has, it: Profile) -> bool:
    return degree_of(has) == degree


_casting("ring of invisibility", 3, {"invisibility": None}, own=True)
_casting("ring of blinking", 7, {"blink": None}, own=True)
_casting("ring of animal friendship", 3, {"charm animal": None})
_casting("ring of telekinesis", 9, {"telekinesis": None})
_casting("ring of water walking", 9, {"water walk": None}, own=True)
_casting("winged boots", 5, {"fly": 3}, own=True)
_casting("boots of levitation", 3, {"levitate": None}, own=True)
_casting("boots of teleportation", 9, {"teleport": 3})
_casting("helm of teleportation", 9, {"teleport": 3})
_casting("cape of the mountebank", 9, {"dimension door": 1})
_casting("eyes of charming", 7, {"charm person": None}, dc=16)
_casting(
    "gauntlet of rust",
    7,
    {"rusting grasp": 1},
    and_="Its wearer’s gear never rusts.",
    flags=immune_to("rust"),
)
_casting("gem of seeing", 10, {"true seeing": 3}, own=True)
_casting("hand of glory", 5, {"daylight": 1, "see invisibility": 1})
_casting("helm of telepathy", 5, {"suggestion": 1, "detect thoughts": None})
_casting("scabbard of keen edges", 5, {"keen edge": 3})
_casting("wind fan", 5, {"gust of wind": 1})
_casting("lantern of revealing", 5, {"invisibility purge": None})
_casting("orb of storms", 18, {"control weather": 1, "storm of vengeance": (1, MONTH)})
_casting(
    "amulet of the planes",
    15,
    {"plane shift": None},
    left="Where they arrive, which goes by a DC 15 Intelligence check.",
)
_casting(
    "chaos diamond",
    19,
    dict.fromkeys(
        ("lesser confusion", "magic circle against law", "word of chaos", "cloak of chaos"), 4
    ),
    and_="A bearer who is not chaotic has a negative level.",
    left="Each power has only 1d4 of its four uses, which you roll in secret.",
).on(OWN_MODIFIERS, mine)(lambda has, it: burden(has, "chaotic" not in it.kinds))

CIRCLET = Item(
    "circlet of blasting",
    "Searing light once a day: 3d8 from a minor one, and 40 from a major one.",
    caster_level=6,
    offered=("minor circlet of blasting", "major circlet of blasting"),
)
casts(CIRCLET, 6, {"searing light": 1}, when=lambda has, it: degree_of(has) != "major")
casts(CIRCLET, 17, {"maximized searing light": 1}, when=partial(_is, "major"))

TRUMPET = Item(
    "horn of goodness",
    "Once a day, a magic circle against evil for a good owner, or against good for an evil one.",
    caster_level=6,
    also=("horn of evil", "horn of goodness/evil"),
)
casts(TRUMPET, 6, {"magic circle against evil": 1}, own=True, when=lambda _, it: "good" in it.kinds)
casts(TRUMPET, 6, {"magic circle against good": 1}, own=True, when=lambda _, it: "evil" in it.kinds)

BEADS = Item(
    "strand of prayer beads",
    "Each bead works once a day. All have healing. A lesser strand adds bless, a plain one karma "
    "(+4 caster level) and smiting, and a greater one karma and wind walk.",
    caster_level=9,
    offered=tuple(f"{degree}strand of prayer beads" for degree in ("lesser ", "", "greater ")),
    left="Whom a greater strand’s bead of summons brings, once.",
)
casts(BEADS, 1, {"bless": 1}, when=partial(_is, "lesser"))
casts(BEADS, 11, {"wind walk": 1}, when=partial(_is, "greater"))
KARMA = Lasting("bead of karma")
KARMA.on(OWN_MODIFIERS, mine)(lambda has, it: [Modifier(4, has.title, stat=CASTER_LEVEL)])


@usable(BEADS)
def _tell_the_beads(has: Has, it: Profile) -> Iterator[Usable]:
    for spell in "cure serious wounds", "remove blindness/deafness", "remove disease":
        heals = Usable(releasing(spell, 5), name=f"{spell} (bead)", pool="bead of healing", feet=5)
        yield changed(heals, per_day=1, aimed="creature")
    if degree_of(has) != "lesser":
        yield Usable(Does(KARMA, lasts="10 minutes"), name=KARMA.name, per_day=1)
    for spell in () if degree_of(has) else _SMITING:
        smites = over(releasing(spell, 7, 17), Template("burst", 20), feet=170, per_day=1)
        yield changed(smites, name=f"{spell} (bead)", pool="bead of smiting")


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


BROOCH = Item(
    "brooch of shielding", "Absorbs 101 points of magic missiles.", caster_level=1, charges=101
)


@BROOCH.on(INTERCEPTS, own)
def _absorb(has: Has, fight: Fight, id: Id, impact: Impact) -> str:
    if impact.origin.spell.name != "magic missile" or not read_entry(has.printed).charges_left:
        return ""
    spend_charges(fight, id, has.printed, rolled(fight, "", has.title, Dice(1, 4, 1)))
    return has.title


DECK = Item(
    "deck of illusions",
    "Each of its 34 cards makes a major image of a creature, until it is dispelled.",
    caster_level=6,
    charges=34,
    left="Which creature the card shows.",
)
_CARD = releasing("major image", 6, duration="Permanent", area="5-ft spread")
usable(DECK)(lambda has, it: charged(has, it, Usable(_CARD, aimed="square", feet=30)))

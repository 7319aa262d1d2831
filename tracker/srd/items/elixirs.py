"""Beads, dusts, salves and elixirs, which are used up."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.model.spell import Aim
from tracker.model.zone import SpellArea
from tracker.rules.attacks.does import Does
from tracker.rules.casting.templates import Template, lay
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.casting.zone_steps import Zone, amend
from tracker.rules.creature.items import Item, read_entry
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.supplies import spend_charges
from tracker.rules.creature.suppression import SUPPRESSES
from tracker.rules.creature.weapons import is_held
from tracker.rules.features import Feature, Has
from tracker.rules.space.perception import SENSES, VEILS, Hiding, Sense, Veil, of_viewed
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting, use_up
from tracker.rules.vocabulary.on_weapon import OnWeapon
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, Choice, Do, If
from tracker.rules.vocabulary.who import all_of, of_kind
from tracker.rules.vocabulary.wounds import DISEASE, POISON, Cure, Harm, Kill
from tracker.srd.items.alchemy import GLUED, GOO
from tracker.srd.items.garments import slips_webs
from tracker.srd.items.kit import at_a_foe, over, power_of, release, used_up


def _enclose(impact: Impact, it: Profile) -> None:
    if it.space_feet <= 20:
        release(impact.fight, impact.roller, "resilient sphere", 10, Aim((it.id,)), 16)


used_up(
    Item(
        "bead of force",
        "Thrown up to 60 feet, it deals 5d6 force within 10 feet, and shuts those in a sphere for "
        "10 minutes (Reflex DC 16).",
        caster_level=10,
    ),
    over(Does(Harm("5d6 force"), Do(_enclose, HARMS)), Template("burst", 10), feet=60),
)

VANISHED = Lasting("dust of disappearance", "invisible")
VANISHED.on(VEILS, of_viewed)(lambda has, fight, look: [Veil(has.title, Hiding.STEALTH)])
used_up(
    Item(
        "dust of disappearance",
        "Invisible for 2d6 rounds, even to magic and while attacking.",
        caster_level=7,
    ),
    Usable(Does(VANISHED, lasts="2d6 rounds"), aimed="creature", feet=5),
)
COATED = Lasting("dust of appearance", "-30 Hide")
COATED.on(SENSES, of_viewed)(
    lambda has, fight, look: [Sense(has.title, (Hiding.INVISIBILITY, Hiding.ILLUSION))]
)
used_up(
    Item(
        "dust of appearance",
        "For 5 minutes, shows those within 10 feet for what and where they are.",
        caster_level=5,
    ),
    Usable(
        Does(Cure(effects=(VANISHED.name, "mirror image")), COATED, lasts="5 minutes"),
        aimed="area",
        template=Template("burst", 10),
        feet=10,
    ),
)
_DRIES = If(all_of(of_kind("elemental"), of_kind("water")), Save(Kill(), made=Harm("5d6")))
used_up(
    Item(
        "dust of dryness",
        "Destroys a water elemental, or deals it 5d6 (Fortitude DC 18).",
        caster_level=11,
    ),
    at_a_foe(Does(_DRIES, save="Fortitude partial", dc=18), 10),
)

SLICK = Lasting("salve of slipperiness", "+20 competence Escape Artist")
SLICK.on(SUPPRESSES, own)(slips_webs)
used_up(
    Item(
        "salve of slipperiness",
        "For 8 hours, +20 on Escape Artist, and no web holds.",
        caster_level=6,
    ),
    Usable(Does(SLICK, lasts="8 hours"), aimed="creature", feet=5, provokes=True),
)


def _rub_in(fight: Fight, use: Use) -> None:
    stone = profile(fight, use.targets[0]).is_("petrified")
    release(fight, use.user, "stone to flesh" if stone else "stoneskin", 13, Aim(use.targets))


used_up(
    Item(
        "stone salve",
        "Stone to flesh on the petrified, and stoneskin on anyone else.",
        caster_level=13,
    ),
    Usable(_rub_in, aimed="creature", feet=5, provokes=True),
)
used_up(
    Item("universal solvent", "Dissolves a tanglefoot bag’s goo.", caster_level=20),
    Usable(Does(Cure(effects=(GOO.name, GLUED.name))), aimed="creature", feet=5),
)

BOTTLE = Item(
    "eversmoking bottle",
    "Fills 50 feet around with smoke, which spreads 10 feet a round to 100, until it is dismissed.",
    caster_level=3,
)


def _billow(impact: Impact, area: SpellArea) -> None:
    if area.count < 5 and area.centre:
        wider = lay(impact.fight, Template("spread", 60 + 10 * area.count), Aim(point=area.centre))
        amend(impact.fight, area, count=area.count + 1, squares=tuple(sorted(wider.squares)))


_SMOKE = Zone(name=BOTTLE.name, hides="fog", look="fog", acts=_billow, height=50)
power_of(
    BOTTLE,
    Usable(
        Does(_SMOKE, lasts="1 day (D)"), aimed="area", template=Template("spread", 50, centred=True)
    ),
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


def _fall_for(fight: Fight, use: Use) -> None:
    release(fight, use.targets[0], "charm person", 4, Aim((use.user,)), 14, duration="1d3 hours")


used_up(
    Item(
        "elixir of love",
        "For 1d3 hours its drinker is charmed by the creature that it sees first (Will DC 14).",
        caster_level=4,
    ),
    Usable(_fall_for, aimed="creature", provokes=True),
)

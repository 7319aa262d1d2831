"""Beads, dusts, salves and elixirs, which are used up."""

from collections.abc import Iterator

from tracker.rules.attacks.does import Does
from tracker.rules.casting.templates import Template
from tracker.rules.casting.usables import Usable, usable
from tracker.rules.creature.items import Item, read_entry
from tracker.rules.creature.profile import Profile
from tracker.rules.creature.supplies import spend_charges
from tracker.rules.creature.weapons import is_held
from tracker.rules.features import Feature, Has
from tracker.rules.vocabulary.lasting import Gives, use_up
from tracker.rules.vocabulary.on_weapon import OnWeapon
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import Choice
from tracker.rules.vocabulary.wounds import DISEASE, POISON, Cure, Harm
from tracker.srd.items.alchemy import used_up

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

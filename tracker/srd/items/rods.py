"""Rods that are weapons, the ring of the ram, and items that answer what befalls their bearer."""

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice
from tracker.model.record import Id
from tracker.rules.attacks.does import Does, begin
from tracker.rules.attacks.opposed_rolls import plain_attack
from tracker.rules.attacks.resolve import strike
from tracker.rules.casting.delivery import WARDS, singles_out
from tracker.rules.casting.stored_spells import read_listed
from tracker.rules.casting.templates import Template
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.casting.zone_forces import contest, footing_of, shove
from tracker.rules.creature.effects import apply_condition
from tracker.rules.creature.items import Item, read_entry
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.supplies import change_one, spend_charges
from tracker.rules.creature.weapons import touch_attack
from tracker.rules.features import Has
from tracker.rules.harm.damage import DAMAGED
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.entries import spell_key
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import If
from tracker.rules.vocabulary.wounds import Weaken
from tracker.srd.items.activated import power_of

_WITHERS = Save(Weaken("str", "1d4"), Weaken("con", "1d4"))
power_of(
    Item(
        "rod of withering",
        "A touch deals 1d4 Strength and 1d4 Constitution damage (Fortitude DC 17).",
        caster_level=13,
        left="Its +1 to hit, and that a critical hit drains.",
    ),
    Usable(
        Does(_WITHERS, save="Fortitude negates", attack="melee touch", dc=17),
        aimed="creature",
        feet=5,
        hostile=True,
    ),
)
power_of(
    Item(
        "rod of flailing",
        "Once a day, +4 deflection AC and +4 resistance on saves for 10 minutes.",
        caster_level=9,
        left="As a weapon, enter it as a +3 dire flail.",
    ),
    Usable(
        Does(Gives("+4 deflection AC, +4 resistance saves"), lasts="10 minutes"),
        cost=Cost.FREE,
        per_day=1,
    ),
)
_PANIC = If(
    lambda impact, it: bool(impact.caster and distance(impact.caster, it) > 20 and not it.lifeless),
    Save(Gives("panicked"), made=Gives("shaken", "1 round")),
)
power_of(
    Item(
        "drums of panic",
        "Once a day, panics the living from 20 to 120 feet away (Will DC 16).",
        caster_level=7,
    ),
    Usable(
        Does(_PANIC, save="Will partial", traits="fear, mind", lasts="7 rounds", dc=16),
        per_day=1,
        aimed="area",
        template=Template("burst", 120, centred=True),
        hostile=True,
    ),
)

RAM = Item(
    "ring of the ram",
    "A ranged attack within 50 feet for 1d6 a charge, up to 3, and a bull rush within 30.",
    caster_level=9,
    charges=50,
)


@usable(RAM)
def _ram(has: Has, it: Profile) -> Usable:
    left = read_entry(has.printed).charges_left

    def butt(fight: Fight, use: Use) -> None:
        charges = int(use.choice or 1)
        spend_charges(fight, it.id, has.printed, charges)
        force = touch_attack(it, ranged=True, damage=Dice(charges, 6), traits=("force", "magic"))
        attack = plain_attack(it.id, use.targets[0], force)
        attack.touch = False
        if not strike(fight, attack).hit or distance(it, foe := profile(fight, attack.target)) > 30:
            return
        terms = Modifier(7, "Strength"), Modifier(4, "size"), Modifier(charges - 1, "charges")
        impact = begin(fight, Does().origin(it, has.title, None))
        if not foe.dead and contest(impact, foe, "bull rush", terms, footing_of) >= 0:
            shove(fight, foe.id, (foe.space.x - it.space.x, foe.space.y - it.space.y), 5)

    choices = ("1", "2", "3")[:left]
    return Usable(butt, stock=left, aimed="creature", feet=50, choices=choices, hostile=True)


COUNTERSPELLS = Item(
    "ring of counterspells",
    "Counters the spell in its brackets when that is next cast on its wearer.",
    caster_level=11,
)
ABSORPTION = Item(
    "rod of absorption",
    "Soaks up spells that single out its bearer, for a charge a level.",
    caster_level=15,
    charges=50,
    left="Casting with the levels that it has stored. It must be in hand.",
)
CLOSURE = Item(
    "periapt of wound closure",
    "Its dying wearer is stable at once.",
    caster_level=10,
    left="Twice the natural healing, and no bleeding wounds.",
)


@COUNTERSPELLS.on(WARDS, own)
def _counter(has: Has, fight: Fight, id: Id, impact: Impact) -> str:
    entry = read_entry(has.printed)
    held = {read_listed(note).key for note in entry.notes}
    if spell_key(impact.origin.spell.name) not in held or not singles_out(impact):
        return ""
    change_one(fight, id, has.printed, entry._replace(notes=()))
    return has.title


@ABSORPTION.on(WARDS, own)
def _soak_up(has: Has, fight: Fight, id: Id, impact: Impact) -> str:
    origin, room = impact.origin, read_entry(has.printed).charges_left
    aimed = origin.kind == "spell" and singles_out(impact) and not origin.spell.missiles
    if not (aimed and impact.is_foe(profile(fight, id)) and max(1, origin.level) <= room):
        return ""
    spend_charges(fight, id, has.printed, origin.level)
    return has.title


@CLOSURE.on(DAMAGED, own)
def _close(has: Has, fight: Fight, id: Id, taken: int) -> None:
    if profile(fight, id).is_("dying"):
        apply_condition(fight, id, "stable")

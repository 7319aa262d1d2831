"""Items that answer what befalls their bearer, or guard those near it."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.rolling import Result
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.spell import Origin
from tracker.rules.attacks.attack import Attack, of_attacker, of_target
from tracker.rules.attacks.bonuses import TRAITS
from tracker.rules.attacks.does import Does
from tracker.rules.attacks.resolve import DEFLECTS, FOILS
from tracker.rules.casting.behaviour import behaviour_of
from tracker.rules.casting.delivery import WARDS
from tracker.rules.casting.dispelling import make_dormant
from tracker.rules.casting.stored_spells import STORED, Stored, count_use
from tracker.rules.casting.usables import Usable, usable
from tracker.rules.casting.zone_steps import Aura, Zone
from tracker.rules.creature.effects import add_effect, after_rounds, apply_condition, effects_named
from tracker.rules.creature.immunity import immune_to
from tracker.rules.creature.items import Item, read_entry
from tracker.rules.creature.profile import OWN_MODIFIERS, Profile, mine, own, profile
from tracker.rules.creature.supplies import consume, spend_charges
from tracker.rules.creature.weapons import is_held
from tracker.rules.features import Has
from tracker.rules.harm.damage import DAMAGED, INCOMING, Blow, Defence, Hurting
from tracker.rules.harm.defences import PIERCES_ALL
from tracker.rules.harm.saves import IGNORED, IMMUNE, Peril, why_immune
from tracker.rules.turns.economy import Cost
from tracker.rules.turns.healing import MENDS_FAST
from tracker.rules.vocabulary.entries import entry_named
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting
from tracker.rules.vocabulary.steps import within
from tracker.rules.vocabulary.times import HOUR
from tracker.rules.vocabulary.wounds import Cure, DrainLevels
from tracker.srd.feats.unarmed import turns_aside
from tracker.srd.items.kit import power_of
from tracker.srd.items.worn import giving
from tracker.srd.spells.alignment_wards import PROTECTIONS

CLOSURE = Item(
    "periapt of wound closure",
    "Its dying wearer is stable at once. Its wounds never bleed, and rest heals it twice as fast.",
    caster_level=10,
    flags=(MENDS_FAST, *immune_to("bleeding")),
)


@CLOSURE.on(DAMAGED, own, Hurting.FEATURES)
def _close(has: Has, fight: Fight, id: Id, taken: int) -> None:
    if profile(fight, id).is_("dying"):
        apply_condition(fight, id, "stable")


SCARAB = Item(
    "scarab of protection",
    "SR 20. Each of its twelve charges absorbs an energy drain, a death effect or negative energy.",
    caster_level=18,
    charges=12,
    modifiers=giving("SR 20"),
)
_BANES = {"energy drain", "death", "negative"}


def _absorb(has: Has, fight: Fight, id: Id) -> str:
    (spend_charges if read_entry(has.printed).charges_left > 1 else consume)(fight, id, has.printed)
    return has.title


@SCARAB.on(WARDS, own)
def _against_a_spell(has: Has, fight: Fight, id: Id, impact: Impact) -> str:
    words = {*impact.traits.kinds, *impact.origin.spell.damage.split()}
    drains = any(within(behaviour_of(impact.origin).step, DrainLevels))
    baneful = (drains or words & _BANES) and impact.is_foe(profile(fight, id))
    return _absorb(has, fight, id) if baneful else ""


SCARAB.on(IMMUNE, own)(
    lambda has, fight, id, peril: has.title * bool(_BANES.intersection(peril.against))
)


@SCARAB.on(IGNORED, own)
def _against_a_touch(has: Has, fight: Fight, id: Id, peril: Peril) -> None:
    if why_immune(fight, id, peril) == has.title:
        _absorb(has, fight, id)


GOLEMBANE = Item(
    "golembane scarab", "No golem’s damage reduction counts against its bearer.", caster_level=8
)


@GOLEMBANE.on(TRAITS, of_attacker)
def _find_the_flaw(has: Has, fight: Fight, attack: Attack) -> list[str]:
    return [PIERCES_ALL] * profile(fight, attack.target).body.is_a("golem")


SNARING = Item(
    "gloves of arrow snaring",
    "Twice a day, with a hand free, catches a missile as with Snatch Arrows.",
    caster_level=3,
)


@SNARING.on(DEFLECTS, of_target)
def _snare(has: Has, fight: Fight, attack: Attack, roll: Result) -> str:
    spent = fight.creature(attack.target).used.count(SNARING.name) >= 2
    if spent or not turns_aside(fight, attack, snatching=True):
        return ""
    count_use(fight, attack.target, SNARING.name)
    return has.title


FROST = Item(
    "cube of frost resistance",
    "Absorbs all cold. More than 50 points in a round stop it for an hour, and more than 100 in a "
    "minute destroy it.",
    caster_level=5,
)


@FROST.on(INCOMING, own, Defence.ABSORPTION)
def _warm(has: Has, fight: Fight, id: Id, blow: Blow) -> None:
    cold = sum(part.amount for part in blow.parts if "cold" in part.traits)
    if not blow.stop(cold, has.title, lambda part: "cold" in part.traits):
        return
    tally = Effect(on=id, name="cold absorbed", amount=cold, quiet=True, secret=True)
    now = add_effect(fight, replace(tally, ends=after_rounds(fight, 10))).ends
    tallies = effects_named(fight, id, tally.name)
    if sum(each.amount for each in tallies) > 100:
        fight.log("{}’s cube is destroyed.", fight.creature(id))
        consume(fight, id, has.printed)
    elif sum(e.amount for e in tallies if e.ends and now and e.ends.round == now.round) > 50:
        make_dormant(Impact(fight, Origin.named(has.title)), id, has.printed, HOUR)


class _Face(NamedTuple):
    charges: int
    speed: int


_FACES = {
    "gases": _Face(1, 30),
    "nonliving matter": _Face(2, 20),
    "living matter": _Face(3, 15),
    "magic": _Face(4, 10),
    "everything": _Face(6, 10),
}
SCREEN = Lasting(
    "cube of force",
    lambda at, it: f"-{max(0, it.speed - _FACES[at.origin.choice].speed)} speed",
    flags=("screened",),
)
power_of(
    Item(
        "cube of force",
        "Of 36 charges a day, 1 to 6 keep out gases, nonliving matter, living matter, magic or "
        "everything for a minute, and slow its bearer.",
        caster_level=10,
        left="Who else fits inside, and the charges that blows over 30 and some spells drain.",
    ),
    Usable(
        Does(Cure(effects=("screened",)), SCREEN, lasts="1 minute"),
        per_day=36,
        spends=lambda use: _FACES[use.choice].charges,
        choices=tuple(_FACES),
        usual="everything",
    ),
)


def _keeps_out(has: Has, what: str) -> str:
    face = has.effect.origin.choice if has.effect and has.effect.origin else ""
    return "the cube of force" * (face in (what, "everything"))


@SCREEN.on(FOILS, of_target)
def _against_a_blow(has: Has, fight: Fight, attack: Attack) -> str:
    if attack.weapon.touch and attack.weapon.ranged:
        return ""
    alive = not (is_held(attack.weapon) or profile(fight, attack.attacker).lifeless)
    return _keeps_out(has, "living matter" if alive else "nonliving matter")


@SCREEN.on(WARDS, own)
def _against_magic(has: Has, fight: Fight, id: Id, impact: Impact) -> str:
    return _keeps_out(has, "magic") * (impact.origin.caster != id)


@SCREEN.on(IMMUNE, own)
def _against_gas(has: Has, fight: Fight, id: Id, peril: Peril) -> str:
    return _keeps_out(has, "gases") * bool({"gas", "wind"}.intersection(peril.against))


def _in_its_light(impact: Impact, it: Profile) -> str:
    return "+2 morale attack, saves and skills" * (it.alignment.lower() == impact.origin.choice)


_FLAME = Aura(30, name="candle of invocation", inside=Gives(_in_its_light), look="light")
CANDLE = Item(
    "candle of invocation",
    "Lit, it gives +2 morale on attacks, saves and skills within 30 feet to those of the alignment "
    "in its brackets, or of its bearer’s. It can be burnt whole for a gate.",
    caster_level=17,
    left="A cleric who prepares spells by it has those of two levels higher.",
)


@usable(CANDLE)
def _light(has: Has, it: Profile) -> Usable:
    sides = (
        *(note for note in read_entry(has.printed).notes if len(note) <= 2),
        it.alignment.lower(),
    )
    return Usable(Does(_FLAME, lasts="4 hours"), name="light the candle", choices=sides[:1])


@CANDLE.on(STORED, mine)
def _gate(has: Has, it: Profile) -> Iterator[Stored]:
    spend = partial(consume, id=it.id, printed=has.printed)
    yield Stored(
        "gate", CANDLE.name, "item", caster_level=17, left=has.copies, spend=spend, in_item=True
    )


_AGAINST_GOOD, _CIRCLE = PROTECTIONS["good"], entry_named("magic circle against good")
assert _CIRCLE
UNHALLOWED_GROUND = Lasting("darkskull", _AGAINST_GOOD.terms, grants=(_AGAINST_GOOD.feature.name,))
_UNHALLOWS = Aura(
    40,
    name="darkskull",
    inside=UNHALLOWED_GROUND,
    bars=next(within(_CIRCLE.step, Zone)).bars,
    unseen=True,
)
power_of(
    Item(
        "darkskull",
        "Once brought out, it is a magic circle against good for 40 feet. Turning "
        "undead there is at −4, and rebuking at +4.",
        caster_level=9,
    ),
    Usable(Does(_UNHALLOWS), cost=Cost.FREE),
)


@UNHALLOWED_GROUND.on(OWN_MODIFIERS, mine)
def _profane(has: Has, it: Profile) -> Iterator[Modifier]:
    rebukes = any(each.key == "rebuke undead" for each in it.features)
    yield Modifier(4 if rebukes else -4, has.title, "profane", "turning")

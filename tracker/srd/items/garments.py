"""Robes, cloaks and lenses that do more than give a bonus."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.spell import Aim
from tracker.model.weapon import Weapon
from tracker.model.zone import SpellArea
from tracker.rules.attacks.attack import Attack, of_attacker, of_target
from tracker.rules.attacks.bonuses import CONCEALMENT
from tracker.rules.attacks.does import Does, begin
from tracker.rules.attacks.opposed_rolls import plain_attack
from tracker.rules.attacks.resolve import RESOLVED, AttackOutcome, strike
from tracker.rules.casting.delivery import WARDS
from tracker.rules.casting.dispelling import make_dormant
from tracker.rules.casting.summoning import shipped_sheet
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.armor import KEEPS_DEX
from tracker.rules.creature.immunity import immune_to
from tracker.rules.creature.items import Item, read_entry
from tracker.rules.creature.profile import MORE_WEAPONS, Profile, mine, own, profile
from tracker.rules.creature.supplies import spend_charges
from tracker.rules.creature.suppression import SUPPRESSES
from tracker.rules.creature.weapon_numbers import worked_out
from tracker.rules.features import Has
from tracker.rules.harm.saves import SAVE_MODIFIERS, Peril
from tracker.rules.movement.routes import FOOTING, Footing
from tracker.rules.space.land import SWIMS
from tracker.rules.space.light import lighting
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import Cost
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary.entries import spell_key
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import If
from tracker.rules.vocabulary.who import all_of, foe
from tracker.srd.abilities.kit.exposure import looks_on
from tracker.srd.abilities.kit.steps import as_fear
from tracker.srd.items.kit import (
    all_round,
    at_a_foe,
    by_the_round,
    over,
    release,
    seldom,
    switch,
    weapon_of,
)
from tracker.srd.items.spell_holders import casts
from tracker.srd.items.worn import giving
from tracker.srd.places.water import BREATHES_WATER

ROBE_OF_EYES = Item(
    "robe of eyes",
    "Sees the invisible and in the dark, +10 on Search and Spot, and is never caught off guard. "
    "It cannot look away from a gaze, and a light spell cast on it blinds it for some minutes.",
    caster_level=11,
    modifiers=giving("+10 competence Search and Spot"),
    flags=(KEEPS_DEX, *immune_to("flanking")),
    grants=("darkvision 120", "see invisibility"),
)
_DAZZLES = {"light": "1d3 minutes", "continual flame": "1d3 minutes", "daylight": "2d4 minutes"}


@ROBE_OF_EYES.on(SUPPRESSES, own)
def _never_blinks(has: Has, fight: Fight, id: Id, effect: Effect) -> str:
    return has.title * ("Looking away" in effect.features)


@ROBE_OF_EYES.on(WARDS, own)
def _dazzled(has: Has, fight: Fight, id: Id, impact: Impact) -> str:
    lasts = _DAZZLES.get(spell_key(impact.origin.spell.name))
    if lasts and id in impact.aim.targets and impact.is_foe(profile(fight, id)):
        make_dormant(impact, id, has.printed, impact.lasting(lasts, id))
    return ""


STARS = Item(
    "robe of stars",
    "+1 luck on saves. Each of its six charges is a +5 shuriken among its wearer’s attacks.",
    caster_level=15,
    charges=6,
    modifiers=giving("+1 luck saves"),
    grants=("Exotic Weapon Proficiency (shuriken)",),
)
_STAR = "+5 shuriken (star)"
STARS.on(MORE_WEAPONS, mine)(
    lambda has, it: [weapon_of(it, _STAR, thrown=True)] * bool(read_entry(has.printed).charges_left)
)


@STARS.on(RESOLVED, of_attacker)
def _star_falls(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    if attack.weapon.name == _STAR:
        spend_charges(fight, attack.attacker, has.printed)


COLOURS = Lasting("scintillating colors")
usable(
    Item(
        "robe of scintillating colors",
        "For 10 rounds a day, dazes those within 30 feet who look (Will DC 16), and gives a miss "
        "chance that grows by 10% a round to 50%.",
        caster_level=11,
    )
)(partial(by_the_round, name=COLOURS, rounds=10, cost=Cost.FULL_ROUND))
_DAZES = Does(
    If(all_of(foe, looks_on), Save(Gives("dazed", "1d4+1 rounds"))),
    save="Will negates",
    traits="mind, gaze",
    dc=16,
)


@COLOURS.on(TURN_BEGINS, COLOURS.anywhere, TurnStart.DAZZLING)
def _shimmer(has: Has, fight: Fight, id: Id) -> None:
    """Its effect's amount counts the rounds for which it has flowed."""
    assert has.effect
    wearer, it = profile(fight, has.effect.on), profile(fight, id)
    if id == wearer.id:
        fight.put(replace(has.effect, amount=has.effect.amount + 1))
    elif (
        has.effect.amount and it.creature.at and distance(wearer, it) <= 30 and not it.is_("dazed")
    ):
        _DAZES.step.apply(begin(fight, _DAZES.origin(wearer, has.title, None)), [id])


@COLOURS.on(CONCEALMENT, of_target)
def _blur(has: Has, fight: Fight, attack: Attack) -> tuple[int, str]:
    return min(50, 10 * has.effect.amount) if has.effect else 0, has.title


usable(
    Item(
        "eyes of petrification",
        "A petrifying gaze (Fortitude DC 19), for 10 rounds a day.",
        caster_level=11,
    )
)(
    partial(
        by_the_round,
        name=Lasting("stony eyes", grants=("petrifying gaze (Fortitude DC 19)",)),
        rounds=10,
        cost=Cost.FREE,
    )
)

DOOM = Item(
    "eyes of doom",
    "Doom (DC 11) and deathwatch at will, and once a week a gaze of fear (DC 16).",
    caster_level=11,
)
casts(DOOM, 11, {"doom": None, "deathwatch": None}, dc=11)
_FEAR = over(
    Does(If(all_of(foe, looks_on), as_fear("11 rounds")), traits="fear, mind, gaze", dc=16),
    all_round(30),
    name="gaze of fear",
)
usable(DOOM)(lambda has, it: seldom(it, _FEAR))

BAT = Item(
    "cloak of the bat",
    "+5 competence on Hide. Out of bright light its wearer flies, or becomes a bat, for 7 minutes "
    "in every 14.",
    caster_level=7,
    modifiers=giving("+5 competence Hide"),
)


def _take_wing(fight: Fight, use: Use) -> None:
    bat = shipped_sheet("bat") if use.choice == "bat" else None
    release(fight, use.user, "polymorph" if bat else "fly", 7, Aim((use.user,), summon=bat))


def _too_bright(fight: Fight, use: Use) -> Iterator[str]:
    if lighting(fight).ambient_at(*profile(fight, use.user).space.corner) in ("bright", "sunlight"):
        yield "The cloak flies only in the dark."


_WINGS = Usable(
    _take_wing, name=BAT.name, choices=("fly", "bat"), usual="fly", hindrances=_too_bright
)
usable(BAT)(lambda has, it: seldom(it, _WINGS, rounds=140))

SPIDER = Item(
    "cloak of arachnida",
    "Spider climb, web once a day, and +2 luck against spiders’ poison. Webs only slow it.",
    caster_level=6,
    grants=("spider climb",),
)
casts(SPIDER, 6, {"web": 1})


def slips_webs(has: Has, fight: Fight, id: Id, effect: Effect) -> str:
    webbed = effect.origin and effect.origin.spell.name.lower() in ("web", "sheet web")
    return has.title * bool(webbed)


SPIDER.on(SUPPRESSES, own)(slips_webs)


@SPIDER.on(FOOTING, lambda fight, it: it.features)
def _pick_its_way(has: Has, fight: Fight, it: Profile) -> Iterator[Footing]:
    return (
        Footing(area.squares) for area in fight.all(SpellArea) if area.origin.spell.name == "web"
    )


@SPIDER.on(SAVE_MODIFIERS, own)
def _inured(has: Has, fight: Fight, id: Id, peril: Peril) -> Iterator[Modifier]:
    body = profile(fight, peril.source).body if fight.exists(peril.source) else None
    spider = body and body.is_a("spider", "aranea") and not body.is_a("spider eater")
    if spider and "poison" in peril.kinds:
        yield Modifier(2, has.title, "luck")


def _swimming(name: str, terms: str = "") -> Lasting:
    def at_sixty(impact: Impact, it: Profile) -> str:
        return f"{60 - it.speed:+} speed, {terms}"

    return Lasting(name, at_sixty, flags=(SWIMS, BREATHES_WATER))


MANTA, SIRINE = _swimming("manta ray", "+3 natural armor"), _swimming("sirine’s grace")
usable(
    Item(
        "cloak of the manta ray",
        "Use it in salt water: swims at 60, breathes, +3 natural armor, and a spine for 1d6.",
        caster_level=9,
    )
)(lambda has, it: switch(it, "swim as a manta ray", MANTA))
usable(
    Item(
        "pearl of the sirines",
        "Use it on entering water: swims at 60, and breathes.",
        caster_level=8,
    )
)(lambda has, it: switch(it, "swim with the pearl", SIRINE))


def _sting(fight: Fight, use: Use) -> None:
    spine = worked_out(profile(fight, use.user), Weapon("spine", damage=Dice(1, 6), grip="natural"))
    strike(fight, plain_attack(use.user, use.targets[0], spine))


usable(MANTA.feature, Cost.FREE)(
    lambda has, it: seldom(it, at_a_foe(_sting, 5, name="tail spine"), rounds=1)
)

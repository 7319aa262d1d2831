"""The druid's closeness to nature, some of which the ranger shares."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.engine.wording import Secret
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect
from tracker.model.encounter import Clock
from tracker.model.record import Id
from tracker.model.sheet import Sheet
from tracker.rules.attacks.compulsions import PEACEFUL
from tracker.rules.attacks.menace import FRAGILE
from tracker.rules.casting.components import NO_SPELLS
from tracker.rules.casting.stored_spells import SPELL_LIKE, STORED, Stored, stored_spells
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.checks import ability_check
from tracker.rules.creature.effects import add_effect, end_effects
from tracker.rules.creature.holdings import IMPLIED, gains
from tracker.rules.creature.immunity import immune_to
from tracker.rules.creature.profile import Profile, mine, own, profile
from tracker.rules.creature.sides import hostile
from tracker.rules.creature.worn_armor import all_worn
from tracker.rules.features import Has
from tracker.rules.harm.saves import SAVE_MODIFIERS, Peril
from tracker.rules.space.land import WOODLAND_STRIDE
from tracker.rules.turns.economy import Cost
from tracker.srd.classes.gifts import class_feature, level_in, magical_feature

ONLY_WITH = ("druid",)

WILD_EMPATHY = class_feature(
    "Wild empathy",
    "A check to win over an animal within 30 ft, or at −4 a beast of Intelligence 1 or 2. In a "
    "fight it is rushed, at −10. A foe that is brought to indifference stops fighting.",
)
STRIDE = class_feature(
    "Woodland stride", "Natural undergrowth does not slow it.", flags=(WOODLAND_STRIDE,)
)
NATURES_LURE = class_feature(
    "Resist nature's lure", "+4 on saves against the spell-like abilities of fey."
)
VENOM_IMMUNITY = class_feature("Venom immunity", "Immune to poison.", flags=immune_to("poison"))
THOUSAND_FACES = magical_feature("A thousand faces", "Alter self at will, in its own form.")
FORBIDDEN_ARMOR = class_feature(
    "Druid in metal",
    "A druid in metal armor, or with a metal shield, can neither cast nor change shape.",
    flags=(NO_SPELLS,),
    left="The ban lasts a day after it is taken off.",
)
for _name in ("Nature sense", "Trackless step"):
    class_feature(_name, "Woodcraft for the road.", standing="no bearing")
gains("druid", 1, WILD_EMPATHY)
gains("druid", 2, STRIDE)
gains("druid", 4, NATURES_LURE)
gains("druid", 9, VENOM_IMMUNITY)
gains("druid", 13, THOUSAND_FACES)
gains("ranger", 1, WILD_EMPATHY)
gains("ranger", 7, STRIDE)

_FROM_HOSTILE = {50: "helpful", 35: "friendly", 25: "indifferent", 20: "unfriendly"}
_FROM_INDIFFERENT = {30: "helpful", 15: "friendly", 1: "indifferent"}
_CALM_AT = 25


@IMPLIED.add
def _oath(sheet: Sheet) -> Iterator[str]:
    pieces = all_worn(sheet.wears) if sheet.caster_class == "druid" else ()
    if any(each.metal or (each.make == "studded leather" and not each.material) for each in pieces):
        yield FORBIDDEN_ARMOR.name


def oath_broken(fight: Fight, use: Use) -> Iterator[str]:
    if (it := profile(fight, use.user)).having(FORBIDDEN_ARMOR):
        yield f"{it} wears metal, which a druid may not."


@NATURES_LURE.on(SAVE_MODIFIERS, own)
def _resist(has: Has, fight: Fight, id: Id, peril: Peril) -> Iterator[Modifier]:
    source = profile(fight, peril.source) if fight.exists(peril.source) else None
    abilities = stored_spells(source) if source and source.type == "fey" else []
    if any(each.name == peril.name and each.way == SPELL_LIKE for each in abilities):
        yield Modifier(4, has.title)


@THOUSAND_FACES.on(STORED, mine)
def _faces(has: Has, it: Profile) -> Iterator[Stored]:
    if not it.melded:
        yield Stored("alter self", SPELL_LIKE, SPELL_LIKE, caster_level=level_in(it, "druid"))


def _no_animal(fight: Fight, use: Use) -> Iterator[str]:
    it = profile(fight, use.targets[0])
    if it.type != "animal" and (it.type != "magical beast" or (it.score("int") or 0) > 2):
        yield f"{it} is no animal."


def _empathise(fight: Fight, use: Use) -> None:
    it, beast = profile(fight, use.user), profile(fight, use.targets[0])
    printed = use.power.has.amount if use.power.has else 0
    skill = printed - it.at_rest.modifier("cha") if printed else level_in(it, "druid", "ranger")
    terms = (
        Modifier(skill, "as printed" if printed else "level"),
        Modifier(-4 * (beast.type != "animal"), "magical beast"),
        Modifier(-10 * fight.one(Clock).started, "rushed"),
    )
    check = fight.roll(Ask(it.id, "wild empathy", bonus=lambda: ability_check(it, "cha", *terms)))
    foe = hostile(fight, it.creature, beast.creature)
    attitudes = (_FROM_HOSTILE if foe else _FROM_INDIFFERENT).items()
    reached = (name for dc, name in attitudes if check.total >= dc)
    attitude = next(reached, "hostile" if foe else "unfriendly")
    fight.log("{} is {}{}.", beast.creature, attitude, Secret(f": {check}"), working=check.working)
    if foe and check.total >= _CALM_AT:
        end_effects(fight, beast.id, "calmed")
        add_effect(fight, Effect(on=beast.id, name="calmed", flags=(PEACEFUL, FRAGILE)))


@usable(WILD_EMPATHY, Cost.FULL_ROUND)
def _wild_empathy(has: Has, it: Profile) -> Usable:
    return Usable(_empathise, aimed="creature", feet=30, hindrances=_no_animal)

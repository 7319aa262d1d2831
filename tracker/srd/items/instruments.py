"""Horns, pipes, drums and chimes."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice
from tracker.model.record import Id
from tracker.rules.attacks.does import Does
from tracker.rules.attacks.riders import rolled
from tracker.rules.casting.components import has_component
from tracker.rules.casting.concentration import DISTRACTIONS, casting_of
from tracker.rules.casting.stored_spells import count_use
from tracker.rules.casting.templates import Template
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.casting.zone_steps import SILENCED, Aura, Zone
from tracker.rules.creature.checks import percentile
from tracker.rules.creature.items import Item, degree_of
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.supplies import consume
from tracker.rules.features import Has
from tracker.rules.harm.damage import INCOMING, Blow, Damage, Defence, deal
from tracker.rules.space.threat import distance
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary.lasting import Gives, Lasting
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import If
from tracker.rules.vocabulary.who import up_to_hit_dice
from tracker.rules.vocabulary.wounds import CURSE, Harm
from tracker.srd.items.kit import AfterCheck, over, power_of, seldom
from tracker.srd.natures import crystalline

HORN = Item(
    "horn of blasting",
    "A 40-foot cone of 5d6 sonic that deafens, or of 10d6 that also stuns if it is greater. It "
    "does more to crystal. Each "
    "further blast in a day has 20% more chance to burst on its user.",
    caster_level=7,
    offered=("horn of blasting", "greater horn of blasting"),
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
    step_or_shatter = If(
        crystalline, Harm("16d6 sonic" if dc == 19 else "7d6 sonic"), otherwise=step
    )
    does = Does(step_or_shatter, save="Fortitude half", traits="sonic", dc=dc)
    return over(does, Template("cone", 40), uses_up=strain)


_PANIC = If(
    lambda impact, it: bool(
        impact.present and distance(impact.present, it) > 20 and not it.lifeless
    ),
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

_HAUNTS = AfterCheck("perform", 15, If(up_to_hit_dice(5), Save(Gives("frightened"))))
_EARSHOT = Template("spread", 30, centred=True)
power_of(
    Item(
        "pipes of haunting",
        "Twice a day, a DC 15 Perform check frightens those of up to 5 HD within 30 feet for 4 "
        "rounds (Will DC 13).",
        caster_level=4,
    ),
    over(
        Does(_HAUNTS, save="Will negates", traits="fear, mind, sonic", lasts="4 rounds", dc=13),
        _EARSHOT,
        per_day=2,
    ),
)

_RAW = Gives("shaken", name="raw nerves", flags=(CURSE,), dispellable=False)
AGONY = Lasting("agony", lasts="2d4 rounds", then=_RAW)
ENRAPT = Lasting("pipes of pain", "fascinated", lasts="2 rounds", then=AGONY)
_PAINS = If(lambda _, it: ENRAPT.effects_on(it), ENRAPT, otherwise=Save(ENRAPT))
power_of(
    Item(
        "pipes of pain",
        "A DC 15 Perform check fascinates those within 30 feet (Will DC 14). A round after it is "
        "last played they take 1d4 a round for 2d4 rounds, and are then cursed to be shaken.",
        caster_level=6,
    ),
    over(
        Does(
            AfterCheck("perform", 15, _PAINS),
            save="Will negates",
            traits="mind, sonic, compulsion",
            dc=14,
        ),
        _EARSHOT,
    ),
)


@AGONY.on(TURN_BEGINS, own, TurnStart.AFFLICTIONS)
def _wince(has: Has, fight: Fight, id: Id) -> None:
    if SILENCED not in profile(fight, id).flags:
        deal(fight, id, [Damage(rolled(fight, "", has.title, Dice(1, 4)))])


@AGONY.on(INCOMING, own, Defence.VULNERABILITY)
def _too_loud(has: Has, fight: Fight, id: Id, blow: Blow) -> None:
    blow.scale(2, has.title, lambda part: "sonic" in part.traits)


RINGING = Lasting("chime of interruption")
_TONE = Aura(30, name=RINGING.name, inside=RINGING, look="silence")
CHIME = Item(
    "chime of interruption",
    "Every 10 minutes it rings for 3. A spoken spell within 30 feet needs Concentration, DC 15 + "
    "its level.",
    caster_level=7,
)
usable(CHIME)(
    lambda has, it: seldom(it, Usable(Does(_TONE, lasts="3 minutes"), name=CHIME.name), rounds=100)
)


@RINGING.on(DISTRACTIONS, own)
def _jar(has: Has, fight: Fight, id: Id) -> Iterator[Modifier]:
    if (casting := casting_of(fight, id)) and has_component(casting, "v"):
        yield Modifier(15, CHIME.name)


_FOG = Zone(name="horn of fog", hides="fog", look="fog", drifts=10, height=10)
power_of(
    Item(
        "horn of fog",
        "Blows a 10-foot square of fog, which drifts 10 feet a round for 3 minutes.",
        caster_level=3,
    ),
    Usable(Does(_FOG, lasts="3 minutes"), aimed="area", template=Template("square", 10), feet=10),
)

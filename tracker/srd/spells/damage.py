"""Spells that wound or kill."""

from tracker.rules.casting.keeping_up import Repeats
from tracker.rules.casting.zone_steps import Clings, Zone
from tracker.rules.creature.profile import Profile
from tracker.rules.harm.damage import kill
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import Cases, Do, Forecast, If
from tracker.rules.vocabulary.who import all_of, any_of, in_condition, none_of, of_kind
from tracker.rules.vocabulary.wounds import Harm, Kill

_WATER_ELEMENTAL = all_of(of_kind("elemental"), of_kind("water"))


def _turn_to_dust(impact: Impact, it: Profile) -> None:
    if it.creature.hp <= 0:
        impact.fight.log("{} is reduced to dust.", it.creature)
        kill(impact.fight, it.id)


for _name in ("acid splash", "disrupt undead", "magic missile", "polar ray", "ray of frost"):
    Entry(_name, Harm())
for _name in ("burning hands", "cone of cold", "fireball", "flame strike", "lightning bolt"):
    Entry(_name, Save(Harm()))

Entry("acid arrow", Harm(), Clings(Harm()))
Entry(
    "call lightning",
    Save(Harm()),
    Repeats(uses="1/level (max 10)"),
    left='Outdoors in a storm, cast it with damage="3d10 electricity".',
)
Entry(
    "delayed blast fireball",
    Save(Harm()),
    left="It bursts at once. For a delay of up to 5 rounds, cast it when that is over.",
)
Entry(
    "disintegrate",
    Save(Harm(), made=Harm("5d6")),
    Do(_turn_to_dust, Forecast(), dead=True),
    left="Against an object or a wall of force, remove up to a 10-ft cube of it.",
)
Entry("finger of death", Save(Kill(), made=Harm("3d6 + 1/level (max 25)")))
Entry(
    "freezing sphere",
    Save(If(_WATER_ELEMENTAL, Harm("1d8/level (max 15d8) cold"), otherwise=Harm())),
    left="Holding the globe for later, and freezing water, which traps swimmers (DC 25).",
)
Entry(
    "horrid wilting",
    Save(
        If(
            any_of(_WATER_ELEMENTAL, of_kind("plant")),
            Harm("1d8/level (max 20d8)"),
            otherwise=Harm(),
        )
    ),
)
Entry("ice storm", Zone(appears=Harm(), inside=Gives("-4 Listen"), slows=True, lasts="1 round"))
Entry("scorching ray", Harm())
Entry(
    "searing light",
    Cases(
        (of_kind("undead"), Harm("1d6/level (max 10d6) light")),
        (of_kind("construct"), Harm("1d6/2 levels (max 5d6) light")),
        otherwise=Harm(),
    ),
    left="An undead creature that bright light harms takes d8s in place of the d6s.",
)
Entry("shocking grasp", Harm(), left="+3 to hit a target that wears or is made of metal.")
Entry(
    "shout",
    Save(Harm(), Gives("deafened", "2d6 rounds")),
    left="A crystalline creature or a brittle object takes 1d6 a level, up to 15d6.",
)
Entry("slay living", Save(Kill(), made=Harm("3d6 + 1/level")))
Entry(
    "sound burst",
    Harm(),
    If(none_of(in_condition("deafened")), Save(Gives("stunned", "1 round"))),
)
Entry(
    "sunburst",
    Save(
        If(of_kind("undead", "ooze"), Harm("1d6/level (max 25d6) light"), otherwise=Harm()),
        Gives("blinded"),
    ),
    left="Double damage to those whom sunlight harms, and such undead are destroyed on a failed "
    "save. Fungi count as undead. It ends darkness spells in its area.",
)

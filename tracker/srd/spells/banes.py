"""Spells that weaken the body, blind it or curse it."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.model.effect import Effect, Until
from tracker.model.record import Id
from tracker.rules.casting.zone_steps import Aura
from tracker.rules.creature.checks import percentile
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import When, add_effect
from tracker.rules.creature.profile import ABILITY_NAMES, own
from tracker.rules.features import Has
from tracker.rules.space.perception import SENSES, Hiding, Look, Sense, of_viewed
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.lasting import Gives, Lasting
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import Choice, If
from tracker.rules.vocabulary.who import all_of, in_condition, living, none_of, of_kind, the_caster

_CURSE = ("curse",)
HESITATION = Lasting("curse of hesitation", flags=_CURSE, dispellable=False)
OUTLINED = Lasting("glitterdust", "-40 Hide")


@HESITATION.on(TURN_BEGINS, own, TurnStart.COMPULSIONS)
def _hesitate(has: Has, fight: Fight, id: Id) -> None:
    if percentile(fight, id, "the curse") <= 50:
        fight.log("{} does nothing this turn.", fight.creature(id))
        until = (Until(When.TURN_ENDS, id),)
        add_effect(fight, Effect(on=id, name="hesitating", flags=(Flag.NO_ACTIONS,), until=until))


@OUTLINED.on(SENSES, of_viewed)
def _sparkle(has: Has, fight: Fight, look: Look) -> Iterator[Sense]:
    yield Sense(has.title, (Hiding.INVISIBILITY,))


def _curse(terms: str) -> Gives:
    return Gives(terms, flags=_CURSE, dispellable=False)


_STENCH = If(
    all_of(living, none_of(the_caster, in_condition("paralyzed"))),
    Save(Gives("sickened", name="carrion stench", in_zone=False), against=("poison",)),
)
_FATIGUED = {"it is tired already": in_condition("fatigued", "exhausted")}

Entry(
    "bestow curse",
    Save(
        Choice(
            {"rolls": _curse("-4 attack, saves and checks"), "actions": HESITATION}
            | {name.lower(): _curse(f"-6 {name}") for name in ABILITY_NAMES.values()}
        )
    ),
)
Entry(
    "blindness/deafness",
    Save(Choice({"blindness": Gives("blinded"), "deafness": Gives("deafened")})),
)
Entry(
    "flare",
    Save(Gives("dazzled", "1 minute")),
    unaffected={"it is blind or dazzled already": in_condition("blinded", "dazzled")},
)
Entry(
    "flesh to stone",
    Save(Gives("petrified")),
    unaffected={"it is not of flesh": of_kind("elemental", "plant", "incorporeal")},
)
Entry(
    "ghoul touch",
    If(
        all_of(living, of_kind("humanoid")),
        Save(
            Gives("paralyzed"),
            If(in_condition("paralyzed"), Aura(10, appears=_STENCH, enters=_STENCH)),
        ),
    ),
)
Entry("glitterdust", OUTLINED, Save(Gives("blinded")))
Entry("ray of enfeeblement", Gives("-{1d6 + 1/2 levels (max 5)} Str"))
Entry(
    "ray of exhaustion",
    Save(Gives("exhausted"), made=Gives("fatigued")),
    unaffected={"it is exhausted already": in_condition("exhausted")},
)
Entry("slow", Save(Gives("-1 attack, AC and Reflex, half speed, one action", opposes=("haste",))))
Entry("touch of fatigue", Save(Gives("fatigued")), unaffected=_FATIGUED)
Entry("waves of fatigue", Gives("fatigued"), unaffected=_FATIGUED)

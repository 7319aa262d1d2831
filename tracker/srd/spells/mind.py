"""Spells that frighten, daze, hold, madden or put to sleep."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.model.record import Id
from tracker.rules.attacks.compulsions import attack_the_nearest
from tracker.rules.attacks.menace import ASLEEP, FRAGILE
from tracker.rules.attacks.opportunity import provoke
from tracker.rules.casting.casters import class_of
from tracker.rules.casting.components import NO_SPELLS
from tracker.rules.creature.checks import percentile
from tracker.rules.creature.effects import When
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.weapons import SHIELD, UNUSABLE
from tracker.rules.features import Has
from tracker.rules.turns.economy import FORBIDS, Cost, Deed, of_actor
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import ForGood, If
from tracker.rules.vocabulary.who import mindless, type_of, witless
from tracker.rules.vocabulary.wounds import INCURABLE

_SHAKEN = Gives("shaken", "1 round")
INSANE = ForGood(Gives("confused", name="insanity", dispellable=False))


def _humor_is_foreign(impact: Impact, it: Profile) -> Modifier:
    foreign = impact.caster is not None and type_of(impact.caster) != type_of(it)
    return Modifier(4 * foreign, "of another type")


Entry("bane", Save(Gives("-1 attack and saves against fear", opposes=("bless",))))
Entry("cause fear", Save(Gives("frightened", opposes=("remove fear",)), made=_SHAKEN))
Entry("scare", Save(Gives("frightened", opposes=("remove fear",)), made=_SHAKEN))
Entry("doom", Save(Gives("shaken")))
Entry("fear", Save(Gives("panicked"), made=_SHAKEN))
for _name in ("confusion", "lesser confusion"):
    Entry(_name, Save(Gives("confused")))
Entry("insanity", Save(INSANE))
Entry(
    "crushing despair",
    Save(Gives("-2 attack, damage, saves and checks", opposes=("good hope",))),
)
for _name in ("daze", "daze monster"):
    Entry(_name, Save(Gives("dazed")))
Entry(
    "hideous laughter",
    Save(Gives("dazed, prone", flags=(INCURABLE,)), bonus=_humor_is_foreign),
    unaffected={"its Intelligence is 2 or less": witless},
)
for _name in ("animal", "monster", "person"):
    _held = Save(Lasting(f"hold {_name}", "paralyzed", new_save=Cost.FULL_ROUND))
    Entry(f"hold {_name}", _held)
    if _name != "animal":
        Entry(f"mass hold {_name}", _held)
_HALTED = Gives("helpless", flags=(FRAGILE,))
Entry("halt undead", If(mindless, _HALTED, otherwise=Save(_HALTED)))
for _name in ("deep slumber", "sleep"):
    Entry(_name, Save(Gives("unconscious", flags=(ASLEEP,), ends_on=(When.WOUNDED,))))
Entry("lullaby", Save(Gives("-5 Listen and Spot, -2 Will against sleep")))
Entry("touch of idiocy", Gives("-{1d6} Int, Wis and Cha"))


def _down_to_one(impact: Impact, it: Profile) -> str:
    return f"-{(it.score('int') or 1) - 1} Int, -{(it.score('cha') or 1) - 1} Cha"


def _casts_arcane_spells(impact: Impact, it: Profile) -> Modifier:
    arcane = it.caster_level and class_of(it) in ("wizard", "sorcerer", "bard", "assassin")
    return Modifier(-4 if arcane else 0, "an arcane caster")


FEEBLE = Lasting("feeblemind", _down_to_one, flags=(NO_SPELLS,), dispellable=False)


@FEEBLE.on(FORBIDS, of_actor)
def _has_lost_its_skills(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    if deed.verb in ("feint", "search", "disable", "demoralize"):
        yield f"{fight.creature(deed.actor)} can use no skill of Intelligence or Charisma."


Entry("feeblemind", Save(FEEBLE, bonus=_casts_arcane_spells))

DANCE = Lasting("irresistible dance", "-4 AC, -10 Reflex, no actions")


@DANCE.on(UNUSABLE, own)
def _flails(has: Has, fight: Fight, id: Id, item: str) -> str:
    return "no use in a dance" if item == SHIELD else ""


@DANCE.on(TURN_BEGINS, own, TurnStart.COMPULSIONS)
def _capers(has: Has, fight: Fight, id: Id) -> None:
    if fight.creature(id).at and not profile(fight, id).helpless:
        provoke(fight, id, "dances")


Entry("irresistible dance", DANCE)

DISCORD = Lasting("song of discord")


@DISCORD.on(TURN_BEGINS, own, TurnStart.COMPULSIONS)
def _turns_on_its_neighbour(has: Has, fight: Fight, id: Id) -> None:
    if not profile(fight, id).unable and percentile(fight, id, "discord") <= 50:
        fight.log("{} turns on whoever is nearest.", fight.creature(id))
        attack_the_nearest(fight, profile(fight, id), "attacks the nearest creature")


Entry(
    "song of discord",
    Save(DISCORD),
    unaffected={"it cannot hear": lambda impact, it: it.is_("deafened")},
)

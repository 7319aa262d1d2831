"""Spells that sharpen one roll, or warn of danger."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack, of_attacker, of_target
from tracker.rules.attacks.bonuses import MODIFIERS, WAIVES, dex_denied
from tracker.rules.casting.invoking import kept_for
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import When, end_of_next_round
from tracker.rules.creature.profile import OWN_MODIFIERS, Profile, mine, own, profile
from tracker.rules.creature.suppression import SUPPRESSES
from tracker.rules.features import Has
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting
from tracker.rules.vocabulary.saving import Save


def _until_next_round_ends(impact: Impact, it: Profile, effect: Effect) -> Effect:
    ends = end_of_next_round(impact.fight)
    return replace(effect, ends=replace(ends, round=ends.round + (impact.rounds or 1) - 1))


TRUE_STRIKE = Lasting(
    "true strike", "+20 insight attack", ends_on=(When.ATTACKS,), shape=_until_next_round_ends
)
Entry("true strike", TRUE_STRIKE)


@TRUE_STRIKE.on(WAIVES, of_attacker)
def _find_the_mark(has: Has, fight: Fight, attack: Attack, hindrance: str) -> str:
    return has.title if "concealment" in hindrance else ""


def _kept_back(impact: Impact, it: Profile, effect: Effect) -> Effect:
    """It counts on nothing until it is invoked, and replaces any other of its name."""
    for earlier in it.effects:
        if earlier.name == effect.name:
            impact.fight.remove(earlier.id)
    return replace(effect, modifiers=(replace(effect.modifiers[0], stat="one roll"),))


# Guidance goes on the first roll that it can help, unless it is invoked for another.
Entry(
    "guidance",
    Save(
        Gives("+1 competence attack, saves and skills", flags=kept_for("attack", "save", "skill"))
    ),
)
Entry(
    "moment of prescience",
    Gives(
        "+{1/level (max 25)} insight attack",
        flags=kept_for("attack", "save", "check", "ac"),
        shape=_kept_back,
    ),
)


def _never_surprised(impact: Impact, it: Profile) -> bool:
    if it.creature.surprised:
        impact.fight.update(it.id, surprised=False)
    return True


FORESIGHT = Lasting("foresight", holds=_never_surprised)
Entry("foresight", Save(FORESIGHT))


def _is_its_own(has: Has, it: Profile) -> bool:
    """Another subject is only warned, and gets no bonus."""
    return bool(has.effect and has.effect.source == it.id) and Flag.NO_DEX not in it.flags


@FORESIGHT.on(SUPPRESSES, own)
def _never_flat_footed(has: Has, fight: Fight, id: Id, effect: Effect) -> str:
    return has.title if effect.conditions == ("flat-footed",) else ""


@FORESIGHT.on(OWN_MODIFIERS, mine)
def _forewarned(has: Has, it: Profile) -> Iterator[Modifier]:
    for stat in ("ac", "ref") if _is_its_own(has, it) else ():
        yield Modifier(2, has.title, "insight", stat)


@FORESIGHT.on(MODIFIERS, of_target)
def _lost_with_dexterity(has: Has, fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if _is_its_own(has, profile(fight, attack.target)) and dex_denied(fight, attack):
        yield Modifier(-2, "foresight is lost with Dexterity", stat="ac")

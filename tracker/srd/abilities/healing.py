"""The limits of fast healing and regeneration, and a formian's cure."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.hook import Phase
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.casting.usables import Usable, Use
from tracker.rules.creature.effects import add_effect, effects_named, end_effects, relieve
from tracker.rules.creature.holders import holders
from tracker.rules.creature.immunity import immune_to
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.features import Has
from tracker.rules.harm.damage import DIED, HEALED, INCOMING, PREVENTS_HEALING, Blow, Defence
from tracker.rules.space.land import underfoot
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import Cost
from tracker.rules.turns.healing import UNMENDED
from tracker.rules.turns.rounds import give_up_turn
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.steps import Do, Forecast
from tracker.rules.vocabulary.wounds import Harm
from tracker.srd.abilities.kit.declaring import ability, power
from tracker.srd.abilities.kit.steps import Printed, tally

JOINT_CURE = ability(
    "Cure serious wounds", "With seven more of its kind beside the patient, it heals."
)
HEALS_ONLY = ability(
    "Heals only",
    "Its fast healing waits until it stands in its element, or you say that it is in it.",
    "words",
)
CHAOTIC_WOUNDS = ability(
    "Lasting chaotic wounds", "Its fast healing does not mend what chaotic weapons deal."
)
UNKILLABLE = ability(
    "Unkillable",
    "What would slay it outright deals nonlethal damage of its hit points and 10 instead. "
    "Mark it dead once a wish or a miracle follows that.",
    flags=immune_to("bleeding"),
)
_AT_HOME = "in its element"
_WATERS = ("shallow water", "deep water")
_GROUNDS = {"water": _WATERS, "wet": _WATERS, "ice": ("ice", "snow"), "lava": ("lava",)}
"""The kinds of ground that meet a word of its bracket."""


@power(JOINT_CURE, Cost.FULL_ROUND)
def _cure_together(has: Has, it: Profile) -> Usable:
    def helpers(fight: Fight, patient: Id) -> list[Id]:
        able = (each for each, _ in holders(fight, JOINT_CURE) if not each.unable)
        return [each.id for each in able if distance(each, profile(fight, patient)) <= 5]

    def too_few(fight: Fight, use: Use) -> Iterator[str]:
        if len(helpers(fight, use.targets[0])) < 8:
            yield "It takes eight of them, all beside the patient."

    def tire(impact: Impact, patient: Profile) -> None:
        for id in [each for each in helpers(impact.fight, patient.id) if each != it.id][:7]:
            give_up_turn(impact.fight, id)

    does = Printed(has, Harm("3d8 + 1/level (max 15) healing"), Do(tire, Forecast()))
    return Usable(does, aimed="creature", feet=5, hindrances=too_few)


@HEALS_ONLY.on(PREVENTS_HEALING, own)
def _out_of_its_element(has: Has, fight: Fight, id: Id, by: str) -> str:
    grounds = {spot.ground for spot in underfoot(fight, profile(fight, id))}
    suits = any(grounds.intersection(_GROUNDS.get(word, ())) for word in has.choice.split())
    away = by == "fast healing" and not (suits or effects_named(fight, id, _AT_HOME))
    return f"it heals only {has.choice}" if away else ""


@power(HEALS_ONLY, Cost.FREE)
def _enter_or_leave(has: Has, it: Profile) -> Usable:
    at_home = any(each.name == _AT_HOME for each in it.effects)

    def change(fight: Fight, use: Use) -> None:
        if at_home:
            end_effects(fight, use.user, _AT_HOME)
        else:
            add_effect(fight, Effect(on=use.user, name=_AT_HOME, secret=True))

    return Usable(change, name="out of its element" if at_home else _AT_HOME)


@CHAOTIC_WOUNDS.on(INCOMING, own, Defence.SHARING)
def _scar(has: Has, fight: Fight, id: Id, blow: Blow) -> None:
    if dealt := sum(each.amount for each in blow.parts if each.weapon and "chaotic" in each.traits):
        tally(fight, id, UNMENDED, dealt)


@CHAOTIC_WOUNDS.on(HEALED, own)
def _repaired(has: Has, fight: Fight, id: Id, by: str) -> None:
    it = profile(fight, id)
    for scar in effects_named(fight, id, UNMENDED):
        fight.put(replace(scar, amount=min(scar.amount, max(0, it.max_hp - it.creature.hp))))


@UNKILLABLE.on(DIED, own, Phase.EARLY)
def _rise_again(has: Has, fight: Fight, id: Id) -> None:
    """Once it has that much nonlethal damage, death takes."""
    it = profile(fight, id)
    if it.creature.nonlethal < it.max_hp + 10:
        relieve(fight, id, "dead")
        creature = fight.update(id, nonlethal=it.max_hp + 10)
        fight.log("{} lies senseless, and is not dead.", creature)

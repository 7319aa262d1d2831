"""Time stop: several turns on end, in which nothing touches the caster or is touched."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.grid.squares import Square
from tracker.model.record import Id
from tracker.model.spell import Origin
from tracker.model.zone import SpellArea
from tracker.rules.attacks.attack import Attack, of_attacker, of_target
from tracker.rules.attacks.resolve import FOILS
from tracker.rules.casting.delivery import WARDS
from tracker.rules.creature.effects import end_openly
from tracker.rules.creature.profile import own, profile
from tracker.rules.features import Has
from tracker.rules.movement.walking import STEPPING, Leaving, Walk
from tracker.rules.space.perception import VEILS, Hiding, Look, Veil, of_viewed
from tracker.rules.turns.rounds import TURN_ENDS, TurnEnd
from tracker.rules.turns.timeline import FLEETING
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Lasting, of_caster

OUT_OF_TIME = Lasting(
    "time stop", amount="1d4 + 1", flags=(FLEETING,), shape=lambda _, it, e: replace(e, ends=None)
)


@OUT_OF_TIME.on(TURN_ENDS, own, TurnEnd.FEATURES)
def _act_again(has: Has, fight: Fight, id: Id) -> None:
    if has.effect and has.effect.amount:
        fight.put(replace(has.effect, amount=has.effect.amount - 1))
        fight.update(id, waiting=True)
    elif has.effect:
        end_openly(fight, has.effect)


@OUT_OF_TIME.on(FOILS, of_attacker)
@OUT_OF_TIME.on(FOILS, of_target)
def _untouchable(has: Has, fight: Fight, attack: Attack) -> str:
    return "time stands still"


@OUT_OF_TIME.on(VEILS, of_viewed)
def _too_quick_to_see(has: Has, fight: Fight, look: Look) -> Iterator[Veil]:
    if look.viewer.id != look.other.id:
        yield Veil(has.title, Hiding.UTTER)


@OUT_OF_TIME.on(STEPPING, lambda fight, walk, to: own(fight, walk.mover), Leaving.FEATURES)
def _shun_antimagic(has: Has, fight: Fight, walk: Walk, to: Square) -> bool:
    there = set(profile(fight, walk.mover).space.moved_to(to).squares())
    fields = (each for each in fight.all(SpellArea) if each.origin.spell.name == "antimagic field")
    return any(each.around != walk.mover and there.intersection(each.squares) for each in fields)


@OUT_OF_TIME.on(WARDS, of_caster)
def _frozen(has: Has, fight: Fight, id: Id, impact: Impact) -> str:
    return "" if id == impact.roller else "time stands still"


def _no_roll_for_time(origin: Origin) -> Origin:
    """Its rounds are turns of its own, which the clock does not count."""
    return replace(origin, spell=replace(origin.spell, duration=""))


Entry("time stop", OUT_OF_TIME, becomes=_no_roll_for_time)

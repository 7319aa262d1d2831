"""Panic with nowhere to run."""

from tracker.engine.fight import Fight
from tracker.grid.squares import Square
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.attacks.compulsions import cause_of
from tracker.rules.creature.effects import add_effect, until_next_turn
from tracker.rules.creature.profile import profile
from tracker.rules.movement.routes import Going
from tracker.rules.space.threat import distance
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart


@TURN_BEGINS.during(TurnStart.CORNERED)
def _cornered(fight: Fight, id: Id) -> None:
    """A panicked or turned creature that can get no farther from what it fears cowers."""
    if not fight.exists(id) or (it := profile(fight, id)).unable:
        return
    fleeing = next(filter(it.is_, ("panicked", "turned")), "")
    if (
        not fleeing
        or not fight.exists(cause := cause_of(it, fleeing))
        or not fight.creature(cause).at
    ):
        return
    terror, going = profile(fight, cause), Going(fight, it)
    here, (x, y) = distance(terror, it), it.space.corner
    around = (Square(x + dx, y + dy) for dx in range(-2, 3) for dy in range(-2, 3))
    inside = (each for each in around if going.ground.contains(it.space.moved_to(each)))
    farther = [each for each in inside if distance(terror, it, it.space.moved_to(each)) > here]
    if not it.fly_speed and not any(
        not going.occupant(each) and going.through([each]) for each in farther
    ):
        fight.log("{} is cornered, and cowers.", it.creature)
        until = until_next_turn(id)
        add_effect(fight, Effect(on=id, name="cowering", conditions=("cowering",), until=until))

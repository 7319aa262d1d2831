"""What the map shows of an action that has stopped: the move under way and the attack."""

from tracker.display.overlays import Arrow, Overlay, Route, Shade
from tracker.engine.fight import Fight
from tracker.engine.performer import pending
from tracker.model.codec import record_from
from tracker.model.creature import PARTY
from tracker.model.ongoing import Ongoing
from tracker.model.record import Id
from tracker.projection.fog_filter import players_overlay
from tracker.rules.creature.profile import profile
from tracker.rules.space.threat import threatened_squares


def _unseen(fight: Fight, id: Id) -> bool:
    return fight.exists(id) and not fight.in_sight(fight.creature(id))


def is_hushed(fight: Fight) -> bool:
    """Whether the action has stopped only on account of a creature that players cannot see.

    The pause would give it away, so their window waits as if the GM had not acted yet.
    """
    question = pending(fight)
    if question is None:
        return False
    if any(not _unseen(fight, o.actor) and not _unseen(fight, o.target) for o in question.offers):
        return False
    typed = (roll.roller for roll in question.rolls if roll.typed)
    return all(_unseen(fight, roller) for roller in typed)


def before_open_action(fight: Fight) -> Fight:
    """A copy of the encounter as it was when the open action began."""
    ongoing = fight.one(Ongoing)
    images = {id: record_from(image) for id, image in ongoing.images.items()}
    return Fight(filter(None, (fight.records() | images | {ongoing.id: None}).values()))


def stop_overlays(fight: Fight, *, players: bool) -> dict[str, Overlay | None]:
    """Players see where one of their own is going, but not where a foe is."""
    question = None if players and is_hushed(fight) else pending(fight)
    route = arrow = threat = None

    def shown(id: Id) -> bool:
        creature = fight.creature(id) if fight.exists(id) else None
        return bool(creature and creature.at and (not players or fight.in_sight(creature)))

    if question and shown(question.mover):
        it, path = profile(fight, question.mover), question.path
        if it.creature.at in path and (not players or it.creature.side == PARTY):
            here = path.index(it.space.corner)
            route = Route(path[here:], path[: here + 1], it.side)
    if question and question.threat and all(map(shown, question.threat)):
        attacker, target = (profile(fight, id).space for id in question.threat)
        arrow = Arrow(attacker, target)
        if question.mover:
            threat = Shade(threatened_squares(fight, profile(fight, question.threat[0])), "threat")
    ground = {"stop threat": threat, "stop route": route}
    veiled = {name: players_overlay(fight, it) if players else it for name, it in ground.items()}
    return {**veiled, "stop arrow": arrow}

"""What the map shows of an action that has stopped: the move under way and the attack."""

from tracker.display.overlays import Arrow, Overlay, Route, Shade
from tracker.engine.fight import Fight
from tracker.engine.performer import pending
from tracker.model.codec import record_from
from tracker.model.creature import PARTY
from tracker.model.ongoing import Edited, Offer, Ongoing, Roll
from tracker.model.record import Id, Record
from tracker.projection.concealing import conceals
from tracker.projection.fog_filter import players_overlay
from tracker.rules.creature.profile import profile
from tracker.rules.space.threat import threatened_squares


def _unseen(fight: Fight, id: Id) -> bool:
    return fight.exists(id) and not fight.in_sight(fight.creature(id))


def seen_offers(fight: Fight) -> dict[Offer, str]:
    """The open offers whose creatures and cause players can see, each with that cause in words."""
    question = pending(fight)
    found: dict[Offer, str] = {}
    for window in question.windows if question else ():
        cause = window.cause or (question.trail[-1] if question and question.trail else None)
        if cause and not cause.public:
            continue
        for offer in window.offers:
            if not _unseen(fight, offer.actor) and not _unseen(fight, offer.target):
                found.setdefault(offer, cause.public if cause else "")
    return found


def seen_rolls(fight: Fight) -> list[Roll]:
    """The typed dice that the stop waits for, of creatures that players can see."""
    question = pending(fight)
    rolls = question.rolls if question else ()
    return [roll for roll in rolls if roll.typed and not _unseen(fight, roll.roller)]


def is_hushed(fight: Fight) -> bool:
    """Whether the action has stopped only on account of a creature that players cannot see."""
    return bool(pending(fight)) and not seen_offers(fight) and not seen_rolls(fight)


def stands_still(fight: Fight) -> bool:
    """Whether the players' window waits as if the GM had not acted yet, so as to show no pause.

    It cannot once the GM has concealed something during the action: the old picture shows that.
    """
    if not is_hushed(fight):
        return False
    ongoing = fight.one(Ongoing)
    if not any(isinstance(answer, Edited) for answer in ongoing.answers):
        return True
    images = ongoing.images.items()
    return not conceals(fight, {id: (record_from(it), fight.get(Record, id)) for id, it in images})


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

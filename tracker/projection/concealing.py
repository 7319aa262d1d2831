"""Tells when a change makes a secret of something that players could see."""

from tracker.display import scene
from tracker.engine.fight import Fight
from tracker.model.creature import Creature
from tracker.model.history import Changes
from tracker.model.ongoing import Edited, Ongoing
from tracker.model.record import Record
from tracker.projection.fog_filter import veiled
from tracker.projection.scenery import DRAWERS
from tracker.rules.space.fog import covers_ground, stood_in_view


def conceals(fight: Fight, changes: Changes) -> bool:
    """Whether the picture from before some changes holds what players may no longer see."""
    return covers_ground(fight, changes) or any(
        _masks(before, after) and stood_in_view(fight, changes, before)
        if isinstance(before, Creature)
        else _is_drawn(fight, before) and not _is_drawn(fight, after)
        for before, after in changes.values()
    )


def edits_a_stop(changes: Changes) -> bool:
    """Whether a step makes, undoes or redoes an edit of the GM's inside an open action."""
    before, after = (
        sum(isinstance(answer, Edited) for answer in it.answers) if isinstance(it, Ongoing) else 0
        for it in changes.get(Ongoing().id, (None, None))
    )
    return before != after


def _masks(before: Creature, after: Record | None) -> bool:
    if not isinstance(after, Creature) or after.hidden or not after.at:
        return True
    return (after.alias or after.known_as) != (before.alias or before.known_as)


def _is_drawn(fight: Fight, record: Record | None) -> bool:
    drawer = DRAWERS.get(type(record)) if record else None
    drawn = (drawer(fight, record, True) if drawer else None) or ()
    return any(veiled(fight, it) for it in ([drawn] if isinstance(drawn, scene.Shape) else drawn))

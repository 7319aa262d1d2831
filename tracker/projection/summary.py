"""The players' summary, once the fight is over as far as they can tell."""

from collections.abc import Iterable

from tracker.display.scene import Tone
from tracker.display.view import Summary, Tally
from tracker.engine.fight import Fight
from tracker.engine.hook import Hook, joined
from tracker.engine.wording import counted
from tracker.model.encounter import Clock
from tracker.projection.choices import seems_a_foe
from tracker.projection.feed import Feed
from tracker.projection.story import Story

ENDED: Hook[[Fight], str] = Hook()
"""The summary's title, if something has ended the fight with both sides still standing."""
SPOILS: Hook[[Fight], Iterable[str]] = Hook()
"""Further lines for the summary, such as experience. They must be safe for players."""


def summary(feed: Feed, story: Story) -> Summary | None:
    """It goes by the creatures in view, so its coming says nothing of any that are hidden.

    It gives way to the map again when the party walks on.
    """
    fight, heroes = feed.fight, feed.heroes()
    title = next(filter(None, ENDED(fight)), "")
    if not heroes or not (title or fight.one(Clock).started):
        return None
    lost, down = all(card.face.state != "up" for card in heroes.values()), 0
    for id, row in feed.listed().items():
        if row.face and not row.face.party and seems_a_foe(fight, fight.creature(id)):
            if row.face.state != "up":
                down += 1
            elif not (title or lost):
                return None
    if not (title or lost or (down and not story.moved_on())):
        return None
    totals = story.totals()
    tallies = tuple(
        Tally(card.name, card.face, *(totals[id, what] for what in ("dealt", "taken", "felled")))
        for id, card in heroes.items()
    )
    tone: Tone = "danger" if lost else "good"
    title = title or ("The party has fallen" if lost else "No foe in sight is left standing")
    return Summary(title, (f"{counted(down, 'foe')} down", *joined(SPOILS(fight))), tallies, tone)

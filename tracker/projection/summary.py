"""The players' summary, once the fight is over as far as they can tell."""

from collections.abc import Iterable

from tracker.display.scene import Tone
from tracker.display.view import Summary, Tally
from tracker.editing.ending import heaped, xp_line
from tracker.engine.wording import counted
from tracker.model.campaign import Outcome
from tracker.model.encounter import Clock
from tracker.projection.choices import seems_a_foe
from tracker.projection.feed import Feed
from tracker.projection.story import Story


def _spoils(outcome: Outcome) -> Iterable[str]:
    if any(outcome.xp.values()):
        yield xp_line(outcome)
    if seen := heaped(thing for each in outcome.loot for thing in each.seen):
        yield f"On the fallen: {seen}"


def summary(feed: Feed, story: Story) -> Summary | None:
    """It goes by the creatures in view, so its coming says nothing of any that are hidden.

    It gives way to the map again when the party walks on.
    """
    fight, heroes = feed.fight, feed.heroes()
    outcome = fight.one(Outcome)
    title = f"The fight is over after {counted(outcome.rounds, 'round')}" if outcome.shown else ""
    earlier = {*outcome.earlier, *(() if title else outcome.overcome)}
    if not heroes or not (title or fight.one(Clock).started):
        return None
    lost, down = all(card.face.state != "up" for card in heroes.values()), 0
    for id, row in feed.listed().items():
        if row.face and not row.face.party and seems_a_foe(fight, fight.creature(id)):
            if row.face.state != "up":
                down += id not in earlier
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
    spoils = _spoils(outcome) if title else ()
    title = title or ("The party has fallen" if lost else "No foe in sight is left standing")
    return Summary(title, (f"{counted(down, 'foe')} down", *spoils), tallies, tone)

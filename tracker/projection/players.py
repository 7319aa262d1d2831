"""The player window's text, built from an allow list."""

from collections.abc import Callable, Iterable, Sequence

import msgspec

from tracker.display.overlays import Overlay
from tracker.display.scene import Item
from tracker.display.view import Card, Note, PlayerView
from tracker.engine.fight import Fight
from tracker.engine.hook import Hook, joined
from tracker.engine.performer import pending
from tracker.engine.reaction import REACTIONS
from tracker.engine.wording import listed
from tracker.model.battlefield import FogChunk
from tracker.model.creature import PARTY, Creature
from tracker.model.encounter import Clock
from tracker.model.history import Entry
from tracker.model.ongoing import Question
from tracker.projection.feed import Feed
from tracker.projection.stop import stop_overlays
from tracker.projection.turn import stopped_clock
from tracker.rules.space.fog import foggy

NOTES: Hook[[Fight], Iterable[Note]] = Hook()
"""Lines under the order, such as who has the prize. They must be safe for players."""
CARD: Hook[[Fight], Card | None] = Hook()

Log = Callable[[int | None], Sequence[Entry]]
"""Gives the last so many entries, or all."""


def results(entries: Iterable[Entry]) -> list[str]:
    found: list[str] = []
    for entry in entries:
        if entry.withdraws is not None:
            found += ["", ""]
        elif entry.public and not entry.heading:
            found.append(entry.public)
    return found


def last_results(log: Log) -> list[str]:
    """The last two that players may see, however many secrets have followed them."""
    size = 5
    while len(found := results(entries := log(size))) < 2 and len(entries) == size:
        size *= 10
    return found[-2:]


def _party_offers(fight: Fight, question: Question) -> str:
    options: dict[str, list[str]] = {}
    for offer in question.offers:
        actor = fight.creature(offer.actor)
        seen = not offer.target or fight.in_sight(fight.creature(offer.target))
        if actor.side == PARTY and seen and (name := fight.public_name(actor)):
            options.setdefault(name, []).append(REACTIONS[offer.verb].title)
    alike: dict[str, list[str]] = {}
    for name, titles in options.items():
        alike.setdefault(listed(list(dict.fromkeys(titles)), "or"), []).append(name)
    lines = [f"{', '.join(names)}: {titles}" for titles, names in alike.items()]
    for roll in question.rolls:
        roller = fight.creature(roll.roller) if roll.roller else None
        if roller and roller.side == PARTY and roll.typed and (name := fight.public_name(roller)):
            lines.append(f"{name} rolls {roll.purpose}")
    return " · ".join(lines)


def player_view(feed: Feed, latest: Sequence[str]) -> PlayerView:
    """Call it after each update of the feed."""
    if not (feed.held and feed.standstill):
        with stopped_clock(feed.fight, feed.round, feed.current):
            feed.standstill = _view(feed, latest)
    return feed.standstill


def _view(feed: Feed, latest: Sequence[str]) -> PlayerView:
    fight, rows = feed.fight, feed.rows()
    round, current = feed.round, feed.current
    index = next((i for i, row in enumerate(rows) if row.current), None)
    turn = ""
    if index is not None:
        later = (row.name for row in (*rows[index + 1 :], *rows[:index]) if not row.dimmed)
        turn = ", then ".join(filter(None, [rows[index].name, next(later, "")]))
    detail, headline = ["", "", *latest][-2:]
    focus = [current] if current else []
    question = pending(fight)
    if question and question.trail and all(entry.public for entry in question.trail):
        headline, detail = question.trail[-1].public, _party_offers(fight, question)
        focus = [*reversed(question.threat), *focus]
    creatures = (fight.creature(id) for id in dict.fromkeys(focus) if fight.exists(id))
    started = fight.one(Clock).started
    opening = "Initiative" if question and not current else "Surprise round"
    if not current:
        creatures = (each for each in fight.all(Creature) if each.side == PARTY)
    if foggy(fight) and not fight.count(FogChunk) and not headline:
        headline = "Nothing has been explored yet"
    return PlayerView(
        round=(f"Round {round}" if round else opening) if started else "",
        turn=turn,
        rows=tuple(rows),
        notes=tuple(joined(NOTES(fight))),
        headline=headline,
        detail=detail,
        card=next(filter(None, CARD(fight)), None),
        focus=tuple(each.at for each in creatures if each.at and fight.in_sight(each)),
    )


def everything_players_get(fight: Fight, log: Log) -> tuple[PlayerView, list[Item | Overlay]]:
    """From scratch. The items are sorted, since their order would tell when each was made."""
    feed = Feed(fight, players=True)
    feed.whole()
    overlays = filter(None, stop_overlays(fight, players=True).values())
    items: list[Item | Overlay] = [*feed.items(), *overlays]
    return player_view(feed, last_results(log)), sorted(items, key=msgspec.json.encode)

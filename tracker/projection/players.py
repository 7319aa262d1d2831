"""The player window's text, built from an allow list."""

from collections.abc import Callable, Iterable, Sequence

import msgspec
from msgspec.structs import replace

from tracker.display.overlays import Overlay
from tracker.display.scene import Item
from tracker.display.view import Card, Note, PlayerView
from tracker.engine.fight import Fight
from tracker.engine.hook import Hook, joined
from tracker.engine.performer import pending
from tracker.model.battlefield import FogChunk
from tracker.model.creature import PARTY, Creature
from tracker.model.encounter import Clock
from tracker.model.history import Entry
from tracker.model.ongoing import Question
from tracker.projection.feed import Feed
from tracker.projection.offers import offer_cards, party_offers
from tracker.projection.stop import seen_offers, seen_rolls, stop_overlays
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


def _stop_words(fight: Fight, question: Question) -> tuple[str, str] | None:
    """What is going on and which heroes must roll, if players may know why the action waits."""
    causes = [*party_offers(fight).values(), *seen_offers(fight).values()]
    told = bool(question.trail and question.trail[-1].public)
    rollers = [(fight.creature(it.roller), it.purpose) for it in seen_rolls(fight) if it.roller]
    rolls = " · ".join(
        f"{fight.public_name(roller)} rolls {purpose}"
        for roller, purpose in rollers
        if roller.side == PARTY and told
    )
    if causes:
        # The dice may belong to a later moment, which taking an offer would prevent.
        return causes[0], rolls if told and causes[0] == question.trail[-1].public else ""
    return (question.trail[-1].public, rolls) if told and rollers else None


def player_view(feed: Feed, latest: Sequence[str]) -> PlayerView:
    """Call it after each update of the feed."""
    if not (feed.held and feed.standstill):
        with stopped_clock(feed.fight, feed.round, feed.current):
            feed.standstill = _view(feed, latest)
    # The offers of an earlier stop have been answered.
    return replace(feed.standstill, offers=()) if feed.held else feed.standstill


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
    if question and (words := _stop_words(fight, question)):
        headline, detail = words
        offered = (id for it in party_offers(fight) for id in (it.actor, it.target) if id)
        focus = [*reversed(question.threat), *offered, *focus]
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
        offers=offer_cards(fight),
        focus=tuple(each.at for each in creatures if each.at and fight.in_sight(each)),
    )


def everything_players_get(fight: Fight, log: Log) -> tuple[PlayerView, list[Item | Overlay]]:
    """From scratch. The items are sorted, since their order would tell when each was made."""
    feed = Feed(fight, players=True)
    feed.whole()
    overlays = filter(None, stop_overlays(fight, players=True).values())
    items: list[Item | Overlay] = [*feed.items(), *overlays]
    return player_view(feed, last_results(log)), sorted(items, key=msgspec.json.encode)

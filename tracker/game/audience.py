"""What the players' window is sent at each step, and when it must be frozen first."""

from bisect import bisect_left, insort
from collections import Counter
from typing import NamedTuple

from tracker.display.motion import Beat
from tracker.display.overlays import PROSPECTS, Overlay
from tracker.display.scene import SceneChange
from tracker.display.view import PlayerView
from tracker.game.game import Game
from tracker.game.update import Update
from tracker.model.creature import PARTY, Creature
from tracker.model.encounter import Clock, Turn
from tracker.model.history import Changes, Entry
from tracker.model.ongoing import Ongoing
from tracker.model.record import Id
from tracker.projection.feed import afresh
from tracker.projection.motion import beat_of
from tracker.projection.players import player_overlays, player_view
from tracker.projection.stop import stands_still, stop_overlays
from tracker.projection.story import Story

_NEVER_SEEN = "The players’ window is frozen: that would show what they never saw."
_NEWCOMER = "The players’ window is frozen until play goes on, so you can hide the newcomer."


class Frame(NamedTuple):
    """All that the player window is given for one step."""

    view: PlayerView
    change: SceneChange
    overlays: dict[str, Overlay | None]
    freeze: str = ""
    """Why the window must be frozen before it gets this frame, in words for the GM."""
    thaw: bool = False
    """Play has gone on, so the freeze for a newcomer is over."""
    beat: Beat = Beat()
    partial: bool = False
    """Its choices, and the scenery of a slide, are still to come, from `Audience.rest`."""


class Audience:
    """Follows a game for the players, and remembers which points of its history they have seen.

    Give it every update. Tell it with `watch` when the window starts or stops showing play live.
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        self._seen: list[int] = []
        """The positions in history that players have seen, in order."""
        self._watching = False
        self.thaws_by_itself = False
        """The window was frozen for a newcomer, and is thawed when play goes on."""
        self._position = game.copy.position
        self._unplayed: tuple[Changes, tuple[Entry, ...]] = {}, ()
        """What has happened while the window stood still."""

    def whole(self) -> Frame:
        """Everything that the window shows. Call it once before following any update."""
        self._feed, change = afresh(self._game.fight, True)
        self._position = self._game.copy.position
        self._story, self._unplayed = Story(self._game.copy.log), ({}, ())
        return self._frame(change)

    def watch(self, live: bool, *, painted: bool = True) -> None:
        """The present counts as seen once the GM shows it; later steps only if they are painted."""
        self._watching = live and painted
        if live:
            self._note_seen()
            self.thaws_by_itself = False

    def keep_frozen(self) -> None:
        """The GM has frozen the window, so only the GM thaws it."""
        self.thaws_by_itself = False

    def follow(self, update: Update, *, live: bool, in_parts: bool = False) -> Frame:
        """`live` is whether the window is open, and neither frozen nor blank.

        With `in_parts`, the frame may be `partial`.
        """
        if update.reset:
            self._seen.clear()
            self._watching = self.thaws_by_itself = False
            return self.whole()
        before, self._position = self._position, self._game.copy.position
        if update.undone or update.redone:
            frame = self._travel(update, live, in_parts)
        else:
            if self._position != before:
                del self._seen[bisect_left(self._seen, self._position) :]
            frame = self._play(update, live, in_parts)
        if self._watching and not frame.freeze:
            self._note_seen()
        return frame

    def rest(self) -> tuple[SceneChange, dict[str, Overlay | None]]:
        """What a partial frame left out. Ask before anything else changes."""
        self._overlays = player_overlays(self._feed, self._game.fight)
        return self._feed.scenery(), self._overlays

    def _was_seen(self) -> bool:
        index = bisect_left(self._seen, self._position)
        return self._seen[index : index + 1] == [self._position]

    def _note_seen(self) -> None:
        if not self._was_seen():
            insort(self._seen, self._position)

    def _travel(self, update: Update, live: bool, in_parts: bool) -> Frame:
        """An undo or a redo may lead to a point at which the window was shut, blank or frozen."""
        if self._was_seen():
            return self._advance(update, in_parts)._replace(thaw=self._end_newcomers_freeze())
        self.thaws_by_itself = False
        if not live:
            return self._advance(update)
        shown = self._picture()
        frame = self._advance(update)
        if self._picture() == shown:
            return frame
        return frame._replace(freeze=_NEVER_SEEN)

    def _play(self, update: Update, live: bool, in_parts: bool) -> Frame:
        """A creature that the GM adds in plain view may be one that is about to be hidden."""
        frame = self._advance(update, in_parts)
        if _play_goes_on(update.changes):
            return frame._replace(thaw=self._end_newcomers_freeze())
        if live and self._brings_a_stranger(update.changes):
            self.thaws_by_itself = True
            return frame._replace(freeze=_NEWCOMER)
        return frame

    def _end_newcomers_freeze(self) -> bool:
        was, self.thaws_by_itself = self.thaws_by_itself, False
        return was

    def _brings_a_stranger(self, changes: Changes) -> bool:
        new = (after for before, after in changes.values() if before is None)
        fight = self._game.fight
        return any(
            isinstance(it, Creature) and it.side != PARTY and fight.in_sight(it) for it in new
        )

    def _picture(self) -> object:
        return self._view, self._overlays, Counter(self._feed.items())

    def _advance(self, update: Update, in_parts: bool = False) -> Frame:
        (self._story.take_back if update.undone else self._story.add)(update.log)
        watched = self._feed.listed()
        seen = {id for id in (*self._unplayed[0], *update.changes) if id in watched}
        if update.sweeping and not stands_still(self._game.fight):
            self._feed, change = afresh(self._game.fight, True)
        else:
            change = self._feed.pieces(update.changes)
        beat = self._beat(update, seen)
        if not in_parts or (self._game.question and not beat.slides):
            return self._frame(change)._replace(beat=beat)
        overlays = stop_overlays(self._game.fight, players=True)
        if beat.slides:
            overlays = overlays | dict.fromkeys(PROSPECTS)
        else:
            change = change.then(self._feed.scenery())
        self._view = player_view(self._feed, self._story)
        return Frame(self._view, change, overlays, beat=beat, partial=True)

    def _beat(self, update: Update, seen: set[Id]) -> Beat:
        """Only those that were `seen` before it slide, so that none shows where it came from.

        An action that waited for an unseen creature moves as if it had not.
        """
        (earlier, log), self._unplayed = self._unplayed, ({}, ())
        if update.undone or update.redone:
            return Beat()
        later = {id: (earlier.get(id, pair)[0], pair[1]) for id, pair in update.changes.items()}
        played = earlier | later, (*log, *update.log)
        if self._feed.held:
            self._unplayed = played
            return Beat()
        changes = {id: pair for id, pair in played[0].items() if id in seen}
        return beat_of(self._game.fight, changes, played[1], players=True)

    def _frame(self, change: SceneChange) -> Frame:
        self._view = player_view(self._feed, self._story)
        scenery, overlays = self.rest()
        return Frame(self._view, change.then(scenery), overlays)


def _play_goes_on(changes: Changes) -> bool:
    """Whether the fight starts, a turn or an action is spent, or a stop begins or is answered."""
    before, after = (
        it.question.key if isinstance(it, Ongoing) and it.question else ""
        for it in changes.get(Ongoing().id, (None, None))
    )
    return before != after or Turn().id in changes or Clock().id in changes

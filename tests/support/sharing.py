"""What the players get, as data and as pixels."""

from tracker.canvas.pictures import Pictures
from tracker.game.audience import Audience
from tracker.game.log_export import export_log
from tracker.player.window import PlayerWindow
from tracker.projection.players import everything_players_get


def players_data(game):
    return everything_players_get(game.fight, game.copy.log)


def players_items(game, kind):
    return [item for item in players_data(game)[1] if isinstance(item, kind)]


def players_log(game, folder):
    export_log(game.copy, folder / "log.txt", players=True, overwrite=True)
    return (folder / "log.txt").read_text(encoding="utf-8")


class Stream:
    """The data that a player window holds, kept up to date as the GM's window does it."""

    def __init__(self, game):
        self.game, self.audience, self.items = game, Audience(game), {}
        self.live = False
        self._send(self.audience.whole())
        game.listeners.append(self._follow)

    def show(self, live):
        self.live = live
        self.audience.watch(live)

    def _follow(self, update):
        frame = self.audience.follow(update, live=self.live)
        self._send(frame)
        if frame.freeze or frame.thaw:
            self.show(frame.thaw)

    def _send(self, frame):
        self.view, self.overlays, change = frame.view, frame.overlays, frame.change
        self.beat = frame.beat
        kept = {} if change.reset else self.items
        self.items = {key: kept[key] for key in kept.keys() - change.remove} | change.put

    def data(self):
        """The view, and all that is on the map."""
        return self.view, {*self.items.values(), *filter(None, self.overlays.values())}


class Share(Stream):
    """A stream into a real player window."""

    def __init__(self, game):
        self.window = PlayerWindow(Pictures(lambda key: game.copy.picture(key)))
        super().__init__(game)

    def _send(self, frame):
        super()._send(frame)
        self.window.show_view(frame.view, frame.change, frame.overlays, frame.beat)

    def everything(self):
        self.window.picture()  # The first frame may round a colour otherwise than later ones.
        return players_data(self.game), self.window.picture()

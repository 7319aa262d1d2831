"""The initiative order, and all that the player window shows beside its map."""

from tracker.display.scene import Data, Square, Tone


class OrderRow(Data, frozen=True):
    name: str
    count: str = ""  # of initiative
    icon: str = "mdi6.account"
    side: int = 1
    health: float | None = None
    hp: str = ""  # "26/40", or a wound level
    status: str = ""
    current: bool = False
    dimmed: bool = False
    key: str = ""  # names the row in the list's signals, and is never drawn


class Note(Data, frozen=True):
    text: str
    icon: str = "mdi6.key-variant"
    tone: Tone = "gold"


class Card(Data, frozen=True):
    """A few lines under the map, such as a duel's exchange."""

    title: str
    lines: tuple[str, ...] = ()


class OfferCard(Data, frozen=True):
    """A reaction that a hero may take at this stop."""

    who: str
    title: str  # "Attack of opportunity"
    cost: str  # "Action of opportunity, 2 left"
    effect: str  # "One melee attack on Gar"
    icon: str = "mdi6.account"
    free: bool = False


class PlayerView(Data, frozen=True):
    round: str = ""  # "Round 3"
    turn: str = ""  # "Mira, then Priest"
    rows: tuple[OrderRow, ...] = ()
    notes: tuple[Note, ...] = ()
    headline: str = ""  # the last result
    detail: str = ""
    tone: Tone = "danger"
    card: Card | None = None
    offers: tuple[OfferCard, ...] = ()
    focus: tuple[Square, ...] = ()  # for the camera; the first matters most


class Camera(Data, frozen=True):
    """The point at the middle of a map view, and the size of a square in pixels."""

    x: float
    y: float
    scale: float

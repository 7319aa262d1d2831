"""The initiative order, and all that the player window shows beside its map."""

from tracker.display.overlays import Overlay
from tracker.display.scene import Data, Energy, Face, Square, Tone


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
    face: Face | None = None


class Chip(Data, frozen=True):
    """A few words on a coloured ground."""

    text: str
    tone: Tone = "accent"
    lasting: bool = False  # it will outlast the fight, so it can be counted rather than named


class HeroCard(Data, frozen=True, cache_hash=True):
    name: str
    face: Face = Face(party=True, side=0)
    hp: str = ""  # "31/42"
    health: float = 1.0
    opportunities: int = 0
    spent: int = 0
    conditions: tuple[Chip, ...] = ()
    current: bool = False


class Countdown(Data, frozen=True):
    title: str  # "Priest’s ritual"
    left: int
    total: int
    unit: str = "round"


class Note(Data, frozen=True):
    """Something at stake. One with a countdown is drawn as that."""

    text: str
    icon: str = "mdi6.key-variant"
    tone: Tone = "gold"
    countdown: Countdown | None = None


class Card(Data, frozen=True):
    """A few lines under the map, such as a duel's exchange."""

    title: str
    lines: tuple[str, ...] = ()


class TurnCard(Data, frozen=True):
    """A hero's chips are what is left of its turn; anybody else's are its wounds and conditions."""

    title: str  # "Brenna’s turn"
    face: Face = Face()
    chips: tuple[Chip, ...] = ()
    warning: Chip | None = None  # "Threatened by Orc 2"


class Result(Data, frozen=True):
    """What came of one action, or what the GM is aiming for a hero."""

    headline: str = ""
    detail: str = ""
    roll: str = ""  # "14 + 9 = 23 · +6 base attack, +3 Strength"
    icon: str = "mdi6.information-outline"
    tone: Tone = "muted"
    energy: Energy = ""  # it chooses the icon and the colour


class Plan(Data, frozen=True):
    """What the GM is working out for a hero: a route, a ruler or a template."""

    overlays: tuple[Overlay, ...] = ()
    words: Result | None = None


class OfferCard(Data, frozen=True):
    """A reaction that a hero may take at this stop."""

    who: str
    title: str  # "Attack of opportunity"
    cost: str  # "Action of opportunity, 2 left"
    effect: str  # "One melee attack on Gar"
    face: Face = Face(party=True, side=0)
    free: bool = False
    to_hit: str = ""  # "+11 to hit"


class Tally(Data, frozen=True):
    """One hero's part in the fight."""

    name: str
    face: Face
    dealt: int = 0
    taken: int = 0
    felled: int = 0


class Summary(Data, frozen=True):
    title: str
    lines: tuple[str, ...] = ()
    tallies: tuple[Tally, ...] = ()
    tone: Tone = "good"


class PlayerView(Data, frozen=True):
    round: str = ""  # "Round 3"
    turn: str = ""  # "Mira, then Priest"
    rows: tuple[OrderRow, ...] = ()
    heroes: tuple[HeroCard, ...] = ()
    notes: tuple[Note, ...] = ()
    headline: str = ""  # what a stop waits for, or else the last result
    detail: str = ""
    stop: Result | None = None
    result: Result | None = None
    turn_card: TurnCard | None = None
    card: Card | None = None
    offers: tuple[OfferCard, ...] = ()
    summary: Summary | None = None
    focus: tuple[Square, ...] = ()  # for the camera; the first matters most


class Camera(Data, frozen=True):
    """The point at the middle of a map view, and the size of a square in pixels."""

    x: float
    y: float
    scale: float

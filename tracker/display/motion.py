"""What moves on a map after one action. The scene already shows how it all ends."""

from typing import Literal

from tracker.display.scene import Data, Energy, Point, Space, Square


class Slide(Data, frozen=True):
    """The token that now stands on the last of these top-left squares came along them."""

    path: tuple[Square, ...]
    side: int = 1


class Shot(Data, frozen=True):
    """A blow is a lunge of the attacker's token; a missile flies; a ray joins the two."""

    start: Space
    end: Space
    kind: Literal["blow", "missile", "ray"] = "blow"
    energy: Energy = ""


class Hit(Data, frozen=True):
    """Words that float up from a creature: `−12`, `+8`, `Miss`. Harm also flashes."""

    space: Space
    text: str = ""
    kind: Literal["harm", "critical", "heal", "miss"] = "harm"


class Blast(Data, frozen=True):
    """An area that flares, outwards from a point or else from its middle."""

    squares: tuple[Square, ...]
    energy: Energy = ""
    origin: Point | None = None


class Beat(Data, frozen=True):
    """Slides come first, then shots, then blasts and hits, all within a second."""

    slides: tuple[Slide, ...] = ()
    shots: tuple[Shot, ...] = ()
    hits: tuple[Hit, ...] = ()
    blasts: tuple[Blast, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.slides or self.shots or self.hits or self.blasts)

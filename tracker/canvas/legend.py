"""The key to the map's marks, drawn with the very strokes that it explains."""

from collections.abc import Callable
from functools import partial
from itertools import product

from PySide6.QtCore import QPointF, QRectF

from tracker.canvas.faces import BOLT
from tracker.canvas.ink import Ink, rounded
from tracker.canvas.links import draw_link_above, draw_link_beneath
from tracker.canvas.regions import fill_squares, hatch, outline_squares
from tracker.canvas.scene import Extent, Layer, Scene
from tracker.canvas.text import draw_text
from tracker.canvas.theme import MARKS, faded
from tracker.canvas.tokens import draw_token, draw_trimmings
from tracker.display.scene import Link, Token

_HIGH = 1.7  # of a row, in the squares of its picture


def _hero(x: int, hero: int = 1) -> Token:
    return Token((x, 0), icon="face.helm", side=0, party=True, hero=hero)


def _foe(x: int, ritual: float | None = None) -> Token:
    return Token((x, 0), icon="face.orc", ritual=ritual)


def _pieces(tokens: list[Token], links: list[Link], ink: Ink) -> None:
    for link in links:
        draw_link_beneath(ink, link)
    for token in tokens:
        draw_token(ink, token)
    for link in links:
        draw_link_above(ink, link)
    for token in tokens:
        draw_trimmings(ink, token)


def _bolt(ink: Ink) -> None:
    ink.badge(ink.at((1.5, 0.5)), ink.cell * 0.9, BOLT, MARKS.gold)


def _ground(ink: Ink) -> None:
    reach, threat = ((0, 0), (1, 0)), ((1, 0), (2, 0))
    fill_squares(ink, reach, faded(MARKS.accent, 0.25))
    fill_squares(ink, threat, hatch(ink, MARKS.danger, 0.4))
    outline_squares(ink, reach, MARKS.accent)
    outline_squares(ink, threat, MARKS.danger, 1.4)


_A, _B, _C = (0, 0, 1), (1, 0, 1), (2, 0, 1)
ENTRIES: tuple[tuple[str, str, Callable[[Ink], None]], ...] = (
    (
        "Flanked",
        "Both flankers get +2",
        partial(_pieces, [_hero(0), _foe(1), _hero(2, 2)], [Link("flank", (_A, _C), _B)]),
    ),
    (
        "Engaging",
        "Points at the one tied down",
        partial(_pieces, [_hero(0), _foe(2)], [Link("engagement", (_A, _C))]),
    ),
    (
        "Back-to-back",
        "They guard against flanks",
        partial(_pieces, [_hero(1), _hero(2, 2)], [Link("back-to-back", (_B, _C))]),
    ),
    ("Action of opportunity", "One left, or one provoked", _bolt),
    ("Ritual", "The ring counts down", partial(_pieces, [_foe(1, 0.4)], [])),
    ("Move and threat", "Blue: in reach. Striped: threat", _ground),
)


def draw_legend(ink: Ink, scene: Scene) -> None:
    """In the corner of the view where it covers fewest tokens."""
    text = ink.look.caption
    look = ink.look._replace(cell=round(text * (1.75 if ink.look.players else 2.1)))
    cell = look.cell
    width, height = round(cell * 4 + text * 15.2), round(cell * (_HIGH * len(ENTRIES) + 1))

    def draw(outer: Ink) -> None:
        painter = outer.painter
        panel = rounded(outer.bounds.adjusted(1, 1, -1, -1), text * 0.6)
        outer.shape(panel, MARKS.raised, outer.pen(MARKS.disabled, 1))
        small = Ink(painter, look, outer.bounds)
        for row, (name, meaning, picture) in enumerate(ENTRIES):
            painter.save()
            painter.translate(
                round(cell * 0.4), round(cell * (0.55 + row * _HIGH + 0.5 * (row > 0)))
            )
            picture(small)
            line = QRectF(cell * 3.4, cell / 2 - text * 1.2, text * 15, text * 1.2)
            draw_text(painter, line, name, text, MARKS.text, True)
            draw_text(painter, line.translated(QPointF(0, text * 1.2)), meaning, text, MARKS.muted)
            painter.restore()

    def covered(corner: tuple[int, int]) -> int:
        edges = *corner, corner[0] + width, corner[1] + height
        parts = scene.within(Extent(*(edge / ink.cell for edge in edges)), Layer.PIECES)
        tokens = (part for part in parts if isinstance(part.item, Token))
        return sum(not ink.look.players or scene.shown_to_players(part) for part in tokens)

    view = ink.bounds.toRect().adjusted(8, 8, -8 - width, -8 - height)
    corners = product((view.left(), view.right()), (view.bottom(), view.top()))
    left, top = min(corners, key=covered)
    ink.stamp("legend", (left, top, width, height), draw)

"""Icons by their qtawesome names, such as "mdi6.sword-cross" or "fa6s.dragon".

Importing qtawesome loads a dozen fonts and takes a fifth of a second, so this reads only the
font that an icon needs from that package's data. Names such as "face.orc" are our own drawings
of the commonest creatures, which those fonts lack.
"""

from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

import msgspec
from PySide6.QtCore import QPointF, QRect, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QIcon,
    QIconEngine,
    QPainter,
    QPainterPath,
    QPixmap,
    QPolygonF,
    QRawFont,
    QTransform,
)

from tracker.canvas.theme import colours, in_theme
from tracker.locate import resource

_FONTS = {"mdi6": "materialdesignicons6-webfont", "fa6s": "fontawesome6-solid-webfont"}
_EM = 512


@cache
def _font(prefix: str) -> tuple[QRawFont, bytes]:
    """With its JSON of names and codes, which as a dict would take a megabyte."""
    package = find_spec("qtawesome")
    assert package and package.origin
    folder = Path(package.origin).with_name("fonts")
    files = {each.suffix: each for each in folder.iterdir() if each.name.startswith(_FONTS[prefix])}
    face, charmap = files[".ttf"], files[".json"]
    return QRawFont(str(face), _EM), charmap.read_bytes()


def _face(name: str) -> QPainterPath:
    """The file gives the right half of a face: its outline, then its holes."""
    path = QPainterPath()
    for shape in msgspec.json.decode(resource("icons", "faces.json").read_bytes())[name]:
        points = [tuple(map(float, point.split(","))) for point in shape.split()]
        right, left = ([QPointF(side * x, y) for x, y in points] for side in (1, -1))
        # Halves that meet are one polygon, or a seam would show between them.
        for corners in [right + left[::-1]] if right[0] == left[0] else [right, left]:
            path.addPolygon(QPolygonF(corners))
            path.closeSubpath()
    return path


def _glyph(prefix: str, name: str) -> QPainterPath:
    font, codes = _font(prefix)
    start = codes.index(key := f'"{name}":'.encode()) + len(key)
    code = codes[start : start + 20].split(b'"')[1]
    return font.pathForGlyph(font.glyphIndexesForString(chr(int(code, 16)))[0])


@cache
def outline(name: str) -> QPainterPath:
    """The icon's shape, centred on the origin, with a longer side of 1."""
    prefix, _, glyph = name.partition(".")
    try:
        path = _face(glyph) if prefix == "face" else _glyph(prefix, glyph)
    except (LookupError, OSError, ValueError):
        # A file may name any icon.
        path = _glyph("mdi6", "account")
    box = path.boundingRect()
    scale = 1 / max(box.width(), box.height())
    return QTransform.fromScale(scale, scale).map(path.translated(-box.center()))


def placed(name: str, centre: QPointF, size: float) -> QPainterPath:
    return QTransform(size, 0, 0, size, centre.x(), centre.y()).map(outline(name))


def draw_icon(painter: QPainter, name: str, centre: QPointF, size: float, colour: str) -> None:
    painter.fillPath(placed(name, centre, size), QColor(colour))


@lru_cache(maxsize=512)
def pixmap(name: str, colour: str, size: int, ratio: float = 1.0) -> QPixmap:
    """The icon, `size` wide on a screen with this device pixel ratio."""
    side = round(size * ratio)
    result = QPixmap(side, side)
    result.fill(Qt.GlobalColor.transparent)
    with QPainter(result) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_icon(painter, name, QPointF(side / 2, side / 2), side * 0.88, colour)
    result = result.copy()  # The copy has none of the painter's buffers.
    result.setDevicePixelRatio(ratio)
    return result


def icon(name: str, colour: str = "", checked: str = "") -> QIcon:
    """An icon for a button or a menu. It takes the theme's text colour unless given another.

    Give `colours().on_tone` as `checked` for a button that lights up. Any colour of the theme
    follows a switch to the other theme.
    """
    return QIcon(_ThemedIcon(name, colour or colours().text, checked))


class _ThemedIcon(QIconEngine):
    """Draws only when it is shown, so that menus cost nothing at start-up."""

    def __init__(self, name: str, colour: str, checked: str) -> None:
        super().__init__()
        self._name, self._colour, self._checked = name, colour, checked or colour

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        # Asking for the painter's device would have PySide6 set up every class of widget.
        size = painter.deviceTransform().mapRect(rect).size()
        painter.drawPixmap(rect, self.pixmap(size, mode, state))

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        colour = in_theme(self._checked if state == QIcon.State.On else self._colour)
        if mode == QIcon.Mode.Disabled:
            colour = colours().disabled
        return pixmap(self._name, colour, max(1, min(size.width(), size.height())))

    def clone(self) -> QIconEngine:
        return _ThemedIcon(self._name, self._colour, self._checked)


def application_icon() -> QIcon:
    return QIcon(str(resource("icons", "tracker.png")))

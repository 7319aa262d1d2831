"""Enlarges small images smoothly, so that a part drawn by itself is exactly as in the whole.

Along a row Qt adds up a rounded step, and so its result depends on where the row begins. Down a
column it does not. An image is therefore widened while it lies on its side, and then made taller.
"""

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QTransform

_OVER, _BACK = QTransform().rotate(90), QTransform().rotate(-90)
_NUDGE = 0.001_234  # pixels, so that no sample lies just where rounding could go either way
_PIXELS = QImage.Format.Format_ARGB32_Premultiplied


def draw_enlarged(painter: QPainter, small: QImage, whole: QRect, part: QRect) -> None:
    """Draw a part of an image that is enlarged to fill `whole`."""
    painter.save()
    painter.setClipRect(part, Qt.ClipOperation.IntersectClip)
    _stretch(painter, _widened(small, whole, part), part.left(), whole.top(), whole.height())
    painter.restore()


def enlarged(small: QImage, whole: QRect, part: QRect) -> QImage:
    """A part of an image that is enlarged to fill `whole`."""
    return _taller(_widened(small, whole, part), whole.translated(-part.topLeft()), part.height())


def _widened(small: QImage, whole: QRect, part: QRect) -> QImage:
    lying = QRect(QPoint(0, whole.left() - part.left()), whole.size().transposed())
    return _taller(small.transformed(_OVER), lying, part.width()).transformed(_BACK)


def _taller(image: QImage, whole: QRect, height: int) -> QImage:
    """Bytes are blended only with those below them, so four small pixels can go as one."""
    result = QImage(image.width(), height, image.format())
    line = image.bytesPerLine()
    source = QImage(image.constBits(), line // 4, image.height(), line, _PIXELS)
    target = QImage(result.bits(), line // 4, height, line, _PIXELS)
    with QPainter(target) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
        _stretch(painter, source, 0, whole.top(), whole.height())
    return result


def _stretch(painter: QPainter, image: QImage, left: int, top: int, height: int) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(QRectF(left - _NUDGE, top - _NUDGE, image.width(), height), image)

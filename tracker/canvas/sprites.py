"""Small drawings that are made once and then copied."""

from collections import OrderedDict
from collections.abc import Callable, Hashable

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QPainter, QPixmap


class _Sprites:
    """The least lately used go first."""

    def __init__(self, most: int) -> None:
        """`most` is in logical pixels."""
        self._most = most
        self._made: OrderedDict[Hashable, QPixmap] = OrderedDict()
        self._pixels = 0

    def __call__(
        self,
        key: Hashable,
        width: int,
        height: int,
        draw: Callable[[QPainter], None],
        ratio: float = 1,
    ) -> QPixmap:
        """The key holds all that the drawing depends on, but for its size in device pixels."""
        key = key, width, height
        if (found := self._made.get(key)) is not None:
            self._made.move_to_end(key)
            return found
        easel = QPixmap(width, height)
        easel.fill(Qt.GlobalColor.transparent)
        with QPainter(easel) as painter:
            draw(painter)
        # What was painted on keeps the painter's buffers, which are larger than most sprites.
        made = self._made[key] = easel.copy()
        made.setDevicePixelRatio(ratio)
        self._pixels += width * height
        most = self._most * QGuiApplication.primaryScreen().devicePixelRatio() ** 2
        while self._pixels > most and len(self._made) > 1:
            _, oldest = self._made.popitem(last=False)
            self._pixels -= oldest.width() * oldest.height()
        return made


sprite = _Sprites(1_600_000)

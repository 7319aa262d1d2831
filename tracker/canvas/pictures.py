"""Decodes map pictures and portraits off the UI thread, once for all windows."""

import math
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path
from weakref import WeakValueDictionary

from PySide6.QtCore import QObject, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QImageIOHandler, QImageReader, QPainter

from tracker.canvas.mapped_image import MappedImage, move_to_disk
from tracker.canvas.token_folder import TokenFolder
from tracker.display.scene import PICTURE_PIXELS, Face
from tracker.errors import Refused

MOST_PIXELS = 8192 * 8192  # a bigger picture is kept at a lower resolution
_TOKEN_PIXELS = 400 * 400
_DECODING_MEGABYTES = 1024
_SMALLEST_LEVEL = 64
_STRIP = 64
_LARGE = 8_000_000  # pixels
_UNNEEDED_AFTER = 1000  # milliseconds

Decoded = tuple[QSize, list[QImage]]


class Picture:
    """An image at full size and at each halving. It has no levels until it is decoded."""

    def __init__(self) -> None:
        self.size = QSize()
        self.levels: list[QImage] = []
        self.seen_close = False
        """It has been drawn at more than half its size."""
        self.restore: Callable[[], None] | None = None
        """While it lacks its full size, this has that decoded again."""

    def draw(self, painter: QPainter, box: QRectF) -> None:
        sharp = [level for level in self.levels if level.width() >= box.width()]
        if self.restore and not sharp:
            self.restore()
        self.seen_close |= not (self.restore or sharp[1:])
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        level = sharp[-1] if sharp else self.levels[0]
        painter.drawImage(box, level)
        if isinstance(level, MappedImage):
            level.rest()


class Pictures(QObject):
    """The pictures in use, by key. One that no scene holds any longer is freed."""

    loaded = Signal(str)
    failed = Signal(str, str)
    folder_changed = Signal()
    _decoded = Signal()

    def __init__(self, load: Callable[[str], bytes], scratch: Path | None = None) -> None:
        """`load` is called on a worker. `scratch` is a folder for the pixels of large pictures."""
        super().__init__()
        self._load, self._scratch = load, scratch
        self.folder: TokenFolder | None = None
        self._matches: dict[str, str] = {}
        self._files: dict[str, Path] = {}
        self._readings = 0
        self._held: WeakValueDictionary[str, Picture] = WeakValueDictionary()
        self._pending: dict[str, tuple[Picture, Future[Decoded]]] = {}
        self._offered: Picture | None = None
        self._postponed: list[str] | None = None
        self._worker = ThreadPoolExecutor(1)
        self._decoded.connect(self._collect, Qt.ConnectionType.QueuedConnection)

    def offer(self, key: str, decoded: Decoded) -> None:
        """Take a picture that is decoded already. It is kept until the next `get`."""
        self._offered = self._held.setdefault(key, Picture())
        self._offered.size, self._offered.levels = decoded
        self._offered.restore = None
        self._shrink_later(key, self._offered)

    def use_folder(self, folder: TokenFolder | None) -> None:
        self.folder, self._matches, self._files = folder, {}, {}
        self._readings += 1
        self.folder_changed.emit()

    def key_for(self, face: Face) -> str:
        """Its own portrait, or else the picture in the folder that fits it, or nothing."""
        if face.portrait or self.folder is None:
            return face.portrait
        if face.likeness not in self._matches:
            path = self.folder.match(face.likeness)
            key = self._matches[face.likeness] = f"{self._readings}:{path}" if path else ""
            self._files |= {key: path} if path else {}
        return self._matches[face.likeness]

    def held(self, key: str) -> Picture | None:
        """The picture, if something else is keeping it."""
        return self._held.get(key)

    def get(self, key: str) -> Picture:
        picture, self._offered = self._held.get(key), None
        if picture:
            return picture
        picture = self._held[key] = Picture()
        if self._postponed is None:
            self._decode(key)
        else:
            self._postponed.append(key)
        return picture

    def postpone(self) -> None:
        """Decode nothing until `resume`. A large picture slows even the other threads."""
        self._postponed = []

    def resume(self) -> None:
        keys, self._postponed = self._postponed or [], None
        for key in filter(self._held.__contains__, dict.fromkeys(keys)):
            self._decode(key)

    def _decode(self, key: str) -> None:
        picture = self._held[key]
        picture.seen_close, picture.restore = bool(picture.levels), None
        if key in self._files:
            future = self._worker.submit(_decode_token, self._files[key])
        else:
            future = self._worker.submit(lambda: decode(self._load(key)))
        self._pending[key] = picture, future
        future.add_done_callback(lambda _: self._decoded.emit())

    def _shrink_later(self, key: str, picture: Picture) -> None:
        if picture.size.width() * picture.size.height() > _LARGE:
            self._worker.submit(
                move_to_disk, picture.levels, len(picture.levels) - 1, self._scratch
            )
            QTimer.singleShot(_UNNEEDED_AFTER, self, partial(self._shrink, key))

    def _shrink(self, key: str) -> None:
        """The full size takes three quarters of the memory, and most fights never zoom so far."""
        picture = self._held.get(key)
        if picture and picture.levels[1:] and not (picture.seen_close or picture.restore):
            del picture.levels[0]
            picture.restore = partial(self._decode, key)

    def wait(self) -> None:
        """Block until every picture that was asked for has loaded, at full size, or failed."""
        self.resume()
        for restore in [each.restore for each in self._held.values() if each.restore]:
            restore()
        wait([future for _, future in self._pending.values()])
        self._collect()
        self._worker.submit(int).result()  # What the worker has left to do is done too.

    def _collect(self) -> None:
        while done := [key for key, (_, future) in self._pending.items() if future.done()]:
            key = done[0]
            picture, future = self._pending.pop(key)
            try:
                picture.size, picture.levels = future.result()
            except Refused as refusal:
                del picture
                if key in self._held:  # Otherwise it went with its encounter.
                    self.failed.emit(key, str(refusal))
            else:
                self._shrink_later(key, picture)
                self.loaded.emit(key)


def _decode_token(path: Path) -> Decoded:
    try:
        return decode(path.read_bytes(), most=_TOKEN_PIXELS)
    except (OSError, Refused) as error:
        raise Refused(f"The token picture “{path.name}” cannot be read.") from error


def decode(
    data: bytes, progress: Callable[[float], object] = lambda _: None, most: int = MOST_PIXELS
) -> Decoded:
    from tracker.canvas.image_bytes import reading

    QImageReader.setAllocationLimit(_DECODING_MEGABYTES)
    with reading(data) as reader:
        size = reader.size()
        if (pixels := size.width() * size.height()) > PICTURE_PIXELS:
            millions = PICTURE_PIXELS // 1_000_000
            raise Refused(f"The picture cannot be shown: it has over {millions} million pixels.")
        if pixels > most:
            reader.setScaledSize(size * math.sqrt(most / pixels))
        if reader.transformation() & QImageIOHandler.Transformation.TransformationRotate90:
            size.transpose()
        image = reader.read()
        if image.isNull():
            raise Refused(f"The picture cannot be shown: {reader.errorString().lower()}.")
    levels = [image]
    while min(levels[-1].width(), levels[-1].height()) > _SMALLEST_LEVEL:
        progress(1 - 0.5 ** len(levels))
        levels.append(_halved(levels[-1]))
    return size, levels


def _halved(image: QImage) -> QImage:
    # In strips, because each call holds Python's lock, and a long one would stall the window.
    half = QImage(image.size() / 2, QImage.Format.Format_ARGB32_Premultiplied)
    with QPainter(half) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for top in range(0, half.height(), _STRIP):
            painter.setClipRect(0, top, half.width(), _STRIP)
            painter.drawImage(half.rect(), image)
    return half

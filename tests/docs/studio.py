"""Takes pictures and films of the real windows."""

from PIL import Image, ImageChops
from PIL.ImageQt import fromqimage
from PySide6.QtCore import QAbstractAnimation, QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF
from PySide6.QtTest import QTest

from tests.support.gm import LEFT, PLAIN
from tracker.canvas.theme import font

SETTLING_MS = 300
"""For what is drawn or thought out after the frame, such as tiles and suggestions."""
FRAME_MS = 80
GOLD, DARK = QColor("#ffd45e"), QColor("#0d0f13")
_ARROW = [(0, 0), (0, 25), (6, 19), (11, 30), (15, 28), (11, 18), (19, 18)]


def place_of(widget):
    """Its rectangle in its window."""
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def painter_on(image):
    painter = QPainter(image)
    painter.setRenderHints(
        QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
    )
    return painter


def draw_pointer(image, tip):
    with painter_on(image) as painter:
        painter.setPen(QPen(DARK, 2))
        painter.setBrush(Qt.GlobalColor.white)
        painter.drawPolygon(QPolygonF([QPointF(tip) + QPointF(*corner) for corner in _ARROW]))


def draw_tag(image, middle, text, width=30):
    """Dark words on gold, which are the manual's and no part of the window."""
    box = QRectF(0, 0, width, 30)
    box.moveCenter(QPointF(middle))
    with painter_on(image) as painter:
        painter.setPen(QPen(DARK, 2))
        painter.setBrush(GOLD)
        painter.drawRoundedRect(box, 15, 15)
        painter.setFont(font(18, True))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def side_by_side(*images):
    width = sum(each.width() + 12 for each in images) - 12
    whole = QImage(width, max(each.height() for each in images), QImage.Format.Format_RGB32)
    whole.fill(DARK)
    with painter_on(whole) as painter:
        for image in images:
            painter.drawImage(0, 0, image)
            painter.translate(image.width() + 12, 0)
    return whole


def what_changed(before, after):
    """The part of the second picture that differs from the first."""
    difference = ImageChops.difference(*(_rgb(each) for each in (before, after)))
    left, top, right, bottom = difference.getbbox()
    return after.copy(left, top, right - left, bottom - top)


def _rgb(image):
    return fromqimage(image).convert("RGB")


def _palette(image):
    """256 colours make a file a third of the size. These keep the small bright marks true."""
    return image.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=3, dither=Image.Dither.NONE)


class Studio:
    def __init__(self, gm, folder):
        self.gm, self.folder = gm, folder
        gm.window.files.may_leave = lambda: True

    def open_sample(self, title):
        self.gm.menu("File", "Open a sample", title)
        self.gm.activate()

    def share(self):
        sharing = self.gm.window.sharing
        sharing.open()
        sharing.set_blank(False)
        self.players.resize(1280, 720)
        self.gm.activate()

    @property
    def players(self):
        return self.gm.window.sharing.player_window.window()

    def motions(self):
        windows = [self.gm.window, *([self.players] if self.gm.window.sharing.made else [])]
        found = (each for window in windows for each in window.findChildren(QAbstractAnimation))
        return [each for each in found if each.state() != QAbstractAnimation.State.Stopped]

    def still(self, first, *others):
        """Widgets of one window, once nothing moves."""
        for motion in self.motions():
            motion.setCurrentTime(motion.duration())
        QTest.qWait(SETTLING_MS)
        part = place_of(first)
        for other in others:
            part |= place_of(other)
        return first.window().grab(part).toImage()

    def table(self, pointer=None):
        """The map and the strip under it, with the pointer on a square or a creature."""
        window = self.gm.window
        image = self.still(window.map, window.strip)
        if pointer:
            draw_pointer(image, self.gm.spot(pointer))
        return image

    def keep(self, name, image):
        _palette(_rgb(image)).save(self.folder / f"{name}.png", optimize=True)


class Film:
    """Both windows in one frame. Motion is stepped by hand, so a slow machine drops no frame."""

    def __init__(self, studio):
        self._studio, self._gm, self._frames, self._lengths = studio, studio.gm, [], []
        self._tip = self._on_map("M11")

    def _on_map(self, where):
        return self._gm.window.map.mapTo(self._gm.window, self._gm.spot(where))

    def _frame(self, length=FRAME_MS):
        window = self._gm.window
        mine = window.grab().toImage()
        draw_pointer(mine, self._tip)
        theirs = QRect(place_of(window.panels).left() + 8, 270, 880, 495)
        whole = QImage(theirs.right() + 4, window.height(), QImage.Format.Format_RGB32)
        whole.fill(DARK)
        smooth = Qt.TransformationMode.SmoothTransformation
        with painter_on(whole) as painter:
            painter.drawImage(0, 0, mine)
            painter.fillRect(theirs.adjusted(-3, -3, 3, 3), GOLD)
            shown = self._studio.players.grab().toImage()
            painter.drawImage(theirs.topLeft(), shown.scaledToWidth(theirs.width(), smooth))
        draw_tag(whole, QPoint(window.width() + 110, 40), "← Your window", 180)
        draw_tag(whole, QPoint(theirs.right() - 135, theirs.top() - 30), "What players see ↓", 220)
        self._frames.append(_rgb(whole.scaledToWidth(1560, smooth)))
        self._lengths.append(length)

    def hold(self, length):
        """Plays out whatever moves, and then stays on the result for so many milliseconds."""
        motions = self._studio.motions()
        for motion in motions:
            motion.pause()
        for now in range(0, max((each.duration() for each in motions), default=0), FRAME_MS):
            for motion in motions:
                motion.setCurrentTime(now)
            self._frame()
        self._studio.still(self._gm.window)
        self._frame(length)

    def _glide(self, end, steps, dragging=False):
        start, view = self._tip, self._gm.window.map
        for step in range(1, steps + 1):
            self._tip = start + (end - start) * (step / steps)
            if dragging:
                QTest.mouseMove(view, view.mapFrom(self._gm.window, self._tip))
            self._frame()

    def drag(self, start, end):
        view = self._gm.window.map
        self._glide(self._on_map(start), 4)
        QTest.mousePress(view, LEFT, PLAIN, self._gm.spot(start))
        self._glide(self._on_map(end), 4, dragging=True)
        self.hold(900)
        QTest.mouseRelease(view, LEFT, PLAIN, self._gm.spot(end))

    def enter(self, dice):
        self._gm.type(dice)
        self.hold(700)
        self._gm.key("Return")

    def keep(self, name):
        some = self._frames[:: max(1, len(self._frames) // 6)]
        width, height = some[0].size
        strip = Image.new("RGB", (width, height * len(some)))
        for row, frame in enumerate(some):
            strip.paste(frame, (0, row * height))
        palette = _palette(strip.resize((width // 2, strip.height // 2), Image.Resampling.NEAREST))
        first, *rest = (
            frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in self._frames
        )
        path = self._studio.folder / f"{name}.gif"
        first.save(path, save_all=True, append_images=rest, duration=self._lengths, loop=0)

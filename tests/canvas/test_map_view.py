import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QNativeGestureEvent, QPointingDevice, QWheelEvent

from tests.canvas.scenes import change
from tracker.canvas import map_view
from tracker.canvas.tool import Tool
from tracker.display.overlays import Cursor
from tracker.display.scene import Board, Token

LEFT, NO_KEYS = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class Recorder(Tool):
    def __init__(self):
        self.heard = []

    def press(self, pointer):
        self.heard.append(("press", pointer))

    def move(self, pointer):
        self.show("cursor", Cursor(pointer.square))

    def release(self, pointer):
        self.heard.append(("release", pointer))

    def context_menu(self, pointer):
        self.heard.append(("menu", pointer))


@pytest.fixture
def view(view_of, qtbot):
    view = view_of(change(Board(16, 12), Token((6, 6), icon="mdi6.square")))
    view.set_tool(Recorder())
    with qtbot.waitExposed(view):
        view.show()
    return view


def drag(qtbot, view, start, end, button=LEFT):
    qtbot.mousePress(view, button, pos=start)
    qtbot.mouseMove(view, end)
    qtbot.mouseRelease(view, button, pos=end)


def test_a_click_on_g7_lands_on_what_is_drawn_at_g7(view, qtbot):
    place = view.position_of((6, 6))
    qtbot.mouseClick(view, LEFT, Qt.KeyboardModifier.ShiftModifier, place + QPoint(12, -12))
    pointer = view.tool.heard[0][1]
    assert (str(pointer.square), str(pointer.corner), pointer.shift) == ("G7", "H7", True)
    drawn = view.grab().toImage().pixelColor(place * view.devicePixelRatioF())
    assert drawn.lightness() > 200


@pytest.mark.parametrize("factor", ["1.25", "1.5", "2"])
def test_clicks_and_drawing_agree_at_any_display_scale(factor):
    test = f"{__file__}::{test_a_click_on_g7_lands_on_what_is_drawn_at_g7.__name__}"
    environment = os.environ | {"QT_SCALE_FACTOR": factor}
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", test],
        env=environment,
        capture_output=True,
        text=True,
    )
    assert "1 passed" in run.stdout, run.stdout


def test_a_tool_hears_a_drag_and_its_overlays_go_with_it(view, qtbot, qapp):
    drag(qtbot, view, view.position_of((2, 2)), view.position_of((4, 3)))
    place = view.position_of((-1, 0))
    qapp.sendEvent(view, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, place, place))
    assert [(kind, p.square, p.dragged, p.on_board) for kind, p in view.tool.heard] == [
        ("press", (2, 2), False, True),
        ("release", (4, 3), True, True),
        ("menu", (-1, 0), False, False),
    ]
    assert view.overlay("cursor") == Cursor((4, 3))
    view.set_tool(Tool())
    assert view.overlay("cursor") is None


@pytest.mark.parametrize("way", ["space", "middle", "tool"])
def test_a_pan_keeps_the_grabbed_square_under_the_pointer(view, qtbot, way):
    recorder = view.tool
    if way == "space":
        qtbot.keyPress(view, Qt.Key.Key_Space)
    elif way == "tool":
        view.set_tool(Tool())
    start = view.position_of((5, 5))
    end = start + QPoint(70, -45)
    drag(qtbot, view, start, end, Qt.MouseButton.MiddleButton if way == "middle" else LEFT)
    assert view.position_of((5, 5)) == end
    assert recorder.heard == []


def wheel(place, pixels, phase, turn=120, keys=NO_KEYS):
    return QWheelEvent(
        place, place, pixels, QPoint(0, turn), Qt.MouseButton.NoButton, keys, phase, False
    )


def test_the_wheel_and_a_pinch_zoom_at_the_pointer(view, qapp):
    place = QPointF(view.position_of((3, 9)))
    kind, device = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice()
    pinch = QNativeGestureEvent(kind, device, 2, place, place, place, 0.25, QPointF())
    for event, scale in ((wheel(place, QPoint(), Qt.ScrollPhase.NoScrollPhase), 48), (pinch, 60)):
        qapp.sendEvent(view, event)
        assert view.camera.scale == pytest.approx(scale)
        assert view.point_at(place) == pytest.approx((3.5, 9.5), abs=0.03)


def test_a_trackpad_pans(view, qapp):
    before = view.position_of((5, 5))
    qapp.sendEvent(view, wheel(QPointF(before), QPoint(0, 30), Qt.ScrollPhase.ScrollUpdate))
    assert view.position_of((5, 5)) == before + QPoint(0, 30)


def test_on_windows_a_swipe_pans_and_a_pinch_and_the_wheel_zoom(view, qapp, monkeypatch):
    """There all three are wheel events with no phase, no pixels and no kind of device."""
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(map_view, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(map_view, "time", SimpleNamespace(monotonic=lambda: clock.now))
    before, scale = view.position_of((5, 5)), view.camera.scale

    def send(*turns, keys=NO_KEYS):
        for turn in turns:
            clock.now += 0.02
            phase = Qt.ScrollPhase.NoScrollPhase
            qapp.sendEvent(view, wheel(QPointF(before), QPoint(), phase, turn, keys))

    send(30, 46, 120, 4)
    assert (view.position_of((5, 5)), view.camera.scale) == (before + QPoint(0, 100), scale)
    send(50, 70, keys=Qt.KeyboardModifier.ControlModifier)
    assert view.camera.scale == pytest.approx(scale * 1.2, abs=1)
    clock.now += 1
    send(-120)
    assert view.camera.scale == pytest.approx(scale, abs=1)


def test_the_map_stays_put_when_the_view_shrinks(view):
    before = view.position_of((5, 5))
    view.resize(700, 520)
    assert view.position_of((5, 5)) == before


def test_fit_and_ensure_visible_bring_squares_into_view(view_of):
    view = view_of(change(Board(200, 200)))

    def visible(square):
        return view.pointer_at(QPointF(view.position_of(square))).on_board

    camera = view.camera
    view.ensure_visible([(101, 101)])
    assert view.camera == camera
    view.ensure_visible([(199, 0), (0, 199)])
    assert visible((199, 0)) and not visible((0, 199))
    view.fit()
    assert visible((199, 0)) and visible((0, 199))

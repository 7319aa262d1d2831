import pytest
from PySide6.QtCore import QEvent, QObject

from tests.canvas.scenes import block, change, foe, hero
from tracker.canvas import tiles
from tracker.canvas.map_canvas import MapCanvas
from tracker.display.motion import Beat, Blast, Hit, Shot, Slide
from tracker.display.scene import Board, SceneChange
from tracker.display.view import Camera

MIRA, ORC = (4, 4, 1), (8, 4, 1)
BEATS = {
    "slide": Beat(slides=(Slide(((1, 4), (2, 4), (3, 4), (4, 4))),)),
    **{kind: Beat(shots=(Shot(MIRA, ORC, kind),)) for kind in ("blow", "missile", "ray")},
    **{kind: Beat(hits=(Hit(ORC, "12", kind),)) for kind in ("harm", "critical", "heal", "miss")},
    **{kind: Beat(blasts=(Blast(block(6, 2, 10, 6), kind),)) for kind in ("fire", "cold", "acid")},
}
ALL = Beat(BEATS["slide"].slides, BEATS["ray"].shots, BEATS["harm"].hits, BEATS["fire"].blasts)


@pytest.fixture
def view(view_of, monkeypatch):
    monkeypatch.setattr(MapCanvas, "motion", True)
    made = view_of(change(Board(12, 9), hero((4, 4), "Mira", "rogue"), foe((8, 4), "Orc")))
    made.show()
    return made


def frame(view, beat, milliseconds):
    view.play(beat)
    view._beat.setCurrentTime(milliseconds)
    return view.grab().toImage()


@pytest.mark.parametrize("few", [0, 200], ids=["in tiles", "one by one"])
def test_each_beat_has_its_own_look_and_leaves_no_trace(view, monkeypatch, few):
    monkeypatch.setattr(tiles, "_FEW_PIECES", few)
    frames = [still := view.grab().toImage()]
    for name, beat in BEATS.items():
        frames.append(frame(view, beat, 100))
        assert frames[-1] not in frames[:-1], name
        assert frame(view, beat, 999) == still, name


def test_a_sliding_token_has_left_its_place_empty(view):
    end = view.position_of((4, 4))
    assert frame(view, BEATS["slide"], 10).pixelColor(end) == frame(view, Beat(), 0).pixelColor(
        view.position_of((4, 6))
    )


def test_a_beat_is_cut_short_by_the_next_change(view):
    view.play(ALL)
    assert view.moving
    view.apply(SceneChange({"2": foe((8, 5), "Orc")}))
    assert not view.moving
    assert not view.scene.lifted


def test_nothing_is_painted_once_it_is_over(view, qtbot):
    paints = []

    class Counter(QObject):
        def eventFilter(self, watched, event):
            paints.extend([event.type()] * (event.type() == QEvent.Type.Paint))
            return False

    view.installEventFilter(counter := Counter())
    view.play(ALL)
    view.glide_to(Camera(5, 5, 60))
    qtbot.waitUntil(lambda: not view.moving and view._before_zoom is None)
    qtbot.wait(50)
    assert paints
    assert view.camera == Camera(5, 5, 60)
    paints.clear()
    qtbot.wait(150)
    view.removeEventFilter(counter)
    assert not paints


def test_with_motion_off_nothing_moves(view, monkeypatch):
    monkeypatch.setattr(MapCanvas, "motion", False)
    view.play(ALL)
    view.glide_to(Camera(5, 5, 60))
    assert not view.moving
    assert view.camera == Camera(5, 5, 60)

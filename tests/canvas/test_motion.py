import pytest
from PySide6.QtCore import QEvent, QObject

from tests.canvas.scenes import block, change, foe, hero
from tracker.canvas import tiles
from tracker.canvas.map_canvas import MapCanvas
from tracker.display.motion import Beat, Blast, Hit, Shot, Slide
from tracker.display.overlays import Shade
from tracker.display.scene import Board, Fog, Paint, SceneChange, Wall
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


def test_prospects_show_once_the_mover_has_arrived(view):
    bare = frame(view, BEATS["slide"], 50), frame(view, BEATS["slide"], 999)
    view.set_overlay("move", Shade(frozenset(block(2, 2, 7, 7)), "move"))
    assert frame(view, BEATS["slide"], 50) == bare[0]
    assert frame(view, BEATS["slide"], 999) != bare[1]


@pytest.mark.parametrize("cut_short", [False, True])
def test_ground_out_of_the_fog_is_all_there_after_the_slide(view_of, monkeypatch, cut_short):
    monkeypatch.setattr(MapCanvas, "motion", True)
    board, mira = Board(12, 9, fog=True), hero((4, 4), "Mira", "rogue")
    wall, paint = Wall(((8, 1), (8, 8))), Paint((0, 0), ("g" * 28 + "w" * 36,) * 64)
    view = view_of(change(board, Fog((0, 0), ("." * 5 + "#" * 7,) * 9), mira, wall, paint), True)
    view.show()
    view.grab()
    lifted = Fog((0, 0), ("." * 12,) * 9)
    view.apply(SceneChange({"1": lifted}))
    frame(view, BEATS["slide"], 10)
    ended = frame(view, Beat(), 0) if cut_short else frame(view, BEATS["slide"], 999)
    assert ended == view_of(change(board, lifted, mira, wall, paint), True).grab().toImage()

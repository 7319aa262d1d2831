import random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPointF

from tests.canvas.scenes import MOVE, SKIRMISH, THREAT, change, foe
from tests.player.views import VIEW
from tracker.canvas import map_canvas
from tracker.canvas.pictures import Pictures
from tracker.display.scene import Board, SceneChange
from tracker.display.view import (
    Camera,
    Card,
    Note,
    OfferCard,
    OrderRow,
    Plan,
    PlayerView,
    Result,
    Summary,
)
from tracker.player.camera import SMALLEST
from tracker.player.window import PlayerWindow

LATER = replace(VIEW, round="Round 4", card=Card("Duel", ("I cut the rope",)))


@pytest.fixture
def window_of(qtbot):
    def make(view=VIEW, items=SKIRMISH):
        window = PlayerWindow(Pictures({}.__getitem__))
        qtbot.addWidget(window)
        window.show_view(view, change(*items))
        return window

    return make


def shows(window, square):
    return window.map.rect().adjusted(50, 42, -12, -12).contains(window.map.position_of(square))


def crowd(current, prefix=""):
    return tuple(OrderRow(f"Orc {n}", current=n == current, key=f"{prefix}{n}") for n in range(40))


@pytest.mark.parametrize("opened", [False, True])
def test_its_pixels_depend_on_neither_keys_nor_what_it_showed_before_a_blank(window_of, opened):
    items = (Board(60, 60), *SKIRMISH[2:])
    final = replace(VIEW, rows=crowd(20))
    used = window_of(
        replace(LATER, rows=crowd(39, "x"), notes=(Note("A"),) * 4, focus=((50, 50),)), items[::-1]
    )
    used.setVisible(opened)
    used.show_view(used.view, SceneChange(), {"a": MOVE, "b": THREAT})
    used.picture()
    used.show_view(replace(final, rows=crowd(20, "x")), SceneChange())
    used.set_blank(True)
    used.set_blank(False)
    fresh = window_of(final, items)
    fresh.show_view(final, SceneChange(), {"a": THREAT, "b": MOVE})
    assert used.picture() == fresh.picture()


@pytest.mark.parametrize(
    "field",
    [
        {"round": "Round 9"},
        {"heroes": ()}, {"rows": ()}, {"notes": ()}, {"result": None},
        {"stop": Result("Ogre attacks Mira")}, {"turn_card": None}, {"summary": Summary("Won")},
        {"offers": (OfferCard("Mira", "Dodge", "Free", "+2 AC"),)},
        {"card": Card("Duel", ("line",) * 50)},
    ],
)  # fmt: skip
def test_each_part_of_the_view_is_shown(window_of, field):
    assert window_of(replace(VIEW, **field)).picture() != window_of().picture()


def test_a_frozen_window_keeps_its_pixels_and_catches_up(window_of):
    window, twin = window_of(), window_of()
    before = window.picture()
    window.set_frozen(True)
    for each in (window, twin):
        each.show_view(VIEW, SceneChange({"new": foe((1, 1), "Imp"), "brief": foe((2, 2), "Rat")}))
        each.show_view(LATER, SceneChange(remove=("brief", "6")))
        each.set_plan(Plan((MOVE,), Result("Mira aims sleep")))
        each.set_camera(Camera(3, 3, 70))
    window.ping((4, 4))
    assert window.picture() == before
    window.set_frozen(False)
    assert window.picture() == twin.picture() != before


def test_a_blank_window_shows_nothing_of_the_fight(window_of):
    window, empty = window_of(LATER), window_of(PlayerView(), ())
    before = window.picture()
    for each in (window, empty):
        each.set_blank(True)
    assert window.picture() == empty.picture()
    window.set_blank(False)
    assert window.picture() == before


def test_the_camera_keeps_the_action_in_view_and_legible(window_of):
    rng = random.Random(1)
    window = window_of(VIEW, [Board(90, 70)])
    for _ in range(200):
        x, y = rng.randrange(80), rng.randrange(64)
        near, far = (x + rng.randrange(10), y + rng.randrange(7)), (89 - x, 69 - y)
        window.show_view(replace(VIEW, focus=((x, y), near)), SceneChange())
        assert shows(window, (x, y)) and shows(window, near)
        window.show_view(replace(VIEW, focus=((x, y), far)), SceneChange())
        assert shows(window, (x, y)) and window.map.camera.scale >= SMALLEST
    window.set_camera(Camera(40, 30, 8))
    assert window.map.point_at(QPointF(window.map.rect().center())) == pytest.approx(
        (40, 30),
        abs=25 / SMALLEST,  # The rulers put the middle off by some pixels.
    )
    assert window.map.camera.scale >= SMALLEST


def test_a_ping_is_brought_into_view_and_then_leaves_no_trace(window_of, qtbot, monkeypatch):
    monkeypatch.setattr(map_canvas, "PING_MILLISECONDS", 1)
    window = window_of(VIEW, [Board(90, 70)])
    before = window.picture()
    with qtbot.waitSignal(window.map.ping_ended):
        window.ping((80, 60))
        assert shows(window, (80, 60))
    assert window.picture() == before


def test_it_says_when_it_starts_and_stops_being_painted(window_of, qtbot):
    window, heard = window_of(), []
    window.exposed_changed.connect(heard.append)
    for act in (window.show, window.hide, window.show):
        with qtbot.waitSignal(window.exposed_changed):
            act()
    assert heard == [True, False, True]

"""A map that repaints only what has changed shows what a whole repainting would."""

import random

import pytest
from PIL import Image, ImageChops
from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtGui import QImage, QRegion
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.canvas.scenes import (
    MOVE,
    block,
    change,
    foe,
    hero,
    random_fog,
    random_item,
    random_paint,
)
from tests.support.soak import seeds
from tracker.canvas.map_canvas import MapCanvas
from tracker.display.motion import Beat, Blast, Hit, Shot, Slide
from tracker.display.overlays import Arrow, CoverLines, Cursor, Ghost, Legend, Names, Rings, Shade
from tracker.display.scene import Board, Fog, Lamp, SceneChange, Shadows
from tracker.display.view import Camera
from tracker.player.players_map import PlayersMap

SIDE = 20


def settle():
    for _ in range(3):
        QApplication.sendPostedEvents()


def difference(one, other):
    """The most that a pixel differs. Qt rounds a smooth edge by where it is clipped."""
    one, other = (it.toImage().convertToFormat(QImage.Format.Format_RGB888) for it in (one, other))
    if one == other:
        return 0
    images = (Image.frombytes("L", (it.sizeInBytes(), 1), it.constBits()) for it in (one, other))
    return ImageChops.difference(*images).getextrema()[1]


def space(rng):
    return rng.randrange(SIDE - 2), rng.randrange(SIDE - 2), rng.choice([1, 1, 2])


def random_overlay(rng):
    x, y, _ = space(rng)
    kind = rng.choice(["move", "double", "threat", "template", "flank"])
    return rng.choice(
        [
            None,
            MOVE,
            Shade(frozenset(block(x, y, x + 4, y + 3)), kind, rng.choice(["", "Fireball"])),
            Arrow(space(rng), space(rng), "55%"),
            Rings((space(rng), space(rng))),
            Names((space(rng),)),
            CoverLines((((x, y), (x + 3, y + 1)),), (((x, y), (x + 3, y + 2)),)),
            Cursor((x, y)),
            Ghost(foe((x, y), "Orc", number="1234", height=120, caption="The tall one")),
            Legend() if rng.random() < 0.2 else None,
        ]
    )


def random_beat(rng, token):
    (x, y), end = token.square, space(rng)
    hit = Hit(end, rng.choice(["Miss", "−12", "−120 −7 −33"]), rng.choice(["miss", "critical"]))
    parts = {
        "slides": (Slide(((x + 3, y - 2), (x + 1, y), (x, y))),),
        "shots": (Shot((x, y, 1), end, rng.choice(["blow", "missile", "ray"])),),
        "hits": (hit,) * rng.randint(1, 3),
        "blasts": (Blast(block(x, y, x + 3, y + 3), "fire"),),
    }
    return Beat(**{name: part for name, part in parts.items() if rng.random() < 0.5})


def random_ground(rng):
    rows = ("." * SIDE,) * rng.randrange(SIDE) + ("." * rng.randrange(SIDE) + "#-",)
    return rng.choice(
        [
            {},
            {"1": random_fog(rng, (0, 0), SIDE)},
            {"1": Fog((0, 0), rows)},
            {"paint": random_paint(rng)},
            {"light": Shadows((0, 0), rows)},
            {"lamp": Lamp(space(rng), 3, "flame")},
        ]
    )


def act(rng, view):
    luck, key = rng.random(), str(rng.randrange(2, 30))
    if luck < 0.3:
        view.apply(SceneChange({key: random_item(rng, SIDE)}))
    elif luck < 0.4:
        view.apply(SceneChange(remove=(key,)))
    elif luck < 0.55:
        token = hero(space(rng)[:2], "Mira", "rogue", current=True, number="12", height=30, pips=3)
        view.apply(SceneChange({key: token} | random_ground(rng)))
        view.play(random_beat(rng, token))
    elif luck < 0.75:
        view.set_overlay(rng.choice("abc"), random_overlay(rng))
    elif luck < 0.87:
        view.apply(SceneChange(random_ground(rng)))
    else:
        QTest.mouseMove(view, QPoint(rng.randrange(800), rng.randrange(600)))


@pytest.mark.parametrize("players", [False, True], ids=["GM", "players"])
def test_the_screen_is_as_a_whole_repainting_would_leave_it(
    qtbot, view_of, pictures, monkeypatch, players
):
    monkeypatch.setattr(MapCanvas, "motion", True)
    view = PlayersMap(pictures) if players else view_of(change())
    qtbot.addWidget(view)
    view.resize(800, 600)
    with qtbot.waitExposed(view):
        view.show()
    for seed in seeds(3):
        rng = random.Random(seed)
        items = [random_item(rng, SIDE) for _ in range(28)]
        view.apply(change(Board(SIDE, SIDE, fog=True), random_fog(rng, (0, 0), SIDE), *items))
        view.set_camera(Camera(10, 10, rng.choice([28, 44, 90] if players else [9, 22, 44, 90])))
        for step in range(40):
            act(rng, view)
            for now in (0, rng.randrange(300), rng.randrange(300, 1000)) if view.moving else (0,):
                view._beat.setCurrentTime(now)
                settle()
                shown = view.screen().grabWindow(view.winId())
                if not (view._sliding and view._backdrop.outdated().isValid()):
                    assert difference(shown, view.grab()) <= 8, f"seed {seed}, step {step}"


def test_a_wound_repaints_only_the_ground_near_its_token(qtbot, view_of):
    class Watcher(QObject):
        painted = QRegion()

        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Paint:
                self.painted |= event.region()
            return False

    view = view_of(change(Board(SIDE, SIDE), foe((10, 10), "Orc", health=1)))
    with qtbot.waitExposed(view):
        view.show()
    view.set_overlay("cursor", Cursor((3, 3)))
    settle()
    view.installEventFilter(watcher := Watcher())
    view.apply(SceneChange({"1": foe((10, 10), "Orc", health=0.5)}))
    settle()
    assert watcher.painted.contains(view.position_of((10, 10)))
    assert watcher.painted.boundingRect().width() < 4 * 40

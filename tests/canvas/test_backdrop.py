import random

import pytest
from PySide6.QtCore import QPointF

from tests.canvas.scenes import change, hero, random_fog, random_item, random_paint
from tracker.canvas import ground_tiles
from tracker.display.motion import Beat, Slide
from tracker.display.scene import DARK, Board, Fog, Lamp, Paint, Prop, SceneChange, Shadows

GRASS = Paint((0, 0), ("g" * 64,) * 64)


def pixels(view):
    return view.grab().toImage()


def random_change(rng, items):
    corner, square = (rng.randrange(4) * 4, rng.randrange(4) * 4), rng.choices(range(16), k=2)
    shades = tuple("".join(rng.choices(".++m-v#", k=4)) for _ in range(4))
    return rng.choice(
        [
            {"paint": random_paint(rng, items.get("paint", rng.choice([GRASS, None])))},
            {f"fog {corner}": random_fog(rng, corner, 4)},
            {f"fog {corner}": Fog(corner, ("....",) * 4)},
            {f"light {corner}": Shadows(corner, shades)},
            {f"lamp {rng.randrange(3)}": Lamp((*square, 1), rng.randrange(5), "flame")},
            {str(rng.randrange(12)): random_item(rng, 16)},
        ]
    )


@pytest.mark.parametrize("scale", [3, 13, 37, 44, 64, 101])
@pytest.mark.parametrize("players", [True, False])
def test_paint_light_and_fog_that_are_mended_and_panned_look_as_if_drawn_afresh(
    view_of, players, scale
):
    rng, items = random.Random(scale), {"board": Board(16, 16, fog=True, light=DARK)}
    view = view_of(SceneChange(dict(items)), players, scale)
    for step in range(150):
        put = random_change(rng, items)
        remove = {rng.choice(sorted(items))} - {"board", *put} if step % 7 == 6 else set()
        items = {key: item for key, item in items.items() if key not in remove} | put
        view.apply(SceneChange(put, tuple(remove)))
        if step % 4 == 0:
            view.pan_by(QPointF(rng.randint(-90, 90), rng.randint(-90, 90)))
        drawn = pixels(view)
        if step % 10 == 9:
            fresh = view_of(change(*items.values()), players, scale)
            fresh.set_camera(view.camera)
            assert drawn == pixels(fresh), step


def test_a_prop_redraws_only_the_squares_round_it(view_of, monkeypatch):
    view, drawn = view_of(change(Board(16, 16), GRASS)), []
    pixels(view)
    monkeypatch.setattr(ground_tiles, "draw_ground", lambda *given: drawn.append(given[3]))
    view.apply(SceneChange({"tree": Prop((6, 6), "tree")}))
    pixels(view)
    assert [each.getRect() for each in drawn] == [(5, 5, 3, 3)]


def test_the_light_follows_a_move_while_the_token_is_still_sliding(view_of, qtbot):
    def scene(x):
        lit = Shadows((0, 0), ("#" * x + "+++",) * 16)
        return change(Board(16, 16, light=DARK), lit, hero((x + 1, 8), "Mira", "rogue"))

    view, fresh = view_of(scene(3)), view_of(scene(9))
    view.motion = True
    view.show()
    qtbot.waitExposed(view)
    spot, before = view.position_of((10, 6)), pixels(view)
    view.apply(scene(9))
    view.play(Beat((Slide(tuple((x, 8) for x in range(4, 11))),)))
    first, second = pixels(view), pixels(view)
    assert view.moving and first.pixel(spot) == before.pixel(spot)
    assert second.pixel(spot) == pixels(fresh).pixel(spot) != before.pixel(spot)

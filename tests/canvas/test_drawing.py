import random
from itertools import combinations, product
from typing import get_args

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRect
from PySide6.QtGui import QColor

from tests.canvas.scenes import (
    MOVE,
    THREAT,
    block,
    change,
    foe,
    hero,
    random_fog,
    random_item,
    random_paint,
)
from tracker.canvas import map_canvas, tiles
from tracker.canvas.scene import Layer
from tracker.canvas.swatches import swatch
from tracker.canvas.theme import colours
from tracker.display import overlays
from tracker.display.scene import (
    Area,
    Board,
    Door,
    Fog,
    Label,
    Link,
    Marker,
    SceneChange,
    Terrain,
    Wall,
    ZoneLook,
)
from tracker.editing.brushes import LITTER
from tracker.model.places import LETTERS, PropKind


def pixels(view):
    return view.grab().toImage()


def all_differ(images):
    return all(one != other for one, other in combinations(images, 2))


@pytest.mark.parametrize("few", [0, 8, 200], ids=["in tiles", "by turns", "one by one"])
@pytest.mark.parametrize(("players", "scale"), [(True, 50), (True, 80), (False, 21), (False, 6)])
def test_a_map_changed_step_by_step_looks_like_one_drawn_afresh(
    view_of, monkeypatch, players, scale, few
):
    monkeypatch.setattr(tiles, "_FEW_PIECES", few)
    rng = random.Random(scale)
    items = {"board": Board(16, 16, fog=True)}
    view = view_of(SceneChange(dict(items)), players, scale)
    for step in range(120):
        key, corner = str(rng.randrange(30)), (rng.randrange(4) * 4, rng.randrange(4) * 4)
        put = rng.choice([{key: random_item(rng, 16)}, {str(corner): random_fog(rng, corner, 4)}])
        if step % 3 == 0:
            put = {"paint": random_paint(rng, items.get("paint"))}
        remove = (rng.choice(sorted(items)),) if step % 5 == 4 else ()
        remove = tuple(key for key in remove if key != "board")
        items = {key: item for key, item in items.items() if key not in remove} | put
        view.apply(SceneChange(put, remove))
        drawn = pixels(view)
        if step % 10 == 9:
            shuffled = rng.sample(list(items.values()), len(items))
            assert drawn == pixels(view_of(change(*shuffled), players, scale)), step


def test_a_move_redraws_only_the_tiles_that_it_touches(view_of, monkeypatch):
    crowd = [foe(square, "Orc") for square in block(0, 0, 30, 30)[::3]]
    view = view_of(change(Board(30, 30), hero((14, 14), "Mira", "rogue"), *crowd))
    pixels(view)
    rendered = []
    monkeypatch.setattr(tiles.Tiles, "_render", lambda self, *tile: rendered.append(tile))
    view.apply(SceneChange({"1": hero((15, 14), "Mira", "rogue")}))
    pixels(view)
    assert rendered == [((2, 2), Layer.PIECES)]


def test_nothing_under_fog_shows_to_players_even_at_its_edge(view_of):
    ground = Board(10, 8, fog=True), Fog((0, 0), ("....-#####",) * 8)
    beneath = (
        foe((5, 1), "A lurker with a long name", current=True, ritual=0.5, marks=("prone",)),
        Wall(((5, 3), (9, 3), (10, 3), (10, 8))),
        Wall(((5.04, 4), (5.04, 6))),
        Door((5, 5), (6, 5), open=True),
        Label((5.1, 6.5), "The treasure room"),
        Marker((5, 7), "prize", "The relic"),
        Area(block(5, 0, 7, 2), "Cloudkill"),
        Terrain(block(5, 0, 7, 8)),
    )
    for players in (True, False):
        bare, full = (view_of(change(*ground, *more), players, 50) for more in ((), beneath))
        assert (pixels(bare) == pixels(full)) == players


@pytest.mark.parametrize("scale", [50, 57, 73])
def test_fog_covers_its_squares_exactly_with_no_seam_between_chunks(view_of, scale):
    chunks = [Fog((x, y), ("###",) * 3) for x, y in product((1, 4), (1, 4))]
    rim = [Fog((0, 0), ("." * 8,)), Fog((0, 1), (".",) * 6), Fog((7, 1), (".",) * 6)]
    view = view_of(change(Board(8, 7, fog=True, grid=False), *chunks, *rim), True, scale)
    corner = view.position_of((0.5, 0.5))
    image = pixels(view)
    fogged = image.copy(QRect(corner.x(), corner.y(), 6 * scale, 6 * scale))
    flat = fogged.copy()
    flat.fill(QColor(colours().fog))
    assert fogged == flat
    for x in (corner.x() - 1, corner.x() + 6 * scale):
        assert image.pixelColor(x, corner.y() + 9) == QColor(colours().ground)


def test_each_thing_a_token_says_changes_its_look(view_of):
    plain = foe((1, 1), "Orc")
    changes = {
        "number": "2", "players_number": "1", "caption": "Boss", "summoned": True, "laden": True,
        "carrier": 1, "icon": "face.wolf", "space": 0.5, "side": 2, "party": True,
        "health": 0.5, "marks": ("prone",), "pips": 1, "spent": 1, "height": 10, "current": True,
        "hidden": True, "state": "dead", "ritual": 0.5, "badges": ("mdi6.key-variant",),
    }  # fmt: skip
    tokens = [replace(plain, **{field: value}) for field, value in changes.items()]
    tokens += [replace(plain, party=True, hero=n) for n in range(1, 9)]
    tokens += [replace(plain, current=True, label="Orc chief")]
    tokens += [replace(plain, likeness=f"{colour} dragon") for colour in ("Red", "Blue")]
    tokens += [plain, replace(plain, state="down"), replace(plain, space=0.5, slot=1)]
    assert all_differ([view_of(change(Board(3, 3), token)).picture() for token in tokens])


def test_every_kind_of_link_wall_and_overlay_has_its_own_look(view_of):
    kinds = ("flank", "back-to-back", "engagement", "bind", "disregard", "grapple", "aim")
    line = (1, 1), (3, 1)
    items = [Link(kind, ((1, 1, 1), (2, 1, 1))) for kind in kinds]
    items += [Wall(line, kind) for kind in ("wall", "window", "low")]
    items += [Door(*line, *state) for state in product((False, True), repeat=2)]
    view = view_of(change(Board(12, 9)))
    images = [pixels(view)]
    for item in items:
        view.apply(SceneChange({"it": item}))
        images.append(pixels(view))
    for overlay in (
        THREAT,
        replace(THREAT, kind="flank"),
        MOVE,
        overlays.Arrow((1, 1, 1), (4, 4, 2), "60%"),
        overlays.CoverLines((line,)),
        overlays.CoverLines((), (line,)),
        overlays.Ruler(line, "10 ft"),
        overlays.Sketch(line),
        overlays.Box((1, 1), (3, 3)),
        overlays.Rings(((1, 1, 1),)),
        overlays.Cursor((1, 1)),
        overlays.Ghost(foe((1, 1), "Orc")),
        overlays.Ping((1, 1)),
    ):
        view.set_overlay("it", overlay)
        images.append(pixels(view))
    assert all_differ(images)


def test_every_zone_and_swatch_has_its_own_look(view_of):
    zones = [Area(block(0, 0, 3, 3), look=look) for look in get_args(ZoneLook)]
    assert all_differ([view_of(change(Board(3, 3), zone)).picture() for zone in zones])
    grounds = [swatch(40, 1, letter) for letter in LETTERS.values()]
    things = [swatch(40, 1, "s", kind) for kind in (*get_args(PropKind), *LITTER, "raised")]
    assert all_differ([each.toImage() for each in grounds + things])


def test_a_name_shows_only_while_its_creature_acts_or_is_pointed_at(view_of):
    def with_name(name, overlay=None, **more):
        view = view_of(change(Board(9, 9), foe((4, 4), "Orc", **more)))
        view.apply(SceneChange({"1": replace(foe((4, 4), "Orc", **more), label=name)}))
        view.set_overlay("it", overlay)
        return pixels(view)

    assert with_name("Orc") == with_name("Orc chief")
    assert with_name("Orc", current=True) != with_name("Orc chief", current=True)
    for overlay in (overlays.Names(((4, 4, 1),)), overlays.Arrow((1, 1, 1), (4, 4, 1))):
        assert with_name("Orc", overlay) != with_name("Orc chief", overlay)


def test_a_zoom_ends_as_sharp_as_a_map_opened_at_that_scale(view_of, qtbot):
    rng = random.Random(3)
    scene = change(Board(30, 30), *(random_item(rng, 30) for _ in range(300)))
    view, fresh = view_of(scene), view_of(scene)
    pixels(view)
    view.zoom_by(0.6, QPointF(200, 200))
    fresh.set_camera(view.camera)
    qtbot.waitUntil(lambda: pixels(view) == pixels(fresh))


def test_tokens_stay_in_sight_while_a_zoom_out_over_a_crowd_is_being_drawn(view_of, monkeypatch):
    crowd = [foe(square, "Orc") for square in block(0, 0, 20, 20)]
    board, mira = Board(100, 100), hero((50, 50), "Mira", "rogue")
    monkeypatch.setattr(map_canvas, "_ZOOM_SECONDS", 0)
    middles = []
    for items in (crowd, [*crowd, mira]):
        view = view_of(change(board, *items))
        pixels(view)
        view.zoom_by(0.2)
        middles.append(pixels(view).pixelColor(view.position_of((50, 50))))
    assert middles[0] != middles[1]


def test_the_topmost_token_is_found_by_any_of_its_squares(view_of):
    tokens = {
        "ogre": foe((2, 2), "Ogre", space=2),
        "rat": foe((2, 2), "Rat", space=0.5),
        "corpse": foe((3, 3), "Orc", state="dead"),
    }
    view = view_of(SceneChange({"board": Board(9, 9), **tokens}))
    found = [view.token_at(point) for point in ((3.9, 3.9), (2.2, 2.2), (2.9, 2.9), (4, 3))]
    assert found == ["ogre", "rat", "ogre", None]

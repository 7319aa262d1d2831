import csv
import json
from base64 import b64decode, b64encode
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

from tests.support.sight import seen_by
from tests.support.soak import seeds
from tracker.errors import Refused
from tracker.grid.ground import Ground
from tracker.grid.paths import Routes
from tracker.grid.squares import Space
from tracker.importers.picture import read_picture
from tracker.importers.universal_vtt import read_universal_vtt

MAPS = Path(__file__).parents[3] / "shared" / "data" / "maps"
needs_maps = pytest.mark.skipif(
    not MAPS.is_dir(), reason="the real maps are not beside the checkout"
)
ONE_PIXEL = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAA"
    "DUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def vtt(*walls, size=(10, 8), origin=(0, 0), **fields):
    map_size, map_origin = points(size, origin)
    resolution = {"map_origin": map_origin, "map_size": map_size, "pixels_per_grid": 100}
    lines = [points(*wall) for wall in walls]
    return json.dumps({"format": 1.0, "resolution": resolution, "line_of_sight": lines} | fields)


def read(*walls, **fields):
    return read_universal_vtt(vtt(*walls, **fields).encode())


def ground_of(found, *, doors):
    ground = Ground(found.width, found.height)
    for key, line in enumerate(
        found.walls + found.objects + [p.ends for p in found.portals if doors]
    ):
        ground.add_barrier(key, pairwise(line))
    return ground


def test_the_origin_is_subtracted_from_walls_objects_and_doors():
    found = read(
        [(3, 2), (3, 6)],
        origin=(2, 2),
        objects_line_of_sight=[points((5, 5), (6, 6))],
        portals=[
            {"bounds": points((3, 6), (3, 7)), "position": {"x": 90, "y": 9}, "closed": False}
        ],
    )
    assert found.walls == [((1, 0), (1, 4))]
    assert found.objects == [((3, 3), (4, 4))]
    assert found.portals == [(((1, 4), (1, 5)), False)]


def test_walls_are_clipped_to_the_picture_and_lose_repeated_points():
    found = read([(8, 1), (8, 1), (12, 1), (12, 3), (8, 3), (8, 4)], [(20, 0), (20, 5)], [(1, 1)])
    assert found.walls == [((8, 1), (10, 1)), ((10, 3), (8, 3), (8, 4))]


def test_a_part_of_a_square_counts_as_a_square():
    assert read(size=(10.5, 8.000001))[:2] == (11, 8)


def test_hairline_gaps_are_closed_but_doorways_are_not():
    door = {"bounds": points((5, 4.51), (5, 5.49))}
    found = read([(5, 0), (5, 2.49)], [(5, 2.52), (5, 4.5)], [(5, 5.5), (5, 8)], portals=[door])
    shut, opened = ground_of(found, doors=True), ground_of(found, doors=False)
    assert max(x for x, _ in seen_by(shut, *(Space(3, y) for y in range(8)))) < 5
    assert (7, 5) in Routes(opened, Space(3, 5), limit=60).reach()


@pytest.mark.parametrize("image", ["", None, "maps/cellar, lower.webp", "C:\\maps\\cellar.png"])
def test_a_picture_kept_in_another_file_is_left_out(image):
    assert read(image=image)[5:7] == (None, 100)


@pytest.mark.parametrize("prefix", ["", "data:image/png;base64,"])
def test_a_shrunken_picture_still_fills_the_map(prefix):
    assert read(size=(4, 4), image=prefix + ONE_PIXEL)[5:7] == (b64decode(ONE_PIXEL), 0.25)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_map_saved_again_by_a_text_editor_reads_the_same(encoding):
    text = vtt([(1, 1), (2, 5)], creator="NAME").replace("NAME", "Zoë").replace(", ", ",\r\n")
    assert read_universal_vtt(text.encode(encoding)) == read([(1, 1), (2, 5)])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "damaged"),
        (vtt()[:-9], "damaged"),
        ('{"lights":' + "[" * 100_000, "This is JSON data"),
        ("{}", "This is JSON data"),
        (vtt(size=(501, 5)), "501 × 5 squares"),
        (vtt(size=(0, 5)), "0 × 5 squares"),
        (vtt([(1, 1), (1e300, 1)]), "line_of_sight"),
        (vtt([(1, 1), ("nan", 1)]), "line_of_sight"),
        (vtt(portals=[{"bounds": []}]), "bounds"),
        (vtt(image=ONE_PIXEL[:-3]), "picture is damaged"),
        (vtt(image=ONE_PIXEL[:60]), "cut short"),
        (vtt(image=b64encode(b"no picture").decode()), "not a PNG"),
        (vtt([(1, n % 2) for n in range(50_002)]), "too many walls"),
        (vtt([(n % 2 * 500, 1) for n in range(500)], size=(500, 9)), "too many walls"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_map_is_refused_with_the_reason(text, reason):
    with pytest.raises(Refused, match=reason):
        read_universal_vtt(text.encode())


def test_a_mangled_map_is_either_refused_or_usable():
    outcomes = set()
    door = {"bounds": points((4, 4), (4, 5)), "closed": True}
    clean = vtt([(1, 1), (12, 1.5), (4, 4)], portals=[door], image=ONE_PIXEL).encode()
    for seed in seeds(600):
        rng = Random(seed)
        at = rng.randrange(len(clean))
        junk = rng.choice(
            [b"", b"-", b"9", b"e9", b"e-300", b"null", b"[]", b'"', rng.randbytes(2)]
        )
        try:
            found = read_universal_vtt(clean[:at] + junk + clean[at + rng.randrange(3) :])
        except Refused:
            outcomes.add("refused")
        else:
            outcomes.add("read")
            assert (0, 0) in seen_by(ground_of(found, doors=True), Space(0, 0), feet=30)
    assert outcomes == {"read", "refused"}


@needs_maps
def test_the_real_maps_agree_with_their_index():
    for row in csv.DictReader((MAPS / "index.csv").read_text().splitlines()):
        found = read_universal_vtt((MAPS / row["file"]).read_bytes())
        assert f"{found.width}x{found.height}" == row["squares"]
        assert found.pixels_per_square == int(row["pixels_per_grid"])
        assert len(found.portals) == int(row["doors_inside_picture"])
        image = "{} {}x{}".format(*read_picture(found.picture)) if found.picture else "empty"
        assert image.lower() == row["image"].lower()
        if row["segments_with_an_end_outside"] == "0":
            assert sum(len(wall) - 1 for wall in found.walls) == int(row["wall_segments"])
            assert sum(portal.closed for portal in found.portals) == int(row["doors_closed"])


@needs_maps
@pytest.mark.parametrize(
    ("name", "start", "beyond"),
    [
        ("dungeondraft-lich-tomb", (42, 10), (22, 10)),
        ("dungeondraft-red-tower-cropped", (5, 6), (1, 3)),
        ("dungeondraft-sample-objects", (2, 3), (7, 3)),
        ("alchemist-rooms", (16, 10), (4, 3)),
    ],
)
def test_the_real_maps_doors_are_the_way_between_their_rooms(name, start, beyond):
    found = read_universal_vtt((MAPS / f"{name}.dd2vtt").read_bytes())
    for shut in (True, False):
        reach = Routes(ground_of(found, doors=shut), Space(*start), limit=1000).reach()
        assert (beyond in reach) != shut

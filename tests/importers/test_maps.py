import csv

import pytest
from PySide6.QtGui import QImage

from tests.support.battle import real_data
from tracker.editing.board import AlignGrid
from tracker.model.battlefield import Backdrop, Door, Wall
from tracker.model.encounter import Board


@pytest.fixture
def picture(tmp_path):
    def make(name, width, height):
        image = QImage(width, height, QImage.Format.Format_RGB32)
        image.fill(0x336633)
        assert image.save(str(tmp_path / name))
        return tmp_path / name

    return make


@pytest.mark.parametrize(
    ("name", "pixels", "squares"),
    [
        ("cave.png", (1400, 700), (20, 10)),
        ("cave.jpg", (1500, 1100), (15, 11)),
        ("Cave [22x16].WEBP", (1100, 800), (22, 16)),
        ("cave 16x22.png", (1100, 800), (22, 16)),
        ("cave_2x1 1920x1080.png", (1920, 1080), (28, 16)),
        ("dot.png", (1, 1), (20, 20)),
    ],
)
def test_a_pictures_grid_is_guessed_from_its_name_or_its_size(play, picture, name, pixels, squares):
    reply = play(f'map "{picture(name, *pixels)}"')
    assert (reply["width"], reply["height"]) == squares


def test_the_encounter_file_carries_its_picture(play, picture):
    path = picture("cave.png", 700, 700)
    data = path.read_bytes()
    play(f"map {path}\nsave $tmp/cave.encounter\nnew")
    path.unlink()
    play("open $tmp/cave.encounter")
    assert play.game.copy.picture(play.fight.one(Backdrop).picture) == data


def test_a_picture_of_the_same_shape_goes_under_walls_that_have_none(play, picture):
    play(f"room B2:F6\nmap {picture('a.png', 900, 900)} => width=30")
    assert (play.fight.count(Wall), play.fight.one(Backdrop).pixels_per_square) == (4, 30)
    play(f"map {picture('b.png', 700, 700)} => width=10")
    assert not play.fight.count(Wall)


@pytest.mark.parametrize(
    ("clicks", "squares", "scale", "offset", "size"),
    [
        (((101, 49), (249, 202)), 3, 50, (0, 0), (28, 14)),
        (((20, 30), (260, 30)), 4, 60, (2 / 3, 0.5), (24, 13)),
    ],
)
def test_two_clicks_align_the_grid(play, picture, clicks, squares, scale, offset, size):
    play(f"map {picture('cave.png', 1400, 700)}")
    corners = tuple((x / 70, y / 70) for x, y in clicks)
    play.game.act(AlignGrid(corners=corners, squares=squares))
    backdrop, board = play.fight.one(Backdrop), play.fight.one(Board)
    assert (backdrop.pixels_per_square, *backdrop.offset) == pytest.approx((scale, *offset))
    assert (board.width, board.height) == size


def test_a_damaged_or_oversized_map_leaves_the_encounter_as_it_was(play, picture, tmp_path):
    data = bytearray(picture("cave.png", 700, 700).read_bytes())
    (tmp_path / "short.png").write_bytes(data[:-30])
    data[len(data) // 2] ^= 1
    (tmp_path / "flipped.png").write_bytes(data)
    (tmp_path / "text.jpg").write_text("hello")
    vast = '{"resolution": {"map_size": {"x": 900, "y": 9}, "pixels_per_grid": 70}}'
    (tmp_path / "vast.uvtt").write_text(vast)
    (tmp_path / "cut.dd2vtt").write_text(vast[:30])
    play("""
        room B2:F6
        map $tmp/short.png => refused damaged
        map $tmp/flipped.png => refused damaged
        map $tmp/text.jpg => refused "not a PNG"
        map $tmp/vast.uvtt => refused 500
        map $tmp/cut.dd2vtt => refused damaged
        map $tmp/none.uvtt => refused "no file"
        align 70 => refused "no picture"
        map $tmp/cave.png
        align 1 => refused 500
    """)


@pytest.mark.parametrize("fog", ["off", "hand", "sight"])
def test_a_new_map_is_neither_black_nor_open_to_the_players(play, fog):
    play("add Tor at=E5 $fighter\nadd Pal at=F5\nadd Gar at=T13\nfog hand\nfog lift")
    play(f"fog {fog}\nmap $data/maps/alchemist-rooms.dd2vtt\nGar place Q11")
    play(f"players => view~pal view{'~' if fog == 'off' else '!~'}gar")


def test_every_real_map_loads_with_its_doors_and_undoes(play):
    before = play.fight.records()
    for row in csv.DictReader(real_data("maps/index.csv").read_text().splitlines()):
        width, height = row["squares"].split("x")
        doors = row["doors_inside_picture"]
        play(f"map $data/maps/{row['file']} => width={width} height={height} doors={doors}\nundo")
        assert play.fight.records() == before


@pytest.mark.parametrize(
    ("option", "windows", "open_doors", "doors"),
    [("", 0, 13, 19), ("openings=windows", 13, 0, 6), ("openings=closed", 0, 0, 19)],
)
def test_one_answer_settles_every_opening(play, option, windows, open_doors, doors):
    play(f"map $data/maps/alchemist-rooms.dd2vtt {option} => doors={doors}")
    records = play.fight.all
    assert sum(wall.kind == "window" for wall in records(Wall)) == windows
    assert sum(door.open for door in records(Door)) == open_doors

import zlib

import pytest
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QColor, QImage, QPainter

from tests.canvas.scenes import change, foe
from tracker.canvas import mapped_image
from tracker.canvas import pictures as module
from tracker.display.scene import Board
from tracker.display.view import Camera

RED, BLUE = QColor("#ff0000"), QColor("#0000ff")


def halves(kind="PNG", layout=QImage.Format.Format_RGB32):
    """400 by 200 pixels: red on the left, blue on the right."""
    image = QImage(400, 200, QImage.Format.Format_RGB32)
    image.fill(RED)
    with QPainter(image) as painter:
        painter.fillRect(200, 0, 200, 200, BLUE)
    buffer = QBuffer()
    assert image.convertToFormat(layout).save(buffer, kind, 100)
    return buffer.data().data()


@pytest.fixture
def decoded(monkeypatch):
    """The bytes of each picture that has been decoded."""
    seen, decode = [], module.decode
    monkeypatch.setattr(module, "decode", lambda data: seen.append(data) or decode(data))
    return seen


def colour_at(view, square):
    return view.grab().toImage().pixelColor(view.position_of(square))


@pytest.mark.parametrize("scale", [12, 90])
@pytest.mark.parametrize("most_pixels", [module.MOST_PIXELS, 20_000])
@pytest.mark.parametrize("layout", ["RGB32", "ARGB32", "Indexed8"])
def test_a_picture_lies_by_its_scale_and_offset(
    view_of, files, pictures, monkeypatch, scale, most_pixels, layout
):
    monkeypatch.setattr(module, "MOST_PIXELS", most_pixels)
    files["map"] = halves(layout=QImage.Format[f"Format_{layout}"])
    view = view_of(change(Board(6, 4, "map", 100, (1, 1))), scale=scale)
    pictures.wait()
    row = [colour_at(view, (x, 1)) for x in range(6)]
    assert row[1:5] == [RED, RED, BLUE, BLUE]
    assert row[0] == row[5] == colour_at(view, (2, 0)) != RED


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_picture_arrives_later_and_is_decoded_once(
    view_of, files, pictures, decoded, qtbot, kind
):
    files["map"] = halves(kind)
    with qtbot.waitSignal(pictures.loaded):
        views = [view_of(change(Board(4, 2, "map", 100)), players) for players in (False, True)]
        assert colour_at(views[0], (0, 0)).red() < 250
    assert [colour_at(view, (0, 0)).red() > 250 for view in views] == [True, True]
    assert len(decoded) == 1


def test_a_picture_that_no_map_shows_is_let_go(view_of, files, pictures, decoded):
    files["map"] = halves()
    view = view_of(change(Board(4, 2, "map")))
    pictures.wait()
    view.apply(change(Board(5, 2, "map")))
    pictures.wait()
    assert len(decoded) == 1
    view.apply(change(Board(4, 2)))
    view.apply(change(Board(4, 2, "map")))
    pictures.wait()
    assert len(decoded) == 2


@pytest.mark.parametrize("length", [0, 20, 200])
def test_a_damaged_picture_is_reported_and_the_map_stays(view_of, files, pictures, qtbot, length):
    files["map"] = halves()[:length]
    with qtbot.waitSignal(pictures.failed) as failure:
        view = view_of(change(Board(4, 2, "map")))
    assert failure.args[1].startswith("The picture cannot be shown")
    assert view.picture() == view_of(change(Board(4, 2))).picture()


def test_a_picture_with_too_many_pixels_is_refused_by_its_header(view_of, files, pictures, qtbot):
    header = b"IHDR" + (16_000).to_bytes(4) * 2 + bytes([8, 2, 0, 0, 0])
    chunks = b"\0\0\0\r", header, zlib.crc32(header).to_bytes(4), b"\0\0\0\x10IDAT", bytes(20)
    files["map"] = b"\x89PNG\r\n\x1a\n" + b"".join(chunks)
    with qtbot.waitSignal(pictures.failed) as failure:
        view = view_of(change(Board(4, 2, "map")))
    assert "250 million pixels" in failure.args[1]
    assert view.picture() == view_of(change(Board(4, 2))).picture()


def test_no_word_is_said_of_a_picture_that_has_gone_with_its_map(view_of, files, pictures, qtbot):
    files["map"] = b""
    with qtbot.assertNotEmitted(pictures.failed):
        view = view_of(change(Board(4, 2, "map")))
        view.apply(change(Board(4, 2)))
        pictures.wait()


def test_a_portrait_fills_its_token(view_of, files, pictures):
    files["face"] = halves()
    view = view_of(change(Board(4, 4), foe((1, 1), "", space=2, portrait="face")))
    pictures.wait()
    assert [colour_at(view, (x, 1)) for x in (1, 2)] == [RED, BLUE]


@pytest.mark.parametrize("room", [True, False])
def test_a_large_picture_looks_the_same_from_the_disk_or_with_no_room_there(
    view_of, files, pictures, monkeypatch, qtbot, tmp_path, room
):
    monkeypatch.setattr(module, "_LARGE", 1000)
    monkeypatch.setattr(module, "_UNNEEDED_AFTER", 0)
    monkeypatch.setattr(mapped_image, "_WORTH_IT", 1000)
    scratch = pictures._scratch = tmp_path / "scratch"
    if room:
        scratch.mkdir()
    files["map"] = halves()
    view = view_of(change(Board(4, 2, "map", 100)), scale=40)
    pictures.wait()
    picture, before = pictures.held("map"), view.grab().toImage()
    qtbot.waitUntil(lambda: picture.levels[0].width() == 200)
    pictures._worker.submit(int).result()
    assert isinstance(picture.levels[0], mapped_image.MappedImage) == room
    view._redraw()
    assert view.grab().toImage() == before


def test_a_large_picture_gives_up_its_full_size_until_it_is_seen_close(
    view_of, files, pictures, decoded, monkeypatch, qtbot
):
    monkeypatch.setattr(module, "_LARGE", 1000)
    monkeypatch.setattr(module, "_UNNEEDED_AFTER", 0)
    files["map"] = halves()
    view = view_of(change(Board(4, 2, "map", 100)), scale=40)
    pictures.wait()
    picture, far = pictures.held("map"), view.grab().toImage()
    qtbot.waitUntil(lambda: picture.levels[0].width() == 200)
    view._redraw()
    assert view.grab().toImage() == far and len(decoded) == 1
    with qtbot.waitSignal(pictures.loaded):
        view.set_camera(Camera(2, 1, 90))
        view.grab()
    qtbot.wait(20)
    assert picture.levels[0].width() == 400 and len(decoded) == 2

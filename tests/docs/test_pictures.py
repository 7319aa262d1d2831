from PySide6.QtGui import QImage

from tests.docs import pictures


def test_the_pictures_can_be_retaken(gm, tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "UNTIL_STILL", 20)
    pictures.take(gm, tmp_path)
    widths = [QImage(str(tmp_path / f"{name}-window.png")).width() for name in ("gm", "player")]
    assert widths == [1366, 1280]

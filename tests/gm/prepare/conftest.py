from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication

from tests.support.gm import LEFT, PLAIN
from tracker.gm.prepare.bestiary_panel import BestiaryPanel

PARTY = """
add Kael side=party class="fighter 5" str=17 con=14 wears="full plate" melee=longsword
add Mira side=party class="rogue 5" dex=18 melee=rapier
add Odo side=party class="cleric 5" wis=17 melee="heavy mace"
add Brenna side=party class="wizard 5" int=18
"""


@pytest.fixture
def blocks():
    """The text of each layout's sample, by its name."""
    folder = Path(__file__).parents[2] / "importers" / "blocks"
    return {path.stem: path.read_text("utf-8") for path in folder.glob("*.txt")}


@pytest.fixture
def saved_party(play):
    play(f"{PARTY}\nparty keep")


@pytest.fixture
def picture(tmp_path, qapp):
    image = QImage(900, 1500, QImage.Format.Format_RGB32)
    image.fill(0x884422)
    path = tmp_path / "face.png"
    assert image.save(str(path))
    return path


@pytest.fixture
def browser(gm):
    return gm.window.panels.open(BestiaryPanel).browser


@pytest.fixture
def drop(gm):
    """Drops text or a file on a square or a token. It is one input."""

    def drop(what, where):
        data, window = QMimeData(), gm.window
        data.setText(what) if isinstance(what, str) else data.setUrls([QUrl.fromLocalFile(what)])
        spot, copy = window.map.mapTo(window, gm.spot(where)), Qt.DropAction.CopyAction
        QApplication.sendEvent(
            window, enter := QDragEnterEvent(QPointF(spot), copy, data, LEFT, PLAIN)
        )
        assert enter.isAccepted()
        QApplication.sendEvent(window, QDropEvent(QPointF(spot), copy, data, LEFT, PLAIN))
        gm.inputs += 1
        QApplication.processEvents()

    return drop

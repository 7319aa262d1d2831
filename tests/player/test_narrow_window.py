import pytest

from tests.player.reading import read
from tests.support.sharing import Share


@pytest.mark.parametrize(("size", "rows"), [((640, 700), 9), ((640, 400), 4), ((899, 600), 7)])
def test_beside_the_gms_window_the_map_keeps_its_width(qtbot, play, size, rows):
    play("add 6 Hero side=party at=E5\nadd 6 Orc at=M5\nstart\nnext\nnext")
    window = Share(play.game).window
    qtbot.addWidget(window)
    window.resize(*size)
    window.picture()
    across, down = window.map.squares_in_view(window.map.camera.scale)
    assert across >= 10 and down >= rows - 1
    stage = window.stage
    for panel in (stage.ribbon, stage.party, stage.band):
        assert not window.map.geometry().intersects(panel.geometry())
    assert all(f"Hero {number}" in read(stage.party) for number in range(1, 7))
    assert read(stage.ribbon).startswith(f"Round 1 {window.view.turn.partition(',')[0]}")

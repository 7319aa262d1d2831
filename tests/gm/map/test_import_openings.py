import json

import pytest

from tracker.model.battlefield import Door, Wall


@pytest.fixture
def inn(tmp_path):
    portals = [
        {"bounds": [{"x": x, "y": 2}, {"x": x + 1, "y": 2}], "closed": x == 1} for x in (1, 3, 5)
    ]
    resolution = {"map_size": {"x": 9, "y": 9}, "pixels_per_grid": 70}
    (path := tmp_path / "inn.dd2vtt").write_text(
        json.dumps({"resolution": resolution, "portals": portals})
    )
    return path


@pytest.mark.parametrize(
    ("answer", "windows", "doors"),
    [
        ("Windows", 2, [False]),
        ("Open doors", 0, [False, True, True]),
        ("Closed doors", 0, [False] * 3),
        ("Cancel", 0, []),
    ],
)
def test_the_import_asks_once_what_the_openings_are(gm, inn, answer, windows, doors):
    with gm.answering(inn, answer):
        gm.key("Ctrl+Shift+M")
    assert sum(wall.kind == "window" for wall in gm.game.fight.all(Wall)) == windows
    assert sorted(door.open for door in gm.game.fight.all(Door)) == doors

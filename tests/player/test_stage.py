"""What fits in 1280 by 720, and where the camera looks."""

import pytest

from tests.support.sharing import Share
from tracker.canvas.map_canvas import MapCanvas
from tracker.canvas.text import text_width
from tracker.player.camera import in_view
from tracker.player.lettering import TEXT
from tracker.player.ribbon import placed

HEROES = ["Kael", "Mira", "Odo", "Brenna", "Thessaly", "Bartholomew", "Ys", "Grimnir"]


@pytest.fixture
def share(qtbot, play):
    def begin(script):
        play(script)
        window = Share(play.game).window
        qtbot.addWidget(window)
        with qtbot.waitExposed(window):
            window.show()
        return window

    return begin


def test_seventeen_fit_in_the_ribbon(share):
    window = share(
        "".join(f"add Creature{letter} at=E5\n" for letter in "abcdefghijklmnopq") + "start"
    )
    seats = window.stage.ribbon.shown[1]
    row = placed(seats, window.stage.ribbon.width() - 22)
    assert len(row) == 17 and row[0].seat.current and row[1].words


def test_the_ribbon_starts_with_whoever_acts_and_folds_the_rest_of_a_group(share, play):
    window = share("add Tor side=party at=A1 init=20\nadd 4 orc at=E5 init=10\nstart\nnext\nnext")
    seats = [(seat.name, seat.size) for seat in window.stage.ribbon.shown[1]]
    assert seats == [("Orc 2", 1), ("Orc", 2), ("Tor", 1), ("Orc 1", 1)]


@pytest.mark.parametrize("count", [0, 2, 4, 6])
def test_eight_heroes_fit_beside_a_ritual_with_no_condition_cut_short(share, play, count):
    ills = ["shaken 3", "sickened 10", "entangled", "fatigued", "dazzled 2", "deafened"][:count]
    lines = [f"add {name} side=party at=E5" for name in HEROES]
    lines += [f"{name} {ill}" for name in HEROES for ill in ills]
    lines += ["add Hag at=P5 $mage $metamagic side=foes", "Hag ritual fireball enlarge left=2"]
    stage = share("\n".join(lines)).stage
    seating = stage.party.shown
    assert len(seating.cards) == 8 and seating.height <= stage.party.height() and stage.stakes.shown
    for card in seating.cards:
        assert len(card.chips) == count
        for chip, x, _, width in card.chips:
            assert text_width(chip.text, TEXT, seating.style.pills) <= width <= card.box[2] - x


def test_the_camera_frames_everyone_and_glides_only_when_it_must(share, play, qtbot, monkeypatch):
    monkeypatch.setattr(MapCanvas, "motion", True)
    window = share("new 80x60\nadd Tor side=party at=T20 init=9\nadd Gar at=AF26 init=1\nstart")
    play("Tor +1")
    canvas, camera = window.map, window.map.camera
    play("Tor place U21\nnext\nGar place AE25")
    assert canvas.destination == camera and not canvas.markers()
    play("Gar place AS25")
    assert canvas.moving and canvas.destination != canvas.camera
    qtbot.waitUntil(lambda: not canvas.moving)
    view = in_view(canvas, canvas.camera)
    assert view.left <= 20 and view.right >= 45 and not canvas.markers()


def test_what_does_not_fit_has_a_marker_unless_it_is_hidden(share, play):
    window = share("new 90x60\nadd Tor side=party at=C30 init=9\nadd 2 orc at=CC30 init=1\nstart")
    [(centre, angle, face)] = window.map.markers()
    assert face.number == "×2" and abs(angle) < 5 and centre.x() > window.map.width() - 50
    play("Orc 1 hide\nOrc 2 hide")
    assert not window.map.markers()


def test_the_camera_keeps_no_trace_of_a_foe_that_is_hidden_late(share, play):
    window = share("new 80x60\nadd Tor side=party at=T20 init=9\nstart")
    alone = window.map.destination
    play("add Gar at=AA24 init=1")
    assert window.map.destination != alone
    play("Gar hide")
    assert window.map.destination == alone

"""What fits in 1280 by 720, and where the camera looks."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from tests.player.reading import read
from tests.support.sharing import Share
from tracker.canvas.map_canvas import MapCanvas
from tracker.canvas.marks import Panel, Portrait, Words
from tracker.display.scene import SceneChange
from tracker.display.view import OfferCard, Result
from tracker.player.camera import in_view

LONG = ["Sir Bartholomew Featherstonehaugh", "Thessaly of the Nine Winds", "Heavy Warhorse", "Ys"]
BOSS = "Vermithrax the Undying Scourge of Kings"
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


def faces(panel):
    return [mark for mark in panel.marks if isinstance(mark, Portrait)]


def test_seventeen_fit_in_the_ribbon_and_the_next_has_its_name(share):
    window = share(
        "".join(f"add Creature{letter} at=E5\n" for letter in "abcdefghijklmnopq") + "start"
    )
    assert len(faces(window.stage.ribbon)) == 17
    assert read(window.stage.ribbon).startswith(window.view.turn.replace(", then", ""))


def test_the_ribbon_starts_with_whoever_acts_and_folds_the_rest_of_a_group(share, play):
    window = share("add Tor side=party at=A1 init=20\nadd 4 orc at=E5 init=10\nstart\nnext\nnext")
    assert read(window.stage.ribbon) == "Orc 2 Orc ×2 Tor Orc 1"


def test_the_ribbon_folds_a_kind_that_came_into_view_one_by_one(share):
    cast = "add Tor side=party at=A1 init=20\nadd 2 orc at=E5 init=10 hidden=yes"
    window = share(f"{cast}\nstart alert\nOrc 1 reveal\nOrc 2 reveal")
    assert read(window.stage.ribbon) == "Tor Orc ×2"


@pytest.mark.parametrize("count", [0, 2, 4, 6])
def test_eight_heroes_fit_beside_a_ritual_with_no_condition_cut_short(share, play, count):
    ills = ["shaken 3", "sickened 10", "entangled", "fatigued", "dazzled 2", "deafened"][:count]
    lines = [f"add {name} side=party at=E5" for name in HEROES]
    lines += [f"{name} {ill}" for name in HEROES for ill in ills]
    lines += ["add Hag at=P5 $mage $metamagic side=foes", "Hag ritual fireball enlarge left=2"]
    stage = share("\n".join(lines)).stage
    told = read(stage.party)
    assert len(faces(stage.party)) == 8 and "Hag’s ritual" in read(stage.stakes)
    assert all(told.count(ill.split()[0].capitalize()) == 8 for ill in ills)


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080), (1000, 700), (760, 900)])
def test_long_names_are_whole_everywhere(share, play, size):
    cast = [
        f'add "{name}" side=party at=E{5 + n} $fighter init={9 - n}' for n, name in enumerate(LONG)
    ]
    window = share("\n".join([*cast, f'add "{BOSS}" at=F5 $grunt init=20', "start alert"]))
    window.resize(*size)
    stage = window.stage
    assert all(name in read(stage.party) for name in LONG)
    assert f"{BOSS} {LONG[0]}" in read(stage.ribbon) and f"{BOSS}’s turn" in read(stage.band)
    play(f'"{BOSS}" attack "{LONG[0]}"')
    assert f"{BOSS} attacks {LONG[0]}. Who reacts?" in read(stage.band)
    assert all(it.title in read(stage.band) for it in window.view.offers)
    play("go\nend")
    assert LONG[0] in read(stage.interlude)


def test_a_long_result_is_told_whole_and_the_map_gets_its_room_back(share, play):
    cast = [f"add {name} side=party at=K{5 + n % 2} hp=90 ref={n}" for n, name in enumerate(HEROES)]
    foes = ["add Hag at=A5 $mage side=foes init=40", "add 3 orc at=L6", "add ogre at=L3"]
    window = share("\n".join([*cast, *foes, "react all never", "start alert"]))
    usual = window.map.size()
    play("Kael effect Ward 5 '+1 ref'\nHag cast fireball K6")
    result = window.view.result
    longer = replace(result, detail=" ".join([result.detail] * 3))
    for each in (result, longer):
        window.show_view(replace(window.view, result=each), SceneChange())
        assert f"{each.headline} {each.detail} {each.roll}" in read(window.stage.band)
    assert window.map.height() < usual.height()
    play("Kael shaken")
    assert window.map.size() == usual


def test_what_a_small_window_has_no_room_for_is_counted(share):
    window = share("add Tor side=party at=A1\nstart")
    window.resize(640, 400)
    result = Result("The roof falls in.", " ".join(f"Orc {n} takes {n}." for n in range(30)))
    window.show_view(replace(window.view, result=result), SceneChange())
    told = read(window.stage.band)
    assert told.endswith(f"And {30 - told.count('takes')} more.") and "Orc 1 takes 1." in told


def test_heroes_with_the_same_offer_share_a_card_that_keeps_its_cost(share):
    window = share("add Tor side=party at=A1\nstart")
    offers = [
        OfferCard(name, title, f"Action of opportunity, {n + 1} left", "Take the attack")
        for title in ("Protect", "Intervene")
        for n, name in enumerate(HEROES[:4])
    ]
    usual = window.map.size()
    window.show_view(replace(window.view, offers=tuple(offers)), SceneChange())
    for title in ("Protect", "Intervene"):
        card = f"Kael, Mira, Odo, Brenna: {title} Take the attack Action of opportunity"
        assert card in read(window.stage.band)
    assert window.map.size() == usual


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1017)])
def test_a_step_repaints_only_what_it_changes_and_no_less(share, play, monkeypatch, size):
    cast = [f"add {name} side=party at=E5 init={9 - n}" for n, name in enumerate(HEROES[:4])]
    window = share("\n".join([*cast, "add 2 orc at=F5 init=1", "start alert"]))
    window.resize(*size)
    drawn, draw = [], Words.draw
    QApplication.processEvents()
    monkeypatch.setattr(Words, "draw", lambda it, *on: (drawn.append(it.text), draw(it, *on)))
    play("Odo -1")
    QApplication.processEvents()
    assert "Odo takes 1 damage." in drawn and not {"Round 1", "Kael", "Brenna"} & {*drawn}
    for line in (
        "Mira shaken",
        "next",
        "undo",
        "Orc1 place D5",
        "Kael attack Orc1",
        "Kael prone",
        "Odo -9",
        "end",
    ):
        play(line)
        QApplication.processEvents()
        shown = window.screen().grabWindow(window.winId()).toImage()
        afresh = window.picture().convertToFormat(shown.format())
        for panel in window.findChildren(Panel):
            if panel.marks:
                assert shown.copy(panel.geometry()) == afresh.copy(panel.geometry()), line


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
    [(centre, angle, face, _)] = window.map.markers()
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


def test_under_fog_the_camera_fills_the_window_with_what_has_been_explored(share, play):
    window = share("new 24x14\nadd Tor side=party at=E5\nfog cover\nfog lift C3:L8")
    near = window.map.destination
    view = in_view(window.map, near)
    assert view.left <= 2 and view.right >= 12 and view.top <= 2 and view.bottom >= 8
    play("fog lift C3:X14")
    assert window.map.destination.scale < near.scale == 56
    play("undo")
    assert window.map.destination == near


def test_a_large_window_is_the_small_one_enlarged_so_that_a_stream_of_it_is_as_legible(share):
    window = share("new 90x60\nadd Tor side=party at=C30 init=9\nadd 2 orc at=CC30 init=1\nstart")

    def layout():
        marks = [panel.marks for panel in window.findChildren(Panel)]
        return marks, window.map.camera.scale, [int(it[0].x()) for it in window.map.markers()]

    def square():
        return (window.map.position_of((3, 29)) - window.map.position_of((2, 29))).x()

    small, side, band = layout(), square(), window.stage.band.size()
    window.resize(2560, 1440)
    assert layout() == small and square() == 2 * side and window.stage.band.size() == band * 2


def test_spells_that_outlast_the_fight_are_counted_only_when_there_is_no_room(share, play):
    window = share("\n".join(f"add {name} side=party at=E5" for name in HEROES) + "\nstart alert")
    usual, wards = window.map.size(), [f"Ward of the {each} kind" for each in "abcdef"]
    play("\n".join(f'Kael effect "{ward}" 600 "+1 ac"' for ward in wards) + "\nKael blinded 900")
    assert all(ward in read(window.stage.party) for ward in wards)
    play("\n".join(f'party effect "Aid {each}" 600 "+1 ac"' for each in "abcdef"))
    told = read(window.stage.party)
    assert "Blinded (90 minutes) 12 lasting effects" in told and told.count("6 lasting") == 7
    assert window.map.size() == usual


def test_seventeen_still_fit_after_two_long_names(share):
    cast = [f'add "{BOSS}" at=A1 init=30', f'add "{LONG[0]}" at=A3 init=29']
    cast += [f"add Creature{letter} at=E5 init=1" for letter in "abcdefghijklmno"]
    ribbon = share("\n".join([*cast, "start alert"])).stage.ribbon
    assert len(faces(ribbon)) == 17 and read(ribbon) == f"{BOSS} {LONG[0]}"

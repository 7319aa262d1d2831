"""The player window freezes by itself rather than show what players have not seen."""

import pytest

from tracker.gm.sharing.sharing import Sharing
from tracker.locate import resource

MAP = f'map "{resource("icons", "tracker.png").as_posix()}"'


@pytest.fixture
def sharing(gm, qtbot):
    gm.script("add Tor side=party at=C3 init=20\nadd Gar at=F3 init=5")
    gm.script.shell = gm.window.command_bar.shell
    sharing = gm.desk.part(Sharing)
    sharing.open()
    qtbot.waitUntil(lambda: sharing.player_window.exposed)
    gm.activate()
    return sharing


def names(sharing):
    return [row.name for row in sharing.player_window.view.rows]


@pytest.mark.parametrize("secret", ["invisible", "hide", "holdback", "remove", "set alias=Monk"])
@pytest.mark.parametrize("away", ["blank", "frozen", "shut"])
def test_undo_does_not_show_what_was_prepared_out_of_their_sight(gm, qtbot, sharing, away, secret):
    leave, back = {
        "blank": (lambda: sharing.set_blank(True), lambda: sharing.set_blank(False)),
        "frozen": (lambda: sharing.freeze(True), lambda: sharing.freeze(False)),
        "shut": (sharing.shut, sharing.open),
    }[away]
    leave()
    gm.script(f"add Lich at=H5\nLich {secret}")
    back()
    before = sharing.picture()
    gm.script("undo")
    assert sharing.frozen and sharing.picture() == before
    qtbot.waitUntil(lambda: "never saw" in gm.notice)
    gm.click(gm.window.notices.buttons[0])
    assert "Lich" in names(sharing)


def test_redo_does_not_show_a_map_that_they_only_saw_under_fog(gm, sharing):
    gm.script(f"{MAP}\nfog hand")
    sharing.freeze(False)
    gm.script("undo\nundo")
    sharing.freeze(False)
    before = sharing.picture()
    gm.script("redo")
    assert sharing.frozen and sharing.picture() == before


def test_undoing_what_they_watched_or_a_pure_secret_does_not_freeze(gm, sharing):
    sharing.set_blank(True)
    gm.script("add Imp hidden=yes\nImp -1")
    sharing.set_blank(False)
    gm.script("Tor -3\nGar hide\nundo\nundo\nundo\nundo\nredo\nredo\nredo")
    assert not sharing.frozen


def test_a_step_that_replaces_one_that_they_saw_is_not_taken_for_it(gm, sharing):
    gm.script("Tor -3\nundo")
    sharing.set_blank(True)
    gm.script("add Lich at=H5\nLich hide")
    sharing.set_blank(False)
    gm.script("undo")
    assert "Lich" not in names(sharing)


@pytest.mark.parametrize(("first", "then"), [("", "start alert"), ("start alert", "next")])
def test_a_foe_added_in_plain_view_can_be_hidden_before_they_see_it(gm, sharing, first, then):
    gm.script(first)
    before = sharing.picture()
    gm.script("add Lich at=H5\nadd Orc at=H7")
    assert sharing.picture() == before
    gm.script(f"Lich hide\n{then}")
    assert not sharing.frozen and set(names(sharing)) == {"Tor", "Gar", "Orc"}


def test_no_freeze_is_needed_for_a_hero_or_a_foe_that_is_added_as_a_secret(gm, sharing):
    gm.script("add Tee side=party\nadd Lich hidden=yes\nadd Orc held=yes")
    assert not sharing.frozen and "Tee" in names(sharing)


def test_undoing_the_newcomer_thaws_the_window(gm, sharing):
    gm.script("add Lich at=H5\nundo")
    assert not sharing.frozen


def test_play_does_not_thaw_a_window_that_has_since_been_given_a_map(gm, sharing):
    gm.script(f"add Lich at=B2\n{MAP}\nstart alert")
    assert sharing.frozen


@pytest.mark.parametrize("away", ["blank", "shut"])
def test_freezing_out_of_their_sight_keeps_no_picture_for_them(gm, sharing, away):
    sharing.set_blank(True)
    blank = sharing.picture()
    if away == "shut":
        sharing.shut()
        sharing.set_blank(False)
    gm.script("add Lich at=H5")
    sharing.freeze(True)
    gm.script("Lich hide")
    sharing.open()
    sharing.set_blank(False)
    assert sharing.picture() == blank
    sharing.freeze(False)
    assert sharing.picture() != blank

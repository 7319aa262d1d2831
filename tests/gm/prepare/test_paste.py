import pytest
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication, QDialog

from tracker.canvas.theme import colours
from tracker.errors import Cancelled
from tracker.game.library import own_bestiary
from tracker.importers.stat_blocks import read_stat_blocks
from tracker.model.creature import Creature

BRUTE = (
    "{}; CR 2; Medium humanoid; HD 3d8; hp {}; Init +0; Spd 30 ft.; AC 12; Base Atk +2; "
    "Atk club +3 melee (1d6); Space/Reach 5 ft./5 ft.; SV Fort +3, Ref +1, Will +1; "
    "Str 12, Dex 10, Con 10, Int 8, Wis 10, Cha 8."
)


def names(gm):
    return [each.name for each in gm.game.fight.all(Creature)]


def paste(gm, text):
    QApplication.clipboard().setText(text)
    gm.key("Ctrl+V")


def no_dialog(gm):
    return not any(each.isVisible() for each in gm.window.findChildren(QDialog))


def test_a_pasted_block_is_added_with_a_number_and_enter_as_one_step(gm, blocks):
    with gm.budget(2):
        paste(gm, blocks["table"])
        gm.enter("2")
    assert names(gm) == ["Cinder Pup 1", "Cinder Pup 2"]
    gm.script('add "cinder pup"\nshow "Cinder Pup" => hp=2\nundo\nundo')
    assert not names(gm)


def test_a_click_takes_another_column_in_place_of_the_first(gm, blocks):
    paste(gm, blocks["table"])
    gm.click(gm.button("Cinder Hound", gm.dialog()))
    assert gm.dialog().preview.name.text() == "Cinder Hound"
    gm.enter()
    assert names(gm) == ["Cinder Hound"]


def test_the_preview_marks_what_was_not_read_and_gives_the_doubts(gm):
    paste(gm, "🐉 Imp\r\nArmor Class: 14\r\nInitiative: +2\r\nSpeed: 20 ft.\r\nTreasure: Standard")
    preview = gm.dialog().preview

    def ink(words):
        found = preview.text.document().find(words)
        found.setPosition(found.selectionStart() + 1, QTextCursor.MoveMode.MoveAnchor)
        return found.charFormat().foreground().color().name()

    assert (ink("14"), ink("Standard")) == (colours().text, colours().gold)
    assert "No hit points were found" in preview.doubts.text()


@pytest.mark.parametrize("key", ["/", "F5"])
def test_a_block_pasted_into_a_field_opens_the_preview(gm, blocks, key):
    gm.key(key)
    paste(gm, blocks["pathfinder"])
    gm.enter()
    assert len(names(gm)) == 1
    assert not gm.window.command_bar.text() and gm.window.focusWidget() is gm.window.map


def test_the_command_bars_own_menu_pastes_a_block_too(gm, blocks):
    QApplication.clipboard().setText(blocks["pathfinder"])
    gm.window.command_bar.paste()
    assert gm.dialog().readings and not gm.window.command_bar.text()


def test_a_pasted_command_stays_a_command(gm):
    gm.key("/")
    paste(gm, 'add Zog hp=12 ac=15 init=3 speed=30 fort=2 melee="club +3 (1d6)"')
    assert no_dialog(gm)
    gm.enter()
    assert names(gm) == ["Zog"]


@pytest.mark.parametrize(("text", "told"), [("Dear Odo,", "not a stat block"), (" ", "no text")])
def test_other_text_is_told_so(gm, text, told):
    paste(gm, text)
    assert told in gm.notice and no_dialog(gm)


def test_copied_creatures_that_were_cut_short_are_refused(gm):
    gm.script("add orc")
    gm.key("Ctrl+C")
    paste(gm, QApplication.clipboard().text()[:-20])
    assert "Copy them again" in gm.notice and names(gm) == ["Orc"]


def test_dropped_text_and_a_file_saved_by_windows_land_where_they_are_dropped(gm, drop, tmp_path):
    drop(BRUTE.format("Brute", 13), "C4")
    gm.enter()
    (path := tmp_path / "Boss.TXT").write_bytes(BRUTE.format("Émile", 20).encode("utf-16"))
    drop(path, "H9")
    gm.enter()
    gm.script("show Brute => at=C4 hp=13\nshow Émile => at=H9 hp=20")


def test_a_file_of_many_lists_the_doubtful_first_and_spares_the_gms_own(gm, tmp_path):
    texts = [BRUTE.format(f"Brute {letter}", 13) for letter in "ABCDEFGHIJKLMNOP"]
    texts += [texts[1], BRUTE.format("Brute C", 14)]
    (path := tmp_path / "many.txt").write_text("\n\n".join(texts))
    gm.script('add "Brute A" hp=99\n"Brute A" keep')
    with gm.answering(path):
        gm.menu("File", "Import stat blocks")
    dialog = gm.dialog()
    assert dialog.summary.text() == "17 creatures read: 1 needs a look"
    assert dialog.list.item(0).text() == "Brute C (2)"
    gm.click(gm.button("Import", dialog))
    own = {sheet.name: sheet.hp for sheet in own_bestiary()}
    assert (len(own), own["Brute A"], own["Brute C"], own["Brute C (2)"]) == (17, 99, 13, 14)


def test_cancel_stops_a_long_read(blocks):
    def cancel(fraction):
        raise Cancelled(fraction)

    with pytest.raises(Cancelled) as stopped:
        read_stat_blocks(blocks["late"] * 50, cancel)
    assert stopped.value.args[0] < 0.05

"""How the log tells of a power whose name is a command."""

import pytest

from tracker.rules.casting.usables import as_done


def test_a_paladin_declares_a_smite(play):
    play("""
        add Kay side=party at=E5 class="paladin 5"
        Kay use "declare smite evil" => log~"Kay declares smite evil."
    """)


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("rage", "uses rage"),
        ("smite evil", "uses smite evil"),
        ("command its kind", "commands its kind"),
        ("lash with the whip", "lashes with the whip"),
        ("carry across", "carries across"),
        ("light the candle", "lights the candle"),
    ],
)
def test_a_name_is_used_and_a_command_is_done(name, told):
    assert as_done(name) == told


def test_a_druid_changes_back_from_among_its_powers(play):
    play("""
        add Fen side=party at=E5 class="druid 8" str=10
        Fen use "wild shape" choice="brown bear"
        Fen use "own form"
        show Fen => str=10
    """)


def test_the_fearless_are_not_named_for_a_ghaeles_gaze_each_turn(play):
    play("add ghaele at=E5 init=1\nadd Kay side=party at=G5 init=9 class='paladin 5' alignment=LG")
    assert not any("gaze" in line for line in play("start alert")["log"])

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

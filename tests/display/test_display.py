import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.canvas.scenes import SECRETS, SKIRMISH, change
from tests.player.views import VIEW
from tracker.display.emblems import condition_icon, creature_icon
from tracker.display.scene import Board, SceneChange

KEYS = st.sampled_from("abcd")
CHANGES = st.builds(
    SceneChange,
    st.dictionaries(KEYS, st.builds(Board, st.integers(1, 3), st.just(1))),
    st.lists(KEYS).map(tuple),
    st.booleans(),
)


def applied(items, step):
    kept = {} if step.reset else {key: items[key] for key in items if key not in step.remove}
    return kept | step.put


@given(CHANGES, CHANGES, CHANGES)
def test_two_changes_joined_do_what_they_do_in_turn(start, one, other):
    assert applied(start.put, one.then(other)) == applied(applied(start.put, one), other)


@pytest.mark.parametrize("data", [VIEW, change(*SKIRMISH, *SECRETS)])
def test_display_data_is_whole_in_json(data):
    assert msgspec.json.decode(msgspec.json.encode(data), type=type(data)) == data


@pytest.mark.parametrize(
    ("words", "icon"),
    [
        (("Orc, 1st-Level Warrior", "Humanoid (Orc)"), "face.orc"),
        (("Orc shaman",), "fa6s.ankh"),
        (("Fire Giant",), "face.ogre"),
        (("Giant Wasp", "Vermin"), "mdi6.bug"),
        (("Goblins",), "face.goblin"),
        (("Brenna", "Humanoid", "wizard 12"), "fa6s.hat-wizard"),
        (("Smaragd", "Dragon (Fire)"), "fa6s.dragon"),
        (("Sorcha",), "mdi6.account"),
    ],
)
def test_a_creature_gets_the_icon_that_says_most(words, icon):
    assert creature_icon(*words) == icon


def test_a_condition_is_known_in_any_case_and_with_a_duration():
    assert condition_icon("Shaken 2") == condition_icon("shaken") != condition_icon("homebrew")

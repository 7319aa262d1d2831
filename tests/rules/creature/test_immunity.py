import pytest

from tracker.model.sheet import Sheet
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.profile import at_rest


@pytest.mark.parametrize(
    ("printed", "kind", "immune"),
    [
        ("critical hits", "critical", True),
        ("mind-affecting", "mind", True),
        ("stunning", "stun", True),
        ("poisons", "poison", True),
        ("energy drain", "energy drain", True),
        ("energy drain", "ability drain", False),
        ("magic", "magic", True),
        ("magic sleep", "sleep", True),
        ("magic sleep", "magic", False),
        ("sleep spells", "spells", False),
    ],
)
def test_a_printed_immunity_names_its_own_kind_only(printed, kind, immune):
    assert bool(immunity(at_rest(Sheet(immunities=(printed,))), kind)) == immune

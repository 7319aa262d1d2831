import pytest

from tracker.engine.hook import Hook
from tracker.model.dice import Dice
from tracker.rules import features
from tracker.rules.features import Feature, read_feature, read_features


@pytest.fixture
def registry(monkeypatch):
    monkeypatch.setattr(features, "FEATURES", {})
    yield
    read_feature.cache_clear()


@pytest.mark.parametrize(
    ("printed", "key", "figures"),
    [
        ("Weapon Focus (great axe)", "weapon focus", {"choice": "great axe"}),
        ("Point-Blank ShotB", "point blank shot", {"choice": ""}),
        ("trap sense +2", "trap sense", {"amount": 2}),
        ("darkvision 120 ft.", "darkvision", {"amount": 120, "choice": ""}),
        ("Rend (Ex) 2d6+9", "rend", {"dice": Dice(2, 6, 9), "amount": 0}),
        ("frightful presence (180 ft., DC 24)", "frightful presence", {"dc": 24, "amount": 180}),
    ],
)
def test_the_figures_beside_a_name_are_read(printed, key, figures):
    has = read_feature(printed)
    assert (has.key, {name: getattr(has, name) for name in figures}) == (key, figures)


def test_handlers_run_only_for_what_is_had_and_in_the_holders_order(registry):
    hook = Hook()

    def whose(texts):
        return read_features(texts)

    for name in ("Horns", "Tusks", "Fangs"):
        Feature(name, "", kind="ability").on(hook, whose)(lambda has, texts: has.title)
    Feature("Boar", "", kind="ability", grants=("tusks",))
    assert hook(["fangs", "wings", "boar"]) == ["Fangs", "Tusks"]


def test_two_features_cannot_share_a_name(registry):
    Feature("Horns", "", kind="ability")
    with pytest.raises(ValueError, match="horns"):
        Feature("Antlers", "", kind="ability", also=("horns",))

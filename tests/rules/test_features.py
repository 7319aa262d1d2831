import pytest

from tracker.engine.hook import Hook
from tracker.index import Registry
from tracker.model.dice import Dice
from tracker.rules import features
from tracker.rules.features import Feature, read_feature, read_features


@pytest.fixture
def registry(monkeypatch, request):
    monkeypatch.setattr(features, "FEATURES", Registry(f"features for {request.node.name}"))
    yield
    read_feature.cache_clear()
    features._read_together.cache_clear()


@pytest.mark.parametrize(
    ("printed", "key", "figures"),
    [
        ("Weapon Focus (great axe)", "weapon focus", {"choice": "great axe"}),
        ("Point-Blank ShotB", "point blank shot", {"choice": ""}),
        ("trap sense +2", "trap sense", {"amount": 2}),
        ("darkvision 120 ft.", "darkvision", {"amount": 120, "choice": ""}),
        ("Rend (Ex) 2d6+9", "rend", {"dice": Dice(2, 6, 9), "amount": 0}),
        ("frightful presence (180 ft., DC 24)", "frightful presence", {"dc": 24, "amount": 180}),
        ("60-ft. darkvision", "darkvision", {"amount": 60, "choice": ""}),
        ("rage 2/day", "rage", {"per_day": 2, "amount": 0}),
        ("and damage reduction 10/magic", "damage reduction", {"amount": 10, "choice": "magic"}),
        ("telepathy 1,000 ft.", "telepathy", {"amount": 1000}),
        ("Toughness (x5)", "toughness", {"amount": 5, "choice": ""}),
        ("2 potions of fly", "potion of", {"copies": 2, "choice": "fly"}),
        ("Imp. Initiative (B)", "improved initiative", {"choice": ""}),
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


def test_words_after_an_open_ended_name_are_its_choice(registry):
    immunity = Feature("immunity to", "", kind="ability", open_ended=True)
    has = read_feature("Immunity to fire, cold and poison")
    assert (has.feature, has.choice) == (immunity, "fire, cold and poison")


def test_what_is_implied_gives_way_to_what_is_named(registry):
    Feature("darkvision", "", kind="sense")
    Feature("trap sense", "", kind="class feature", adds_up=True)
    implied = "darkvision 60", "trap sense +1", "trap sense +1"
    assert [has.amount for has in read_features(["darkvision 120"], implied=implied)] == [120, 2]

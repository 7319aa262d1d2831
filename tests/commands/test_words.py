import pytest

from tracker.commands.completion import complete


@pytest.mark.parametrize("minus", "-−–—‑")
def test_every_kind_of_minus_is_read_alike_in_damage_keys_dice_and_effects(play, minus):
    play(f"""
        add Tor hp=20 will={minus}1
        Tor {minus}7
        Tor {minus}1d1{minus}0
        Tor effect Curse "{minus}2 hp"
        show Tor => hp=10
    """)


@pytest.mark.parametrize("size", ["12x9", "12 × 9", "12 9"])
def test_a_new_map_and_a_resized_one_take_the_same_sizes(play, size):
    for command in (f"new {size}", f"new\nresize {size}"):
        play(f"{command}\nadd Tor at=L9\nTor place M9 => refused fit\nTor place L10 => refused fit")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("add Gar hel", ["held="]),
        ("add Gar curr", []),
        ("Tor set curr", ["current="]),
        ("Tor set hel", []),
        ("Tor set tumb", ["tumble="]),
    ],
)
def test_completion_offers_the_keys_that_the_command_takes(play, line, words):
    play("add Tor")
    assert complete(play.shell, line, []).words == words


def test_a_choice_may_have_its_words_in_another_order(play):
    play("""
        add Oak side=party at=E5 class="human druid 16" wis=20
        Oak use "elemental wild shape" choice="large air elemental"
        show Oak => size=large
    """)

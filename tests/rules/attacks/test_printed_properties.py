import pytest


@pytest.mark.parametrize(
    ("name", "word", "foe"),
    [
        ("holy", "holy", "alignment=CE"),
        ("axiomatic", "axiomatic damage", "alignment=CE"),
        ("giant bane", "bane", "type=giant"),
    ],
)
def test_dice_that_a_property_deals_are_not_also_left_to_the_gm(duel, play, name, word, foe):
    duel(tor=f'melee="+1 {name} mace +9 (1d8+1 plus 2d6 {word})"', gar=foe)
    play('react all never\ndice 15 3 7\nTor attack Gar => log~hits "log!~For the GM"')


def test_dice_that_no_property_deals_are_left_to_the_gm(duel, play):
    duel(tor='melee="mace +9 (1d8+1 plus 2d6 holy)"', gar="alignment=CE")
    play('react all never\ndice 15 3\nTor attack Gar => "log~For the GM to resolve"')

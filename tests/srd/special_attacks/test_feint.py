import pytest


def test_a_feint_denies_dexterity_to_one_melee_attack_even_with_uncanny_dodge(play, duel):
    duel("Tee at=F4 init=5 $fighter", gar='qualities="uncanny dodge"')
    play("""
        dice 15 10
        Tor feint Gar => offers= log~"15 against 10 + 2 = 12"
        Tor attack Gar => refused
        odds Tee Gar => ac=15
        next
        next
        next
        odds Tor Gar => ac=14
        dice 1
        Tor attack Gar
        go
        odds Tor Gar => ac=15
    """)


def test_it_lapses_at_the_end_of_the_next_turn(play, duel):
    duel()
    play("dice 15 10\nTor feint Gar\nnext\nnext\nnext\nodds Tor Gar => ac=15")


def test_it_takes_the_dodge_bonus_of_combat_expertise_too(play, duel):
    duel(tor='feats="Combat Expertise"', gar='feats="Improved Feint"')
    play("""
        Tor expertise 5
        next
        odds Gar Tor => ac=23
        dice 20 1
        Gar feint Tor
        odds Gar Tor => ac=16
        Gar attack Tor
    """)


@pytest.mark.parametrize(("keys", "total"), [("type=giant", "6"), ("type=animal int=2", "2")])
def test_strange_minds_are_harder_to_fool(play, duel, keys, total):
    duel(gar=keys)
    play(f'dice 10 10\nTor feint Gar => log~"= {total} against"')


def test_the_mindless_cannot_be_fooled(play, duel):
    duel(gar="int=-")
    play("Tor feint Gar => refused mindless")

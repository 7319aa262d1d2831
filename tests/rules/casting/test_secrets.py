import pytest


@pytest.fixture
def temple(play):
    play("""
        add Tor at=E5 init=10 $fighter
        add Priest at=K5 init=20 caster="cleric 12" $metamagic
        react all never
        start alert
    """)
    return play


def seen(play):
    """Everything that players are given, and every line that they could have been."""
    return str(play("players")["view"]) + "".join(e.public for e in play.game.copy.log(None))


def test_players_see_a_foes_countdown_but_not_its_spell(temple):
    temple('Priest ritual "searing light" maximize\nnext\nnext\ndice 20\nPriest -1')
    assert "Ritual: 14 rounds" in seen(temple)
    temple("next\nnext\n" * 14 + "dice 15\nPriest finish Tor")
    assert not [word for word in ("searing", "aximize", " gp", "DC") if word in seen(temple)]


def test_players_see_a_foes_condition_but_not_the_spell_or_how_long_it_lasts(temple):
    temple('dice 1\nPriest cast "hold person" cl=77 Tor')
    assert "paralyzed" in seen(temple)
    assert "hold person" not in seen(temple).lower()
    assert "77" not in seen(temple)


def test_players_see_a_foes_cloud_without_its_name_and_no_silence_at_all(temple):
    temple('Priest cast "fog cloud" P15')
    assert "'area'" in seen(temple)
    assert "fog cloud" not in seen(temple)
    temple("undo\nPriest cast silence P15")
    assert "'area'" not in seen(temple)


@pytest.mark.parametrize(
    "act",
    [
        "ritual fireball enlarge",
        'cast "fog cloud" P15',
        'cast "summon monster i" L6',
        'ritual "fog cloud" extend left=1',
    ],
)
def test_a_hidden_caster_leaves_no_trace(temple, act):
    temple("Priest hide\nnext\nnext")
    before = seen(temple)
    temple(f"Priest {act}")
    assert seen(temple) == before
    temple("next\nnext")
    assert not [word for word in ("itual", "'area'", "elestial") if word in seen(temple)]


def test_the_gm_can_reveal_a_hidden_casters_area(temple):
    temple("Priest hide\nPriest cast darkness K5\nareas reveal darkness")
    assert "'area'" in seen(temple)


def test_a_partys_spell_does_not_name_a_hidden_victim(temple):
    temple("Priest set sr=5\nPriest hide\nnext\nTor cast fireball K5 => log~Priest")
    assert "resistance" not in seen(temple)
    assert "Priest" not in str(temple("players")["view"])


def test_a_zone_that_a_foe_carries_does_not_follow_it_out_of_sight(temple):
    temple("next\ndice 1\nTor cast silence Priest")
    assert "'area'" in seen(temple)
    temple("Priest hide\nPriest place P15")
    assert "'area'" not in str(temple("players")["view"])

import pytest

from tests.support.sharing import Share, players_data
from tracker.engine.reaction import REACTIONS
from tracker.game.catalog import load_rules

GAR_FIRST = "add Tor at=E5 init=10 $fighter\nadd Gar at=F5 init=20 $grunt\n"


def cards(play):
    return [(it.who, it.title, it.cost, it.effect) for it in players_data(play.game)[0].offers]


def test_a_foes_move_shows_the_heros_attack_of_opportunity(play):
    play(f"{GAR_FIRST}Tor set feats=Dodge\nstart alert\nGar move K5")
    assert cards(play) == [
        ("Tor", "Attack of opportunity", "Action of opportunity, 1 left", "One melee attack on Gar")
    ]
    assert players_data(play.game)[0].headline == "Gar leaves F5 and provokes"
    play("go")
    assert not cards(play)


def test_an_engage_strike_is_shown_beside_the_later_opportunity(duel, play):
    duel()
    play("Tor engage Gar\nnext\nGar move K5")
    assert cards(play)[0] == ("Tor", "Engage strike", "Free", "Attack Gar first, at +2")
    assert [title for _, title, _, _ in cards(play)[1:]] == ["Attack of opportunity"]


def test_a_readied_attack_is_shown_when_a_foe_sets_off(duel, play):
    duel()
    play("Tor ready moves\nnext\nGar move K5")
    assert ("Tor", "Readied attack", "The readied action", "Attack Gar first") in cards(play)


def test_an_empty_pool_shows_the_immediate_action_as_the_cost(play):
    play(f"{GAR_FIRST}Tor set feats=Dodge\nadd Pal at=D5 init=15 $grunt\nstart alert")
    play("Gar move K5\ndice 1\nTor opportunity\ngo\nnext\nPal move A5")
    assert [cost for _, _, cost, _ in cards(play)] == ["Immediate action"]


def test_an_unseen_foe_in_the_same_stop_changes_nothing(qapp, play):
    play(f"{GAR_FIRST}start alert\nGar move K5")
    alone = Share(play.game).everything()
    play("undo\nadd Lurker at=G6 init=15 $fighter hidden=yes\nGar move K5")
    play('show => offers+="Lurker opportunity"')
    assert Share(play.game).everything() == alone


def test_a_dodge_against_an_unseen_attacker_is_not_shown_nor_is_the_pause(qapp, play):
    play("add Tor at=E5 init=20 $fighter\nadd Lurker at=G6 init=1 $grunt hidden=yes\nstart alert")
    share = Share(play.game)
    before = share.everything()
    play('Tor move I5 => offers+="Lurker opportunity"')
    play('Lurker opportunity => offers+="Tor quickdodge"')
    assert share.everything() == before


@pytest.mark.parametrize("secret", ["Gar hide", "Gar set alias=Monk", "fog cover"])
def test_the_attacker_that_is_made_a_secret_in_the_stop_leaves_the_headline(play, secret):
    play(f"{GAR_FIRST}start alert\nGar attack Tor\nplayers => 'view~Gar attacks Tor'")
    play(f"{secret}\nplayers => view!~Gar\ndice 20 2 4\ngo\nplayers => view!~Gar")


@pytest.mark.parametrize("secret", ["Orc hide", "Orc holdback", "fog cover K9"])
def test_a_window_that_waits_for_an_unseen_foe_still_drops_what_is_concealed(qapp, play, secret):
    play("add Tor at=E5 init=20 $fighter\nadd Lurker at=G6 init=1 $grunt hidden=yes")
    play("add Orc at=K9 init=5\nstart alert")
    share = Share(play.game)
    play(f"Tor move I5\n{secret}\nplayers => view!~Orc view!~Lurker view!~provokes")
    assert [row.name for row in share.view.rows] == ["Tor"]


def test_every_reaction_says_what_it_does():
    load_rules()
    effects = [each.effect.format(target="Gar") for each in REACTIONS.values()]
    assert len(effects) >= 15 and all(0 < len(each) <= 36 for each in effects), effects

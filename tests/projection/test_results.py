"""One card for a whole action."""

import pytest

from tests.support.sharing import Stream, players_data
from tracker.display.motion import Beat, Hit, Shot, Slide
from tracker.model.history import Entry
from tracker.projection.motion import beat_of
from tracker.projection.results import result_of

BATTERY = """
add Wiz at=A1 init=20 $mage
add 2 Imp at=K5 init=9 hp=4 ref=0
add Boss at=M7 init=5 hp=60 ref=30
start alert
"""


def result(play):
    return players_data(play.game)[0].result


def test_a_hit_has_the_heros_roll_and_modifiers_and_the_foes_wounds(duel, play):
    duel("Pal at=G5 init=1 $fighter", gar="hp=40")
    play("dice 12 4\nTor attack Gar\ngo")
    card = result(play)
    assert (card.headline, card.detail) == ("Tor hits Gar for 7.", "Gar is hurt.")
    assert card.roll.startswith("12 + 11 = 23 · +2 flanking, ")


def test_a_foes_roll_is_not_shown(duel, play):
    duel()
    play("next\ndice 19 2 4\nGar attack Tor\ngo")
    assert result(play).headline.startswith("Gar hits Tor for ")
    assert (result(play).roll, result(play).tone) == ("", "danger")


def test_a_miss_comes_before_the_dodge_that_led_to_it(duel, play):
    duel()
    play("next\nGar attack Tor\ndice 2\nTor quickdodge\ngo")
    assert result(play).headline == "Gar misses Tor."
    assert result(play).detail == "Tor makes a quick dodge."


def test_a_fireball_leads_with_who_fell(play):
    play(f"{BATTERY}dice 20 1 1 15\nWiz cast fireball K6\ngo")
    card = result(play)
    assert card.headline == "Imp 1 and 2 die: Wiz’s fireball deals 20 fire."
    assert (card.detail, card.energy) == ("Boss saves and takes 10. Boss is hurt.", "fire")


def test_it_covers_the_reactions_within_an_action_and_outlasts_moves_and_turns(duel, play):
    duel("Pal at=G5 init=1 $fighter", gar="hp=90")
    stream = Stream(play.game)
    play("next\nGar move F9\ndice 12 4\nTor opportunity\ndice 1\nPal opportunity\ngo")
    card = stream.view.result
    assert card.headline == "Tor hits Gar for 7." and "Pal misses Gar." in card.detail
    play("next\nPal move H5\ngo")
    assert stream.view.result == card == result(play)


def test_it_follows_undo_and_comes_back_from_a_file(duel, play):
    duel(gar="hp=40")
    stream = Stream(play.game)
    play("dice 12 4\nTor attack Gar\ngo")
    card = stream.view.result
    play("Tor shaken")
    assert stream.view.headline == "Tor is shaken."
    play("undo")
    assert stream.view.result == card
    play("save $tmp/fight.encounter\nnew\nopen $tmp/fight.encounter")
    assert stream.view.result == card


def test_a_secret_curse_and_a_foes_reduction_change_neither_the_roll_nor_the_wounds(duel, play):
    duel(gar="hp=400")
    stream, seen = Stream(play.game), []
    for secrets in ("", 'Gar set dr=3/magic\nTor effect Hex 5 "-2 attack, -1 str" secret'):
        play(f"{secrets}\ndice 18 4\nTor attack Gar\ngo\nnext\nnext")
        seen.append((stream.view.result.roll, stream.view.result.detail))
    assert seen[0] == seen[1] and "Hex" not in str(stream.view)


def test_a_blow_is_a_shot_and_a_hit_and_the_gm_alone_sees_what_got_through(duel, play):
    duel(gar="hp=40 dr=5/magic")
    stream, updates = Stream(play.game), []
    play.game.listeners.append(updates.append)
    play("react all never\ndice 12 4\nTor attack Gar")
    tor, gar = (4, 4, 1), (5, 4, 1)
    assert stream.beat == Beat(shots=(Shot(tor, gar),), hits=(Hit(gar, "−7"),))
    changes, log = updates[-1][:2]
    assert beat_of(play.fight, changes, log, players=False).hits == (Hit(gar, "−2"),)
    play("undo")
    assert not stream.beat


def test_a_move_slides_up_to_a_stop_and_then_on_from_it(play):
    play("add Tor at=A5 init=20 $fighter speed=30\nadd Gar at=C4 init=5 $grunt\nstart alert")
    stream = Stream(play.game)
    play("Tor move B5 C5 D5 E5")
    assert stream.beat.slides == (Slide(((0, 4), (1, 4))),)
    play("go")
    assert stream.beat.slides == (Slide(((1, 4), (2, 4), (3, 4), (4, 4))),)


def test_a_blast_is_the_same_with_a_hidden_creature_in_it(play):
    play(f"{BATTERY}react all never")
    stream = Stream(play.game)
    play("dice 20 1 1 15\nWiz cast fireball K6")
    plain = stream.beat, stream.data()
    assert plain[0].blasts[0].energy == "fire" and len(plain[0].hits) == 3
    play("undo\nadd Lurker at=L7 hidden=yes init=1\ndice 20 1 1 15 1\nWiz cast fireball K6")
    assert (stream.beat, stream.data()) == plain


def test_an_unseen_attacker_has_no_shot_and_no_name(duel, play):
    duel("Sniper at=E12 init=15 $archer side=foes hidden=yes")
    stream = Stream(play.game)
    play("react all never\nnext\ndice 19 2 3\nSniper attack Tor")
    assert not stream.beat.shots and [hit.space for hit in stream.beat.hits] == [(4, 4, 1)]
    assert stream.view.headline.startswith("Tor takes ")


def test_a_foes_spell_is_not_named_and_its_area_shows_only_when_it_does_harm(play):
    play("add Tor at=E5 init=5 $fighter\nadd Hag at=P5 init=20 $mage side=foes\nreact all never")
    stream = Stream(play.game)
    play("start alert\nHag cast fireball P15")
    assert not stream.beat
    play("undo\ndice 12 1\nHag cast fireball E5")
    assert stream.beat.blasts and stream.view.headline == "Hag’s spell deals 12 fire to Tor."


def test_a_foe_that_comes_out_of_the_fog_does_not_slide_from_it(duel, play):
    duel("Orc at=M5 init=15 $grunt")
    play("fog cover L1:Z9\nnext")
    stream = Stream(play.game)
    play("Orc move I5")
    assert "Orc" in [row.name for row in stream.view.rows] and not stream.beat


def test_a_night_in_camp_leads_with_the_camp(duel, play):
    duel("Pal at=G5 init=1 $fighter", gar="hp=1")
    play("Tor -9\nPal -9\nGar -20\ncamp")
    card = result(play)
    assert card.headline == "The party camps for 1 night."
    assert card.detail.startswith("Tor and Pal regain ")


def test_the_summary_of_a_fight_is_not_told_again_beneath_it(duel, play):
    duel(gar="hp=1")
    play("Gar -20\nend")
    assert players_data(play.game)[0].summary and result(play) is None


def test_a_miss_comes_before_a_condition_that_runs_out_after_it(duel, play):
    duel()
    entries = play.game.copy.log
    play("react all never\ndice 1\nTor attack Gar")
    card, _ = result_of([entries()[-1], Entry("", "Gar is no longer shaken.")])
    assert (card.headline, card.detail) == ("Tor misses Gar.", "Gar is no longer shaken.")


def test_a_spell_that_heals_gets_the_credit_and_one_on_many_takes_one_sentence(duel, play):
    duel('Odo side=party at=D5 init=30 class="cleric 5" wis=16', "Wiz at=D6 init=25 $mage")
    play('react all never\nTor -20\ndice 5\nOdo cast "cure light wounds" Tor')
    assert result(play).headline == "Odo’s cure light wounds heals Tor for 10."
    play("next\nWiz cast haste Tor Odo")
    assert result(play).detail.startswith("Tor and Odo have haste for ")


def test_a_fall_is_not_blamed_on_a_blow_that_the_fallen_struck(duel, play):
    duel(gar="hp=5")
    play("react all never\nGar -5\nnext\ndice 19 2 4\nGar attack Tor")
    assert result(play).headline.startswith("Gar falls")
    assert "hits Tor" not in result(play).headline and "Gar hits Tor for " in result(play).detail


def test_one_critical_hit_among_several_is_counted(duel, play):
    duel(tor="bab=6", gar="hp=200")
    play("react all never\ndice 20 20 2 18 1\nTor full attack Gar")
    assert result(play).headline.endswith(", with 1 critical hit.")


def test_a_spell_that_ends_on_many_is_one_sentence_after_the_action():
    lines = ["Mira goes on total defense.", "Prayer ends on Kael.", "Prayer ends on Odo."]
    card, _ = result_of([Entry("", line) for line in lines])
    assert (card.headline, card.detail) == (lines[0], "Prayer ends on Kael and Odo.")


@pytest.mark.parametrize("start", ["start alert", "Gar surprised\nstart"])
def test_nothing_of_the_setting_up_is_told_once_the_fight_begins(play, start):
    play("add Tor at=E5 init=20 $fighter\nadd Gar at=F5 init=10 $grunt hp=40\nTor -3")
    assert result(play).headline == "Tor takes 3 damage."
    play(start)
    assert result(play) is None


def test_a_surprise_rounds_last_blow_is_still_told_in_the_first_round(duel, play):
    duel(gar="hp=40", start="Gar surprised\nstart")
    play("dice 15 4\nTor attack Gar\ngo\nnext\nshow => round=1")
    assert result(play).headline == "Tor hits Gar for 7."


def test_a_foe_that_the_fight_left_out_of_sight_stays_in_the_players_log(duel, play):
    duel(gar="hp=40")
    play("dice 15 4\nTor attack Gar\ngo\nreact all never\nfog sight 10\nTor move A5\nforce end")
    assert play.game.fight.creature(play.id("Gar")).known_as == "Gar"
    play("Gar prone")
    assert play.game.fight.creature(play.id("Gar")).known_as == "Gar"


def test_a_foe_that_is_banished_before_its_first_turn_is_seen_to_vanish(play):
    play(f"{BATTERY}force Wiz cast maze Boss cl=20\ngo")
    assert "Boss vanishes." in result(play).headline + result(play).detail
    assert not any(entry.withdraws for entry in play.game.copy.log())

"""Offers, typed dice and late calls."""

from PySide6.QtWidgets import QApplication

from tracker.gm.fight.offers import OFFER_KEYS


def provoked(gm):
    """The mage leaves Gar's reach while Tor engages Gar."""
    gm.script("Hob remove\nTor engage Gar\nnext\nMage move H5 I5")
    return gm.window.strip


def test_all_offers_of_a_moment_are_in_one_strip_with_the_odds(melee):
    strip = provoked(melee)
    assert melee.offers == [
        "Tor: Engage strike",
        "Tor: Protect",
        "Mage: Quick Dodge",
        "Mage: Out-of-Turn Dodge",
    ]
    assert strip.head.headline == "Gar takes an attack of opportunity on Mage"
    assert strip.head.numbers == "Battleaxe +4 against AC 13 · 60%"
    assert QApplication.activeModalWidget() is None


def test_a_foes_die_can_be_typed_too(melee):
    provoked(melee)
    melee.enter("2")
    melee.script("show Mage => at=I5 hp=25")


def test_letters_take_offers_while_dice_are_being_typed(melee):
    provoked(melee)
    melee.type("1")
    melee.key("W")
    assert "Protect" in melee.window.strip.head.numbers


def test_a_number_that_the_die_cannot_show_is_refused_and_the_question_stays(melee):
    melee.drag("Tor", "Hob")
    melee.enter("27")
    assert "1 to 20" in melee.notice
    melee.enter("=27")
    melee.enter("3")
    melee.script("show Hob => hp=24")


def test_the_next_turn_waits_for_a_players_die(melee):
    melee.drag("Tor", "Hob")
    melee.key("N")
    assert "Tor’s attack roll" in melee.notice
    melee.script("show => turn=Tor")


def test_a_late_call_rewinds_with_the_same_dice(melee):
    melee.script("next\nnext\ndice 15 4\nGar attack Tor")
    melee.key("Return")
    melee.script("show Tor => hp=34")
    melee.key("Z", "Q", "Return")
    melee.script("show Tor => hp=40 opportunities=0")
    assert "15 + 4 = 19 against AC 20" in melee.game.copy.log()[-1].text


def test_a_reaction_that_was_never_offered_can_be_called_late(melee):
    melee.script("dice 6 4")
    melee.drag("Tor", "Hob")
    melee.script("show Hob => hp=23")
    melee.menu("Encounter", "The latest action", "Late call", "Hob: Quick Dodge")
    melee.script("show Hob => hp=30")


def test_a_standing_answer_is_set_from_the_creatures_menu(melee):
    melee.right_click("Tor")
    melee.choose("Reactions and dice", "Every reaction", "Never")
    melee.script("next\nnext\ndice 2\nGar attack Tor => offers=")


def test_the_partys_initiative_is_typed_in_one_line(gm):
    gm.script("add Tor side=party\nadd Tee side=party dex=14\nadd Gar init=12")
    gm.key("N")
    gm.enter("5 15")
    gm.script("show => order=Tee,Gar,Tor")


def test_offers_that_do_not_fit_take_a_second_row_and_then_more_and_keep_their_keys(melee):
    provoked(melee)
    window, everything = melee.window, melee.offers
    window.splitter.setSizes([400, 560, 400])
    QApplication.processEvents()
    assert melee.offers == everything
    assert window.strip.second_row.isVisible()
    melee.key("/")
    assert not window.strip.second_row.isVisible()
    melee.key("Esc")
    window.splitter.setSizes([500, 400, 460])
    QApplication.processEvents()
    assert len(melee.offers) < len(everything)
    assert window.strip.second_row.button("More").isVisible()
    melee.key("R")
    melee.script("show Mage => immediate=false")


def test_the_strip_names_the_action_unless_the_headline_already_does(melee):
    strip = melee.window.strip
    melee.script("Tor attack Gar")
    assert (strip.head.trail, strip.head.headline) == ("", "Tor attacks Gar")
    melee.script("undo\nTor driveback Hob")
    assert strip.head.trail == "Tor: Drive Back ›"


def test_after_intervene_the_strip_and_the_arrow_go_to_the_new_target(melee):
    melee.script("Tor place G6\nrolls foes typed\nnext\nnext\nGar attack Mage")
    strip = melee.window.strip
    assert strip.head.headline == "Gar attacks Mage"
    melee.key(OFFER_KEYS[melee.offers.index("Tor: Intervene")])
    assert strip.head.headline == "Gar attacks Tor"
    assert melee.game.question.threat == tuple(map(melee.script.id, ("Gar", "Tor")))


def test_after_a_blast_the_strip_sums_up_its_victims(gm):
    gm.script("add Wiz at=A1 init=20 $mage\nadd 4 Rat at=K5 init=9 hp=4 ref=-20")
    gm.script("react all never\nrolls party rolled\nstart alert\ndice 30\nWiz cast fireball K6")
    told = "Rat 1, 2, 3 and 4 take 30 damage. Rat 1, 2, 3 and 4 are dead."
    assert gm.window.strip.advice == told

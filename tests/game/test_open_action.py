"""A move provokes, the engager strikes, a friend Protects, another Intervenes and dodges."""

import pytest

from tracker.errors import Refused
from tracker.game.faults import Fault
from tracker.house.maneuvers.protect import Protect
from tracker.model import limits
from tracker.model.creature import Creature
from tracker.rules.attacks import bonuses

CHAIN = [
    ("", "Mage move H5 I5", "Gar opportunity"),
    ("", "Gar opportunity", "Tor strike"),
    ("", "Tor strike", "Gar quickdodge"),
    ("dice 10 4 20", "pass", "Tee protect"),
    ("dice 2 15", "Tee protect", "Ran intervene"),
    ("", "Ran intervene", "Ran quickdodge"),
    ("dice 16 5", "Ran quickdodge", None),
]
STOPS = range(1, len(CHAIN))
THE_END = """
    show Gar => hp=23 opportunities=0
    show Tee => opportunities=0
    show Ran => hp=33 opportunities=0 immediate=false
    show Mage => hp=25 at=I5 offers=
"""


@pytest.fixture(autouse=True)
def engaged(play):
    play("""
        add Tor at=E5 init=20 $fighter
        add Mage at=G5 init=15 $mage
        add Tee at=F4 init=14 $fighter
        add Ran at=G4 init=13 $fighter
        add Gar at=F5 init=10 $grunt
        start alert
        Tor engage Gar
        next
    """)


def follow(play, links):
    for dice, command, offer in links:
        offers = play(f"{dice}\n{command}")["offers"]
        assert offer in offers if offer else offers == []


def test_the_whole_chain_undoes_and_redoes_stop_by_stop(play):
    states = [play.fight.records()]
    for link in CHAIN:
        follow(play, [link])
        states.append(play.fight.records())
    play(THE_END)
    for command, expected in (("undo", states[-2::-1]), ("redo", states[1:])):
        for state in expected:
            play(command)
            assert play.fight.records() == state


@pytest.mark.parametrize("stop", STOPS)
def test_it_can_be_undone_to_any_stop_and_answered_again(play, stop):
    follow(play, CHAIN)
    play("undo\n" * (len(CHAIN) - stop))
    follow(play, CHAIN[stop:])
    play(THE_END)


@pytest.mark.parametrize("stop", STOPS)
def test_it_goes_on_after_an_edit_a_save_and_an_open_at_any_stop(play, stop):
    follow(play, CHAIN[:stop])
    play("Tor -3\nadd Zog at=A1 init=1\nsave $tmp/a.encounter\nnew 5x5\nopen $tmp/a.encounter")
    follow(play, CHAIN[stop:])
    play(f"{THE_END}\nshow Tor => hp=37\nshow => order#=6")
    lines = [entry.text for entry in play.game.copy.log()]
    assert len(lines) == len(set(lines))


@pytest.mark.parametrize("stop", STOPS)
@pytest.mark.parametrize("name", ["Tor", "Mage", "Tee", "Ran", "Gar"])
@pytest.mark.parametrize("edit", ["remove", "-60", "place A20", "set melee=''"])
def test_anyone_can_be_taken_out_of_it_at_any_stop(play, stop, name, edit):
    follow(play, CHAIN[:stop])
    before = play.fight.records()
    play(f"{name} {edit}\ngo => offers=\nnext")
    assert play.fight.count(Creature) == 5 - (edit == "remove")
    while play.fight.records() != before:
        play("undo")


def test_removing_the_attacker_ends_its_attack_and_the_move_goes_on(play):
    follow(play, CHAIN[:5])
    play("Gar remove => offers=\nshow Mage => at=I5 hp=25")


def test_an_action_that_an_edit_makes_impossible_ends_and_says_why(play):
    play("""
        next
        next
        next
        Gar bind Tee weapon => offers="Tor strike,Tee opportunity"
        Tee set melee="bite +1 (1d4)" => log!~binds
        go => log~"Bind goes no further. Tee holds no weapon"
    """)


def test_a_late_call_rewinds_with_the_same_dice(play):
    play("""
        Mage move H5 I5
        dice 12 5
        Gar opportunity
        go
        show Mage => hp=18 at=I5
        rewind Ran intervene => log~rewinds
        go => log~"12 + 4 = 16 against AC 18"
        show Mage => hp=25 at=I5
        undo
        undo
        show Mage => hp=18
    """)


def test_a_bare_rewind_reopens_the_last_offers_and_keeps_the_trackers_own_dice(play):
    play("Mage move H5 I5\nGar opportunity")
    rolled = play("go")["log"]
    play('rewind => offers+="Mage quickdodge"')
    assert play("go")["log"] == rolled
    play("rewind Mage protect => refused not on offer")


@pytest.mark.parametrize("reach_it", ["open $tmp/a.encounter", "go\nundo"])
def test_changed_rules_close_the_open_action_as_it_stands(play, monkeypatch, reach_it):
    follow(play, CHAIN[:3])
    play(f"save $tmp/a.encounter\n{reach_it}")
    creatures = play.fight.all(Creature)
    monkeypatch.setattr(bonuses, "_position_terms", lambda *_: [bonuses.Modifier(1, "new rule")])
    with pytest.raises(Refused, match="by hand"):
        play.shell.run("pass")
    assert (play.game.question, play.fight.all(Creature)) == (None, creatures)
    play('undo => offers+="Gar quickdodge"')


def test_a_bug_in_a_rule_discards_only_its_answer_and_is_logged(play, monkeypatch, data_folder):
    def broken(self, fight, event, offer):
        fight.update(offer.actor, hp=1)
        raise ZeroDivisionError

    follow(play, CHAIN[:4])
    before, log = play.fight.records(), data_folder / "faults.log"
    monkeypatch.setattr(Protect, "take", broken)
    with pytest.raises(Fault, match=r"Protect.*faults\.log"):
        play.shell.run("Tee protect")
    assert play.fight.records() == before
    assert "ZeroDivisionError" in log.read_text("utf-8")
    log.unlink()
    play("go\nshow Mage => at=I5")


def test_an_open_action_can_be_abandoned_as_it_stands(play):
    follow(play, CHAIN[:4])
    play("""
        abort => offers=
        show Mage => at=G5
        show Gar => hp=23
        abort => refused nothing
        undo => offers+="Tee protect"
    """)


def test_reactions_nest_to_the_limit_and_the_action_still_ends(play):
    play('Mage,Gar set dex=200 feats="Combat Reflexes"\nTor remove\nMage bind Gar weapon')
    for depth in range(limits.NESTING):
        play(f"{['Gar', 'Mage'][depth % 2]} opportunity bind")
    play("Gar opportunity bind => refused nest\ngo => offers=")

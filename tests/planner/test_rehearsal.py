"""Whole fights by suggestions alone."""

import gc
import multiprocessing
import multiprocessing.connection
import time

import pytest

from tests.planner.fights import MIRRORS, mirror_match, records_of
from tests.planner.sweep import fight_out
from tracker.engine.fight import Fight
from tracker.errors import Cancelled
from tracker.game.rehearsals import Rehearsals
from tracker.planner.rehearsing import Rehearsal
from tracker.planner.tally import share

KAEL = 'add Kael side=party at=E5 class="fighter 4" str=16 ac=17 melee=longsword'
SMALL = f"new 20x12\n{KAEL}\nadd 3 orc at=M5"
SAMPLE = [
    *("adult red dragon", "purple worm", "ogre mage", "medusa", "gelatinous cube", "bat swarm"),
    *("stirge", "vrock", "five-headed hydra", "ghoul", "troll", "assassin vine"),
]


@pytest.mark.parametrize("name", SAMPLE)
def test_a_monster_fights_to_an_end(name):
    assert fight_out(name, seed=1).outcome != "undecided"


def test_suggestions_beat_walking_up_and_attacking():
    results = [mirror_match(team, seed) for team in MIRRORS for seed in range(4)]
    assert sum(results) >= 0.75 * len(results)


def test_rehearse_changes_nothing_and_a_seed_repeats_it(play):
    play(f"{SMALL}\nadd Ogre at=P9 hidden=yes qualities='strange aura'")
    before, undo = play.fight.records(), play.game.copy.undo_title
    first = play.shell.run("rehearse 6 seed=3")
    assert (play.fight.records(), play.game.copy.undo_title) == (before, undo)
    assert (
        first.fields["fights"] == 6
        and first.fields["falls"]["Kael"] >= 6 - first.fields["party_wins"]
    )
    assert "Real players do better" in first.text and "Ogre: strange aura" in first.text
    assert play.shell.run("rehearse 6 seed=3") == first


def test_one_fight_can_be_played_again_as_a_worker_played_it():
    rehearsals = Rehearsals(Fight(records_of(SMALL)), 4, seed=7)
    endings = rehearsals.finish(lambda done: None).endings
    assert {number: rehearsals.replay(number).play() for number in range(1, 5)} == endings
    assert len(set(endings.values())) > 1


def test_cancelling_leaves_no_process_behind():
    def cancel(done):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        Rehearsals(Fight(records_of(SMALL)), 10_000, seed=1).finish(cancel)
    deadline = time.monotonic() + 30
    while multiprocessing.active_children() and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not multiprocessing.active_children()


def test_it_needs_two_sides_and_a_sensible_number(play):
    play("add orc\nrehearse => refused party")
    play(f"new\n{KAEL}\nrehearse => refused foe\nadd orc\nrehearse 0 => refused 10,000")


def test_a_ritual_counts_only_if_it_is_completed():
    def rituals(foe):
        caster = 'add Zed side=party at=B2 init=30 class="wizard 9" int=18 feats="Empower Spell"'
        lines = f"new 60x12\n{caster}\n{foe}\nstart alert\nZed ritual fireball empower"
        return Rehearsal(records_of(lines), 1).play().rituals

    assert rituals('add "assassin vine" at=AZ5 init=1') == ("c1",)
    assert rituals('add "hill giant" at=C2 init=1') == ()


def test_the_prize_gets_away():
    stakes = 'prize "the Idol" holder=Goblin\nendgame deliver foes at=T5'
    ending = Rehearsal(
        records_of(f"new 20x12\n{KAEL} init=1\nadd goblin at=M5 init=9\n{stakes}"), 1
    ).play()
    assert (ending.outcome, ending.prize_lost) == ("lost", True)


def test_a_fight_that_nobody_can_finish_is_called_off():
    ending = Rehearsal(records_of(f"{SMALL}\nwall J1 J13"), 1).play()
    assert ending.outcome == "undecided" and ending.rounds < 20


def test_the_margin_is_wilsons():
    assert share(81, 263) == pytest.approx((0.308, 0.2553, 0.3662), abs=1e-4)
    assert share(0, 20).high == pytest.approx(0.1611, abs=1e-4)


def test_a_rehearsal_that_is_stopped_at_once_ends_quietly(play, capfd):
    play("add Tor $fighter at=A1\nadd Gar $grunt at=B1")
    rehearsals = Rehearsals(play.fight, 4, 1)
    rehearsals.gather()
    workers = multiprocessing.active_children()
    rehearsals.stop()
    del rehearsals
    gc.collect()
    multiprocessing.connection.wait([each.sentinel for each in workers], 30)
    assert workers and "Traceback" not in capfd.readouterr().err

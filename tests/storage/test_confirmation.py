import errno
import threading

import pytest

from tracker.commands.shell import Shell
from tracker.errors import Refused
from tracker.game.game import Game
from tracker.model.creature import Creature
from tracker.storage import confirmation


@pytest.fixture
def game(tmp_path):
    """As the window has it, once the first step has made the journal."""
    game = Game(tmp_path)
    game.aside = object()
    Shell(game).run("add Tor at=B2 hp=20")
    yield game
    game.close()


@pytest.mark.parametrize("line", ["Tor -3", "undo"])
def test_listeners_hear_of_a_step_while_the_disk_confirms_it(game, monkeypatch, line):
    heard, events = threading.Event(), []
    monkeypatch.setattr(confirmation, "_flush", lambda _: events.append(heard.wait(5)))
    game.listeners.append(lambda _: heard.set())
    Shell(game).run(line)
    assert events == [True]


def fail(_):
    raise OSError(errno.EIO, "")


def test_an_unconfirmed_reaction_is_not_tried_again_as_the_action_of_its_name(game, monkeypatch):
    shell = Shell(game)
    for line in (
        *("Tor set side=party", "add orc at=C2 init=1", "add orc at=A3 init=30", "Tor init 9"),
        *("react all offer", "start alert", '"Orc 2" step A2'),
    ):
        shell.run(line)
    position, offer = game.copy.position, shell.offers()[0]
    assert offer.startswith("Tor disregard")
    monkeypatch.setattr(confirmation, "_flush", fail)
    with pytest.raises(Refused, match="power cut"):
        shell.run(offer)
    assert game.copy.position == position + 1


def test_a_step_that_the_disk_does_not_confirm_stands_and_the_gm_is_told(game, monkeypatch):
    with monkeypatch.context() as patched, pytest.raises(Refused, match=r"power cut.*drive.*Save"):
        patched.setattr(confirmation, "_flush", fail)
        Shell(game).run("Tor -3")
    Shell(game).run("Tor -1")
    assert [each.hp for each in game.fight.all(Creature)] == [16]
    assert game.copy.records() == game.fight.records()

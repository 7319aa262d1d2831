"""An action that skips its finished steps comes out as one that is replayed in full."""

from collections import Counter
from contextlib import suppress
from itertools import count

from tests.properties.test_pacing import Impatient
from tests.support.player import RandomPlayer
from tests.support.soak import seeds
from tracker.commands.shell import Shell
from tracker.commands.words import quoted
from tracker.engine.fight import Fight
from tracker.errors import Cancelled
from tracker.game import pacing
from tracker.game.faults import Fault
from tracker.game.game import Game
from tracker.grid.squares import Square
from tracker.model.creature import Creature
from tracker.model.encounter import Board, Turn

COMMANDS_A_FIGHT = 80
AT_A_STOP = [
    *("undo", "undo\nredo", "rewind", "rewind", "{who} -5", "{who} -1d6", "{who} prone"),
    *("{who} hide", "{who} remove", "{who} place {square}", "{who} stunned", "react {who} never"),
    *("wall {square} {far}", "{who} set size=large", "force {who} move {far}"),
]
LONG_ACTIONS = [
    *("force {me} move {far}", "force {me} move {square} {far}", "force {me} charge {who}"),
    *("force {me} bullrush {who}", "force {me} withdraw {far}", "force {me} tumble {far}"),
    *("force {who} ready moves", "play", "play", "play group", "next"),
]


class Untaped(Fight):
    tape = property(lambda _: None, lambda *_: None)


def lines_for(player):
    """Mostly walks through the crowd and played turns, and whatever can be done at their stops."""
    dice, fight, stopped = player.dice, player.fight, player.game.question
    everyone, board = fight.all(Creature), fight.one(Board)
    if not everyone or dice.random() < (0.75 if stopped else 0.25):
        return [player.suggestion()]
    who = dice.choice(everyone)
    me = fight.get(Creature, fight.one(Turn).of) or who
    square, far = (
        Square(*(dice.randrange(min(8, side)) for side in (board.width, board.height)))
        for _ in "12"
    )
    lines = dice.choice(AT_A_STOP if stopped else LONG_ACTIONS)
    return lines.format(me=quoted(me.name), who=quoted(who.name), square=square, far=far).split(
        "\n"
    )


def fault_after(writes, fight):
    """In a rule. The check of an action that came from undo is spared, as that would close it."""
    breaths = count()

    def breathe():
        if hasattr(fight, "run") and not fight.run.policy.frozen and next(breaths) == writes:
            raise ZeroDivisionError

    return breathe


def test_a_taped_replay_equals_a_full_one_whatever_is_done_at_its_stops(monkeypatch, data_folder):
    monkeypatch.setattr(pacing, "PATIENCE", 0)
    met = Counter()
    for seed in seeds(4):
        full, taped = (Game(seed=seed, ask_for_dice=seed % 4 > 0) for _ in range(2))
        player, shell = RandomPlayer(full, seed), Shell(taped)
        player.set_up()
        player.run("react all offer")
        player.run("rolls all typed" * (seed % 4 == 1))
        for line in player.script:
            shell.run(line)
        full.fight, worker = Untaped(full.fight.records().values()), Impatient(taped)
        for line in (line for _ in range(COMMANDS_A_FIGHT) for line in lines_for(player)):
            if refusal := player.run(line):
                assert taped.fight.records() == full.fight.records(), (seed, line, refusal)
                continue
            skips = bool(taped.question and taped.fight.tape and taped.fight.tape.stretches)
            position, soon = taped.copy.position, player.dice.choice([1, 2, 3, 5, 10, 30])
            way = player.dice.choice(["plain", "plain", "worker", "cancelled", "fault"])
            taped.aside = worker if way in ("worker", "cancelled") else None
            # Undoing a played turn is several steps, so a mishap could leave half of it undone.
            if way in ("cancelled", "fault") and line not in ("undo", "redo"):
                worker.countdown, taped.fight.pulse = soon, fault_after(soon, taped.fight)
                with suppress(Cancelled, Fault):
                    shell.run(line)
                    line = ""
                assert not line or taped.copy.position == position
                worker.countdown, taped.fight.pulse = -1, None
            shell.run(line)
            met[way] += skips
            assert taped.fight.records() == full.fight.records(), (seed, player.script)
        assert taped.copy.log() == full.copy.log(), (seed, player.script)
    (data_folder / "faults.log").unlink()
    print(f"\nCommands with steps to skip: {dict(met)}")
    assert len(met) == 4 and all(met.values()), met

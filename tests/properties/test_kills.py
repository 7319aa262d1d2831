import os
import random
import subprocess
import sys
import time
from pathlib import Path

from tests.properties.killed import digest
from tests.storage.fights import redo, undo
from tests.support.soak import seeds
from tracker.game.game import Game
from tracker.storage.recovery import abandoned
from tracker.storage.working_copy import WorkingCopy


def told_before_a_kill(seed, folder, path):
    """The last position and digest that the tracker gave for a step, and for a save."""
    with subprocess.Popen(
        [sys.executable, "-m", "tests.properties.killed", str(seed), path],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"TRACKER_DATA": str(folder)},
        stdout=subprocess.PIPE,
        text=True,
    ) as tracker:
        try:
            lines = [tracker.stdout.readline()]
            time.sleep(random.Random(seed).uniform(0, 0.4))
            assert tracker.poll() is None
        finally:
            tracker.kill()
        lines += tracker.stdout.readlines()
    told = [line.split() for line in lines if line.endswith("\n")]
    return told[-1], next(each for each in reversed(told) if each[0] == "saved")


def assert_at_or_one_command_past(copy, told):
    _, position, records = told
    assert abs(copy.position - int(position)) <= 1
    if copy.position != int(position):
        undo(copy) if copy.position > int(position) else redo(copy)
    assert digest(copy) == records


def test_a_kill_loses_no_acknowledged_step_and_spoils_no_file(tmp_path):
    game = Game()
    for seed in seeds(2):
        folder, path = tmp_path / str(seed), tmp_path / f"{seed}.encounter"
        latest, saved = told_before_a_kill(seed, folder, path)
        file = WorkingCopy.open(path, None)
        assert digest(file) in (saved[2], latest[2]), seed
        found = abandoned(folder / "working")
        game.adopt(WorkingCopy.recover(*found) if found else file)
        assert_at_or_one_command_past(game.copy, latest)
        while game.copy.position:
            game.undo()

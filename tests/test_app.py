import json
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

from tracker import qt_application

CHECKOUT = Path(__file__).parents[1]


def test_on_a_mac_qt_is_told_of_every_argument_that_comes_back_as_a_file(monkeypatch):
    words = ["python", "-P", "-m", "tracker", "my fight.encounter"]
    monkeypatch.setattr(qt_application, "sys", SimpleNamespace(platform="darwin", orig_argv=words))
    assert qt_application.qt_arguments() == ["Tactical Tracker", *words[1:]]


def test_a_launch_loads_little_before_its_first_frame_and_no_first_act_waits(duel, play):
    duel(gar="side=party")  # With a foe, the planner would be loading meanwhile.
    play("save $tmp/duel.encounter")
    command = [sys.executable, "-m", "tests.launched", play.game.copy.path]
    done = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True, timeout=120)
    assert not done.returncode, done.stderr
    stages = json.loads(done.stdout)
    never = ("tracker.srd.spells.", "tracker.srd.classes.bard", "tracker.importers.")
    later = ("tracker.commands.shell", "tracker.gm.map.paint_tool", "tracker.planner.")
    assert [name for name in stages["first frame"] if name.startswith(never + later)] == []
    assert "tracker.commands.shell" in stages["settled"]
    assert (stages["played"], stages["turn"]) == ([], "Gar")

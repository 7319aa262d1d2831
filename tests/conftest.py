import os
from pathlib import Path
from tempfile import mkdtemp

import pytest

from tests.support.battle import Battle

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


@pytest.fixture
def tmp_path(tmp_path_factory):
    """pytest's own lists every earlier folder to number the next, which adds up to a minute."""
    return Path(mkdtemp(dir=tmp_path_factory.getbasetemp()))


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """Every test has a GM's data folder of its own, and no rule may have failed in it."""
    folder = tmp_path / "data"
    monkeypatch.setenv("TRACKER_DATA", str(folder))
    yield folder
    faults = folder / "faults.log"
    assert not faults.exists(), faults.read_text(encoding="utf-8")


@pytest.fixture
def play(tmp_path):
    """Plays a script, with its expectations, in a 30x30 encounter where everything is offered."""
    return Battle(tmp_path)


@pytest.fixture
def gm(qtbot, tmp_path):
    """The real window at 1366 x 768, with the default standing answers and typed party dice."""
    from tests.support.gm import Gm

    driver = Gm(tmp_path)
    yield driver
    driver.close()


@pytest.fixture
def duel(play):
    """Starts Tor the fighter at E5, on 20, against Gar the grunt at F5, on 10.

    `tor` and `gar` are further keys, and `others` are the rest of `add` commands.
    """

    def begin(*others, tor="", gar="", start="start alert"):
        cast = [f"Tor at=E5 init=20 $fighter {tor}", f"Gar at=F5 init=10 $grunt {gar}", *others]
        play("\n".join([*(f"add {each}" for each in cast), start]))

    return begin

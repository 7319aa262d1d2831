"""Windows lets nobody replace a file that a scanner or a sync client has open."""

import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tracker.storage import atomic


@pytest.fixture
def scanner(play, tmp_path, monkeypatch):
    """Holds a saved fight open for `pauses` of the tracker's. Elsewhere it plays Windows' part."""
    play("add Orc\nsave $tmp/fight.encounter\nadd Ogre")
    held = (tmp_path / "fight.encounter").open("rb")
    state, replace = SimpleNamespace(pauses=0), Path.replace

    def pause(_):
        state.pauses -= 1
        if not state.pauses:
            held.close()

    def replace_unless_open(draft, target):
        if not held.closed:
            raise PermissionError(13, "Access is denied")
        return replace(draft, target)

    monkeypatch.setattr(atomic, "time", SimpleNamespace(sleep=pause, time=atomic.time.time))
    if sys.platform != "win32":
        monkeypatch.setattr(atomic, "sys", SimpleNamespace(platform="win32"))
        monkeypatch.setattr(Path, "replace", replace_unless_open)
    with held:
        yield state


def test_a_save_waits_for_a_scanner(play, scanner):
    scanner.pauses = 3
    play("save $tmp/fight.encounter\nnew\nopen $tmp/fight.encounter\nshow Ogre")
    assert scanner.pauses == 0


def test_a_file_that_stays_open_is_named_as_that_and_left_whole(play, scanner, tmp_path):
    before = (tmp_path / "fight.encounter").read_bytes()
    play('save $tmp/fight.encounter => refused "another program"')
    assert (tmp_path / "fight.encounter").read_bytes() == before
    assert not list(tmp_path.glob("*.saving"))
    scanner.pauses = 1
    play("save $tmp/fight.encounter")

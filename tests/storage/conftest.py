import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.storage.fights import PICTURE, new_fight, set_portrait, undo, wound


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "working"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "fights").mkdir()
    return tmp_path / "fights" / "100% Grük's #1.encounter"


@pytest.fixture
def copy(folder):
    copy = new_fight(folder)
    yield copy
    copy.close(keep=False)


@pytest.fixture
def saved(path):
    """A file with a picture, four steps to undo and one to redo."""
    copy = new_fight()
    set_portrait(copy, PICTURE)
    for _ in range(4):
        wound(copy)
    undo(copy)
    copy.save(path)
    copy.close(keep=False)
    return path


@pytest.fixture
def full_disk():
    """Inside it, the system refuses to write past so many bytes of any file."""
    resource = pytest.importorskip("resource")

    @contextmanager
    def limited(size):
        usual = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, usual)

    return limited


@pytest.fixture
def own_folder():
    """A folder of an ordinary user, whom root becomes for the test so that permissions bind."""
    if os.name != "posix":
        pytest.skip("needs POSIX permissions")
    new_fight().close(keep=False)  # Imports the records while the source can still be read.
    root = os.geteuid() == 0
    if root:
        os.setresuid(65534, 65534, 0)
    try:
        with tempfile.TemporaryDirectory(dir="/tmp") as name:
            yield Path(name)
    finally:
        if root:
            os.setresuid(0, 0, 0)

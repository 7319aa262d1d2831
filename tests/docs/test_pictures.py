import subprocess
import sys

from tests.docs.reference import DOCS
from tests.docs.test_links import PAGES, links

PICTURES = DOCS / "pictures"


def names(folder):
    return {each.name for each in folder.iterdir()}


def test_the_script_retakes_every_picture(tmp_path):
    (folder := tmp_path / "pictures").mkdir()
    command = [sys.executable, "-m", "tests.docs.pictures", folder]
    done = subprocess.run(command, cwd=DOCS.parent, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    assert names(folder) == names(PICTURES)


def test_every_picture_is_shown_and_is_small():
    shown = {target.name for page in PAGES for target, _ in links(page)}
    assert names(PICTURES) <= shown
    assert max(each.stat().st_size for each in PICTURES.iterdir()) < 2_000_000

"""The `tracker` process in a pipeline."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

COMMAND = [sys.executable, "-m", "tracker"]
OPTIONS = {"cwd": Path(__file__).parents[1], "env": os.environ | {"PYTHONIOENCODING": "cp1252"}}


@pytest.mark.parametrize(
    ("arguments", "text"),
    [(["run", "龍.txt"], "“龍.txt”"), (["--help"], "“tracker run SCRIPT”"), (["--龍"], "--龍")],
)
def test_help_and_errors_are_utf_8_whatever_the_code_page(arguments, text):
    done = subprocess.run([*COMMAND, *arguments], capture_output=True, **OPTIONS)
    assert text in " ".join((done.stdout + done.stderr).decode("utf-8").split())


def test_a_reader_that_leaves_early_ends_the_script_quietly():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "run", "-"], **pipes, **OPTIONS) as tracker:
        tracker.stdout.close()
        tracker.stdin.write(b"add Orc\n")
        tracker.stdin.close()
        assert (tracker.stderr.read(), tracker.wait()) == (b"", 1)

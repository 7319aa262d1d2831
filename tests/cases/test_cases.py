"""Plays each case in the text files beside this one."""

import re

import pytest

from tests.support.battle import CASES


def cases():
    for path in sorted(CASES.glob("*.txt")):
        text = path.read_text(encoding="utf-8")
        for name, words in re.findall(r"^let (\w+) = (.*)$", text, re.M)[::-1]:
            text = re.sub(rf"\${name}\b", words, text)
        for case in text.split("\n== ")[1:]:
            title, _, script = case.partition("\n")
            yield pytest.param(script, id=f"{path.stem}: {title}")


@pytest.mark.parametrize("script", list(cases()))
def test_case(play, script):
    play(script)

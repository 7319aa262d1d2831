"""Scripted battles for tests.

A line is a command, and must succeed unless what follows `=>` says otherwise:

    => refused [TEXT]   it is refused, with TEXT in the reason
    => key=value        the field equals value (lists: comma-separated; only `order` is ordered)
    => key+=item        the list holds item          => key-=item    it does not
    => key#=N           the list has N items
    => key~text         the field's JSON has text    => key!~text    it does not

`$fighter` and the like are the creatures in cases/cast.txt.
"""

import json
import re
import shlex
from pathlib import Path
from string import Template

from tracker.commands.shell import Shell
from tracker.errors import Refused
from tracker.game.game import Game
from tracker.rules.creature.naming import Names, folded

CASES = Path(__file__).parents[1] / "cases"
REAL_DATA = Path(__file__).parents[3] / "shared" / "data"
CAST = dict(re.findall(r"^let (\w+) = (.*)$", (CASES / "cast.txt").read_text("utf-8"), re.M))


def real_data(name):
    path = REAL_DATA / name
    if not path.exists():
        import pytest  # The benchmark uses this file too, and counts its memory.

        pytest.skip(f"{name} is not beside the checkout")
    return path


def text_of(value):
    return (value if isinstance(value, str) else json.dumps(value)).lower()


def expect(wanted, reply, line):
    key, test, value = re.fullmatch(r"(\w+)([-+#]?=|!?~)(.*)", wanted.lower()).groups()
    got = reply[key]
    items = [text_of(each) for each in got] if isinstance(got, list) else None
    if test.endswith("~"):
        holds = (value in json.dumps(got, ensure_ascii=False).lower()) == (test == "~")
    elif items is None:
        holds = test == "=" and text_of(got) == value
    elif test == "=":
        arrange = list if key == "order" else sorted
        holds = arrange(items) == arrange(filter(None, value.split(",")))
    else:
        holds = len(items) == int(value) if test == "#=" else (value in items) == (test == "+=")
    assert holds, f"{line}: wanted {wanted}, got {got}"


class Battle:
    def __init__(self, folder, game=None):
        self.game = game or Game(seed=1)
        self.shell = Shell(self.game)
        self._macros = {**CAST, "tmp": folder.as_posix()}
        self._log = []
        self.game.listeners.append(lambda update: self._log.extend(e.text for e in update.log))
        if game is None:
            self("new 30x30\nreact all offer")

    @property
    def fight(self):
        return self.game.fight

    def id(self, name):
        return self.fight.view(Names).names[folded(name)]

    def __call__(self, script):
        """Returns the last line's reply."""
        reply = None
        for line in script.splitlines():
            line = line.split(" # ")[0].strip()
            if line and not line.startswith("#"):
                data = {"data": real_data("").as_posix()} if "$data" in line else {}
                reply = self._play(Template(line).substitute(self._macros | data))
        return reply

    def _play(self, line):
        command, _, expected = line.partition(" => ")
        wanted = shlex.split(expected)
        self._log.clear()
        if wanted[:1] == ["refused"]:
            import pytest

            before = self.fight.records(), list(self.game.queued)
            with pytest.raises(Refused) as refusal:
                self.shell.run(command)
            assert " ".join(wanted[1:]).lower() in str(refusal.value).lower(), line
            assert (self.fight.records(), list(self.game.queued)) == before
            return None
        try:
            fields = self.shell.run(command).fields
        except Refused as error:
            raise AssertionError(f"{line}: refused: {error}") from error
        reply = {"log": list(self._log), "offers": self.shell.offers(), **fields}
        for each in wanted:
            expect(each, reply, line)
        return reply

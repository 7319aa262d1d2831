"""The sample encounters. Each is a script whose first line is `# Title: what it shows`."""

from typing import NamedTuple

from tracker.commands.shell import Shell
from tracker.game.game import Game
from tracker.locate import resource
from tracker.model.ongoing import Ongoing
from tracker.model.record import Record

FIRST = "road-ambush"


class Sample(NamedTuple):
    name: str
    title: str
    description: str
    script: str

    def records(self) -> list[Record]:
        """The encounter that the script sets up, without the history of setting it up."""
        game = Game()
        shell = Shell(game)
        for line in self.script.splitlines():
            shell.run(line)
        game.close()
        return [each for each in game.fight.records().values() if not isinstance(each, Ongoing)]


def samples() -> list[Sample]:
    found = []
    for path in resource("samples").glob("*.txt"):
        script = path.read_text(encoding="utf-8")
        title, _, description = script.partition("\n")[0].lstrip("# ").partition(": ")
        found.append(Sample(path.stem, title, description, script))
    return sorted(found, key=lambda sample: (sample.name != FIRST, sample.title))

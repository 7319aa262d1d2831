"""Reads the manual's pages. Run this module to write its list of commands again."""

import re
from itertools import groupby
from pathlib import Path

from tracker.commands.reference import command_topics
from tracker.commands.shell import Shell
from tracker.game.game import Game

DOCS = Path(__file__).parents[2] / "docs"
GM_PAGES = sorted(
    page.relative_to(DOCS).as_posix()
    for page in DOCS.rglob("*.md")
    if page.parent.name != "developers"
)
COMMAND_LIST = DOCS / "reference" / "every-command.md"
_HEAD = """# Every command

This list is generated. `help WORD` gives the whole of any entry, and
[the command language](commands.md) explains the words. NAME stands for a creature, and whatever is
in square brackets may be left out."""


def examples(page, language):
    text = (DOCS / page).read_text("utf-8")
    return "".join(re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S))


def prose(page):
    return re.sub(r"```.*?```", "", (DOCS / page).read_text("utf-8"), flags=re.S)


def command_rows():
    Shell(Game())
    for section, group in groupby(command_topics(), key=lambda topic: topic.section):
        yield from ("", f"## {section}", "", "| Command | What it does |", "|---|---|")
        for topic in group:
            cost = f" ({topic.cost})" if topic.cost else ""
            first = re.split(r"(?<=\.)\s", topic.text)[0]
            cells = f"`{topic.usage}`{cost}", first
            yield "| {} | {} |".format(*(cell.replace("|", r"\|") for cell in cells))


if __name__ == "__main__":
    COMMAND_LIST.write_text("\n".join([_HEAD, *command_rows(), ""]), "utf-8")

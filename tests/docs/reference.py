"""The lists that end docs/commands.md and docs/features.md. Run this module to write them again."""

import re
from itertools import groupby
from pathlib import Path

from tracker.commands.reference import command_topics, feature_topics
from tracker.commands.shell import Shell
from tracker.game.game import Game

DOCS = Path(__file__).parents[2] / "docs"
HEADING = "## Every command\n"


def examples(page, language):
    text = (DOCS / page).read_text("utf-8")
    return "".join(re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S))


def rows():
    Shell(Game())
    for section, group in groupby(command_topics(), key=lambda topic: topic.section):
        yield from ("", f"### {section}", "", "| Command | What it does |", "|---|---|")
        for topic in group:
            cost = f" ({topic.cost})" if topic.cost else ""
            first = re.split(r"(?<=\.)\s", topic.text)[0]
            cells = f"`{topic.usage}`{cost}", first
            yield "| {} | {} |".format(*(cell.replace("|", r"\|") for cell in cells))


def feature_rows():
    Shell(Game())
    for section, group in groupby(feature_topics(), key=lambda topic: topic.section):
        yield from ("", f"### {section}", "", "| Name | What the tracker does |", "|---|---|")
        for topic in group:
            used = f" `{topic.usage}` ({topic.cost})" if topic.usage else ""
            yield f"| {topic.title} | {topic.text}{used} |"


def write(name, heading, lines):
    page = DOCS / name
    prose = page.read_text("utf-8").partition(heading)[0]
    page.write_text(prose + heading + "\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    write("commands.md", HEADING, rows())
    write("features.md", "## Every feature\n", feature_rows())

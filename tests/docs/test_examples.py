"""The manual's examples work: its `text` blocks, and the commands quoted in its prose and help."""

import re

import pytest

from tests.docs.reference import DOCS, GM_PAGES, examples, prose
from tracker.commands.reference import topics
from tracker.commands.shell import COMMANDS, Shell
from tracker.engine.action import ACTIONS
from tracker.engine.inputs import subject_of
from tracker.game.game import Game

STAGE = """
    add Tor side=party at=E5 init=30 $fighter
    add Ran side=party at=C5 init=20 caster="wizard 12" feats="Empower Spell"
    add Gar at=J5 init=10 $grunt
    add Orc at=M9 init=5
    add Ogre at=P9 init=5
    add 2 Orc at=M12 init=5
    Orc2 set name=Orc1
    Orc3 set name=Orc2
"""
DUEL = "cliche Ann Fencer 3\ncliche Bob Tavern brawler 2\nduel Ann Bob\nduel say I lunge"
BEFORE = {
    "Ran touch": "Gar place C6\nstart\nnext",
    "Tor charge": "start",
    "play": "start",
    "suggest": "start",
    "Tor opportunity": "Gar place F5\nstart alert\nnext\nnext\nGar move J5",
    "align": "map $tmp/map.png",
    "duel inspire": f"{DUEL}\nduel inspire Bob",
    "duel roll again": f"{DUEL}\nduel roll 6 6 6",
    "duel": DUEL,
    "faction Cult": "faction Crew",
    "unmask": "faction Cult secret",
    "endgame": "prize Relic at=A1",
}
"""What an example that begins with these words takes for granted."""


def quoted_commands():
    """Those that are whole, as against a bare verb or a pattern with NAME or [options] in it."""
    Shell(Game())
    spans = re.findall(
        r"`([^`]+)`", "\n".join([*map(prose, GM_PAGES), *(topic.text for topic in topics(Game()))])
    )
    verbs = (verb.split()[0] for verb, kind in ACTIONS.items() if not subject_of(kind))
    openings = {*verbs, *COMMANDS, "Tor", "Ran", "Orc,Ogre"}
    whole = (span for span in spans if not re.search(r"[A-Z]{3}|\bN\b|[\[|…]", span))
    commands = {" ".join(span.split()) for span in whole if " " in span and span not in ACTIONS}
    return sorted(each for each in commands if each.split()[0] in openings)


@pytest.mark.parametrize("page", [page for page in GM_PAGES if examples(page, "text")])
def test_the_examples_of_a_page_make_one_encounter(play, page):
    before = play.game.copy.position
    play(examples(page, "text"))
    assert play.game.copy.position != before


@pytest.mark.parametrize("command", quoted_commands())
def test_a_command_that_is_quoted_is_accepted(play, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "map.png").write_bytes((DOCS / "pictures" / "window.png").read_bytes())
    play(STAGE)
    play(next((lines for start, lines in BEFORE.items() if command.startswith(start)), ""))
    play(command)


def test_the_attack_lines_give_the_weapons_that_they_name(play):
    lines = examples("reference/stat-blocks.md", "attacks").splitlines()
    assert lines
    for line in lines:
        play(f'new\nadd Tor melee="{line}"')
        weapons = play.fight.sheet(play.id("Tor")).weapons
        assert weapons and all(weapon.name in line for weapon in weapons)

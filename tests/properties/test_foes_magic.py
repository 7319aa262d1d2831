"""Each spell's battle, played with the caster as a disguised foe: players learn neither name."""

import re

import msgspec
import pytest

from tests.support import cast
from tests.support.player import RandomPlayer
from tests.support.sharing import Stream, players_data
from tracker.commands.words import quoted
from tracker.game.catalog import load_rules
from tracker.game.game import Game
from tracker.model.creature import PARTY, Creature

CASTS = re.compile(r'(?:force )?(\w+) cast "?((?<=")[^"]+|\S+)')
PLAIN_TO_SEE = re.compile(r"recognises .*|Jump check|Phantom Steed|The light is|a silence stops")
LOOKS = ("look", "tone", "kind", "icon")
"""Fields that choose a drawing, and are not shown as words."""


def words_in(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, msgspec.Struct) or hasattr(value, "_fields"):
        for field in getattr(value, "_fields", None) or value.__struct_fields__:
            yield from () if field in LOOKS else words_in(getattr(value, field))
    elif isinstance(value, tuple | list | set | frozenset):
        for each in value:
            yield from words_in(each)


def turn_the_tables(player, caster):
    """The caster's side become disguised foes, and the rest the party. Returns the foes."""
    everyone = player.fight.all(Creature)
    side = next((each.side for each in everyone if each.name == caster), None)
    for each in everyone:
        keys = "side=foes alias=Shade" if each.side == side else f"side={PARTY}"
        assert not player.run(f"{quoted(each.name)} set {keys}")
    return {each.name for each in everyone if each.side == side and len(each.name) > 2} - {"Foe"}


def leaks(scene):
    castings = [found.groups() for found in map(CASTS.match, scene) if found]
    player = RandomPlayer(game := Game(seed=1), seed=1)
    lines = ["new 30x30", *scene]
    while lines[0].startswith(("new ", "add ", "react ")):
        player.run(lines.pop(0))
    foes = turn_the_tables(player, castings[0][0])
    spells = {spell for _, spell in castings} - {s for who, s in castings if who not in foes}
    spells -= {spell for spell in spells for line in lines if f" has {spell}" in line}
    secret = re.compile(rf"\b({'|'.join(map(re.escape, [*foes, *spells, 'qq']))})\b", re.I)
    stream, told = Stream(game), set()
    game.listeners.append(lambda update: told.update(each.public for each in update.log))
    for line in lines:
        player.run(line)
        view, drawn = stream.data()
        told |= {*drawn, *words_in([view, stream.beat])}
    game.close()
    return [text for text in set(words_in(told)) if secret.search(PLAIN_TO_SEE.sub("", text))]


def test_no_battle_names_a_foes_spell_or_its_caster_to_the_players():
    load_rules()
    scenes = [scene for scene in cast.scenes() if any(map(CASTS.match, scene))]
    assert len(scenes) > 400
    said = sorted({text for scene in scenes for text in leaks(scene)})
    assert not said, "\n".join(said)


def test_a_foes_item_is_not_named_even_if_its_area_is_seen(play, duel):
    duel(tor="init=1", gar='items="horn of blasting"')
    play("react all never\ndice 10 2 4\nGar use horn C5\nshow Tor => hp=30")
    told = [*(each.public for each in play.game.copy.log()), *words_in(players_data(play.game))]
    assert "Gar uses an item." in told
    assert not [text for text in told if "horn" in text]


@pytest.mark.parametrize("save", [1, 20])
def test_a_foes_silent_burst_is_not_named(play, save):
    play(f"""
        react all never
        add Tor at=E5 init=1 $fighter
        add "Stone Golem" at=F5 init=20 name=Statue
        start alert
        dice {save}
        Statue use slow Tor
    """)
    told = [*(each.public for each in play.game.copy.log()), *words_in(players_data(play.game))]
    assert "Statue uses a special ability." in told
    assert not [text for text in told if "slow" in text.lower()]

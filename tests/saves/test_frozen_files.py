"""Files that an earlier tracker wrote still open, undo, redo and play on."""

from typing import get_args

import pytest

from tests.saves.build import HERE, KNOWN, SCRIPTS, build
from tests.support.battle import Battle
from tests.support.player import RandomPlayer
from tracker.game.game import Game
from tracker.model.codec import any_record
from tracker.model.creature import Creature
from tracker.model.ongoing import Edited, Ongoing, Taken
from tracker.storage.consistency import pictures_in

FILES = sorted(HERE.glob("*/*.encounter"))
each_file = pytest.mark.parametrize("file", FILES, ids=lambda it: f"{it.parent.name}/{it.stem}")


def opened(file):
    game = Game(ask_for_dice=True)
    game.open(file)
    return game


def test_between_them_the_files_use_every_kind_of_record():
    used = {type(record) for file in FILES for record in opened(file).fight.records().values()}
    assert {kind.__name__ for kind in set(get_args(any_record())) - used} == set()


def test_one_has_pictures_and_one_stops_in_a_nested_reaction_after_an_edit():
    game = opened(HERE / "1" / "battlefield.encounter")
    pictures = map(game.copy.picture, pictures_in(game.fight.records().values()))
    assert [each[:4] for each in pictures] == [b"\x89PNG"] * 2
    answers = opened(HERE / "1" / "nested-reaction.encounter").fight.one(Ongoing).answers
    kinds = [type(each) for each in answers if isinstance(each, Taken | Edited)]
    assert kinds == [Taken, Edited, Taken]


@each_file
def test_it_undoes_to_the_start_redoes_and_plays_on(file, tmp_path):
    game, untouched = opened(file), file.read_bytes()
    Battle(tmp_path, opened(file))(KNOWN[file.stem])
    records, log, steps = game.fight.records(), game.copy.log(), game.copy.position
    for _ in range(steps):
        game.undo()
    assert not game.fight.all(Creature)
    for _ in range(steps):
        game.redo()
    assert (game.fight.records(), game.copy.log()) == (records, log)
    Battle(tmp_path, game)(KNOWN[file.stem])
    player = RandomPlayer(game, seed=1)
    for _ in range(20):
        player.play()
    assert file.read_bytes() == untouched


@pytest.mark.parametrize("name", SCRIPTS)
def test_the_builder_still_makes_each_file_and_puts_no_path_in_it(name, tmp_path):
    build(name, tmp_path, tmp_path)
    file = tmp_path / f"{name}.encounter"
    game = opened(file)
    assert tmp_path.name not in f"{file.read_bytes()}{game.copy.log()}"
    Battle(tmp_path, game)(KNOWN[name])

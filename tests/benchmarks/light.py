"""Moves and frames in the dark, among 20 lights."""

from tests.benchmarks.bench import Bench
from tests.benchmarks.timing import ACT
from tracker.commands.words import quoted
from tracker.grid.squares import Space, Square
from tracker.model.encounter import Board
from tracker.rules.movement.routes import Going
from tracker.rules.space.ground import standing_in


def light(trial):
    """Light"""
    with Bench(trial) as bench:
        board, (x, y, _), dice = bench.fight.one(Board), bench.acting.space, bench.dice
        name = quoted(bench.acting.name)
        near = [
            Square(column, row)
            for column in range(max(0, x - 20), min(board.width, x + 20))
            for row in range(max(0, y - 20), min(board.height, y + 20))
        ]
        torches = " ".join(map(str, dice.sample(near, 19)))
        bench.gm.script(f"react all never\nlight dark\nlight torch {torches}\n{name} light torch")
        routes = Going(bench.fight, bench.acting).search(30)
        goals = [at for at in near if routes.to(at) and not standing_in(bench.fight, Space(*at))]
        for _ in range(bench.repeats):
            with bench.undone_after("Undo a move that carries a light"):
                bench.command("A move that carries a light", f"{name} move {dice.choice(goals)}")
                bench.finish()
            with bench.timed("A frame in the dark, in both windows", ACT):
                bench.view.update()
                bench.window.sharing.player_window.map.update()
        return bench.timings

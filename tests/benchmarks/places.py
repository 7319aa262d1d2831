"""Frames of motion, and painting."""

from tests.benchmarks.bench import Bench
from tests.benchmarks.timing import ACT
from tracker.canvas.motion import LONGEST
from tracker.display.motion import Beat, Blast, Hit, Shot, Slide
from tracker.grid.squares import Square

_FRAME = 16


def _fireball(bench):
    (x, y, _), caught = bench.acting.space, [each.space for each in bench.around(4)]
    squares = tuple((x + dx, y + dy) for dx in range(-4, 4) for dy in range(-4, 4))
    return Beat(
        (Slide(tuple((x - n, y) for n in range(5, -1, -1))),),
        (Shot(bench.acting.space, caught[-1], "missile", "fire"),),
        tuple(Hit(space, "−26") for space in caught),
        (Blast(squares, "fire"),),
    )


def places(trial):
    """Motion and painting"""
    with Bench(trial) as bench:
        maps = bench.view, bench.window.sharing.player_window.map
        for canvas in maps:
            canvas.play(_fireball(bench))
            canvas._beat.pause()
        for now in range(0, LONGEST, _FRAME):
            with bench.timed("A frame of a move and a fireball, in both windows", ACT):
                for canvas in maps:
                    canvas._beat.setCurrentTime(now)
        x, y, _ = bench.acting.space
        for n in range(1 + bench.repeats // 8):
            ends = Square(x - 5, y - 4 + n), Square(x + 5, y - 2 + n)
            with bench.undone_after("Undo paint or a prop"):
                bench.command("Paint a stream", "paint water {} {} width=2".format(*ends))
                bench.command("Place a prop", f"prop tree {ends[0]}")
        return bench.timings

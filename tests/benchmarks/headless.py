"""Commands through `tracker run`, the path search beside networkx, and growth over many steps."""

import gc
import json
import sys
from functools import partial
from itertools import cycle, islice

from tests.benchmarks.bench import Bench, paint
from tests.benchmarks.encounters import BLAST, MELEE, STAKES, crowd_for_a_spell
from tests.benchmarks.files import spell_list, stat_blocks
from tests.benchmarks.launch import tracker_run
from tests.benchmarks.magic import SPELLS
from tests.benchmarks.timing import (
    ACT,
    NO_STALL,
    NO_TARGET,
    OPENING,
    SPELL,
    SUGGESTION,
    Target,
    Timings,
    resident_megabytes,
)
from tracker.game.game import Game
from tracker.grid.links import DIRECTIONS
from tracker.grid.squares import Space, Square
from tracker.model.creature import PARTY, Creature
from tracker.rules.creature.profile import profile
from tracker.rules.movement.routes import Going

_QUERIES = [
    (ACT, "show Hero0"),
    (NO_STALL, "show"),
    (ACT, "odds Hero0 Hero1"),
    (ACT, "distance Hero0 Hero1"),
    (ACT, "path Hero0 SQUARE"),
    (ACT, "area burst 20 SQUARE"),
    (ACT, "area cone 60 Hero0 A1"),
    (ACT, "Hero5 plan fireball empower"),
    (NO_STALL, "Hero5 fits fireball"),
    (NO_STALL, "spells fire"),
    (NO_STALL, "bestiary large undead 3-5"),
    (ACT, "stakes"),
    (NO_STALL, "help"),
    (NO_TARGET, "players"),
]
_ACTS = [
    (ACT, "Hero1 -1"),
    (ACT, "force Hero0 attack Hero1"),
    (ACT, "force Hero0 trip Hero1"),
    (ACT, "force Hero0 move SQUARE"),
    (ACT, "next"),
    (ACT, "add orc"),
    (ACT, "wall A1 C3"),
    (ACT, "Hero1 remove"),
    (NO_TARGET, "force elapse 1 minute"),
]


def _ask(process, line):
    print(line, file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


def _run(process, line):
    reply = _ask(process, line)
    assert reply["ok"], (line, reply)
    return reply


def script(trial):
    """Commands through `tracker run`"""
    timings, folder = Timings(), trial.folder
    with timings.of("Start, to the first answer"):
        process = tracker_run()
        run = partial(_run, process)
        run("show")

    def repeat(lines, square, *, undo):
        for target, line in lines * (1 + trial.repeats // 4):
            with timings.of(line, target):
                run(line.replace("SQUARE", str(square)))
            if undo:
                with timings.of("undo", ACT):
                    run("undo")

    with process:
        with timings.of("open", OPENING):
            run(f'open "{trial.file}"')
        for line in STAKES.strip().splitlines():
            run(line)
        around = run(f"area burst 25 {run('show Hero0')['at']}")["squares"]
        goal = next(at for at in around if _ask(process, f"path Hero0 {at}")["ok"])
        repeat(_QUERIES, goal, undo=False)
        repeat(_ACTS, goal, undo=True)
        for line in SPELLS * (1 + trial.repeats // 16):
            with timings.of("cast, a spell of each kind", SPELL):
                run(line.replace("SQUARE", str(goal)))
            run("undo")
        for _ in range(min(MELEE, 1 + trial.repeats)):
            with timings.of("suggest", SUGGESTION):
                run("suggest")
            run("next")
        run("light dark keep")
        run("Hero0 light sunrod")
        carrying = "move, carrying a light in the dark"
        for _ in range(1 + trial.repeats // 4):
            with timings.of(carrying, SPELL):
                run(f"force Hero0 move {goal}")
            run("undo")
        repeat([(Target(100, 100), BLAST)], crowd_for_a_spell(run), undo=True)
        for what, path in (
            ("save", folder / "saved.encounter"),
            ("snapshot", folder / "copy.encounter"),
            ("picture", folder / "map.png"),
            ("import", stat_blocks(folder, min(500, 16 * trial.repeats))),
            ("spells import", spell_list()),
        ):
            with timings.of(what, Target(2000, 2000) if what == "import" else NO_TARGET):
                run(f'{what} "{path}"')
        with timings.of("export"):
            run(f'export "{folder}/log.html" gm')
    return timings


def _networkx_search(going, feet):
    """Builds the graph of the squares in range, from the same table of steps."""
    import networkx as nx

    land, (x, y, _), far = going.ground, going.mover.space, feet // 5
    window = Space(x - far, y - far, 2 * far + 1).squares()
    window = {at for at in window if land.contains(Space(*at))}
    graph, steps = nx.DiGraph(), land.step_table(1)
    for at in window:
        exits = dict(steps[at.y * steps.row + at.x])
        for dx, dy in DIRECTIONS:
            to, halves = (at.x + dx, at.y + dy), exits.get(dy * steps.row + dx)
            if halves and to in window:
                graph.add_edge(at, to, weight=halves)
    costs = nx.single_source_dijkstra_path_length(graph, (x, y), 2 * far + 1)
    return {Square(*at): halves // 2 * 5 for at, halves in costs.items()}


def paths(trial):
    """The path search, over 120 ft with no foes"""
    timings, game = Timings(), Game()
    game.open(trial.file)
    fight = game.fight
    for creature in fight.all(Creature):
        fight.update(creature.id, side=PARTY)
    mover = profile(fight, fight.all(Creature)[0].id)
    with timings.of("The first search among these walls"):
        Going(fight, mover).search(120)
    for _ in range(trial.repeats):
        with timings.of("A search"):
            routes = Going(fight, mover).search(120)
        with timings.of("With networkx"):
            reach = _networkx_search(Going(fight, mover), 120)
        assert reach == routes.reach()
    timings.add_ratio("Times faster", "With networkx", "A search", Target(10, 10, least=True))
    game.close()
    return timings


def growth(trial):
    """Memory over 10,000 steps in the window"""
    lines = cycle(["Hero1 -3", "Hero1 shaken 1", "Hero1 +3", "Hero1 not shaken", "next", "go"])
    with Bench(trial) as bench:
        game, shell = bench.gm.game, bench.window.command_bar.shell
        steps = min(10_000, 10 * trial.repeats**2)

        def after(count):
            end = game.copy.position + count
            while game.copy.position < end:
                for line in islice(lines, 2):
                    shell.run(line)
                paint()
            gc.collect()
            return resident_megabytes(), sys.getallocatedblocks()

        first, last = after(steps // 3), after(steps)
        bench.timings.add("Growth after a third as many to warm up, MB", last[0] - first[0])
        bench.timings.add("Python objects gained for each step", (last[1] - first[1]) / steps)
    return bench.timings

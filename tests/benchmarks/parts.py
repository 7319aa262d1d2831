"""The parts of the benchmark, and the sizes that each is run at."""

from tests.benchmarks.boss import generate_boss
from tests.benchmarks.encounters import SIZES, write
from tests.benchmarks.features import features
from tests.benchmarks.fight import fight, sizes
from tests.benchmarks.files import files, maps, opening, picture
from tests.benchmarks.headless import growth, paths, script
from tests.benchmarks.launch import launch
from tests.benchmarks.magic import magic
from tests.benchmarks.places import places
from tests.benchmarks.planning import rehearsal, suggestions

_BOTH, _THREE = ("table", "war"), ("table", "boss", "war")

USUAL = {
    launch: _THREE,
    opening: _THREE,
    fight: (*_THREE, "limit"),
    sizes: _BOTH,
    places: _THREE,
    magic: _THREE,
    suggestions: _THREE,
    rehearsal: ("table",),
    script: (*_THREE, "limit"),
}
"""Those of the table in docs/developers/performance.md."""

PARTS = USUAL | {
    paths: _BOTH,
    features: _BOTH,
    files: _BOTH,
    maps: ("table",),
    picture: ("war",),
    growth: ("table",),
}


def write_size(size, seed, file):
    if size == "boss":
        game = generate_boss(seed)
        game.copy.save(file)
        game.close()
    else:
        write(SIZES[size], seed, file)

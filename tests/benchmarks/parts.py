"""The parts of the benchmark, and the sizes that each is run at."""

from tests.benchmarks.features import features
from tests.benchmarks.fight import fight, sizes
from tests.benchmarks.files import files, maps, picture
from tests.benchmarks.headless import growth, paths, script
from tests.benchmarks.launch import launch
from tests.benchmarks.places import places

_BOTH = ("table", "war")

PARTS = {
    launch: _BOTH,
    fight: (*_BOTH, "limit"),
    sizes: _BOTH,
    paths: _BOTH,
    features: _BOTH,
    places: _BOTH,
    files: _BOTH,
    maps: ("table",),
    picture: ("war",),
    script: (*_BOTH, "limit"),
    growth: ("table",),
}

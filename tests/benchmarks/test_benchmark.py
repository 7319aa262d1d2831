"""A tiny run of every part, which checks that it still runs. No time is judged."""

import pytest

from tests.benchmarks.__main__ import with_figures
from tests.benchmarks.bench import Trial
from tests.benchmarks.boss import generate_boss
from tests.benchmarks.encounters import Size, write
from tests.benchmarks.files import maps
from tests.benchmarks.parts import PARTS
from tests.benchmarks.timing import Target, Timings, section
from tests.support.battle import real_data
from tracker.model.creature import Creature
from tracker.model.effect import Effect
from tracker.model.zone import SpellArea


@pytest.fixture(scope="module")
def encounter(tmp_path_factory):
    path = tmp_path_factory.mktemp("benchmark") / "tiny.encounter"
    write(Size(18, 26, 22, 20, 40), 1, path)
    return path


@pytest.mark.parametrize("part", PARTS, ids=lambda part: part.__name__)
def test_a_part_of_the_benchmark_runs_and_measures_something(part, encounter, tmp_path, qtbot):
    if part is maps:
        real_data("maps")
    timings = part(Trial(encounter, tmp_path, seed=1, repeats=1))
    assert section("Part", {"table": timings}, ["table"]).count("\n") > 0


def test_the_boss_fight_is_as_large_as_the_page_says():
    fight = generate_boss(1).fight
    assert (fight.count(Creature), fight.count(SpellArea)) == (18, 10)
    assert fight.count(Effect) >= 80


def test_new_figures_replace_the_old_and_leave_the_rest_of_the_page():
    page = "Method\n\n## Figures\n\nold\n\n| old |\n\n## Next\n\nkept\n"
    assert with_figures(page, "new") == "Method\n\n## Figures\n\nnew\n\n## Next\n\nkept\n"


def test_the_table_marks_the_targets_that_are_missed():
    timings = Timings()
    for value in range(1, 21):
        timings.add("Move", value, Target(16, 19))
    timings.add("Times faster", 7, Target(10, 5, least=True))
    by_size = {"table": timings, "war": timings}
    assert section("Part", by_size, ["table", "war", "limit"]).splitlines()[1:] == [
        "| Move | 10.5 / 19.0 (16, **missed**) | 10.5 / 19.0 (19) |  |",
        "| Times faster | 7.0 (≥ 10, **missed**) | 7.0 (≥ 5) |  |",
    ]

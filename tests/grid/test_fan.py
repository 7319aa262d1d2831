from random import Random

from tracker.grid.fan import Fan
from tracker.grid.segments import first_hit


def test_a_fan_agrees_with_trying_every_wall():
    dice, outcomes = Random(1), set()

    def point():
        """Whole and half squares, so that lines often meet a wall's end or run along it."""
        return tuple(dice.choice([dice.randint(0, 16) / 2, dice.uniform(0, 8)]) for _ in "xy")

    for _ in range(300):
        ends = ((point(), point()) for _ in range(dice.randint(1, 6)))
        start, walls = point(), [(*a, *b) for a, b in ends if a != b]
        fan = Fan(start, walls)
        for end in (point() for _ in range(60)):
            outcomes.add(clear := first_hit(start, end, walls) is None)
            assert fan.reaches(end) == clear, (start, end, walls)
    assert outcomes == {True, False}

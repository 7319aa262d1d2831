from random import Random

from tracker.engine.fight import Fight
from tracker.grid.sight import region_seen
from tracker.grid.squares import Space
from tracker.model.battlefield import Wall
from tracker.model.encounter import Board
from tracker.rules.space.ground import ground
from tracker.rules.space.sightlines import view_at


def test_views_of_every_range_follow_walls_near_and_far():
    dice, fight = Random(1), Fight([Board(width=50, height=50)])
    for _ in range(600):
        x, y = dice.randrange(46), dice.randrange(46)
        points = (x, y), (x + dice.randint(1, 4), y + dice.randint(0, 4))
        wall = Wall(id=f"w{dice.randrange(12)}", points=points)
        fight.write(wall.id, dice.choice([wall, wall, None]))
        space = dice.choice([Space(20, 20), Space(24, 25, 3)])
        for feet in dice.sample([0, 20, 60, 120], dice.randint(0, 2)):
            assert view_at(fight, space, feet) == region_seen(ground(fight), space, feet)

from random import Random

from tracker.grid.boxes import Boxes


def test_boxes_are_found_where_they_were_last_filed():
    dice, boxes, filed = Random(1), Boxes(20), {}

    def box():
        """It has a square on the grid, and may reach beyond any edge."""
        x, y = dice.randrange(20), dice.randrange(20)
        left, top, right, bottom = (dice.randrange(4) for _ in range(4))
        return x - left, y - top, x + right, y + bottom

    for _ in range(2000):
        key = str(dice.randrange(12))
        filed[key] = dice.choice([box(), box(), filed.get(key), None])
        boxes.file(key, filed[key])
        left, top, right, bottom = asked = box()
        assert sorted(boxes.overlapping(*asked)) == sorted(
            key
            for key, it in filed.items()
            if it and it[0] <= right and it[2] >= left and it[1] <= bottom and it[3] >= top
        )

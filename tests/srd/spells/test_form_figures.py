import csv

from tracker.game.bestiary import shipped
from tracker.locate import resource
from tracker.rules.creature.terms import read_terms


def test_every_racial_skill_bonus_is_of_a_shipped_creature_and_can_be_read():
    with resource("racial-skills.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    assert {row["creature"] for row in rows} <= {sheet.name for sheet in shipped().values()}
    assert all(read_terms(row["bonuses"]).modifiers for row in rows)

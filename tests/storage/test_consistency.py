"""A step is judged by counts that are kept, and must fare as if every record were read."""

from random import Random

from tracker.storage.consistency import Census, Inconsistent


def is_sound(census, changes):
    try:
        census.check(changes)
    except Inconsistent:
        return False
    return True


def test_removals_are_judged_as_a_reading_of_the_whole_table_would(play):
    play("""
        add Tor at=E5 init=20 $fighter
        add 3 Gar at=F5 init=10 $grunt
        start alert
        Gar* shaken 3
        Tor prone
    """)
    whole, dice, verdicts = play.game.fight.records(), Random(1), []
    census = Census(dict(whole))
    for _ in range(2000):
        changes = {id: dice.choice([None, whole[id]]) for id in dice.sample(sorted(whole), 3)}
        left = {id: record for id, record in (census.records | changes).items() if record}
        verdicts.append(sound := is_sound(census, changes))
        assert sound == is_sound(Census({}), left), changes
        if sound:
            census.take(changes)
            assert census.records == left
    assert 200 < sum(verdicts) < 1800

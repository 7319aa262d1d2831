import pytest

from tracker.rules.creature.checks import skill_bonus
from tracker.rules.creature.profile import profile


@pytest.mark.parametrize(
    ("keys", "skill", "total"),
    [
        ("feats=Alertness", "spot", 2),
        ("feats=Stealthy", "move silently", 2),
        ('feats="Skill Focus (Tumble),Acrobatic"', "tumble", 5),
        ('feats=Alertness skills="spot 7"', "spot", 7),
    ],
)
def test_a_feat_adds_to_a_skill_unless_the_total_is_given(play, keys, skill, total):
    play(f"add Tor {keys}")
    assert skill_bonus(profile(play.game.fight, play.id("Tor")), skill).total == total

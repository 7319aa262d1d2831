from tracker.gm.fight.creature_facts import facts_about
from tracker.gm.kit.facts import Fact
from tracker.rules.creature.profile import profile


def facts(gm, name):
    parts = facts_about(gm.desk, profile(gm.game.fight, gm.script.id(name)))
    return {part.name: part for part in parts if isinstance(part, Fact)}


def test_attack_lines_follow_effects(gm):
    gm.script("add Tor at=E5 $fighter")
    assert facts(gm, "Tor")["Longsword"].value == "+9/+4  1d8+3/19–20"
    gm.script('Tor has haste\nTor shaken\nTor has "enlarge person"')
    line = facts(gm, "Tor")["Longsword"]
    assert line.value == "+8/+8/+3  2d6+4/19–20"
    assert "-2 shaken" in line.hint


def test_each_feature_says_how_it_stands(gm):
    keys = 'feats="Power Attack, Juggling, Iron Will" qualities="Jets"'
    gm.script(f"add Tor at=E5 $fighter {keys}")
    gm.script("Tor weaken str 6")
    shown = facts(gm, "Tor")
    values = [shown[name].value for name in ("Power Attack", "Juggling", "Iron Will", "Jets")]
    assert values == ["lapsed", "not applied", "", "in part"]
    assert "Strength 13" in shown["Power Attack"].hint

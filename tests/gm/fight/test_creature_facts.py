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
    keys = 'feats="Power Attack, Juggling, Iron Will" qualities="Lava form"'
    gm.script(f"add Tor at=E5 $fighter {keys}")
    gm.script("Tor weaken str 6")
    shown = facts(gm, "Tor")
    values = [shown[name].value for name in ("Power Attack", "Juggling", "Iron Will", "Lava form")]
    assert values == ["lapsed", "not applied", "", "in part"]
    assert "Strength 13" in shown["Power Attack"].hint


def test_attacks_come_before_a_long_list_of_effects_and_none_repeats_its_condition(melee):
    melee.script("\n".join(f'Tor effect Ward{each} 600 "+1 ac"' for each in "abcd"))
    melee.script('add Fen at=A1 class="druid 5" wis=16 init=1\nreact all never')
    melee.script("rolls party rolled\ndice 1 1 1 1\nforce Fen cast entangle H8")
    parts = facts_about(melee.desk, profile(melee.game.fight, melee.script.id("Tor")))
    names = [part if isinstance(part, str) else getattr(part, "name", "") for part in parts]
    assert names.index("Entangled") < names.index("Attacks") < names.index("Warda")
    assert "Entangle" not in names and "Tor has entangle." not in str(melee.game.copy.log())

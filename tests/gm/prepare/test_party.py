import pytest

from tracker.model.creature import Creature
from tracker.model.effect import Effect
from tracker.model.spell import Caster
from tracker.rules.creature.effects import rounds_left
from tracker.rules.creature.profile import profile
from tracker.rules.space.ground import ground

FIGHT = """
add Gar at=F5 init=10 $grunt
add Tor at=E5 init=20 $fighter
add Mage at=B2 init=15 $mage
start alert
"""


def timers(play, name):
    effects = play.fight.filed(Effect, play.id(name))
    return {each.name: each.ends and rounds_left(play.fight, each.ends) for each in effects}


def test_the_saved_party_comes_unhurt_and_only_once(play):
    play("""
        party => refused No party is saved
        add Tor side=party hp=30
        add Ann side=party caster="wizard 3"
        Ann slots 4 2 1
        Tor -12
        party keep
        new
        party C3
        party => refused already here
        show Tor => hp=30
        show Ann => at=C3
    """)
    assert play.fight.filed(Caster, play.id("Ann"))[0].slots == (4, 2, 1)
    play("party forget ann\nnew\nparty\nshow Ann => refused")


def test_the_next_encounter_has_the_partys_wounds_and_what_is_left_of_its_effects(play):
    play(f"""{FIGHT}
        Tor -9
        Tor shaken 5
        Tor prone
        Mage fatigued
        next
        next
        next
    """)
    hp = play("show Tor")["hp"]
    play(f"onward\nshow Tor => hp={hp} conditions=shaken\nshow Gar => refused")
    assert (timers(play, "Tor"), timers(play, "Mage")) == ({"shaken": 4}, {"fatigued": None})
    assert play.game.copy.modified and not play.fight.creature(play.id("Tor")).initiative
    play("start alert\n" + "next\n" * 7 + "show Tor => conditions=shaken")
    play("next\nshow Tor => conditions=")


def test_in_a_prepared_file_each_member_takes_its_namesakes_place(play):
    play("add 3 orc\nadd Tor at=K9 $fighter\nsave $tmp/second.encounter\nnew")
    play(f"{FIGHT}\nTor -9\nprize Crown holder=Tor")
    hp = play("show Tor")["hp"]
    play("onward $tmp/missing.encounter => refused")
    play(f"onward $tmp/second.encounter\nshow Tor => at=K9 hp={hp}\ndistance Tor Mage => feet=5")
    assert play.fight.count(Creature) == 5
    assert play.fight.records()["prize"].where.holder == play.id("Tor")


def test_an_effect_from_a_foe_left_behind_names_no_stranger(play):
    play('add Witch caster="wizard 9" at=A1 init=9\nadd Tor side=party at=B1 init=1\nstart alert')
    play("dice 1\nWitch cast bane\ngo\nonward")
    assert [each.source for each in play.fight.all(Effect)] == [""]


def test_a_duplicate_is_the_same_encounter_with_no_file(play):
    play(f"{FIGHT}\nwall B2 B6\nsave $tmp/first.encounter")
    before = play.fight.records()
    play("duplicate")
    assert play.fight.records() == before
    assert play.game.copy.path is None and play.game.copy.modified


def test_a_clone_has_the_wounds_and_joins_the_order(play):
    play(f"{FIGHT}\nGar -3\nGar shaken 2\nGar clone J9")
    play(f'show "Gar 2" => at=J9 hp={play("show Gar")["hp"]}\nshow => order#=4')
    assert timers(play, "Gar 2") == timers(play, "Gar")


def test_a_big_newcomer_does_not_straddle_a_pillar(play):
    play("room F5:F5\nroom H7:H7\nadd 3 ogre at=F6\nOgre 1 clone E4")
    spaces = [profile(play.fight, each.id).space for each in play.fight.all(Creature)]
    assert not any(map(ground(play.fight).squeezes, spaces))


def test_reinforcements_leave_no_trace_and_come_back_where_they_stood(play):
    play(f"""{FIGHT}
        Tor engage Gar
        go
        next
        next
        Gar holdback
        Gar holdback => refused already
        show => order=Tor,Mage turn=Tor
        show Tor => engaging=
        add 2 wolf at=M9 held=yes
    """)
    assert "wolf" not in str(play("players")["view"]).lower()
    play("Gar arrive\nshow Gar => at=F5\nWolf 1 arrive\nshow Wolf 1 => at=M9\nshow => order#=4")


@pytest.mark.parametrize(
    ("foes", "level"),
    [
        ("add ogre", "3"),
        ("add 2 ogre", "5"),
        ("add 4 ogre", "7"),
        ("add 3 wolf", "3"),
        ("add 8 orc held=yes", "4"),
        ("add goblin", "1/3"),
        ("add troll\nadd 2 ogre hidden=yes", "7"),
        ('add Boss class="wizard 9"', "9"),
    ],
)
def test_encounter_levels_are_the_published_ones(play, foes, level):
    play(f"{foes}\ndifficulty => encounter_level={level}")


def test_the_verdict_is_against_the_partys_level_and_size(play, saved_party):
    play("""
        add troll
        add Stranger
        difficulty => party_level=5 verdict=challenging
        Kael,Mira remove
        difficulty => party_level=3 'verdict=very difficult'
    """)
    assert "Stranger: no challenge rating" in play.shell.run("difficulty").text


@pytest.mark.parametrize("suffix", ["txt", "html"])
def test_the_players_log_holds_no_secret_and_a_page_holds_no_markup(play, tmp_path, suffix):
    play(f"""
        add "<b>Lurker" hidden=yes init=1 at=A9
        {FIGHT}
        save $tmp/vampire.encounter
        dice 19 3
        Tor attack Gar
        go
        export $tmp/players.{suffix} players
        export $tmp/gm.{suffix} gm
        export $tmp/log.{suffix} => refused whom
        export $tmp/vampire.encounter gm => refused .txt
        export $tmp/no/log.{suffix} gm => refused not written
    """)
    players, gm = ((tmp_path / f"{each}.{suffix}").read_text("utf-8") for each in ("players", "gm"))
    assert "Tor hits Gar" in players
    for secret in ("Lurker", "vampire", "AC "):
        assert secret in gm and secret not in players
    assert ("<b>" in gm) == (suffix == "txt")

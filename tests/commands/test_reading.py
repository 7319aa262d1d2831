"""Lines as GMs type them: number signs, groups, labels, sums of dice and unusual letters."""

import pytest

from tracker.commands.completion import complete
from tracker.commands.words import joined, split
from tracker.errors import Refused
from tracker.model.dice import read_dice


@pytest.mark.parametrize(
    ("line", "read"),
    [
        ("save fight #1.encounter", "save fight #1.encounter"),
        ("add Orc #2 hidden=yes # lurks", "add Orc #2 hidden=yes"),
        ("dice 16 10 # 25 against 18", "dice 16 10"),
        ("Tor -7 #ouch", "Tor -7"),
        ("add Orc #hidden=yes hp=3", "add Orc"),
        ("add Orc # was hp=3", "add Orc"),
        ("add Orc ## 2 of them had hp=3", "add Orc"),
        ("#1 The first fight", ""),
        ('add "Orc #B" hp=3', "add Orc #B hp=3"),
    ],
)
def test_where_a_comment_begins(line, read):
    assert joined(split(line)) == read


@pytest.mark.parametrize(
    "line",
    [
        "add Assassin # 2 hidden=yes",
        "add Assassin #B hidden=yes",
        "label C3 Cell #B holds the prince hidden",
        "save fight #b.encounter",
        "save fight # 2.encounter",
    ],
)
def test_a_number_sign_that_could_cut_a_command_short_is_refused(line):
    with pytest.raises(Refused, match="name or begin a comment"):
        split(line)


def test_a_numbered_secret_stays_secret_and_its_number_too(play):
    play("""
        label C3 Cell #3 holds the prince hidden=yes
        add Assassin #2 at=D4 hidden=yes
        players => view!~prince view!~cell view!~assassin
        Assassin #2 reveal
        players => view~assassin view!~#2
    """)


@pytest.fixture
def crowd(play):
    play("""
        add Tor at=A1 $fighter
        add Tee at=A2 $fighter
        add 2 "Dire Wolf" at=F5 hp=40
        add 2 Hellcat at=K9 hp=40 side="red hand"
    """)
    return play


@pytest.mark.parametrize(
    ("group", "named"),
    [
        ("party", ["Tor", "Tee"]),
        ("Tor, Tee", ["Tor", "Tee"]),
        ("party,Dire Wolf 2", ["Tor", "Tee", "Dire Wolf 2"]),
        ("dire wolf*", ["Dire Wolf 1", "Dire Wolf 2"]),
        ("red hand", ["Hellcat 1", "Hellcat 2"]),
        ("Hel1", ["Hellcat 1"]),
    ],
)
def test_a_group_is_hurt_surprised_and_given_a_count_in_one_step_each(crowd, group, named):
    def those(test):
        return [c.name for c in map(crowd.fight.creature, map(crowd.id, everyone)) if test(c)]

    everyone = ["Tor", "Tee", "Dire Wolf 1", "Dire Wolf 2", "Hellcat 1", "Hellcat 2"]
    crowd(f"{group} -3\n{group} init 12\n{group} surprised")
    assert those(lambda each: each.hp == 37) == those(lambda each: each.place) == named
    assert those(lambda each: each.surprised) == named
    crowd("all not surprised\nall not surprised => refused is not surprised")
    assert not those(lambda each: each.surprised)
    crowd("undo\nundo")
    assert not those(lambda each: each.surprised)


def test_the_party_rests_and_saves(crowd):
    crowd("""
        party rest
        dice 1 20
        force party save will 20 condition=shaken
        show Tor => conditions+=shaken
        show Tee => conditions-=shaken
        party place C3 => refused one creature at a time
        new
        party rest => refused nobody is on the side
    """)
    assert complete(crowd.shell, "party res", []).words == ["rest", "restore"]


def test_groups_serve_as_targets_and_for_standing_answers(crowd):
    crowd("""
        party init 20
        foes,red hand init 1
        Tor goes before Tee
        react dire*,Hel1 never
        start alert
        Tor backtoback party
        show Tor => back_to_back=Tee
    """)
    stances = crowd.fight.records()["settings"].stances
    assert [key for key, answer in stances.items() if answer == "never"] == [
        f"{crowd.id(name)}/*" for name in ("Dire Wolf 1", "Dire Wolf 2", "Hellcat 1")
    ]


def test_a_label_that_looks_like_a_square_off_the_map_is_its_creature(play):
    play("add 2 He at=E5\nHe1 set name=Zed label='He 1'\nHe1 -3\nshow Zed => hp=7")
    play("area burst 5 He1 => creatures+=Zed")


@pytest.mark.parametrize(
    ("text", "read", "least", "most"),
    [
        ("1d8+2d6", "1d8+2d6", 3, 20),
        ("3 + d8 + 2d6 − 1", "1d8+2d6+2", 5, 22),
        ("1d6+2d6", "3d6", 3, 18),
        ("5+3", "8", 8, 8),
    ],
)
def test_a_roll_is_any_sum(text, read, least, most):
    dice = read_dice(text)
    assert (str(dice), dice.least, dice.most) == (read, least, most)


def test_mixed_dice_are_one_roll_wherever_dice_are_typed(play):
    play("""
        add Tor at=A1 hp=100 init=20 side=party
        add Gar at=B1 hp=100 init=10
        dice 21
        Tor -1d8+2d6 => refused 3 to 20
        dice clear
        dice 20 20 20
        Tor -1d8+2d6
        Tor -1d8 + 2d6 + 1 fire
        Tor +1d8+2d6
        Tor -2d1+3d1+1
        show Tor => hp=73
        Tor -1d8 fire +2d6 cold => refused whole roll first
        Tor -1d8-1d4 => refused not taken away
        start alert
        dice 15 20
        Tor touch Gar 1d8+2d6 fire
        go
        show Gar => hp=80
    """)


def test_the_trackers_own_roll_throws_every_kind_of_die(play):
    play("add Tor hp=100\nTor -1d2+40d1")
    assert play.fight.creature(play.id("Tor")).hp in (58, 59)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("🧙\u200d♀️ Mira", "🧙\u200d♀️ Mira"),
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("Hob\u00adgob\u200blin\ufeff", "Hobgoblin"),
        ("Tor\u202e", "Tor"),
    ],
)
def test_a_name_keeps_its_joiners_and_is_split_by_nothing_invisible(play, typed, kept):
    play(f'add "{typed}"\n"{typed}" -3')
    assert play.fight.creature(play.id(kept)).name == kept
    play("add \u200d => refused needs a name")


@pytest.mark.parametrize("pair", ['""', "''", "“”", "‘’", "„“", "””"])
def test_any_pair_of_quotes_groups(pair):
    line = "add {0}Big Orc{1} notes={0}very big{1}".format(*pair)
    assert [word.text for word in split(line)] == ["add", "Big Orc", "notes=very big"]


def test_a_curly_apostrophe_is_part_of_its_word():
    assert [word.text for word in split("‘Tor’s men’ O’Neil ‘tis")] == [
        "Tor’s men",
        "O’Neil",
        "‘tis",
    ]


@pytest.mark.parametrize("start", ["label C3 Prince", "add Prince"])
@pytest.mark.parametrize(
    "key", ["hidden = yes", "hidden =yes", "hidden: yes", "hiden=yes", "secret=yes"]
)
def test_a_mistyped_key_does_not_become_part_of_a_public_name(play, start, key):
    play(f"{start} {key} => refused\nplayers => view!~prince")


def test_a_bare_hidden_is_no_part_of_a_name_unless_quoted(play):
    play('add Spy hidden => refused hidden=\nadd "Spy hidden"\nadd The Hidden')


def test_text_in_quotes_may_look_like_a_key(play):
    play('label C3 "x marks = hiden: yes"\nplayers => view~hiden')


def test_a_misspelt_energy_is_not_taken_for_a_weapon(play):
    play("""
        add Tor hp=100 resist="fire 10" dr="5/cold iron" immune=cold
        Tor -12 fier => refused fire
        Tor -12 lightning => refused electricity
        Tor -12 Fire, damage
        Tor -12 cold iron
        Tor -12 damage
        show Tor => hp=74
    """)

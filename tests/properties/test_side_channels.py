"""What could tell a secret apart from the players' data: their log, their camera, and Undo."""

import re

import pytest

from tests.support.player import RandomPlayer
from tests.support.sharing import players_data
from tests.support.soak import seeds
from tracker.commands.samples import samples
from tracker.game.game import Game
from tracker.gm.files.welcome import open_sample
from tracker.model.creature import PARTY, Creature
from tracker.model.stakes import Prize


@pytest.fixture
def log(play, tmp_path):
    def read():
        play("export $tmp/log.txt players")
        return (tmp_path / "log.txt").read_text(encoding="utf-8")

    play("add Tor side=party at=C3 init=20 hp=50")
    return read


@pytest.mark.parametrize(
    "script",
    [
        "{}\nLich hide\nstart",
        "{}\nLich set alias=Monk\nstart",
        "{}\nLich set name=Monk\nstart",
        "{}\nLich holdback\nstart",
        "{}\nLich remove\nstart",
        "{}\nfog hand\nstart",
        "start\n{}\nLich hide",
        "start\n{}\nLich holdback",
        "start\n{}\nLich set alias=Monk",
    ],
)
def test_what_was_said_while_setting_a_foe_up_is_withdrawn_with_it(play, log, script):
    play("Tor -2\n" + script.format("add Lich at=Z9 hp=40 init=1\nLich -3\nLich shaken"))
    assert "Tor takes 2" in log()
    assert "Lich" not in log() + str(players_data(play.game))


def test_withdrawing_one_foe_leaves_the_lines_of_its_namesakes_and_of_the_slain(play, log):
    play("add Orc init=1\nadd Orc init=1\nadd Elk init=1\nstart\nOrc 2 -1\nElk -50\nElk remove")
    play('"Orc" hide')
    assert "Orc 2 takes 1" in log()
    assert "Elk takes 50" in log()


@pytest.mark.parametrize("mask", ["alias", "name"])
@pytest.mark.parametrize(
    "script",
    [
        'Tor set items="mirror of opposition"\nforce Tor use mirror {}',
        '{0} -99\nforce Tor cast "animate dead" {0} cl=9 choice=zombie',
        'Tor set melee="longsword +30 (1d8)"\ndice 10\nforce Tor attack {}',
    ],
    ids=["double", "zombie", "half"],
)
def test_a_creature_that_is_made_from_a_masked_one_is_masked_too(play, log, mask, script):
    play('add "Ochre Jelly" at=D3 init=1' if "sword" in script else "add Ogre at=D3 init=1")
    real = play.fight.creature("c2").name
    play(f'"{real}" set {mask}=Lump\nreact all never\nstart alert')
    play(script.format(f'"{real}"' if mask == "alias" else "Lump"))
    assert play.fight.public_name(play.fight.creature("c3")).startswith("Lump")
    assert real not in log() + str(players_data(play.game))


def test_a_surprise_round_that_nobody_saw_is_not_in_their_log(play, log):
    play("add Imp at=Z9 hidden=yes init=5\nTor surprised\nstart\nnext")
    assert "Surprise" not in log()
    assert "Round 1" in log()


def test_a_duel_between_two_unseen_creatures_leaves_no_trace(play, log):
    play("add Imp hidden=yes\nadd Hag hidden=yes\ncliche Imp Sneak 2\ncliche Hag Witch 3")
    before = players_data(play.game), log()
    for line in ("Imp Hag", "say Stab", "nocounter", "roll", "inspire Imp", "end"):
        play(f"duel {line}")
        assert (players_data(play.game), log()) == before, line
    play("duel Imp Hag\nImp remove")
    assert (players_data(play.game), log()) == before


@pytest.mark.parametrize(
    "cover", ["Hag hide", "Hag holdback", "fog hand", "fog cover Z1\nfog cover K3"]
)
def test_a_prize_that_was_in_view_only_during_preparation_was_never_seen(play, log, cover):
    play("add Hag at=K3\nprize Relic holder=Hag visible\nplayers => view~Relic")
    play(f"{cover}\nstart\nplayers => view!~Relic")
    assert "Relic" not in log()


def test_knowing_who_has_the_prize_does_not_tell_where_an_unseen_holder_takes_it(play, log):
    play("""
        add Hag at=D3 init=30
        prize Relic holder=Hag visible
        endgame hold side=foes at=Y25:Z26 rounds=9 known
        endgame deliver side=foes at=Z29
        start alert
        next
        Hag hide
    """)
    before = players_data(play.game), log()
    for square in ("Z26", "Z29"):
        play(f"Hag place {square}")
        assert (players_data(play.game), log()) == before
    play("Hag remove\nplayers => view!~Z29\nundo\nHag reveal\nplayers => view~delivered")


def test_a_camera_that_follows_the_gm_does_not_go_to_a_hidden_creature(gm):
    gm.script("""
        new 120x120
        add Tor side=party at=C3 init=20
        add Imp at=DA110 init=10 hidden=yes
        start alert
    """)
    sharing = gm.window.sharing
    sharing.open()
    sharing.set_blank(False)
    gm.window.map.set_camera(type(gm.window.map.camera)(3, 3, 60))
    sharing.follow_gm(True)
    before, camera = sharing.picture(), gm.window.map.camera
    gm.script("next")
    assert gm.window.map.camera != camera
    assert sharing.picture() == before


@pytest.mark.parametrize("secret", ["Lich hide", "fog hand", "Lich set alias=Monk"])
def test_one_undo_too_many_does_not_show_the_preparation(gm, qtbot, secret):
    gm.script(f"add Tor side=party at=C3\nadd Lich at=M9\n{secret}")
    sharing = gm.window.sharing
    sharing.open()
    gm.activate()
    before = sharing.picture()
    gm.script("Tor hide")
    gm.key("Ctrl+Z")
    assert not sharing.frozen
    gm.key("Ctrl+Z")
    assert sharing.picture() == before
    qtbot.waitUntil(lambda: "never saw" in gm.notice)
    gm.click(gm.window.notices.buttons[0])
    assert sharing.picture() != before


MARKED = [
    'add Qqa side=foes alias=Monk hp=977 ac=43 caster="wizard 12" notes=qqn at=A2',
    'add Qqb alias=Hound hp=977 melee="+1 qq longsword +12 (1d8 plus poison)" dr=5/qqd at=B1',
    "add Qqc side=qqcult alias=Deckhand hp=977 at=B2",
    "faction Qqcult front=foes wants=qqw aims=qqx steals=qqs",
    'Qqa effect Qqward 9 "+2 luck saves"',
    "person Qqa goal=qqg remembers=qqm",
    "cliche Qqa Qqcliche 3",
    "progression qqcult Qqmove round=2 do Qqb shaken",
    "label C1 Qqlabel hidden",
]
"""Every secret has “qq” in it, or is 977."""


def test_no_marked_secret_is_ever_said_whatever_is_played():
    for seed in seeds(3):
        game = Game(seed=seed, ask_for_dice=seed % 3 == 0)
        player = RandomPlayer(game, seed)
        player.set_up()
        for line in MARKED:
            assert not player.run(line) or line.startswith(("add", "Qqa", "prog")), line
        for _ in range(80):
            line = player.play()
            marked = (each for each in game.fight.all(Creature) if "Qq" in each.name)
            unmasked = any(each.side == PARTY or not each.alias for each in marked)
            unmasked |= any("Qq" in each.name for each in game.fight.all(Prize))
            # A side that the random GM has named after a secret, and that someone openly joins.
            sides = (each.side for each in game.fight.all(Creature))
            unmasked |= any(re.search(r"(?i)qq[abc](?!ult)", side) for side in sides)
            if unmasked or line.removeprefix("force ").startswith(("unmask", "betray")):
                break
            told = str(players_data(game)), *(each.public for each in game.copy.log(20))
            found = re.finditer(r"(?i)qq|(?<!\.)\b977\b", text := "\n".join(told))
            leaks = [text[max(0, each.start() - 60) : each.end() + 60] for each in found]
            assert not leaks, "\n".join([f"seed {seed}", *player.script])
        game.close()


def test_nothing_of_another_encounter_reaches_a_window_that_is_not_blank(gm, monkeypatch):
    gm.script("add Lich\nsave $tmp/next.encounter\nnew\nadd Tor side=party")
    sharing, blank = gm.window.sharing, []
    sharing.open()
    screen, show = sharing.player_window, sharing.player_window.show_view
    monkeypatch.setattr(screen, "show_view", lambda *it: (blank.append(screen.blank), show(*it)))
    gm.window.files.may_leave = lambda: True
    gm.script.shell = gm.window.command_bar.shell
    for frozen in (False, True):
        for line in ("onward $tmp/next.encounter", "duplicate", "open $tmp/next.encounter", None):
            sharing.set_blank(False)
            sharing.freeze(frozen)
            blank.clear()
            gm.script(line) if line else open_sample(gm.desk, samples()[0])
            sharing.freeze(False)
            assert blank and all(blank) and screen.blank, line

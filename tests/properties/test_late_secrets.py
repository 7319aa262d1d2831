"""Secrets that are made in the middle of things: across undo and redo, by late fog, at a stop."""

import re
from collections import Counter

import pytest

from tests.support.battle import Battle
from tests.support.player import RandomPlayer
from tests.support.sharing import Stream, players_data, players_log
from tests.support.soak import seeds
from tracker.commands.words import quoted
from tracker.display import scene
from tracker.display.overlays import Shade
from tracker.game.game import Game
from tracker.grid.squares import Space, Square
from tracker.model.creature import PARTY, Creature
from tracker.model.encounter import Turn
from tracker.model.stakes import Prize
from tracker.projection.stop import stands_still
from tracker.rules.creature.profile import profile


def random_gm(seed):
    player = RandomPlayer(Game(seed=seed, ask_for_dice=seed % 3 == 0), seed)
    player.set_up()
    return player, player.game


def story(seed, player):
    return "\n".join([f"seed {seed}", *player.script])


def seen_foes(fight):
    return [it for it in fight.all(Creature) if it.side != PARTY and fight.in_sight(it)]


def at_each_stop(seed, steps):
    """Yields at the stops of a random fight. What is done there is taken back afterwards."""
    player, game = random_gm(seed)
    player.run("react all offer")
    stream = Stream(game)
    for _ in range(steps):
        player.play()
        position = game.copy.position
        if game.question:
            yield player, stream
        back_to(player, position)
    game.close()


def back_to(player, position):
    while player.game.copy.position > position:
        assert not player.run("undo")


def everything_on(stream):
    view, drawn = stream.data()
    words = view.round, view.turn, view.headline, view.detail, view.card
    return {*drawn, *words, *view.rows, *view.notes, *view.offers}


def prepare(player):
    """What a GM does behind a blank: each passes through a state that gives a secret away."""
    name, square = f"Lich{len(player.script)}", Square(*player.dice.choices(range(5), k=2))
    lines = [
        *(
            f"add {name} at={square}\n{name} {secret}"
            for secret in ("hide", "invisible", "holdback", "remove", "set alias=Monk")
        ),
        f"fog off\nlabel {square} {name}\nfog cover",
        f"trap pit {square} found\ntrap hide {square}",
    ]
    for line in player.dice.choice(lines).splitlines():
        player.run(line)


def test_no_undo_or_redo_shows_live_what_players_have_not_seen():
    travels = Counter()
    for seed in seeds(8):
        player, game = random_gm(seed)
        stream, seen, dice = Stream(game), {"", None}, player.dice
        for _ in range(30):
            stream.show(dice.random() < 0.7)
            seen |= everything_on(stream) if stream.live else set()
            line = player.suggestion()
            if not stream.live:
                prepare(player)
            elif line not in ("undo", "redo"):
                player.run(line)
            for word in dice.choices(["undo", "redo"], k=2):
                stream.show(True)
                for _ in range(dice.randrange(4)):
                    seen |= everything_on(stream) if stream.live else set()
                    if stream.live and not player.run(word):
                        travels[word, stream.live] += 1
                        assert not stream.live or everything_on(stream) <= seen, story(seed, player)
                    else:
                        player.run(word)
            seen |= everything_on(stream) if stream.live else set()
        game.close()
    assert len(travels) == 4, travels


def test_undo_and_redo_never_freeze_play_that_was_watched():
    for seed in seeds(3):
        player, game = random_gm(seed)
        stream, start = Stream(game), game.copy.position
        stream.show(True)
        for _ in range(25):
            player.play()
            stream.show(True)
        while game.copy.position > start:
            assert not player.run("undo") and stream.live, story(seed, player)
        while game.copy.position < start + 5 and not player.run("redo"):
            assert stream.live, story(seed, player)
        game.close()


LATE_FOG = ["fog sight 5", "fog hand", "fog cover C1:L12", "room D4:E5", "Priest place L12"]


def test_fog_that_comes_late_tells_no_more_than_hiding_does(tmp_path):
    covered = Counter()
    for seed in seeds(50):
        (player, game), fog = random_gm(seed), LATE_FOG[seed % len(LATE_FOG)]
        player.run("resize 12x12")
        player.run({"room": "fog sight 60", "Priest": "fog cover K11:L12"}.get(fog.split()[0], ""))
        for _ in range(player.dice.randrange(12)):
            player.play()
        player.run('add Priest at=D4 caster="wizard 9" init=-9')
        player.run(player.dice.choice(["force Priest ritual fireball enlarge", "Priest -1"]))
        position, before, stream = game.copy.position, seen_foes(game.fight), Stream(game)
        stop = game.question and game.question.key
        if player.run(fog) or stop != (game.question and game.question.key):
            continue
        after = {it.id for it in seen_foes(game.fight)}
        gone = [it.name for it in before if it.id not in after]
        told = stream.view, players_data(game)[0], players_log(game, tmp_path)
        back_to(player, position)
        if gone and not player.run(f"{','.join(map(quoted, gone))} hide") and not player.run(fog):
            covered[fog] += 1
            as_hidden = stream.view, players_data(game)[0], players_log(game, tmp_path)
            # Hiding a foe also puts out its lamp, by which the party may have seen another.
            darkened = after - {it.id for it in seen_foes(game.fight)}
            assert told == as_hidden or darkened, story(seed, player)
        game.close()
    assert len(covered) == len(LATE_FOG), covered


def names_said(view):
    """Who has the prize stays known, so the notes are left out."""
    cards = (f"{card.who} {card.effect}" for card in view.offers)
    return "\n".join([view.turn, view.headline, view.detail, *cards, *(r.name for r in view.rows)])


def test_a_creature_concealed_during_a_stop_leaves_the_window_for_the_rest_of_the_action():
    tried = Counter()
    for seed in seeds(6):
        for player, stream in at_each_stop(seed, 120):
            fight, question = player.fight, player.game.question
            involved = {question.mover, *question.threat, *(it.actor for it in question.offers)}
            foes = sorted(seen_foes(fight), key=lambda it: it.id not in involved)
            if not foes:
                continue
            foe, name = foes[0], fight.public_name(foes[0])
            edit = player.dice.choice(["{} hide", "{} holdback", "{} set alias=Monk", "fog cover"])
            if player.run(edit.format(quoted(foe.name))) or not fight.exists(foe.id):
                continue
            for then in ("go", "roll", "go", ""):
                known = [fight.public_name(it) for it in fight.all(Creature)]
                # A random name may also be a word on a card, or be given to a prize.
                prizes = [it.name for it in fight.all(Prize)]
                if name == "next" or any(name in other for other in (*known, *prizes)):
                    break
                tried[edit] += 1
                for view, drawn in (stream.data(), players_data(player.game)):
                    tokens = sum(isinstance(item, scene.Token) for item in drawn)
                    assert tokens <= sum(map(bool, known)), story(seed, player)
                    pattern = rf"(?<!\w){re.escape(name)}(?!\w)"
                    assert not re.search(pattern, names_said(view)), story(seed, player)
                player.run(then)
    assert len(tried) == 4, tried


def test_a_secret_edit_that_begins_or_ends_a_stop_changes_nothing_for_the_players():
    stops = Counter()
    for seed in seeds(8):
        player, game = random_gm(seed)
        player.run("react all offer")
        for _ in range(player.dice.randrange(20)):
            player.play()
        while game.question:
            player.run("roll" if game.question.rolls else "go")
        stream, dice = Stream(game), player.dice
        before, position = (stream.data(), players_data(game)), game.copy.position
        for _ in range(12):
            square = Square(dice.randrange(6), dice.randrange(6))
            lines = [
                f"add Lurker at={square} hidden=yes hp=200 melee=club init=-9",
                "rolls Lurker typed",
                dice.choice(["Lurker save will 15", "Lurker -60", "Lurker -1d6"]),
                dice.choice(["Lurker remove", "Lurker holdback", "roll", "Lurker -3"]),
            ]
            for line in lines:
                stopped = bool(game.question)
                if not player.run(line):
                    stops[stopped, bool(game.question)] += 1
                    assert (stream.data(), players_data(game)) == before, story(seed, player)
            back_to(player, position)
            assert (stream.data(), players_data(game)) == before, story(seed, player)
        game.close()
    assert stops[False, True] and stops[True, False], stops


def swept(game, mover):
    side = profile(game.fight, mover.id).side
    return [square for at in game.question.path for square in Space(*at, side).squares()]


def test_removing_the_unseen_cause_of_a_stop_looks_like_declining_its_offer():
    ended = 0
    for seed in seeds(10):
        player, game = random_gm(seed)
        stream = Stream(game)
        for _ in range(12):
            player.run("go")
            player.run("roll")
            player.run("next")
            mover = player.fight.get(Creature, player.fight.one(Turn).of)
            if game.question or not mover or not mover.at or mover.side != PARTY:
                continue
            x, y = mover.at
            position = game.copy.position
            player.run(
                f"add Lurker at={Square(x + 1, y)} hidden=yes feats='Combat Reflexes' melee=club"
            )
            before = stream.data()
            player.run(f"{quoted(mover.name)} move {Square(x, y + 2)}")
            taken = {it.at for it in player.fight.all(Creature) if it.name == "Lurker"}
            if taken and stands_still(player.fight) and taken.isdisjoint(swept(game, mover)):
                assert stream.data() == before, story(seed, player)
                stop, outcomes = game.copy.position, []
                for ending in ("Lurker remove", "Lurker holdback", "react Lurker never", "go"):
                    assert not player.run(ending), ending
                    player.run("go")
                    outcomes.append(stream.data())
                    back_to(player, stop)
                assert all(each == outcomes[0] for each in outcomes), story(seed, player)
                ended += 1
            back_to(player, position)
        game.close()
    assert ended


def test_with_nobody_unseen_every_offer_of_the_partys_has_a_card():
    verbs = Counter()
    for seed in seeds(6):
        for player, stream in at_each_stop(seed, 150):
            fight = player.fight
            if not all(map(fight.in_sight, fight.all(Creature))):
                everyone = ",".join(quoted(it.name) for it in fight.all(Creature) if it.hidden)
                player.run(f"{everyone} reveal")
                player.run("fog off")
            question = player.game.question
            if question and all(map(fight.in_sight, fight.all(Creature))):
                ours = {(it.actor, it.verb) for it in question.offers}
                ours = {(id, verb) for id, verb in ours if fight.creature(id).side == PARTY}
                verbs.update(verb for _, verb in ours)
                assert len(stream.view.offers) == len(ours), story(seed, player)
    assert {"opportunity", "quickdodge"} <= verbs.keys(), verbs


def test_renaming_a_hidden_foe_from_an_earlier_fight_leaves_the_last_result(play):
    play("add Tor $fighter at=A1 init=5\nadd Gar $grunt at=C3 init=9\nstart alert\nnext\nend")
    play("Gar hide\nTor -3")
    before = players_data(play.game)
    assert before[0].result
    play("Gar set name=Traitor")
    assert players_data(play.game) == before


def test_a_secret_edit_at_a_stop_does_not_hurry_what_the_action_has_yet_to_settle(tmp_path):
    play = Battle(tmp_path, Game(seed=1, ask_for_dice=True))
    play("new 20x20\nreact all never\nadd Tor $mage at=A1 init=20\nadd Gar $grunt at=K5 hp=300")
    play("add Ann side=party at=K6 hp=1 fly=30 height=10 init=1\nGar init 2\nstart alert")
    play('force Tor cast "meteor swarm" K6 choice=together cl=18')
    stops = 0
    while play.game.question:
        stops, before = stops + 1, players_data(play.game)
        play(f"Gar set notes=stop{stops}")
        assert players_data(play.game) == before
        play.game.decline(roll=True)
    assert stops > 2 and play.fight.creature(play.id("Ann")).height == 0


def test_a_five_foot_step_is_not_shaded_into_unexplored_ground(play):
    play("add Tor $fighter at=E5 init=9\nadd Gar $grunt hp=99 at=F5 init=1")
    play("fog hand\nfog lift E5:F6\nreact all never\nstart alert")
    play("force Tor attack Gar\nforce Tor attack Gar")
    before = players_data(play.game)
    assert any(isinstance(each, Shade) for each in before[1])
    play("terrain difficult D5")
    assert players_data(play.game) == before


@pytest.mark.parametrize("leaves", ["Seer remove", "Seer joins foes"])
def test_a_foe_goes_out_of_sight_with_the_only_hero_who_saw_it(play, leaves):
    play("""
        add Tor $fighter at=A1
        add Seer $fighter at=A2
        add Imp at=C3
        force Seer cast "see invisibility" cl=9
        Imp invisible
        players => view~Imp
    """)
    play(f"{leaves}\nplayers => view!~Imp")


def test_a_newcomer_is_as_unseen_while_its_initiative_is_asked_for_as_after(play):
    play("""
        add Tor $fighter at=A1 init=9
        start alert
        force Tor cast "fog cloud" K5 cl=9
    """)
    play.game.ask_for_dice = True
    play("rolls all typed\nadd Imp at=K5")
    assert play.game.question
    play("players => view!~Imp")


def test_moving_a_hidden_ally_leaves_the_summary(play):
    play("add Tor $fighter at=A1\nadd Spy side=party at=C3 hidden=yes\nstart alert\nend")
    play("Spy place D4")
    assert players_data(play.game)[0].summary


@pytest.mark.parametrize("edit", ["hide", "holdback", "remove"])
def test_a_big_foe_that_is_seen_in_part_can_be_concealed_during_an_unseen_stop(play, edit):
    play("""
        add Tor $fighter at=P9 init=9
        add Wyrm size=gargantuan at=C3 init=2
        add Spy $grunt at=Q9 init=1 hidden=yes
        fog hand
        fog lift F6:Q9
        start alert
        react all offer
    """)
    stream = Stream(play.game)
    play("Tor move M9")
    assert stands_still(play.game.fight) and "Wyrm" in names_said(stream.view)
    play(f"Wyrm {edit}")
    assert "Wyrm" not in names_said(stream.view)


def test_a_window_that_opens_at_an_unseen_stop_tells_nothing_of_the_unfinished_action(play):
    play("""
        add Tor $fighter at=A1 init=9
        add Gar $grunt at=B1 init=2
        add Spy $grunt at=B2 init=1 hidden=yes
        start alert
        react all offer
        dice 19 4
        Tor move A4
        Gar opportunity
        pass => "log~Gar hits Tor"
    """)
    assert stands_still(play.game.fight)
    assert players_data(play.game)[0].result is None


@pytest.mark.parametrize("fog", ["fog off", "fog sight 60\nfog lift"])
def test_a_wall_that_shuts_the_light_off_from_a_newcomer_withdraws_it(duel, play, fog):
    duel()
    play(f"light dark\nTor light torch\n{fog}\nadd Priest at=E8 init=1\nPriest -1")
    assert "Priest" in players_data(play.game)[0].headline
    play("room D7:F9")
    assert "Priest" not in str(players_data(play.game))

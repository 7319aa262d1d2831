"""Nothing that is remembered differs from what would be worked out afresh."""

import sys
from random import Random

from msgspec.structs import replace

from tests.support.player import RandomPlayer
from tests.support.soak import seeds
from tracker.engine import recollection
from tracker.engine.fight import Fight
from tracker.engine.run import Run
from tracker.engine.table import BOOKKEEPING, Table, kept_by_bearing, kept_by_state
from tracker.game.game import Game
from tracker.grid.squares import Square
from tracker.model.creature import Creature
from tracker.model.encounter import Board, Clock, Settings, Turn
from tracker.model.record import Record
from tracker.projection.prospects import shading_of
from tracker.rules.attacks.flanking import flanking_pairs
from tracker.rules.attacks.opportunity import opportunists
from tracker.rules.attacks.resolve import RESOLVED
from tracker.rules.creature import profile as profiles
from tracker.rules.creature.armor import standing_ac
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.weapon_numbers import standing_attack
from tracker.rules.creature.weapons import ready_weapons
from tracker.rules.movement.walking import ENTERED, Arriving
from tracker.rules.space.eyes import eyesight, field_of_view
from tracker.rules.space.fog import party_view
from tracker.rules.space.light import lighting
from tracker.rules.space.perception import in_view
from tracker.rules.space.threat import threatened_squares

COMMANDS_A_FIGHT = 80
IN_THE_DARK = [
    "light dark",
    "fog sight 60",
    "{me} light torch",
    "{me} light bullseye",
    "light lantern {square}",
    "wall {square} {other_square}",
    "prop pillar {square}",
    "force {me} cast darkness {square}",
    'force {me} cast "fog cloud" {square}',
    "force {me} move {square}",
    "force {me} move {square}",
    "{me} -7",
    "undo",
]


def played(seed):
    """Yields after each command of a random fight, a third of which are about light and sight."""
    player, dice = RandomPlayer(Game(seed=seed, ask_for_dice=bool(seed % 2)), seed), Random(seed)
    player.set_up()
    for _ in range(COMMANDS_A_FIGHT):
        board = player.fight.one(Board)
        names = [each.name for each in player.fight.all(Creature) if each.name.isalpha()]
        if names and dice.random() < 1 / 3:
            one, other = (
                Square(dice.randrange(board.width), dice.randrange(board.height)) for _ in "12"
            )
            line = dice.choice(IN_THE_DARK)
            player.run(line.format(me=dice.choice(names), square=one, other_square=other))
        else:
            player.play()
        yield player


def about(fight, it):
    others = [profile(fight, each.id) for each in fight.all(Creature) if each.at]
    return (
        (it.creature, it.space, it.conditions, it.flags, it.features, it.speed, it.max_hp),
        (it.weapons, standing_ac(it), [standing_attack(it, each) for each in it.weapons]),
        (ready_weapons(fight, it), threatened_squares(fight, it)),
        (eyesight(it), field_of_view(fight, it, 30), field_of_view(fight, it, 90)),
        [in_view(fight, it, other) for other in others],
        (opportunists(fight, it), flanking_pairs(fight, it), fight.in_sight(it.creature)),
    )


def answers(fight):
    light = lighting(fight)
    return (
        [about(fight, profile(fight, each.id)) for each in fight.all(Creature) if each.at],
        party_view(fight, None),
        [light.levels((x, y), times) for x in (0, 1) for y in (0, 1) for times in (1, 2)],
    )


def test_a_table_with_a_past_answers_as_a_new_one_does():
    for seed in seeds(4):
        for player in played(seed):
            afresh = Fight(player.fight.records().values())
            assert answers(player.fight) == answers(afresh), "\n".join(player.script)


def test_fights_are_the_same_with_nothing_kept_and_every_write_settled(monkeypatch):
    def fought(seed):
        *_, player = played(seed)
        return player.script, player.fight.records(), player.game.copy.log()

    usual = {seed: fought(seed) for seed in seeds(6)}
    monkeypatch.setattr(recollection, "STATES_KEPT", 0)
    monkeypatch.setattr(Run, "once", lambda _, work: work())
    monkeypatch.setattr(profiles, "PROFILES_KEPT", 0)
    monkeypatch.setattr(Profile, "restated", lambda *_: None)
    for kind in Record.__subclasses__():
        monkeypatch.setattr(kind, "bearing", Record.bearing)
    for seed, fight in usual.items():
        assert fought(seed) == fight, seed


def test_no_kept_query_reads_the_bookkeeping(monkeypatch):
    readers = set()
    barred = {
        kept_by_state(len).__code__: BOOKKEEPING,
        kept_by_bearing(len).__code__: BOOKKEEPING | {Clock},
    }

    def watched(read):
        def reading(table, kind, *more):
            frame = sys._getframe() if kind in BOOKKEEPING | {Clock} else None
            while frame:
                if kind in barred.get(frame.f_code, ()):
                    readers.add((frame.f_locals["query"], kind))
                frame = frame.f_back
            return read(table, kind, *more)

        return reading

    for name in ("one", "get", "all", "filed"):
        monkeypatch.setattr(Table, name, watched(getattr(Table, name)))
    for seed in seeds(8):
        for player in played(seed):
            acting = player.fight.get(Creature, player.fight.one(Turn).of)
            if acting and acting.at:
                shading_of(player.fight, acting.id)
    assert not readers


def test_an_answer_is_recalled_in_just_the_states_that_it_was_given_in(monkeypatch):
    monkeypatch.setattr(recollection, "STATES_KEPT", 150)
    worked_out = []

    @kept_by_state
    def contents(table):
        worked_out.append(table.records())
        return worked_out[-1]

    table, dice = Table([Clock()]), Random(1)
    for _ in range(3000):
        record = dice.choice(
            [Clock(round=dice.randrange(40)), Settings(typed_totals=dice.random() < 0.5)]
        )
        mark = table.mark()
        table.write(record.id, record if dice.random() < 0.8 else None)
        assert contents(table) == table.records()
        if dice.random() < 0.3:
            table.roll_back(mark)
            assert contents(table) == table.records()
    assert len(worked_out) < 2000


def test_an_answer_works_out_no_step_or_attack_that_is_over(play, monkeypatch):
    play("""
        add Tor at=B5 $fighter hp=900 init=20
        add orc at=C4 init=3
        add orc at=F4 init=2
        add orc at=F6 init=1
        start alert
    """)
    play.game.ask_for_dice = True
    play("react all offer")
    finished, wounded = [], []
    monkeypatch.setattr(ENTERED, "handlers", [*ENTERED.handlers])
    monkeypatch.setattr(RESOLVED, "handlers", [*RESOLVED.handlers])
    ENTERED.during(Arriving.READIED)(lambda fight, id: finished.append(fight.creature(id).at))
    RESOLVED.add(lambda fight, attack, outcome: wounded.append(attack.attacker))
    play("Tor move C5 D5 E5 F5 G5 H5")
    while question := play.game.question:
        if swings := [each for each in question.offers if each.verb == "opportunity"]:
            play.game.take(swings[0])
        else:
            play.game.decline(roll=True)
    assert list(map(str, finished)) == ["C5", "D5", "E5", "F5", "G5", "H5"]
    assert len(wounded) == len(set(wounded)) == 3


def test_a_step_or_a_plain_wound_builds_no_profile_but_a_grave_one_does(play):
    play("add Tor at=E5 $fighter")
    it = profile(play.fight, play.id("Tor"))
    moved = it.restated(replace(it.creature, at=Square(1, 2), hp=1))
    assert (moved.space.corner, moved.creature.hp, it.space.corner) == ((1, 2), 1, (4, 4))
    for change in ({"hp": 0}, {"nonlethal": it.creature.hp}, {"height": 5}, {"holding": ()}):
        assert it.restated(replace(it.creature, **change)) is None

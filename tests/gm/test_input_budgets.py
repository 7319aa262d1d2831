"""Each act within its count of clicks, drags and key chords."""

import pytest

from tracker.model.encounter import Clock


def test_next_turn_undo_and_redo_take_one_input_each(melee):
    for chord, turn in (("N", "Mage"), ("Ctrl+Z", "Tor"), ("Ctrl+Shift+Z", "Mage")):
        with melee.budget(1):
            melee.key(chord)
        melee.script(f"show => turn={turn}")


def test_a_move_takes_one_input(melee):
    melee.script("Gar remove\nHob remove")
    with melee.budget(1):
        melee.drag("Tor", "B7")
    melee.script("show Tor => at=B7")


def test_a_drag_of_one_square_is_a_five_foot_step(melee):
    with melee.budget(1):
        melee.drag("Tor", "D6")
    melee.script("show Tor => at=D6 hp=40 offers=\nTor step D7 => refused")


@pytest.mark.parametrize(("chord", "state"), [("F8", "frozen"), ("F9", "blank")])
def test_freezing_or_blanking_takes_one_input(melee, chord, state):
    with melee.budget(1):
        melee.key(chord)
    assert getattr(melee.window.sharing.player_window, state)


def test_a_reaction_takes_one_input_and_declining_all_takes_none_beyond_the_roll(melee):
    melee.script("next\nnext\ndice 15\nGar attack Tor")
    assert melee.offers == ["Tor: Quick Dodge", "Tor: Out-of-Turn Dodge"]
    with melee.budget(1):
        melee.key("Q")
    with melee.budget(1):
        melee.key("Return")
    melee.script("show Tor => hp=40 opportunities=0 immediate=true offers=")


def test_a_monsters_attack_takes_two_inputs_when_somebody_can_react(melee):
    melee.script("next\nnext\ndice 15 4")
    with melee.budget(2):
        melee.drag("Gar", "Tor")
        melee.key("Return")
    melee.script("show Tor => hp=34")


def test_a_monsters_attack_takes_one_input_when_nobody_can(melee):
    melee.script("react party never\nnext\nnext\ndice 15 4")
    with melee.budget(1):
        melee.double_click("Tor")
    melee.script("show Tor => hp=34")


def test_the_next_swing_takes_one_input_or_two_for_a_new_target(gm):
    gm.script("""
        add Troll at=E5 init=20 qualities=scent melee="2 claws +9 (1d6+6) and bite +4 (1d6+3)"
        add Tor at=F5 init=10 $fighter
        add Tee at=D5 init=5 $fighter
        react party never
        start alert
        dice 15 1 15 2 15 3
    """)
    gm.drag("Troll", "Tor")
    with gm.budget(1):
        gm.key("A")
    with gm.budget(2):
        gm.click("Tee")
        gm.key("A")
    gm.script("show Tor => hp=25\nshow Tee => hp=34")


def test_a_players_attack_with_physical_dice_takes_three_inputs(melee):
    with melee.budget(3):
        melee.drag("Tor", "Hob")
        assert "Tor rolls attack" in melee.window.strip.advice
        melee.enter("12")
        melee.enter("5")
    melee.script("show Hob => hp=22")


def test_a_sneak_attack_with_physical_dice_takes_four(melee):
    melee.script("Tor set sneak=2")
    with melee.budget(4):
        melee.drag("Tor", "Gar")
        for dice in ("12", "5", "7"):
            melee.enter(dice)
    melee.script("show Gar => hp=15")


def test_damaging_or_healing_the_selection_takes_two_inputs(melee):
    melee.desk.select([melee.script.id("Gar"), melee.script.id("Hob")])
    for sign, amount, hp in (("-", "7", 23), ("+", "5", 28)):
        with melee.budget(2):
            melee.key(sign)
            melee.enter(amount)
        melee.script(f"show Gar => hp={hp}\nshow Hob => hp={hp}\nshow Tor => hp=40")


def test_a_maneuver_takes_two_inputs_by_mouse(melee):
    with melee.budget(3):
        melee.right_click("Gar")
        melee.choose("Maneuver", "Engage")
    melee.script("show Tor => engaging=Gar")


def test_a_maneuver_with_a_number_takes_two_inputs_by_mouse_or_keyboard(melee):
    with melee.budget(3):
        melee.right_click("Tor")
        melee.choose("Stance", "Fight Defensively", "−6")
    with melee.budget(3):
        melee.command("calledshot 2")
    melee.script("odds Tor Hob => attack=1 damage=4")


def test_a_condition_takes_at_most_three_inputs(melee):
    with melee.budget(3):
        melee.click("Gar")
        melee.key("K")
        melee.enter("shak 2")
    with melee.budget(3):
        melee.right_click("Hob")
        melee.choose("Condition", "Prone")
    melee.script("show Gar => conditions=shaken\nshow Hob => conditions=prone")


def test_adding_monsters_in_mid_fight_takes_two_inputs(melee):
    with melee.budget(3):
        melee.command("add 3 goblin")
    melee.script('show => order#=7 turn=Tor\nshow "Goblin 3" => hp=5')


def test_overruling_takes_one_input_more_than_trying(melee):
    melee.script("Gar remove\nHob remove")
    with melee.budget(2):
        melee.drag("Tor", "T5")
        assert "75 ft" in melee.notice
        melee.key("F")
    melee.script("show Tor => at=T5")


def test_revealing_a_group_takes_two_inputs(melee):
    melee.script("add 4 orc at=M9 hidden=yes")
    melee.desk.select([melee.script.id("Orc 2")])
    with melee.budget(2):
        melee.key("Ctrl+G", "H")
    melee.script('players => view~"orc 4"')


def test_a_round_of_seventeen_turns_takes_under_a_hundred_inputs(gm):
    """Twelve moves, twelve monster and eight player attacks, four reactions, two conditions."""
    for n in range(5):
        gm.script(f"add Hero{n} at={'CGKOS'[n]}6 init={30 - n} $fighter hp=200")
    posts = [f"{column}{row}" for column in "CGKOS" for row in (5, 7)] + ["D6", "H6"]
    for n, post in enumerate(posts):
        row = int(post[1])
        start = f"{post[0]}{row - 2 if row == 5 else row + 2}"
        gm.script(f"add Foe{n} at={start} init={20 - n} $grunt hp=200")
    gm.script("start alert")
    with gm.budget(100):
        gm.key(*["N"] * 5)
        for n, post in enumerate(posts):
            hero = f"Hero{n // 2 if n < 10 else n - 10}"
            gm.drag(f"Foe{n}", post)
            gm.drag(f"Foe{n}", hero)
            if n in (0, 2, 4, 6):
                gm.key("Q")
            while gm.game.question:
                gm.key("Return")
            gm.key("N")
        assert gm.game.fight.one(Clock).round == 2
        for n, swings in enumerate((2, 2, 2, 1, 1)):
            for _ in range(swings):
                gm.drag(f"Hero{n}", f"Foe{2 * n}")
                gm.enter("15")
                gm.enter("4")
            if n < 2:
                gm.command(f"Foe{2 * n} shaken")
            if n < 4:
                gm.key("N")
    log = " ".join(entry.text for entry in gm.game.copy.log())
    assert log.count(" moves ") == 12
    assert log.count(" hits ") + log.count(" misses ") == 20
    assert log.count("quick dodge") == 4
    gm.script("show Foe0 => hp=186 conditions=shaken")

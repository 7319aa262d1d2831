import pytest


@pytest.mark.parametrize(
    ("condition", "attack", "damage", "ac"),
    [
        ("blinded", 9, 3, 14),
        ("cowering", 9, 3, 14),
        ("dazzled", 8, 3, 18),
        ("energy drained", 8, 3, 18),
        ("entangled", 7, 3, 16),
        ("exhausted", 6, 0, 15),
        ("fatigued", 8, 2, 17),
        ("flat-footed", 9, 3, 16),
        ("frightened", 7, 3, 18),
        ("kneeling", 9, 3, 16),
        ("panicked", 7, 3, 18),
        ("prone", 5, 3, 14),
        ("shaken", 7, 3, 18),
        ("sickened", 7, 1, 18),
        ("stunned", 9, 3, 14),
    ],
)
def test_the_numbers_of_a_condition(play, duel, condition, attack, damage, ac):
    duel()
    play(f"""
        Tor {condition}
        odds Tor Gar longsword => attack={attack} damage={damage}
        odds Gar Tor => ac={ac}
    """)


@pytest.mark.parametrize(("condition", "melee", "ranged"), [("prone", 11, 19), ("helpless", 5, 9)])
def test_a_goblins_armor_class_when_down(play, condition, melee, ranged):
    play(f"""
        add Goblin at=F5
        add Tor at=E5 $fighter
        add Bow at=K5 $archer
        Goblin {condition}
        odds Tor Goblin => ac={melee}
        odds Bow Goblin => ac={ranged}
    """)


def test_fear_and_fatigue_escalate(play, duel):
    duel()
    play("""
        Tor shaken
        Tor shaken
        show Tor => conditions+=frightened
        Tor shaken
        show Tor => conditions+=panicked holding=
        Tor attack Gar => refused must flee
        Gar fatigued
        Gar fatigued
        show Gar => conditions=exhausted
        force Gar run F9 => log~"cannot run"
    """)


def test_the_nauseated_only_move_and_the_staggered_take_one_action(play, duel):
    duel(gar="at=M5")
    play("""
        Tor nauseated
        Tor other standard => refused
        Tor move F5
        Tor move G5 => refused
        next
        Gar staggered
        Gar other standard
        Gar move L5 => refused
    """)


@pytest.mark.parametrize(
    ("roll", "does"),
    [(10, "the caster"), (11, "normally"), (50, "babbles"), (51, "flees"), (71, "nearest")],
)
def test_confusion_rolls_each_turn(play, duel, roll, does):
    duel()
    play(f'Gar confused\ndice {roll}\nnext => log~"{does}"')
    play("Gar attack Tor" + " => refused babbling" * (does == "babbles"))


def test_the_confused_strike_back_and_take_opportunities_only_on_that_foe(play, duel):
    duel("Tee at=G5 init=5 $fighter")
    play("""
        Gar confused
        path Tor C5 => provokes=
        dice 1
        Tor attack Gar
        go
        path Tor C5 => provokes=Gar
        path Tee I5 => provokes=
        next => log~"strikes back at Tor"
    """)


def test_an_attack_ends_fascination(play, duel):
    duel()
    play("Gar fascinated\ndice 1\nTor attack Gar\nshow Gar => conditions=")


@pytest.mark.parametrize(
    ("weapon", "chance"),
    [("longsword", 100), ("+1 longsword", 50), ("+1 ghost touch longsword", 0)],
)
def test_the_incorporeal_ignore_mundane_weapons_and_half_of_magic(play, duel, weapon, chance):
    duel(tor=f'melee="{weapon}"')
    play(f"Gar incorporeal\nodds Tor Gar => miss_chance={chance}")


def test_negative_levels_add_up_and_kill_at_the_hit_dice(play):
    play("""
        add Ogre
        Ogre energy drained
        Ogre energy drained
        show Ogre => hp=19 max_hp=19
        Ogre not energy drained
        show Ogre => hp=29
        Ogre energy drained
        Ogre energy drained
        Ogre energy drained
        Ogre energy drained => log~dead
    """)


def test_the_deafened_lose_four_on_initiative(play):
    play("add Tor\nTor deafened\ndice 10\nstart\nshow Tor => initiative=6")


def test_miss_chances_never_stack_and_total_concealment_stops_opportunities(play, duel):
    duel()
    play("""
        Tor has blur
        Tor has concealment
        odds Gar Tor => miss_chance=20 chance=0.28
        path Tor C5 => provokes=Gar
        Tor has total concealment
        odds Gar Tor => miss_chance=50
        path Tor C5 => provokes=
    """)


def test_crossing_a_paralyzed_foe_costs_double_and_a_helpless_one_nothing(play, duel):
    duel()
    play("Gar helpless\npath Tor F5 G5 => feet=10\nGar paralyzed\npath Tor F5 G5 => feet=15")


def test_uncanny_dodge_keeps_dodge_bonuses_with_dexterity(play, duel):
    duel(gar='qualities="uncanny dodge"', start="start")
    play("Gar has haste\nodds Tor Gar => ac=16\nTor invisible\nodds Tor Gar => ac=16")


def test_acting_in_the_surprise_round_ends_being_flat_footed(play, duel):
    duel(gar="surprised=yes", start="start")
    play("show => round=0\nshow Tor => conditions=\nshow Gar => conditions=flat-footed")

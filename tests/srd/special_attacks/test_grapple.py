import pytest

BEAR = 'size=large reach=5 str=27 bab=4 melee="2 claws +11 (1d8+8 plus improved grab)"'


@pytest.fixture
def hold(play, duel):
    """Tor has just taken hold of Gar, and has one attack left."""

    def begin(*others, **keys):
        duel(*others, **keys)
        play("dice 10 10 5 2\nTor grapple Gar\ngo")

    return begin


def test_a_hold_deals_unarmed_damage_and_both_share_a_space(play, hold):
    hold("Tee at=F4 init=5 $fighter", "Hob at=G6 init=1 $grunt")
    play("""
        show Gar => nonlethal=5 conditions=grappling threatens= grappling=Tor
        show Tor => at=F5 conditions=grappling
        odds Tee Gar => ac=14
        odds Hob Tor => ac=16
        odds Gar Tor => ac=18
        Tor attack Hob unarmed => refused only those in the grapple
        Tor attack Gar => refused cannot use a longsword
        players => view~grapple
    """)


def test_damage_from_the_opportunity_spoils_it(play, duel):
    duel()
    play("dice 18 4\nTor grapple Gar\nGar opportunity\ngo => log~spoiled\nshow Gar => conditions=")


def test_improved_grapple_adds_four_and_does_not_provoke(play, duel):
    duel(tor='feats="Improved Grapple"', gar="$giant")
    play("""
        dice 10 10 20
        Tor grapple Gar => offers-="Gar opportunity"
        go => log~"10 + 13 = 23 against 20 + 12 = 32"
        show Tor => at=E5 conditions=
    """)


def test_later_attacks_are_checks_for_damage_at_their_lower_bonus(play, hold):
    hold()
    play('dice 15 2 3\nTor grapple Gar => log~"15 + 4 = 19"\nshow Gar => nonlethal=11')


def test_a_light_weapon_is_at_minus_four(play, hold):
    hold(gar='melee="dagger +4 (1d4+2)"')
    play("next\nodds Gar Tor => attack=0\nGar attack Tor")


def test_a_pin_lasts_a_round_and_helps_only_outsiders(play, hold):
    hold("Tee at=F4 init=5 $fighter")
    play("""
        dice 18 2
        Tor pin Gar
        odds Tee Gar => ac=5
        odds Tor Gar => ac=15
        next
        Gar grapple Tor => refused pinned
        next
        next
        show Gar => conditions=grappling
    """)


def test_escaping_a_pin_leaves_it_grappling(play, hold):
    hold()
    play("dice 18 2 20 1\nTor pin Gar\nnext\nGar escape\nshow Gar => conditions=grappling")


def test_joining_needs_only_the_check_and_an_escape_must_beat_everyone(play, hold):
    hold("Tee at=F4 init=15 $fighter")
    play("""
        next
        dice 15 2 1
        Tee grapple Gar => offers=
        show Gar => grappling=Tor,Tee
        next
        dice 15 2 19
        Gar escape
        show Gar => conditions=grappling
        undo
        dice 15 2 2
        Gar escape
        show Gar => conditions= grappling=
        show Tor => conditions=
    """)
    assert len({play(f"show {name}")["at"] for name in ("Tor", "Tee", "Gar")}) == 3


def test_escape_artist_is_a_standard_action(play, hold):
    hold(gar="escapeartist=12")
    play('next\ndice 10 10\nGar escape artist => log~"10 + 12"\nGar attack Tor => refused')


def test_dragging_moves_both_at_half_speed(play, hold):
    hold()
    play("""
        next
        next
        Tor move G5 => refused
        Tor drag J5 => refused 15 ft
        dice 15 2
        Tor drag I5
        show Gar => at=I5 conditions=grappling
        show Tor => at=I5
    """)


@pytest.mark.parametrize(
    "end", ["Gar -40", "Gar remove", "Gar not grappling", "Gar place A1", "Tor not grapple"]
)
def test_however_it_ends_the_holder_is_free(play, hold, end):
    hold()
    play(f"{end}\nshow Tor => conditions= grappling= threatens#=8")


def test_a_shot_into_a_grapple_goes_to_a_random_grappler(play, hold):
    hold("Bow at=A1 init=15 $archer")
    play("react all never\nnext")
    logs = [
        " ".join(play("force Bow attack Gar\n")["log"]) + str(play("Gar +30\nTor +40"))
        for _ in range(12)
    ]
    assert 0 < sum("strays to Tor" in log for log in logs) < 12


def test_improved_grab_pulls_a_smaller_foe_in_and_constricts(play, duel):
    duel(gar=f'{BEAR} init=30 qualities="constrict 2d6+8"')
    play("""
        dice 15 2 10 10 4
        Gar attack Tor
        Gar grab
        show Tor => at=F5 conditions=grappling hp=18
        Gar attack Tor => offers-="Gar grab"
    """)


def test_improved_grab_does_not_hold_its_own_size(play, duel):
    duel(gar=f"{BEAR} init=30 size=medium")
    play("dice 15 2\nGar attack Tor\nGar grab => refused")


def test_escape_also_breaks_free_of_a_web(play):
    play("""
        add Wiz at=A5 init=20 $mage
        add Gar at=R5 init=10 $grunt
        react all never
        start alert
        dice 1
        Wiz cast web R5
        next
        dice 19
        Gar escape => "log~breaks free"
    """)

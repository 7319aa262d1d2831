import pytest

from tracker.house.stakes.cliches import odds
from tracker.model.duel import Thresholds

SET_UP = "cliche Ann Fencer 2\ncliche Bob Brawler 2\nduel Ann Bob\nduel say run him through"


@pytest.mark.parametrize(
    ("countered", "faces", "result", "attacker"),
    [
        (False, "6 1", "Bob suffers: “run him through”", "Ann"),
        (False, "5 4", "Bob suffers, but less severely: “run him through”", "Ann"),
        (False, "3 3", "Ann suffers a consequence of the GM’s choosing.", "Bob"),
        (True, "1 6", "Ann suffers: “throw a chair”", "Bob"),
        (True, "4 1", "Bob suffers, but less severely: “run him through”", "Ann"),
        (True, "1 2", "Bob suffers: “run him through”", "Ann"),
    ],
    ids=["3a", "3b", "3c", "4a", "4b", "4c"],
)
def test_each_roll_falls_on_whom_its_step_says(play, countered, faces, result, attacker):
    play(f"{SET_UP}\nstakes => step=1 'duel=Can Bob counter?'")
    if countered:
        play("duel say throw a chair\nstakes => step=2 'duel=Can Ann counter?'")
    roller, step = ("Bob", 4) if countered else ("Ann", 3)
    play(f"duel nocounter\nstakes => step={step} 'duel={roller}’s dice decide'")
    assert play(f"duel roll {faces}")["log"][1] == result
    play(f"stakes => step=1 attacker={attacker} 'duel={attacker} states an intention'")


def test_a_failed_attacker_suffers_the_defenders_latest_intention(play):
    play(f"{SET_UP}\nduel say duck\nduel say feint\nduel say throw a chair\nduel say leap it")
    play("stakes => step=1\nduel roll 1 1 => 'log+=Ann suffers: “throw a chair”'")


def test_an_intention_does_not_outlive_its_exchange(play):
    play(f"{SET_UP}\nduel say duck\nduel roll 1 1\nduel say lunge")
    play("duel roll 1 1 => log~choosing log!~duck")


def test_the_charge_down_the_dinner_table(play):
    play("""
        cliche Flinch Dwarven Ninja Assassin (4)
        cliche Ando Andorian Space Samurai 4
        duel Ando Flinch
        duel say charge along the table
        duel say yank the cloth
        stakes => step=2
        duel say sense it coming
        stakes => step=1
        duel nocounter
        stakes => step=3 'duel=Ando’s dice decide'
        duel roll 1 1 1 2 => log~failure 'log+=Ando suffers: “yank the cloth”'
        stakes => step=1 attacker=Flinch
        duel consequence the wine is falling => 'log+=GM: the wine is falling.'
        duel say knock him out
        duel nocounter
        duel roll 6 6 5 5 => 'log~full success' 'log+=Ando suffers: “knock him out”'
        duel inspire Flinch 2
        duel end
        stakes => duel=null 'inspiration=Flinch 2'
    """)


@pytest.mark.parametrize("first", [6, 4, 3])
@pytest.mark.parametrize("second", [6, 5, 1])
def test_the_gunslingers_at_noon(play, first, second):
    def fate(name, face):
        unless = "" if face == 6 else " unless someone intervenes"
        return f"{name} is unharmed." if face < 4 else f"{name} suffers{unless}: “shoot {name}”"

    play("""
        cliche Doc Gunfighter 1
        cliche Kid Gunfighter 1
        showdown Doc Kid
        duel say shoot Kid
        duel roll => refused Kid states an intention first
        duel nocounter => refused
        duel say shoot Doc
    """)
    play(f"duel roll {first} => log#=1")
    assert play(f"duel roll {second}")["log"][1:] == [fate("Kid", first), fate("Doc", second)]


def test_the_possessed_servant(play):
    play("""
        cliche Craig Former Necromancer Parrot turned Demi Lich 4
        cliche Hector Thieving man servant 1
        cliche Jack Paladin school dropout 2
        cliche Jack good at close quarters
        duel Craig Jack
        duel say have Hector cut his throat
        duel nocounter
        duel roll 4 4 5 4 cliche=thieving => refused rolls 1 die, not 4
        duel roll 3 cliche=thieving => log~failure log~choosing
        stakes => attacker=Jack
        duel consequence Jack pins the knife hand
        duel say detect evil
        duel nocounter I run for it => 'log~I run for it'
        stakes => step=3 'duel=Jack’s dice decide'
        duel roll 4 cliche=close => refused rated
        duel roll 4 2 => 'log~partial success'
        duel roll again 6 2 => 'log+=Craig suffers: “detect evil”'
    """)


def test_the_tracker_rolls_a_die_a_point_and_takes_queued_dice_first(play):
    play(f"{SET_UP}\ndice 2 5\nduel roll => 'log~2 5, a partial'")
    rolled = play("duel say again\nduel roll")["log"][0]
    assert len(rolled.split(": ")[1].split(",")[0].split()) == 2
    assert play("undo\nredo\nstakes")["step"] == 1


def test_thresholds_can_be_changed_or_read_from_the_sum(play):
    play(f"""{SET_UP}
        duel thresholds 7 4 => refused from 1 to 6
        duel thresholds 4 5 => refused from 1 to 4
        duel thresholds 5 3
        duel roll 5 1 => 'log~full success'
        duel thresholds 10 7 sum
        duel roll again 4 3 => 'log~partial success'
        duel roll again 5 1 => log~failure
        duel roll again => refused
    """)


@pytest.mark.parametrize(
    ("rating", "percent"),
    [(1, [16.7, 33.3, 50]), (2, [30.6, 44.4, 25]), (4, [51.8, 42.0, 6.25])],
)
def test_the_odds_are_those_of_the_highest_die(rating, percent):
    got = [100 * chance for chance in odds(Thresholds(), rating).values()]
    assert got == pytest.approx(percent, abs=0.05)


def test_what_is_out_of_order_is_refused(play):
    play(f"""
        duel say hello => refused No duel
        duel Ann ann => refused two different
        cliche Ann Fencer 21 => refused from 0 to 20
        {SET_UP}
        duel Ann Bob => refused under way
        duel roll 7 1 => refused from 1 to 6
        duel inspire Ann -1 => refused
        duel nocounter
        duel say wait => refused dice decide first
        cliche Ann fencer remove
        duel roll => refused no rated cliché
    """)


def test_the_card_shows_the_exchange_but_not_who_a_foe_is(play):
    play("""
        add Strahd alias=Stranger
        cliche Strahd Vampire lord 1
        duel Strahd Ann
        duel say bite
        duel roll 6
        players => 'view~Duel: Stranger attacks Ann' view~bite view!~Strahd view!~vampire
        Strahd set alias= hidden=yes
        players => 'view~Someone attacks' view!~Strahd
        Strahd set name=Count
        players => 'view~Someone attacks' view!~Strahd
        Count remove
        duel say vanish
        duel roll 6
        players => view!~Strahd view!~vampire
        duel end
        players => view!~card
    """)


def test_a_duel_leaves_a_stop_open_and_survives_a_save(play):
    play(f"""
        add Tor side=party at=B2 init=20
        add Orc at=C2 init=1 melee=club
        start alert
        Tor move B6 => 'offers+=Orc opportunity'
        {SET_UP}
        duel roll => 'offers+=Orc opportunity'
        duel say lunge
        save $tmp/duel.encounter
        open $tmp/duel.encounter
        go
        stakes => duel~counter
    """)

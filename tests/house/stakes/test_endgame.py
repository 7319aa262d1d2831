import pytest

ROUND = "next\nnext\nnext"


@pytest.fixture
def game(play):
    play("""
        add Tor side=party at=B2 init=20
        add Mia side=party at=B3 init=15
        add Zed side=cult at=C3 init=10 sleightofhand=30
        prize the Key holder=Tor visible
        start alert
    """)
    return play


def test_delivery_counts_only_for_its_own_side(game):
    game("""
        endgame deliver => refused place
        endgame deliver side=cult at=A1:A2
        endgame deliver side=party at=C6:B5
        Tor place A1
        stakes => reached=
        Tor move B5 => 'log+=Endgame: The Key is delivered by Party.'
        players => 'view~delivered by Party' view!~cult
    """)


def test_the_partys_own_endgame_leaves_the_others_running(game):
    game("""
        endgame deliver side=party at=B2
        endgame deliver side=cult at=H8
        endgame hold rounds=1
        Zed has prize
        Zed place H8
        stakes => reached#=2
    """)
    game(f"{ROUND}\n{ROUND}\nstakes => reached#=2")


def test_holding_counts_whole_rounds_within_a_side(game):
    game(f"""
        endgame hold rounds=2 known
        players => 'view~2 rounds left'
        Tor give prize Mia
        {ROUND}
        players => 'view~1 round left'
        next
        next => log!~Endgame
        next => 'log~held long enough by Party'
    """)


def test_losing_it_starts_the_count_again_but_not_on_the_players_screen(game, told):
    game(f"endgame hold rounds=2 known\nMia has prize\n{ROUND}\nnext\nnext\nZed steal prize")
    game("players => 'view~1 round left'\nstakes => 'endgames~2 rounds left'")
    assert "Endgame" not in told(f"{ROUND}\n{ROUND}")
    game("stakes => 'reached~by Cult'\nplayers => view!~cult")
    assert "The party learns" in told("prize found party")


def test_the_clock_names_whoever_holds_it_as_a_front(game, told):
    game(f"endgame clock rounds=2\nfaction crew\nfaction cult front=crew\nZed has prize\n{ROUND}")
    game("stakes => 'endgames~last round'")
    assert "The clock runs out. The Key is held by Crew." in told(ROUND)
    game("stakes => 'reached~held by Cult'")


def test_the_clock_can_run_out_on_nobody(game):
    game("endgame clock rounds=1\nTor drop prize\nnext\nnext\nnext => 'log~not won'")


@pytest.mark.parametrize(
    ("kind", "where"), [("use", "with Tor"), ("hide", "hidden for good"), ("destroy", "destroyed")]
)
def test_work_takes_its_rounds_in_its_place_and_provokes(game, kind, where):
    game(f"""
        Tor {kind} prize => refused no endgame
        endgame {kind} side=party rounds=2 at=C2
        Tor {kind} prize => refused only at C2
        Tor place C2
        Zed set melee=club
        Tor {kind} prize => 'offers+=Zed opportunity'
        go
        players => 'view~1 of 2 rounds done'
        {ROUND}
        Tor {kind} prize
        go => log~Endgame
        stakes => 'where={where}' reached#=1
    """)


def test_work_is_lost_with_the_prize(game):
    game("""
        endgame destroy rounds=2
        Tor destroy prize
        go
        stakes => 'endgames~1 of 2'
        Zed has prize
        stakes => 'endgames!~1 of 2'
    """)

import pytest

GARS_TURN = "start alert\nnext"
TEE = "Tee at=D5 init=5 $fighter"


def test_the_interveners_ac_and_damage_reduction_count_and_nobody_moves(play, duel):
    duel(f"{TEE} ac=12 dr=4/-", start=GARS_TURN)
    play("""
        dice 8 5
        Gar attack Tor
        Tee intervene
        go
        show Tee => hp=37 at=D5
        show Tor => hp=40 at=E5
    """)


def test_so_does_its_miss_chance(play, duel):
    duel(TEE, start=GARS_TURN)
    play("""
        Tee invisible
        dice 19 50
        Gar attack Tor
        Tee intervene
        go
        show Tee => hp=40
    """)


def test_range_and_cover_stay_as_declared(play, duel):
    duel("Bow at=E24 init=30 $archer side=foes", "Tee at=E4 init=5 $fighter", gar="at=A1")
    play("""
        dice 10
        Bow attack Tor
        Tee intervene
        go => log~"10 + 7 = 17 against AC 18"
    """)


def test_a_flank_on_the_ally_is_none_on_the_intervener(play, duel):
    duel("Tee at=E4 init=5 $fighter", "Hob at=D5 init=1 $grunt", gar="sneak=3", start=GARS_TURN)
    play("""
        dice 14 4
        Gar attack Tor
        Tee intervene
        go => log~"14 + 4 = 18"
        show Tee => hp=34
    """)


def test_a_touch_can_be_taken_but_an_opposed_roll_cannot(play, duel):
    duel(TEE, gar='melee="battleaxe +4 (1d8) or touch +4 melee touch (1d6)"', start=GARS_TURN)
    play("""
        Gar bind Tor weapon => offers="Tor opportunity"
        undo
        Gar attack Tor touch => offers+="Tee intervene"
    """)


@pytest.mark.parametrize(
    "hindrance", ["Tee blinded", "Gar invisible", "Gar hide", "Tee place C5", "wall E1 E9"]
)
def test_the_intervener_must_see_the_attacker_and_be_beside_the_ally(play, duel, hindrance):
    duel(TEE, start=GARS_TURN)
    play(f"""
        {hindrance}
        Gar attack Tor => offers-="Tee intervene"
    """)


def test_one_creature_intervenes_and_may_then_dodge_at_a_further_cost(play, duel):
    duel(TEE, "Ran at=D4 init=1 $fighter", start=GARS_TURN)
    play("""
        Gar attack Tor
        Tee intervene => offers="Tee quickdodge,Tee dodge"
        Tee quickdodge
        show Tee => opportunities=0 immediate=false
    """)


def test_an_ally_that_is_spared_the_wound_is_not_foiled(play, duel):
    duel(TEE)
    play("""
        dice 15 4 20 1
        Tor disarm Gar
        Gar opportunity
        Tee intervene
        go
        show Tee => hp=34
        show Gar => holding=
    """)

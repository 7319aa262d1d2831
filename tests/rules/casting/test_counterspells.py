import pytest


@pytest.fixture
def duel(play):
    def begin(keys):
        play(f"""
            add Wiz at=A5 init=20 side=party class="wizard 9" int=18 skills="spellcraft 10" {keys}
            add Foe at=F5 init=10 class="wizard 7" int=16 spelllike="at will: shield"
            start alert
            Wiz ready casts
            next
        """)
        return play

    return begin


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        ('prepared="haste, web"', "web"),
        ('prepared="slow, web"', "web"),
        ('prepared="fly, web, flesh to stone" feats="Improved Counterspell"', "fly,web"),
    ],
)
def test_a_spell_is_countered_by_itself_or_its_opposite(duel, keys, left):
    duel(keys)(f"""
        Foe cast haste Foe
        dice 8
        Wiz counterspell => log~"is countered"
        show Foe => effects=
        show Wiz => spells_left={left} effects=
    """)


@pytest.mark.parametrize(("keys", "die"), [("prepared=haste", 7), ("prepared=fly", 20)])
def test_a_failed_check_or_no_match_spends_nothing(duel, keys, die):
    duel(keys)(f"""
        Foe cast haste Foe
        dice {die}
        Wiz counterspell
        go
        show Foe => effects=haste
        show Wiz => spells_left#=1 effects=readied
    """)


@pytest.mark.parametrize(("die", "effects"), [(9, ""), (8, "haste")])
def test_dispel_magic_needs_a_check_against_11_plus_caster_level(duel, die, effects):
    duel('prepared="dispel magic"')(f"""
        Foe cast haste Foe
        dice {die}
        Wiz dispel
        show Foe => effects={effects}
        show Wiz => spells_left=
    """)


def test_a_spell_like_ability_cannot_be_countered(duel):
    duel('prepared="shield, dispel magic"')("""
        Foe cast shield
        Wiz dispel => refused
    """)

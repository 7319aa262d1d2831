"""Limits that hold by default: a flier's least speed, uses in a period, and a template's forms."""

import pytest

from tracker.grid.squares import Space
from tracker.importers.spell_lines import read_spell_like, write_spell_like
from tracker.model.spell import Aim
from tracker.rules.casting.templates import Template, lay
from tracker.rules.creature.profile import profile

ALOFT = """
    add It at=E5 init=20 hp=200 speed=10 fly=60 maneuverability=poor height={} melee="bite +9 (1d4)"
    add Tor at={} init=1 side=party hp=200 melee="axe +9 (1d4)"
    react all never
    start alert
"""


def test_a_flier_with_a_move_to_spare_circles_and_provokes(play):
    play(ALOFT.format(5, "F5") + "react Tor offer\nIt attack Tor")
    assert play("next => log~circles")["offers"]


def test_a_flier_that_has_flown_half_its_speed_does_not_circle(play):
    play(ALOFT.format(20, "A1") + "It move K5\nnext => log!~circles\nshow It => height=20")


def test_a_flier_keeps_a_move_for_flying(play):
    play(ALOFT.format(5, "F5") + "It attack Tor\nIt stand => refused cannot hover")


def test_a_short_charge_ends_in_a_landing(play):
    play(ALOFT.format(5, "H5") + "It charge Tor\nnext => log~lands\nshow It => height=0 hp=200")


@pytest.mark.parametrize(
    ("who", "spell", "early", "late", "rest_helps"),
    [
        ("air mephit", "blur", "59 minutes", "1 minute", True),
        ("imp", "commune", "6 days", "1 day", False),
    ],
)
def test_a_use_comes_back_when_its_period_has_passed(play, who, spell, early, late, rest_helps):
    cast = f"It cast {spell} It"
    play(f'add "{who}" name=It at=E5\n{cast}\nelapse {early}\n{cast} => refused left this')
    play(f"elapse {late}\n{cast}\nIt rest")
    play(cast if rest_helps else f"{cast} => refused left this")


def test_periods_are_written_as_they_are_read():
    text = "1/hour: blur; 2/day: web; 1/10 minutes: stone shape; 1/year: wish"
    assert write_spell_like(read_spell_like(text)) == text
    assert read_spell_like("Once per week-commune")[0].period == "week"


@pytest.mark.parametrize(
    "template", ["werewolf", "werewolf (humanoid),fiendish", "wereboar (animal)"]
)
def test_a_lycanthrope_made_by_template_changes_form(play, tmp_path, template):
    def figures(name):
        shown = play(f"show {name}")
        return [shown[key] for key in ("ac", "speed", "fort", "grapple", "size")]

    kind, later = template.split()[0], template.partition(",")[2]
    play(f'add orc name=It at=E5 template="{template}"\nIt damage 3\nsave $tmp/a\nopen $tmp/a')
    hp = play("show It")["hp"]
    start = template.partition("(")[2].partition(")")[0] or "hybrid"
    for form in [*({"hybrid", "animal", "humanoid"} - {start}), start]:
        play(f'add orc name={form} template="{kind} ({form}),{later}"')
        play(f'It use "alternate form" choice={form}\nshow It => hp={hp}')
        assert figures("It") == figures(form)


@pytest.mark.parametrize("size", ["medium", "large", "huge", "gargantuan"])
def test_a_cone_takes_in_the_square_that_it_is_aimed_at(play, size):
    play(f"add It at=J10 size={size}")
    fight, it = play.fight, profile(play.fight, play.id("It"))
    around = set(Space(7, 7, it.side + 4).squares()) - set(it.space.squares())
    cones = {
        at: lay(fight, Template("cone", 30), Aim(point=Space(*at).centre), it) for at in around
    }
    assert [at for at, cone in cones.items() if at not in cone.squares] == []

import pytest

from tracker.commands.terms import TERMS
from tracker.gm.kit.reference import Reference


@pytest.mark.parametrize("name", TERMS)
def test_help_finds_a_rule_by_its_name(play, name):
    play(f'help {name} => "help~{TERMS[name][:30]}"')


def test_the_reference_puts_the_rule_before_what_only_mentions_it(gm):
    reference = Reference(gm.desk)
    reference.search.setText("flanking")
    assert reference.title.text() == "Flanking"
    assert "+2 on melee attacks" in reference.text.text()

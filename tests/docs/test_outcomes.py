"""The manual's examples come out as their comments and the prose round them say."""

import pytest

from tests.docs.reference import examples

# For each page, in order: a line of its examples, and what is checked on it or straight after it.
OUTCOMES = {
    "reference/commands.md": [
        ("start alert", "\nshow => turn=Tor order#=6"),
        ("Mage move H5 I5", ' => offers="Gar opportunity"'),
        ("Gar opportunity", ' => offers+="Tor strike" offers+="Tor protect"'),
        ("Tor protect", "\nshow Mage => at=I5 hp=25"),
        ("go", "\nshow Tor => hp=34"),
        ("go", "\nshow Tor => hp=40\nTor move D5 => refused turn"),
        ("undo", "\nshow Gar => at=F5 hp=25"),
    ],
    "reference/examples.md": [
        ("ally party crew", "\nshow Pilot => flanked_by=Tor,Vane"),
        ("betray crew party", "\nshow Pilot => flanked_by="),
        (
            "Nix steal prize",
            '\nstakes => "where=with Nix" known_to=cult misled=party'
            '\nplayers => "view~Tor has the Relic"',
        ),
        ("Tor find prize augury", '\nplayers => "view~Nix has the Relic"'),
        ("progression fire cult", " => log~horn"),
        ("go", ' => "log~delivered by Cult"'),
        ("add Old Meg", " => log~stable"),
        ("duel nocounter", "\nstakes => step=4"),
        ("duel roll 6 2", ' => "log~Ann suffers"\nstakes => attacker=Bob'),
        ("duel roll 3 2", ' => "log~Bob suffers unless" "log~Ann is unharmed"'),
    ],
}


@pytest.mark.parametrize("page", OUTCOMES)
def test_the_examples_come_out_as_the_page_says(play, page):
    lines = [line.partition(" # ")[0].strip() for line in examples(page, "text").splitlines()]
    at = -1
    for line, check in OUTCOMES[page]:
        at = lines.index(line, at + 1)
        lines[at] += check
    play("\n".join(lines))

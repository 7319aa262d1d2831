import re
from collections import Counter

import pytest

from tracker.commands.reference import Index, topics
from tracker.commands.rule_texts import rule_texts
from tracker.gm.kit.reference import Reference

# The SRD's headings for combat and special abilities, and what a GM would call the house rules.
NAMES = """
    Attack roll, Attack bonus, Damage, Armor Class, Hit points, Speed, Saving throws, Initiative,
    Surprise, Attacks of opportunity, Action types, Standard action, Full-round action,
    Injury and death, Disabled, Dying, Healing, Temporary hit points, Nonlethal damage,
    Tactical movement, Cover, Concealment, Flanking, Helpless defenders, Aid Another, Bull rush,
    Charge, Disarm, Feint, Grapple, Mounted combat, Overrun, Sunder, Throw splash weapon, Trip,
    Turn or rebuke undead, Two-weapon fighting, Delay, Ready, Coup de grace, Withdraw, 5-foot step,
    Critical hits, Massive damage, Squeezing, Difficult terrain, Falling, Drowning,
    Vision and light, Ability score loss, Antimagic, Blindsight, Breath weapon,
    Charm and compulsion, Damage reduction, Darkvision, Disease, Energy drain, Negative levels,
    Etherealness, Evasion, Fast healing, Fear, Gaseous form, Gaze attacks, Incorporeality,
    Invisibility, Level loss, Low-light vision, Paralysis, Poison, Polymorph, Rays, Regeneration,
    Resistance to energy, Scent, Spell resistance, Tremorsense, Turn resistance, Concentration,
    Counterspell, Caster level, Arcane spell failure, Components, Duration,
    Combining magical effects, Sneak attack, Fireball, Undergrowth, flat footed, back to back,
    Engage, Protect, Actions of opportunity, Rituals, Keep-away, Duel
"""


def test_every_rule_is_found_by_its_name(play):
    index = Index(topics(play.game))
    names = re.split(r",\s+", NAMES.strip())
    assert [name for name in names if not index.named(name)] == []


def test_every_rule_text_is_found_by_each_of_its_names(play):
    index = Index(topics(play.game))
    for rule in rule_texts():
        for name in (rule.name, *rule.other_names):
            assert any(rule.text in topic.text for topic in index.named(name)), name


def test_no_two_rule_texts_share_a_name():
    counts = Counter(rule.name.lower() for rule in rule_texts())
    assert counts.most_common(1)[0][1] == 1


def test_help_adds_the_fine_print_to_an_action(play):
    play('help bind => "help~lock a foe" "help~natural weapons cannot be bound"')


def test_help_gives_a_spell_with_its_figures_even_the_gms_own(play):
    play("""
        help fireball => "help~Reflex half" "help~Applied"
        spell frost nova level=2 damage="3d6 cold"
        help frost nova => "help~3d6 cold"
    """)


def test_a_search_also_finds_what_only_mentions_the_word(play):
    titles = [topic.title for topic in Index(topics(play.game)).search("pincer")]
    assert titles == ["Flanking"]


@pytest.mark.parametrize(
    ("typed", "title", "said"),
    [
        ("flanking", "Flanking", "+2 on melee attacks"),
        ("flat footed", "Flat-footed", "No Dexterity bonus"),
        ("drowning", "Deep water", "twice Constitution"),
        ("cover", "Cover", "+4 AC"),
    ],
)
def test_the_reference_puts_the_rule_before_what_only_mentions_it(gm, typed, title, said):
    reference = Reference(gm.desk)
    reference.search.setText(typed)
    assert reference.title.text() == title
    assert said in reference.text.text()


def test_the_reference_opens_at_the_action_and_not_at_the_ability_of_that_name(gm):
    reference = Reference(gm.desk, "trip")
    assert reference.list.currentItem().text() == "Trip · Maneuver"

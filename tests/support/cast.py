"""What random fights are drawn from: the whole bestiary, every class, spell and item, and scenes.

A scene is one of the suite's scripted battles, without its expectations.
"""

import re
from functools import cache
from string import Template

from tests.srd import test_battles
from tests.srd.spells import test_spell_battles
from tests.support.battle import CAST
from tracker.commands.words import quoted
from tracker.engine.action import ACTIONS
from tracker.engine.reaction import REACTIONS
from tracker.importers.bestiary import shipped
from tracker.rules.casting.item_spells import item_names
from tracker.rules.creature.worn_armor import armor_names
from tracker.rules.features import FEATURES

RACES = ["human", "dwarf", "elf", "gnome", "half-elf", "half-orc", "halfling"]
CLASSES = [
    *("barbarian", "bard", "cleric", "druid", "fighter", "monk"),
    *("paladin", "ranger", "rogue", "sorcerer", "wizard"),
]
TEMPLATES = ["fiendish", "celestial", "skeleton", "zombie", "half-dragon", "vampire", "ghost"]
_AT_ARMS = """
    add Tor at=E5 init=20 $fighter prepared="dispel magic, feather fall" caster="wizard 9"
    add Gar at=F5 init=10 $grunt hp=90 caster="wizard 7"
    add Ann at=E6 init=5 side=party fly=30 height=20
    start alert
"""
RARE_SCENES = [
    f"{_AT_ARMS}Tor ready casts\nnext\nforce Gar cast haste Gar\nTor dispel",
    f"{_AT_ARMS}next\nAnn paralyzed\nTor featherfall",
    f"{_AT_ARMS}dice 20 20\nTor engage Gar\ngo\nnext\nGar move H5\nTor strike",
    f'{_AT_ARMS}Tor set melee="flail +30 (1d8)"\nGar set str=90\nTor trip Gar\nTor letgo',
    f"{_AT_ARMS}Ann set height=0\nTor backtoback Ann\nTor not backtoback",
    f"{_AT_ARMS}Tor aim Gar\nTor not aim",
    f"{_AT_ARMS}light dark\ndice 20 20 1 1\nTor sneak\nTor come out",
    f"{_AT_ARMS}spell Zap level=1 damage=1d6 range=close\nforget spell Zap",
    f"{_AT_ARMS}progression foes Howl\nprogression foes Flee\nprogression earlier foes 2",
    f"{_AT_ARMS}progression foes Howl\nprogression fire foes",
    f"{_AT_ARMS}progression foes Howl\nprogression remove foes 1",
    f"{_AT_ARMS}force Tor disregard Gar\nTor not disregard Gar",
    f"{_AT_ARMS}dice 20 1\nforce Tor bind Gar\ngo\nTor release",
    f"{_AT_ARMS}Tor bond Ann kin\nTor unbond Ann",
    f"{_AT_ARMS}prize Key holder=Tor\nendgame use\nforce Tor use prize",
    f"{_AT_ARMS}Ann set size=large height=0\nforce Tor mount Ann\nforce Tor dismount",
    f"{_AT_ARMS}room H2:M7\nfurnish H2:M7",
]
"""What no battle has, and chance seldom brings."""


@cache
def _named(kind):
    return sorted({each.name for each in FEATURES.values() if each.kind == kind})


def monster(dice):
    """What follows `add`. A template may not fit, and is then refused."""
    template = f"{dice.choice(TEMPLATES)} " * (dice.random() < 0.1)
    return quoted(template + dice.choice(sorted(shipped())))


def hero(dice):
    """The keys of a hero with a class, feats and gear."""
    kind, level = dice.choice(CLASSES), dice.randint(1, 20)
    spell_items = [name for name in item_names() if re.match("(potion|oil|wand|scroll) of", name)]
    items = [*dice.sample(_named("item"), 3), dice.choice(spell_items)]
    weapon = f"+1 {dice.choice(_named('property'))} longsword +{level + 4} (1d8+4/19-20)"
    domains = [name.split()[0] for name in _named("class feature") if name.endswith(" domain")]
    keys = {
        "class": f"{dice.choice(RACES)} {kind} {level}",
        "hp": str(8 * level),
        **{score: str(dice.randint(12, 20)) for score in ("str", "dex", "int", "wis", "cha")},
        "feats": ",".join(dice.sample(_named("feat"), 5)),
        "items": ",".join(items),
        "wears": dice.choice(armor_names()) * (dice.random() < 0.4),
        "melee": weapon,
        "domains": ",".join(dice.sample(domains, 2)) * (kind == "cleric"),
    }
    return " ".join(f"{key}={quoted(value)}" for key, value in keys.items() if value)


@cache
def scenes():
    """Each as its lines. Those that need files, or begin a new encounter midway, are left out."""
    scripts = [each[2] for each in (*test_battles.battles(), *test_spell_battles.battles())]
    found = []
    for script in (*scripts, *RARE_SCENES):
        lines = [line.split(" # ")[0].strip() for line in script.splitlines()]
        lines = [line.split(" => ")[0] for line in lines if " => refused" not in line]
        lines = [line for line in lines if line and not line.startswith(("#", "show ", "odds "))]
        if not re.search(r"\$tmp|\$data|\nnew\b", "\n".join(lines)):
            found.append([Template(line).substitute(CAST) for line in lines])
    return found


def verb_of(line):
    """The action or reaction that a scene's line takes, if any: after `force`, and a name."""
    words = line.removeprefix("force ").split()
    phrases = (" ".join(words[start : start + size]) for start in (0, 1) for size in (2, 1))
    return next((each for each in phrases if each in ACTIONS or each in REACTIONS), "")


@cache
def scenes_with(verb):
    return [scene for scene, verbs in zip(scenes(), _verbs(), strict=True) if verb in verbs]


@cache
def _verbs():
    return [set(map(verb_of, scene)) for scene in scenes()]

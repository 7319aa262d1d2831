"""Chooses the icon that stands for a creature or a condition, and the look of a spell's area."""

import re
from functools import lru_cache
from typing import TypeVar

from tracker.display.scene import ZoneLook

T = TypeVar("T", bound=str)


def _by_word(words_by_icon: dict[T, str]) -> dict[str, T]:
    return {word: icon for icon, words in words_by_icon.items() for word in words.split()}


_CALLINGS = _by_word(
    {
        "fa6s.hat-wizard": "wizard sorcerer sorceress mage archmage witch warlock necromancer hag",
        "face.helm": "fighter guard soldier captain veteran",
        "mdi6.shield-cross": "paladin blackguard",
        "mdi6.chess-knight": "knight cavalier",
        "mdi6.axe-battle": "barbarian berserker",
        "mdi6.bow-arrow": "ranger archer scout hunter",
        "face.hood": "rogue thief assassin bandit spy",
        "fa6s.ankh": "cleric priest priestess acolyte adept cultist shaman",
        "mdi6.leaf": "druid dryad nymph",
        "mdi6.guitar-acoustic": "bard minstrel",
        "mdi6.karate": "monk",
        "mdi6.crown": "king queen lord lady chief chieftain noble aristocrat",
    }
)

_KINDS = _by_word(
    {
        "fa6s.dragon": "dragon wyvern drake wyrm hydra pseudodragon dragonne chimera",
        "fa6s.skull": "skeleton lich mohrg bodak devourer",
        "mdi6.grave-stone": "zombie ghoul ghast wight mummy undead",
        "fa6s.ghost": "ghost wraith spectre shadow allip",
        "mdi6.bat": "bat vampire stirge gargoyle",
        "face.goblin": "goblin hobgoblin kobold",
        "mdi6.emoticon-devil": "imp quasit demon devil fiend mephit",
        "face.orc": "orc bugbear gnoll grimlock",
        "face.ogre": "ogre giant troll ettin titan ape girallon",
        "mdi6.cow": "minotaur bison gorgon",
        "face.wolf": "wolf worg dog hound hyena werewolf barghest",
        "fa6s.cat": "cat",
        "face.lion": "lion sphinx manticore",
        "face.tiger": "tiger leopard cheetah weretiger",
        "mdi6.rodent": "rat wererat weasel",
        "mdi6.pig": "boar wereboar",
        "fa6s.horse-head": "horse warhorse pony mule donkey centaur pegasus nightmare unicorn",
        "mdi6.elephant": "elephant",
        "fa6s.crow": "eagle hawk raven roc harpy griffon hippogriff cockatrice",
        "mdi6.owl": "owl owlbear",
        "mdi6.snake": "snake viper naga medusa couatl lizard lizardfolk basilisk crocodile",
        "fa6s.frog": "toad frog troglodyte",
        "mdi6.shark": "shark sahuagin whale merfolk locathah",
        "mdi6.jellyfish": "octopus squid kraken aboleth",
        "fa6s.spider": "spider ettercap drider aranea scorpion",
        "mdi6.bug": "ant beetle bee wasp mantis ankheg formian vermin swarm",
        "fa6s.worm": "worm centipede remorhaz",
        "mdi6.liquid-spot": "ooze pudding jelly cube",
        "mdi6.mushroom": "fungus shrieker",
        "mdi6.tree": "treant vine mound plant",
        "mdi6.robot": "golem construct homunculus",
        "mdi6.pickaxe": "dwarf duergar",
    }
)

# Broader words, which count only when nothing above matches: a fire giant is a giant.
_FAMILIES = _by_word(
    {
        "mdi6.fire": "fire efreeti salamander magmin",
        "mdi6.water": "water",
        "mdi6.weather-tornado": "air djinni",
        "mdi6.terrain": "earth",
        "mdi6.paw": "animal beast bear",
        "mdi6.eye": "aberration",
        "mdi6.star-four-points": "outsider elemental angel archon",
        "mdi6.butterfly": "fey",
        "mdi6.sword": "warrior",
    }
)

ICON_WORDS = _FAMILIES | _KINDS | _CALLINGS
_CONDITIONS = _by_word(
    {
        "mdi6.arrow-down-bold": "prone",
        "mdi6.eye-off": "blinded invisible dazzled",
        "mdi6.ear-hearing-off": "deafened",
        "mdi6.run-fast": "frightened panicked hasted haste turned sprint",
        "mdi6.emoticon-frown": "shaken cowering",
        "mdi6.emoticon-sick": "sickened nauseated poisoned",
        "mdi6.battery-low": "fatigued exhausted",
        "mdi6.flash": "stunned dazed staggered",
        "mdi6.pause": "paralyzed helpless petrified held",
        "mdi6.sleep": "unconscious asleep sleep",
        "mdi6.spider-web": "entangled",
        "mdi6.hand-back-right": "grappled grappling pinned",
        "mdi6.help": "confused fascinated",
        "mdi6.water": "dying bleeding",
        "mdi6.heart-broken": "disabled",
        "mdi6.bandage": "stable",
        "mdi6.shield": "defense defensively",
        "mdi6.shoe-print": "footed",
        "mdi6.turtle": "slowed slow",
        "mdi6.crosshairs-gps": "aim aiming",
    }
)

_ZONE_WORDS: dict[ZoneLook, str] = {
    "poison": "stinking cloudkill acid poison",
    "fire": "fire flame flaming incendiary",
    "ice": "ice sleet cold freezing",
    "fog": "fog mist cloud smoke pyrotechnics",
    "web": "web",
    "force": "force forcecage resilient telekinetic prismatic",
    "stone": "stone iron rock earthquake",
    "thorns": "thorn entangle plant spike growth",
    "darkness": "darkness",
    "light": "light daylight glitterdust sunbeam faerie",
    "grease": "grease mud",
    "wind": "wind whirlwind",
    "storm": "storm lightning electricity",
    "blades": "blade",
    "silence": "silence",
    "tentacles": "tentacle",
    "swarm": "swarm insect doom",
    "water": "water",
    "ward": "circle consecrate hallow globe antimagic shell repulsion protection",
}
_ZONES = _by_word(_ZONE_WORDS)


def _find(text: str, icons: dict[str, T]) -> T | None:
    """The icon of the last word that has one, since English puts the noun last."""
    for word in reversed(re.findall(r"[a-z]+", text.lower())):
        if icon := icons.get(word) or icons.get(word.removesuffix("s")):
            return icon
    return None


@lru_cache(maxsize=8192)
def creature_icon(name: str, creature_type: str = "", classes: str = "") -> str:
    """For players, pass only what they may know: an icon can give a disguise away."""
    return (
        _find(name, _CALLINGS)
        or _find(name, _KINDS)
        or _find(classes, _CALLINGS)
        or _find(creature_type, _KINDS)
        or _find(name.lower().replace("elemental", ""), _FAMILIES)
        or _find(f"{classes} {creature_type} {name}", _FAMILIES)
        or "mdi6.account"
    )


def condition_icon(name: str) -> str:
    return _find(name, _CONDITIONS) or "mdi6.star-four-points"


def zone_look(name: str, hints: str = "") -> ZoneLook:
    """By the first word that suggests one: an ice storm is ice, and acid fog is poison."""
    return _find(" ".join(reversed(f"{name} {hints}".split())), _ZONES) or "magic"

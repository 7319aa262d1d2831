"""Timed effects: the common ones, and putting any of them on a creature."""

from collections.abc import Callable
from typing import NamedTuple

from tracker.rules.creature.naming import folded
from tracker.rules.creature.profile import Profile


class Preset(NamedTuple):
    text: str
    """As the GM could have typed it."""
    rounds: int | None = None
    """At the lowest level that gives it. None outlasts a fight."""
    own_rounds: Callable[[Profile], int] | None = None
    """A duration that depends on the creature, once the effect is on it."""
    afterwards: str = ""
    """The condition that it leaves behind."""
    ends_on_attack: bool = False


def _rage(strength: int, will: int) -> Preset:
    text = f"+{strength} Str and Con, +{will} morale Will, -2 AC"
    return Preset(text, own_rounds=lambda it: 3 + it.modifier("con"), afterwards="fatigued")


def _enhancement(ability: str) -> Preset:
    return Preset(f"+4 enhancement {ability}", 30)


PRESETS: dict[str, Preset] = {
    "aid": Preset("+1 morale attack and saves against fear, 7 temporary hp", 30),
    "bane": Preset("-1 attack and saves against fear", 10),
    "barkskin": Preset("+2 natural enhancement AC"),
    "bear's endurance": _enhancement("Con"),
    "bless": Preset("+1 morale attack and saves against fear", 10),
    "blur": Preset("20% concealment", 30),
    "bull's strength": _enhancement("Str"),
    "cat's grace": _enhancement("Dex"),
    "concealment": Preset("20% concealment"),
    "cover": Preset("+4 cover AC, +2 cover Reflex"),
    "displacement": Preset("50% miss chance", 5),
    "divine favor": Preset("+1 luck attack and damage", 10),
    "eagle's splendor": _enhancement("Cha"),
    "enlarge person": Preset("+1 size, +2 size Str, -2 size Dex", 10),
    "expeditious retreat": Preset("+30 enhancement speed", 10),
    "fly": Preset("fly 60", 50),
    "fox's cunning": _enhancement("Int"),
    "good hope": Preset("+2 morale attack, damage, saves and checks", 70),
    "greater invisibility": Preset("invisible", 7),
    "greater rage": _rage(6, 3),
    "haste": Preset("+1 attack, +1 dodge AC and Reflex, +30 enhancement speed, extra attack", 5),
    "heroism": Preset("+2 morale attack, saves and skills"),
    "higher ground": Preset("+1 melee attack"),
    "improved cover": Preset("+8 cover AC, +4 cover Reflex"),
    "inspire courage": Preset(
        "+1 morale attack, damage, saves against fear and saves against charm", 6
    ),
    "invisibility": Preset("invisible", 30, ends_on_attack=True),
    "mage armor": Preset("+4 armor AC"),
    "mighty rage": _rage(8, 4),
    "mounted": Preset(""),
    "owl's wisdom": _enhancement("Wis"),
    "prayer": Preset("+1 luck attack, damage, saves and skills", 5),
    "rage": _rage(4, 2),
    "reduce person": Preset("-1 size, -2 size Str, +2 size Dex", 10),
    "see invisibility": Preset("see invisibility"),
    "shield": Preset("+4 shield AC", 10),
    "shield of faith": Preset("+2 deflection AC", 10),
    "slow": Preset("-1 attack, AC and Reflex, half speed, one action", 5),
    "stoneskin": Preset("DR 10/adamantine"),
    "total concealment": Preset("total concealment"),
}


def preset_named(name: str) -> Preset | None:
    return PRESETS.get(folded(name))

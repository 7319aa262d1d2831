"""The ranger's favored enemies and combat styles."""

import re
from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.model.sheet import Sheet
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.bonuses import MODIFIERS
from tracker.rules.creature.holdings import IMPLIED, gains, listed_on
from tracker.rules.creature.left_to_gm import LEFT_TO_GM
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.features import Has, key_of
from tracker.rules.movement.stealth import ALERT_TO
from tracker.rules.space.noticing import CAMOUFLAGED
from tracker.rules.vocabulary.who import type_of
from tracker.srd.classes.gifts import class_feature

FAVORED_ENEMY = class_feature(
    "Favored enemy",
    "A bonus against a kind of creature on weapon damage, in a feint, and to notice it hiding. "
    "Only the best counts.",
    open_ended=True,
)
COMBAT_STYLE = class_feature(
    "Combat style",
    "In light armor or none, the feats of `archery` or of `two-weapon combat` at ranger levels 2, "
    "6 and 11.",
    also=("improved combat style", "combat style mastery"),
    open_ended=True,
)
CAMOUFLAGE = class_feature(
    "Ranger's camouflage",
    "Hides with no cover on ground that is painted as grass, sand, snow, shallow water or "
    "undergrowth, or under a tree.",
    also=("hide in plain sight",),
    flags=(CAMOUFLAGED,),
)
class_feature("Swift tracker", "Follows tracks at full speed.", standing="no bearing")
gains("ranger", 3, "Endurance")
gains("ranger", 13, CAMOUFLAGE)

_STYLE_LEVELS = 2, 6, 11
_STYLES = {
    "archer": ("Rapid Shot", "Manyshot", "Improved Precise Shot"),
    "two": ("Two-Weapon Fighting", "Improved Two-Weapon Fighting", "Greater Two-Weapon Fighting"),
}
_PLURALS = {"elves": "elf", "dwarves": "dwarf"}


def _style(had: list[Has]) -> tuple[str, ...]:
    """The one that it names, or else the only one whose first feat it lists."""
    named = " ".join(has.choice for has in had if has.feature is COMBAT_STYLE)
    keys = {has.key for has in had}
    found = [feats for word, feats in _STYLES.items() if word in named]
    found = found or [feats for feats in _STYLES.values() if key_of(feats[0]) in keys]
    return found[0] if len(found) == 1 else ()


@IMPLIED.add
def _training(sheet: Sheet) -> Iterator[str]:
    yield from (f"{FAVORED_ENEMY} ({kind} {amount})" for kind, amount in sheet.enemies.items())
    if (level := sheet.classes.get("ranger", 0)) > 1 and sheet.armor in ("none", "light"):
        feats = zip(_STYLE_LEVELS, _style(listed_on(sheet)), strict=False)
        yield from (feat for first, feat in feats if level >= first)


@LEFT_TO_GM.add
def _still_to_choose(it: Profile) -> Iterator[str]:
    level = it.classes.get("ranger", 0)
    if level and not it.having(FAVORED_ENEMY):
        yield "favored enemies: give them, such as giant 4, undead 2"
    if level > 1 and not _style([*it.features, *it.lapsed]):
        yield "combat style: add combat style (archery) or (two-weapon combat) to its qualities"


def _is_among(foe: Profile, enemies: str) -> bool:
    """`giants`, `magical beast`, `humanoid (elf)` or `evil outsiders`."""
    aligned = foe.subtypes if foe.type == "outsider" else foe.kinds
    kinds = {type_of(foe), *aligned}
    text = " ".join(_PLURALS.get(word, word) for word in key_of(enemies).split())
    for kind in sorted(filter(None, kinds), key=len, reverse=True):
        text = re.sub(rf"\b{re.escape(kind)}s?\b", "", text)
    return bool(enemies) and not text.strip()


def favored_against(it: Profile, other: Profile) -> Modifier:
    """Its bonus on Bluff, Listen, Sense Motive and Spot against another creature."""
    enemies = (has for has in it.features if has.feature is FAVORED_ENEMY)
    bonuses = (has.amount or 2 for has in enemies if _is_among(other, has.choice))
    return Modifier(max(bonuses, default=0), "favored enemy")


@FAVORED_ENEMY.on(MODIFIERS, of_attacker)
def _favored(has: Has, fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if not attack.weapon.touch and _is_among(profile(fight, attack.target), has.choice):
        yield Modifier(has.amount or 2, "favored enemy", stat="damage")


@FAVORED_ENEMY.on(ALERT_TO, lambda fight, watcher, it, skill: watcher.features)
def _on_the_lookout(
    has: Has, fight: Fight, watcher: Profile, it: Profile, skill: str
) -> Iterator[Modifier]:
    if _is_among(it, has.choice):
        yield Modifier(has.amount or 2, "favored enemy")

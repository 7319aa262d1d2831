"""The kinds of weapon, from resources/weapons.csv, and what a weapon's name says of it."""

import csv
import re
from functools import cache, lru_cache
from typing import NamedTuple, cast

from tracker.locate import resource
from tracker.model.dice import read_dice
from tracker.model.weapon import Grip, Weapon
from tracker.rules.features import Has, read_features

_TYPES = {"B": "bludgeoning", "P": "piercing", "S": "slashing"}


class WeaponKind(NamedTuple):
    """A row of the table."""

    name: str
    weapon: Weapon
    """As made for a Medium creature."""
    flags: frozenset[str] = frozenset()


UNKNOWN = WeaponKind("", Weapon(""))


@cache
def kinds() -> dict[str, WeaponKind]:
    """By each name that a kind goes by, run together."""
    table: dict[str, WeaponKind] = {}
    with resource("weapons.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            flags = frozenset(row["flags"].split())
            names = row["name"].split("|")
            weapon = Weapon(
                names[0],
                damage=read_dice(row["damage"]) if row["damage"] else None,
                threat=int(row["threat"]),
                multiplier=int(row["multiplier"]),
                ranged=bool(flags & {"shot", "thrown"}),
                touch="touch" in flags,
                grip=cast(Grip, row["grip"]),
                reach="long" if "long" in flags else "both" if "both" in flags else "natural",
                increment=int(row["increment"]),
                trips="trips" in flags,
                nonlethal="nonlethal" in flags,
                traits=tuple(_TYPES[letter] for letter in row["types"]),
            )
            table |= dict.fromkeys(
                (re.sub(r"\W", "", n) for n in names), WeaponKind(names[0], weapon, flags)
            )
    return table


@lru_cache(maxsize=1024)
def kind_named(name: str) -> WeaponKind:
    """The kind of `+1 flaming long sword of woe`: the longest name that ends last, or UNKNOWN."""
    table = kinds()
    bare = re.sub(r"\([^()]*\)|\[[^][]*\]|ghost touch", "", name.lower())
    for part in re.split(r" of | with ", bare):
        words = re.findall(r"[a-z]+", part)
        for end in range(len(words), 0, -1):
            for start in range(max(0, end - 3), end):
                key = "".join(words[start:end])
                if kind := table.get(key) or table.get(singular(key)):
                    return kind
    return UNKNOWN


def weapon_kind(weapon: Weapon) -> WeaponKind:
    return kind_named(weapon.name)


def properties_of(weapon: Weapon) -> list[Has]:
    return read_features(weapon.properties)


def singular(name: str) -> str:
    name = re.sub(r"(?<=[cs]h)es$|(?<![su])(?<!bola)s$", "", re.sub(r"hooves$", "hoof", name))
    return re.sub(r"knive$", "knife", name)

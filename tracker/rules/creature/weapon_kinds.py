"""The kinds of weapon, from resources/weapons.csv, and what a weapon's name says of it."""

import csv
import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Literal, cast

from msgspec import Struct

from tracker.locate import resource
from tracker.model.dice import read_dice
from tracker.model.sheet import SIZES
from tracker.model.weapon import Grip, Rider, Weapon
from tracker.rules.features import FEATURES, Feature, Has, Kind, key_of, read_feature

_PLAIN_WORDS = {*SIZES, "of", "the", "with", "and", "two", "handed", "mighty", "composite"}
_TYPES = {"B": "bludgeoning", "P": "piercing", "S": "slashing"}


Material = Literal["metal", "wood", "hafted", ""]
"""A hafted weapon has a head of metal on wood. Flesh, cord and stone are none of these."""


class WeaponKind(Struct, frozen=True):
    """A row of the table."""

    name: str
    weapon: Weapon
    """As made for a Medium creature."""
    flags: frozenset[str] = frozenset()
    material: Material = "hafted"
    shot: str = ""
    """What an attack uses up: an `arrow`, a `bolt`, a `bullet`, or itself if made to be thrown."""

    @property
    def family(self) -> str:
        """For feats and proficiency, a composite bow is the plain one."""
        return self.name.removeprefix("composite ")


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
            for name in names:
                # One row serves natural weapons that are alike, but a rake is not a claw.
                own = name if weapon.grip == "natural" else names[0]
                material = cast(Material, row["material"])
                table[re.sub(r"\W", "", name)] = WeaponKind(
                    own, weapon, flags, material, row["shot"]
                )
    return table


@lru_cache(maxsize=1024)
def _named_weapon(name: str) -> "Property | None":
    words = f" {key_of(name)} "
    keys = (key for key in _named_weapons() if f" {key.removesuffix(' weapon')} " in words)
    named = (each for each in map(FEATURES.get, keys) if isinstance(each, Property))
    return next((each for each in named if f" {key_of(each.name)} " in words), None)


@lru_cache(maxsize=1)
def _named_weapons() -> list[str]:
    return FEATURES.tagged("named-weapon")


def spelled_out(name: str) -> str:
    """What a named weapon is: a `holy avenger` is a `+2 cold iron longsword`."""
    named = _named_weapon(name)
    return named.stands_for if named else name


@lru_cache(maxsize=1024)
def kind_named(name: str) -> WeaponKind:
    """The kind of `+1 flaming long sword of woe`: the longest name that ends last, or UNKNOWN."""
    table = kinds()
    bare = re.sub(r"\([^()]*\)|\[[^][]*\]|ghost touch", "", spelled_out(name).lower())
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


def is_one_of(weapon: str, kinds: Iterable[str]) -> bool:
    """`claws` and `claw (secondary)` are both a `claw`, and a `tail slap` is a `tail`."""
    return not _goes_by(weapon).isdisjoint(kinds)


@lru_cache(maxsize=1024)
def _goes_by(name: str) -> frozenset[str]:
    key = key_of(name)
    first = key.partition(" ")[0]
    return frozenset((_family(name), key, first, singular(first)))


def has_property(weapon: Weapon, feature: Feature) -> bool:
    return any(has.feature is feature for has in properties_of(weapon))


def is_chosen(has: Has, weapon: Weapon) -> bool:
    """Whether a feat's choice, such as `longbow` or `bite, claws`, covers a weapon."""
    return _family(weapon.name) in _families(has.choice)


@lru_cache(maxsize=1024)
def _family(name: str) -> str:
    return kind_named(name).family or singular(key_of(name))


@lru_cache(maxsize=1024)
def _families(choice: str) -> frozenset[str]:
    return frozenset(map(_family, re.split(r",| and ", choice)))


DORMANT = "dormant"
"""The flag of an effect under which an item's own magic does nothing: that of its `weapon`, which
names any one item, or else that of all of a creature's."""


class Property(Feature, kw_only=True):
    """A feature of a weapon, which a word of its name gives: `keen`, `silver`, `undead bane`.

    The words before an open-ended one are its choice.
    """

    kind: Kind = "property"
    traits: tuple[str, ...] = ()
    riders: tuple[Rider, ...] = ()
    mundane: bool = False
    """It is no magic, so nothing suppresses it."""
    wielded: bool = False
    """Whoever holds the weapon has it as a feature too, printed as the weapon's name."""
    stands_for: str = ""
    """For a named weapon: what it is, such as `+2 short sword`."""

    def forget_misses(self) -> None:
        super().forget_misses()
        for each in _properties_in, _named_weapon, _named_weapons, kind_named, wielded_properties:
            each.cache_clear()

    def tags(self) -> list[str]:
        return [*super().tags(), *["named-weapon"] * bool(self.stands_for)]

    def known_by(self) -> list[str]:
        """Apart from any ability or spell of the same name."""
        return [f"{key} weapon" for key in super().known_by()]


@lru_cache(maxsize=1024)
def _properties_in(words: str, whole_name: bool) -> tuple[Has, ...]:
    """Other words are kept, as not understood, where they stand in a magic weapon's name."""
    if whole_name and (named := _named_weapon(words)):
        return Has(named.name, named.known_by()[0], named), *_properties_in(named.stands_for, True)
    text = re.sub(r"\([^()]*\)", "", words)
    left = key_of(text).split()
    if whole_name and (kind := kind_named(words)).name:
        table, spans = kinds(), ((a, b) for b in range(len(left), 0, -1) for a in range(b))
        noun = (
            (a, b)
            for a, b in spans
            if kind in (table.get(key := "".join(left[a:b])), table.get(singular(key)))
        )
        start, end = next(noun, (0, 0))
        left[start:end] = ["of"]
    found: list[Has] = []
    unread: list[str] = []
    while left:
        keys = ((n, f"{' '.join(left[:n])} weapon") for n in range(min(3, len(left)), 0, -1))
        length, key = next(((n, k) for n, k in keys if k in FEATURES), (1, ""))
        printed, left = " ".join(left[:length]), left[length:]
        if key:
            choice = " ".join(unread) if FEATURES[key].open_ended else ""
            found.append(Has(f"{choice} {printed}".strip(), key, FEATURES[key], choice))
            unread = [] if choice else unread
        elif printed not in _PLAIN_WORDS:
            unread.append(printed)
    if unread and (not whole_name or (kind_named(words).name and enhancement_in(words))):
        found.append(read_feature(" ".join(unread))._replace(feature=None))
    return tuple(found)


def enhancement_in(name: str) -> int:
    plus = re.search(r"(?:^| )\+(\d{1,2})\b", re.sub(r"\([^()]*\)", "", name))
    named = spelled_out(name)
    return int(plus[1]) if plus else enhancement_in(named) if named != name else 0


@lru_cache(maxsize=1024)
def wielded_properties(name: str) -> tuple[Has, ...]:
    found = _properties_in(name, True)
    return tuple(h._replace(printed=name) for h in found if getattr(h.feature, "wielded", False))


def read_property(printed: str) -> tuple[Has, ...]:
    return _properties_in(printed, False)


def properties_of(weapon: Weapon) -> list[Has]:
    """Those in its name, then those that it has for now."""
    if not weapon.properties:
        return list(_properties_in(weapon.name, True))
    lent = (has for printed in weapon.properties for has in read_property(printed))
    own = _properties_in(weapon.name, True)
    if DORMANT in weapon.properties:
        own = tuple(has for has in own if isinstance(has.feature, Property) and has.feature.mundane)
        lent = (has for has in lent if has.printed != DORMANT)
    return list(dict.fromkeys([*own, *lent]))


def singular(name: str) -> str:
    name = re.sub(r"(?<=[cs]h)es$|(?<![su])(?<!bola)s$", "", re.sub(r"hooves$", "hoof", name))
    return re.sub(r"knive$", "knife", name)

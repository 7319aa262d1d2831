"""The standard weapons, and what a weapon's name says about it."""

import csv
import re
from functools import cache, lru_cache
from typing import NamedTuple, cast

from msgspec.structs import replace

from tracker.errors import Refused
from tracker.importers.printed import one_line, plain, unbracketed
from tracker.locate import resource
from tracker.model.dice import Dice, read_dice
from tracker.model.sheet import SIZE_MODIFIER, SIZES, Sheet
from tracker.model.weapon import Grip, Rider, Routine, Swing, Weapon
from tracker.rules.creature.weapons import resized

_TYPES = {"B": "bludgeoning", "P": "piercing", "S": "slashing"}
_TRAITS = {
    "magic": "magic|magical",
    "silver": "silver|silvered|mithral",
    "cold iron": "cold.iron",
    "adamantine": "adamantine",
    "good": "holy",
    "evil": "unholy",
    "lawful": "axiomatic",
    "chaotic": "anarchic",
    "ghost touch": "ghost.touch",
}
_ENERGY = {"flaming": "fire", "frost": "cold", "icy": "cold", "shock": "electricity"}
_ENERGY["shocking"] = "electricity"


class Standard(NamedTuple):
    """A row of the table: the weapon as made for a Medium creature."""

    weapon: Weapon
    flags: frozenset[str]


@cache
def _table() -> dict[str, Standard]:
    table: dict[str, Standard] = {}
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
            table |= dict.fromkeys((re.sub(r"\W", "", n) for n in names), Standard(weapon, flags))
    return table


def standard_names() -> list[str]:
    """The table's names, for a list to pick from."""
    return sorted({row.weapon.name for row in _table().values() if row.weapon.damage})


@lru_cache(maxsize=1024)
def look_up(name: str) -> Standard | None:
    """The row for `+1 flaming long sword of woe`: the longest name that ends last."""
    table = _table()
    for part in re.split(r" of | with ", unbracketed(name.replace("ghost touch", ""))):
        words = re.findall(r"[a-z]+", part)
        for end in range(len(words), 0, -1):
            for start in range(max(0, end - 3), end):
                key = "".join(words[start:end])
                if row := table.get(key) or table.get(singular(key)):
                    return row
    return None


def singular(name: str) -> str:
    name = re.sub(r"(?<=[cs]h)es$|(?<![su])(?<!bola)s$", "", re.sub(r"hooves$", "hoof", name))
    return re.sub(r"knive$", "knife", name)


def named_weapon(name: str, ranged: bool | None) -> Weapon:
    """All that a name and its use tell of a weapon, apart from its bonus, damage and critical."""
    row = look_up(name)
    base = row.weapon if row else Weapon(name)
    if ranged is None:
        ranged = base.ranged or "thrown" in name
    plus = re.search(r"(?:^| )\+(\d{1,2})\b", unbracketed(name))
    enhancement = int(plus[1]) if plus else 0
    traits = {trait for trait, words in _TRAITS.items() if re.search(rf"\b(?:{words})\b", name)}
    if enhancement or traits & {"good", "evil", "lawful", "chaotic"}:
        traits.add("magic")
    if enhancement > 5:
        traits.add("epic")
    hurled = row is not None and "shot" not in row.flags and base.grip != "natural"
    return replace(
        base,
        name=name,
        damage=None,
        threat=20,
        multiplier=2,
        ranged=ranged,
        grip="two-handed" if re.search("two.hand", name) else base.grip,
        reach="natural" if ranged else base.reach,
        increment=base.increment if ranged else 0,
        thrown=ranged and (hurled or "thrown" in name),
        nonlethal=False,
        enhancement=enhancement,
        traits=tuple(sorted(traits.union(base.traits))),
    )


def standard_weapon(
    name: str,
    sheet: Sheet,
    *,
    ranged: bool | None = None,
    secondary: bool = False,
    sole: bool = False,
    dice: Dice | None = None,
) -> tuple[Weapon, Routine]:
    """A weapon of the table in this creature's hands, and its full attack.

    `secondary` is an off hand or a secondary natural attack; `sole` is a creature's only natural
    attack, which adds half its Strength again; `dice` replaces the table's.
    """
    name = one_line(plain(name))
    row = look_up(name)
    if row is None:
        raise Refused(
            f"“{name}” is not a standard weapon, so give its numbers, like {name} +5 (1d8+3)."
        )
    weapon = named_weapon(name, ranged)
    natural = weapon.grip == "natural"
    feats = {one_line(plain(feat)) for feat in sheet.feats}

    def chosen(feat: str) -> bool:
        choices = (f[len(feat) :].strip("() ") for f in feats if f.startswith(f"{feat} ("))
        return any(look_up(choice) is row for choice in choices)

    bonus = sheet.bab + SIZE_MODIFIER[sheet.size] + _aim(weapon, row, sheet, feats)
    bonus += weapon.enhancement or bool(re.search(r"\b(masterwork|mwk|mw|adamantine)\b", name))
    bonus += chosen("weapon focus") + chosen("greater weapon focus")
    if natural and secondary:
        bonus -= 2 if "multiattack" in feats else 5
    flat = _strength(weapon, row, sheet.modifier("str"), secondary, sole) + weapon.enhancement
    flat += 2 * (chosen("weapon specialization") + chosen("greater weapon specialization"))
    steps = SIZES.index(sheet.size) - SIZES.index("medium")
    dice = dice or (row.weapon.damage and resized(row.weapon.damage, steps))
    keen = chosen("improved critical") or "keen" in name.split()
    trained = weapon.grip == "unarmed" and "improved unarmed strike" in feats
    energies = (_ENERGY[word] for word in name.split()[:-1] if word in _ENERGY)
    weapon = replace(
        weapon,
        bonus=bonus,
        damage=dice and replace(dice, flat=dice.flat + flat),
        threat=21 - (21 - row.weapon.threat) * (2 if keen else 1),
        multiplier=row.weapon.multiplier,
        secondary=secondary,
        nonlethal=row.weapon.nonlethal and not trained,
        riders=tuple(Rider(energy, Dice(1, 6), energy) for energy in energies),
    )
    swings = min(4, max(1, (sheet.bab + 4) // 5))
    if natural or ("loaded" in row.flags and not _reloads_freely(row, feats)):
        swings = 1
    elif secondary:
        more = {"improved two-weapon fighting", "greater two-weapon fighting"}
        swings = 1 + len(more & feats)
    return weapon, tuple(Swing(name, bonus - 5 * swing) for swing in range(swings))


def _reloads_freely(row: Standard, feats: set[str]) -> bool:
    quick = row.weapon.name in ("light crossbow", "hand crossbow")
    return quick and any(feat.startswith("rapid reload") for feat in feats)


def _aim(weapon: Weapon, row: Standard, sheet: Sheet, feats: set[str]) -> int:
    strength, dexterity = sheet.modifier("str"), sheet.modifier("dex")
    if weapon.ranged or sheet.score("str") is None:
        return dexterity
    nimble = weapon.grip in ("light", "natural", "unarmed") or "finesse" in row.flags
    return max(strength, dexterity) if nimble and "weapon finesse" in feats else strength


def _strength(weapon: Weapon, row: Standard, modifier: int, secondary: bool, sole: bool) -> int:
    if "shot" in row.flags and not row.flags & {"strength", "rated"}:
        return min(modifier, 0) if "drawn" in row.flags else 0
    if weapon.touch:
        return 0
    if modifier < 0:
        return modifier
    if secondary:
        return modifier // 2
    mighty = weapon.grip == "two-handed" or (sole and weapon.grip == "natural")
    return modifier * 3 // 2 if mighty and not weapon.ranged else modifier

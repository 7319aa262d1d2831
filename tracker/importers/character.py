"""Works out a character's numbers from its classes and its armor, and keeps them up to date."""

import re
from collections.abc import Callable, Collection
from typing import Any, NamedTuple, get_args

from msgspec.structs import replace

from tracker.engine.wording import listed
from tracker.errors import Refused
from tracker.model.dice import Dice
from tracker.model.sheet import SIZES, Alignment, Sheet
from tracker.model.weapon import Save
from tracker.rules.creature.armor import UNBURDENED, other_bonus, standing_ac
from tracker.rules.creature.build import SMALL_RACE
from tracker.rules.creature.checks import save_bonus
from tracker.rules.creature.holdings import gained
from tracker.rules.creature.profile import Profile, at_rest
from tracker.rules.creature.stacking import stack
from tracker.rules.creature.worn_armor import ARMORS, Piece, names_in, pieces_of, read_piece
from tracker.rules.features import Feature, read_feature

_HIGHEST_LEVEL = 100
_BLANK = Sheet()


class Class(NamedTuple):
    short: str
    die: int
    attack: float
    """Base attack bonus for each level."""
    good: str
    """Its good saves."""
    casts_from: int = 0


CLASSES = {
    "barbarian": Class("bbn", 12, 1, "fort"),
    "bard": Class("brd", 6, 0.75, "ref will", 1),
    "cleric": Class("clr", 8, 0.75, "fort will", 1),
    "druid": Class("drd", 8, 0.75, "fort will", 1),
    "fighter": Class("ftr", 10, 1, "fort"),
    "monk": Class("mnk", 8, 0.75, "fort ref will"),
    "paladin": Class("pal", 10, 1, "fort", 4),
    "ranger": Class("rgr", 8, 1, "fort ref", 4),
    "rogue": Class("rog", 6, 0.75, "ref"),
    "sorcerer": Class("sor", 4, 0.5, "will", 1),
    "wizard": Class("wiz", 4, 0.5, "will", 1),
    "adept": Class("adp", 6, 0.5, "will", 1),
    "aristocrat": Class("ari", 8, 0.75, "will"),
    "commoner": Class("com", 4, 0.5, ""),
    "expert": Class("exp", 6, 0.75, "will"),
    "warrior": Class("war", 8, 1, "fort"),
}


def read_classes(text: str) -> dict[str, int]:
    """`fighter 4 / rogue 2`, `Ftr4, Rog2`. A class with no level is at its first."""
    levels: dict[str, int] = {}
    rest = text.lower().strip()
    while rest:
        match = re.match(r"([a-z]+) *([0-9]{0,9})[\s,/;+]*", rest)
        word = match[1] if match else rest
        names = [name for name, each in CLASSES.items() if word == each.short] or [
            name for name in CLASSES if len(word) > 2 and name.startswith(word)
        ]
        if not match or len(names) != 1:
            raise Refused(
                f"“{word}” is not a core class. Write it like “fighter 4 / rogue 2”; for any other "
                "class, use the nearest one and type over what differs."
            )
        levels[names[0]] = levels.get(names[0], 0) + int(match[2] or 1)
        rest = rest[match.end() :]
    if not all(levels.values()) or sum(levels.values()) > _HIGHEST_LEVEL:
        raise Refused(f"Levels run from 1 to {_HIGHEST_LEVEL}.")
    return levels


def race_and_classes(text: str) -> tuple[str, str]:
    """Divides `dwarf fighter 3`. With no race that has traits, the first part is empty."""
    words = text.lower().split()
    for end in 2, 1:
        if _traits_of(race := " ".join(words[:end])) and words[end:]:
            return race, " ".join(words[end:])
    return "", text


def _traits_of(race: str) -> Feature | None:
    traits = read_feature(f"{race} traits").feature
    return traits if traits and traits.kind == "racial trait" else None


def _size(sheet: Sheet) -> str:
    traits = _traits_of(sheet.race)
    return "small" if traits and SMALL_RACE in traits.flags else "medium"


def read_worn(text: str) -> tuple[Piece, Piece]:
    """The armor and the shield of `+1 chainmail, heavy steel shield`."""
    if unknown := next((name for name in names_in(text) if not read_piece(name)), ""):
        raise Refused(f"“{unknown}” is no armor or shield. Use {listed(list(ARMORS), 'or')}.")
    best = {each.kind: each for each in pieces_of(text)}
    return best.get("armor", Piece()), best.get("shield", Piece())


def read_alignment(text: str) -> Alignment | None:
    """`CE`, `lawful good`, `Usually neutral evil`. None for `any`, and for no alignment at all."""
    short = text.strip().upper()
    words = re.search(
        r"\b(?:(lawful|chaotic|neutral)[ -](good|evil|neutral)"
        r"|neutral|(good|evil)|(lawful|chaotic))\b",
        re.split(r"[(;,]| or ", " ".join(text.lower().split()))[0],
    )
    if words:
        short = f"{(words[1] or words[4] or 'n')[0]}{(words[2] or words[3] or 'n')[0]}".upper()
    short = "N" if short in ("NN", "TN") else short
    alignments: tuple[Alignment, ...] = get_args(Alignment)
    return next((each for each in alignments if each == short), None)


def rested(sheet: Sheet) -> Profile:
    return at_rest(sheet)


def _save(save: Save) -> Callable[[Sheet], int | None]:
    def work_out(sheet: Sheet) -> int | None:
        base = sum(
            2 + level // 2 if save in CLASSES[each].good else level // 3
            for each, level in sheet.classes.items()
        )
        rest = save_bonus(rested(replace(sheet, fort=None, ref=None, will=None)), save)
        return base + rest.total if sheet.classes else None

    return work_out


def _hit_dice(sheet: Sheet) -> tuple[Dice, ...]:
    dice = [
        Dice(level, CLASSES[each].die, level * sheet.modifier("con"))
        for each, level in sheet.classes.items()
    ]
    tough = rested(sheet).total("hp")
    return (*(replace(each, flat=each.flat + tough) for each in dice[:1]), *dice[1:])


def _hit_points(sheet: Sheet) -> int:
    """A character's first die counts in full, and the rest as their average."""
    if not sheet.hit_dice:
        return _BLANK.hp
    halves = sum(each.count * (each.sides + 1) + 2 * each.flat for each in sheet.hit_dice)
    halves += max(0, sheet.hit_dice[0].sides - 1) if sheet.classes else 0
    return max(1, halves // 2, sum(each.count for each in sheet.hit_dice))


def _caster(sheet: Sheet) -> tuple[str, int]:
    casting = [(name, n) for name, n in sheet.classes.items() if 0 < CLASSES[name].casts_from <= n]
    return max(casting, key=lambda each: each[1], default=("", 0))


def _max_dex(sheet: Sheet) -> int | None:
    caps = (each.max_dex for each in read_worn(sheet.wears))
    return min((each for each in caps if each is not None), default=None)


def _speed(sheet: Sheet) -> int:
    hero = rested(sheet)
    feet = 20 if SIZES.index(sheet.size) < SIZES.index("medium") else 30
    feet += stack("Speed", hero.modifiers("racial speed", "land speed", "speed")).total
    slowed = sheet.armor in ("medium", "heavy") and UNBURDENED not in hero.flags
    return -(-feet * 2 // 15) * 5 if slowed else feet


def _armor_class(sheet: Sheet) -> int | None:
    if not sheet.wears:
        return None
    return standing_ac(rested(replace(sheet, ac=None))).total + read_worn(sheet.wears)[0].bonus


# In this order, because later ones use earlier ones. Each has the fields that bring it into play.
_DERIVED: dict[str, tuple[str, Callable[[Sheet], Any]]] = {
    "size": ("race", _size),
    "bab": ("classes", lambda s: sum(int(CLASSES[c].attack * n) for c, n in s.classes.items())),
    "fort": ("classes", _save("fort")),
    "ref": ("classes", _save("ref")),
    "will": ("classes", _save("will")),
    "hit_dice": ("classes", _hit_dice),
    "hp": ("classes hit_dice", _hit_points),
    "caster_class": ("classes", lambda s: _caster(s)[0]),
    "caster_level": ("classes", lambda s: _caster(s)[1]),
    "sneak_attack": ("classes", lambda s: (s.classes.get("rogue", 0) + 1) // 2),
    "armor": ("wears", lambda s: read_worn(s.wears)[0].weight),
    "shield": ("wears", lambda s: read_worn(s.wears)[1].bonus),
    "max_dex": ("wears", _max_dex),
    "other_ac": ("classes", lambda s: other_bonus(rested(s)) if s.classes else 0),
    "speed": ("classes wears race", _speed),
    "ac": ("wears", _armor_class),
}


def derivable(sheet: Sheet) -> set[str]:
    """The fields that this sheet has a race, class, armor or Hit Dice to work out from."""
    if sheet.race and not _traits_of(sheet.race):
        sheet = replace(sheet, race="")
    return {
        field
        for field, (sources, _) in _DERIVED.items()
        if any(getattr(sheet, each) for each in sources.split())
    }


def reworked(
    before: Sheet, sheet: Sheet, typed: Collection[str], cleared: Collection[str]
) -> Sheet:
    """After an edit, in which some fields were `typed` over and others `cleared` to follow again.

    A first class or armor takes over the fields that nobody has filled in, and no others.
    """
    for each in (before, sheet):
        if unknown := [name for name in each.classes if name not in CLASSES]:
            raise Refused(f"“{unknown[0]}” is not a class that this tracker knows.")
    if sheet.classes != before.classes:
        # A sheet may list what its levels gave it.
        outgrown = set(gained(before.classes))
        sheet = replace(sheet, qualities=tuple(q for q in sheet.qualities if q not in outgrown))
    following, begun = [], set() if sheet == before else derivable(sheet) - derivable(before)
    for field, (_, work_out) in _DERIVED.items():
        adopted = field in begun and getattr(sheet, field) == getattr(_BLANK, field)
        if field in cleared or (field not in typed and (adopted or field in sheet.derived)):
            following.append(field)
            sheet = replace(sheet, **{field: work_out(sheet)})
    return replace(sheet, derived=tuple(following))

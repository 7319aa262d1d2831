"""The kinds of armor and shield, and what the name of one says of it."""

import re
from functools import lru_cache
from typing import NamedTuple

from tracker.rules.creature.weapon_kinds import enhancement_in
from tracker.rules.features import FEATURES, Feature, Has, Kind, features_tagged, key_of

KEPT_IN_A_FORM = "kept in a form"
"""The flag of a property whose armor or shield still counts when it has melded."""


class Piece(NamedTuple):
    """A suit of armor or a shield."""

    bonus: int = 0
    max_dex: int | None = None
    weight: str = "none"
    """`shield` for a shield."""
    penalty: int = 0
    """On the checks that armor hinders."""
    failure: int = 0
    """The percent chance that it spoils an arcane spell."""
    name: str = ""
    """As it was written."""
    plus: int = 0
    """The enhancement that `bonus` includes."""
    properties: tuple[Has, ...] = ()
    """Each is printed as the piece's name, but for one that is not understood."""
    make: str = ""
    """Its key in ARMORS."""
    material: str = ""
    """One of `_STUFF`, where its name or its make tells."""

    @property
    def metal(self) -> bool:
        return self.material in ("steel", "mithral", "adamantine")

    @property
    def kind(self) -> str:
        return "shield" if self.weight == "shield" else "armor"


ARMORS = {
    "padded": Piece(1, 8, "light", 0, 5),
    "studded leather": Piece(3, 5, "light", -1, 15),
    "leather": Piece(2, 6, "light", 0, 10),
    "chain shirt": Piece(4, 4, "light", -2, 20),
    "hide": Piece(3, 4, "medium", -3, 20),
    "scale mail": Piece(4, 3, "medium", -4, 25),
    "chainmail": Piece(5, 2, "medium", -5, 30),
    "breastplate": Piece(5, 3, "medium", -4, 25),
    "splint mail": Piece(6, 0, "heavy", -7, 40),
    "banded mail": Piece(6, 1, "heavy", -6, 35),
    "half-plate": Piece(7, 0, "heavy", -7, 40),
    "full plate": Piece(8, 1, "heavy", -6, 35),
    "bracers": Piece(),
    "buckler": Piece(1, None, "shield", -1, 5),
    "light shield": Piece(1, None, "shield", -1, 5),
    "heavy shield": Piece(2, None, "shield", -2, 15),
    "tower shield": Piece(4, 2, "shield", -10, 50),
}
_LIGHTER = {"heavy": "medium", "medium": "light"}
_MATERIALS = r"steel|wooden|darkwood|mithral|adamantine|dragonhide|masterwork|mwk"
_STUFF = {
    "dragonhide": "dragonhide",
    "wood": "wood",
    "adamantine": "adamantine",
    "mithral": "mithral",
    "steel": "steel|chain|mail|plate",
}
"""The words that tell of each material. The first that is found counts."""
_WELL_MADE = r"masterwork|mwk|adamantine|dragonhide|\+"
_GRADES = r"improved|greater|light|moderate|medium|heavy"
_PLAIN_WORDS = rf"\b(?:{_GRADES}|of|the|armou?r|suit|barding|spiked|spikes|small|large)\b"


class ArmorProperty(Feature, kw_only=True):
    """A feature of armor or a shield, which words of its name give. Any grade is its choice."""

    kind: Kind = "property"
    mundane: bool = False
    stands_for: str = ""
    """For a named suit or shield: what it is, such as `+3 chainmail`."""
    differs: dict[str, int | str] | None = None
    """The figures of `Piece` in which it departs from that."""

    def forget_misses(self) -> None:
        super().forget_misses()
        read_piece.cache_clear()
        pieces_of.cache_clear()
        _property_keys.cache_clear()

    def tags(self) -> list[str]:
        return [*super().tags(), "of-armor", *["named-armor"] * bool(self.stands_for)]

    def known_by(self) -> list[str]:
        """Apart from any ability or weapon's property of the same name."""
        return [f"{key} armor" for key in super().known_by()]


@lru_cache(maxsize=1)
def _property_keys() -> list[str]:
    """Named suits first, then the longest."""
    keys = FEATURES.tagged("of-armor")
    return sorted(keys, key=lambda key: (not FEATURES.has_tag(key, "named-armor"), -len(key)))


def _properties(name: str) -> tuple[list[Has], str]:
    """Those in a name, and the name without them, in which a named suit is spelled out."""
    found, text = [], name.casefold().replace("’", "'").replace("-", " ")
    for key in _property_keys():
        feature = FEATURES[key] if key.removesuffix(" armor") in text else None
        if not isinstance(feature, ArmorProperty):
            continue
        words = rf"(?:({_GRADES}) )?\b{key.removesuffix(' armor')}\b"
        if match := re.search(rf"{words}(?: ?\(? ?(\d\d|{_GRADES}) ?(?:\)|$))?(?: (\d\d))?", text):
            grade = "" if feature.mundane else next(filter(None, match.groups()), "")
            found.append(Has(name, key, feature, grade))
            if feature.stands_for or not feature.mundane:
                text = text.replace(match[0], feature.stands_for)
    return found, text


@lru_cache(maxsize=1024)
def read_piece(name: str) -> Piece | None:
    """`+1 light fortification mithral breastplate`. None for what is no armor or shield."""
    found, text = _properties(name)
    plain = re.sub(_MATERIALS, "", text)
    spellings = ((each, r"\W*".join(re.sub(r"\W", "", each))) for each in ARMORS)
    kind, spelling = next((pair for pair in spellings if re.search(pair[1], plain)), ("", ""))
    if not kind:
        return None
    piece, plus = ARMORS[kind], enhancement_in(text.replace("+", " +"))
    eased = 2 if "darkwood" in text else bool(re.search(_WELL_MADE, text))
    if "mithral" in text:
        cap, weight = piece.max_dex, _LIGHTER.get(piece.weight, piece.weight)
        cap, eased = cap if cap is None else cap + 2, 3
        piece = piece._replace(max_dex=cap, weight=weight, failure=max(0, piece.failure - 10))
    if plus and (unread := key_of(re.sub(_PLAIN_WORDS, "", re.sub(spelling, "", plain)))):
        found.append(Has(unread, unread))
    piece = piece._replace(
        bonus=piece.bonus + plus,
        penalty=min(0, piece.penalty + eased),
        name=name,
        plus=plus,
        properties=tuple(found),
        make=kind,
        material=_material(text),
    )
    for has in found:
        piece = piece._replace(**getattr(has.feature, "differs", None) or {})
    return piece


def _material(text: str) -> str:
    return next((each for each, words in _STUFF.items() if re.search(words, text)), "")


def armor_names() -> list[str]:
    """The kinds and the named suits and shields, for a list to pick from."""
    named = (each.name for each in features_tagged("named-armor"))
    return [*ARMORS, *sorted(named)]


def names_in(wears: str) -> list[str]:
    parts = re.split(r"[,;&]| and | with ", wears.lower())
    return list(filter(None, map(str.strip, parts)))


@lru_cache(maxsize=1024)
def pieces_of(wears: str) -> tuple[Piece, ...]:
    """The best armor and the best shield of `+1 chainmail, heavy steel shield`."""
    pieces = sorted(filter(None, map(read_piece, names_in(wears))), key=lambda each: each.bonus)
    return tuple({each.kind: each for each in pieces}.values())


@lru_cache(maxsize=1024)
def all_worn(wears: str) -> tuple[Piece, ...]:
    """Every piece. One of an unknown make has no figures, only what its name tells."""
    return tuple(read_piece(name) or _unknown(name) for name in names_in(wears))


def _unknown(name: str) -> Piece:
    weight = "shield" if "shield" in name else "none"
    return Piece(weight=weight, name=name, plus=enhancement_in(name), material=_material(name))


def piece_of(has: Has) -> Piece:
    """The armor or shield that has a property."""
    return read_piece(has.printed) or Piece()

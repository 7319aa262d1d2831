"""What armor and shields take off skill checks."""

import re
from functools import lru_cache

_PENALTIES = {
    "studded": 1,
    "chainshirt": 2,
    "scale": 4,
    "chainmail": 5,
    "breastplate": 4,
    "splint": 7,
    "banded": 6,
    "halfplate": 7,
    "fullplate": 6,
    "buckler": 1,
    "tower": 10,
    r"light(steel|wooden)?shield": 1,
    r"heavy(steel|wooden)?shield": 2,
    "(?<!dragon)hide": 3,
}


@lru_cache(maxsize=256)
def worn_penalty(wears: str) -> int:
    """Magic armor is masterwork, and what a material takes off includes that."""
    total = 0
    for piece in re.split(r"[,;&]| and | with ", wears.lower()):
        bare = re.sub(r"mithral|darkwood|adamantine|[^a-z]", "", piece)
        penalty = next((n for name, n in _PENALTIES.items() if re.search(name, bare)), 0)
        fine = re.search(r"\+\d|masterwork|mwk|adamantine|dragonhide", piece)
        eased = 3 if "mithral" in piece else 2 if "darkwood" in piece else bool(fine)
        total += max(0, penalty - eased)
    return -total

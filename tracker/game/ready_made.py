"""A lich, a vampire and a ghost to use as they are, since the SRD gives only their templates."""

from collections.abc import Callable
from functools import cache

from msgspec.structs import replace

from tracker.game.improving import improved
from tracker.importers.bestiary import shipped
from tracker.importers.character import reworked
from tracker.model.sheet import Sheet

_LICH_SPELLS = {
    "magic missile": 3,
    "ray of enfeeblement": 1,
    "mage armor": 1,
    "shield": 1,
    "mirror image": 1,
    "scorching ray": 2,
    "see invisibility": 1,
    "web": 1,
    "dispel magic": 1,
    "fireball": 1,
    "lightning bolt": 1,
    "slow": 1,
    "vampiric touch": 1,
    "enervation": 2,
    "fear": 1,
    "ice storm": 1,
    "cone of cold": 2,
    "wall of force": 1,
    "disintegrate": 1,
}


def _wizard() -> Sheet:
    wizard = Sheet(
        type="humanoid",
        race="human",
        classes={"wizard": 11},
        challenge="11",
        scores={"str": 10, "dex": 14, "con": 10, "int": 18, "wis": 12, "cha": 13},
        feats=("Combat Casting", "Improved Initiative", "Spell Penetration", "Toughness"),
        skills={"concentration": 15, "spellcraft": 18},
        prepared=_LICH_SPELLS,
    )
    return reworked(Sheet(), wizard, (), ())


def _fighter() -> Sheet:
    return improved(shipped()["human warrior"], classes="fighter 5")


READY_MADE: dict[str, Callable[[], Sheet]] = {
    "lich": _wizard,
    "vampire": _fighter,
    "ghost": _fighter,
}
"""By template, who it was in life."""


@cache
def ready_made(template: str) -> Sheet:
    return replace(improved(READY_MADE[template](), templates=template), name=template.title())

"""The traits of the types and of the alignment subtypes, which a creature has by being one."""

from tracker.engine.fight import Fight
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.bonuses import TRAITS
from tracker.rules.creature.immunity import immune_to
from tracker.rules.creature.profile import Profile
from tracker.rules.features import Feature, Has
from tracker.rules.harm.damage import HEALED_BY_NEGATIVE
from tracker.rules.harm.saves import BODILY
from tracker.rules.space.eyes import EYES, Eyesight

_NO_ORGANS = ("poison", "sleep", "paralysis", "stun", "critical")
_LIFELESS = (*_NO_ORGANS, "mind", "disease", "death", "fatigue", "ability drain", "energy drain")

Feature(
    "Undead traits",
    "Immune to critical hits, mind effects, poison, drain and most Fortitude effects. "
    "Negative energy heals it.",
    kind="ability",
    flags=(*immune_to(*_LIFELESS, BODILY, "str damage", "dex damage"), HEALED_BY_NEGATIVE),
)
Feature(
    "Construct traits",
    "Immune to critical hits, mind effects, poison, necromancy, ability loss and most Fortitude "
    "effects.",
    kind="ability",
    flags=immune_to(*_LIFELESS, BODILY, "ability damage", "necromancy"),
)
Feature(
    "Ooze traits",
    "Immune to critical hits, flanking, mind effects, poison, paralysis, stunning and gazes.",
    kind="ability",
    flags=immune_to(*_NO_ORGANS, "mind", "flanking", "polymorph", "gaze"),
)
Feature(
    "Plant traits",
    "Immune to critical hits, mind effects, poison, paralysis, stunning and polymorphing.",
    kind="ability",
    flags=immune_to(*_NO_ORGANS, "mind", "polymorph"),
)
Feature(
    "Elemental traits",
    "Immune to critical hits, flanking, poison, sleep, paralysis and stunning.",
    kind="ability",
    flags=immune_to(*_NO_ORGANS, "flanking"),
)
Feature(
    "Dragon traits",
    "Immune to magic sleep and to paralysis.",
    kind="ability",
    flags=immune_to("sleep", "paralysis"),
)
Feature("Vermin traits", "Immune to mind effects.", kind="ability", flags=immune_to("mind"))
Feature("Mindless", "Immune to mind effects.", kind="ability", flags=immune_to("mind"))


def _aligned(has: Has, fight: Fight, attack: Attack) -> list[str]:
    return has.key.split()[:1]


for _alignment in ("good", "evil", "lawful", "chaotic"):
    Feature(
        f"{_alignment.title()} traits",
        f"Its weapons count as {_alignment} against damage reduction.",
        kind="ability",
    ).on(TRAITS, of_attacker)(_aligned)


_DARKVISION = frozenset(
    (
        "aberration",
        "construct",
        "dragon",
        "elemental",
        "magical beast",
        "monstrous humanoid",
        "outsider",
        "undead",
        "vermin",
    )
)
_LOW_LIGHT = frozenset(("animal", "construct", "dragon", "fey", "giant", "magical beast", "plant"))


@EYES.add
def _eyes_of_its_type(it: Profile) -> list[Eyesight]:
    """Some stat blocks leave these unsaid. A borrowed form gives none."""
    kind = "" if it.form else it.body.type
    return [Eyesight(dim=1 + (kind in _LOW_LIGHT), dark=60 * (kind in _DARKVISION))]

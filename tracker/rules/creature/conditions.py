"""The conditions and their numbers."""

from enum import StrEnum

from msgspec import Struct


class Flag(StrEnum):
    """What a condition or an effect forbids or takes away."""

    NO_ACTIONS = "no actions"
    MOVE_ONLY = "move only"
    RESTRICTED = "restricted"
    NO_DEX = "no dex"
    NO_THREAT = "no threat"
    NO_OPPORTUNITY_ATTACKS = "no opportunity attacks"
    IMMOBILE = "immobile"
    HAMPERED = "hampered"
    HALF_SPEED = "half speed"
    NO_RUN = "no run"
    NO_CHARGE = "no charge"
    DROPS_ITEMS = "drops items"
    SEES_INVISIBLE = "sees invisible"
    TEMPORARY = "temporary hit points"
    """Its effect's `amount` is a pool of them."""
    READIED = "readied"
    SKIPS_TURN = "skips turn"
    HOLDS_TURN = "holds turn"
    """An action kept for later or under way, which giving up the next turn loses."""


FREE_MOVEMENT = "freedom of movement"
"""The flag of a creature that no spell slows or holds, and that wins free of any grapple."""
GASEOUS = "gaseous"
ETHEREAL = "ethereal"


class Condition(Struct, frozen=True):
    help: str
    modifiers: tuple[tuple[str, int], ...] = ()
    flags: tuple[Flag, ...] = ()
    implies: tuple[str, ...] = ()
    cumulative: bool = False
    """Each time it is inflicted, its modifiers count once more."""
    rounds: int | None = None
    """How long it lasts when the GM does not say."""


def _rolls(penalty: int) -> tuple[tuple[str, int], ...]:
    return ("attack", penalty), ("saves", penalty), ("checks", penalty)


_SLOWED = Flag.NO_RUN, Flag.NO_CHARGE

CONDITIONS: dict[str, Condition] = {
    "blinded": Condition(
        "−2 AC, no Dexterity bonus, half speed, and its attacks miss half the time.",
        (("ac", -2), ("search", -4), ("physical skills", -4)),
        (Flag.NO_DEX, Flag.HAMPERED, *_SLOWED),
    ),
    "blown away": Condition(
        "Prone. Roll it 1d4×10 ft, for 1d4 nonlethal damage each 10 ft.", implies=("prone",)
    ),
    "checked": Condition("Cannot advance against the wind.", flags=(Flag.IMMOBILE,)),
    "confused": Condition("Rolls d% each turn for what it does."),
    "cowering": Condition(
        "No actions, −2 AC, no Dexterity bonus.", (("ac", -2),), (Flag.NO_ACTIONS, Flag.NO_DEX)
    ),
    "dazed": Condition("No actions.", flags=(Flag.NO_ACTIONS,)),
    "dazzled": Condition("−1 on attacks.", (("attack", -1), ("search", -1), ("spot", -1))),
    "dead": Condition("Takes no more turns.", implies=("helpless",)),
    "deafened": Condition(
        "−4 initiative; spoken spells fail one time in five.", (("initiative", -4),)
    ),
    "disabled": Condition(
        "One standard or move action at half speed; a standard action costs 1 hit point.",
        flags=(Flag.RESTRICTED, Flag.HALF_SPEED),
    ),
    "dying": Condition(
        "Each turn it stabilises on 10% or loses 1 hit point.", implies=("unconscious",)
    ),
    "energy drained": Condition(
        "Each negative level is −1 on attacks, saves and checks, and −5 hit points.",
        (*_rolls(-1), ("hp", -5)),
        cumulative=True,
    ),
    "entangled": Condition(
        "Half speed, no running or charging, −2 on attacks, −4 Dexterity.",
        (("attack", -2), ("dex", -4)),
        (Flag.HALF_SPEED, *_SLOWED),
    ),
    "exhausted": Condition(
        "Half speed, no running or charging, −6 Strength and Dexterity.",
        (("str", -6), ("dex", -6)),
        (Flag.HALF_SPEED, *_SLOWED),
    ),
    "fascinated": Condition(
        "No actions, −4 to notice things.", (("spot", -4), ("listen", -4)), (Flag.NO_ACTIONS,)
    ),
    "fatigued": Condition(
        "No running or charging, −2 Strength and Dexterity. Twice makes it exhausted.",
        (("str", -2), ("dex", -2)),
        _SLOWED,
    ),
    "flat-footed": Condition("No Dexterity bonus, actions of opportunity or immediate action."),
    "frightened": Condition("Shaken, and flees.", implies=("shaken",)),
    "grappling": Condition(
        "Threatens nothing; no Dexterity bonus against outsiders.",
        flags=(Flag.NO_THREAT, Flag.IMMOBILE),
    ),
    "helpless": Condition(
        "Dexterity 0, and −4 AC in melee.", (("melee ac", -4),), (Flag.NO_ACTIONS, Flag.NO_DEX)
    ),
    "incorporeal": Condition("Ignores mundane attacks, and half of magical ones."),
    "invisible": Condition(
        "+2 on attacks, which deny Dexterity; attacks on it miss half the time."
    ),
    "kneeling": Condition("−2 AC in melee, +2 at range.", (("melee ac", -2), ("ranged ac", 2))),
    "knocked down": Condition("Prone.", implies=("prone",)),
    "nauseated": Condition(
        "One move action a turn and nothing else.", flags=(Flag.MOVE_ONLY, Flag.RESTRICTED)
    ),
    "panicked": Condition(
        "Shaken, drops what it holds, and flees.", flags=(Flag.DROPS_ITEMS,), implies=("shaken",)
    ),
    "paralyzed": Condition("Helpless, with Strength and Dexterity 0.", implies=("helpless",)),
    "petrified": Condition("Helpless.", implies=("helpless",)),
    "pinned": Condition(
        "Held still. Against outsiders, Dexterity 0 and −4 AC in melee.", implies=("grappling",)
    ),
    "prone": Condition(
        "−4 on melee attacks; −4 AC in melee, +4 at range.",
        (("melee attack", -4), ("melee ac", -4), ("ranged ac", 4)),
    ),
    "shaken": Condition("−2 on attacks, saves and checks. More fear makes it worse.", _rolls(-2)),
    "sickened": Condition(
        "−2 on attacks, weapon damage, saves and checks.", (*_rolls(-2), ("damage", -2))
    ),
    "sitting": Condition("−2 AC in melee, +2 at range.", (("melee ac", -2), ("ranged ac", 2))),
    "stable": Condition("Below 0 hit points, but no longer losing them."),
    "staggered": Condition("One standard or move action a turn.", flags=(Flag.RESTRICTED,)),
    "stunned": Condition(
        "No actions, −2 AC, no Dexterity bonus, and it drops what it holds.",
        (("ac", -2),),
        (Flag.NO_ACTIONS, Flag.NO_DEX, Flag.DROPS_ITEMS),
    ),
    "turned": Condition("Flees for 10 rounds, or cowers where it cannot.", rounds=10),
    "unconscious": Condition("Helpless.", implies=("helpless",)),
}

FEAR = ("shaken", "frightened", "panicked")


def with_implied(names: list[str]) -> list[str]:
    """The conditions, then those that they bring with them."""
    found = list(dict.fromkeys(names))
    for name in found:
        found += [each for each in CONDITIONS[name].implies if each not in found]
    return found

"""What a creature's build gives or denies it."""

from tracker.rules.attacks.opposed_rolls import STABILITY
from tracker.rules.creature.effects import bonus
from tracker.rules.features import Feature
from tracker.rules.turns.economy import SINGLE_ACTIONS

for _name, _also in (("Stability", ()), ("Four legs", ("many legs",))):
    Feature(
        _name,
        "+4 against a bull rush, an overrun or a trip while it stands on the ground.",
        kind="ability",
        also=_also,
        modifiers=lambda _: [bonus(STABILITY, 4, "stability")],
    )

Feature(
    "Single actions only",
    "One standard or move action a turn.",
    kind="ability",
    flags=(SINGLE_ACTIONS,),
)

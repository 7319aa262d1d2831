"""Ways of seeing what ordinary eyes cannot."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.rules.creature.conditions import Flag
from tracker.rules.features import Feature, Has
from tracker.rules.space.perception import SENSES, Hiding, Look, Sense, of_viewer

_USUAL_DARKVISION, _TRUE_SEEING = 60, 120

DARKVISION = Feature("Darkvision", "Sees with no light, as far as its range.", kind="ability")
SEE_INVISIBILITY = Feature(
    "See invisibility", "Sees the invisible.", kind="ability", flags=(Flag.SEES_INVISIBLE,)
)
TRUE_SEEING = Feature(
    "True seeing",
    "Within 120 feet, sees through darkness, invisibility and illusions.",
    kind="ability",
)


@DARKVISION.on(SENSES, of_viewer)
def _darkvision(has: Has, fight: Fight, look: Look) -> Iterator[Sense]:
    if look.feet <= (has.amount or _USUAL_DARKVISION):
        yield Sense(has.title, (Hiding.DARKNESS,))


@TRUE_SEEING.on(SENSES, of_viewer)
def _true_seeing(has: Has, fight: Fight, look: Look) -> Iterator[Sense]:
    if look.feet <= _TRUE_SEEING:
        unseen = Hiding.DARKNESS, Hiding.MAGICAL_DARKNESS, Hiding.INVISIBILITY, Hiding.ILLUSION
        yield Sense(has.title, unseen)

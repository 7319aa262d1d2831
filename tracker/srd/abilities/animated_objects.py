"""What an animated object has by its stuff and its shape."""

from tracker.engine.fight import Fight
from tracker.model.record import Id
from tracker.rules.creature.profile import own, profile
from tracker.rules.features import Has
from tracker.rules.harm.damage import INCOMING, Blow, Defence
from tracker.rules.turns.economy import ACTED, Cost, Deed, of_actor
from tracker.rules.vocabulary.lasting import Lasting
from tracker.srd.abilities.kit.blows import in_its_grip
from tracker.srd.abilities.kit.declaring import ability
from tracker.srd.abilities.kit.steps import Printed
from tracker.srd.special_attacks.grapple.holds import GRAPPLE

HARDNESS = ability(
    "Hardness", "Comes off each blow, of any kind. Adamantine ignores a hardness under 20."
)
BLINDFOLD = ability("Blindfold", "A foe that it beats in a grapple is blind until it is free.")
_ADAMANTINE = 20

HOODED = Lasting("blindfolded", "blinded", holds=in_its_grip)


@HARDNESS.on(INCOMING, own, Defence.REDUCTION)
def _glance_off(has: Has, fight: Fight, id: Id, blow: Blow) -> None:
    soft = has.amount < _ADAMANTINE
    blow.stop(has.amount, has.printed, lambda part: not (soft and "adamantine" in part.traits))


@BLINDFOLD.on(ACTED, of_actor)
def _wrap_its_head(has: Has, fight: Fight, deed: Deed, cost: Cost) -> None:
    held = (profile(fight, link.target) for link in GRAPPLE.made_by(fight, deed.actor))
    if fresh := [each.id for each in held if not HOODED.effects_on(each)]:
        HOODED.apply(Printed(has).impact(fight, profile(fight, deed.actor)), fresh)

"""Mirror image: figments that draw attacks and spells, and vanish when struck."""

from functools import partial

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.hook import joined
from tracker.engine.rolling import Ask
from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.sheet import SIZE_MODIFIER
from tracker.rules.attacks.attack import Attack, of_target
from tracker.rules.attacks.resolve import DECOYS, Decoy
from tracker.rules.casting.delivery import INTERCEPTS, singles_out
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.stacking import stack
from tracker.rules.features import Has
from tracker.rules.space.perception import SENSES, Hiding, Look, sees
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Lasting, use_up

_MOST = 8


def _capped(impact: Impact, it: Profile, effect: Effect) -> Effect:
    count = min(effect.amount, _MOST)
    impact.fight.log("Images of {} appear: {}.", it.creature, count)
    return replace(effect, amount=count)


IMAGES = Lasting("mirror image", amount="1d4 + 1/3 levels", shape=_capped)
Entry("mirror image", IMAGES)


def _is_fooled(fight: Fight, images: Effect, attacker: Id) -> bool:
    """One who can see, and not through illusions, picks at random. A 1 is the real creature."""
    viewer, it = profile(fight, attacker), profile(fight, images.on)
    senses = joined(SENSES(fight, Look(viewer, it, it.space)))
    undeceived = any(Hiding.ILLUSION in each.pierces for each in senses)
    if undeceived or it.is_("invisible") or not sees(fight, viewer, it):
        return False
    return fight.roll(Ask(attacker, "which image", Dice(1, images.amount + 1))).total > 1


def _destroy_one(fight: Fight, images: Effect) -> None:
    fight.log("An image of {} vanishes: {} left.", fight.creature(images.on), images.amount - 1)
    use_up(fight, images)


@IMAGES.on(DECOYS, of_target)
def _draw_an_attack(has: Has, fight: Fight, attack: Attack) -> Decoy | None:
    if not has.effect or not _is_fooled(fight, has.effect, attack.attacker):
        return None
    it = profile(fight, attack.target)
    terms = [Modifier(10, "base"), Modifier(SIZE_MODIFIER[it.size], "size"), it.ability_term("dex")]
    return Decoy("an image", stack("AC", terms), partial(_destroy_one, fight, has.effect))


@IMAGES.on(INTERCEPTS, own)
def _draw_a_spell(has: Has, fight: Fight, id: Id, impact: Impact) -> str:
    """For a foe's spell that names its target and makes no attack roll."""
    if not (has.effect and singles_out(impact) and impact.is_foe(profile(fight, id))):
        return ""
    if not _is_fooled(fight, has.effect, impact.roller):
        return ""
    if impact.origin.spell.damage:
        _destroy_one(fight, has.effect)
    return "the spell finds an image"

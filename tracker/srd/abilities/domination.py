"""Monsters that enslave, dominate or possess."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.effect import Effect, flagged
from tracker.model.record import Id
from tracker.rules.casting.usables import Usable, Use
from tracker.rules.creature.ability_figures import figures_of
from tracker.rules.creature.effects import end_openly
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.sides import SWAYED
from tracker.rules.features import Has
from tracker.rules.harm.damage import DIED
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import UNDISPELLABLE
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import Do, Forecast, If
from tracker.rules.vocabulary.wounds import CURSE
from tracker.srd.abilities.kit.blows import fits
from tracker.srd.abilities.kit.declaring import power, supernatural
from tracker.srd.abilities.kit.exposure import PROOF, unproven
from tracker.srd.abilities.kit.steps import AsSpell, LikeSpell, Printed

ENSLAVE = supernatural(
    "Enslave",
    "Dominates a living creature that fails a Will save, until it dies or remove curse is cast.",
    "dc",
    "range",
)
DOMINATE_MONSTER = supernatural(
    "Dominate monster", "As the spell, within a size and a number. One save lasts a day.", "dc"
)
MALEVOLENCE = supernatural(
    "Malevolence",
    "A neighbour saves or is possessed. One save lasts a day.",
    "dc",
    left="The ghost vanishes into its host, and uses its own base attack and saves there.",
)


@power(ENSLAVE)
def _enslave(has: Has, it: Profile) -> Usable:
    def as_a_curse(impact: Impact, slave: Profile) -> None:
        for effect in slave.effects:
            if effect.source == it.id and SWAYED in effect.flags:
                impact.fight.put(replace(effect, flags=(*effect.flags, CURSE, UNDISPELLABLE)))

    dominate = LikeSpell("dominate monster", range=f"{figures_of(has).range} ft")
    does = Printed(has, dominate, Do(as_a_curse, Forecast()))
    return Usable(does, aimed="creature", feet=figures_of(has).range, hostile=True)


@ENSLAVE.on(DIED, own)
def _slaves_go_free(has: Has, fight: Fight, id: Id) -> None:
    for effect in fight.filed(Effect, flagged(SWAYED)):
        if effect.source == id:
            end_openly(fight, effect)


@power(DOMINATE_MONSTER)
def _dominate(has: Has, it: Profile) -> Usable:
    figures = figures_of(has)

    def too_much(fight: Fight, use: Use) -> Iterator[str]:
        thralls = {e.on for e in fight.all(Effect) if (e.source, e.name) == (it.id, has.key)}
        if figures.times and len(thralls) >= figures.times:
            yield f"{it} can hold only {figures.times} at a time."
        if figures.up_to and not fits(it, other := profile(fight, use.targets[0]), figures.up_to):
            yield f"{other} is too large."

    thrall = Save(AsSpell("dominate monster", "1 day/level"), made=PROOF)
    does = Printed(has, If(unproven, thrall), traits="mind-affecting, compulsion")
    feet = 25 + (figures.caster_level or it.hit_dice) // 2 * 5
    return Usable(does, aimed="creature", feet=feet, hostile=True, hindrances=too_much)


@power(MALEVOLENCE)
def _possess(has: Has, it: Profile) -> Usable:
    host = AsSpell("magic jar", f"{max(10, it.hit_dice)} hours")
    does = Printed(has, If(unproven, Save(host, made=PROOF, against=("possession",))))
    return Usable(does, aimed="creature", feet=5, hostile=True)

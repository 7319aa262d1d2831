"""A mimic's glue, which holds foes and their weapons."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack, of_attacker, of_target
from tracker.rules.attacks.resolve import STRUCK, AttackOutcome
from tracker.rules.casting.usables import Usable, Use
from tracker.rules.creature.effects import add_effect, effects_named, end_openly
from tracker.rules.creature.holders import holders
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.weapons import UNUSABLE, is_held
from tracker.rules.features import Has
from tracker.rules.harm.saves import resists
from tracker.rules.turns.economy import FORBIDS, Cost, Deed
from tracker.rules.vocabulary.lasting import Lasting
from tracker.srd.abilities.kit.blows import is_bodily, of_its_holders
from tracker.srd.abilities.kit.declaring import ability, power
from tracker.srd.abilities.kit.steps import STRUGGLE, Printed, its_maker_lives, peril_from
from tracker.srd.special_attacks.grapple.holds import GRAPPLE, draw_in, partners, take_hold

ADHESIVE = ability(
    "Adhesive",
    "Its slam holds a foe, who cannot escape while it lives. A weapon that hits it sticks, on a "
    "failed Reflex save, until its wielder uses `escape`. "
    "`dissolve glue` is for strong alcohol too.",
    "dc",
)


_UNGLUED = "glue dissolved"


def _is_sticky(fight: Fight, id: Id) -> bool:
    return bool(profile(fight, id).having(ADHESIVE)) and not effects_named(fight, id, _UNGLUED)


@power(ADHESIVE, Cost.FREE)
def _dissolve_glue(has: Has, it: Profile) -> Iterator[Usable]:
    def dissolve(fight: Fight, use: Use) -> None:
        add_effect(fight, Effect(on=it.id, name=_UNGLUED))
        for _, stuck in holders(fight, STUCK_FAST.feature):
            if stuck.effect and stuck.effect.source == it.id:
                end_openly(fight, stuck.effect)

    if all(each.name != _UNGLUED for each in it.effects):
        yield Usable(dissolve, name="dissolve glue")


STUCK_FAST = Lasting("weapon stuck", escape=STRUGGLE, holds=its_maker_lives)


@ADHESIVE.on(STRUCK, of_attacker)
def _glue(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    id, prey = attack.attacker, profile(fight, attack.target)
    if (
        _is_sticky(fight, id)
        and is_bodily(attack)
        and prey.id not in partners(fight, id)
        and not prey.is_("unconscious")
    ):
        draw_in(fight, prey.id, id)
        take_hold(fight, id, prey.id)


@ADHESIVE.on(FORBIDS, of_its_holders)
def _no_escape(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    holds = GRAPPLE.made_on(fight, deed.actor)
    if deed.verb == "escape" and any(_is_sticky(fight, link.source) for link in holds):
        yield f"{fight.creature(deed.actor)} is glued fast."


@ADHESIVE.on(STRUCK, of_target)
def _keep_the_weapon(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    it, id = profile(fight, attack.target), attack.attacker
    in_hand = is_held(attack.weapon) and not (attack.weapon.ranged or it.dead)
    if in_hand and _is_sticky(fight, it.id) and not resists(fight, id, peril_from(fight, it, has)):
        STUCK_FAST.apply(Printed(has).impact(fight, it), [id])
        for effect in STUCK_FAST.effects_on(profile(fight, id))[-1:]:
            fight.put(replace(effect, note=attack.weapon.name))


@STUCK_FAST.on(UNUSABLE, own)
def _stuck(has: Has, fight: Fight, id: Id, weapon: str) -> str:
    return "stuck fast" if has.effect and has.effect.note == weapon else ""

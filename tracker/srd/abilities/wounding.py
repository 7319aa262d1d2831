"""Wounds that bleed, fester, hold a quill or will not heal."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.action import Ally
from tracker.engine.fight import Fight
from tracker.engine.hook import Phase
from tracker.engine.rolling import Ask
from tracker.errors import Refused
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.dice import Dice
from tracker.model.effect import Effect
from tracker.model.encounter import Turn
from tracker.model.record import Id
from tracker.model.spell import Origin
from tracker.model.weapon import Rider
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.resolve import STRUCK, AttackOutcome
from tracker.rules.attacks.riders import on_hit, rolled
from tracker.rules.casting.delivery import WARDS
from tracker.rules.creature.ability_figures import figures_of
from tracker.rules.creature.checks import log_outcome, meets, skill_check
from tracker.rules.creature.effects import add_effect, bonus, end_openly
from tracker.rules.creature.holders import holders
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.creature.weapon_kinds import is_one_of
from tracker.rules.features import Has
from tracker.rules.harm.damage import (
    HEALED,
    PREVENTS_HEALING,
    Damage,
    announce_state,
    deal,
    lose_hit_point,
)
from tracker.rules.harm.saves import resists
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import ACTED, Cost, Deed, of_actor, spend, turn_of
from tracker.rules.vocabulary import wounds
from tracker.rules.vocabulary.afflictions import DELAYS_POISON
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Escape, Lasting, impact_of
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, Do, If
from tracker.srd.abilities.disease import ROT
from tracker.srd.abilities.kit.declaring import ability, supernatural
from tracker.srd.abilities.kit.steps import Printed, hit_brings, peril_from
from tracker.srd.abilities.poison import POISON, STOPS_HEALING

WOUNDING = ability(
    "Wounding", "Its wounds bleed 1 hit point a round, until healing, or a Heal check by `escape`."
)
INFERNAL_WOUND = supernatural(
    "Infernal wound", "The wound bleeds 2 a round until it is tended or magically healed.", "dc"
)
QUILLS = ability(
    "Quills", "A quill that hits may lodge, for −1 on attacks, saves and checks.", "dc"
)
CURSED_WOUND = ability(
    "Cursed wound", "Its wounds heal only by a spell whose caster level check meets the DC.", "dc"
)
_BLEEDING, _STANCH_DC = "bleeding", 10
_ROT_DC = 20
_QUILL_DC = 20
_CURSED = "cursed wounds"


def _stanched(impact: Impact, it: Profile, artist: bool) -> bool:
    return skill_check(impact.fight, it.id, "heal", difficulty(_STANCH_DC))


BLEEDING = Lasting(_BLEEDING, escape=Escape(cost=Cost.STANDARD, attempt=_stanched))


@on_hit(WOUNDING, needs_wound=True)
def _open_a_wound(fight: Fight, attack: Attack, rider: Rider) -> None:
    foe = profile(fight, attack.target)
    if not (foe.lifeless or BLEEDING.effects_on(foe) or immunity(foe, _BLEEDING)):
        BLEEDING.apply(Impact(fight, Origin.named(rider.name)), [foe.id])


@BLEEDING.each_round
def _bleed(has: Has, fight: Fight, id: Id) -> None:
    lose_hit_point(fight, id, "from its wounds")


@BLEEDING.on(HEALED, own)
def _closed(has: Has, fight: Fight, id: Id, by: str) -> None:
    if has.effect:
        end_openly(fight, has.effect)


OPEN_WOUND = Lasting("infernal wound", amount=1)


def _bleeds(impact: Impact, it: Profile) -> bool:
    return not (it.lifeless or immunity(it, _BLEEDING))


hit_brings(INFERNAL_WOUND, lambda _: If(_bleeds, OPEN_WOUND), needs_wound=True)


@OPEN_WOUND.each_round
def _bleed_on(has: Has, fight: Fight, id: Id) -> None:
    fight.log("{}’s wound bleeds.", fight.creature(id))
    deal(fight, id, [Damage(2)])


@OPEN_WOUND.on(HEALED, own)
def _closes(has: Has, fight: Fight, id: Id, by: str) -> None:
    if has.effect and by == "positive":
        end_openly(fight, has.effect)


@WARDS.add
def _resists_healing(fight: Fight, id: Id, impact: Impact) -> str:
    """A spell of healing needs a caster level check."""
    if "healing" not in impact.traits.words:
        return ""
    it = profile(fight, id)
    dcs = [each.origin.dc.total for each in OPEN_WOUND.effects_on(it) if each.origin]
    dcs += [_ROT_DC for each in it.effects if each.name == ROT.name]
    if not dcs:
        return ""
    check = Ask(impact.roller, "caster level check", Dice(1, 20, impact.origin.caster_level))
    return "its affliction resists healing" * (fight.roll(check).total < max(dcs))


LODGED = Lasting("lodged quill")


def _lodge(impact: Impact, it: Profile) -> None:
    penalties = tuple(bonus(stat, -1) for stat in ("attack", "saves", "checks"))
    name = f"lodged quill {len(LODGED.effects_on(it)) + 1}"
    add_effect(
        impact.fight, Effect(on=it.id, name=name, modifiers=penalties, features=LODGED.features())
    )
    impact.fight.log("A quill lodges in {}.", it.creature)


@QUILLS.on(STRUCK, of_attacker)
def _break_off(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    if is_one_of(attack.weapon.name, ["quill"]):
        does = Printed(has, Save(Do(_lodge, HARMS)), save="Reflex negates")
        does.befall(fight, profile(fight, attack.attacker), [attack.target])


def _tendable(it: Profile) -> list[Effect]:
    return [*OPEN_WOUND.effects_on(it), *LODGED.effects_on(it)[-1:]]


class Tend(Deed, frozen=True, kw_only=True):
    """Close an infernal wound with a Heal check, or else draw a lodged quill.

    A quill comes out anyway, but for 1d6 damage unless a DC 20 check is made.
    """

    verb = "tend"
    title = "Tend a wound or a quill"
    menu = "Maneuver"
    cost = Cost.STANDARD

    target: Ally

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return any(holders(fight, each.feature) for each in (OPEN_WOUND, LODGED))

    def hindrances(self, fight: Fight) -> Iterator[str]:
        it, patient = profile(fight, self.actor), profile(fight, self.target)
        if not _tendable(patient):
            raise Refused(f"{patient} has no infernal wound and no quill.")
        if it.id != patient.id and distance(it, patient) > max(5, it.reach):
            yield f"{patient} is out of reach."

    def carry_out(self, fight: Fight) -> None:
        for effect in _tendable(profile(fight, self.target))[:1]:
            dc = effect.origin.dc if effect.origin else difficulty(_QUILL_DC)
            made = skill_check(fight, self.actor, "heal", dc)
            if made or not effect.origin:
                end_openly(fight, effect)
            if not (made or effect.origin):
                deal(fight, self.target, [Damage(rolled(fight, "", "quill", Dice(1, 6)))])


CURSED = Lasting(_CURSED)


@on_hit(CURSED_WOUND, needs_wound=True)
def _curse(fight: Fight, attack: Attack, rider: Rider) -> None:
    it, foe = profile(fight, attack.attacker), profile(fight, attack.target)
    has = it.having(CURSED_WOUND)
    if has and not (CURSED.effects_on(foe) or immunity(foe, "bleeding")):
        CURSED.apply(Printed(has).impact(fight, it), [foe.id])


@CURSED.on(PREVENTS_HEALING, own)
def _will_not_close(has: Has, fight: Fight, id: Id, by: str) -> str:
    """The healer is whoever's turn it is."""
    healer = fight.one(Turn).of or id
    if by == "positive" and has.effect:
        level = Breakdown("Caster level", (Modifier(profile(fight, healer).caster_level, "level"),))
        dc = impact_of(fight, has.effect).origin.dc
        result = fight.roll(
            Ask(healer, "caster level check", bonus=lambda: level, against=lambda: dc)
        )
        log_outcome(fight, result, meets(result))
        if meets(result):
            return ""
    return "its wounds are cursed"


@CURSED.on(HEALED, own)
def _made_whole(has: Has, fight: Fight, id: Id, by: str) -> None:
    it = profile(fight, id)
    if has.effect and it.creature.hp >= it.max_hp:
        end_openly(fight, has.effect)


FESTERING = Lasting("festering bite")


@POISON.on(STRUCK, of_attacker)
def _fester(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    venomous = any(rider.name == has.key for rider in attack.weapon.riders)
    if not (venomous and outcome.damage and STOPS_HEALING in figures_of(has).words):
        return
    peril = peril_from(fight, profile(fight, attack.attacker), has, against=(wounds.POISON,))
    if not resists(fight, attack.target, peril):
        earlier = FESTERING.effects_on(profile(fight, attack.target))
        for each in earlier:
            fight.remove(each.id)
        amount = outcome.damage + sum(each.amount for each in earlier)
        wound = Effect(on=attack.target, name=FESTERING.name, features=FESTERING.features())
        add_effect(fight, replace(wound, amount=amount, flags=(wounds.POISON,)))


@FESTERING.on(HEALED, own)
def _reopens(has: Has, fight: Fight, id: Id, by: str) -> None:
    """What the GM heals, or magic while the poison is delayed, stays healed."""
    it = profile(fight, id)
    missing = it.max_hp - it.creature.hp
    if not has.effect or missing >= has.effect.amount:
        return
    if not by or (by == "positive" and DELAYS_POISON in it.flags):
        fight.write(has.effect.id, replace(has.effect, amount=missing) if missing else None)
    else:
        fight.update(id, hp=it.max_hp - has.effect.amount)
        fight.log("{}’s bite opens again.", it.creature)
        announce_state(fight, it)


@QUILLS.on(ACTED, of_actor, Phase.EARLY)
def _thrash(has: Has, fight: Fight, deed: Deed, cost: Cost) -> None:
    """The quills that follow its bite in a full attack are 1d4."""
    swings = turn_of(fight, deed.actor).swings or ()
    bit = cost is Cost.ATTACK and turn_of(fight, deed.actor).attacks == 1
    if bit and len(swings) > 1 and all(is_one_of(each.weapon, ["quill"]) for each in swings):
        spend(fight, deed.actor, swings=swings[:1] * rolled(fight, "", "quills", Dice(1, 4)))


ONLY_WITH = OPEN_WOUND.feature, LODGED.feature, ROT.name

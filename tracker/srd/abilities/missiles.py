"""Volleys of spikes, thrown rocks and a pixie's arrows."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.rolling import Result
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect
from tracker.model.weapon import Swing, Weapon
from tracker.rules.attacks.attack import Attack, of_attacker, of_target
from tracker.rules.attacks.base_actions import AttackDeed
from tracker.rules.attacks.bonuses import WAIVES, dex_denied
from tracker.rules.attacks.does import Does
from tracker.rules.attacks.full_attack import give_swings
from tracker.rules.attacks.opposed_rolls import plain_attack
from tracker.rules.attacks.resolve import DEFLECTS, RESOLVED, AttackOutcome, strike
from tracker.rules.casting.usables import Usable, Use
from tracker.rules.creature.ability_figures import figures_of, lacks_figures
from tracker.rules.creature.effects import add_effect, effects_named, until_next_turn
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.creature.weapon_kinds import is_one_of
from tracker.rules.features import Has
from tracker.rules.harm.saves import Peril, resists
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import FORBIDS, Deed, of_actor, turn_of
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import Forecast
from tracker.srd.abilities.kit.declaring import ability, power
from tracker.srd.abilities.kit.steps import Acts, AsSpell, Printed

SPIKES = ability(
    "Spikes", "Looses a volley as a standard action, with no penalty for range.", "times", "range"
)
ROCK_CATCHING = ability(
    "Rock catching", "Once a round, a Reflex save catches a rock that would hit it, if it is ready."
)
SPECIAL_ARROWS = ability(
    "Special arrows", "An arrow that does no damage, but brings sleep or erases memory.", "dc"
)
_SPREAD = 30
ability("Rock throwing", "Its rocks are among its attacks, with their +1.", standing="included")


def _is_a_spike(fight: Fight, deed: Deed) -> bool:
    return isinstance(deed, AttackDeed) and is_one_of(deed.planned(fight).weapon.name, ["spike"])


@SPIKES.on(FORBIDS, of_actor)
def _limits_of_a_volley(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    if lacks_figures(has) or not (isinstance(deed, AttackDeed) and _is_a_spike(fight, deed)):
        return
    it, foe, figures = profile(fight, deed.actor), profile(fight, deed.target), figures_of(has)
    turn = turn_of(fight, it.id)
    if distance(it, foe) > figures.range:
        yield f"{it}’s spikes carry {figures.range} ft."
    if has.per_day and not turn.attacks and it.creature.used.count(has.key) >= has.per_day:
        yield f"{it} has no spikes left today."
    others = (profile(fight, id) for _, id in turn.hits if fight.exists(id))
    if any(distance(foe, other) > _SPREAD for other in others):
        yield f"A volley’s targets must be within {_SPREAD} ft of each other."


@SPIKES.on(RESOLVED, of_attacker)
def _the_rest_of_the_volley(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    id, spike, turn = attack.attacker, attack.weapon, turn_of(fight, attack.attacker)
    if is_one_of(spike.name, ["spike"]) and turn.attacks == 1 and not turn.swings_paid:
        give_swings(fight, id, (Swing(spike.name, spike.bonus),) * (figures_of(has).times - 1))
        fight.update(id, used=(*fight.creature(id).used, has.key))


@SPIKES.on(WAIVES, of_attacker)
def _no_increments(has: Has, fight: Fight, attack: Attack, hindrance: str) -> str:
    return has.title if hindrance == "range" and is_one_of(attack.weapon.name, ["spike"]) else ""


@power(SPIKES)
def _volley(has: Has, it: Profile) -> Iterator[Usable]:
    figures = figures_of(has)

    def loose(spike: Weapon, impact: Impact, it: Profile) -> None:
        fight = impact.fight
        for id in islice(cycle(impact.aim.targets), figures.times):
            if fight.exists(id) and not profile(fight, id).dead:
                strike(fight, plain_attack(it.id, id, spike))

    for spike in (each for each in it.weapons if is_one_of(each.name, ["spike"])):
        each_hit = spike.damage.average if spike.damage else 0
        does = Does(Acts(partial(loose, spike), Forecast(damage=each_hit * figures.times / 2)))
        yield Usable(does, aimed="creatures", feet=figures.range, hostile=True, provokes=True)


@ROCK_CATCHING.on(DEFLECTS, of_target)
def _catch(has: Has, fight: Fight, attack: Attack, result: Result) -> str:
    """A Large thrower's rock is DC 15, and each size more is 5 more."""
    it, thrower = profile(fight, attack.target), profile(fight, attack.attacker)
    ready = not (it.unable or dex_denied(fight, attack) or effects_named(fight, it.id, has.key))
    if not (ready and is_one_of(attack.weapon.name, ["rock"])):
        return ""
    add_effect(fight, Effect(on=it.id, name=has.key, quiet=True, until=until_next_turn(it.id)))
    dc = difficulty(10 + 5 * min(3, max(1, thrower.size_rank)) + attack.weapon.enhancement)
    peril = Peril("a rock", "ref", dc, modifiers=(Modifier(has.amount, has.title),))
    return "it is caught" if resists(fight, it.id, peril) else ""


@power(SPECIAL_ARROWS)
def _special_arrow(has: Has, it: Profile) -> list[Usable]:
    bows = [each for each in it.weapons if each.ranged]
    effects = {
        "sleep": Save(AsSpell("sleep", "8 minutes"), save="Fortitude negates", against=("sleep",)),
        "memory loss": Save(Gives(name="memory loss"), save="Will negates"),
    }

    def shoot(fight: Fight, use: Use) -> None:
        bow = bows[0]
        attack = Attack(it.id, use.targets[0], replace(bow, damage=None), bow.bonus)
        if strike(fight, attack).hit:
            does = Printed(has, effects[use.choice], traits="mind-affecting")
            does.befall(fight, profile(fight, it.id), [attack.target])

    return [Usable(shoot, aimed="creature", choices=(*effects,), hostile=True)] if bows else []

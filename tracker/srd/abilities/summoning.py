"""Abilities that bring more creatures: summoning, and the spawn of the undead."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec import structs

from tracker.engine.fight import Fight
from tracker.model.effect import Effect
from tracker.model.spell import Origin
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.resolve import RESOLVED, AttackOutcome
from tracker.rules.casting.summoning import CANNOT_CONJURE, Summon, shipped_sheet
from tracker.rules.casting.usables import Usable, Use
from tracker.rules.creature.ability_figures import ROUNDS_IN, SummonChance, figures_of
from tracker.rules.creature.checks import percentile
from tracker.rules.creature.effects import RAN_OUT, add_effect, after_rounds, effects_named
from tracker.rules.creature.named import creature_named
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.features import Feature, Has
from tracker.rules.turns.arrivals import Arrival
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.steps import HELPS
from tracker.rules.vocabulary.who import type_of
from tracker.srd.abilities.kit.declaring import ability, leaves, power, supernatural
from tracker.srd.abilities.kit.steps import Acts, Printed, printed_in

SUMMON = supernatural(
    "Summon",
    "Has its printed chance to bring allies, who stay for an hour and cannot summon.",
    "calls",
    also=tuple(f"summon {x}" for x in ("demon", "devil", "mephit", "tanar'ri", "baatezu")),
)
SUMMON_DJINNI = supernatural("Summon djinni", "Brings one for a round a caster level.", "calls")
SUMMON_UNDEAD = supernatural(
    "Summon undead", "Calls undead, who come in 1d10 rounds and stay for an hour.", "calls"
)
CHILDREN = supernatural(
    "Children of the night", "Calls beasts, who come in 2d6 rounds and stay for an hour.", "calls"
)
CREATE_SPAWN = ability(
    "Create spawn",
    "A humanoid that a shadow, spectre, wight or wraith slays rises on its side in 1d4 rounds. "
    "Other spawn take days.",
)
_DELAYS: dict[Feature | None, str] = {SUMMON_UNDEAD: "1d10 rounds", CHILDREN: "2d6 rounds"}
_COMING, _RISING = "allies on their way", "rising as spawn"
_QUICK = ("shadow", "spectre", "wight", "wraith")


def _chosen(impact: Impact) -> SummonChance:
    return next(call for call in printed_in(impact).calls if call.name == impact.origin.choice)


def _arrive(impact: Impact, it: Profile, rounds: int = ROUNDS_IN["hour"]) -> None:
    call = _chosen(impact)
    if it.creature.at:
        count = max(1, impact.roll(call.number, "number"))
        staying = replace(impact, rounds=rounds)
        Summon().bring(staying, shipped_sheet(call.name), count, it.creature.at)


def _is_summoned(fight: Fight, use: Use) -> Iterator[str]:
    if CANNOT_CONJURE in (it := profile(fight, use.user)).flags:
        yield f"{it} is summoned, so cannot summon."


def _summoning(has: Has, it: Profile) -> Usable:
    def call(impact: Impact, it: Profile) -> None:
        fight, chance = impact.fight, _chosen(impact).chance
        if chance < 100 and percentile(fight, it.id, "chance to summon") > chance:
            fight.log("Nothing answers.", secret=True)
        elif delay := _DELAYS.get(has.feature):
            ends = after_rounds(fight, impact.lasting(delay, _COMING))
            wait = Effect(on=it.id, name=_COMING, origin=impact.origin, ends=ends, secret=True)
            add_effect(fight, wait)
        elif has.feature is SUMMON_DJINNI:
            _arrive(impact, it, it.caster_level or it.hit_dice)
        else:
            _arrive(impact, it)

    return Usable(
        Printed(has, Acts(call, HELPS)),
        name=has.key,
        per_day=has.per_day or 1,
        choices=tuple(each.name for each in figures_of(has).calls),
        provokes=has.feature not in _DELAYS,
        hindrances=_is_summoned,
    )


for _feature in (SUMMON, SUMMON_DJINNI, SUMMON_UNDEAD, CHILDREN):
    power(_feature)(_summoning)
    leaves(
        _feature,
        lambda has, _: not all(creature_named(call.name) for call in figures_of(has).calls),
        "what it brings is not in the bestiary, and comes with no figures.",
    )


def _spawn_of(has: Has, it: Profile) -> str:
    """As its bracket names it, or else its own kind."""
    named = figures_of(has).words
    return next((kind for kind in _QUICK if kind in named or it.body.is_a(kind)), "")


@CREATE_SPAWN.on(RESOLVED, of_attacker)
def _claim(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    if not (outcome.hit and fight.exists(attack.target)):
        return
    it, body = profile(fight, attack.attacker), profile(fight, attack.target)
    if not body.dead or type_of(body) != "humanoid" or effects_named(fight, body.id, _RISING):
        return
    if kind := _spawn_of(has, it):
        rounds = Impact(fight, Origin.named(_RISING)).lasting("1d4 rounds", _RISING)
        ends, origin = after_rounds(fight, rounds), Origin.named(kind)
        rising = Effect(on=body.id, name=_RISING, note=it.creature.side, origin=origin, ends=ends)
        add_effect(fight, structs.replace(rising, secret=True))
    else:
        fight.log("{} will rise as {}’s spawn in days.", body.creature, it.creature, secret=True)


@RAN_OUT.add
def _come(fight: Fight, effect: Effect) -> None:
    if effect.name not in (_COMING, _RISING) or not (effect.origin and fight.exists(effect.on)):
        return
    it = profile(fight, effect.on)
    if effect.name == _COMING and not it.dead:
        _arrive(Impact(fight, effect.origin), it)
    elif effect.name == _RISING and it.dead and it.creature.at:
        spawn = shipped_sheet(effect.origin.spell.name)
        for id in Arrival(sheet=spawn, side=effect.note, at=it.creature.at).bring_in(fight):
            fight.log("{} rises from {}’s body.", fight.creature(id), it.creature)


ONLY_WITH = _COMING, _RISING

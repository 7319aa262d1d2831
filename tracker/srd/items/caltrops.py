"""Caltrops, and the wounded feet that they leave."""

from collections.abc import Iterator

from tracker.engine.action import Ally
from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.errors import Refused
from tracker.grid.squares import FEET_PER_SQUARE
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect, Until, flagged
from tracker.model.record import Id
from tracker.model.zone import SpellArea
from tracker.rules.attacks.does import Does
from tracker.rules.attacks.opportunity import provoke
from tracker.rules.casting.usables import Usable, Use
from tracker.rules.casting.zone_steps import Zone
from tracker.rules.casting.zones import holds, impact_of_zone
from tracker.rules.creature.armor import standing_ac
from tracker.rules.creature.checks import skill_check, succeeds
from tracker.rules.creature.effects import (
    When,
    add_effect,
    effects_named,
    end_effects,
    end_openly,
    namesakes,
    new_origin,
)
from tracker.rules.creature.items import Item
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.stacking import difficulty, stack
from tracker.rules.features import Has
from tracker.rules.harm.damage import HEALED, Damage, deal
from tracker.rules.movement.moves import Crawl, Move, Step, Withdraw
from tracker.rules.movement.tumble import Tumble
from tracker.rules.space.land import afoot
from tracker.rules.space.threat import adjacent
from tracker.rules.turns.economy import ACTED, ACTING, Cost, Deed, turn_of
from tracker.rules.turns.rounds import TURN_ENDS, TurnEnd
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Lasting
from tracker.rules.vocabulary.who import type_of
from tracker.srd.items.kit import used_up

_CAREFUL, _LAME = "picking its way", "lamed by a caltrop"
_HEAL_DC = 15
LAMED = Lasting("wounded foot", "half speed", lasts="24 hours", dispellable=False, flags=(_LAME,))


def _tread(impact: Impact, it: Profile) -> bool:
    """Whoever wears armor or has a humanoid's build is taken to be shod."""
    fight = impact.fight
    if not afoot(it) or it.swarm or effects_named(fight, it.id, _CAREFUL):
        return False
    terms = (
        each for each in standing_ac(it).terms if each.type not in ("armor", "shield", "deflection")
    )
    ac = stack("AC", [*terms, Modifier(2 * (type_of(it) == "humanoid"), "footwear", "armor")])
    if not succeeds(fight.roll(Ask("", "caltrops’ attack", against=lambda: ac))):
        return False
    fight.log("{} steps on a caltrop.", it.creature)
    deal(fight, it.id, [Damage(1, ("piercing",), weapon=True)])
    LAMED.apply(impact, [it.id])
    return not {"run", "charge"}.isdisjoint(turn_of(fight, it.id).done)


@LAMED.on(HEALED, own)
def _mended(has: Has, fight: Fight, id: Id, by: str) -> None:
    if has.effect and by == "positive":
        end_openly(fight, has.effect)


_STREWN = Zone(name="caltrops", each_step=_tread, dispellable=False, height=5, look="thorns")


def _beds(fight: Fight) -> list[SpellArea]:
    return [area for area in fight.all(SpellArea) if area.kind == _STREWN.name]


def _goes_slowly(fight: Fight, deed: Deed) -> bool:
    """Whether it covers no more than half its speed for each action that it spends."""
    half = profile(fight, deed.actor).speed / 2
    if isinstance(deed, Tumble) and not deed.fast:
        return True
    if isinstance(deed, Move | Withdraw | Tumble):
        return deed.route(fight).feet <= half * (1 + (deed.costs(fight) is Cost.FULL_ROUND))
    return isinstance(deed, Step | Crawl) and half >= FEET_PER_SQUARE


@ACTING.add
def _pick_a_way(fight: Fight, deed: Deed) -> None:
    if _beds(fight) and _goes_slowly(fight, deed):
        until = (Until(When.TURN_ENDS, deed.actor),)
        add_effect(
            fight, Effect(on=deed.actor, name=_CAREFUL, until=until, quiet=True, secret=True)
        )


@ACTED.add
def _arrived(fight: Fight, deed: Deed, cost: Cost) -> None:
    end_effects(fight, deed.actor, _CAREFUL)


@TURN_ENDS.during(TurnEnd.CALTROPS)
def _fought_among_them(fight: Fight, id: Id) -> None:
    if not turn_of(fight, id).attacks:
        return
    for area in _beds(fight):
        if fight.exists(id) and holds(fight, area, it := profile(fight, id)):
            _tread(impact_of_zone(fight, area), it)


class DressFoot(Deed, frozen=True, kw_only=True):
    """A Heal check, DC 15, mends a foot that a caltrop has wounded. It provokes."""

    verb = "dressfoot"
    title = "Dress a wounded foot"
    menu = "Health"
    cost = Cost.STANDARD

    target: Ally

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return bool(fight.filed(Effect, flagged(_LAME)))

    def prepares(self, fight: Fight) -> bool:
        return True

    def hindrances(self, fight: Fight) -> Iterator[str]:
        healer, patient = profile(fight, self.actor), profile(fight, self.target)
        if not LAMED.effects_on(patient):
            raise Refused(f"{patient} has not stepped on a caltrop.")
        if healer.id != patient.id and not adjacent(fight, healer, patient):
            yield f"{healer} is not next to {patient}."

    def carry_out(self, fight: Fight) -> None:
        if provoke(fight, self.actor, "dresses a wound").stopped:
            return
        if skill_check(fight, self.actor, "heal", difficulty(_HEAL_DC)):
            for wound in namesakes(fight, self.target, LAMED.name):
                end_openly(fight, wound)


def _strew(fight: Fight, use: Use) -> None:
    assert use.square
    origin = new_origin(fight, Does().origin(profile(fight, use.user), "caltrops", None))
    _STREWN.once(Impact(fight, origin, squares=frozenset([use.square]), centre=use.square))


used_up(
    Item(
        "caltrops",
        "Strews a square. Whoever steps in or fights there may take 1 damage and be at half speed "
        "until healed. A move of up to half one’s speed is safe.",
        also=("bag of caltrops",),
        mundane=True,
    ),
    Usable(_strew, aimed="square", feet=5),
)

ONLY_WITH = ()

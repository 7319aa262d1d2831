"""Spells that change the ground and its plants, or pass into stone."""

from functools import partial

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.spell import Origin
from tracker.model.zone import SpellArea
from tracker.rules.attacks.attack import Attack, of_attacker, of_target
from tracker.rules.attacks.resolve import FOILS
from tracker.rules.casting.components import NO_SPELLS
from tracker.rules.casting.delivery import WARDS, reach
from tracker.rules.casting.templates import FACINGS, SIDES
from tracker.rules.casting.zone_steps import MUD, Zone
from tracker.rules.casting.zones import (
    is_free,
    moves_freely,
    occupants,
    slowed_to,
    take_away,
)
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import EFFECT_ENDED, end_openly
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.features import Has
from tracker.rules.harm.damage import HEALED
from tracker.rules.movement.walking import ENTERED, Arriving
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting, impact_of, of_effect
from tracker.rules.vocabulary.saving import AtDc, Save
from tracker.rules.vocabulary.steps import (
    All,
    Choice,
    Do,
    Forecast,
    If,
    Step,
)
from tracker.rules.vocabulary.who import in_condition, none_of, of_kind
from tracker.rules.vocabulary.wounds import Harm, Kill

SOLID = {"it is incorporeal": in_condition("incorporeal")}
OnTheGround = partial(Zone, height=5)


def _lame(impact: Impact, it: Profile) -> str:
    return f"-{it.speed - it.speed // 10 * 5} land speed"


LAMED = Lasting("wounded feet", _lame, lasts="24 hours", dispellable=False)


@LAMED.on(HEALED, own)
def _mend_feet(has: Has, fight: Fight, id: Id, by: str) -> None:
    if has.effect and by == "positive":
        end_openly(fight, has.effect)


def _spikes(damage: str, search: int, *, slows: bool) -> Choice:
    def tread(impact: Impact, it: Profile) -> None:
        Harm(damage).apply(impact, [it.id])
        now = profile(impact.fight, it.id)
        if now.creature.hp < it.creature.hp and not LAMED.effects_on(now):
            Save(LAMED, save="Reflex negates").apply(impact, [it.id])

    step = Do(tread, Forecast(damage=4, harm=0.5), dice=True)

    def each_step(impact: Impact, it: Profile) -> bool:
        if not it.creature.height:
            reach(impact, step, [it.id])
        return False

    zone = OnTheGround(
        each_step=each_step, dice=True, slows=slows, unseen=True, search=search, look="thorns"
    )
    return Choice(dict.fromkeys(SIDES, zone))


Entry("spike growth", _spikes("1d4 piercing", 28, slows=False), unaffected=SOLID)
Entry("spike stones", _spikes("1d8 piercing", 29, slows=True), unaffected=SOLID)


def _in_a_thicket(impact: Impact, it: Profile) -> str:
    strides = any(has.key == "woodland stride" for has in it.features)
    return "" if strides else slowed_to(it, 10 if it.size_rank > 0 else 5)


_THICKET = Zone(inside=Gives(_in_a_thicket), thick=True, height=10, look="thorns")


def _overgrown(origin: Origin) -> Origin:
    """The less of a circle it is, the farther it reaches."""
    part = origin.choice if origin.choice in FACINGS else "circle"
    feet = {"circle": 100, "half": 150, "quarter": 200}[part.split()[-1]]
    area = f"{feet}-ft radius {part}, less any clearings"
    return replace(origin, spell=replace(origin.spell, area=area))


Entry(
    "plant growth",
    Choice(dict.fromkeys(("circle", *FACINGS), _THICKET)),
    unaffected={"it is a plant": of_kind("plant")},
    becomes=_overgrown,
)

MIRED = Lasting("mired", "immobile", lasts="1d2 rounds", flags=(NO_SPELLS,))


@MIRED.on(FOILS, of_attacker)
def no_footing(has: Has, fight: Fight, attack: Attack) -> str:
    return "it has no footing"


_SOFT = partial(OnTheGround, slows=True, inside=Gives("no running", flags=(Flag.NO_CHARGE,)))
_SINK = If(none_of(is_free), Save(MIRED, save="Reflex negates"))
Entry(
    "soften earth and stone",
    Choice(
        {
            "mud": _SOFT(name="thick mud", appears=_SINK, enters=_SINK, look="grease"),
            "loose dirt": _SOFT(name="loose dirt", look="stone"),
        }
    ),
    unaffected={**SOLID, "it is of earth": of_kind("earth")},
)


def _hip_deep(impact: Impact, it: Profile) -> str:
    sunk = "-2 attack and ac, " if it.size_rank < 2 else ""
    return "" if moves_freely(it) else sunk + slowed_to(it, 5)


_MUD = partial(OnTheGround, inside=Gives(_hip_deep), thick=True, look="grease")
CAVE_IN = Save(Harm("8d6 bludgeoning"), save="Reflex half")
Entry(
    "transmute rock to mud",
    Choice(
        {
            **dict.fromkeys(SIDES, _MUD(name="deep mud")),
            "ceiling": (CAVE_IN, _MUD(name="fallen mud")),
        }
    ),
)
SET_IN_STONE = Lasting("set in stone", "immobile, entangled", dispellable=False)


class _Harden(Step):
    """Mud that a spell has made turns to stone, round whoever fails to get out."""

    def once(self, impact: Impact) -> None:
        fight = impact.fight
        for area in fight.all(SpellArea):
            if area.kind.endswith(MUD) and not impact.squares.isdisjoint(area.squares):
                stuck = [it for it in occupants(fight, area) if not moves_freely(it)]
                ids = [it.id for it in stuck if not impact.squares.isdisjoint(it.space.squares())]
                take_away(fight, area, impact.squares)
                Save(SET_IN_STONE, save="Reflex negates").apply(impact, ids)

    def reaches(self, impact: Impact) -> bool:
        return impact.origin.choice == "natural mud"

    def affect(self, impact: Impact, it: Profile) -> None:
        if not it.creature.height:
            Save(SET_IN_STONE, save="Reflex negates").apply(impact, [it.id])


Entry("transmute mud to rock", Choice(dict.fromkeys((*SIDES, "natural mud"), _Harden())))


MELDED = Lasting("meld into stone", "blinded", shape=lambda _, it, e: replace(e, note="inside"))


@MELDED.on(FOILS, of_attacker)
@MELDED.on(FOILS, of_target)
def _within_stone(has: Has, fight: Fight, attack: Attack) -> str:
    return "stone is in the way"


_EXPELLED = Harm("5d6")
_ON_THE_STONE: dict[str, Step] = {
    "stone to flesh": _EXPELLED,
    "stone shape": Harm("3d6"),
    "transmute rock to mud": AtDc(18, Save(Kill(), save="Fortitude negates")),
    "passwall": All(),
}


def _step_out(fight: Fight, effect: Effect) -> None:
    end_openly(fight, fight.put(replace(effect, note="")))


@MELDED.on(WARDS, own)
def _sheltered(has: Has, fight: Fight, id: Id, impact: Impact) -> str:
    name = impact.origin.spell.name
    if has.effect and (step := _ON_THE_STONE.get(name)):
        if name != "stone shape":
            _step_out(fight, has.effect)
        step.apply(impact_of(fight, has.effect), [id])
    return "" if impact.origin.caster == id else "it is inside the stone"


@MELDED.on(ENTERED, own, Arriving.FEATURES)
def _walk_out(has: Has, fight: Fight, id: Id) -> bool:
    if has.effect:
        _step_out(fight, has.effect)
    return False


@MELDED.on(EFFECT_ENDED, of_effect)
def _thrown_out(has: Has, fight: Fight, effect: Effect) -> None:
    if effect.note and fight.exists(effect.on):
        _EXPELLED.apply(impact_of(fight, effect), [effect.on])


Entry("meld into stone", MELDED, dice=True, left="What breaking the stone does to its caster.")

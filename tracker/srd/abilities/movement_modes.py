"""Burrowing, climbing and swimming."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Annotated, Any

from tracker.engine.action import Suggest
from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.errors import Refused
from tracker.grid.reach import away_from
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square
from tracker.model import limits
from tracker.model.breakdown import Modifier
from tracker.model.creature import PARTY
from tracker.model.effect import Effect
from tracker.model.encounter import Clock
from tracker.model.history import Changes
from tracker.model.places import LETTERS, Paint
from tracker.model.record import Id
from tracker.model.spell import Origin
from tracker.rules.attacks.base_actions import AttackDeed
from tracker.rules.attacks.opportunity import opportunists
from tracker.rules.casting.delivery import TOOK_EFFECT
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import add_effect, end_effects
from tracker.rules.creature.holders import holders
from tracker.rules.creature.profile import (
    CARRIED_SPEED,
    OWN_MODIFIERS,
    Profile,
    halved,
    mine,
    own,
    profile,
)
from tracker.rules.creature.stacking import difficulty
from tracker.rules.features import Feature, Has
from tracker.rules.harm.saves import IMMUNE, Peril, resists
from tracker.rules.movement.falling import fall
from tracker.rules.movement.moves import Move, Travel
from tracker.rules.movement.relocation import relocate, room_along
from tracker.rules.movement.routes import FOOTING, Footing
from tracker.rules.movement.running import reasons_not_to_stride
from tracker.rules.movement.walking import provoke_once, reasons_to_stay
from tracker.rules.space.ground import (
    CLINGS,
    SWIMMING,
    THROUGH_WALLS,
    UNDERGROUND,
    WALKS_ON_ICE,
    climbs,
    ground,
    on_the_map,
)
from tracker.rules.space.land import grounds_of, land, on_changed_ground, swims
from tracker.rules.space.perception import VEILS, Hiding, Look, Veil, of_viewed
from tracker.rules.turns.economy import (
    FORBIDS,
    Cost,
    Deed,
    actions_left,
    of_actor,
    pay,
    spend,
    turn_of,
)
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives
from tracker.srd.abilities.kit.declaring import ability
from tracker.srd.places.water import in_deep_water
from tracker.srd.special_attacks.grapple.holds import step_clear

EARTH_GLIDE = ability(
    "Earth glide",
    "Moves through walls and stone. Move earth flings it back while it burrows.",
    flags=(THROUGH_WALLS,),
)
BURROWING, CLINGING = "burrowing", "on a wall"
"""The effects under which a creature has another of its speeds. Each is also a flag."""
_SPIDER_SPEED = 20
THROUGH_ROCK = ability("Burrows through rock", "Neither stone nor a wall stops its burrowing.")
ability("Spider climb", "Climbs walls and ceilings at 20 feet.", flags=(CLINGS,))
ability("Icewalking", "Ice neither slows nor fells it.", flags=(WALKS_ON_ICE,))
ability("Cannot run", "It can charge, but not run.", flags=(Flag.NO_RUN,))
ability(
    "Cloudwalking", "It can tread on clouds, where it could as well fly.", standing="no bearing"
)
for _name in ("Hold breath", "Amphibious", "Water breathing"):
    ability(
        _name, "A swimmer does not drown in the time that a fight takes.", standing="no bearing"
    )
ability("Water dependent", "It lives for hours out of water.", standing="no bearing")


def _speed_of(it: Profile, mode: str) -> int:
    usual = it.speeds.get(mode) or (_SPIDER_SPEED if mode == "climb" else it.body.speed)
    feet = max(0, usual + it.total("speed"))
    return halved(feet) if Flag.HALF_SPEED in it.flags else feet


def _gait(name: str, mode: str) -> Feature:
    gait = Feature(name, f"It moves at its {mode} speed.", kind="effect")

    @gait.on(OWN_MODIFIERS, mine)
    def speed(has: Has, it: Profile) -> Iterator[Modifier]:
        yield Modifier(_speed_of(it, mode), f"{mode} speed", stat=CARRIED_SPEED)

    return gait


_gait(SWIMMING, "swim")
_BELOW = _gait(BURROWING, "burrow")
_gait(CLINGING, "climb")


@SETTLE.during(Settling.SWIMMING)
def _take_to_the_water(fight: Fight, touched: list[Id], changes: Changes) -> None:
    for id in filter(fight.exists, [*touched, *on_changed_ground(fight, changes)]):
        it = profile(fight, id)
        afloat = swims(it) and in_deep_water(fight, it)
        if afloat and SWIMMING not in it.flags:
            add_effect(fight, Effect(on=id, name=SWIMMING, flags=(SWIMMING,)))
        elif SWIMMING in it.flags and not afloat:
            end_effects(fight, id, SWIMMING)
        if CLINGING in it.flags and (it.helpless or not it.creature.height):
            end_effects(fight, id, CLINGING)
            if it.creature.height:
                fall(fight, id)


class Burrow(Deed, frozen=True, kw_only=True):
    """Dig in, or come up again, as part of a move. Give any squares to go on through.

    Under the ground it moves at its burrow speed, beneath doors and bodies, and has total cover.
    Walls and stone floors are rock, which stops all but creatures of earth. Players lose sight
    of a foe. Digging in provokes.
    """

    verb = "burrow"
    title = "Burrow or surface"
    menu = "Move"
    cost = Cost.FREE
    travels = True

    squares: tuple[Square, ...] = ()

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        it = profile(fight, actor)
        return bool(it.speeds.get("burrow")) or THROUGH_WALLS in it.flags

    def prepares(self, fight: Fight) -> bool:
        return not self.squares

    def hindrances(self, fight: Fight) -> Iterator[str]:
        it, turn = profile(fight, self.actor), turn_of(fight, self.actor)
        if not self.relevant(fight, it.id):
            yield f"{it} has no burrow speed."
        if it.creature.height:
            yield f"{it} is not on the ground."
        if UNDERGROUND not in it.flags and _rock_to(fight, it).issuperset(it.space.squares()):
            yield f"{it} cannot burrow into the stone floor."
        if not (actions_left(fight, it) or turn.feet_left or turn.feet):
            yield f"{it} has no move left this turn."
        yield from reasons_to_stay(fight, it, ())
        if self.squares:
            mark = fight.mark()
            if UNDERGROUND not in it.flags:
                _go_under(fight, it.id)
            reasons = list(Move(actor=it.id, squares=self.squares).objections(fight))
            fight.roll_back(mark)
            yield from reasons

    def carry_out(self, fight: Fight) -> None:
        it = profile(fight, self.actor)
        below, started = UNDERGROUND in it.flags, fight.one(Clock).started
        if not below:
            if started and provoke_once(fight, it, "digs in", opportunists(fight, it)):
                return
            fight.log("{} burrows out of sight.", it.creature, heading=True)
            _go_under(fight, it.id)
            fight.update(it.id, hidden=it.creature.side != PARTY)
        if self.squares:
            Move(actor=it.id, squares=self.squares).perform(fight)
        if below:
            end_effects(fight, it.id, BURROWING)
            fight.update(it.id, hidden=False)
            step_clear(fight, it.id)
            fight.log("{} bursts from the ground.", fight.creature(it.id), heading=True)


def _go_under(fight: Fight, id: Id) -> None:
    flags = UNDERGROUND, Flag.NO_THREAT, Flag.NO_RUN, Flag.NO_CHARGE
    through = (THROUGH_WALLS,) * _digs_rock(profile(fight, id))
    add_effect(fight, Effect(on=id, name=BURROWING, flags=(*flags, *through)))


def _digs_rock(it: Profile) -> bool:
    return bool("earth" in it.subtypes or THROUGH_WALLS in it.flags or it.having(THROUGH_ROCK))


@lru_cache(maxsize=256)
def _stone_in(paint: Paint) -> list[Square]:
    return list(grounds_of(paint.dots(), paint.chunk, ["stone"]))


def _rock_to(fight: Fight, it: Profile) -> set[Square]:
    """The squares under which it cannot dig."""
    paved = (each for each in fight.all(Paint) if LETTERS["stone"] in each.ground)
    return set() if _digs_rock(it) else {at for paint in paved for at in _stone_in(paint)}


@_BELOW.on(FOOTING, lambda fight, it: it.features)
def _stopped_by_stone(has: Has, fight: Fight, it: Profile) -> Iterator[Footing]:
    yield Footing(barred=_rock_to(fight, it).difference(it.space.squares()))


def _of_either(fight: Fight, deed: Deed) -> list[Has]:
    aimed = isinstance(deed, AttackDeed) and deed.target
    return [*own(fight, deed.actor), *own(fight, aimed)] if aimed else []


@_BELOW.on(FORBIDS, of_actor)
def _rock_in_the_way(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    it = profile(fight, deed.actor)
    if isinstance(deed, Travel) and not _digs_rock(it):
        on_the_map(fight, it, deed.squares)
        if deed.going(fight).through(deed.squares) is None:
            yield f"{it} cannot burrow through rock, as walls and stone floors are taken to be."


@_BELOW.on(FORBIDS, _of_either)
def _earth_between(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    if has.effect:
        yield f"{fight.creature(has.effect.on)} is under the ground."


@_BELOW.on(IMMUNE, own)
def _sheltered(has: Has, fight: Fight, id: Id, peril: Peril) -> str:
    return "under the ground" if peril.area else ""


@_BELOW.on(VEILS, of_viewed)
def _buried(has: Has, fight: Fight, look: Look) -> Iterator[Veil]:
    yield Veil("the ground", Hiding.FOG)


def _heights(fight: Fight, inputs: Mapping[str, Any]) -> list[int]:
    now = fight.creature(inputs["actor"]).height
    return sorted({max(0, now + change) for change in (-now, -10, 5, 10, 15, 20)} - {now})


class Climb(Deed, frozen=True, kw_only=True):
    """With a climb speed, go up or down a wall beside you to a height in feet.

    There it moves at its climb speed, keeps its Dexterity bonus, and falls if it is helpless.
    """

    verb = "climb"
    title = "Climb to a height"
    menu = "Move"
    cost = Cost.MOVE
    travels = True

    height: Annotated[int, Suggest(_heights, "{} ft")]

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        return climbs(profile(fight, actor))

    def hindrances(self, fight: Fight) -> Iterator[str]:
        it = profile(fight, self.actor)
        feet = abs(self.height - it.creature.height)
        if not 0 <= self.height <= limits.SPEED_FEET or self.height % FEET_PER_SQUARE:
            raise Refused(f"A height is 0 to {limits.SPEED_FEET:,} feet, in steps of 5.")
        if not feet:
            raise Refused(f"{it} is at that height already.")
        if not climbs(it):
            yield f"{it} has no climb speed."
        if not (it.creature.height or _has_a_hold(fight, it)):
            yield f"There is no wall, cliff or tree beside {it}."
        yield from reasons_not_to_stride(fight, it)
        yield from reasons_to_stay(fight, it, ())
        if feet > (most := _speed_of(it, "climb") * max(1, actions_left(fight, it))):
            yield f"That is {feet} ft, and {it} can climb {most} ft."

    def carry_out(self, fight: Fight) -> None:
        it = profile(fight, self.actor)
        feet = abs(self.height - it.creature.height)
        if feet > _speed_of(it, "climb"):
            pay(fight, it.id, Cost.MOVE)
        spend(fight, it.id, feet=turn_of(fight, it.id).feet + feet)
        if not provoke_once(fight, it, "climbs", opportunists(fight, it)):
            end_effects(fight, it.id, CLINGING)
            add_effect(fight, Effect(on=it.id, name=CLINGING, flags=(CLINGING, Flag.NO_RUN)))
            creature = fight.update(it.id, height=self.height)
            fight.log("{} climbs to a height of {} ft.", creature, self.height, heading=True)


def _has_a_hold(fight: Fight, it: Profile) -> bool:
    (x, y, side), lie = it.space, land(fight)
    around = list(Space(x - 1, y - 1, side + 2).squares())
    level = lie.level(it.space)
    high = any(lie.at(at).prop == "tree" or lie.at(at).feet > level for at in around)
    return high or bool(ground(fight).solid.along(it.space.centre, it.space.centre, side / 2 + 0.5))


def drive_back(feet: int, impact: Impact, it: Profile) -> None:
    if impact.caster:
        way = away_from(impact.caster.space, it.space)[0]
        if path := room_along(impact.fight, it, way, feet // FEET_PER_SQUARE):
            relocate(impact.fight, it.id, path[-1])


@TOOK_EFFECT.add
def _flung_by_moving_earth(fight: Fight, impact: Impact) -> None:
    if impact.origin.spell.name != "move earth":
        return
    squares = set(impact.reached)
    for it, _ in holders(fight, EARTH_GLIDE):
        inside = it.id in impact.aim.targets or not squares.isdisjoint(it.space.squares())
        if inside and UNDERGROUND in it.flags:
            drive_back(30, impact, it)
            if not resists(fight, it.id, Peril("moving earth", "fort", difficulty(15))):
                # An elemental is immune to any other stun, so this names what a stun does.
                reeling = Gives("no actions, no dex, -2 AC", "1 round", name="reeling")
                reeling.apply(Impact(fight, Origin.named("move earth", impact.roller)), [it.id])

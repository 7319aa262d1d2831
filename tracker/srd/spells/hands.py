"""Weapons, hands and hounds of force, which act for their caster."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from msgspec import structs

from tracker.engine.fight import Fight
from tracker.grid.squares import Space, feet_between
from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice
from tracker.model.effect import Effect, coming_from
from tracker.model.encounter import Clock
from tracker.model.record import Id
from tracker.model.weapon import Weapon
from tracker.model.zone import SpellArea
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.bonuses import MODIFIERS
from tracker.rules.casting.cast_spell import range_of
from tracker.rules.casting.casters import tradition
from tracker.rules.casting.zone_forces import (
    away_from,
    contest,
    footing_of,
    outgrapples,
    shove,
    strikes,
)
from tracker.rules.casting.zone_ground import gets_through
from tracker.rules.casting.zone_steering import Attendant
from tracker.rules.casting.zone_steps import Happening, Zone, amend, area_of
from tracker.rules.casting.zones import end_origin, end_zone, moves_freely, occupants
from tracker.rules.creature.effects import add_effect, after_rounds, end_openly
from tracker.rules.creature.gear import drop_weapon
from tracker.rules.creature.profile import ABILITY_NAMES, Profile, profile
from tracker.rules.creature.sides import allied
from tracker.rules.creature.terms import read_terms
from tracker.rules.creature.weapon_kinds import kind_named
from tracker.rules.creature.weapon_numbers import standing_attack
from tracker.rules.creature.weapons import usual_weapon
from tracker.rules.features import Has
from tracker.rules.harm.damage import Damage, deal
from tracker.rules.harm.objects import Sturdy
from tracker.rules.movement.routes import Footing
from tracker.rules.space.ground import ground
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Escape, Gives, Lasting
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, All, Choice, Do, Forecast
from tracker.rules.vocabulary.wounds import Harm

_Task = Callable[[Impact, Profile, Profile], object]
"""What it does in one round, given its caster and its target."""


def _level(impact: Impact) -> Modifier:
    return Modifier(impact.origin.caster_level, "caster level")


def _wits(caster: Profile) -> Modifier:
    ability = tradition(caster).ability
    return Modifier(caster.modifier(ability), ABILITY_NAMES[ability])


def _hurt(impact: Impact, it: Profile, text: str, times: int) -> None:
    if times:
        Harm(text).apply(replace(impact, times=times, rolled={}, area=False), [it.id])


def _hover(fight: Fight, area: SpellArea, by: Profile, toward: Profile, side: int) -> SpellArea:
    """Beside one creature, on the side of another."""
    (x, y), (run, rise) = by.space.centre, away_from(by.space.centre, toward)
    scale = (by.side + side) / 2 / (max(abs(run), abs(rise)) or 1)
    space = Space(round(x + run * scale - side / 2), round(y + rise * scale - side / 2), side)
    squares = tuple(each for each in space.squares() if ground(fight).contains(Space(*each)))
    squares = squares or (by.space.corner,)
    return amend(fight, area, squares=squares, centre=squares[0])


def _let_go(fight: Fight, area: SpellArea, keeping: Id = "") -> None:
    for effect in fight.filed(Effect, coming_from(area.origin.id)):
        if effect.against or ("grappling" in effect.conditions and effect.on != keeping):
            end_openly(fight, effect)


def _serving(tasks: Mapping[str, _Task], side: int = 1, *, brittle: bool = False) -> Happening:
    """A round of whichever task is chosen. A `brittle` one ends when it is resisted."""

    def serve(impact: Impact, area: SpellArea) -> None:
        fight, caster, reach = impact.fight, impact.caster, range_of(impact.origin)
        if not (caster and caster.creature.at):
            return
        task = tasks.get(impact.origin.choice) or next(iter(tasks.values()))
        it = profile(fight, area.target) if fight.exists(area.target) else caster
        there = it.creature.at and not it.dead and it.id != caster.id and not caster.helpless
        near = there and (not reach or distance(caster, it) <= reach.feet)
        if not (near and ground(fight).line_of_effect(caster.space, it.space)):
            _let_go(fight, area)
            _hover(fight, amend(fight, area, target="", entered=()), caster, caster, side)
            return
        _let_go(fight, area, keeping=it.id if task in (_grasp, _crush, _hold) else "")
        area = amend(fight, area, entered=(it.id,), count=area.count + 1)
        by, toward = (caster, it) if task is _interpose else (it, caster)
        area = _hover(fight, area, by, toward, side)
        if it.id not in (*area.passed, *area.repelled):
            field = "repelled" if gets_through(impact, it.id) else "passed"
            area = amend(fight, area, **{field: (*getattr(area, field), it.id)})
        if it.id in area.repelled:
            task(impact, caster, it)
        elif brittle:
            end_zone(fight, area)

    return serve


def _wield(impact: Impact, caster: Profile, it: Profile) -> None:
    """One attack in its first round on a creature, and a full attack after that."""
    shape, area = kind_named(impact.origin.choice or "warhammer").weapon, area_of(impact)
    weapon = Weapon(
        "spiritual weapon", 0, Dice(1, 8), shape.threat, shape.multiplier, traits=_FORCE
    )
    swings = range(caster.bab, max(0, caster.bab - 20), -5) if area and area.count > 1 else ()
    for bonus in swings or [caster.bab]:
        terms = Modifier(bonus, "base attack"), Modifier(caster.modifier("wis"), "Wis")
        if not (it := profile(impact.fight, it.id)).dead:
            _hurt(impact, it, "1d8 + 1/3 levels (max 5) force", strikes(impact, it, terms, weapon))


def _slash(impact: Impact, caster: Profile, it: Profile) -> None:
    weapon = Weapon("mage’s sword", 0, Dice(4, 6), threat=19, traits=_FORCE)
    terms = _level(impact), _wits(caster), Modifier(3, "enhancement")
    _hurt(impact, it, "4d6 + 3 force", strikes(impact, it, terms, weapon))


_FORCE, _UNDONE = ("force", "magic"), ("disintegrate",)
_SHAPES = ("warhammer", "longsword", "battleaxe", "flail", "scimitar", "heavy pick", "scythe")
_SPIRITUAL = Attendant(
    acts=_serving({"": _wield}, brittle=True),
    dice=True,
    steering=Cost.MOVE,
    undone_by=_UNDONE,
    look="blades",
)
Entry("spiritual weapon", Choice(dict.fromkeys(_SHAPES, _SPIRITUAL)))
Entry(
    "mage's sword",
    Attendant(
        acts=_serving({"": _slash}, brittle=True), dice=True, undone_by=_UNDONE, look="blades"
    ),
)

_STRENGTH = {
    "interposing hand": 0,
    "forceful hand": 8,
    "grasping hand": 10,
    "clenched fist": 11,
    "crushing hand": 12,
}
_RUSH = {"forceful hand": 14, "grasping hand": 16, "clenched fist": 15, "crushing hand": 18}


def _hand_terms(impact: Impact, size: int) -> list[Modifier]:
    """A hand's, or those of telekinesis, which has no Strength or size."""
    caster, strength = impact.caster, _STRENGTH.get(impact.origin.spell.name)
    terms = [_level(impact), *([_wits(caster)] if caster else [])]
    return terms + ([Modifier(strength, "Str"), Modifier(size, "size")] if strength else [])


def _interpose(impact: Impact, caster: Profile, it: Profile) -> None:
    cover = Gives("+4 cover ac", in_zone=False).effect(impact, caster, read_terms("+4 cover ac"))
    add_effect(impact.fight, structs.replace(cover, against=it.id, quiet=True))


def _rush(impact: Impact, caster: Profile, it: Profile) -> None:
    """It follows its target for the whole distance, and stays between the two."""
    bonus = _RUSH.get(impact.origin.spell.name)
    terms = [Modifier(bonus, "Strength, size and charge") if bonus else _wits(caster)]
    if (margin := contest(impact, it, "bull rush", terms, footing_of)) >= 0:
        way = away_from(caster.space.centre, it)
        shove(impact.fight, it.id, way, 5 + margin // 5 * 5, provokes=True)
    if bonus:
        _interpose(impact, caster, it)


def _breaks_free(impact: Impact, it: Profile, artist: bool) -> bool:
    return not outgrapples(impact, it, _hand_terms(impact, 4), artist=artist)


HELD = Lasting(
    "a grip of force",
    "grappling",
    escape=Escape(cost=Cost.STANDARD, attempt=_breaks_free),
    in_zone=False,
)


def _seize(impact: Impact, it: Profile) -> bool:
    """A touch and a grapple check, or only the check against one that it holds."""
    held = HELD.effects_on(it)
    if it.size_rank > 2 or moves_freely(it):
        return False
    if not (held or strikes(impact, it, _hand_terms(impact, -1), Weapon("grasp", touch=True))):
        return False
    won = outgrapples(impact, it, _hand_terms(impact, 4))
    if won and not held:
        HELD.apply(impact, [it.id])
    return won


def _grasp(impact: Impact, caster: Profile, it: Profile) -> None:
    if not HELD.effects_on(it):
        _seize(impact, it)


def _crush(impact: Impact, caster: Profile, it: Profile) -> None:
    _hurt(impact, it, "2d6 + 12 bludgeoning", _seize(impact, it))


def _hold(impact: Impact, caster: Profile, it: Profile) -> None:
    """It pins one that it holds already."""
    if _seize(impact, it) and HELD.effects_on(it):
        Gives("pinned", "1 round").apply(impact, [it.id])


_STUN = Save(Gives("stunned", "1 round"), save="Fortitude negates")


def _punch(impact: Impact, caster: Profile, it: Profile) -> None:
    if times := strikes(impact, it, _hand_terms(impact, -1), Weapon("fist", 0, Dice(1, 8))):
        _hurt(impact, it, "1d8 + 11 bludgeoning", times)
        _STUN.apply(impact, [it.id])


def _hand(name: str, tasks: dict[str, _Task]) -> None:
    tasks |= {"push": _rush} if name in _RUSH else {}
    tasks |= {"interpose": _interpose}
    hand = Attendant(
        acts=_serving(tasks, side=2),
        modes=tuple(tasks),
        dice=_punch in tasks.values() or _crush in tasks.values(),
        steering=Cost.MOVE,
        footing=lambda impact, area, it: Footing(
            area.squares if it.id == area.target and it.size_rank < 2 else ()
        ),
        sturdy=lambda impact: Sturdy(impact.caster.max_hp if impact.caster else 1, ac=20),
        ending=lambda impact, area: end_origin(impact.fight, area.origin.id),
        undone_by=_UNDONE,
        look="force",
    )
    Entry(name, Choice(dict.fromkeys(tasks, hand)) if len(tasks) > 1 else hand)


_hand("interposing hand", {})
_hand("forceful hand", {})
_hand("grasping hand", {"grapple": _grasp})
_hand("clenched fist", {"strike": _punch})
_hand("crushing hand", {"crush": _crush})


def _trip(impact: Impact, caster: Profile, it: Profile) -> None:
    touched = not it.is_("prone") and strikes(impact, it, _aim(caster), Weapon("trip", touch=True))
    agile = partial(footing_of, agile=True)
    if touched and contest(impact, it, "trip", [_wits(caster)], agile) >= 0:
        Gives("prone").apply(impact, [it.id])


def _disarm(impact: Impact, caster: Profile, it: Profile) -> None:
    weapon = usual_weapon(impact.fight, it)
    grip = partial(standing_attack, weapon=weapon)
    held = weapon.name in it.creature.holding
    if held and contest(impact, it, "disarm", _hand_terms(impact, 0), grip) >= 0:
        drop_weapon(impact.fight, it.id, weapon.name)


def _aim(caster: Profile) -> list[Modifier]:
    return [Modifier(caster.bab, "base attack"), _wits(caster)]


def _pelt(impact: Impact, it: Profile) -> None:
    """One hard thing of 25 pounds for each level."""
    caster, missile = impact.caster, Weapon("hurled thing", 0, Dice(1, 6))
    for _ in range(min(15, impact.origin.caster_level)):
        if caster and not (it := profile(impact.fight, it.id)).dead:
            _hurt(impact, it, "1d6 bludgeoning", strikes(impact, it, _aim(caster), missile))


def _hurl(impact: Impact, it: Profile) -> None:
    way = away_from(impact.caster.space.centre, it) if impact.caster else (0, 0)
    feet = 10 * impact.origin.caster_level
    if it.size_rank <= 0 and shove(impact.fight, it.id, way, feet) < feet:
        _hurt(impact, it, "1d6 bludgeoning", 1)


_MANEUVERS: dict[str, _Task] = {
    "bull rush": _rush,
    "trip": _trip,
    "disarm": _disarm,
    "grapple": _hold,
}
_UNSEEN_HAND = Attendant(
    acts=_serving(_MANEUVERS),
    modes=tuple(_MANEUVERS),
    steering=Cost.FREE,
    unseen=True,
    look="force",
)
Entry(
    "telekinesis",
    Choice(
        {
            **dict.fromkeys(_MANEUVERS, _UNSEEN_HAND),
            "pelt": Do(_pelt, Forecast(damage=20), dice=True),
            "hurl": Save(Do(_hurl, HARMS, dice=True), save="Will negates"),
        }
    ),
    left="Moving objects, what there is to throw, and whether a creature is light enough.",
)


def _keep_watch(impact: Impact, it: Profile) -> bool:
    """It barks at a stranger within 30 ft, and bites once a round at one beside it."""
    fight, area, caster = impact.fight, area_of(impact), impact.caster
    if not (area and area.centre and caster) or allied(fight, caster.creature, it.creature):
        return False
    post, round = Space(*area.centre), fight.one(Clock).round + 1
    if not caster.creature.at or feet_between(post, caster.space) > 100:
        end_zone(fight, area)
        return False
    if not area.target and it.size_rank >= -1 and it.id not in area.passed:
        fight.log("An unseen hound barks.")
        ends = after_rounds(fight, impact.origin.caster_level)
        area = amend(fight, area, target=it.id, ends=ends)
    if max(post.gap(it.space)) <= 1 and area.count != round:
        amend(fight, area, count=round)
        terms = Modifier(10, "attack bonus"), Modifier(2, "invisible")
        if times := strikes(impact, it, terms, Weapon("bite", 0, Dice(2, 6)), unseen=True):
            amount = impact.roll(Dice(2, 6, 3).times(times), "damage")
            deal(fight, it.id, [Damage(amount, ("piercing", "magic"), weapon=True)])
    return False


def _note_who_is_there(impact: Impact, area: SpellArea) -> None:
    amend(
        impact.fight,
        area,
        passed=area.entered or tuple(it.id for it in occupants(impact.fight, area)),
    )


def _forget(impact: Impact, it: Profile) -> None:
    if area := area_of(impact):
        amend(impact.fight, area, passed=tuple(each for each in area.passed if each != it.id))


Entry(
    "mage's faithful hound",
    Zone(
        begins=_note_who_is_there,
        each_step=_keep_watch,
        each_turn=Do(_keep_watch, Forecast(damage=5), dice=True),
        leaves=Do(_forget, Forecast()),
        unseen=True,
        look="ward",
    ),
)

SPECTRAL = Lasting("spectral hand", "-{1d4} hp", flags=("spectral hand",))


class _OnItself(All):
    """For a spell with a range, whose subject is its caster."""

    pointing = "nothing"

    def once(self, impact: Impact) -> None:
        self.apply(impact, [impact.roller])


@SPECTRAL.on(MODIFIERS, of_attacker)
def _guide(has: Has, fight: Fight, attack: Attack) -> Iterator[Modifier]:
    if attack.weapon.name == "touch":
        yield Modifier(2, "spectral hand", stat="attack")


Entry(
    "spectral hand",
    _OnItself(SPECTRAL),
    left="Attacks on the hand: AC 22 + Int, and the hit points lent.",
)

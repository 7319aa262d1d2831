"""The spells that a creature would think of casting, with what each does to a plain foe.

It is worked out on a stage of its own, once for each sheet, so a turn weighs only a few spells.
"""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.grid.squares import Square
from tracker.model.creature import PARTY, Creature
from tracker.model.sheet import Sheet, sheet_id
from tracker.model.spell import Aim, Origin, Recipe, Spell
from tracker.planner.imagining import imagining
from tracker.planner.shaping import likeliest
from tracker.planner.worth import fitness, severity
from tracker.rules.casting.behaviour import behaviour_of
from tracker.rules.casting.cast_spell import casting_time, origin_of, range_of, template_of
from tracker.rules.casting.repertoire import Repertoire
from tracker.rules.casting.resolution import resolve
from tracker.rules.casting.stored_spells import stored_spells
from tracker.rules.casting.summary import forecast
from tracker.rules.casting.summoning import summon_options
from tracker.rules.casting.targets import needs, takes_a_creature
from tracker.rules.casting.usables import powers_of
from tracker.rules.casting.zone_walls import WallZone
from tracker.rules.creature.profile import Profile, at_rest, profile
from tracker.rules.vocabulary.entries import spell_key
from tracker.rules.vocabulary.figures import missiles_of, most_targets
from tracker.rules.vocabulary.steps import Forecast, within
from tracker.srd.spells import shipped_spells

_OF_A_KIND = 2
"""How many of its attacks, cures, boons and summons of each level it keeps in mind."""
_PLAIN_HP = 40
ANY_RANGE = 400

Role = Literal["", "summons", "wall", "leap", "form"]
"""What a spell is for, where that is not what it does to those whom it reaches."""


class Known(NamedTuple):
    recipe: Recipe
    level: int
    on_foe: Forecast
    """With all its missiles, on a foe that fails most saves."""
    on_friend: Forecast
    several: bool
    """It can reach more than one creature."""
    feet: int
    """How far from its caster they can be."""
    across: int
    """And how far from each other."""
    role: Role
    swift: bool
    boon: float = 0
    """The share by which it adds to a friend's might."""

    @property
    def hindrance(self) -> float:
        return hindrance(self.on_foe, self.level)

    @property
    def kind(self) -> str:
        kinds = {
            self.role: self.role,
            "cure": self.on_friend.healing,
            "damage": self.on_foe.damage,
            "hindrance": self.on_foe.harm and not self.on_friend.help,
            "boon": self.on_friend.help,
        }
        return next((kind for kind, fits in kinds.items() if fits), "")

    @property
    def strength(self) -> float:
        own = (self.on_foe.damage + self.on_friend.healing) / _PLAIN_HP + self.hindrance + self.boon
        return (own + 0.01) * (1 + self.several)


def hindrance(expected: Forecast, level: int) -> float:
    """The share of a creature's might that a spell is expected to take, other than by damage."""
    return expected.harm * (0.7 * severity(expected.conditions) or 0.1 + 0.02 * level)


def _stage(sheet: Sheet, spells: tuple[Spell, ...]) -> Fight:
    plain = Sheet(name="Foe", hp=_PLAIN_HP, type="humanoid")
    return Fight(
        [
            Creature(id="c1", name="Caster", side=PARTY, at=Square(1, 1), hp=max(1, sheet.hp)),
            replace(sheet, id=sheet_id("c1"), of="c1"),
            Creature(id="c2", name="Foe", at=Square(2, 1), hp=plain.hp),
            replace(plain, id=sheet_id("c2"), of="c2"),
            Creature(id="c3", name="Friend", side=PARTY, at=Square(1, 2), hp=1),
            replace(plain, id=sheet_id("c3"), of="c3"),
            *spells,
        ]
    )


def range_in_feet(origin: Origin, touch: int) -> int:
    reach = range_of(origin)
    if reach and reach.kind == "touch":
        return touch
    return reach.feet if reach and reach.feet is not None else ANY_RANGE


def role_of(origin: Origin, on_friend: Forecast) -> Role:
    match needs(origin):
        case "place":
            return "summons" if summon_options(origin) else ""
        case "square":
            return "leap" if on_friend.help else ""
        case "wall":
            wall = next(within(behaviour_of(origin).step, WallZone, origin), None)
            return "wall" if wall and (wall.blocks or wall.appears) else ""
    return "form" if takes_a_creature(origin) else ""


def _weighed(stage: Fight, recipe: Recipe) -> Known | None:
    behaviour = behaviour_of(recipe.spell)
    if behaviour.applied == "no" or casting_time(recipe).rounds > 1:
        return None
    if behaviour.must_choose and behaviour.choices:
        recipe = replace(recipe, choice=behaviour.choices[0])
    origin = origin_of(stage, profile(stage, "c1"), recipe)
    spell, level = origin.spell, origin.caster_level
    on_foe, on_friend = (forecast(stage, origin, profile(stage, id)) for id in ("c2", "c3"))
    role = role_of(origin, on_friend)
    if not role and needs(origin) in ("place", "square", "wall"):
        return None
    missiles = missiles_of(spell, level) if spell.missiles else 1
    several = bool(template_of(origin)) or (missiles == 1 and (most_targets(spell, level) or 1) > 1)
    template, feet = template_of(origin), range_in_feet(origin, 15)
    feet = 0 if template and (template.pointed or template.centred) else feet
    on_foe = on_foe._replace(damage=on_foe.damage * missiles)
    known = Known(
        recipe,
        origin.level,
        on_foe,
        on_friend,
        several,
        feet + (template.feet if template else 0),
        template.feet * (1 if template.pointed else 2) if template else ANY_RANGE,
        role,
        casting_time(recipe).kind == "swift",
    )
    if known.kind != "boon":
        return known
    boon = _boon(stage, origin)
    return known._replace(boon=boon) if boon > 0 else None


def _boon(stage: Fight, origin: Origin) -> float:
    """Many a helpful spell does nothing for a fight, which only casting it shows."""
    with imagining(stage, "c1"):
        aim = {"targets": Aim(("c1",)), "nothing": Aim()}.get(needs(origin), Aim(point=(1, 2)))
        resolve(stage, origin, aim)
        stage.settle()
        blessed = [profile(stage, id) for id in ("c1", "c3") if stage.exists(id)]
        return max((fitness(each) - 1 for each in blessed), default=0)


@lru_cache(maxsize=256)
def _shelf(resting: Profile, spells: tuple[Spell, ...]) -> list[tuple[Known, ...]]:
    """It holds a sheet's repertory, once that has been worked out."""
    return []


def studying(sheet: Sheet, spells: tuple[Spell, ...]) -> Iterator[None]:
    """Work out a sheet's repertory if that is still to do, pausing after each spell."""
    if shelf := _shelf(resting := at_rest(sheet), spells):
        return
    stage = _stage(resting.sheet, spells)
    it, kinds = profile(stage, "c1"), dict[object, list[Known]]()
    for power in powers_of(it):
        yield None
        likeliest(power.choices)
    casts = it.caster_level or it.classes or any(stored_spells(it))
    book = shipped_spells() | {spell_key(spell.name): spell for spell in spells} if casts else {}
    yield None
    for draw in Repertoire(stage, it).left(book) if casts else ():
        yield None
        try:
            known = _weighed(stage, replace(draw.recipe, instead="", dc=None, caster_level=None))
        except Refused:
            continue
        if known and known.kind:
            kind = known.recipe if draw.listed else (known.kind, known.level)
            kinds.setdefault(kind, []).append(known)
    ranked = (sorted(each, key=lambda known: -known.strength) for each in kinds.values())
    shelf.append(tuple(known for each in ranked for known in each[:_OF_A_KIND]))


def repertory(fight: Fight, it: Profile) -> tuple[Known, ...]:
    """All that its sheet lists, and the best of a class's whole list. Some may be used up."""
    spells = tuple(fight.all(Spell))
    if not _shelf(it.at_rest, spells):
        deque(studying(it.sheet, spells), 0)
    return _shelf(it.at_rest, spells)[0]

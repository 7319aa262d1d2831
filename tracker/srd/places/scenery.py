"""Damage to doors and props, from areas and from weapons."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import product

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.wording import counted, listed
from tracker.errors import Refused
from tracker.grid.cutting import seen_parts
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square, feet_between
from tracker.model.battlefield import Door
from tracker.model.places import SOLID, Prop, PropKind, prop_id
from tracker.model.record import Id
from tracker.rules.attacks.hacking import blow_at_a_thing, swings_at_a_thing
from tracker.rules.casting.blasts import blow_of
from tracker.rules.casting.delivery import TOOK_EFFECT
from tracker.rules.creature.profile import profile
from tracker.rules.harm.damage import Damage
from tracker.rules.harm.objects import DOORS, Sturdy, is_broken
from tracker.rules.space.fixtures import remove_props, swing
from tracker.rules.space.fog import line_shown, shown
from tracker.rules.space.walls import portals_beside
from tracker.rules.turns.economy import Cost, Deed
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.steps import within
from tracker.rules.vocabulary.wounds import Harm

Thing = Door | Prop

_PLANKS = Sturdy(10, 5)
"""An inch of wood."""
_PROPS: dict[PropKind, Sturdy] = {"table": _PLANKS, "crate": _PLANKS, "tree": Sturdy(150, 5)}
_HARDNESS: dict[PropKind, int] = {"bridge": 5, "brazier": 10}
"""Of those whose hit points are the GM's to know. The rest are of stone."""
_STONE, _INCH_OF_STONE = 8, 15
"""Its hardness, and the hit points of each inch."""
_ENERGIES = frozenset({"acid", "cold", "electricity", "fire", "sonic"})


def _sturdy(thing: Thing) -> Sturdy:
    if isinstance(thing, Door):
        return DOORS[thing.make]
    return _PROPS.get(thing.kind) or Sturdy(0, _HARDNESS.get(thing.kind, _STONE))


def _name(thing: Thing) -> str:
    return "door" if isinstance(thing, Door) else thing.kind


def _is_seen(fight: Fight, thing: Thing) -> bool:
    return line_shown(fight, thing.ends) if isinstance(thing, Door) else shown(fight, *thing.square)


def _can_be_hit(thing: object) -> bool:
    """A secret door passes for wall."""
    return isinstance(thing, Door) and not (thing.secret or is_broken(thing))


def _several(names: Counter[str]) -> str:
    many = {name: counted(n, name) for name, n in names.items() if n > 1 and name != "stairs"}
    return listed([many.get(name, f"the {name}") for name in names])


def batter(fight: Fight, things: Sequence[Thing], blow: Sequence[Damage]) -> bool:
    """Deal one blow to each. True if a door has given way."""
    hurt: dict[tuple[int, bool], Counter[str]] = {}
    ruined: dict[bool, Counter[str]] = {}
    for thing in things:
        sturdy = _sturdy(thing)
        if not (taken := sturdy.takes(blow)):
            continue
        hurt.setdefault((taken, bool(sturdy.hp)), Counter())[_name(thing)] += 1
        thing = fight.put(replace(thing, wounds=thing.wounds + taken))
        if sturdy.hp and thing.wounds >= sturdy.hp:
            ruined.setdefault(_is_seen(fight, thing), Counter())[_name(thing)] += 1
            if isinstance(thing, Door):
                swing(fight, thing, open=True)
    for (taken, known), names in hurt.items():
        rest = "" if known else " Left to the GM: how much it takes to destroy that."
        fight.log("That does {} damage to {}.{}", taken, _several(names), rest, secret=True)
    for seen, names in ruined.items():
        fight.log("That destroys {}.", _several(names), secret=not seen)
    props = (fight.get(Prop, each.id) for each in things if isinstance(each, Prop))
    remove_props(fight, [p.square for p in props if p and 0 < _sturdy(p).hp <= p.wounds])
    return any("door" in names for names in ruined.values())


def things_in(fight: Fight, squares: Collection[Square]) -> list[Thing]:
    """The doors along some squares, and the props on them. A pillar fills its square."""
    found: list[Thing] = [
        door
        for door in fight.all(Door)
        if _can_be_hit(door)
        and any(seen_parts((*door.ends[0], *door.ends[1]), lambda x, y: (x, y) in squares))
    ]
    for prop in fight.all(Prop):
        (x, y), steps = prop.square, (-1, 0, 1) if prop.kind in SOLID else (0,)
        if any((x + dx, y + dy) in squares for dx, dy in product(steps, repeat=2)):
            found.append(prop)
    return found


def _feels(thing: Thing, blow: Sequence[Damage]) -> bool:
    """A boulder that is only scorched is not worth a line in the log."""
    sturdy = _sturdy(thing)
    return bool(sturdy.hp) or sturdy.hardness < _STONE or sturdy.takes(blow) >= _INCH_OF_STONE


@TOOK_EFFECT.add
def _meet_the_scenery(fight: Fight, impact: Impact) -> None:
    """Only an area of some energy harms things."""
    if not (impact.squares and impact.step and (fight.count(Door) or fight.count(Prop))):
        return
    harms = within(impact.step, Harm, impact.origin)
    kinds = (kind for harm in harms for hurt in harm.hurts(impact.origin) for kind in hurt.kinds)
    if not _ENERGIES.isdisjoint(kinds) and (things := things_in(fight, impact.squares)):
        blow = blow_of(impact)
        impact.breached |= batter(fight, [each for each in things if _feels(each, blow)], blow)


def _thing_at(fight: Fight, square: Square) -> Thing | None:
    doors = (each for each in portals_beside(fight, square) if isinstance(each, Door))
    return fight.get(Prop, prop_id(square)) or next(filter(_can_be_hit, doors), None)


class Hack(Deed, frozen=True, kw_only=True):
    """Attack the prop on a square, or the door beside it. It takes no attack roll.

    With `full` it makes every attack of its full attack. A shot does half damage.
    """

    verb = "hack"
    title = "Attack a door or a prop"
    menu = "Attack"
    cost = Cost.STANDARD

    square: Square
    full: bool = False

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        if not (actor and fight.creature(actor).at and (fight.count(Door) or fight.count(Prop))):
            return False
        x, y, side = profile(fight, actor).space
        around = product(range(x - 1, x + side + 1), range(y - 1, y + side + 1))
        return any(_thing_at(fight, Square(*each)) for each in around)

    def costs(self, fight: Fight) -> Cost:
        return Cost.FULL_ROUND if self.full else self.cost

    def hindrances(self, fight: Fight) -> Iterator[str]:
        if not _thing_at(fight, self.square):
            raise Refused(f"There is no prop at {self.square}, and no door beside it.")
        it = profile(fight, self.actor)
        weapon = swings_at_a_thing(fight, it.id, full=self.full)[0][0]
        far = feet_between(it.space, Space(*self.square)) > max(it.reach, FEET_PER_SQUARE)
        if far and not weapon.ranged:
            yield f"{self.square} is out of {it}’s reach."

    def carry_out(self, fight: Fight) -> None:
        first = _thing_at(fight, self.square)
        assert first
        fight.log("{} attacks the {}.", fight.creature(self.actor), _name(first))
        for weapon, _ in swings_at_a_thing(fight, self.actor, full=self.full):
            if (thing := _thing_at(fight, self.square)) and thing.id == first.id:
                blow = blow_at_a_thing(fight, self.actor, weapon, _sturdy(thing))
                if not _sturdy(thing).takes(blow):
                    fight.log("The blow does it no harm.")
                elif (thing := _thing_at(fight, self.square)) and thing.id == first.id:
                    batter(fight, [thing], blow)

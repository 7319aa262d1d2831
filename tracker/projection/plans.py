"""What the GM is working out for a hero, as players may see it: a route, a ruler or a template."""

from collections.abc import Sequence
from math import floor

from tracker.display.overlays import Overlay, Rings, Ruler, Shade, Sketch
from tracker.display.scene import Energy, Tone
from tracker.display.view import Plan, Result
from tracker.engine.fight import Fight
from tracker.engine.wording import capital, counted
from tracker.grid.squares import Square
from tracker.model.creature import PARTY, Creature
from tracker.model.encounter import Turn
from tracker.model.record import Id
from tracker.projection.choices import seems_a_foe
from tracker.projection.fog_filter import players_overlay
from tracker.projection.results import named
from tracker.rules.casting.templates import Laid
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.space.fog import explored

_ENERGIES: tuple[Energy, ...] = ("fire", "cold", "acid", "electricity", "sonic", "force")


def _hero_in_view(fight: Fight, id: Id) -> Profile | None:
    creature = fight.get(Creature, id)
    seen = creature and creature.side == PARTY and fight.in_sight(creature)
    return profile(fight, id) if seen else None


def route_plan(fight: Fight, route: Overlay | None) -> Plan:
    """Give it only a hero's route, which allows for nothing that players cannot see."""
    seen = players_overlay(fight, route)
    return Plan((seen,) if seen else ())


def ruler_plan(fight: Fight, ruler: Ruler | None) -> Plan:
    """Only a distance from the hero whose turn it is, since any other may concern a secret."""
    hero = _hero_in_view(fight, fight.one(Turn).of)
    squares = [Square(floor(x), floor(y)) for x, y in ruler.points] if ruler else []
    if not (ruler and hero and squares[0] in hero.space.squares()):
        return Plan()
    if not all(min(square) >= 0 and explored(fight, *square) for square in squares):
        return Plan()
    return Plan((Ruler(ruler.points, ruler.text.partition(" · ")[0]),))


def aim_plan(
    fight: Fight, actor: Id, figures: Sequence[str], laid: Laid | None, caught: Sequence[Profile]
) -> Plan:
    """A hero's spell or power. `figures` are its name and then its numbers."""
    hero = _hero_in_view(fight, actor)
    if not hero or not figures:
        return Plan()
    if laid and not any(explored(fight, *each) for each in _round_corner(laid.origin)):
        laid, caught = None, ()
    seen = [it for it in caught if fight.in_sight(it.creature)]
    foes = [it for it in seen if seems_a_foe(fight, it.creature)]
    friends = [it for it in seen if it not in foes]
    name, numbers = capital(figures[0]), " · ".join(figures[1:])
    energy: Energy = next((each for each in _ENERGIES if each in numbers), "")
    groups: dict[Tone, list[Profile]] = {"danger": foes, "gold": friends}
    drawn: list[Overlay | None] = [
        Rings(tuple(sorted(it.space for it in group)), tone)
        for tone, group in groups.items()
        if group
    ]
    if laid:
        caption = f"{name} · {_count(len(foes), 'foe')}, {_count(len(friends), 'friend')}"
        drawn.append(players_overlay(fight, Shade(laid.squares, "template", caption, energy)))
        drawn.append(Sketch((laid.origin,), "magic"))
    whom = ", and ".join(
        named(sorted(fight.public_name(it.creature) for it in group))
        for group in (friends, foes)
        if group
    )
    detail = f"{'Catches' if laid else 'At'} {whom or 'nobody in sight'}." if laid or whom else ""
    headline = f"{fight.public_name(hero.creature)} aims {figures[0]}"
    words = Result(headline, detail, numbers, "mdi6.target", "magic", energy)
    return Plan(tuple(filter(None, drawn)), words)


def _round_corner(corner: Square) -> list[Square]:
    x, y = corner
    return [Square(max(0, x - dx), max(0, y - dy)) for dx in (0, 1) for dy in (0, 1)]


def _count(number: int, noun: str) -> str:
    return counted(number, noun) if number else f"no {noun}s"

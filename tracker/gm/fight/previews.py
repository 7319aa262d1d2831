"""What the map shows before anything is done: reach, threat, flanks, routes and odds."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from tracker.display import overlays
from tracker.display.overlays import Arrow, CoverLines, Overlay, Provocation, Shade
from tracker.engine.action import Action
from tracker.engine.fight import Fight
from tracker.engine.wording import capital, listed
from tracker.game.pacing import previewing
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.picking import ODDS, Odds
from tracker.grid.paths import Route, Routes
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square, feet_across, square_at
from tracker.model.encounter import Clock, Turn
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.bonuses import (
    armor_class,
    attack_bonus,
    cover_of,
    damage_bonus,
    hit_chance,
    miss_chance,
)
from tracker.rules.attacks.draw_and_attack import DrawAndAttack
from tracker.rules.attacks.flanking import partners, possible_flankers
from tracker.rules.attacks.make_attack import MakeAttack
from tracker.rules.attacks.whole_attack import WholeAttack
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.sides import hostile, knows_of
from tracker.rules.movement.charge import Charge, charge_line
from tracker.rules.movement.moves import reasons_not_to_step
from tracker.rules.movement.routes import Going, extended
from tracker.rules.movement.running import reasons_not_to_stride
from tracker.rules.space.ground import longest_reach, near, occupant, within_reach_of
from tracker.rules.space.threat import reach_of, threat_weapons, threatened_squares
from tracker.rules.turns.economy import actions_left, turn_of

ROUTE = "route"
"""The name of a route's overlay."""
_FARTHEST_SHADE = 160
"""Feet. Shading further than a screenful would cost time and show nothing."""


def _reckoned(fight: Fight, attack: Attack) -> tuple[float, str, str]:
    """The chance to hit, the attack against the AC in a line, and the working."""
    bonus, ac = attack_bonus(fight, attack), armor_class(fight, attack)
    chance = hit_chance(fight, attack, bonus, ac)
    parts = [f"{chance:.0%} to hit", str(bonus), str(ac)]
    if dice := attack.weapon.damage:
        damage = damage_bonus(fight, attack)
        rolled = dice.thrown if dice.count else ""
        parts.append("\n".join([f"Damage {rolled}{damage.total:+}", *map(str, damage.terms)]))
    percent, cause = miss_chance(fight, attack)
    parts += [f"{percent}% miss chance: {cause}"] if percent else []
    line = f"{attack.weapon.name} {bonus.total:+} against {ac.title} {ac.total} · {chance:.0%}"
    return chance, line, "\n\n".join(parts)


def odds(fight: Fight, deed: MakeAttack) -> Odds:
    attack = deed.planned(fight)
    (chance, summary, working), cover = _reckoned(fight, attack), cover_of(fight, attack)
    it, foe = profile(fight, deed.actor), profile(fight, deed.target)
    objection = next(deed.objections(fight), "")
    label = f"{chance:.0%}"
    if isinstance(deed, DrawAndAttack):
        label = f"draw {deed.weapon} · {label}"
        summary = f"{deed.preparation(fight)}, then {summary}"
    lines = CoverLines(
        tuple((line.start, line.end) for line in cover.lines if not line.blocked),
        tuple((line.start, line.end) for line in cover.lines if line.blocked),
    )
    arrow = Arrow(it.space, foe.space, label, "muted" if objection else "danger")
    return Odds(
        " · ".join(filter(None, [capital(summary), objection])),
        working,
        {"odds": arrow, "cover": lines if cover.kind != "none" else None},
    )


class Prospects:
    """Where one creature can go from here. It is good until the encounter changes."""

    def __init__(self, fight: Fight, id: Id) -> None:
        self.fight, self.it = fight, profile(fight, id)
        self.going = Going(fight, self.it)
        held = self.it.unable and Flag.MOVE_ONLY not in self.it.flags
        stuck = held or Flag.IMMOBILE in self.it.flags or any(reasons_not_to_stride(fight, self.it))
        self.moves = 0 if stuck else actions_left(fight, self.it)
        self.feet = self.moves * self.it.speed
        self._legs: dict[tuple[Square, ...], Routes] = {}
        self._flankers: dict[Id, list[Profile]] = {}

    def _routes(self, after: Route | None = None) -> Routes:
        key = after.squares if after else ()
        if key not in self._legs:
            left = self.feet - (after.feet if after else 0)
            self._legs[key] = self.going.search(max(0, min(left, _FARTHEST_SHADE)), after=after)
        return self._legs[key]

    def route(
        self, to: Square, after: Route | None = None, *, safest: bool = False
    ) -> Route | None:
        """On from a route to the last waypoint. Past the movement left it is the shortest.

        That is refused if it takes too long to find.
        """
        routes, left = self._routes(after), self.feet - (after.feet if after else 0)
        leg = routes.safest(to, left) if safest else routes.to(to)
        with previewing(self.fight):
            leg = leg or self.going.search(after=after, goal=to).to(to)
        return extended(after, leg) if after and leg else leg

    def is_far_beyond(self, to: Square) -> bool:
        x, y, _ = self.it.space
        return feet_across(to.x - x, to.y - y) > max(self.feet, _FARTHEST_SHADE)

    def is_step(self, squares: Sequence[Square]) -> bool:
        one = len(squares) == 1 and self.going.ground.contains(self.it.space.moved_to(squares[0]))
        return one and not any(reasons_not_to_step(self.fight, self.it, squares[0]))

    @cached_property
    def _foes(self) -> list[Profile]:
        """Those that it knows of and could come near."""
        fight, it = self.fight, self.it
        squares = min(self.feet, _FARTHEST_SHADE) // FEET_PER_SQUARE + longest_reach(it)
        return [each for each in within_reach_of(fight, it.space, squares) if self._is_foe(each)]

    def _is_foe(self, other: Profile) -> bool:
        pair = self.it.creature, other.creature
        return not other.dead and hostile(self.fight, *pair) and knows_of(self.fight, *pair)

    def _friends_at(self, foe: Profile) -> list[Profile]:
        if foe.id not in self._flankers:
            self._flankers[foe.id] = [
                each
                for each in possible_flankers(self.fight, foe)
                if each.id != self.it.id and knows_of(self.fight, self.it.creature, each.creature)
            ]
        return self._flankers[foe.id]

    def flanks_from(self, square: Square) -> bool:
        there = self.it.space.moved_to(square)
        foes = filter(self._is_foe, near(self.fight, there, longest_reach(self.it)))
        return any(partners(self.fight, self.it, foe, there, self._friends_at(foe)) for foe in foes)

    def shading(self) -> dict[str, Overlay | None]:
        """One move and two, flanking squares, and threat: its foes' on its turn, else its own."""
        fight, it = self.fight, self.it
        acting = fight.one(Turn).of == it.id
        threats = self._foes if acting else [it]
        threat = frozenset[Square]().union(*(threatened_squares(fight, each) for each in threats))
        reach = dict(self._routes().reach()) if fight.one(Clock).started else {}
        if acting and not turn_of(fight, it.id).feet and not self.moves:
            beside = Space(it.space.x - 1, it.space.y - 1, 3).squares()
            reach |= {each: 0 for each in beside if self.is_step([each])}
        reach = reach if len(reach) > 1 else {}
        flanks = self._flanks_among(reach)
        one = self._filled(at for at, feet in reach.items() if feet <= it.speed)
        shades = {
            "double": Shade(self._filled(reach) - one, "double"),
            "move": Shade(one, "move"),
            "threat": Shade(threat, "threat"),
            "flank": Shade(flanks, "flank"),
        }
        return {name: shade if shade.squares else None for name, shade in shades.items()}

    def _flanks_among(self, positions: Collection[Square]) -> frozenset[Square]:
        left = set(positions)
        for foe in (each for each in self._foes if left and self._friends_at(each)):
            left.difference_update(list(self._flanking(foe, left)))
        return frozenset(positions) - left

    def _flanking(self, foe: Profile, positions: set[Square]) -> Iterator[Square]:
        """Those of some positions from which it would flank a foe."""
        fight, it, friends = self.fight, self.it, self._friends_at(foe)
        weapons = threat_weapons(fight, it)
        far = max((reach_of(it, each)[0] for each in weapons), default=0) // FEET_PER_SQUARE
        back, (x, y, side) = far + it.side - 1, foe.space
        block = Space(x - back, y - back, side + back + far)
        others = self.going.known_in(block._replace(side=block.side + it.side - 1))
        for at in positions.intersection(block.squares()):
            there = Space(*at, it.side)
            if partners(fight, it, foe, there, friends) and not occupant(fight, it, at, others):
                yield at

    def charge(self, target: Id) -> Odds:
        """What is shown before a charge that the rules allow."""
        fight, it, foe = self.fight, self.it, profile(self.fight, target)
        _, attack = Charge(actor=it.id, target=target)._blow(fight)
        _, route = charge_line(fight, it, attack.weapon, foe)
        assert route
        line, text = self.drawn(route, charging=True)
        mark = fight.mark()
        try:
            # Flanking and cover are those of the square where the charge ends.
            fight.update(it.id, at=route.squares[-1])
            chance, versus, working = _reckoned(fight, attack)
        finally:
            fight.roll_back(mark)
        summary = f"{capital(text)} · {versus}"
        # The arrow has the label, since the route's would lie on the foe.
        arrow = Arrow(it.space.moved_to(route.squares[-1]), foe.space, f"charge · {chance:.0%}")
        return Odds(summary, working, {ROUTE: replace(line, text=""), "odds": arrow})

    def _filled(self, positions: Iterable[Square]) -> frozenset[Square]:
        if self.it.side == 1:
            return frozenset(positions)
        span = range(self.it.side)
        rows = {(x + dx, y) for x, y in positions for dx in span}
        return frozenset(map(square_at, {(x, y + dy) for x, y in rows for dy in span}))

    def drawn(
        self, route: Route, waypoints: Sequence[Square] = (), *, charging: bool = False
    ) -> tuple[overlays.Route, str]:
        """A route on the map, and a sentence about it."""
        it, end = self.it, route.squares[-1]
        step = self.is_step(route.squares)
        provoked = {} if step else self.going.provocations(route.squares)
        where: dict[Square, list[Space]] = {}
        for foe, square in provoked.items():
            where.setdefault(square, []).append(profile(self.fight, foe).space)
        flanks, taken = self.flanks_from(end), self.going.occupant(end)
        too_far = not step and route.feet > self.feet
        notes = {
            "charge": charging,
            "5-foot step" if step else f"{route.feet} ft": True,
            "two moves": it.speed < route.feet <= self.feet and not (step or charging),
            "too far": too_far,
            "occupied": taken,
            "flanks": flanks and not taken,
        }
        text = " · ".join(note for note, applies in notes.items() if applies)
        names = listed([self.fight.creature(foe).name for foe in provoked])
        overlay = overlays.Route(
            planned=(it.space.corner, *route.squares),
            side=it.side,
            text=text,
            bonus="+2" if flanks and not taken else "",
            provocations=tuple(Provocation(at, tuple(foes)) for at, foes in where.items()),
            waypoints=tuple(waypoints),
            tone="danger" if too_far or taken else "accent",
        )
        return overlay, text + (f" · provokes {names}" if names else "")


@ODDS.add
def _odds_of(desk: Desk, action: Action) -> Odds | None:
    fight = desk.fight
    if isinstance(action, Charge):
        return Prospects(fight, action.actor).charge(action.target)
    attack = action.opening(fight) if isinstance(action, WholeAttack) else action
    return odds(fight, attack) if isinstance(attack, MakeAttack) else None


def labelled(fight: Fight, route: overlays.Route, mover: Id) -> overlays.Route:
    """The route of a move that has stopped, with the feet still to go and whether it will flank."""
    ahead = [Square(*each) for each in route.planned[1:]]
    if not ahead:
        return route
    prospects = Prospects(fight, mover)
    rest, flanks = prospects.going.along(ahead), prospects.flanks_from(ahead[-1])
    notes = [f"{rest.feet} ft to go" if rest else "", "flanks" if flanks else ""]
    return replace(route, text=" · ".join(filter(None, notes)), bonus="+2" if flanks else "")

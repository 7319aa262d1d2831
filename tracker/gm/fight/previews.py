"""What the map shows before anything is done: reach, threat, flanks, routes and odds."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.display import overlays
from tracker.display.overlays import Arrow, CoverLines, Provocation
from tracker.engine.action import Action
from tracker.engine.fight import Fight
from tracker.engine.wording import capital, listed
from tracker.game.pacing import previewing
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.picking import ODDS, Odds
from tracker.grid.paths import Route
from tracker.grid.squares import Space, Square, feet_across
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
from tracker.rules.attacks.draw_first import DrawFirst, with_drawing
from tracker.rules.attacks.make_attack import MakeAttack
from tracker.rules.attacks.whole_attack import WholeAttack
from tracker.rules.creature.profile import profile
from tracker.rules.movement import prospects
from tracker.rules.movement.charge import Charge, charge_line
from tracker.rules.movement.routes import extended

ROUTE = "route"
"""The name of a route's overlay."""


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
    played = with_drawing(fight, deed)
    objection = next(played.objections(fight), "")
    label = f"{chance:.0%}"
    if isinstance(played, DrawFirst):
        label = f"draw {deed.weapon} · {label}"
        summary = f"{played.preparation(fight)}, then {summary}"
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


class Prospects(prospects.Prospects):
    """Where one creature can go from here, with the routes and charges that the GM tries out."""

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
        return feet_across(to.x - x, to.y - y) > max(self.feet, prospects.FARTHEST_SHADE)

    def charge(self, target: Id) -> Odds:
        """What is shown before a charge that the rules allow."""
        fight, it, foe = self.fight, self.it, profile(self.fight, target)
        _, attack = Charge(actor=it.id, target=target).blow(fight)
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
    onward = Prospects(fight, mover)
    rest, flanks = onward.going.along(ahead), onward.flanks_from(ahead[-1])
    notes = [f"{rest.feet} ft to go" if rest else "", "flanks" if flanks else ""]
    return replace(route, text=" · ".join(filter(None, notes)), bonus="+2" if flanks else "")

"""What moves on a map after a step. Players get only what they saw, and can still see."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import cast, get_args

from tracker.display.motion import Beat, Blast, Hit, Shot, Slide
from tracker.display.scene import Energy, Space
from tracker.engine.fight import Fight
from tracker.engine.performer import pending
from tracker.grid.squares import Square
from tracker.model.creature import Creature
from tracker.model.cue import Attacked, Cue, Figure, Harmed, Healed, Unleashed, Walked
from tracker.model.history import Changes, Entry
from tracker.model.record import Id
from tracker.rules.creature.profile import profile
from tracker.rules.space.fog import shown


def beat_of(fight: Fight, changes: Changes, log: Sequence[Entry], *, players: bool) -> Beat:
    """For a step that was played. One that was undone or redone has no motion."""
    if players and any(entry.withdraws is not None for entry in log):
        return Beat()
    scene = _Scene(fight, [cue for entry in log for cue in entry.cues], players)
    return Beat(
        slides=tuple(scene.slides(changes)),
        shots=tuple(dict.fromkeys(scene.shots())),
        hits=tuple(scene.hits()),
        blasts=tuple(scene.blasts()),
    )


def amount_shown(cue: Harmed) -> int:
    """Of a foe, players learn the damage that was rolled and nothing of its defences."""
    return cue.taken if cue.who.hero else cue.rolled


def energy_of(cues: Sequence[Cue], *, players: bool) -> Energy:
    """That of the first harm that has one."""
    harms = (cue for cue in cues if isinstance(cue, Harmed) and (cue.who.seen_as or not players))
    found = next((cue.energy for cue in harms if cue.energy in get_args(Energy) and cue.energy), "")
    return cast(Energy, found)


class _Scene:
    def __init__(self, fight: Fight, cues: list[Cue], players: bool) -> None:
        self.fight, self.cues, self.players = fight, cues, players
        self.energy = energy_of(cues, players=players)
        marked = (cue.who for cue in cues if isinstance(cue, Harmed | Healed))
        self._touched = {who.id for who in marked if who.seen_as}

    def _space(self, who: Figure | None) -> Space | None:
        """Where it was, if this screen may show that."""
        return who.space if who and (who.seen_as or not self.players) else None

    def _in_view(self, square: Square) -> bool:
        return not self.players or shown(self.fight, *square)

    def _shows_on(self, spell: Unleashed, target: Id = "") -> bool:
        """Where a foe's spell went is a secret, unless it is seen to harm or heal there."""
        if not self.players or (spell.who and spell.who.hero):
            return True
        return target in self._touched if target else bool(self._touched)

    def slides(self, changes: Changes) -> Iterator[Slide]:
        """The part of each walk that this step covered, from where it came into view."""
        fight, paths = self.fight, dict[Id, list[Square]]()
        for cue in self.cues:
            if isinstance(cue, Walked):
                so_far = paths.setdefault(cue.who.id, [])
                so_far += cue.path[bool(so_far) :]
        if (question := pending(fight)) and question.mover:
            paths[question.mover] = list(question.path)
        for id, path in paths.items():
            before, after = changes.get(id, (None, None))
            if not isinstance(before, Creature) or not isinstance(after, Creature):
                continue
            if self.players and (before.hidden or not fight.in_sight(after)):
                continue
            if before.at and after.at and before.at in path:
                ahead = path[path.index(before.at) :]
                walked = ahead[: ahead.index(after.at) + 1] if after.at in ahead else []
                seen = tuple(takewhile(self._in_view, reversed(walked)))[::-1]
                if len(seen) > 1:
                    yield Slide(seen, profile(fight, id).side)

    def shots(self) -> Iterator[Shot]:
        attacks = [cue for cue in self.cues if isinstance(cue, Attacked)]
        for attack in attacks:
            start, end = self._space(attack.who), self._space(attack.target)
            if start and end and attack.ranged:
                yield Shot(start, end, "ray" if attack.touch else "missile", self.energy)
            elif start and end:
                yield Shot(start, end, "blow", self.energy)
        for cue in self.cues:
            if isinstance(cue, Unleashed) and (start := self._space(cue.who)):
                rolled_at = {each.target.id for each in attacks if each.who == cue.who}
                struck = (each for each in cue.targets if self._shows_on(cue, each.id))
                ends = [self._space(each) for each in struck if each.id not in rolled_at]
                if cue.centre and self._in_view(cue.centre) and self._shows_on(cue):
                    yield from self._lobbed(start, cue)
                for end in ends:
                    if end and end != start:
                        yield Shot(start, end, "ray", self.energy)

    def _lobbed(self, start: Space, cue: Unleashed) -> Iterator[Shot]:
        """To the middle of an area that does not spread from its maker."""
        assert cue.centre
        x, y, side = start
        if not (x <= cue.centre.x <= x + side and y <= cue.centre.y <= y + side):
            yield Shot(start, (*cue.centre, 1), "missile", self.energy)

    def hits(self) -> Iterator[Hit]:
        """One figure for each creature: all its damage, or else its healing, or else a miss."""
        harm: defaultdict[Space, Counter[Id]] = defaultdict(Counter)
        others: dict[Space, Hit] = {}
        critical: set[Space] = set()
        for cue in self.cues:
            if isinstance(cue, Harmed) and (space := self._space(cue.who)):
                amount = amount_shown(cue) if self.players else cue.taken
                harm[space][cue.who.id] += amount
            elif isinstance(cue, Healed) and (space := self._space(cue.who)):
                exact = cue.who.hero or not self.players
                others[space] = Hit(space, f"+{cue.amount}" if exact else "Healed", "heal")
            elif isinstance(cue, Attacked) and self._space(cue.who):
                if (space := self._space(cue.target)) and cue.outcome == "miss":
                    others.setdefault(space, Hit(space, "Miss", "miss"))
                elif space and cue.outcome == "critical":
                    critical.add(space)
        for space, amounts in harm.items():
            text = " ".join(f"−{amount}" if amount else "0" for amount in amounts.values())
            yield Hit(space, text, "critical" if space in critical else "harm")
        yield from (hit for space, hit in others.items() if space not in harm)

    def blasts(self) -> Iterator[Blast]:
        """An unseen creature’s area is not shown, since a cone or a line would point at it."""
        for cue in self.cues:
            if isinstance(cue, Unleashed) and cue.squares:
                seen = not cue.who or self._space(cue.who)
                squares = tuple(filter(self._in_view, cue.squares))
                if squares and seen and self._shows_on(cue):
                    middle = cue.centre if cue.centre in squares else None
                    yield Blast(squares, self.energy, middle)

"""What is left of the turn, and what to do next, in words."""

from collections.abc import Sequence
from itertools import takewhile

from tracker.engine.fight import Fight
from tracker.engine.wording import capital, counted
from tracker.model.encounter import Clock, Turn
from tracker.model.history import Entry
from tracker.model.record import Id
from tracker.projection.results import folded_lines
from tracker.rules.attacks.full_attack import swings_left
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.turns.economy import Cost, actions_left, turn_of, unaffordable
from tracker.rules.turns.timeline import play_has_begun, time_so_far
from tracker.rules.vocabulary.times import worded


def remaining(fight: Fight, it: Profile) -> dict[str, bool]:
    """Each part of a turn, and whether the creature still has it."""
    turn, able = turn_of(fight, it.id), not it.unable

    def has(cost: Cost) -> bool:
        return able and not unaffordable(fight, it, cost)

    attacks = len(swings_left(fight, it)) if has(Cost.ATTACK) else 0
    attacks = min(attacks, 1) if turn.moves else attacks
    return {
        counted(attacks, "attack") if turn.attacking and attacks else "standard": has(
            Cost.ATTACK if turn.attacking else Cost.STANDARD
        ),
        "move": has(Cost.MOVE),
        "swift": has(Cost.SWIFT),
        "5-foot step": able and not turn.feet and not turn.stepped,
    }


def whats_left(fight: Fight, id: Id) -> tuple[str, str]:
    """Who acts, and with what: `Orc 3’s turn` and `Standard · move 30 ft · swift`."""
    if not id:
        if fight.one(Clock).started:
            return "The fight is over", ""
        clock = f"Time so far: {worded(rounds)}" if (rounds := time_so_far(fight)) else ""
        return "Between fights" if play_has_begun(fight) else "Set up the fight", clock
    it = profile(fight, id)
    parts = [part for part, has in remaining(fight, it).items() if has]
    if "move" in parts:  # A step needs no mention while there is a whole move.
        parts = [f"move {it.speed} ft" if part == "move" else part for part in parts]
        parts = [part for part in parts if part != "5-foot step"]
    if (
        parts[:1] == ["standard"]
        and parts[1:]
        and parts[1].startswith("move")
        and actions_left(fight, it) == 1
    ):
        parts[:2] = [" or ".join(parts[:2])]
    title = f"{it}’s turn" if id == fight.one(Turn).of else f"{it}’s readied action"
    return title, capital(" · ".join(parts) or it.unable or "nothing left")


def outcome(log: Sequence[Entry]) -> str:
    """What came of the dice that were just rolled in this turn, if any were."""
    since = list(takewhile(lambda entry: not entry.heading, reversed(log)))[::-1]
    rolled = [index for index, entry in enumerate(since) if entry.working]
    told = [entry.text for entry in since[rolled[-1] :]] if rolled else []
    if told[4:]:  # The last of many saves is no news beside what came of them all.
        told = folded_lines(told[1:])
    return " ".join(told[:3])


def guidance(fight: Fight) -> str:
    current = fight.one(Turn).of
    if not current:
        return "Nobody on the map can act."
    it = profile(fight, current)
    if not any(list(remaining(fight, it).values())[:2]):
        return "Press N for the next turn."
    return "Drag the token to move, or onto a foe to attack. N ends the turn."

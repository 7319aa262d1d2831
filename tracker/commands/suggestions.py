"""Commands for suggested turns and rehearsals. The planner is loaded when one is first given."""

from itertools import islice
from typing import TYPE_CHECKING, Any

from tracker.commands.action_lines import line_of
from tracker.commands.recipes import phrase_of
from tracker.commands.shell import Call, Reply, command
from tracker.commands.words import choice, joined, whole_number
from tracker.engine.action import command_of
from tracker.engine.fight import Fight
from tracker.engine.wording import counted
from tracker.errors import Refused
from tracker.game.play_turn import PlayTurn, whose_turn
from tracker.rules.turns.initiative import Next

if TYPE_CHECKING:
    from tracker.planner.plans import Plan
    from tracker.planner.tally import Tally

_MOST_CHOICES = 20


def _nth_best(call: Call, text: str) -> "Plan":
    from tracker.planner.suggesting import suggestions

    id, rank = whose_turn(call.fight), whole_number(text or "1", "Its rank", 1, _MOST_CHOICES)
    if call.game.question:
        raise Refused("An action is waiting. Answer it first, or type “go”.")

    def best(fight: Fight) -> "list[Plan]":
        return list(islice(suggestions(fight, id), rank))

    plans = call.game.work_out("Suggesting a turn", best)
    if len(plans) < rank:
        raise Refused(f"{call.fight.creature(id)} has only {counted(len(plans), 'suggestion')}.")
    return plans[-1]


@command("suggest [RANK]")
def _suggest(call: Call) -> Reply:
    """The current creature's suggested turn, as commands. `suggest 2` is the next best."""
    plan = _nth_best(call, joined(call.words))
    lines = [line_of(call.fight, step) for step in (*plan.steps, Next())]
    fields = {"commands": lines, "sentence": plan.sentence}
    return Reply(fields, f"{plan.sentence}: {'; '.join(lines)}")


@command("play [group|RANK]")
def _play(call: Call) -> None:
    """Carry out the suggested turn and end it, stopping at any question.

    With `group`, the rest of its group follow. `play 2` plays the next best.
    """
    text, id = joined(call.words), whose_turn(call.fight)
    if text.isdecimal():
        commands = tuple(map(command_of, _nth_best(call, text).steps))
        call.act(PlayTurn(creature=id, commands=commands))
        return
    group = bool(text and choice(text, ["group"], "way to play"))
    if call.game.question:
        raise Refused("An action is waiting. Answer it first, or type “go”.")
    call.act(PlayTurn(creature=id, group=group))


@command("rehearse [N] [seed=N]")
def _rehearse(call: Call) -> Reply:
    """Play 100 or N copies of the fight out by suggestions for both sides. It changes nothing.

    `party_wins` and `rituals_completed` count fights, `rounds` is their mean, and `deaths` and
    `falls` count each hero's. The same seed gives the same result.
    """
    from tracker.game.rehearsals import (
        LARGEST_SEED,
        MOST_FIGHTS,
        USUAL_FIGHTS,
        Rehearsals,
        usual_seed,
    )

    phrase = phrase_of(call.words, ("seed",))
    text = joined(phrase.words) or str(USUAL_FIGHTS)
    fights = whole_number(text, "The number of fights", 1, MOST_FIGHTS)
    seed = usual_seed(call.fight)
    if "seed" in phrase.keys:
        seed = whole_number(phrase.keys["seed"], "The seed", 0, LARGEST_SEED)
    tally = call.shell.slowly("Rehearsing", Rehearsals(call.fight, fights, seed).finish)
    return Reply({**_fields(tally), "seed": seed}, "\n".join(_lines(tally, seed)))


def _fields(tally: "Tally") -> dict[str, Any]:
    fights = len(tally.endings)
    return {
        "fights": fights,
        "party_wins": round(tally.wins.value * fights),
        "undecided": tally.undecided,
        "rounds": round(tally.rounds.value, 2),
        "deaths": {n: round(tally.deaths(id).value * fights) for id, n in tally.heroes.items()},
        "falls": {n: round(tally.falls(id).value * fights) for id, n in tally.heroes.items()},
        "rituals_completed": tally.count(lambda each: each.rituals),
        "prize_lost": tally.count(lambda each: each.prize_lost),
        "not_applied": tally.left,
    }


def _lines(tally: "Tally", seed: int) -> list[str]:
    from tracker.planner.tally import CAVEAT

    fights, rounds = counted(len(tally.endings), "fight"), tally.rounds
    lines = [f"The party wins {tally.wins.percent} of {fights}, with seed {seed}."]
    lines += [f"Neither side could finish {tally.undecided}."] * bool(tally.undecided)
    lines += [f"A fight lasts {rounds.value:.1f} ± {rounds.margin:.1f} rounds."]
    for id, name in tally.heroes.items():
        lines += [
            f"{name} falls in {tally.falls(id).percent}, and dies in {tally.deaths(id).percent}."
        ]
    for id, name in tally.rituals.items():
        lines += [f"{name} is completed in {tally.completions(id).percent}."]
    lines += [f"The party loses {tally.prize} in {tally.prize_lost.percent}."] * bool(tally.prize)
    lines += [f"Left to you, so not played: {'; '.join(tally.left)}."] * bool(tally.left)
    return [*lines, CAVEAT]

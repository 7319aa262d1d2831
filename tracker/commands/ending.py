"""The end of a fight, and the time, for a script."""

from tracker.commands.parsing import parse
from tracker.commands.shell import Call, Reply, command
from tracker.editing.ending import End, xp_line
from tracker.model.campaign import Experience, Outcome
from tracker.rules.turns.timeline import time_so_far
from tracker.rules.vocabulary.times import worded


@command("end [OVERCOME…]")
def _end(call: Call) -> Reply:
    """End the fight. It gives `xp` by name, and the `loot`.

    Fallen and routed foes earn experience. Name any others who were overcome.
    """
    call.act(parse(call.fight, End, [], call.words))
    outcome = call.fight.one(Outcome)
    loot = [thing for each in outcome.loot for thing in each.things]
    return Reply({"xp": outcome.xp, "loot": loot, "rounds": outcome.rounds}, xp_line(outcome))


@command("time")
def _time(call: Call) -> Reply:
    """How much time has passed in all, and the experience `earned` in it."""
    call.done()
    rounds = time_so_far(call.fight)
    fields = {"rounds": rounds, "earned": call.fight.one(Experience).earned}
    return Reply(fields, f"Time so far: {worded(rounds)}.")

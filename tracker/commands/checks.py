"""The results of a check, for a script."""

from tracker.commands.parsing import parse
from tracker.commands.shell import Call, Reply, command
from tracker.editing.checks import RESULT, Check
from tracker.game.update import Update


@command("NAME check SKILL [DC] [secret]")
def _check(call: Call) -> Reply:
    """Roll a check for one or several. It gives the first `total`, and who `passed`."""
    action, updates = parse(call.fight, Check, call.actors, call.words), list[Update]()
    assert isinstance(action, Check)
    call.game.listeners.append(updates.append)
    try:
        call.act(action)
    finally:
        call.game.listeners.remove(updates.append)
    workings = (working for each in updates for entry in each.log for working in entry.working)
    totals = [working.total for working in workings if working.title == RESULT]
    if len(totals) != len(action.actors):
        return Reply({})  # Somebody has dice to type first.
    made = (
        id for id, total in zip(action.actors, totals, strict=True) if total >= (action.dc or 0)
    )
    passed = [call.fight.creature(id).name for id in made if action.dc is not None]
    return Reply({"total": totals[0], "passed": passed})

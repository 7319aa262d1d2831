"""Who sees whom, and who carries a light."""

from tracker.commands.naming import take_creature
from tracker.commands.parsing import parse
from tracker.commands.queries import plainly
from tracker.commands.shell import Call, Reply, command
from tracker.editing.light import CarryLight
from tracker.rules.creature.profile import profile
from tracker.rules.space.perception import in_view


@command("sees NAME OTHER")
def _sees(call: Call) -> Reply:
    """Whether one creature sees another or knows its square, and its miss chance against it."""
    viewer, other = (profile(call.fight, take_creature(call.fight, call.words)) for _ in range(2))
    call.done()
    return plainly(in_view(call.fight, viewer, other)._asdict())


@command("NAME light SOURCE|off|drop [TOWARD]")
def _light(call: Call) -> None:
    """Carry a torch, lantern, sunrod, lamp, candle, everburning or bullseye, or stop."""
    call.act(parse(call.fight, CarryLight, call.actors, call.words))

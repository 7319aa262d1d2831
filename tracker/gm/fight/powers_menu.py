"""Lists the powers that are pointed at a creature or a square, and asks for it on the map."""

from functools import partial

from tracker.engine.inputs import arguments_of
from tracker.engine.wording import capital
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.options import Option
from tracker.gm.kit.picking import pick
from tracker.gm.kit.registry import section
from tracker.gm.kit.run_action import carry_out
from tracker.model.record import Id
from tracker.rules.casting.powers import UsePower, readiness
from tracker.rules.casting.usables import Usable, powers_of
from tracker.rules.creature.profile import profile

_POINTED = {"creature": "targets", "creatures": "targets", "square": "where"}


def _point(desk: Desk, id: Id, power: Usable, choice: str) -> None:
    wanted = next(each for each in arguments_of(UsePower) if each.name == _POINTED[power.aimed])
    option = Option(UsePower, {"actor": id, "power": power.name, "choice": choice})
    pick(desk, option, wanted, partial(carry_out, desk))


def _add_choices(desk: Desk, id: Id, power: Usable, menu: Menu) -> None:
    for choice in power.choices:
        menu.entry(f"{capital(choice)}…", partial(_point, desk, id, power, choice))


@section("Powers")
def _pointed_powers(desk: Desk, menu: Menu, id: Id) -> None:
    """There is no `id` in the menu of what can be done to one target, which lists them already."""
    if not id:
        return
    it = profile(desk.fight, id)
    for power in (each for each in powers_of(it) if each.aimed in _POINTED):
        title, note = capital(power.name), readiness(desk.fight, it, power)
        if power.choices:
            menu.submenu(title, partial(_add_choices, desk, id, power), note)
        else:
            menu.entry(f"{title}…", partial(_point, desk, id, power, ""), note)

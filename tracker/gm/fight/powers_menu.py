"""A creature's powers in its menu and on the action bar. Each is aimed as it declares."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.hook import Hook
from tracker.engine.inputs import arguments_of
from tracker.engine.wording import capital, counted
from tracker.errors import Refused
from tracker.gm.fight.strip import Strip
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.entries import BAR, BarEntry, Place
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.options import Option
from tracker.gm.kit.picking import pick
from tracker.gm.kit.registry import a_subject, item, section
from tracker.gm.kit.run_action import carry_out
from tracker.model.encounter import Clock
from tracker.model.record import Id
from tracker.rules.casting.powers import UsePower, readiness, rounds_to_wait, uses_left
from tracker.rules.casting.usables import Usable, powers_of
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.turns.economy import Cost, unaffordable

AIM_AREA: Hook[[Desk, Id, Usable, str], None] = Hook()
"""Give the GM the tool that lays a power's template, for one of its choices or none."""

_POINTED = {"creature": "targets", "creatures": "targets", "square": "where", "area": "targets"}
_MOST_ON_THE_BAR, _MOST_LISTED = 2, 20
_KEY, _ICON = "Shift+V", "mdi6.creation"


def _use(desk: Desk, id: Id, power: Usable, choice: str = "") -> None:
    option = Option(UsePower, {"actor": id, "power": power.name, "choice": choice})
    if power.template:
        AIM_AREA(desk, id, power, choice)
    elif power.aimed in _POINTED:
        wanted = next(each for each in arguments_of(UsePower) if each.name == _POINTED[power.aimed])
        pick(desk, option, wanted, partial(carry_out, desk), capital(power.name))
    else:
        desk.act(option.action)


def _title(text: str, power: Usable) -> str:
    return capital(text) + "…" * (power.aimed != "self")


def _add_choices(desk: Desk, id: Id, power: Usable, menu: Menu) -> None:
    for choice in power.choices:
        menu.entry(_title(choice, power), partial(_use, desk, id, power, choice))


def _must_choose(power: Usable) -> bool:
    return len(power.choices) > 1 and not power.usual


def use_power(desk: Desk, id: Id, power: Usable) -> None:
    """Ask for whatever it needs: first its choice, then its aim."""
    if _must_choose(power):
        desk.part(Strip).open_above_bar(partial(_add_choices, desk, id, power))
    else:
        _use(desk, id, power, *power.choices)


def why_not_now(desk: Desk, it: Profile, power: Usable) -> str:
    if uses_left(it, power) == 0:
        return "No use is left today." if power.per_day else "It is used up."
    if wait := rounds_to_wait(desk.fight, it.id, power):
        return f"It is ready in {counted(wait, 'round')}."
    started = desk.fight.one(Clock).started
    return unaffordable(desk.fight, it, power.cost or Cost.STANDARD) if started else ""


def power_hint(power: Usable) -> str:
    feature = power.has.feature if power.has else None
    figures = [capital(power.cost or Cost.STANDARD), str(power.template or "")]
    return " · ".join(filter(None, figures)) + (f"\n\n{feature.help}" if feature else "")


def _add_powers(desk: Desk, it: Profile, powers: list[Usable], menu: Menu) -> None:
    """A long list keeps what can be used now in view, and puts the rest away."""
    barred = {power.name: why_not_now(desk, it, power) for power in powers}
    later = [power for power in powers if barred[power.name]]
    folded = later if len(later) < len(powers) > _MOST_LISTED else []
    for power in (each for each in powers if each not in folded):
        note, greyed = readiness(desk.fight, it, power), bool(barred[power.name])
        fill = partial(_add_choices, desk, it.id, power)
        if _must_choose(power):
            menu.submenu(capital(power.name), fill, note, greyed=greyed)
        else:
            do, hint = partial(_use, desk, it.id, power), power_hint(power)
            menu.entry(_title(power.name, power), do, note, hint=hint, greyed=greyed)
        if power.usual and not greyed:
            menu.submenu(f"{capital(power.name)} for", fill)
    if folded:
        menu.submenu("Not now", partial(_add_powers, desk, it, folded), greyed=True)


def _abilities(it: Profile) -> list[Usable]:
    """Its items have a menu of their own."""
    return [each for each in powers_of(it) if not each.from_gear]


@section("Powers")
def _own_powers(desk: Desk, menu: Menu, id: Id) -> None:
    it = profile(desk.fight, id)
    _add_powers(desk, it, _abilities(it), menu)


@item("Creature", 3, "Use a special ability…", _KEY, needs=a_subject)
def _choose_a_power(desk: Desk) -> None:
    it = profile(desk.fight, desk.actor or desk.require_subjects()[-1])
    if not (powers := _abilities(it)):
        raise Refused(f"{it} has no special ability to use.")
    if len(powers) == 1 and powers[0].aimed != "self":
        use_power(desk, it.id, powers[0])
    else:
        desk.part(Strip).open_above_bar(partial(_add_powers, desk, it, powers))


def _entry(desk: Desk, it: Profile, power: Usable, alone: bool) -> BarEntry:
    left, wait = uses_left(it, power), rounds_to_wait(desk.fight, it.id, power)
    uses = "" if left is None else f"{left} left"
    return BarEntry(
        capital(power.name),
        _ICON,
        Place.POWERS,
        partial(_use, desk, it.id, power),
        partial(_add_choices, desk, it.id, power) if _must_choose(power) else None,
        key=_KEY if alone else "",
        note=f"in {counted(wait, 'round')}" if wait else uses,
        hint=power_hint(power),
        reason=why_not_now(desk, it, power),
        ink="magic",
        spare=not alone,
    )


@BAR.add
def _on_the_bar(desk: Desk, it: Profile) -> Iterator[BarEntry]:
    powers = _abilities(it)
    for power in powers[:_MOST_ON_THE_BAR]:
        yield _entry(desk, it, power, len(powers) == 1)
    if len(powers) > 1:
        fill, count = partial(_add_powers, desk, it, powers), str(len(powers))
        hint = f"All of {it}’s special abilities and class features."
        yield BarEntry(
            "Special", _ICON, Place.POWERS, None, fill, _KEY, count, hint=hint, ink="magic"
        )

"""A creature's usable items on the action bar and in its menu."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from msgspec import Struct

from tracker.engine.wording import capital
from tracker.errors import Refused
from tracker.gm.fight.powers_menu import power_hint, use_power, why_not_now
from tracker.gm.fight.strip import Strip
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.entries import BAR, BarEntry, Place
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.registry import a_subject, item, section
from tracker.model.encounter import Clock
from tracker.model.record import Id
from tracker.rules.casting.behaviour import behaviour_of
from tracker.rules.casting.cast_spell import origin_of
from tracker.rules.casting.item_spells import item_spells, recipe_for
from tracker.rules.casting.powers import UsePower, uses_left
from tracker.rules.casting.stored_spells import Stored
from tracker.rules.casting.usables import powers_of
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.turns.economy import Cost, unaffordable

_KEY, _ICON = "Shift+I", "mdi6.bottle-tonic"


class _Line(Struct, frozen=True):
    name: str
    do: Callable[[], object]
    left: int | None
    hint: str
    reason: str

    @property
    def note(self) -> str:
        return "" if self.left is None else f"{self.left} left"


def _cast(desk: Desk, it: Profile, name: str, stored: Stored) -> None:
    """What works only on its user, and leaves nothing to choose, needs no aim."""
    from tracker.gm.magic.aiming import begin_aiming

    recipe = recipe_for(desk.fight, stored)
    behaviour = behaviour_of(origin_of(desk.fight, it, recipe))
    if stored.self_only and (recipe.choice or not behaviour.must_choose):
        desk.act(UsePower(actor=it.id, power=name))
    else:
        begin_aiming(desk, it.id, recipe)


def _lines(desk: Desk, it: Profile) -> list[_Line]:
    found, fight = [], desk.fight
    for name, stored in item_spells(it).items():
        late = unaffordable(fight, it, Cost.STANDARD) if fight.one(Clock).started else ""
        reason = stored.hindrance or "It is used up." * (stored.left == 0) or late
        do = partial(desk.attempt, partial(_cast, desk, it, name, stored))
        found.append(_Line(name, do, stored.left, f"Caster level {stored.caster_level}", reason))
    for power in (each for each in powers_of(it) if each.from_gear):
        # A choice that is followed by an aim is made here, which saves an input.
        listed = power.choices if power.aimed != "self" and len(power.choices) > 1 else ("",)
        rest = uses_left(it, power), power_hint(power), why_not_now(desk, it, power)
        for choice in listed:
            chosen = replace(power, choices=(choice,)) if choice else power
            name = f"{power.name}: {choice}" if choice else power.name
            found.append(_Line(name, partial(use_power, desk, it.id, chosen), *rest))
    return found


def _fill(lines: list[_Line], menu: Menu) -> None:
    for line in lines:
        hint = line.reason or line.hint
        menu.entry(capital(line.name), line.do, line.note, hint=hint, greyed=bool(line.reason))


@BAR.add
def _on_the_bar(desk: Desk, it: Profile) -> Iterator[BarEntry]:
    if lines := _lines(desk, it):
        hint, fill = f"What {it} can drink, throw, read or command.", partial(_fill, lines)
        yield BarEntry("Items", _ICON, Place.POWERS, None, fill, _KEY, str(len(lines)), hint=hint)


@section("Powers")
def _in_its_menu(desk: Desk, menu: Menu, id: Id) -> None:
    if lines := _lines(desk, profile(desk.fight, id)):
        menu.submenu("Items", partial(_fill, lines))


@item("Creature", 4, "Use an item…", _KEY, needs=a_subject)
def _choose_an_item(desk: Desk) -> None:
    it = profile(desk.fight, desk.actor or desk.require_subjects()[-1])
    if not (lines := _lines(desk, it)):
        raise Refused(f"{it} has no item to use.")
    desk.part(Strip).open_above_bar(partial(_fill, lines))

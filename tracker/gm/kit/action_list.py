"""Lists actions in a menu: first what the rules allow, then the rest, with the reasons."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from tracker.canvas.keys import key_name
from tracker.engine.action import Action
from tracker.engine.wording import capital, help_text
from tracker.errors import Refused
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.options import Option, Verdict, as_played, options, preparation, verdict
from tracker.gm.kit.run_action import ask_for_details, carry_out
from tracker.rules.turns.economy import Deed

NOT_NOW = "Not now"
_MOST_GREYED = 3


class _Listing(NamedTuple):
    """An action with its forms, less any that are impossible while another is not."""

    start: Option
    forms: list[tuple[Option, Verdict]]
    verdict: Verdict
    """The mildest of its forms'."""


def _listing(desk: Desk, start: Option) -> _Listing:
    judged = [(each, verdict(desk.fight, each)) for each in options(desk.fight, start)]
    kept = [pair for pair in judged if not pair[1].impossible] or judged[:1]
    mildest = min((it for _, it in kept), key=lambda it: bool(it.reason))
    return _Listing(start, kept, mildest)


def _note(desk: Desk, option: Option) -> str:
    with suppress(Refused):
        if not option.missing and (swap := preparation(desk.fight, as_played(desk.fight, option))):
            return swap
    usual = option.kind.cost if issubclass(option.kind, Deed) else ""
    cost = usual if option.missing else option.action.price()
    return " · ".join(filter(None, [cost, "" if option.label else key_name(option.kind.key)]))


def _explain(desk: Desk, kind: type[Action]) -> None:
    from tracker.gm.kit.reference import Reference

    Reference(desk, kind.verb).show()


def add_option(desk: Desk, menu: Menu, title: str, option: Option) -> None:
    reason, impossible = verdict(desk.fight, option)
    entry = menu.entry(
        title + "…" * bool(option.missing),
        partial(carry_out, desk, option),
        reason or _note(desk, option),
        hint="\n\n".join(filter(None, [reason, help_text(option.kind)])),
        greyed=bool(reason),
        explain=partial(_explain, desk, option.kind),
    )
    entry.setEnabled(not impossible)


def _add_labelled(desk: Desk, forms: list[Option], menu: Menu) -> None:
    for each in forms:
        add_option(desk, menu, capital(each.label) or each.kind.title, each)


def _add_forms(desk: Desk, listing: _Listing, menu: Menu) -> None:
    barred = [each for each, it in listing.forms if it.reason]
    allowed = [each for each, it in listing.forms if not it.reason]
    if allowed and len(barred) > _MOST_GREYED:
        _add_labelled(desk, allowed, menu)
        menu.submenu(NOT_NOW, partial(_add_labelled, desk, barred), greyed=True)
    else:
        _add_labelled(desk, [each for each, _ in listing.forms], menu)
    if listing.start.unlisted:
        menu.entry("With details…", partial(ask_for_details, desk, listing.start))


def _add_listings(desk: Desk, listings: list[_Listing], menu: Menu) -> None:
    for listing in listings:
        start, forms, (reason, _) = listing
        first, _ = forms[0]
        if len(forms) > 1:
            fill, note = partial(_add_forms, desk, listing), reason or _note(desk, first)
            inner = menu.submenu(start.kind.title, fill, note, greyed=bool(reason))
            inner.menuAction().setData(partial(_explain, desk, start.kind))
        else:
            title = ": ".join(filter(None, [start.kind.title, first.label]))
            add_option(desk, menu, title, first)


def add_forms(desk: Desk, start: Option, menu: Menu) -> None:
    """One action's forms, with no submenu of their own."""
    _add_forms(desk, _listing(desk, start), menu)


def add_actions(desk: Desk, starts: Iterable[Option], menu: Menu) -> None:
    """A few that the rules object to stay in view. More, and the impossible, are put away."""
    listings = sorted((_listing(desk, each) for each in starts), key=lambda it: it.verdict[1])
    barred = [each for each in listings if each.verdict.reason]
    allowed = [each for each in listings if not each.verdict.reason]
    greyed = [each for each in barred if not each.verdict.impossible]
    shown = barred if not allowed else greyed if len(greyed) <= _MOST_GREYED else []
    _add_listings(desk, [*allowed, *shown], menu)
    if rest := barred[len(shown) :]:
        menu.submenu(NOT_NOW, partial(_add_listings, desk, rest), greyed=True)

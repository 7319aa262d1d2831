"""The Prize page: where it is, who knows, the endgames, how to find it, and who has had it."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from tracker.engine.wording import capital
from tracker.gm.kit.action_list import add_actions
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.options import Option, listed_actions
from tracker.gm.kit.page_parts import (
    Card,
    Emblem,
    Ink,
    Meter,
    action,
    banner,
    fact,
    glyph,
    invitation,
    lead,
    menu_button,
    more,
    remark,
    section,
)
from tracker.gm.kit.text_dialogs import show_text
from tracker.gm.kit.widgets import STRETCH, Line, column, frame, label, no_mnemonic, row, tip, words
from tracker.gm.stakes.blocks import Block, block
from tracker.gm.stakes.placing import place_prize
from tracker.gm.stakes.prize_forms import endgame_form, method_form, prize_form
from tracker.house.stakes.cloaking import Cloak, Uncloak
from tracker.house.stakes.endgame import in_play, outcome, standing, task
from tracker.house.stakes.endgame_actions import RemoveEndgame
from tracker.house.stakes.factions import faction, sides
from tracker.house.stakes.finding import (
    Find,
    RemoveMethod,
    chokepoint,
    how_guarded,
    is_spent,
    methods_of,
)
from tracker.house.stakes.keep_away import PrizeDeed
from tracker.house.stakes.knowledge import described, knows, prizes, the_prize
from tracker.house.stakes.prize_edits import Knows, LosesTrack, RemovePrize, SetPrize
from tracker.model.creature import PARTY
from tracker.model.stakes import Custody, Endgame, Method, Prize
from tracker.projection.stakes import ENDGAME_ICON, PRIZE_ICON
from tracker.projection.tokens import side_colour
from tracker.srd.special_attacks.disarm import Disarm

_LINKS_SHOWN = 6


def prize_page(desk: Desk) -> Iterator[Block]:
    fight = desk.fight
    if not fight.count(Prize):
        text = (
            "Give the sides something to steal, guard and carry off. "
            "The tracker follows who has it and who knows, and counts the endgame."
        )
        title = "What is this fight about?"
        yield block(invitation, PRIZE_ICON, title, text, "Add a prize…", prize_form)
        return
    for prize in prizes(fight):
        yield from _about(desk, prize)
    yield block(section, "Another prize", "Add another prize", prize_form)


def _about(desk: Desk, prize: Prize) -> Iterator[Block]:
    fight = desk.fight
    endgames = [each for each in fight.all(Endgame) if each.prize == prize.id]
    open_now, methods = in_play(fight), methods_of(fight, prize.id)
    for endgame in (each for each in endgames if each.reached):
        untold = "" if endgame.told else " The players do not know."
        yield block(banner, ENDGAME_ICON, "good", outcome(fight, endgame) + untold)
    where = capital(described(fight, prize.where))
    if prize.where.holder or prize.where.at:
        where += " · in plain sight" if prize.in_plain_sight else " · concealed"
    state = prize.in_plain_sight, prize.cloaked
    where += " · cloaked" * prize.cloaked
    yield block(_prize, prize.id, prize.name, where, state, prize.gives, how_guarded(fight, prize))
    yield block(section, "Who knows where it is")
    for side in sides(fight):
        belief, right = prize.beliefs.get(side), knows(prize, side)
        note = f"thinks it is {described(fight, belief)}" if belief and not right else ""
        note = note or ("players see it" if right and side == PARTY else "")
        yield block(_knower, prize.name, side, faction(fight, side).name, right, bool(belief), note)
    yield block(section, "Endgame", "Add an endgame", endgame_form)
    for endgame in endgames:
        done, count = standing(fight, endgame) if endgame in open_now else (0, "over")
        if endgame.reached:
            done, count = endgame.rounds, "reached"
        side = endgame.side or (endgame.tenure.side if endgame.tenure else "")
        ink: Ink = side_colour(fight, side) if side else "teal"
        whose = faction(fight, endgame.side).name or "Anyone"
        yield block(_endgame, endgame, task(fight, endgame), whose, ink, done, count)
    if not endgames:
        yield block(remark, "With no endgame it can change hands for ever.")
    yield block(section, "Finding it", "Add a way to find it", method_form)
    if warning := chokepoint(fight, prize.id):
        yield block(banner, "mdi6.alert-outline", "gold", warning)
    elif not methods:
        yield block(remark, "If the party loses track of it, how will they find it again?")
    for method in sorted(methods, key=lambda each: each.id):
        yield block(_method, method, faction(fight, method.alerts).name)
    if prize.custody:
        yield block(section, "Chain of custody")
        yield from (block(_link, link) for link in prize.custody[: -_LINKS_SHOWN - 1 : -1])
    if len(prize.custody) > _LINKS_SHOWN:
        yield block(_whole_chain, prize.custody)


def _deeds(desk: Desk, id: str, menu: Menu) -> None:
    actor = desk.current or desk.subject
    if actor:
        menu.caption(desk.fight.creature(actor).name)
        kinds = [kind for kind in listed_actions(desk.fight, actor) if issubclass(kind, PrizeDeed)]
        prize = the_prize(desk.fight, id)
        starts = [Option(kind, {"actor": actor, "prize": prize.name}) for kind in kinds]
        if prize.where.holder not in ("", actor):
            grab = {"actor": actor, "target": prize.where.holder, "item": prize.name}
            starts.append(Option(Disarm, grab))
        add_actions(desk, starts, menu)


def _prize(
    desk: Desk, id: str, name: str, where: str, state: tuple[bool, bool], gives: str, guard: str
) -> QWidget:
    visible, cloaked = state

    def fill(menu: Menu) -> None:
        menu.entry("Edit…", partial(prize_form, desk, id))
        toggle = partial(desk.act, SetPrize(visible=not visible, of=name))
        menu.entry("In plain sight", toggle, checked=visible)
        cloak = Uncloak(prize=name) if cloaked else Cloak(prize=name)
        menu.entry("Cloaked", partial(desk.act, cloak), checked=cloaked)
        menu.entry("Remove", partial(desk.act, RemovePrize(prize=name)))

    title = column(words(capital(name), "strong"), words(where, "muted"), spacing=1)
    buttons = row(
        menu_button("Act…", partial(_deeds, desk, id), "What the current creature can do with it"),
        action(
            "Place…", partial(place_prize, desk, name), hint="Put it on a square or on a creature"
        ),
        STRETCH,
    )
    head = lead(Emblem(PRIZE_ICON, "gold", 26), title, more("More for the prize", fill))
    return Card("gold", head, fact("Gives", gives), fact("Guard", guard), buttons, spacing=6)


def _knower(
    desk: Desk, prize: str, side: str, name: str, right: bool, has_belief: bool, note: str
) -> QWidget:
    box = QCheckBox(no_mnemonic(name))
    box.setChecked(right)
    box.setAccessibleName(f"{name} knows")
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    box.setMaximumWidth(130)

    def toggle() -> None:
        box.setChecked(right)
        desk.act(LosesTrack(side=side, prize=prize) if right else Knows(side=side, prize=prize))

    box.clicked.connect(toggle)
    misled = has_belief and not right
    line = row(box, tip(Line(note, "danger" if misled else "muted", right=True), note))
    line.setStretch(1, 1)
    if misled:
        lose = partial(desk.act, LosesTrack(side=side, prize=prize))
        line.addWidget(glyph("mdi6.close", f"{name} finds that it is gone", lose))
    return frame(line)


def _endgame(
    desk: Desk, endgame: Endgame, goal: str, whose: str, ink: Ink, done: int, count: str
) -> QWidget:
    def fill(menu: Menu) -> None:
        menu.entry("Edit…", partial(endgame_form, desk, endgame))
        prize = the_prize(desk.fight, endgame.prize).name
        menu.entry(
            "Remove",
            partial(desk.act, RemoveEndgame(kind=endgame.kind, side=endgame.side, prize=prize)),
        )

    told = "players know" if endgame.known else "secret"
    foot = row(Line(f"{whose} · {told}", "muted"), label(count))
    foot.setStretch(0, 1)
    meter = Meter(done / endgame.rounds, ink) if endgame.rounds > 1 else None
    head = lead(Emblem(ENDGAME_ICON, ink, 14), words(goal), more(f"More for {goal}", fill))
    return Card(ink, head, meter, foot)


def _terms(method: Method, rival: str) -> str:
    check = f"{method.skill.title()} DC {method.dc}"
    tally = f"{method.successes.get(PARTY, 0)} of {method.needs} successes"
    parts = {
        "automatic": ["Automatic"],
        "repeatable": [check, "repeatable"],
        "tally": [check, tally],
        "once": [check, "tried" if is_spent(method, PARTY) else "one try"],
    }[method.kind]
    parts += [method.cost, "reveals the guard" * method.reveals_guard, rival and f"alerts {rival}"]
    return " · ".join(filter(None, [*parts, "pierces a cloak" * method.pierces]))


def _method(desk: Desk, method: Method, rival: str) -> QWidget:
    def prize() -> str:
        return the_prize(desk.fight, method.prize).name

    def tries(menu: Menu) -> None:
        if not desk.subject:
            menu.caption("Select the creature that searches")
            return
        menu.caption(desk.fight.creature(desk.subject).name)
        find = partial(Find, actor=desk.subject, method=method.name, prize=prize())
        menu.entry("Use it" if method.kind == "automatic" else "Roll", partial(desk.act, find()))
        if method.kind != "automatic":
            menu.entry("Count a success", partial(desk.act, find(outcome="success")))
            menu.entry("Count a failure", partial(desk.act, find(outcome="failure")))

    def fill(menu: Menu) -> None:
        menu.entry("Edit…", partial(method_form, desk, method))
        menu.entry("Remove", partial(desk.act, RemoveMethod(method=method.name, prize=prize())))

    attempt = menu_button("Try", tries, "For the selected creature")
    attempt.setAccessibleName(f"Try {method.name}")
    text = column(words(method.name), words(_terms(method, rival), "muted"), spacing=0)
    return frame(lead(attempt, text, more(f"More for {method.name}", fill)), margins=(0, 0, 0, 2))


def _when(link: Custody) -> str:
    return "–" if link.round is None else f"R{link.round}"


def _link(desk: Desk, link: Custody) -> QWidget:
    when = label(_when(link), "muted")
    when.setMinimumWidth(24)
    unseen = [tip(Emblem("mdi6.eye-off-outline", "muted", 14), "The party did not see this")]
    return frame(lead(when, words(link.text), *(unseen if link.unseen else [])))


def _whole_chain(desk: Desk, custody: tuple[Custody, ...]) -> QWidget:
    text = "\n".join(f"{_when(link)}\t{link.text}" for link in custody)
    show = partial(show_text, desk.widget, "Chain of custody", text)
    return frame(row(action(f"Show all {len(custody)}…", show), STRETCH))

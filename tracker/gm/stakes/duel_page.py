"""The Duel page: setting one up, and then whose word or whose dice it is waiting for."""

import re
from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from tracker.canvas.keys import key_name
from tracker.commands.words import whole_number
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.page_parts import (
    Card,
    Emblem,
    action,
    glyph,
    invitation,
    lead,
    menu_button,
    optional,
    remark,
    section,
)
from tracker.gm.kit.widgets import STRETCH, Choice, Line, column, frame, heading, label, row, words
from tracker.gm.stakes.blocks import Block, block
from tracker.gm.stakes.forms import cliches_form, thresholds_form
from tracker.gm.stakes.story_field import StoryField
from tracker.house.stakes.cliches import duelist, odds, rated, rated_name
from tracker.house.stakes.duel import DUEL, latest, opposite, prompt, step
from tracker.house.stakes.duel_actions import (
    BeginDuel,
    Consequence,
    EndDuel,
    Inspire,
    NoCounter,
    RollCliche,
    StateIntention,
)
from tracker.model.duel import Cliche, Duel, Duelist, Thresholds

_SWORDS = "mdi6.sword-cross"
_LINES_SHOWN = 30


def duel_page(desk: Desk) -> Iterator[Block]:
    fight = desk.fight
    duel, everyone = (
        fight.get(Duel, DUEL),
        tuple(sorted(fight.all(Duelist), key=lambda character: character.id)),
    )
    if not duel and not everyone:
        text = (
            "Two characters state intentions in turn until one cannot counter. "
            "Then a cliché’s dice decide. Begin by giving each a cliché."
        )
        title = "When they turn on each other"
        yield block(invitation, _SWORDS, title, text, "Add a character…", cliches_form)
        return
    if duel and not duel.over:
        yield block(_state, duel)
        yield block(_controls, duel, everyone, fight.one(Thresholds))
        yield block(_gm_calls, duel.names, len(duel.exchange))
    else:
        yield block(_set_up, tuple(each.name for each in everyone if rated(each)))
    if duel and duel.exchange:
        yield block(section, "The last duel" if duel.over else "The exchange, latest first")
        yield from (block(remark, entry.text) for entry in duel.exchange[: -_LINES_SHOWN - 1 : -1])
    yield block(section, "Clichés", "Add a character", cliches_form)
    yield from (block(_character, each) for each in everyone)
    yield block(_thresholds, fight.one(Thresholds))


def _set_up(desk: Desk, names: tuple[str, ...]) -> QWidget:
    if len(names) < 2:
        add = action("Add a character…", partial(cliches_form, desk), "magic")
        return Card(
            "magic", words("A duel takes two characters with rated clichés."), add, spacing=8
        )
    options = [(name, name) for name in names]
    attacker, defender = Choice("Attacker", options), Choice("Defender", options, names[1])

    def begin(showdown: bool) -> None:
        # The keyboard goes from here to the box that takes this card's place.
        attacker.setFocus()
        desk.act(BeginDuel(attacker=attacker.value, defender=defender.value, showdown=showdown))

    return Card(
        "magic",
        row(column(heading("Attacker"), attacker), column(heading("Defender"), defender)),
        row(
            action("Begin the duel", partial(begin, False), "magic"),
            action(
                "Showdown", partial(begin, True), "", "Both attack at once, and neither defends"
            ),
        ),
        spacing=8,
    )


def _state(desk: Desk, duel: Duel) -> QWidget:
    def role(title: str, name: str, right: bool) -> QLayout:
        return column(
            Line(title, "heading", right=right), Line(name, "strong", right=right), spacing=0
        )

    titles = ("SHOWDOWN", "") if duel.showdown else ("ATTACKER", "DEFENDER")
    pair = row(
        role(titles[0], duel.names[duel.attacker], False),
        Emblem(_SWORDS, "magic", 22),
        role(titles[1], duel.names[opposite(duel.attacker)], True),
    )
    pair.setStretch(0, 1)
    pair.setStretch(2, 1)
    lines = (words(entry.text, "muted" if entry.heading else "") for entry in latest(duel))
    asked = lead(label(f"Step {step(duel)}", "muted"), words(prompt(duel, duel.names), "magic"))
    return Card("magic", pair, *lines, asked, spacing=6)


def _controls(desk: Desk, duel: Duel, everyone: tuple[Duelist, ...], rules: Thresholds) -> QWidget:
    if duel.to_roll:
        return frame(_dice(desk, duel.names[duel.to_roll[0]], everyone, rules, again=False))
    countering = duel.spoke is not None and not duel.showdown
    hint = key_name(
        "The counter; or nothing, and Enter" if countering else "The intention, then Enter"
    )

    def entered(text: str) -> None:
        desk.act(NoCounter() if countering and not text.strip() else StateIntention(intention=text))

    entry = StoryField("Intention", hint, entered)
    say = action(
        "Counter" if countering else "State it",
        lambda: desk.act(StateIntention(intention=entry.text())),
        "magic",
    )
    buttons = [say]
    if countering:
        why = "Whoever spoke last rolls. What is typed goes on record, but is no counter"
        buttons.append(
            action("No counter", lambda: desk.act(NoCounter(answer=entry.text())), "", why)
        )
    result = column(entry, row(*buttons))
    if duel.rolled is not None:
        result.addWidget(section(desk, "Or call for another roll"))
        result.addLayout(_dice(desk, duel.names[duel.rolled], everyone, rules, again=True))
    return frame(result)


def _dice(
    desk: Desk, name: str, everyone: tuple[Duelist, ...], rules: Thresholds, *, again: bool
) -> QLayout:
    """The roller's own clichés come first. Another's may be the one that acts, as in possession."""
    own = duelist(desk.fight, name)
    cliches: dict[str, tuple[Cliche, str]] = {}
    for character in (own, *everyone):
        for each in rated(character):
            whose = "" if character.id == own.id else f"{character.name}’s "
            cliches.setdefault(rated_name(each), (each, whose + rated_name(each)))
    if not rated(own):
        return column(action(f"Give {name} a cliché…", partial(cliches_form, desk, name), "magic"))
    choice = Choice("Cliché", [(key, text) for key, (_, text) in cliches.items()])
    chances = words("", "muted")

    def show_odds() -> None:
        full, part, fail = odds(rules, cliches[choice.value][0].rating).values()
        chances.setText(f"{full:.0%} full · {part:.0%} partial · {fail:.0%} failure")

    def roll(text: str) -> None:
        faces = tuple(whole_number(each, "A die") for each in re.findall(r"[0-9]|[^\s,0-9]+", text))
        desk.game.act(RollCliche(faces=faces, cliche=choice.value, again=again))

    faces: StoryField = StoryField(
        "Dice",
        key_name("The faces, or Enter to roll"),
        lambda text: desk.attempt(partial(roll, text)),
    )
    go = action("Roll", lambda: desk.attempt(partial(roll, faces.text())), "" if again else "magic")
    choice.currentIndexChanged.connect(show_odds)
    show_odds()
    return column(row(faces, go), choice, chances)


def _gm_calls(desk: Desk, names: tuple[str, str], lines: int) -> QWidget:
    """It is built anew with each line of the exchange, which empties its box."""

    def inspire(menu: Menu) -> None:
        for name in names:
            menu.entry(f"A point for {name}", partial(desk.act, Inspire(name=name)))
        for name in (name for name in names if duelist(desk.fight, name).inspiration):
            menu.entry(f"{name} spends one", partial(desk.act, Inspire(name=name, points=-1)))

    twist = StoryField("Consequence", "Add a consequence", lambda t: desk.act(Consequence(text=t)))
    end = action("End the duel", partial(desk.act, EndDuel()))
    calls = row(menu_button("Inspiration…", inspire), STRETCH, end)
    return frame(column(section(desk, "The GM’s calls"), twist, calls))


def _character(desk: Desk, character: Duelist) -> QWidget:
    edit = glyph(
        "mdi6.pencil",
        f"Edit {character.name}’s clichés",
        partial(cliches_form, desk, character.name),
    )
    lines = [
        words(character.name, "strong"),
        optional("\n".join(map(rated_name, character.cliches))),
        optional(f"Inspiration {character.inspiration}" if character.inspiration else "", "gold"),
    ]
    text = column(*filter(None, lines), spacing=0)
    return frame(lead(Emblem("mdi6.drama-masks", "magic", 15), text, edit))


def _thresholds(desk: Desk, rules: Thresholds) -> QWidget:
    read = "Highest die" if rules.reading == "highest" else "Sum of the dice"
    text = words(f"{read}: {rules.full} full, {rules.partial} partial", "muted")
    edit = glyph("mdi6.pencil", "Edit the thresholds", partial(thresholds_form, desk))
    return frame(lead(Emblem("mdi6.dice-6", "muted", 13), text, edit), margins=(0, 6, 0, 0))

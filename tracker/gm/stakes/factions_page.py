"""The Factions page: the alliance graph, and each faction with its progression."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from tracker.engine.wording import capital, listed
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.page_parts import (
    Card,
    Emblem,
    action,
    fact,
    glyph,
    invitation,
    lead,
    menu_button,
    more,
    optional,
    remark,
    section,
)
from tracker.gm.kit.widgets import column, tip, words
from tracker.gm.stakes.blocks import Block, block
from tracker.gm.stakes.forms import faction_form, move_form
from tracker.gm.stakes.graph import AllianceGraph, Edge, Node
from tracker.house.stakes.alliances import Ally, Betray, ChangeSides, are_allies, web
from tracker.house.stakes.faction_edits import RemoveFaction, Unmask
from tracker.house.stakes.factions import faction, members, sides
from tracker.house.stakes.progressions import (
    AdvanceMove,
    FireMove,
    RemoveMove,
    moves_of,
    trigger_text,
)
from tracker.model.stakes import Alliance, Faction, FactionMove
from tracker.projection.tokens import side_colour


def factions_page(desk: Desk) -> Iterator[Block]:
    fight = desk.fight
    factions = tuple(faction(fight, side) for side in sides(fight))
    if len(factions) < 3 and not (fight.count(Faction) or fight.count(Alliance)):
        text = (
            "Note what each side wants and what it will do next. "
            "Sides can ally, betray each other, or hide behind a front."
        )
        title, emblem = "Who wants what?", "mdi6.account-group-outline"
        yield block(invitation, emblem, title, text, "Add a faction…", faction_form)
        return
    yield block(_alliances, factions, tuple(fight.all(Alliance)))
    yield block(section, "Next moves", "Add a move", move_form)
    for shown in factions:
        if moves := tuple(moves_of(fight, shown.side)):
            yield block(_progression, shown.name, side_colour(fight, shown.side), moves)
    if not fight.count(FactionMove):
        yield block(remark, "What will each faction do next, and what sets it off?")
    yield block(section, "Factions", "Add a faction", faction_form)
    for shown in factions:
        front = faction(fight, shown.front).name
        alerted = listed([faction(fight, side).name for side in shown.alerted_to])
        yield block(_faction, shown, front, alerted, side_colour(fight, shown.side))


def _pacts(desk: Desk, side: str, others: list[str], menu: Menu) -> None:
    fight = desk.fight
    for other in others:
        allied = are_allies(fight, side, other)
        kind, verb = (Betray, "betrays") if allied else (Ally, "allies with")
        title = f"{faction(fight, side).name} {verb} {faction(fight, other).name}"
        menu.entry(title, partial(desk.act, kind(side=side, other=other)))


def _fill(desk: Desk, part: Node | Edge, menu: Menu) -> None:
    if isinstance(part, Node):
        _faction_menu(desk, part.side, menu)
        return
    one, other = (end.side for end in part.ends)
    _pacts(desk, one, [other], menu)
    if part.allied:
        _pacts(desk, other, [one], menu)
    kind = Betray if part.allied else Ally
    title = "Break it" if part.allied else "Ally them"
    quietly = kind(side=one, other=other, quietly=True)
    menu.entry(f"{title} without telling the players", partial(desk.act, quietly))


def _faction_menu(desk: Desk, side: str, menu: Menu) -> None:
    fight, shown = desk.fight, faction(desk.fight, side)
    menu.entry("Edit…", partial(faction_form, desk, side))
    menu.entry("Add a move…", partial(move_form, desk, side))
    menu.addSeparator()
    _pacts(desk, side, [other for other in sides(fight) if other != side], menu)
    menu.addSeparator()
    if shown.front:
        menu.entry("Unmask", partial(desk.act, Unmask(side=side)))
    if ours := members(fight, side):
        menu.entry("Select its creatures", partial(desk.select, ours))
    if joining := tuple(id for id in desk.selection if id not in ours):
        who = fight.creature(joining[0]).name if len(joining) == 1 else "The selection"
        menu.entry(f"{who} joins it", partial(desk.act, ChangeSides(actors=joining, side=side)))
    if fight.get(Faction, shown.id):
        menu.entry("Remove", partial(desk.act, RemoveFaction(side=side)))


def _alliances(desk: Desk, factions: tuple[Faction, ...], _: tuple[Alliance, ...]) -> QWidget:
    fight, graph = desk.fight, web(desk.fight)
    nodes = {
        side: Node(side, each.name, side_colour(fight, side), bool(each.front))
        for side in graph
        for each in [faction(fight, side)]
    }
    edges = [Edge((nodes[a], nodes[b]), **data) for a, b, data in graph.edges(data=True)]
    picture = AllianceGraph(list(nodes.values()), edges, partial(_fill, desk))
    return Card("muted", picture, *(_pair(desk, edge) for edge in edges), spacing=6)


def _pair(desk: Desk, edge: Edge) -> QLayout:
    state = menu_button(edge.state, partial(_fill, desk, edge))
    state.setAccessibleName(edge.title)
    state.setFixedWidth(70)
    aims = (
        optional(", ".join(edge.shared) and f"= {', '.join(edge.shared)}", "good"),
        optional(", ".join(edge.disputed) and f"≠ {', '.join(edge.disputed)}", "danger"),
    )
    text = column(words(edge.title), *filter(None, aims), spacing=0)
    return lead(tip(state, str(edge)), text)


def _faction(desk: Desk, shown: Faction, front: str, alerted: str, colour: int) -> QWidget:
    notes = [front and f"secret, behind {front}", alerted and f"alerted to {alerted}"]
    subtitle = optional(capital(" · ".join(filter(None, notes))))
    title = column(*filter(None, [words(shown.name, "strong"), subtitle]), spacing=0)
    head = lead(
        Emblem("mdi6.incognito" if front else "mdi6.shield", colour, 15),
        title,
        glyph("mdi6.pencil", f"Edit {shown.name}", partial(faction_form, desk, shown.side)),
        more(f"More for {shown.name}", partial(_faction_menu, desk, shown.side)),
    )
    return Card(
        colour,
        head,
        fact("Wants", shown.wants),
        fact("Aims", ", ".join(shown.aims)),
        fact("Opposes", ", ".join(shown.opposes)),
        fact("Steals", shown.steals),
        fact("Guards", shown.guards),
    )


def _progression(desk: Desk, name: str, colour: int, moves: tuple[FactionMove, ...]) -> QWidget:
    add = glyph("mdi6.plus", f"Add a move for {name}", partial(move_form, desk, moves[0].side))
    head = lead(Emblem("mdi6.shield", colour, 13), words(name, "strong"), add)
    return Card(colour, head, *(_move(desk, move, n) for n, move in enumerate(moves, 1)))


def _move(desk: Desk, move: FactionMove, number: int) -> QLayout:
    side = move.side
    fire = partial(desk.act, FireMove(side=side, number=number))

    def fill(menu: Menu) -> None:
        menu.entry("Edit…", partial(move_form, desk, side, number))
        if move.fired:
            menu.entry("Fire again", fire)
        if number > 1:
            menu.entry("Move up", partial(desk.act, AdvanceMove(side=side, number=number)))
        menu.entry("Remove", partial(desk.act, RemoveMove(side=side, number=number)))

    hint = "\n".join(filter(None, [*(c.line for c in move.changes), move.say and f"“{move.say}”"]))
    first = Emblem("mdi6.check", "good", 13) if move.fired else action("Fire", fire, hint=hint)
    first.setFixedWidth(46)
    first.setAccessibleName(f"Fire {move.text}")
    when = "" if move.fired or move.when == "gm" else capital(trigger_text(move))
    lines = [tip(words(move.text, "muted" if move.fired else ""), hint), optional(when)]
    return lead(first, column(*filter(None, lines), spacing=0), more(f"More for {move.text}", fill))

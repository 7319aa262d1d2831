"""The forms for a faction, its moves, a person and clichés."""

from typing import cast, get_args

from tracker.commands.duels import read_cliche
from tracker.commands.parsing import as_one
from tracker.commands.progressions import read_changes
from tracker.engine.action import Action
from tracker.engine.wording import capital
from tracker.errors import Refused
from tracker.gm.fight.command_bar import CommandBar
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.edit_form import EditForm
from tracker.house.stakes.bonds import SetBond
from tracker.house.stakes.cliches import (
    SIDES,
    SetCliches,
    SetThresholds,
    duelist,
    rated_name,
)
from tracker.house.stakes.faction_edits import SetFaction
from tracker.house.stakes.factions import faction, faction_id, members, sides
from tracker.house.stakes.people import SetPerson, person_id
from tracker.house.stakes.progressions import TRIGGERS, SetMove, moves_of
from tracker.model.creature import FOES, PARTY
from tracker.model.duel import BEST_RATING, Reading, Thresholds
from tracker.model.encounter import Clock
from tracker.model.stakes import (
    COLOURS,
    Attitude,
    Bond,
    Colour,
    Faction,
    FactionMove,
    Person,
    Trigger,
)
from tracker.projection.stakes import distinct_colour, renaming
from tracker.rules.creature.naming import clean_name, folded
from tracker.rules.vocabulary.times import worded

ATTITUDES = [(each, capital(each)) for each in get_args(Attitude)]


def faction_form(desk: Desk, side: str = "") -> None:
    old, form = faction(desk.fight, side), EditForm(desk, "Faction")
    name = form.line("Name", old.name, "The side, as in “add Orc side=crew”", fixed=side == PARTY)
    wants = form.line("Wants", old.wants, "What it wants from this fight")
    aims = form.line("Aims", ", ".join(old.aims), "reach port, sell the relic")
    opposes = form.line("Opposes", ", ".join(old.opposes), "Aims that it is set against")
    steals = form.line("Steals by", old.steals, "Force, stealth, a bribe…")
    guards = form.line("Guards by", old.guards, "Hired blades, a locked room…")
    colour = form.choice(
        "Colour", [("", "As it is"), *((c, capital(c)) for c in COLOURS)], old.colour or ""
    )
    colour.setEnabled(side != PARTY)
    front = form.side("Secret, behind", old.front, "Not secret", but=side)
    if front.findData(FOES) < 0 and side != FOES:
        front.addItem(faction(desk.fight, FOES).name, FOES)
    front.setEnabled(side != PARTY)

    def edit() -> Action:
        named = folded(clean_name(name.text()))
        if not side and desk.fight.get(Faction, faction_id(named)):
            raise Refused("There is already a faction of that name.")
        renamed = [renaming(desk.fight, side, name.text())] if side and named != side else []
        notes = SetFaction(
            name=name.text(),
            wants=wants.text(),
            aims=tuple(aims.text().split(",")),
            opposes=tuple(opposes.text().split(",")),
            steals=steals.text(),
            guards=guards.text(),
            colour=cast(Colour, colour.value)
            or (None if renamed else distinct_colour(desk.fight, named)),
            front=front.value,
        )
        return as_one([*renamed, notes])

    note = "Two factions share an aim that both list, and dispute one that the other opposes."
    form.ask("Save" if side else "Add", edit, note)


def move_form(desk: Desk, side: str = "", number: int | None = None) -> None:
    fight = desk.fight
    old = moves_of(fight, side)[number - 1] if number else FactionMove(side=side, text="")
    form = EditForm(desk, "A faction’s move")
    options = [(each, faction(fight, each).name) for each in sides(fight)]
    whose = form.choice("Faction", options, side or options[-1][0])
    whose.setEnabled(not side)
    text = form.line("Move", old.text, "What the faction does next")
    when = form.choice("Fires", [(key, capital(each)) for key, each in TRIGGERS.items()], old.when)
    round = form.number("Round", old.round or fight.one(Clock).round + 1, 1, 999)
    form.only_for(when, ["round"], round)
    after = form.line(
        "After", worded(old.wait) if old.wait else "", "2 hours, in or out of a fight"
    )
    every = form.line("Then every", worded(old.every) if old.every else "", "1 day, if it repeats")
    form.only_for(when, ["time"], after, every)
    say = form.line("Players hear", old.say, "Nothing, if this is empty")
    hint = "add 2 orc side=crew at=B2\nLurker reveal\nterrain difficult C3:D5"
    changes = form.lines("Changes", (each.line for each in old.changes), hint)

    def edit() -> Action:
        return SetMove(
            side=whose.value,
            text=text.text(),
            when=cast(Trigger, when.value),
            round=round.value() if when.value == "round" else None,
            after=after.text().strip() * (when.value == "time"),
            every=every.text().strip() * (when.value == "time"),
            say=say.text(),
            number=number,
            changes=read_changes(desk.part(CommandBar).shell, changes.toPlainText().splitlines()),
        )

    note = "Changes are commands, one a line: reinforcements, reveals, walls, terrain, betrayals."
    form.ask("Save" if number else "Add", edit, note)


def person_form(desk: Desk, called: str | None = None) -> None:
    """With no name given, it suggests the selected creature."""
    fight = desk.fight
    if called is None:
        chosen = fight.creature(desk.subject) if desk.subject else None
        new = chosen and chosen.side != PARTY and not fight.get(Person, person_id(chosen.name))
        called = chosen.name if chosen and new else ""
    old, form = fight.get(Person, person_id(called)), EditForm(desk, "Person")
    name = form.line("Name", called, "A creature, or anyone else", fixed=bool(old))
    goal = form.line("Goal", old.goal if old else "", "What they are struggling towards")
    attitude = form.choice("To the party", ATTITUDES, old.attitude if old else "indifferent")

    def edit() -> Action:
        if not old and fight.get(Person, person_id(clean_name(name.text()))):
            raise Refused("There is already a person of that name.")
        return SetPerson(
            name=name.text(), goal=goal.text(), attitude=cast(Attitude, attitude.value)
        )

    form.ask("Save" if old else "Add", edit)


def bond_form(desk: Desk, old: Bond | None = None) -> None:
    ids = old.about() if old else members(desk.fight, PARTY)
    if len(ids) < 2:
        desk.tell("A bond takes two heroes.", "danger")
        return
    form, heroes = EditForm(desk, "Bond"), [(id, desk.fight.creature(id).name) for id in ids]
    of, to = form.choice("Hero", heroes, ids[0]), form.choice("With", heroes, ids[1])
    text = form.line("Bond", old.text if old else "", "She saved my life, and I owe her")
    for each in of, to:
        each.setEnabled(not old)
    form.ask(
        "Save" if old else "Add",
        lambda: SetBond(actor=of.value, target=to.value, text=text.text()),
        "Players are reminded of a bond while the other hero is down.",
    )


def cliches_form(desk: Desk, called: str = "") -> None:
    fight, form = desk.fight, EditForm(desk, "Clichés")
    old = duelist(fight, called).cliches if called else ()
    chosen = fight.creature(desk.subject).name if desk.subject else ""
    suggested = chosen if chosen and not duelist(fight, chosen).cliches else ""
    name = form.line("Character", called or suggested, "It needs no token", fixed=bool(called))
    lines = form.lines("Clichés", map(rated_name, old), "Space samurai 4\nGood at close quarters")

    def edit() -> Action:
        kept = () if called else duelist(fight, name.text()).cliches
        typed = map(read_cliche, filter(str.strip, lines.toPlainText().splitlines()))
        if not (cliches := (*kept, *typed)) and not called:
            raise Refused("Give at least one cliché.")
        return SetCliches(name=name.text(), cliches=cliches)

    form.ask("Save", edit, "One a line, with its rating in dice. With no rating it is a note.")


def thresholds_form(desk: Desk) -> None:
    old, form = desk.fight.one(Thresholds), EditForm(desk, "Reading a cliché roll")
    readings = [("highest", "The highest die"), ("sum", "The sum of the dice")]
    reading = form.choice("Read", readings, old.reading)
    full = form.number("Full success from", old.full, 1, SIDES * BEST_RATING)
    partial = form.number("Partial success from", old.partial, 1, SIDES * BEST_RATING)
    form.ask(
        "Save",
        lambda: SetThresholds(
            full=full.value(), partial=partial.value(), reading=cast(Reading, reading.value)
        ),
    )

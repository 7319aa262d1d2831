"""Commands for the party, the bestiary and the next encounter."""

from functools import partial

from tracker.commands.shell import Call, Reply, command
from tracker.commands.words import choice, joined, square, whole_number
from tracker.editing.encounter_level import encounter_level
from tracker.editing.transfer import Join, packed
from tracker.engine.wording import listed
from tracker.game import transfer
from tracker.game.bestiary import every_sheet
from tracker.game.library import forget_member, keep_members, keep_sheets, own_bestiary, saved_party
from tracker.game.losses import losses, replacing_worded
from tracker.importers.bestiary import search
from tracker.model.encounter import Board
from tracker.rules.creature.naming import folded


@command("party [SQUARE|keep|forget NAME]")
def _party(call: Call) -> Reply | None:
    """Add the saved party, unhurt. `keep` saves the party that is here; `forget` drops a member."""
    first = call.words.pop(0) if call.words else None
    if first and first.keyword == "forget":
        return _forget(call)
    call.done()
    if first and first.keyword == "keep":
        members = transfer.as_members(call.fight, transfer.party_of(call.fight))
        if not call.force and (loss := replacing_worded("saved party", saved_party(), members)):
            call.shell.confirm(loss, "Replace")
        keep_members(members, call.game.copy)
        call.shell.library_changed()
        names = [each.name for each in members]
        return Reply({"kept": names}, f"Kept in the party: {listed(names)}.")
    at = square(first.text.lower().removeprefix("at=")) if first else None
    call.act(transfer.joining(call.game, transfer.absent_members(call.fight), at))
    return None


def _forget(call: Call) -> Reply:
    typed = joined(call.words)
    name = choice(typed, (each.name for each in saved_party()), "party member")
    if not call.force:
        loss = f"This takes {name} out of your saved party."
        call.shell.confirm(loss, "Remove", spelled_out=folded(typed) == folded(name))
    forget_member(name)
    call.shell.library_changed()
    return Reply({}, f"{name} is no longer in the saved party. “library restore” takes that back.")


@command("library [restore [NAME|NUMBER]]")
def _library(call: Call) -> Reply:
    """List what your party, bestiary and spells have lost, or bring back the latest or another."""
    lost = losses()
    names = [each.entry.name for each in lost]
    if not call.words:
        lines = [
            f"{number}. {each}" + f". Restoring it: {each.effect}" * bool(each.effect)
            for number, each in enumerate(lost, 1)
        ]
        return Reply({"lost": names}, "\n".join(lines))
    choice(call.words.pop(0).text, ["restore"], "thing to do")
    text = joined(call.words) or "1"
    if text.isdecimal():
        index = whole_number(text, "Its number", 1, len(lost)) - 1
    else:
        index = names.index(choice(text, names, "lost entry"))
    told = lost[index].bring_back()
    call.shell.library_changed()
    return Reply({"restored": names[index]}, told)


@command("onward [FILE]")
def _onward(call: Call) -> None:
    """The next encounter: take the party, with its wounds and running effects, to a blank map.

    Given a prepared encounter's file, each member takes the place of its namesake there.
    """
    shell, board = call.shell, Board()
    blank = partial(shell.new, board.width, board.height)
    transfer.go_onward(call.game, partial(shell.open, call.path()) if call.words else blank)


@command("duplicate")
def _duplicate(call: Call) -> None:
    """Go on with an untitled copy of this encounter, which has no history."""
    call.done()
    board = call.fight.one(Board)
    transfer.duplicate(call.game, partial(call.shell.new, board.width, board.height))


@command("NAME clone [SQUARE]")
def _clone(call: Call) -> None:
    """Add a copy of it, with its wounds and effects."""
    at = square(call.words.pop(0).text) if call.words else None
    call.done()
    call.act(Join(records=packed(call.fight, call.actors), at=at, in_formation=True))


@command("NAME keep")
def _keep(call: Call) -> Reply:
    """Keep its numbers in your own bestiary. To replace an entry, begin with `force`."""
    call.done()
    sheets = transfer.kinds_of(call.fight, call.actors)
    if not call.force and (loss := replacing_worded("bestiary", own_bestiary(), sheets.values())):
        call.shell.confirm(loss, "Replace")
    keep_sheets(sheets.values(), call.game.copy)
    call.shell.library_changed()
    return Reply({}, f"Kept in your bestiary: {listed(list(sheets))}.")


@command("bestiary [WORD…]")
def _bestiary(call: Call) -> Reply:
    """Search by name, size, type and challenge rating, as in `bestiary large undead 3-5`."""
    sheets = every_sheet(call.fight, call.shell.own_bestiary())
    found = search((sheet for sheet, _ in sheets), joined(call.words))
    lines = [f"{each.name}, CR {each.challenge or '—'}" for each in found]
    return Reply({"creatures": [each.name for each in found]}, "\n".join(lines) or "Nothing fits.")


@command("difficulty")
def _difficulty(call: Call) -> Reply:
    """The encounter level against the party, with its working."""
    call.done()
    found = encounter_level(call.fight)
    levels = {"encounter_level": found.encounter, "party_level": found.party}
    fields = {name: level and str(level) for name, level in levels.items()}
    return Reply({**fields, "verdict": found.verdict}, str(found))

"""The forms for the prize, a way to find it, and an endgame."""

from collections.abc import Callable
from typing import cast

from tracker.commands.naming import creature_named, exactly
from tracker.commands.parsing import as_one
from tracker.commands.words import square
from tracker.engine.action import Action
from tracker.errors import Refused
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.edit_form import EditForm
from tracker.grid.squares import square_named
from tracker.house.stakes.endgame import endgame_id, place_name
from tracker.house.stakes.endgame_actions import USUAL_ROUNDS, RemoveEndgame, SetEndgame
from tracker.house.stakes.finding import USUAL_TALLY, RemoveMethod, SetMethod, method_id
from tracker.house.stakes.knowledge import prizes, the_prize
from tracker.house.stakes.prize_edits import SetPrize
from tracker.model.creature import PARTY
from tracker.model.stakes import Endgame, EndgameKind, Method, MethodKind, Prize
from tracker.rules.creature.naming import clean_name
from tracker.rules.vocabulary.times import worded

_METHODS: dict[MethodKind, str] = {
    "repeatable": "A check, repeatable at a cost",
    "tally": "A tally of successful checks",
    "automatic": "Automatic: it cannot fail",
    "once": "One check, with no second try",
}
_ENDGAMES: dict[EndgameKind, str] = {
    "deliver": "Deliver it to a place",
    "hold": "Hold it for some rounds",
    "clock": "Hold it when the clock runs out",
    "use": "Use it, with rounds of work",
    "hide": "Hide it for good, with rounds of work",
    "destroy": "Destroy it, with rounds of work",
}


def prize_form(desk: Desk, id: str = "") -> None:
    fight, form = desk.fight, EditForm(desk, "The prize")
    old = fight.get(Prize, id) or Prize(name="")
    name = form.line("Name", old.name, "the Key")
    now = fight.creature(old.where.holder).name if old.where.holder else str(old.where.at or "")
    place = form.line("Where", now, "A square or a creature; or place it on the map afterwards")
    gives = form.line("Gives its holder", old.gives, "+2 morale attack, −10 speed")
    guard = form.line("Guarded by", old.guard, "While no faction has it")
    visible = form.tick("In plain sight: whoever can see it knows where it is", old.in_plain_sight)

    def edit() -> Action:
        text = "" if place.text() == now else place.text().strip()
        at = None if exactly(fight, text) else square_named(text)
        return SetPrize(
            name=name.text(),
            at=at,
            holder=creature_named(fight, text) if text and not at else None,
            gives=gives.text(),
            guard=guard.text(),
            visible=visible.isChecked(),
            of=old.name,
            another=not old.name,
        )

    form.ask("Save" if old.name else "Add", edit)


def _which_prize(desk: Desk, form: EditForm, old: Method | Endgame | None) -> Callable[[], Prize]:
    """It is asked only where there are several."""
    every = prizes(desk.fight)
    if old or len(every) == 1:
        return lambda: the_prize(desk.fight, old.prize if old else every[0].id)
    chosen = form.choice("Prize", [(each.id, each.name) for each in every], every[0].id)
    return lambda: the_prize(desk.fight, chosen.value)


def method_form(desk: Desk, old: Method | None = None) -> None:
    form, shown = (
        EditForm(desk, "A way to find the prize"),
        old or Method(id="", name="", kind="tally"),
    )
    name = form.line("Name", shown.name, "Question the crew")
    kind = form.choice("Kind", _METHODS.items(), old.kind if old else "")
    skill = form.line("Skill", shown.skill.title())
    dc = form.number("DC", shown.dc, 0, 999)
    needs = form.number("Successes", old.needs if old and old.needs > 1 else USUAL_TALLY, 1, 100)
    cost = form.line("Each try costs", shown.cost, "25 gp, an hour, a favour…")
    alerts = form.side("A failure alerts", shown.alerts, "Nobody", but=PARTY)
    guards = form.tick("A success also reveals how it is guarded", shown.reveals_guard)
    pierces = form.tick("It works even while the prize is cloaked", shown.pierces)
    prize = _which_prize(desk, form, old)
    form.only_for(kind, ["repeatable", "tally", "once"], skill, dc)
    form.only_for(kind, ["tally"], needs)

    def edit() -> Action:
        renamed = method_id(prize().id, clean_name(name.text())) != shown.id
        if renamed and desk.fight.get(Method, method_id(prize().id, clean_name(name.text()))):
            raise Refused("There is already a method of that name.")
        new = SetMethod(
            name=name.text(),
            kind=cast(MethodKind, kind.value),
            skill=skill.text(),
            dc=dc.value(),
            cost=cost.text(),
            needs=needs.value() if kind.value == "tally" else None,
            guards=guards.isChecked(),
            alerts=alerts.value,
            pierces=pierces.isChecked(),
            prize=prize().name,
        )
        return as_one(
            [RemoveMethod(method=old.name, prize=new.prize), new] if old and renamed else [new]
        )

    form.ask("Save" if old else "Add", edit, "An automatic method alerts its rival every time.")


def endgame_form(desk: Desk, old: Endgame | None = None) -> None:
    form, shown = EditForm(desk, "Endgame"), old or Endgame(id="", kind="deliver")
    kind = form.choice("Goal", _ENDGAMES.items(), shown.kind)
    side = form.side("For", shown.side, "Anyone")
    place = form.line("Place", place_name(shown), "B2, or B2:D5. Only delivery needs one")
    rounds = form.number("Rounds", 1 if shown.timed else shown.rounds, 1, 9999)
    time = form.line(
        "Or a time", worded(shown.rounds) * shown.timed, "3 days. It runs between fights"
    )
    known = form.tick("The players know of it", shown.known)
    form.only_for(kind, [each for each in _ENDGAMES if each != "deliver"], rounds, time)
    prize = _which_prize(desk, form, old)

    def chosen() -> EndgameKind:
        return cast(EndgameKind, kind.value)

    kind.currentIndexChanged.connect(lambda: rounds.setValue(USUAL_ROUNDS[chosen()]))
    side.currentIndexChanged.connect(lambda: known.setChecked(side.value == PARTY))

    def edit() -> Action:
        id = endgame_id(prize().id, kind.value, side.value)
        if id != shown.id and desk.fight.get(Endgame, id):
            raise Refused("That side already has an endgame of this kind.")
        first, _, second = "".join(place.text().split()).partition(":")
        if chosen() == "deliver" and not first:
            raise Refused("Name the place to deliver it to, such as B2 or B2:D5.")
        span = "" if chosen() == "deliver" else time.text().strip()
        new = SetEndgame(
            kind=chosen(),
            side=side.value,
            at=(square(first), square(second or first)) if first else None,
            rounds=None if chosen() == "deliver" or span else rounds.value(),
            time=span,
            prize=prize().name,
            known=known.isChecked(),
        )
        moved = (
            [RemoveEndgame(kind=old.kind, side=old.side, prize=new.prize)]
            if old and id != old.id
            else []
        )
        return as_one([*moved, new])

    form.ask("Save" if old else "Add", edit, "The party’s own endgame leaves the others running.")

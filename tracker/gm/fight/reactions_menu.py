"""Menus of standing answers, whose dice are typed, and the switches."""

import json
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from tracker.commands.stops import STANDING_ANSWERS
from tracker.editing.settings import React, Rolls, SetSwitch, TypedAs
from tracker.engine.action import command_of
from tracker.engine.fight import Fight
from tracker.engine.reaction import (
    ANY_REACTION,
    REACTIONS,
    side_key,
    side_stance,
    side_types_dice,
    stance,
    types_dice,
)
from tracker.engine.wording import help_text
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.options import Option, is_listed, options
from tracker.gm.kit.registry import section, submenu
from tracker.house.stakes.factions import side_names
from tracker.model.creature import Creature
from tracker.model.encounter import Settings, StandingAnswer
from tracker.model.ongoing import Offer, Ongoing
from tracker.model.record import Id
from tracker.rules.attacks.base_actions import stand_ins
from tracker.rules.attacks.make_attack import MakeAttack
from tracker.rules.switches import SWITCHES


def offer_title(fight: Fight, offer: Offer) -> str:
    reaction = REACTIONS[offer.verb]
    target = f" {_briefly(fight.creature(offer.target))}" if reaction.names_target else ""
    return f"{_briefly(fight.creature(offer.actor))}: {reaction.title}{target}"


def _briefly(creature: Creature) -> str:
    return creature.name if len(creature.name) <= 10 else creature.label


class _Answerer(NamedTuple):
    """A creature or a side."""

    key: str
    stance: Callable[[str], StandingAnswer]
    types_dice: bool


def _creature(fight: Fight, id: Id) -> _Answerer:
    creature = fight.creature(id)
    return _Answerer(id, partial(stance, fight, creature), types_dice(fight, creature))


def _side(fight: Fight, side: str) -> _Answerer:
    answers = partial(side_stance, fight, side)
    return _Answerer(side_key(side), answers, side_types_dice(fight, side))


def _fill_stances(desk: Desk, who: _Answerer, verb: str, menu: Menu) -> None:
    now = set(map(who.stance, REACTIONS if verb == ANY_REACTION else [verb]))
    for answer in STANDING_ANSWERS:
        do = partial(desk.act, React(who=who.key, reaction=verb, answer=answer))
        menu.entry(answer.capitalize(), do, checked=now == {answer})


def _fill_answers(desk: Desk, who: _Answerer, menu: Menu) -> None:
    flip = Rolls(who=who.key, by_hand=not who.types_dice)
    menu.entry("Type its dice", partial(desk.act, flip), checked=who.types_dice)
    menu.submenu("Every reaction", partial(_fill_stances, desk, who, ANY_REACTION))
    menu.addSeparator()
    for verb, reaction in sorted(REACTIONS.items(), key=lambda pair: pair[1].title):
        menu.submenu(reaction.title, partial(_fill_stances, desk, who, verb), who.stance(verb))


@section("Reactions and dice")
def _own_answers(desk: Desk, menu: Menu, id: Id) -> None:
    _fill_answers(desk, _creature(desk.fight, id), menu)


@submenu("Encounter", 30, "Reactions and dice")
def _side_answers(desk: Desk, menu: Menu) -> None:
    for side in side_names(desk.fight):
        menu.submenu(side.capitalize(), partial(_fill_answers, desk, _side(desk.fight, side)))
    menu.addSeparator()
    totals = desk.fight.one(Settings).typed_totals
    flip = TypedAs(meaning="die" if totals else "total")
    menu.entry("Typed numbers are totals", partial(desk.act, flip), checked=totals)


@submenu("Encounter", 31, "Rulings")
def _switches(desk: Desk, menu: Menu) -> None:
    for name, switch in sorted(SWITCHES.items()):
        on = switch.on(desk.fight)
        do = partial(desk.act, SetSwitch(name=name, position="off" if on else "on"))
        entry = menu.entry("", do, hint=f"Otherwise: {switch.default}", checked=on)
        entry.setText(switch.title)


@submenu("Encounter", 12, "Late call")
def _late_calls(desk: Desk, menu: Menu) -> None:
    """Offers that went by in the latest action, declined or never shown."""
    fight = desk.fight
    missed = (offer for each in fight.one(Ongoing).missed for offer in each.window.offers)
    for offer in dict.fromkeys(missed):
        if fight.exists(offer.actor) and (not offer.target or fight.exists(offer.target)):
            rewind = partial(desk.game.rewind, {offer: offer}.get)
            menu.entry(offer_title(fight, offer), partial(desk.attempt, rewind))


def fill_offer_menu(desk: Desk, offer: Offer, menu: Menu) -> None:
    fight, reaction = desk.fight, REACTIONS[offer.verb]
    creature = fight.creature(offer.actor)
    for who, title in (
        (_creature(fight, offer.actor), creature.name),
        (_side(fight, creature.side), creature.side.capitalize()),
    ):
        menu.submenu(f"{title}, from now on", partial(_fill_stances, desk, who, offer.verb))
    if not reaction.replaceable:
        return
    menu.caption("Instead of the attack")
    for kind in sorted(stand_ins(), key=lambda each: each.title):
        if is_listed(kind) and kind is not MakeAttack:
            for each in options(
                fight, Option(kind, {"actor": offer.actor, "target": offer.target})
            ):
                instead = replace(offer, instead=json.dumps(command_of(each.action)))
                take = partial(desk.attempt, partial(desk.game.take, instead))
                menu.entry(
                    ": ".join(filter(None, [kind.title, each.label])), take, hint=help_text(kind)
                )

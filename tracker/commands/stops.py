"""Commands that give dice and answer stops, now or from now on."""

from tracker.commands.naming import take_creatures, take_whom
from tracker.commands.offers import take_reaction
from tracker.commands.parsing import as_one
from tracker.commands.shell import Call, command
from tracker.commands.words import choice, joined, whole_number
from tracker.editing.settings import React, Rolls
from tracker.engine.reaction import ANY_REACTION, REACTIONS
from tracker.errors import Refused
from tracker.model import limits
from tracker.model.encounter import StandingAnswer

STANDING_ANSWERS: tuple[StandingAnswer, ...] = ("never", "offer", "always")


@command("dice N…")
def _dice(call: Call) -> None:
    """Queue what physical dice show, one number for each roll, with no modifier added.

    They are used in order, before any random ones. `dice clear` drops them.
    """
    if joined(call.words).lower() == "clear":
        call.game.queued.clear()
        return
    texts = joined(call.words).replace(",", " ").split()
    if not texts:
        raise Refused("Give the numbers that the dice show, such as: dice 14 5")
    call.game.queued.extend([whole_number(each, "A die", 1, limits.NUMBER) for each in texts])


@command("pass")
def _pass(call: Call) -> None:
    """Let this stop's offers go by. With no stop open it does nothing."""
    call.done()
    if call.game.question:
        call.game.decline()


@command("roll [N…]")
def _roll(call: Call) -> None:
    """Decline this stop's offers and roll the dice that it waits for, or give them as numbers."""
    if call.words:
        call.game.enter(*(whole_number(word.text, "A roll") for word in call.words))
    else:
        call.game.decline(roll=True)


@command("abort")
def _abort(call: Call) -> None:
    """End the open action as it stands, to finish it by hand."""
    call.done()
    call.game.abandon()


@command("go")
def _go(call: Call) -> None:
    """Decline everything until the action is over."""
    call.done()
    call.game.go()


@command("rewind [NAME REACTION]")
def _rewind(call: Call) -> None:
    """A late call: go back to the offers that went by, or take one of them. The dice stand."""
    if not call.words:
        call.game.rewind()
        return
    actors = take_creatures(call.fight, call.words)
    call.game.rewind(take_reaction(call.fight, actors, call.words)[1])


@command("react WHO [REACTION] never|offer|always")
def _react(call: Call) -> None:
    """Settle how creatures, a side or `all` answers from now on. It replaces narrower answers."""
    whom, words = take_whom(call.fight, call.words), call.words
    answers = [each for each in STANDING_ANSWERS if words and each == words[-1].text.lower()]
    if not answers or len(words) > 2:
        raise Refused("Write: react WHO [REACTION] never, offer or always")
    reaction = choice(words[0].text, sorted(REACTIONS), "reaction") if words[1:] else ANY_REACTION
    call.act(as_one([React(who=who, reaction=reaction, answer=answers[0]) for who in whom]))


@command("rolls WHO typed|rolled")
def _rolls(call: Call) -> None:
    """Whether the window waits for a creature's, a side's or everyone's dice to be typed."""
    whom = take_whom(call.fight, call.words)
    how = choice(joined(call.words), ("typed", "rolled"), "way to roll")
    call.act(as_one([Rolls(who=who, by_hand=how == "typed") for who in whom]))

"""Spells that charm, command, dominate or set a task."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.breakdown import Modifier
from tracker.model.encounter import Clock
from tracker.model.record import Id
from tracker.rules.attacks.compulsions import APPROACHES, FLEES, PEACEFUL
from tracker.rules.attacks.menace import TRUSTING
from tracker.rules.casting.control import (
    CHARMED,
    CONTROLLED,
    DIRECTED,
    DOMINATED,
    MENTAL_CONTROL,
    victims_of,
)
from tracker.rules.casting.picking import Pool
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import end_openly, knock_down
from tracker.rules.creature.gear import drop_everything
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.sides import SWAYED
from tracker.rules.features import Has
from tracker.rules.turns.economy import FORBIDS, Deed
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting, impact_of
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, Choice, Do, Forecast, If, Step
from tracker.rules.vocabulary.who import mindless, none_of, of_kind
from tracker.rules.vocabulary.wounds import CURSE

_TWO_A_LEVEL = "2/level"
_PLANTS = {"it is no plant": none_of(of_kind("plant"))}


def _under_attack(impact: Impact, it: Profile) -> Modifier:
    return Modifier(5 * (impact.fight.one(Clock).started and impact.is_foe(it)), "under attack")


CHARM = Save(Gives(flags=CHARMED), bonus=_under_attack)
for _name in ("charm animal", "charm monster", "charm person"):
    Entry(_name, CHARM)
Entry("mass charm monster", Pool(_TWO_A_LEVEL, CHARM, first="named", at_least_one=True))
Entry(
    "command plants",
    Pool(_TWO_A_LEVEL, Save(Gives(flags=(SWAYED,))), first="named"),
    unaffected=_PLANTS,
)
Entry(
    "command undead",
    If(mindless, Gives(flags=(*CONTROLLED, TRUSTING)), otherwise=Save(Gives(flags=CHARMED))),
)
_CONTROL = Pool(_TWO_A_LEVEL, Save(Gives(flags=CONTROLLED)), first="named")
Entry("control plants", _CONTROL, unaffected=_PLANTS)
Entry("control undead", _CONTROL)
for _name in ("dominate monster", "dominate person"):
    Entry(_name, Save(Gives(flags=DOMINATED)))


def _of_actor(fight: Fight, deed: Deed) -> list[Has]:
    return own(fight, deed.actor)


TAMED = Lasting("dominate animal", flags=(*CONTROLLED, DIRECTED))


@TAMED.on(FORBIDS, _of_actor)
def _balks(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    it = profile(fight, deed.actor)
    for other in (profile(fight, id) for id in victims_of(fight, deed) or ()):
        if other.size_rank >= it.size_rank + 2:
            yield f"{it} ignores an order to attack something as large as {other}."


Entry("dominate animal", Save(TAMED))

_TASKS = {"stand down": PEACEFUL, "go away": FLEES, "come here": APPROACHES}
"""The tasks that the tracker holds a creature to. Any other is the GM's wording."""


def _task(days: str = "", *flags: str) -> Step:
    """`days` is what a day of neglect costs, for a geas."""

    def tell(impact: Impact, it: Profile) -> None:
        free = impact.origin.choice not in _TASKS
        words = f"{'Play it as following its task. ' * free}{days}".strip()
        if words:
            impact.fight.log("Left to the GM, for {}: {}", it.creature, words, secret=True)

    def bound(*more: str) -> tuple[Step, ...]:
        gives = Gives(flags=(MENTAL_CONTROL, *flags, *more), dispellable=not days)
        return gives, Do(tell, Forecast())

    return Choice({"other": bound(), **{word: bound(flag) for word, flag in _TASKS.items()}})


for _name in ("suggestion", "mass suggestion"):
    Entry(
        _name,
        Save(_task()),
        left="Judge the wording: it ends once done or if it is plainly harmful, and a very "
        "reasonable one takes 1 or 2 off the save.",
    )
Entry(
    "lesser geas",
    Save(_task("Each day kept from it is −2 on every score, up to −8.", CURSE)),
    left="Judge when the task is done, and apply the cost of neglecting it.",
)
Entry(
    "geas/quest",
    _task("Each day of neglect is 3d6 damage and a Fortitude save against being sickened.", CURSE),
    left="Judge when the task is done, and apply the cost of neglecting it.",
)

_COMMANDS = {
    "halt": (Flag.NO_ACTIONS,),
    "approach": (APPROACHES,),
    "drop": (),
    "fall": (),
    "flee": (FLEES,),
}
_BARRED = {"drop": ("pickup",), "fall": ("stand",)}


def _obey(impact: Impact, it: Profile) -> None:
    if impact.origin.choice == "drop":
        drop_everything(impact.fight, it.id)
    elif impact.origin.choice == "fall":
        knock_down(impact.fight, it.id)


def _on_its_turn(has: Has, fight: Fight, id: Id) -> None:
    """On each turn but the first it saves again. Its effect's amount counts them."""
    if not (effect := has.effect):
        return
    impact = impact_of(fight, effect)
    fight.put(replace(effect, amount=effect.amount + 1))
    if effect.amount:
        Save(made=Do(lambda *_: end_openly(fight, effect), HARMS)).apply(impact, [id])
    if fight.exists(id) and any(each.id == effect.id for each in profile(fight, id).effects):
        _obey(impact, profile(fight, id))


def _stays_so(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    word = has.effect.origin.choice if has.effect and has.effect.origin else ""
    if deed.verb in _BARRED.get(word, ()):
        yield f"{fight.creature(deed.actor)} has been commanded to {word}."


def _command(word: str) -> tuple[Step, ...]:
    """Before the fight starts there is no turn to wait for."""
    order = Lasting(f"command to {word}", flags=(MENTAL_CONTROL, *_COMMANDS[word]))
    order.on(TURN_BEGINS, own, TurnStart.COMPULSIONS)(_on_its_turn)
    order.on(FORBIDS, _of_actor)(_stays_so)
    return order, If(lambda impact, it: not impact.fight.one(Clock).started, Do(_obey, HARMS))


_OBEY = Save(Choice({word: _command(word) for word in _COMMANDS}))
Entry("command", _OBEY)
Entry("greater command", _OBEY)

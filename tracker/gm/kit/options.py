"""The ways in which an action could be taken, worked out from its declaration."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any, NamedTuple

from tracker.engine.action import ACTIONS, IN_MENUS, Action
from tracker.engine.fight import Fight
from tracker.engine.inputs import Input, arguments_of, has_subject, inputs_of, subject_of
from tracker.errors import Refused
from tracker.model.record import Id
from tracker.rules.attacks.draw_first import DrawFirst, with_drawing
from tracker.rules.attacks.make_attack import MakeAttack
from tracker.rules.attacks.stowed import is_stowed
from tracker.rules.creature.profile import profile
from tracker.rules.creature.sides import allied
from tracker.rules.creature.weapons import UNARMED
from tracker.rules.space.ground import near
from tracker.rules.space.threat import distance

_ALLIES_WITHIN, _MOST_ALLIES, _MOST_OPTIONS = 5, 6, 60

_WORDS = {
    "ac": "AC",
    "artist": "with Escape Artist",
    "fast": "at full speed",
    "full": "as a full round",
    "withshield": "with your shield",
}
"""For words of the command language that would not be understood in a menu."""

Values = Mapping[str, Any]


class Option(NamedTuple):
    kind: type[Action]
    values: Values
    label: str = ""
    """What tells it from the same action's other options."""

    @property
    def missing(self) -> Input | None:
        """The first input that the GM has still to give."""
        needed = (each for each in inputs_of(self.kind) if each.required)
        return next((each for each in needed if each.name not in self.values), None)

    @property
    def details(self) -> list[Input]:
        """The inputs still open that cannot be pointed at on the map."""
        pointed = ("creature", "square", "rectangle", "instead")
        open_ = (each for each in arguments_of(self.kind) if each.name not in self.values)
        return [each for each in open_ if each.kind not in pointed and not each.many]

    @property
    def unlisted(self) -> bool:
        """Whether it may be given a number or a text that no list of its forms holds."""
        free = (each for each in self.details if not (each.choices or each.suggest))
        return any(each.kind != "flag" and not each.required for each in free)

    @property
    def action(self) -> Action:
        return self.kind(**self.values)

    def given(self, each: Input, value: object, label: str = "") -> "Option":
        values = {**self.values, each.name: (value,) if each.many else value}
        return Option(self.kind, values, ", ".join(filter(None, [self.label, label])))


class Verdict(NamedTuple):
    reason: str = ""
    impossible: bool = False


def as_played(fight: Fight, option: Option) -> Action:
    """Its action, with the drawing of any stowed weapon paid for first."""
    return with_drawing(fight, option.action)


def preparation(fight: Fight, action: Action) -> str:
    """The change of weapons that an action begins with, if any."""
    return action.preparation(fight) if isinstance(action, DrawFirst) else ""


def verdict(fight: Fight, option: Option) -> Verdict:
    """What the rules would say. An option that lacks an input is not judged."""
    each = option.missing
    if each and each.suggest and each.suggest.closed and not likely_values(fight, option, each):
        return Verdict(f"There is no {each.name} to choose.", impossible=True)
    try:
        reasons = () if option.missing else as_played(fight, option).objections(fight)
        return Verdict(" ".join(reasons))
    except Refused as refusal:
        return Verdict(str(refusal), impossible=True)


def is_allowed(fight: Fight, option: Option) -> bool:
    """Whether it is complete and the rules have no objection. They are asked for one only."""
    try:
        return not option.missing and not any(as_played(fight, option).objections(fight))
    except Refused:
        return False


def listed_actions(fight: Fight | None = None, actor: Id = "") -> list[type[Action]]:
    """Those that a creature's menus list. Given a fight, less those that mean nothing to it."""
    kinds = _in_menus(ACTIONS.in_play(IN_MENUS) if fight else tuple(ACTIONS.values()))
    return [kind for kind in kinds if not fight or kind.relevant(fight, actor)]


def at_hand(*menus: str) -> list[type[Action]]:
    """The listed actions that are loaded: any of these menus, or of a feature, that may be open."""
    return _in_menus(ACTIONS.in_play(*menus))


@lru_cache(maxsize=2)
def _in_menus(kinds: tuple[type[Action], ...]) -> list[type[Action]]:
    return sorted(filter(is_listed, kinds), key=lambda kind: kind.title)


def is_listed(kind: type[Action]) -> bool:
    return bool(kind.menu) and kind.typed and has_subject(kind)


@cache
def target_of(kind: type[Action]) -> Input | None:
    """The input that a click on another creature fills."""
    creatures = [each for each in arguments_of(kind) if each.kind == "creature"]
    return next((each for each in creatures if not each.ally), next(iter(creatures), None))


def square_of(kind: type[Action]) -> Input | None:
    """The input that a click on an empty square fills, if the action needs no creature."""
    squares = (each for each in arguments_of(kind) if each.kind == "square" and each.required)
    return None if target_of(kind) else next(squares, None)


def by(kind: type[Action], actors: list[Id]) -> Option:
    subject = subject_of(kind)
    assert subject
    return Option(kind, {subject.name: tuple(actors) if subject.many else actors[-1]})


def allies_near(fight: Fight, actor: Id) -> list[Id]:
    it = profile(fight, actor)
    around = near(fight, it.space, _ALLIES_WITHIN) if it.creature.at else []
    friends = [
        each
        for each in around
        if each.id != actor and not each.dead and allied(fight, it.creature, each.creature)
    ]
    return [each.id for each in sorted(friends, key=lambda each: distance(it, each))][:_MOST_ALLIES]


def worded(word: str) -> str:
    return _WORDS.get(word, word.replace("_", " "))


def likely_values(fight: Fight, option: Option, each: Input) -> list[tuple[Any, str]]:
    """The values worth listing for an input, with their labels."""
    if each.kind == "flag":
        return [(False, ""), (True, worded(each.name))]
    if each.choices:
        return [(value, worded(value)) for value in each.choices]
    if each.ally and "actor" in option.values:
        named = each.suggest.values(fight, option.values) if each.suggest else None
        allies = allies_near(fight, option.values["actor"]) if named is None else named
        return [(id, fight.creature(id).name) for id in allies if id not in option.values.values()]
    if each.suggest and not (each.many and not each.required):
        try:
            values = dict.fromkeys(each.suggest.values(fight, option.values))
        except KeyError:
            return []  # It depends on an input that is still to be picked.
        return [(value, each.suggest.label.format(value)) for value in values]
    return []


def options(fight: Fight, option: Option) -> list[Option]:
    """Every listable way to fill in what the option leaves open."""
    found = [option]
    for each in arguments_of(option.kind):
        if each.name not in option.values:
            found = [new for old in found for new in _expanded(fight, old, each)][:_MOST_OPTIONS]
    return found


def _marked_if_stowed(fight: Fight, option: Option) -> Option:
    """An attack with a stowed weapon says that it is drawn."""
    weapon = option.values.get("weapon")
    if not weapon or not is_stowed(profile(fight, option.values["actor"]), weapon):
        return option
    return Option(MakeAttack, option.values, f"draw {option.label}")


def _expanded(fight: Fight, option: Option, each: Input) -> list[Option]:
    target = target_of(option.kind)
    optional_name = each.kind == "text" and not each.required
    unaimed = target and target.required and target.name not in option.values
    if unaimed and (optional_name or option.kind is MakeAttack):
        return [option]  # The target's own menu has these choices.
    values = likely_values(fight, option, each)
    forms = [option.given(each, value, label) for value, label in values]
    if option.kind is MakeAttack and each.name == "weapon":
        return [_marked_if_stowed(fight, form) for form in forms] or [option]
    if not optional_name:
        return forms or [option]
    # An optional name, such as a weapon's, is listed only where there is a real choice.
    forms = [form for form in forms if form.label != UNARMED and not verdict(fight, form).reason]
    return [option, *forms] if len(forms) > 1 or verdict(fight, option).reason else [option]

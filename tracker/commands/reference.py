"""The help: every action, reaction, condition, command, feature, spell and rule, by its name."""

import inspect
from typing import NamedTuple

from tracker.commands.rule_texts import rule_texts
from tracker.commands.shell import COMMANDS, CREATURE_COMMANDS, Call, Reply, command
from tracker.commands.words import joined, matches, suggestion
from tracker.engine.action import ACTIONS
from tracker.engine.inputs import usage
from tracker.engine.reaction import REACTIONS
from tracker.engine.wording import capital
from tracker.errors import Refused
from tracker.game.game import Game
from tracker.game.spellbook import spellbook
from tracker.model.spell import Spell
from tracker.rules.casting.summary import how_applied
from tracker.rules.casting.usables import usual_cost
from tracker.rules.creature.conditions import CONDITIONS
from tracker.rules.creature.naming import folded
from tracker.rules.features import FEATURES, Feature
from tracker.rules.space import land
from tracker.rules.turns.economy import Deed


class Topic(NamedTuple):
    section: str
    title: str
    word: str
    """What is typed for it."""
    usage: str
    text: str
    cost: str = ""
    other_names: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return self.word, self.title, *self.other_names

    def __str__(self) -> str:
        cost = f" ({self.cost})" if self.cost else ""
        return "\n".join(filter(None, [f"{self.title}{cost}", self.usage, self.text]))


def _place(topic: Topic) -> tuple[str, str]:
    return topic.section, topic.title.lower()


def help_text(thing: object) -> str:
    """A docstring with each paragraph on one line."""
    paragraphs = inspect.cleandoc(thing.__doc__ or "").split("\n\n")
    return "\n\n".join(" ".join(each.split()) for each in paragraphs)


_STANDINGS = {
    "applied": "",
    "included": "It is in the numbers of a sheet.",
    "no bearing": "It has no bearing on a fight.",
    "left": "It is left to the GM.",
}


def feature_topics() -> list[Topic]:
    """The feats, abilities, traits and items that the tracker knows by name."""
    features = (each for each in dict.fromkeys(FEATURES.values()) if each.kind != "effect")
    return sorted(map(_feature_topic, features), key=_place)


def _feature_topic(feature: Feature) -> Topic:
    word, cost = feature.name.lower(), usual_cost(feature)
    left = f"Left to the GM: {feature.left}" if feature.left else ""
    text = " ".join(filter(None, [feature.help, _STANDINGS[feature.standing], left]))
    typed = f"NAME use {_quoted(word)}" if cost else ""
    return Topic(feature.kind.capitalize(), capital(feature.name), word, typed, text, cost or "")


def _quoted(name: str) -> str:
    return f'"{name}"' if " " in name else name


def command_topics() -> list[Topic]:
    found = [
        Topic(
            kind.menu or "GM",
            kind.title,
            verb,
            usage(kind),
            help_text(kind),
            kind.cost if issubclass(kind, Deed) else "",
        )
        for verb, kind in ACTIONS.items()
        if kind.typed
    ]
    for verb, each in REACTIONS.items():
        typed = f"NAME {verb}" + " FOE" * each.names_target + " [MANEUVER]" * each.replaceable
        found.append(Topic("Reaction", each.title, verb, typed, help_text(each), each.cost))
    for name, condition in CONDITIONS.items():
        found.append(
            Topic("Condition", name.capitalize(), name, f"NAME {name} [ROUNDS]", condition.help)
        )
    for word, builtin in (*COMMANDS.items(), *CREATURE_COMMANDS.items()):
        found.append(Topic("Command", word, word, builtin.usage, help_text(builtin.handler)))
    return sorted(found, key=_place)


_SPELL_FIGURES = "level", "school", "range", "area", "targets", "duration", "save", "damage"


def _spell_topic(spell: Spell) -> Topic:
    figures = ((name, getattr(spell, name)) for name in _SPELL_FIGURES)
    lines = "\n".join(f"{capital(name)}: {value}" for name, value in figures if value)
    word, text = spell.name.lower(), f"{lines}\n\n{how_applied(spell)}".strip()
    return Topic("Spell", capital(spell.name), word, f"NAME cast {_quoted(word)}", text, spell.time)


def topics(game: Game) -> list[Topic]:
    """Everything that can be looked up, with the GM's own spells.

    A rule's text is added to the first topic that has its name, or else is a topic of its own.
    """
    found = [
        *command_topics(),
        *feature_topics(),
        *map(_spell_topic, spellbook(game).values()),
        *(Topic("Ground", capital(name), name, "", rule.help) for name, rule in land.RULES.items()),
    ]
    places = {folded(topic.title): at for at, topic in reversed(list(enumerate(found)))}
    for section, name, other_names, text in rule_texts():
        if (at := places.get(folded(name))) is None:
            found.append(Topic(section, name, name.lower(), "", text, other_names=other_names))
        else:
            whole = f"{found[at].text}\n\n{text}"
            found[at] = found[at]._replace(text=whole, other_names=other_names)
    return found


def named(wanted: str, among: list[Topic]) -> list[Topic]:
    """Those with this name, or else with a name that begins so, or else with a word that does."""
    close = set(matches(wanted, (name for topic in among for name in topic.names)))
    return [topic for topic in among if close.intersection(topic.names)]


def search(wanted: str, among: list[Topic]) -> list[Topic]:
    """The topics of that name, then those with it in their titles, then any that mention it."""
    text, first = folded(wanted.strip()), named(wanted, among)
    rest = (topic for topic in among if topic not in first and text in folded(str(topic)))
    return [
        *sorted(first, key=lambda topic: folded(topic.title) != text),
        *sorted(rest, key=lambda topic: (text not in folded(topic.title), folded(topic.title))),
    ]


@command("help [WORD]")
def _help(call: Call) -> Reply:
    """List the commands, or explain one, or a feat, a spell or a rule such as flanking."""
    if not (wanted := joined(call.words)):
        lines = [topic.usage for topic in command_topics() if topic.word not in CONDITIONS]
        return Reply({"commands": lines}, "\n".join(lines))
    everything = topics(call.game)
    if not (found := [str(topic) for topic in named(wanted, everything)]):
        names = [name for topic in everything for name in topic.names]
        raise Refused(f"There is no help on “{wanted}”.{suggestion(wanted, names)}")
    return Reply({"help": found}, "\n\n".join(found))

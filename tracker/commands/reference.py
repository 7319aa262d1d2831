"""The help: every action, reaction, condition, command, feature and term of the rules."""

import inspect
from typing import NamedTuple

from tracker.commands.shell import COMMANDS, CREATURE_COMMANDS, Call, Reply, command
from tracker.commands.terms import TERMS
from tracker.commands.words import joined, matches, suggestion
from tracker.engine.action import ACTIONS
from tracker.engine.inputs import usage
from tracker.engine.reaction import REACTIONS
from tracker.engine.wording import capital
from tracker.errors import Refused
from tracker.rules.casting.usables import usual_cost
from tracker.rules.creature.conditions import CONDITIONS
from tracker.rules.features import FEATURES, Feature
from tracker.rules.turns.economy import Deed


class Topic(NamedTuple):
    section: str
    title: str
    word: str
    """What is typed for it."""
    usage: str
    text: str
    cost: str = ""

    def __str__(self) -> str:
        cost = f" ({self.cost})" if self.cost else ""
        return "\n".join(filter(None, [f"{self.title}{cost}", self.usage, self.text]))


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
    return sorted(map(_topic, features), key=lambda topic: (topic.section, topic.title.lower()))


def _topic(feature: Feature) -> Topic:
    word, cost = feature.name.lower(), usual_cost(feature)
    left = f"Left to the GM: {feature.left}" if feature.left else ""
    text = " ".join(filter(None, [feature.help, _STANDINGS[feature.standing], left]))
    typed = f'NAME use "{word}"' if " " in word else f"NAME use {word}"
    return Topic(
        feature.kind.capitalize(), capital(feature.name), word, typed * bool(cost), text, cost or ""
    )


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
    return sorted(found, key=lambda topic: (topic.section, topic.title.lower()))


def topics() -> list[Topic]:
    terms = (Topic("Rule", name, name.lower(), "", text) for name, text in TERMS.items())
    return [*command_topics(), *feature_topics(), *terms]


@command("help [WORD]")
def _help(call: Call) -> Reply:
    """List the commands, or explain one, or a feat, an ability or a rule such as flanking."""
    everything, wanted = topics(), joined(call.words)
    if not wanted:
        lines = [topic.usage for topic in command_topics() if topic.word not in CONDITIONS]
        return Reply({"commands": lines}, "\n".join(lines))
    names = [name for topic in everything for name in (topic.word, topic.title)]
    close = matches(wanted, names)
    found = [str(topic) for topic in everything if topic.word in close or topic.title in close]
    if not found:
        raise Refused(f"There is no help on “{wanted}”.{suggestion(wanted, names)}")
    return Reply({"help": found}, "\n\n".join(found))

"""The help: every action, reaction, condition, command, feature, spell and rule, by its name."""

from typing import NamedTuple

from tracker.commands.rule_texts import rule_texts
from tracker.commands.shell import COMMANDS, CREATURE_COMMANDS, Call, Reply, command
from tracker.commands.words import joined, matches, suggestion
from tracker.engine.action import ACTIONS
from tracker.engine.inputs import usage
from tracker.engine.reaction import REACTIONS
from tracker.engine.wording import capital, help_text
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


_STANDINGS = {
    "applied": "",
    "included": "It is in the numbers of a sheet.",
    "no bearing": "It has no bearing on a fight.",
    "left": "It is left to the GM.",
}


def feature_topics() -> list[Topic]:
    """The feats, abilities, traits and items that the tracker knows by name."""
    features = {FEATURES[key]: None for key in FEATURES if not FEATURES.has_tag(key, "effect")}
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


class Index:
    """Finds topics by name, or by any words in them, as fast as the GM types."""

    def __init__(self, among: list[Topic]) -> None:
        self.topics = sorted(among, key=lambda topic: folded(topic.title))
        self._titles = [folded(topic.title) for topic in self.topics]
        self._texts = [folded(str(topic)) for topic in self.topics]
        self.names: dict[str, list[int]] = {}
        for place, topic in enumerate(self.topics):
            for name in topic.names:
                self.names.setdefault(name, []).append(place)

    def _places(self, wanted: str) -> set[int]:
        return {place for name in matches(wanted, self.names) for place in self.names[name]}

    def named(self, wanted: str) -> list[Topic]:
        """Those with this name, or else with a name that begins so, or has a word that does."""
        return [self.topics[place] for place in sorted(self._places(wanted))]

    def search(self, wanted: str) -> list[Topic]:
        """The topics of that name, then those with it in their titles, then any that mention it."""
        text, named, titles = folded(wanted.strip()), self._places(wanted), self._titles
        found = (at for at, whole in enumerate(self._texts) if at in named or text in whole)
        ranked = sorted(
            found, key=lambda at: (titles[at] != text, at not in named, text not in titles[at])
        )
        return [self.topics[at] for at in ranked]


@command("help [WORD]")
def _help(call: Call) -> Reply:
    """List the commands, or explain one, or a feat, a spell or a rule such as flanking."""
    if not (wanted := joined(call.words)):
        lines = [topic.usage for topic in command_topics() if topic.word not in CONDITIONS]
        return Reply({"commands": lines}, "\n".join(lines))
    index = Index(topics(call.game))
    if not (found := [str(topic) for topic in index.named(wanted)]):
        raise Refused(f"There is no help on “{wanted}”.{suggestion(wanted, list(index.names))}")
    return Reply({"help": found}, "\n\n".join(found))

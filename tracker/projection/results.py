"""One card for a whole action, with its most important fact first."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from tracker.display.scene import Tone
from tracker.display.view import Result
from tracker.engine.wording import capital, counted, first_few
from tracker.model.breakdown import Modifier
from tracker.model.cue import (
    Attacked,
    Checked,
    Cue,
    Fell,
    Figure,
    Harmed,
    Healed,
    Throw,
    Unleashed,
    Walked,
)
from tracker.model.history import Entry
from tracker.model.record import Id
from tracker.patterns import regex
from tracker.projection.motion import amount_shown, energy_of
from tracker.rules.creature.naming import unnumbered
from tracker.rules.turns.timeline import CAMP_HEADING, END_HEADING

C = TypeVar("C", bound=Cue)

_MOST_SENTENCES, _MOST_NAMES = 14, 8
_MOST_SUMS = 2
"""With more heroes rolling than this, a card has room only for their totals."""
_SHARED = regex(r"([^:]+?) (is(?= [a-z -]+\.$)|has|misses|regains|takes(?= no | \d+ damage))( .+)")
_PLURAL = {"is": "are", "has": "have", "misses": "miss", "regains": "regain", "takes": "take"}
_GRAVE = regex(r" loses (?!\d|to )")
"""A spell or a ritual is lost."""
_BY_THE_WAY = regex(
    r" (is no longer |ends on |stands up|draws the |drops the |loses 1 hit point |stops bleeding"
    r"|strikes\.|circles to stay aloft|swings hard)"
)
_ENDS_ON = regex(r"(.+ ends on) (.+)\.")
_MILESTONES = END_HEADING, CAMP_HEADING
"""Headings that are the news themselves."""
_TIMES = {1: "", 2: " twice"}


def _is_seen(cue: Cue) -> bool:
    """The allow list: an event is told only if players saw everyone in it."""
    if isinstance(cue, Walked) or not (cue.who and cue.who.seen_as):
        return False
    return not isinstance(cue, Attacked) or bool(cue.target.seen_as)


def is_news(entry: Entry) -> bool:
    """Whether it gives players something to keep on their screen. A move or a new turn does not."""
    told = entry.public.startswith(_MILESTONES) if entry.heading else bool(entry.public)
    return told or any(map(_is_seen, entry.cues))


def signed(number: int) -> str:
    return f"{'−' if number < 0 else '+'} {abs(number)}"


def itemised(terms: Iterable[Modifier]) -> str:
    """`+2 flanking, +6 base attack`: what comes and goes is last in a bonus, and first here."""
    return ", ".join(f"{term.value:+} {term.source}" for term in reversed([*terms]))


def named(names: Iterable[str]) -> str:
    """`Orc 1, 2 and 3`, `Kael and Mira`, or `Orc 1, 2 and Ogre`."""
    kinds: dict[str, list[str]] = {}
    for name in dict.fromkeys(names):
        kinds.setdefault(unnumbered(name), []).append(name)
    told: list[str] = []
    for stem, kind in kinds.items():
        first, *rest = sorted(kind, key=lambda name: (len(name), name))
        told += first, *(name if first == stem else name[len(stem) :].strip() for name in rest)
    return first_few(told, _MOST_NAMES)


def _do(who: Sequence[Figure], does: str, do: str) -> str:
    """A subject with the verb that agrees with it."""
    return f"{named(each.seen_as for each in who)} {do if len(who) > 1 else does}"


def _in_words(energy: str) -> str:
    return f"{energy} energy" if energy in ("positive", "negative") else energy


def _sum(throw: Throw) -> str:
    added = sum(term.value for term in throw.terms)
    return f"{throw.natural} {signed(added)} = {throw.natural + added}"


def _totals(cues: Sequence[Attacked | Checked]) -> str:
    """`Made: Kael 24, Mira 19 · Failed: Odo 9`, for the roll that most of them made."""
    kinds = [cue.purpose if isinstance(cue, Checked) else "" for cue in cues]
    commonest = max(kinds, key=kinds.count)
    alike: dict[str, list[str]] = {}
    for cue, kind in zip(cues, kinds, strict=True):
        if cue.throw and kind == commonest:
            total = cue.throw.natural + sum(term.value for term in cue.throw.terms)
            alike.setdefault(_outcome(cue), []).append(f"{cue.who.seen_as} {total}")
    return " · ".join(f"{capital(outcome)}: {', '.join(who)}" for outcome, who in alike.items())


def _outcome(cue: Attacked | Checked) -> str:
    return cue.outcome if isinstance(cue, Attacked) else "made" if cue.made else "failed"


def folded_lines(lines: Iterable[str]) -> list[str]:
    """`Kael is shaken.` and `Mira is shaken.` become one sentence, in the place of the first."""
    alike: dict[str, list[str]] = {}
    first: dict[str, str] = {}
    for line in lines:
        found = _SHARED.fullmatch(line)
        plural = line
        if found:
            plural = _PLURAL[found[2]] + found[3]
            alike.setdefault(plural, []).append(found[1])
        first.setdefault(plural, line)
    return [
        f"{named(alike[plural])} {plural}" if len({*alike.get(plural, ())}) > 1 else line
        for plural, line in first.items()
    ]


def _ends_folded(lines: Iterable[str]) -> list[str]:
    """`Prayer ends on Kael and Mira.`"""
    alike: dict[str, list[str]] = {}
    for line in lines:
        found = _ENDS_ON.fullmatch(line)
        alike.setdefault(found[1] if found else line, []).extend([found[2]] if found else [])
    return [f"{start} {named(who)}." if who else start for start, who in alike.items()]


def result_of(entries: Sequence[Entry]) -> tuple[Result | None, list[Id]]:
    """The card for an action's lines of the log, and those whom it hurt."""
    action = _Action(entries)
    headline, *rest = folded_lines(action.sentences()) or [""]
    if not headline:
        return None, []
    if rest[_MOST_SENTENCES + 1 :]:
        rest[_MOST_SENTENCES:] = [f"And {len(rest) - _MOST_SENTENCES} more."]
    detail = " ".join(rest)
    card = Result(headline, detail, action.rolls(), *action.look(), action.energy)
    return card, list(action.figures)


class _Action:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self.cues = [cue for entry in entries for cue in entry.cues if _is_seen(cue)]
        told = (each for each in entries if each.public and not (each.heading or each.restated))
        lines = dict.fromkeys(each.public for each in told)
        self.asides = list(filter(_BY_THE_WAY.search, lines))
        self.lines = [line for line in lines if line not in self.asides]
        headings = (each.public for each in entries if each.heading)
        self.milestone = [f"{each}." for each in headings if each.startswith(_MILESTONES)][-1:]
        news = (each for each in reversed(entries) if is_news(each))
        last = next((each for each in news if each.public not in self.asides), Entry(""))
        self.ends_in_a_roll = last.restated and any(isinstance(it, Attacked) for it in last.cues)
        self.energy = energy_of(self.cues, players=True)
        self.fallen = {cue.who.id: cue for cue in self._all(Fell) if not cue.was_down}
        self.finished = [cue.who for cue in self._all(Fell) if cue.was_down]
        """Those who were down already, and are now dead."""
        self.harm = Counter[tuple[Id, Id]]()
        """By source and victim. Each figure is taken out as it is told."""
        self.figures: dict[Id, Figure] = {}
        self.energies: dict[tuple[Id, Id], set[str]] = {}
        for cue in self._all(Harmed):
            self.harm[cue.source, cue.who.id] += amount_shown(cue)
            self.figures[cue.who.id] = cue.who
            self.energies.setdefault((cue.source, cue.who.id), set()).add(
                energy_of([cue], players=True)
            )

    def _all(self, kind: type[C]) -> list[C]:
        return [cue for cue in self.cues if isinstance(cue, kind)]

    def sentences(self) -> Iterator[str]:
        """Who fell, then harm and healing, then all else. Without those, how the action ended."""
        spell, harmed = next(iter(self._all(Unleashed)), None), set(self.harm)
        weighty = list(self._spell_harm(spell))
        by_spell = harmed - set(self.harm)
        blows = list(self._blows(by_spell))
        weighty += [words for words, hurt in blows if hurt]
        first_victims = {id for _, id in by_spell} or next((it for _, it in blows if it), set())
        weighty += [*self._other_harm(), *self._healing(spell)]
        misses = [words for words, hurt in blows if not hurt]
        if self.fallen:
            # The colon says "because", so it joins only harm that was done to one of them.
            cause = self.fallen.keys() & (first_victims or self.figures.keys())
            because = f": {weighty.pop(0)}" if weighty and cause else "."
            weighty.insert(0, self._falls() + because)
        if self.ends_in_a_roll and misses and not (weighty or spell):
            weighty, misses = misses, []
        yield from self.milestone
        yield from weighty[:1]
        yield from filter(_GRAVE.search, self.lines if weighty or not spell else ())
        yield from weighty[1:]
        in_order = spell or weighty or self.milestone
        yield from self.lines if in_order else [*self.lines[-1:], *self.lines[:-1]]
        if self.finished:
            yield f"{_do(self.finished, 'dies', 'die')}."
        yield from misses
        yield from self._checks()
        yield from _ends_folded(self.asides)

    def _credit(self, spell: Unleashed) -> str:
        """`Ila’s fireball`. The line that says no more than that is then left out."""
        assert spell.who
        said = [line for line in self.lines if line.startswith(spell.who.seen_as)]
        known = spell.who.hero or any(spell.name in line for line in said)
        name = spell.name if known else "spell"
        if casting := next((line for line in said if name in line), None):
            self.lines.remove(casting)
        return f"{spell.who.seen_as}’s {name}"

    def _falls(self) -> str:
        fallen = sorted(self.fallen.values(), key=lambda cue: not cue.who.hero)
        who = [cue.who for cue in fallen]
        dead = all(cue.dead for cue in fallen)
        return _do(who, "dies", "die") if dead else _do(who, "falls", "fall")

    def _spell_harm(self, spell: Unleashed | None) -> Iterator[str]:
        if not spell or not spell.who:
            return
        caster = spell.who
        hurt = {id: self.harm.pop((by, id)) for by, id in list(self.harm) if by == caster.id}
        if not hurt:
            return
        down = {*self.fallen, *(each.id for each in self.finished)}
        standing = {id: amount for id, amount in hurt.items() if id not in down}
        alone = f" to {self.figures[next(iter(hurt))].seen_as}" if len(hurt) == 1 else ""
        most, kind = max(hurt.values()), _in_words(self.energy) or "damage"
        yield f"{self._credit(spell)} deals {most} {kind}{alone if standing else ''}."
        if not alone:
            yield from self._takes(standing, "")

    def _takes(self, hurt: dict[Id, int], kind: str) -> Iterator[str]:
        """Those who fared alike share a sentence. Heroes come first."""
        saves = {cue.who.id: cue for cue in self._all(Checked) if cue.purpose.endswith("save")}
        alike: dict[tuple[int, bool], list[Figure]] = {}
        for id in sorted(hurt, key=lambda id: not self.figures[id].hero):
            alike.setdefault((hurt[id], id in saves and saves[id].made), []).append(
                self.figures[id]
            )
        for (amount, saved), who in alike.items():
            verbs = ("saves and takes", "save and take") if saved else ("takes", "take")
            yield f"{_do(who, *verbs)} {amount}{kind}."

    def _blows(self, by_spell: set[tuple[Id, Id]]) -> Iterator[tuple[str, set[Id]]]:
        """A sentence for each attacker and target, the worst first, and whom it hurt.

        Plain hits of a spell go without saying, once its damage has been told.
        """
        pairs: dict[tuple[Id, Id], list[Attacked]] = {}
        for cue in self._all(Attacked):
            pairs.setdefault((cue.who.id, cue.target.id), []).append(cue)
        for pair in sorted(pairs, key=lambda it: (it[1] not in self.fallen, -self.harm[it])):
            attacks, hurt = pairs[pair], pair in self.harm
            first, hits = attacks[0], [cue for cue in attacks if cue.outcome != "miss"]
            verb, critical = (
                "hits" if hits else "misses",
                sum(it.outcome == "critical" for it in hits),
            )
            if pair in by_spell and hits == attacks and not critical:
                continue
            if hits and critical == len(hits):
                verb = "critically hits"
            elif hits and first.touch and not (hurt or first.ranged):
                verb = "touches"
            count = len(hits or attacks)
            times = _TIMES.get(count, f" {count} times")
            if 0 < len(hits) < len(attacks):
                times = f" with {len(hits)} of {len(attacks)} attacks"
            target = "" if [*self.fallen] == [pair[1]] and hurt else f" {first.target.seen_as}"
            amount = f" for {self.harm.pop(pair)}" if hurt else ""
            among = f", with {counted(critical, 'critical hit')}" * (0 < critical < len(hits))
            words = f"{first.who.seen_as} {verb}{target}{times}{amount}{among}."
            yield words, {pair[1]} if hurt else set()

    def _other_harm(self) -> Iterator[str]:
        hurt, energies = Counter[Id](), set[str]()
        for pair, amount in self.harm.items():
            hurt[pair[1]] += amount
            energies |= self.energies[pair]
        kind = _in_words(energies.pop()) if len(energies) == 1 else ""
        return self._takes(hurt, f" {kind} damage" if kind else " damage")

    def _healing(self, spell: Unleashed | None) -> Iterator[str]:
        healed, gained = {cue.who.id: cue.who for cue in self._all(Healed)}, Counter[Id]()
        for cue in self._all(Healed):
            gained[cue.who.id] += cue.amount
        ours = spell and spell.who and spell.who.hero and not self.figures
        aimed_at = [each.id for each in spell.targets if each.seen_as] if spell and ours else []
        for id, who in healed.items():
            if spell and who.hero and aimed_at == [id]:
                yield f"{self._credit(spell)} heals {who.seen_as} for {gained[id]}."
            elif who.hero:
                yield f"{who.seen_as} regains {counted(gained[id], 'hit point')}."
            else:
                yield f"{who.seen_as} heals."

    def _checks(self) -> Iterator[str]:
        """Less those that the damage, or the loss of a spell, has told already."""
        alike: dict[tuple[str, bool], dict[Id, Figure]] = {}
        for cue in self._all(Checked):
            lost = any(line.startswith(f"{cue.who.seen_as} loses ") for line in self.lines)
            told = cue.who.id in self.figures if cue.purpose.endswith("save") else lost
            if not told:
                alike.setdefault((cue.purpose, cue.made), {})[cue.who.id] = cue.who
        for (purpose, made), who in alike.items():
            verbs = ("makes", "make") if made else ("fails", "fail")
            if made and purpose == "Concentration check":
                yield f"{_do([*who.values()], 'keeps', 'keep')} concentrating."
            else:
                yield f"{_do([*who.values()], *verbs)} the {purpose}."

    def rolls(self) -> str:
        """The heroes' own d20s. A lone attack has its modifiers too."""
        cues = [cue for cue in self.cues if isinstance(cue, Attacked | Checked) and cue.throw]
        if len({cue.who.id for cue in cues}) > _MOST_SUMS:
            return _totals(cues)
        found, last = [], ""
        for cue in cues[:_MOST_SENTENCES]:
            assert cue.throw
            name, last = f"{cue.who.seen_as}: " * (cue.who.id != last), cue.who.id
            if isinstance(cue, Attacked) and len(cues) == 1:
                return " · ".join(filter(None, [_sum(cue.throw), itemised(cue.throw.terms)]))
            found.append(f"{name}{_sum(cue.throw)}, {_outcome(cue)}")
        return " · ".join(found)

    def look(self) -> tuple[str, Tone]:
        """An icon, and a tone that says whether it went well for the party."""
        hurt = [cue.who for cue in self.fallen.values()] or [*self.figures.values()]
        tone: Tone = "danger" if any(each.hero for each in hurt) else "good"
        if self.milestone:
            camp = self.milestone[0].startswith(CAMP_HEADING)
            return "mdi6.campfire" if camp else "mdi6.flag-checkered", "good"
        if self.fallen:
            return "mdi6.skull", tone
        if hurt:
            return "mdi6.sword" if self._all(Attacked) else "mdi6.flash", tone
        if self._all(Healed):
            return "mdi6.heart-plus", "good"
        if self._all(Unleashed):
            return "mdi6.auto-fix", "magic"
        return "mdi6.shield-half-full" if self._all(Attacked) else Result().icon, "muted"

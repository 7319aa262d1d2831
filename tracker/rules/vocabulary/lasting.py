"""Steps that leave an effect on a creature."""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import KW_ONLY, dataclass
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.engine.hook import Precedence
from tracker.engine.wording import briefly
from tracker.model.breakdown import Modifier
from tracker.model.creature import PARTY
from tracker.model.effect import Effect, Until, coming_from, flagged
from tracker.model.history import Changes
from tracker.model.record import Id
from tracker.model.spell import Origin
from tracker.patterns import regex
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import (
    EFFECT_ENDED,
    When,
    add_among_namesakes,
    after_rounds,
    apply_condition,
    effects_named,
    effects_on,
    end_openly,
    namesakes,
    rounds_left,
    worsened,
)
from tracker.rules.creature.holders import holders
from tracker.rules.creature.immunity import immunity, kinds_of
from tracker.rules.creature.profile import ABILITY_NAMES, Profile, own, profile
from tracker.rules.creature.status import told_as
from tracker.rules.creature.terms import Terms, read_terms
from tracker.rules.features import FEATURES, Feature, Has, key_of, read_features, with_precedence
from tracker.rules.harm.damage import announce_state, kill
from tracker.rules.turns.economy import Cost
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.turns.timeline import RECURS, ROUND_GOES_BY
from tracker.rules.vocabulary.impact import Formula, Impact, dice_of
from tracker.rules.vocabulary.metamagic import dice_worded
from tracker.rules.vocabulary.steps import All, Forecast, Step, Steps, SummaryLine, one_step
from tracker.rules.vocabulary.who import Test

BRACES = regex(r"\{([^{}]*)\}")
UNDISPELLABLE = "cannot be dispelled"
_TETHERED = "tethered"
_MEMO = "memo"
_OUTLAST = ("prone", "dead", "petrified")
"""Conditions that do not end with what brought them."""
_BOONS = ("invisible", "incorporeal")
_LASTING: dict[str, "Lasting"] = {}
"""By the name of its feature."""
_Harm = Callable[[Has, Fight, Id], None]
_SUFFIX = " effect"
"""Keeps a spell's lasting part apart from a monster's ability of the same name."""


_STATE = regex(
    r"(?:on|in|under) .*|\w+(?:ed|(?<!lightn)ing|less|bound)|ethereal|\w+ing (?:the|its|an?) .*"
    r"|\w+ (?:by|in|into|with|against|to|up|down|fast|fiercely)\b.*"
)


def _is_a_state(effect: Effect) -> bool:
    """Whether an entry has named it as one is `webbed` or `on fire`, and not as one has `haste`."""
    spell = effect.origin.spell.name.removeprefix("greater ") if effect.origin else effect.name
    named = not f"{effect.name} ".startswith(f"{spell} ")
    return bool(named and _STATE.fullmatch(effect.name))


def apply_effect(fight: Fight, effect: Effect) -> Effect:
    """Put an effect on a creature and log it. Of those of one name, the strongest counts."""
    before = profile(fight, effect.on)
    added = add_among_namesakes(fight, effect)
    lasting = f" for {briefly(rounds_left(fight, effect.ends))}" if effect.ends else ""
    unseen = effect.secret or effect.veiled or before.creature.side != PARTY
    waits = ", which waits behind a stronger one" if added.suppressed else ""
    text = "{} is {}{}{}." if _is_a_state(effect) else "{} has {}{}{}."
    if not effect.quiet and (lasting or waits or told_as(effect) == effect.name):
        fight.log(text, before.creature, effect.name, lasting, waits, secret=unseen)
    announce_state(fight, before)
    return added


@dataclass(eq=False, repr=False)
class Gives(Step):
    """Modifiers and conditions, written as a GM types them: `+{1/3 levels} luck attack, shaken`.

    A formula in braces is worked out as it is used, and `{choice}` is the caster's choice.
    """

    terms: str | Callable[[Impact, Profile], str] = ""
    lasts: str = ""
    """A duration of its own, such as `1d4 rounds`. It then outlasts its origin."""
    _: KW_ONLY
    name: str = ""
    """Of its effect. Unless given, the spell's, with any choice in brackets."""
    dispellable: bool = True
    flags: tuple[str, ...] = ()
    grants: tuple[str, ...] = ()
    """Features, as a stat block would print them."""
    amount: Formula = 0
    """What its effect keeps count of: a ward's points, or uses."""
    ends_on: tuple[When, ...] = ()
    opposes: tuple[str, ...] = ()
    """Effects that it dispels in place of taking hold."""
    in_zone: bool = True
    """When a zone gives it with no duration of its own, it ends on leaving."""
    shape: Callable[[Impact, Profile, Effect], Effect] | None = None
    """A last change to the effect, such as tying it to a weapon."""

    def lasting(self, duration: str) -> Self:
        """The same, for a duration of its own."""
        other = copy(self)
        other.lasts = duration
        return other

    def name_for(self, origin: Origin) -> str:
        if self.name not in ("", origin.spell.name):
            return self.name
        return origin.spell.name + (f" ({origin.choice})" if origin.choice else "")

    def features(self) -> tuple[str, ...]:
        return self.grants

    def text(self, origin: Origin, text: str, value: Callable[[str], object]) -> str:
        chosen = text.replace("{choice}", origin.choice)
        return BRACES.sub(lambda match: str(value(match[1])), chosen)

    def terms_for(self, impact: Impact, it: Profile, *, rolled: bool = True) -> Terms:
        origin = impact.origin
        text = self.terms if isinstance(self.terms, str) else self.terms(impact, it)
        value = impact.amount if rolled else lambda formula: dice_of(formula, origin).average
        return read_terms(self.text(origin, text, value))

    def affect(self, impact: Impact, it: Profile) -> None:
        self.put_on(impact, it, 0)

    def put_on(self, impact: Impact, it: Profile, later: int) -> int:
        """Returns its own rounds, counted from now when it begins `later` rounds on."""
        fight = impact.fight
        if opposed := [each for name in self.opposes for each in namesakes(fight, it.id, name)]:
            for effect in opposed:
                end_openly(fight, effect)
            return 0
        terms = self.terms_for(impact, it)
        rounds = impact.lasting(self.lasts, self) + later if self.lasts else 0
        effect = self.effect(impact, profile(fight, it.id), terms, rounds)
        if effect.conditions or effect.modifiers or effect.flags or not terms.conditions:
            apply_effect(fight, effect)
        for name in effect.conditions:
            if name != "unconscious":  # Passing out has a line of its own.
                fight.log("{} is {}.", it.creature, name, secret=effect.secret)
        for name in filter(_OUTLAST.__contains__, terms.conditions):
            now = profile(fight, it.id)
            if name == "dead":
                kill(fight, it.id)
            elif not now.is_(name) and not immunity(now, *kinds_of(name)):
                apply_condition(fight, it.id, name)
                for each in effects_named(fight, it.id, name) if name == "petrified" else ():
                    fight.put(replace(each, origin=replace(impact.origin, id="")))
        return rounds

    def effect(self, impact: Impact, it: Profile, terms: Terms, own_rounds: int = 0) -> Effect:
        """Players see what a foe's magic does to one of them, but not what it is."""
        fight, origin = impact.fight, impact.origin
        name = self.name_for(origin)
        impact.given[it.id, name] += 1
        name += f" ({count})" if (count := impact.given[it.id, name]) > 1 else ""
        others = [each for each in it.effects if each.name != name]
        bare = it if len(others) == len(it.effects) else it.supposing(effects=others)
        taken = (each for each in terms.conditions if not immunity(it, *kinds_of(each)))
        zone = impact.zone if self.in_zone and not own_rounds else ""
        rounds = None if zone else own_rounds or impact.rounds
        effect = Effect(
            on=it.id,
            name=name,
            source=impact.roller,
            origin=replace(origin, id="") if own_rounds else origin,
            zone=zone,
            conditions=tuple(worsened(bare, each) for each in taken if each not in _OUTLAST),
            modifiers=tuple(_short_of_zero(bare, each) for each in terms.modifiers),
            flags=(*terms.flags, *self.flags, *[UNDISPELLABLE] * (not self.dispellable)),
            features=tuple(self.text(origin, each, impact.amount) for each in self.features()),
            amount=impact.amount(self.amount) if self.amount else terms.amount,
            veiled=impact.veiled,
            ends=after_rounds(fight, rounds) if rounds else None,
            until=tuple(Until(when, it.id) for when in self.ends_on),
        )
        return self.shape(impact, it, effect) if self.shape else effect

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        terms = self.terms_for(impact, it, rolled=False)
        banes = [each for each in terms.conditions if each not in _BOONS]
        hinders = any(flag not in (Flag.TEMPORARY, Flag.SEES_INVISIBLE) for flag in terms.flags)
        bad = banes or hinders or sum(each.value for each in terms.modifiers) < 0
        good = impact.traits.harmless and not impact.is_foe(it)
        vague = not (terms.conditions or terms.modifiers or terms.flags) and impact.traits.throw
        harms = bool(bad or vague) and not good
        taken = tuple(each for each in terms.conditions if not immunity(it, *kinds_of(each)))
        return Forecast(harm=harms and bool(taken or not banes), help=not harms, conditions=taken)

    def figures(self, origin: Origin) -> Iterator[SummaryLine]:
        if self.terms and isinstance(self.terms, str):
            text = self.text(origin, self.terms, lambda f: dice_worded(origin, dice_of(f, origin)))
            yield SummaryLine("Effect", text + f" for {self.lasts}" * bool(self.lasts), self.terms)

    def rolls_dice(self, origin: Origin) -> bool:
        formulas = BRACES.findall(self.terms) if isinstance(self.terms, str) else []
        return any(dice_of(f, origin).count for f in (*formulas, self.amount) if f != "choice")


def _short_of_zero(it: Profile, modifier: Modifier) -> Modifier:
    """A penalty leaves an ability score at 1."""
    score = next((it.score(each) for each in ABILITY_NAMES if each == modifier.stat), None)
    return modifier if not score else replace(modifier, value=max(modifier.value, 1 - score))


class Stages(All):
    """Effects that each go on for their own duration after the one before has ended."""

    def __init__(self, *stages: Gives) -> None:
        super().__init__(*stages)
        self.stages = stages

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        Step.apply(self, impact, ids)

    def affect(self, impact: Impact, it: Profile) -> None:
        later = 0
        for stage in self.stages:
            later = stage.put_on(impact, it, later)


class Escape(Struct, frozen=True):
    """How a creature breaks free: by the DCs of a Strength and an Escape Artist check."""

    strength: int = 0
    artist: int = 0
    cost: Cost = Cost.FULL_ROUND
    attempt: Callable[[Impact, Profile, bool], bool] | None = None
    """In place of those checks. It is told whether Escape Artist is used."""
    moves: bool = False
    """The same action takes it on at half speed, which no zone slows further."""


class Lasting(Gives):
    """An effect with a name, which a saved encounter finds again. It is a feature while it lasts.

    Hang handlers on it with `@IT.on(HOOK, whose)`; `has.effect` is then the effect.
    """

    def __init__(
        self,
        name: str,
        terms: str | Callable[[Impact, Profile], str] = "",
        *,
        new_save: Cost | None = None,
        escape: Escape | None = None,
        lingers: str = "",
        then: Steps = (),
        holds: Test | None = None,
        dice: bool = False,
        left: str = "",
        **more: object,
    ) -> None:
        """Its further keywords are those of `Gives`.

        `new_save` is what a new save against it costs, each turn. `lingers` is how long it goes
        on outside its zone. `then` happens when it ends. It ends once `holds` is false.
        With `dice`, its handlers roll some that metamagic changes.
        """
        super().__init__(terms, name=name, **more)  # type: ignore[arg-type]
        self.new_save, self.escape, self.lingers = new_save, escape, lingers
        self.then, self.holds, self.dice = one_step(then), holds, dice
        self.flags += (_TETHERED,) if holds else ()
        help = terms if isinstance(terms, str) else ""
        self.feature = Feature(name + _SUFFIX, help or name, kind="effect", left=left)
        self.on = self.feature.on
        _LASTING[self.feature.name] = self

    def features(self) -> tuple[str, ...]:
        return self.feature.name, *self.grants

    def rolls_dice(self, origin: Origin) -> bool:
        return self.dice or super().rolls_dice(origin)

    def each_round(self, harm: _Harm) -> _Harm:
        """Decorate the harm that it does as a turn begins, and in a round with no turns."""
        self.flags += (RECURS,)
        self.on(ROUND_GOES_BY, own)(harm)
        return self.on(TURN_BEGINS, own, TurnStart.AFFLICTIONS)(harm)

    def effects_on(self, it: Profile) -> list[Effect]:
        return [each for each in it.effects if self.feature.name in each.features]

    def anywhere(self, fight: Fight, *_: object) -> list[Has]:
        """Everyone's, for `on`: a handler that acts on others' turns or sight."""
        return [has for _, has in holders(fight, self.feature)]


@with_precedence(Precedence.SUBJECT)
def of_effect(fight: Fight, effect: Effect) -> list[Has]:
    """The features of the effect that a hook is about, even one that has just ended."""
    return read_features(effect.features, effect) if effect.features else []


def of_caster(fight: Fight, id: Id, impact: Impact) -> list[Has]:
    """For a hook that is about a spell on its way to a creature."""
    return own(fight, impact.origin.caster)


def lasting_of(effect: Effect) -> Lasting | None:
    """The entry behind an effect, which is loaded now if it has to be."""
    name = effect.features[0] if effect.features else ""
    if name.endswith(_SUFFIX) and name not in _LASTING:
        FEATURES.get(key_of(name))
    return _LASTING.get(name)


def impact_of(fight: Fight, effect: Effect) -> Impact:
    """For running steps from an effect that a `Lasting` gave, with the numbers of its origin."""
    rounds = rounds_left(fight, effect.ends) if effect.ends else None
    return Impact(fight, effect.origin or Origin.named(effect.name), rounds)


def use_up(fight: Fight, effect: Effect, amount: int = 1) -> None:
    """Take from what an effect keeps count of. It ends at 0."""
    now = fight.get(Effect, effect.id)
    if now and now.amount > amount:
        fight.put(replace(now, amount=now.amount - amount))
    elif now:
        end_openly(fight, now)


def remember(fight: Fight, effect: Effect, id: Id, what: str, other: Id = "") -> None:
    """Keep a fact about a creature, or about two, for as long as an effect's casting lasts."""
    fight.add(
        Effect(
            on=id,
            name=f"{what} {effect.name}",
            origin=effect.origin,
            flags=(_MEMO, UNDISPELLABLE, what),
            against=other,
            secret=True,
            quiet=True,
        )
    )


def remembered(fight: Fight, effect: Effect, id: Id, what: str, other: Id = "") -> bool:
    return any(
        what in each.flags and (each.origin, each.against) == (effect.origin, other)
        for each in effects_on(fight, id)
    )


@SETTLE.during(Settling.RELEASES)
def _let_go(fight: Fight, touched: list[Id], changes: Changes) -> None:
    """End what no longer `holds`, and forget what was remembered of a casting that is over."""
    for effect in fight.filed(Effect, flagged(_TETHERED)):
        lasting = lasting_of(effect)
        holds = lasting.holds if lasting and fight.get(Effect, effect.id) else None
        if holds and not holds(impact_of(fight, effect), profile(fight, effect.on)):
            end_openly(fight, effect)
    for memo in fight.filed(Effect, flagged(_MEMO)):
        rest = fight.filed(Effect, coming_from(memo.origin.id)) if memo.origin else []
        if all(_MEMO in each.flags for each in rest):
            fight.remove(memo.id)


@EFFECT_ENDED.add
def _afterwards(fight: Fight, effect: Effect) -> None:
    """Nothing follows while another of its name goes on."""
    lasting = lasting_of(effect)
    if lasting and fight.exists(effect.on) and not namesakes(fight, effect.on, effect.name):
        origin = replace(impact_of(fight, effect).origin, id="")
        lasting.then.apply(Impact(fight, origin), [effect.on])

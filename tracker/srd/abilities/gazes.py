"""Gazes, and looking away from them."""

from collections.abc import Callable, Iterator
from typing import Literal

from tracker.engine.action import Action, Who
from tracker.engine.fight import Fight
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.rules.casting.usables import Usable, Use
from tracker.rules.creature.ability_figures import figures_of, lacks_figures
from tracker.rules.creature.checks import percentile
from tracker.rules.creature.effects import add_effect, effects_named, end_effects
from tracker.rules.creature.holders import holders
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.features import Feature, Has
from tracker.rules.space.perception import VEILS, Hiding, Look, Veil, of_viewer, perceive
from tracker.rules.turns.economy import Cost
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import Forecast, If, Step
from tracker.rules.vocabulary.who import Test, all_of, living, of_kind, up_to_hit_dice
from tracker.rules.vocabulary.wounds import CURSE, Kill
from tracker.srd.abilities.kit.declaring import power, supernatural
from tracker.srd.abilities.kit.exposure import PROOF, Exposure, looks_on, unproven
from tracker.srd.abilities.kit.steps import FEAR, AsSpell, Printed, harms, lasts

Gaze = Callable[[Has], Step]

_GAZES: dict[Feature, tuple[Gaze, str, Test]] = {}
_PETTY = all_of(of_kind("evil"), up_to_hit_dice(5))
_VEILED, _HALF = "gaze veiled", 50
_MISS = {"averting its eyes": 20, "eyes shut": 50}
LOOKING_AWAY = Feature("Looking away", "It keeps its eyes off whatever has a gaze.", kind="effect")


def _reach(has: Has) -> int:
    return figures_of(has).range or figures_of(has).feet or 30


def _is_active(it: Profile) -> bool:
    asleep = it.is_("unconscious") or it.is_("petrified") or it.is_("invisible")
    return not (asleep or it.form or any(each.name in (_VEILED, "globe") for each in it.effects))


class _Met(Step):
    """Steps for whoever meets the user's eyes. Its allies know to look away."""

    def __init__(self, step: Step) -> None:
        self.step = step

    def _chances(self, impact: Impact, it: Profile) -> Iterator[int]:
        """Each is a separate chance in percent of needing no save."""
        user = impact.caster
        if not user or not looks_on(impact, it) or effects_named(impact.fight, it.id, "eyes shut"):
            yield 100
            return
        if it.having(LOOKING_AWAY) or not impact.is_foe(it):
            yield _HALF
        plain = it.supposing(effects=[each for each in it.effects if each.name not in _MISS])
        if murk := perceive(impact.fight, plain, user).miss_chance:
            yield murk

    def affect(self, impact: Impact, it: Profile) -> None:
        fight = impact.fight
        for chance in self._chances(impact, it):
            if chance == 100 or percentile(fight, "", "chance to avoid a gaze") <= chance:
                fight.log("{} does not meet the gaze.", it.creature)
                return
        self.step.apply(impact, [it.id])

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        forecast = self.step.forecast(impact, it)
        for chance in self._chances(impact, it):
            forecast = forecast.weighted(1 - chance / 100)
        return forecast


def _does(has: Has) -> Printed:
    assert has.feature
    step, traits, catches = _GAZES[has.feature]
    return Printed(has, If(all_of(catches, unproven), _Met(step(has))), traits=f"gaze, {traits}")


def _toggle(fight: Fight, use: Use) -> None:
    if effects_named(fight, use.user, _VEILED):
        end_effects(fight, use.user, _VEILED)
    else:
        add_effect(fight, Effect(on=use.user, name=_VEILED, secret=True))


def _stare(has: Has, it: Profile) -> Iterator[Usable]:
    active = _is_active(it)
    if active:
        yield Usable(_does(has), aimed="creature", feet=_reach(has), hostile=True)
    yield Usable(_toggle, name="veil gaze" if active else "unveil gaze", cost=Cost.FREE)


def _anyone(impact: Impact, it: Profile) -> bool:
    return not it.is_("petrified")


def _gaze(name: str, what: str, step: Gaze, traits: str, catches: Test = _anyone) -> None:
    help = f"Whoever begins a turn in its range, or is stared at, saves or {what}."
    feature = supernatural(name, help, "dc", "save")
    _GAZES[feature] = step, traits, catches
    power(feature)(_stare)


def _frozen(has: Has) -> Step:
    return Gives("paralyzed", lasts(has, "1d6 rounds"))


def _slay_or_scare(has: Has) -> Step:
    panic = Gives("panicked", lasts(has, "2d10 rounds"))
    return If(_PETTY, Save(Kill(), made=panic), otherwise=Save(panic, against=("fear", "mind")))


def _has_cause_to_fear(impact: Impact, it: Profile) -> bool:
    return impact.is_foe(it) and bool(_PETTY(impact, it) or not immunity(it, "fear", "mind"))


_gaze("Petrifying gaze", "turns to stone", lambda _: Save(Gives("petrified")), "petrification")
_gaze("Death gaze", "dies", lambda _: Save(Kill()), "death", living)
_gaze("Paralyzing gaze", "is paralyzed", lambda has: Save(_frozen(has)), "paralysis")
_gaze("Evil gaze", "is frozen, once a day", lambda h: Save(_frozen(h), PROOF, made=PROOF), FEAR)
_gaze("Corrupting gaze", "is harmed", lambda h: Save(*harms(figures_of(h).harm)), "", living)
_gaze("Gaze", "panics; the weak and evil die", _slay_or_scare, "", _has_cause_to_fear)
_gaze(
    "Unnerving gaze",
    "takes −2 on attacks",
    lambda has: Save(Gives("-2 attack", lasts(has, "1d3 rounds"))),
    "",
)
_gaze(
    "Charming gaze",
    "is charmed",
    lambda _: Save(AsSpell("charm person", "1 hour/level")),
    "mind-affecting, charm",
    all_of(of_kind("humanoid"), lambda at, it: at.is_foe(it)),
)
_gaze(
    "Blinding beauty",
    "is blind for good, if a humanoid",
    lambda _: Save(Gives("blinded", name="blindness")),
    "blindness",
    of_kind("humanoid"),
)


@TURN_BEGINS.during(TurnStart.GAZES)
def _meet_gazes(fight: Fight, id: Id) -> None:
    for feature, (_, _, catches) in _GAZES.items():
        for it, has in holders(fight, feature):
            if it.id != id and _is_active(it) and not lacks_figures(has):
                gaze = Exposure(_does(has), _reach(has), all_of(looks_on, catches), by_sight=True)
                gaze.meet(fight, it, id)


@LOOKING_AWAY.on(VEILS, of_viewer)
def _half_seen(has: Has, fight: Fight, look: Look) -> Iterator[Veil]:
    if has.effect and any(each.feature in _EYES for each in look.other.features):
        yield Veil(has.effect.name, Hiding.BLINDNESS, _MISS[has.effect.name])


class Eyes(Action, frozen=True, kw_only=True):
    """Say how a creature meets gazes from now on. It takes no action, and can be said off its turn.

    With `averted` it has an even chance of needing no save, and whatever has a gaze has concealment
    from it. With `shut` it needs none, and that concealment is total.
    """

    verb = "eyes"
    title = "Avert or shut the eyes"
    menu = "Maneuver"

    actor: Who
    how: Literal["averted", "shut", "open"] = "averted"

    @classmethod
    def relevant(cls, fight: Fight, actor: Id) -> bool:
        gazed_at = any(it.id != actor for each in _EYES for it, _ in holders(fight, each))
        return gazed_at or bool(profile(fight, actor).having(LOOKING_AWAY))

    def objections(self, fight: Fight) -> Iterator[str]:
        return iter(())

    def perform(self, fight: Fight) -> None:
        for name in _MISS:
            end_effects(fight, self.actor, name)
        if chosen := dict(zip(("averted", "shut"), _MISS, strict=True)).get(self.how):
            add_effect(fight, Effect(on=self.actor, name=chosen, features=(LOOKING_AWAY.name,)))
        fight.log("{}’s eyes are {}.", fight.creature(self.actor), self.how)


EVIL_EYE = supernatural(
    "Evil eye", "Its glare dazes for days, and then a Fortitude save is needed to live.", "dc"
)
DOMINATION = supernatural(
    "Domination", "A humanoid that it stares at saves or is dominated.", "dc", also=("dominate",)
)
STUNNING_GLANCE = supernatural("Stunning glance", "One that it looks at saves or is stunned.", "dc")
_EYES = (*_GAZES, DOMINATION)


def _glance(has: Has, step: Step, traits: str) -> Usable:
    does = Printed(has, step, traits=traits)
    return Usable(does, aimed="creature", feet=_reach(has), hostile=True)


@power(EVIL_EYE)
def _evil_eye(has: Has, it: Profile) -> Usable:
    dazed = Gives("dazed", lasts(has, "3 days"), flags=(CURSE,))
    return _glance(has, Save(dazed, Save(Kill(), save="Fortitude negates")), "fear, evil")


@power(DOMINATION)
def _dominate(has: Has, it: Profile) -> list[Usable]:
    thrall = If(of_kind("humanoid"), _Met(Save(AsSpell("dominate person", "1 day/level"))))
    return [] if it.form else [_glance(has, thrall, "gaze, mind-affecting, compulsion")]


@power(STUNNING_GLANCE)
def _stun(has: Has, it: Profile) -> Usable:
    return _glance(has, Save(Gives("stunned", lasts(has, "2d4 rounds"))), "stun")


ONLY_WITH = *_EYES, LOOKING_AWAY

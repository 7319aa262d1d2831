"""Spells that weaken the body, blind it or curse it."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.effect import Effect, Until
from tracker.model.encounter import Clock
from tracker.model.record import Id
from tracker.rules.attacks.compulsions import urge
from tracker.rules.casting.cast import Cast
from tracker.rules.casting.dispelling import STILL_MAGICAL
from tracker.rules.casting.keeping_up import Repeats
from tracker.rules.casting.zone_steps import ANCHORED, Aura
from tracker.rules.creature.checks import percentile
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import When, add_effect, effects_named, effects_on
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.profile import ABILITY_NAMES, Profile, own, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.features import Has
from tracker.rules.harm.damage import INCOMING, PREVENTS_HEALING, Blow, Defence
from tracker.rules.harm.saves import IMMUNE, Peril
from tracker.rules.space.perception import SENSES, Hiding, Look, Sense, in_view, of_viewed
from tracker.rules.turns.economy import FORBIDS, Cost, Deed, of_actor
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.turns.timeline import TIMELESS
from tracker.rules.vocabulary.afflictions import Infect, Poison
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.figures import traits_of
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting, impact_of
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import All, ByHitDice, Choice, If
from tracker.rules.vocabulary.who import all_of, in_condition, living, none_of, of_kind, the_caster
from tracker.rules.vocabulary.wounds import CURSE, INCURABLE, POISON
from tracker.srd.diseases import CONTAGIOUS
from tracker.srd.natures import sightless

_CURSE = (CURSE,)
SLOWED = Gives("-1 attack, AC and Reflex, half speed, one action", name="slow", opposes=("haste",))
HESITATION = Lasting("curse of hesitation", flags=_CURSE, dispellable=False)
OUTLINED = Lasting("glitterdust", "-40 Hide")


@HESITATION.on(TURN_BEGINS, own, TurnStart.COMPULSIONS)
def _hesitate(has: Has, fight: Fight, id: Id) -> None:
    if percentile(fight, id, "the curse") <= 50:
        fight.log("{} does nothing this turn.", fight.creature(id))
        urge(fight, id, "hesitating", Flag.NO_ACTIONS)


@OUTLINED.on(SENSES, of_viewed)
def _sparkle(has: Has, fight: Fight, look: Look) -> Iterator[Sense]:
    yield Sense(has.title, (Hiding.INVISIBILITY,))


def _curse(terms: str) -> Gives:
    return Gives(terms, flags=_CURSE, dispellable=False)


_STENCH = If(
    all_of(living, none_of(the_caster, in_condition("paralyzed"))),
    Save(
        Gives("sickened", name="carrion stench", flags=(POISON,), in_zone=False), against=(POISON,)
    ),
)
_EXHAUSTED = {"it is exhausted already": in_condition("exhausted")}
_FATIGUED = {"it is tired already": in_condition("fatigued", "exhausted")}

Entry(
    "bestow curse",
    Save(
        Choice(
            {"rolls": _curse("-4 attack, saves and checks"), "actions": HESITATION}
            | {name.lower(): _curse(f"-6 {name}") for name in ABILITY_NAMES.values()}
        )
    ),
)
Entry(
    "blindness/deafness",
    Save(Choice({"blindness": Gives("blinded"), "deafness": Gives("deafened")})),
)
Entry(
    "flare",
    Save(Gives("dazzled", "1 minute")),
    unaffected={"it cannot see": sightless, "it is dazzled already": in_condition("dazzled")},
)
Entry(
    "flesh to stone",
    Save(Gives("petrified")),
    unaffected={"it is not of flesh": of_kind("elemental", "plant", "incorporeal")},
)
Entry(
    "ghoul touch",
    If(
        all_of(living, of_kind("humanoid")),
        Save(
            Gives("paralyzed"),
            If(in_condition("paralyzed"), Aura(10, appears=_STENCH, enters=_STENCH)),
            against=("paralysis",),
        ),
    ),
)
Entry("glitterdust", OUTLINED, Save(Gives("blinded")))
Entry("ray of enfeeblement", Gives("-{1d6 + 1/2 levels (max 5)} Str"))
Entry(
    "ray of exhaustion",
    Save(Gives("exhausted"), made=Gives("fatigued")),
    unaffected=_EXHAUSTED,
)
Entry("slow", Save(SLOWED))
Entry("touch of fatigue", Save(Gives("fatigued")), unaffected=_FATIGUED)
Entry("waves of fatigue", Gives("fatigued", dispellable=False), unaffected=_FATIGUED)
Entry("waves of exhaustion", Gives("exhausted", dispellable=False), unaffected=_EXHAUSTED)

Entry("contagion", Save(Choice({each.name: Infect(each, at_once=True) for each in CONTAGIOUS})))


def _venom_dc(impact: Impact) -> Breakdown:
    half = Modifier(impact.origin.caster_level // 2, "half the caster level")
    return difficulty(10, half, *([impact.caster.ability_term("wis")] if impact.caster else []))


Entry("poison", Poison("1d10 con", "1d10 con", _venom_dc))

ANCHOR = Lasting("dimensional anchor", flags=(ANCHORED,))
_PLANAR = (
    "dimension door",
    "astral projection",
    "blink",
    "ethereal jaunt",
    "etherealness",
    "gate",
    "shadow walk",
)


@ANCHOR.on(FORBIDS, of_actor)
def _held_to_its_plane(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    """It may still send others away."""
    if isinstance(deed, Cast):
        spell, itself = deed.recipe.spell, deed.actor in (deed.aim.targets or (deed.actor,))
        if itself and (spell.name.lower() in _PLANAR or "teleportation" in traits_of(spell).words):
            yield f"{fight.creature(deed.actor)} is anchored ({has.title})."


Entry("dimensional anchor", ANCHOR)

_LONG = "10 minutes/level"
DREAD = Lasting("dread of the evil eye", "shaken", lasts=_LONG, flags=(STILL_MAGICAL,))
_PANIC = Gives("panicked", "1d4 rounds", name="panic of the evil eye", flags=(STILL_MAGICAL,))
_FEVER = Gives("sickened", _LONG, flags=(CURSE, INCURABLE, STILL_MAGICAL))
_COMA = Gives("unconscious", _LONG, name="coma", flags=(INCURABLE, STILL_MAGICAL))


@DREAD.on(TURN_BEGINS, own, TurnStart.AFFLICTIONS)
def _sees_the_eye_again(has: Has, fight: Fight, id: Id) -> None:
    it = profile(fight, id)
    impact = impact_of(fight, has.effect) if has.effect else None
    caster = impact.caster if impact and not (it.is_("panicked") or it.helpless) else None
    if impact and caster and caster.creature.at and in_view(fight, it, caster).sees:
        _PANIC.affect(impact, it)


_TERROR = If(lambda impact, it: not immunity(it, "fear", "mind"), DREAD, _PANIC)
_GLARED = "has used the evil eye"


class _OnceARound(All):
    def objections(self, impact: Impact) -> Iterator[str]:
        if effects_named(impact.fight, impact.roller, _GLARED):
            yield f"{impact.origin.spell} strikes one creature a round."

    def once(self, impact: Impact) -> None:
        if impact.roller and impact.fight.one(Clock).started:
            until = (Until(When.TURN_ENDS, impact.roller),)
            mark = Effect(on=impact.roller, name=_GLARED, quiet=True, secret=True, until=until)
            add_effect(impact.fight, mark)


Entry(
    "eyebite",
    _OnceARound(Save(_FEVER, ByHitDice({4: (_TERROR, _COMA), 9: _TERROR}))),
    Repeats(cost=Cost.MOVE),
)


def _stop_its_bleeding(impact: Impact, it: Profile, effect: Effect) -> Effect:
    return replace(effect, conditions=(*effect.conditions, *["stable"] * it.is_("dying")))


STASIS = Lasting(
    "temporal stasis", "helpless", flags=(INCURABLE, TIMELESS), shape=_stop_its_bleeding
)
_RELEASES = ("dispel", "disjunction", "freedom", "antimagic", "wish", "miracle")


@STASIS.on(IMMUNE, own)
def _out_of_time(has: Has, fight: Fight, id: Id, peril: Peril) -> str:
    return "" if any(word in peril.name.lower() for word in _RELEASES) else has.title


@STASIS.on(INCOMING, own, Defence.IMMUNITY)
def _unharmed(has: Has, fight: Fight, id: Id, blow: Blow) -> None:
    blow.scale(0, has.title, bool)


@STASIS.on(PREVENTS_HEALING, own)
def _unhealed(has: Has, fight: Fight, id: Id, means: str) -> str:
    return has.title


@STASIS.on(TURN_BEGINS, own, TurnStart.CASTING)
def _stop_its_clocks(has: Has, fight: Fight, id: Id) -> None:
    for effect in effects_on(fight, id):
        if effect.ends:
            fight.put(replace(effect, ends=replace(effect.ends, round=effect.ends.round + 1)))


Entry("temporal stasis", Save(STASIS))

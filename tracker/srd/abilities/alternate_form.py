"""Alternate form, change shape and change size."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.hook import joined
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.sheet import SIZES, Sheet, Size
from tracker.rules.attacks.base_actions import AttackDeed
from tracker.rules.attacks.make_attack import MakeAttack
from tracker.rules.casting.cast import Cast
from tracker.rules.casting.changing_form import in_form
from tracker.rules.casting.stored_spells import SPELL_LIKE
from tracker.rules.casting.summoning import shipped_sheet
from tracker.rules.casting.templates import Template
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature import forms
from tracker.rules.creature.ability_figures import figures_of
from tracker.rules.creature.effects import add_effect, effects_on, end_effect, end_openly, relieve
from tracker.rules.creature.named import creature_named
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.weapon_kinds import is_one_of
from tracker.rules.features import Feature, Has, read_feature
from tracker.rules.harm.damage import DIED
from tracker.rules.space.ground import THROUGH_CRACKS
from tracker.rules.turns.economy import FORBIDS, Deed, of_actor
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary.lasting import UNDISPELLABLE, Lasting
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import Choice, If
from tracker.rules.vocabulary.who import foe
from tracker.srd.abilities.kit.declaring import ability, leaves, power, supernatural
from tracker.srd.abilities.kit.steps import AsSpell, Printed, harms

ALTERNATE_FORM = supernatural(
    "Alternate form", "Takes one of the listed bodies, as by polymorph but with no healing."
)
CHANGE_SHAPE = supernatural(
    "Change shape",
    "Takes a listed shape, which changes only its size and natural weapons.",
    "words",
)
WHIRLWIND_BLAST = supernatural(
    "Whirlwind blast", "A line of wind, in whirlwind form.", "harm", "dc"
)
LAVA_FORM = ability(
    "Lava form",
    "Becomes a slow pool with DR 20/magic that cannot attack, and seeps under doors.",
    left="What paper, straw or dry wood the pool sets alight.",
)
CHANGE_SIZE = ability("Change size", "Enlarges itself; with a DC, enlarges or reduces anyone.")
UNCHANGING = ability("Immunity to transformation", "Any forced shape ends as its turn begins.")
SHAPED = Feature(
    "Assumed shape", "It lasts until it is changed, or for most until death.", kind="effect"
)
_TYPES, _STATES = ("animal", "humanoid"), ("whirlwind", "globe")
_PERSONS = ("medium humanoid", "small humanoid")
_KEPT_IN_DEATH = "kept in death"
_SHAPELESS = ("incorporeal", "swarm")


@lru_cache(maxsize=32)
def _bodies(types: tuple[str, ...], up_to: Size) -> tuple[str, ...]:
    """With no types, any that lives."""
    return tuple(
        body.name.lower()
        for body in joined(forms.BODIES())
        if (body.type in types if types else body.score("con") is not None)
        and SIZES.index(body.size) <= SIZES.index(up_to)
        and set(_SHAPELESS).isdisjoint(body.subtypes)
    )


def _forms_of(has: Has) -> tuple[str, ...]:
    figures = figures_of(has)
    if figures.up_to:
        return _bodies(tuple(each for each in figures.words if each in _TYPES), figures.up_to)
    return tuple(each for each in figures.words if each in _STATES or creature_named(each))


leaves(
    ALTERNATE_FORM,
    lambda has, it: not (it.body.forms or figures_of(has).up_to or _forms_of(has)),
    "its forms were not found.",
)


def _revert(fight: Fight, id: Id) -> None:
    for effect in effects_on(fight, id):
        if SHAPED.name in effect.features:
            end_effect(fight, effect)


def _take(fight: Fight, effect: Effect) -> None:
    _revert(fight, effect.on)
    features, flags = (*effect.features, SHAPED.name), (*effect.flags, UNDISPELLABLE)
    add_effect(fight, replace(effect, features=features, flags=flags, veiled=True))
    fight.log("{} changes shape.", fight.creature(effect.on))


@usable(SHAPED)
def _own_form(has: Has, it: Profile) -> Usable:
    return Usable(lambda fight, use: _revert(fight, use.user), name="own form")


@SHAPED.on(DIED, own)
def _in_death(has: Has, fight: Fight, id: Id) -> None:
    ways = (each for each in own(fight, id) if each.feature in (ALTERNATE_FORM, CHANGE_SHAPE))
    if not any(_KEPT_IN_DEATH in figures_of(each).words for each in ways):
        _revert(fight, id)


@ALTERNATE_FORM.on(DIED, own)
def _slain_lycanthrope(has: Has, fight: Fight, id: Id) -> None:
    """Of forms that are printed whole, the humanoid one is listed first."""
    it = profile(fight, id)
    listed = map(creature_named, figures_of(has).words)
    person = it.own_forms.get("humanoid") or next(listed, None)
    if person and person.weapons != it.body.weapons:
        _turn_into_twin(fight, it, has, person)


def _turn_into_twin(fight: Fight, it: Profile, has: Has, twin: Sheet) -> bool:
    """A lycanthrope's forms are printed whole, so what differs between them is exchanged.

    False where there are no such twins, or the exchange would undo an edit of the GM's.
    """
    if it.form or has.printed not in twin.qualities:
        return False
    sheet = it.body
    twins = [*sheet.forms.values()] or [shipped_sheet(name) for name in figures_of(has).words]
    varied = [
        field
        for field in Sheet.__struct_fields__
        if field not in ("name", "hp")
        and any(getattr(x, field) != getattr(twin, field) for x in twins)
    ]
    if not any(all(getattr(sheet, each) == getattr(was, each) for each in varied) for was in twins):
        return False
    renamed = not sheet.forms and any(sheet.name == was.name for was in twins)
    name = twin.name if renamed else sheet.name
    fight.put(replace(sheet, name=name, **{field: getattr(twin, field) for field in varied}))
    kept = {weapon.name for weapon in twin.weapons}
    fight.update(it.id, holding=tuple(each for each in it.creature.holding if each in kept))
    fight.log("{} changes shape.", it.creature)
    return True


@power(ALTERNATE_FORM)
def _alternate(has: Has, it: Profile) -> list[Usable]:
    def change(fight: Fight, use: Use) -> None:
        effect = Effect(on=use.user, name=use.choice)
        if use.choice in _STATES:
            _take(fight, replace(effect, conditions=("incorporeal",) * (use.choice == "globe")))
            return
        body = it.own_forms.get(use.choice) or shipped_sheet(use.choice)
        if not _turn_into_twin(fight, profile(fight, use.user), has, body):
            flags = (forms.TAKES_NATURE,) * (has.printed in body.qualities)
            _take(fight, in_form(replace(effect, name=f"form: {use.choice}", flags=flags), body))

    others = [name for name, body in it.own_forms.items() if body.weapons != it.body.weapons]
    fresh = (each for each in _forms_of(has) if each != it.body.species and not _is_in(it, each))
    choices = (*others, *fresh)
    return [Usable(change, choices=choices)] if choices else []


def _is_in(it: Profile, state: str) -> bool:
    return any(each.name == state for each in it.effects)


@ALTERNATE_FORM.on(FORBIDS, of_actor)
def _needs_the_other_form(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    """An eladrin flies, slams and sheds rays in one form, and uses weapons in the other."""
    it = profile(fight, deed.actor)
    for state in (each for each in figures_of(has).words if each in _STATES):
        changed, wanted = _is_in(it, state), None
        if deed.verb == "fly":
            wanted = True
        elif isinstance(deed, MakeAttack):
            wanted = is_one_of(deed.weapon_name(fight), ("slam", "light ray"))
        elif isinstance(deed, Cast) and deed.recipe.source != SPELL_LIKE:
            wanted = False
        if wanted not in (None, changed):
            yield f"{it} {'must' if wanted else 'cannot'} be in {state} form for that."


@power(WHIRLWIND_BLAST)
def _scour(has: Has, it: Profile) -> list[Usable]:
    figures = figures_of(has)
    does, line = Printed(has, Save(*harms(figures.harm))), Template("line", figures.feet or 20)
    blast = Usable(does, aimed="area", template=line, hostile=True)
    return [blast] if _is_in(it, "whirlwind") else []


def _shaped(own_body: Sheet, has: Has, shape: str) -> Sheet:
    """A beast bites with its own jaws if it can be a goblin too. A person has no bite."""
    if shape == "hybrid":
        return replace(own_body, speed=30, other_speeds={})
    other = shipped_sheet(shape)
    size: Size = "small" if shape == _PERSONS[1] else other.size
    if other.type == "animal":
        jaws = own_body if "goblin" in figures_of(has).words else other
        bites = tuple(each for each in jaws.weapons if is_one_of(each.name, ["bite"]))[:1]
        return replace(own_body, size=size, weapons=bites, routines=())
    kept = (each for each in own_body.qualities if read_feature(each).key not in ("poison", "web"))
    return replace(own_body, size=size, weapons=(), routines=(), qualities=tuple(kept))


@power(CHANGE_SHAPE)
def _change_shape(has: Has, it: Profile) -> Usable:
    def change(fight: Fight, use: Use) -> None:
        _revert(fight, use.user)
        body = replace(_shaped(profile(fight, use.user).body, has, use.choice), id="")
        hands = use.choice == "hybrid" or not body.weapons
        flags = forms.KEEPS_SCORES, forms.KEEPS_TYPE, *[forms.KEEPS_GEAR] * hands
        _take(fight, Effect(on=use.user, name=f"shape: {use.choice}", form=body, flags=flags))

    words = (each for each in figures_of(has).words if each != _KEPT_IN_DEATH)
    shapes = (each for word in words for each in (_PERSONS if word == "humanoid" else [word]))
    return Usable(change, choices=tuple(shapes))


MOLTEN = Lasting(
    "lava form",
    lambda _, it: f"DR 20/magic, no running, {10 - it.body.speed:+} land speed",
    flags=("molten", THROUGH_CRACKS),
    grants=(SHAPED.name,),
)


@MOLTEN.on(FORBIDS, of_actor)
def _only_flows(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    if isinstance(deed, AttackDeed) or deed.verb in ("fly", "charge"):
        yield f"{fight.creature(deed.actor)} is a pool of lava."


@power(LAVA_FORM)
def _melt(has: Has, it: Profile) -> Usable:
    return Usable(Printed(has, MOLTEN), provokes=True)


@power(CHANGE_SIZE)
def _resize(has: Has, it: Profile) -> Usable:
    grow, shrink = (AsSpell(f"{x} person", "1 minute/level") for x in ("enlarge", "reduce"))
    if not has.dc:
        return Usable(Printed(has, grow), provokes=True)
    either = Choice({"enlarge": grow, "reduce": shrink})
    does = Printed(has, If(foe, Save(either), otherwise=either), save="Fortitude negates")
    feet = 25 + it.hit_dice // 2 * 5
    return Usable(does, aimed="creature", feet=feet, choices=(*either.options,), provokes=True)


@UNCHANGING.on(TURN_BEGINS, own, TurnStart.STANCES)
def _flow_back(has: Has, fight: Fight, id: Id) -> None:
    relieve(fight, id, "petrified")
    for effect in effects_on(fight, id):
        if effect.form:
            end_openly(fight, effect)

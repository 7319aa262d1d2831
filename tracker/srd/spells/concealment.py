"""Spells that hide a creature, and those that see what is hidden."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.model.creature import Creature
from tracker.model.effect import Effect, coming_from
from tracker.model.record import Id
from tracker.model.zone import SpellArea
from tracker.rules.casting.zone_steps import Zone
from tracker.rules.casting.zones import end_origin
from tracker.rules.creature.effects import TURNED_HOSTILE, When, end_openly
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.features import Has
from tracker.rules.harm.saves import Peril, resists
from tracker.rules.space.perception import (
    SENSES,
    VEILS,
    Hiding,
    Look,
    Sense,
    Veil,
    of_viewed,
    of_viewer,
)
from tracker.rules.space.threat import distance
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting, impact_of, remember, remembered
from tracker.rules.vocabulary.on_self import OnSelf
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HELPS, Do

BLUR = Lasting("blur")
DISPLACEMENT = Lasting("displacement")


@BLUR.on(VEILS, of_viewed)
def _blurred(has: Has, fight: Fight, look: Look) -> Iterator[Veil]:
    yield Veil(has.title, Hiding.ILLUSION, 20)


@DISPLACEMENT.on(VEILS, of_viewed)
def _displaced(has: Has, fight: Fight, look: Look) -> Iterator[Veil]:
    yield Veil(has.title, Hiding.ILLUSION, 50)


Entry("blur", Save(BLUR))
Entry("displacement", Save(DISPLACEMENT))
Entry("invisibility", Save(Gives("invisible", ends_on=(When.ATTACKS,))))
Entry("greater invisibility", Save(Gives("invisible")))
Entry(
    "mislead",
    OnSelf(Gives("invisible")),
    left="The double: add a token for it, move it while the caster concentrates and for 3 rounds "
    "more, and give a Will save to whoever deals with it.",
)
Entry("darkvision", Save(Gives(grants=("darkvision 60 ft.",))))
Entry("see invisibility", Gives("see invisibility"))
Entry("true seeing", Save(Gives(grants=("true seeing",))))

_TOGETHER = 180


def _near_the_group(impact: Impact, it: Profile) -> bool:
    """The last of a group stays unseen."""
    fight = impact.fight
    group = (profile(fight, each.on) for each in fight.filed(Effect, coming_from(impact.origin.id)))
    others = [each for each in group if each.id != it.id and each.creature.at]
    return not (others and it.creature.at) or any(distance(it, o) <= _TOGETHER for o in others)


MASS = Lasting("mass invisibility", "invisible", holds=_near_the_group)
Entry("mass invisibility", Save(MASS))


@MASS.on(TURNED_HOSTILE, own)
def _end_for_all(has: Has, fight: Fight, id: Id) -> None:
    if has.effect and has.effect.origin:
        end_origin(fight, has.effect.origin.id)


class _Sphere(Zone):
    """It is centred on the creature that is touched."""

    pointing = "targets"


SPHERE = Lasting("invisibility sphere", "invisible")
Entry(
    "invisibility sphere", _Sphere(follows=True, appears=Save(SPHERE), unseen=True), or_target=True
)


@SPHERE.on(TURNED_HOSTILE, own)
def _give_oneself_away(has: Has, fight: Fight, id: Id) -> None:
    if has.effect:
        area = fight.get(SpellArea, has.effect.zone)
        end_openly(fight, has.effect)
        if area and area.around == id:
            end_origin(fight, area.origin.id)


@SPHERE.on(SENSES, of_viewer)
def _see_each_other(has: Has, fight: Fight, look: Look) -> Iterator[Sense]:
    if has.effect and any(each.zone == has.effect.zone for each in SPHERE.effects_on(look.other)):
        yield Sense(has.title, (Hiding.INVISIBILITY,))


FROM_ANIMALS = Lasting("hide from animals")
FROM_UNDEAD = Lasting("hide from undead")
FROM_ANIMALS.on(TURNED_HOSTILE, own)(_end_for_all)
FROM_UNDEAD.on(TURNED_HOSTILE, own)(_end_for_all)
_SEES, _FOOLED = "sees through", "is fooled by"


@FROM_ANIMALS.on(VEILS, of_viewed)
def _unnoticed_by_animals(has: Has, fight: Fight, look: Look) -> Iterator[Veil]:
    if look.viewer.type == "animal":
        yield Veil(has.title, Hiding.UTTER)


@FROM_UNDEAD.on(VEILS, of_viewed)
def _unnoticed_by_undead(has: Has, fight: Fight, look: Look) -> Iterator[Veil]:
    undead = look.viewer.type == "undead"
    if undead and has.effect and not remembered(fight, has.effect, look.viewer.id, _SEES):
        yield Veil(has.title, Hiding.UTTER)


def _try_to_see(fight: Fight, ward: Effect, id: Id) -> None:
    """An undead creature that has a mind gets one save."""
    it = profile(fight, id)
    tried = any(remembered(fight, ward, id, each) for each in (_SEES, _FOOLED))
    if it.type == "undead" and it.score("int") is not None and not (tried or it.dead):
        peril = Peril(ward.name, "will", impact_of(fight, ward).origin.dc, against=("spells",))
        remember(fight, ward, id, _SEES if resists(fight, id, peril) else _FOOLED)


def _test_those_in_view(impact: Impact, it: Profile) -> None:
    """The others save as their turns come, so that the casting betrays nobody."""
    fight = impact.fight
    for ward in FROM_UNDEAD.effects_on(it):
        for other in filter(fight.in_sight, fight.all(Creature)):
            _try_to_see(fight, ward, other.id)


@FROM_UNDEAD.on(TURN_BEGINS, FROM_UNDEAD.anywhere, TurnStart.ZONES)
def _test_a_newcomer(has: Has, fight: Fight, id: Id) -> None:
    if has.effect and fight.exists(id):
        _try_to_see(fight, has.effect, id)


Entry("hide from animals", Save(FROM_ANIMALS))
Entry("hide from undead", Save(FROM_UNDEAD, Do(_test_those_in_view, HELPS)))

"""The antimagic field."""

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.grid.squares import Space, Square
from tracker.model.effect import Effect, coming_from
from tracker.model.record import Id
from tracker.model.spell import Origin
from tracker.model.zone import SpellArea
from tracker.rules.casting.components import NO_SPELLS
from tracker.rules.casting.delivery import WARDS, penetration_check
from tracker.rules.casting.zone_absence import take_off_the_map
from tracker.rules.casting.zone_steps import Zone
from tracker.rules.creature.checks import meets
from tracker.rules.creature.effects import EFFECT_ENDED, SUMMONED, add_effect
from tracker.rules.creature.prerequisites import ANTIMAGIC
from tracker.rules.creature.profile import Profile, own
from tracker.rules.creature.suppression import SUPPRESSES
from tracker.rules.creature.terms import Terms
from tracker.rules.creature.weapon_kinds import DORMANT
from tracker.rules.features import Has
from tracker.rules.harm.saves import IMMUNE, Peril
from tracker.rules.movement.relocation import relocate
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Lasting, of_effect, remember, remembered
from tracker.srd.abilities.kit.declaring import is_supernatural
from tracker.srd.spells.spell_wards import is_magic

_STAYS = "holds out against"


def _is_stopped(origin: Origin) -> bool:
    return is_magic(origin) or is_supernatural(origin.spell.name)


def _is_conjured(it: Profile) -> bool:
    ghostly = it.type == "undead" and it.is_("incorporeal")
    return ghostly or any(each.name == SUMMONED for each in it.effects)


def _wink_out(impact: Impact, it: Profile) -> bool:
    """A summoned creature's spell resistance gets one try."""
    fight, field = impact.fight, next(iter(INSIDE.effects_on(it)), None)
    at = it.creature.at
    # The field goes where its caster does, so it would end and bring that one straight back.
    leaves = _is_conjured(it) and it.id != impact.origin.caster
    if not (field and at and leaves) or remembered(fight, field, it.id, _STAYS):
        return True
    if it.spell_resistance and not meets(
        fight.roll(penetration_check(impact, it)._replace(roller=""))
    ):
        remember(fight, field, it.id, _STAYS)
        return True
    gone = GONE.effect(impact, it, Terms())
    add_effect(fight, replace(gone, note=f"{at.x} {at.y}", ends=None, secret=True, quiet=True))
    take_off_the_map(fight, it.id, "winked out")
    return True


def _place_of(effect: Effect) -> Square:
    return Square(*map(int, effect.note.split()))


def _is_still_covered(impact: Impact, it: Profile) -> bool:
    fields = impact.fight.filed(SpellArea, coming_from(impact.origin.id))
    spaces = (Space(*_place_of(each), it.side) for each in GONE.effects_on(it))
    places = (square for space in spaces for square in space.squares())
    return not it.creature.at and any(place in area.squares for place in places for area in fields)


INSIDE = Lasting("antimagic field", flags=(ANTIMAGIC, NO_SPELLS, DORMANT), holds=_wink_out)
GONE = Lasting("winked out", holds=_is_still_covered, dispellable=False)
Entry(
    "antimagic field",
    Zone(follows=True, inside=INSIDE, dispellable=False, seals="summoning", unseen=True),
    left="Any magic that the log still shows at work inside, magic that is part of a printed "
    "total, and what another spell’s zone does to the ground there.",
)


@GONE.on(EFFECT_ENDED, of_effect)
def _reappear(has: Has, fight: Fight, effect: Effect) -> None:
    if fight.exists(effect.on) and not fight.creature(effect.on).at:
        fight.update(effect.on, at=_place_of(effect))
        relocate(fight, effect.on, _place_of(effect))
        fight.log("{} reappears.", fight.creature(effect.on))


@INSIDE.on(SUPPRESSES, own)
def _suppress(has: Has, fight: Fight, id: Id, effect: Effect) -> str:
    """What a spell left behind when it was over is no longer magic."""
    origin = effect.origin
    if effect.form and not origin:
        return INSIDE.name * is_supernatural(effect.name)
    if not (origin and origin.id and _is_stopped(origin)) or effect.name == SUMMONED:
        return ""
    return "" if origin.spell.name == INSIDE.name else INSIDE.name


@INSIDE.on(WARDS, own)
def _keep_out(has: Has, fight: Fight, id: Id, impact: Impact) -> str:
    """What is conjured in an instant is real by the time that it arrives."""
    traits = impact.traits
    real = traits.school == "conjuration" and traits.attack == "ranged" and not impact.rounds
    own_field = impact.origin.spell.name == INSIDE.name
    return "antimagic" * (_is_stopped(impact.origin) and not (real or own_field))


@INSIDE.on(IMMUNE, own)
def _shield(has: Has, fight: Fight, id: Id, peril: Peril) -> str:
    """What a blow brings, such as energy drain, passes no ward on its way."""
    return INSIDE.name * is_supernatural(peril.name)

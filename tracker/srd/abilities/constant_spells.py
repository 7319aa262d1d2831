"""Magic that always surrounds a creature. Dispelled, it comes back on the creature's turn."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect
from tracker.model.history import Changes
from tracker.model.record import Id
from tracker.model.spell import Origin
from tracker.model.zone import SpellArea
from tracker.rules.casting.delivery import WARDS
from tracker.rules.casting.summoning import HALLOWED
from tracker.rules.casting.templates import Template
from tracker.rules.casting.usables import Usable, Use
from tracker.rules.casting.zone_steps import Aura, Zone
from tracker.rules.casting.zones import end_origin, holds
from tracker.rules.creature.ability_figures import figures_of, read_figures
from tracker.rules.creature.conditions import FREE_MOVEMENT
from tracker.rules.creature.effects import SUMMONED, add_effect, bonus, effects_on, new_origin
from tracker.rules.creature.holders import holders
from tracker.rules.creature.immunity import immune_to
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.sides import hostile
from tracker.rules.features import Feature, Has, read_feature
from tracker.rules.harm.saves import SAVE_MODIFIERS, Peril
from tracker.rules.space.threat import distance
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary.entries import entry_named, row_named
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import UNDISPELLABLE, Gives, Lasting
from tracker.srd.abilities.kit.declaring import ability, power, supernatural
from tracker.srd.abilities.kit.steps import Printed
from tracker.srd.natures import YIELDS_TO_DISPEL_EVIL

MAGIC_CIRCLE = supernatural("Magic circle against evil", "The spell always surrounds it.")
PROTECTIVE_AURA = supernatural(
    "Protective aura",
    "All within 20 feet have +4 AC and saves against evil, a magic circle against evil and a "
    "lesser globe of invulnerability.",
)
DESECRATING_AURA = supernatural(
    "Desecrating aura",
    "Other undead within 20 feet get +2 on attacks, damage and saves and 2 hit points a Hit Die, "
    "and turning there takes −6. Only dispel evil ends it, until its turn. It and consecrated "
    "ground suppress each other.",
)
AURA_OF_DESPAIR = supernatural("Aura of despair", "Foes within 10 feet take −2 on saves.")
FREEDOM_OF_MOVEMENT = supernatural(
    "Freedom of movement",
    "No spell or web holds it, and no grapple. If it `can be dispelled`, it is back on its turn.",
)
CONSTANT_SIGHTS = {
    supernatural(
        f"Constant {name}", "The spell is always on it. Dispelled, it is back on its turn."
    ): name
    for name in ("see invisibility", "true seeing")
}
LUCK_BONUS = ability(
    "Luck bonus", "For hours, it and the good near it get +1 on saves and checks.", "feet"
)
_KEPT_UP, _GLOBE = "kept up", 3
"""The flag of the effect that ties an ability to the origin of its zones and effects."""

GUARDED = Lasting(
    "protective aura",
    "+4 deflection AC against evil, +4 resistance saves against evil",
    grants=("protection from evil effect",),
)


def _is_kept_out(impact: Impact, it: Profile) -> bool:
    return "good" not in it.kinds and any(each.name == SUMMONED for each in it.effects)


@GUARDED.on(WARDS, own)
def _lesser_globe(has: Has, fight: Fight, id: Id, impact: Impact) -> str:
    """The angel's own spells, and its friends' from inside, are let through."""
    origin, caster = impact.origin, impact.caster
    within = caster and GUARDED.effects_on(caster) and not impact.is_foe(profile(fight, id))
    spell = origin.kind != "ability" and row_named(origin.spell.name) is not None
    return "a protective aura" if spell and origin.level <= _GLOBE and not within else ""


def _profane(impact: Impact, it: Profile) -> str:
    """A nightshade's own figures hold it already."""
    gains = it.type == "undead" and not it.having(DESECRATING_AURA)
    return f"+2 profane attack and damage and saves, +{2 * it.hit_dice} hp" if gains else ""


def _hard_to_turn(impact: Impact, it: Profile, effect: Effect) -> Effect:
    modifiers = *effect.modifiers, bonus("turning", -6, "profane")
    return replace(effect, modifiers=modifiers, quiet=True, secret=it.type != "undead")


def _radius(origin: Origin) -> int:
    return read_figures(origin.spell.notes).feet or 20


def _lucky(impact: Impact, it: Profile) -> str:
    return "+1 luck saves and checks" if "good" in it.kinds or it.id == impact.roller else ""


_PROTECTION = Aura(_radius, name="protective aura", inside=GUARDED, bars=_is_kept_out, unseen=True)
_DESECRATION = Aura(
    _radius, name="desecrating aura", inside=Gives(_profane, shape=_hard_to_turn), unseen=True
)
_LUCK = Aura(_radius, name="luck bonus", inside=Gives(_lucky), unseen=True)


def _circle(fight: Fight, it: Profile, origin: Origin, feet: int) -> None:
    row, entry = row_named(MAGIC_CIRCLE.name.lower()), entry_named(MAGIC_CIRCLE.name.lower())
    if row and entry:
        spell = replace(row.spell, area=f"{feet}-ft emanation", duration="permanent")
        impact = Impact(fight, replace(origin, spell=spell))
        entry.step.apply(impact, [it.id])
        for area in (fight.get(SpellArea, id) for id in impact.new_zones):
            if area and not area.named:
                fight.put(replace(area, hidden=True))


def _set_free(fight: Fight, it: Profile, has: Has, origin: Origin) -> None:
    flags = FREE_MOVEMENT, *immune_to("paralysis", "slow")
    effect = Effect(on=it.id, name=origin.spell.name, origin=origin, flags=flags)
    add_effect(fight, replace(effect, secret=True, quiet=True))


def _give_sight(name: str, fight: Fight, it: Profile, has: Has, origin: Origin) -> None:
    effect = Effect(on=it.id, name=name, origin=origin, features=(name,), secret=True, quiet=True)
    add_effect(fight, effect)


def _can_be_dispelled(it: Profile, has: Has) -> bool:
    """The SRD says so of an angel's aura, and not of a ghaele's or a leonal's."""
    angelic = has.feature is PROTECTIVE_AURA and "angel" in it.kinds
    return angelic or has.feature in CONSTANT_SIGHTS or "can be dispelled" in figures_of(has).words


_CONSTANT: dict[Feature | None, Callable[[Fight, Profile, Has, Origin], None]] = {
    MAGIC_CIRCLE: lambda fight, it, has, at: _circle(fight, it, at, figures_of(has).feet or 10),
    PROTECTIVE_AURA: lambda fight, it, _, at: _PROTECTION.apply(Impact(fight, at), [it.id]),
    FREEDOM_OF_MOVEMENT: _set_free,
    DESECRATING_AURA: lambda fight, it, _, at: _DESECRATION.apply(Impact(fight, at), [it.id]),
    **{feature: partial(_give_sight, name) for feature, name in CONSTANT_SIGHTS.items()},
}


def _ties(fight: Fight, id: Id) -> list[Effect]:
    return [each for each in effects_on(fight, id) if _KEPT_UP in each.flags]


def _origins_on(fight: Fight, id: Id) -> list[Origin]:
    return [each.origin for each in effects_on(fight, id) if each.origin]


_STILLED = Zone(name="stilled holy ground", look="light")


def _holy_ground(fight: Fight) -> list[SpellArea]:
    return [area for area in fight.all(SpellArea) if area.kind in (HALLOWED, _STILLED.name)]


def _holy_ground_under(fight: Fight, it: Profile) -> list[SpellArea]:
    return [area for area in _holy_ground(fight) if holds(fight, area, it)]


def _meet_holy_ground(fight: Fight) -> list[Id]:
    """It does nothing while a nightshade stands on it. Returns the nightshades."""
    shades = [it for it, _ in holders(fight, DESECRATING_AURA)]
    for area in _holy_ground(fight):
        stilled = any(holds(fight, area, it) for it in shades)
        if stilled != (area.kind == _STILLED.name):
            fight.remove(area.id)  # Under a new id, those inside are met afresh.
            fight.add(replace(area, id="", kind=_STILLED.name if stilled else HALLOWED))
            state = "and a desecrating aura suppress each other" if stilled else "works again"
            fight.log("The {} {}.", area.origin.spell, state, secret=True)
    return [it.id for it in shades]


@SETTLE.during(Settling.AURAS)
def _keep_up(fight: Fight, touched: list[Id], changes: Changes) -> None:
    for id in filter(fight.exists, dict.fromkeys((*touched, *_meet_holy_ground(fight)))):
        it = profile(fight, id)
        present = it.creature.at and not it.dead
        due = {has.feature: has for has in it.features if present and has.feature in _CONSTANT}
        if DESECRATING_AURA in due and _holy_ground_under(fight, it):
            del due[DESECRATING_AURA]
        for tie in _ties(fight, id):
            if not due.pop(read_feature(tie.name).feature, None):
                fight.remove(tie.id)
                end_origin(fight, tie.note)
        for feature, has in due.items():
            name = has.title.lower().removeprefix("constant ")
            traits = YIELDS_TO_DISPEL_EVIL if feature is DESECRATING_AURA else "harmless"
            origin = new_origin(fight, Printed(has, traits=traits).origin(it, name, None))
            if _can_be_dispelled(it, has):
                origin = replace(origin, kind="spell")
            tie = Effect(on=id, name=has.printed, flags=(_KEPT_UP, UNDISPELLABLE), note=origin.id)
            add_effect(fight, replace(tie, secret=True, quiet=True))
            _CONSTANT[feature](fight, it, has, origin)


@TURN_BEGINS.during(TurnStart.STANCES)
def _renew(fight: Fight, id: Id) -> None:
    for tie in _ties(fight, id):
        lasting = *(each.origin for each in fight.all(SpellArea)), *_origins_on(fight, id)
        if all(origin.id != tie.note for origin in lasting):
            fight.remove(tie.id)
            name = read_feature(tie.name).title.lower()
            fight.log("{} resumes its {}.", fight.creature(id), name, secret=True)
    _keep_up(fight, [id], {})


@SAVE_MODIFIERS.add
def _despair(fight: Fight, id: Id, peril: Peril) -> Iterator[Modifier]:
    for it, has in holders(fight, AURA_OF_DESPAIR):
        other = profile(fight, id)
        foe = other.creature.at and hostile(fight, it.creature, other.creature)
        if foe and distance(it, other) <= (figures_of(has).feet or 10):
            yield Modifier(-2, "an aura of despair")
            return


@power(LUCK_BONUS)
def _enspell_a_gem(has: Has, it: Profile) -> Usable:
    """Its radius is 10 feet for each age category."""
    hours = f"1d3+{3 * figures_of(has).feet // 10} hours"

    def enspell(fight: Fight, use: Use) -> None:
        _LUCK.apply(Printed(has, lasts=hours).impact(fight, profile(fight, use.user)), [use.user])

    around = Template("spread", figures_of(has).feet, centred=True)
    return Usable(enspell, template=around, provokes=True)


ONLY_WITH = *_CONSTANT, AURA_OF_DESPAIR, _KEPT_UP

"""A spell takes effect: on its targets, on the map, or by calling creatures."""

from collections.abc import Iterator

from msgspec import field
from msgspec.structs import replace

from tracker.engine.action import Action
from tracker.engine.fight import Fight
from tracker.engine.hook import Hook
from tracker.engine.wording import Secret
from tracker.errors import Refused
from tracker.model.record import Id
from tracker.model.spell import Aim, Origin, Spell
from tracker.model.zone import SpellArea
from tracker.rules.casting.behaviour import behaviour_of
from tracker.rules.casting.cast_spell import duration_of, template_of
from tracker.rules.casting.delivery import TOOK_EFFECT, deliver
from tracker.rules.casting.keeping_up import begin_concentrating
from tracker.rules.casting.targets import is_hostile, reached
from tracker.rules.casting.templates import Template
from tracker.rules.casting.zones import occupants, strike, zone_of
from tracker.rules.creature import cues
from tracker.rules.creature.effects import new_origin, turn_hostile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.vocabulary import figures
from tracker.rules.vocabulary.entries import Behaviour, Entry
from tracker.rules.vocabulary.impact import Impact

DIVERTS: Hook[[Impact, Behaviour, list[Id]], str] = Hook()
"""A spell is about to take effect. A handler may change whom it reaches, or say why it fails."""


def resolve(
    fight: Fight,
    origin: Origin,
    aim: Aim,
    behaviour: Behaviour | None = None,
    *,
    repeated: bool = False,
) -> None:
    """Carry out a spell, or with a `behaviour` anything else that has figures and an aim."""
    behaviour = behaviour or behaviour_of(origin)
    laid, targets = reached(fight, origin, aim)
    template, traits = template_of(origin), figures.traits_of(origin.spell)
    rounds = Impact(fight, origin).span(duration_of(origin))
    if (rounds or traits.open_ended) and not repeated:
        origin = new_origin(fight, origin)
    impact = Impact(
        fight,
        origin,
        rounds,
        aim=aim,
        squares=laid.squares if laid else frozenset(),
        centre=laid.origin if laid else None,
        cover_from=laid.origin if laid and template and template.shape != "spread" else None,
        area=template is not None and not (behaviour.or_target and aim.targets),
        repeated=repeated,
    )
    ids = [it.id for it in targets]
    if fizzles := min(filter(None, DIVERTS(impact, behaviour, ids)), default=""):
        fight.log("The spell comes to nothing{}.", Secret(f": {fizzles}"))
    else:
        take_effect(impact, behaviour, ids)
    cues.unleashed(fight, origin.caster, origin.spell.name, impact.squares, impact.centre, ids)
    if fight.exists(origin.caster) and is_hostile(fight, origin, targets):
        turn_hostile(fight, origin.caster)
    if traits.concentration and not repeated:
        begin_concentrating(impact)
    if not repeated:
        _tell_what_is_left(fight, origin, behaviour)


def take_effect(impact: Impact, behaviour: Behaviour, ids: list[Id]) -> None:
    fight, step = impact.fight, behaviour.step
    impact.step = step
    step.once(impact)
    if step.reaches(impact):
        deliver(impact, step, ids)
    for id in filter(None, (impact.zone, *impact.new_zones)):
        if area := fight.get(SpellArea, id):
            zone, inside = zone_of(area), occupants(fight, area)
            if zone.enters or zone.leaves:
                fight.put(replace(area, entered=tuple(it.id for it in inside)))
            if id != impact.zone:
                strike(fight, area, zone.appears, inside)
    TOOK_EFFECT(fight, impact)


def _tell_what_is_left(fight: Fight, origin: Origin, behaviour: Behaviour) -> None:
    spell = origin.spell
    if spell.notes and not isinstance(behaviour, Entry):
        fight.log("Note on {}: {}", spell, spell.notes, secret=True)
    if behaviour.left and origin.caster:
        fight.log("Left to the GM, of {}: {}", spell, behaviour.left, secret=True)


def blast_origin(spell: Spell, template: Template, dc: int | None) -> Origin:
    """The origin of a `Blast`. A bare save halves damage, and negates anything else."""
    traits = figures.traits_of(spell)
    if spell.save and not traits.throw and not traits.no_save:
        raise Refused(f"“{spell.save}” is no save. Write it like Reflex half or Will negates.")
    if traits.throw and dc is None:
        raise Refused("A save needs a DC.")
    if spell.duration and not (figures.duration_of(spell.duration, 1) or traits.open_ended):
        raise Refused(f"“{spell.duration}” is no duration. Write it like 5 rounds, or permanent.")
    bare = traits.throw and spell.damage and len(spell.save.split()) == 1
    save = f"{spell.save} half" if bare else spell.save
    spell = replace(spell, area=str(template), save=save, traits=f"stays, {spell.traits}")
    return Origin(spell, dc=difficulty(dc or 0))


class Blast(Action, frozen=True, kw_only=True):
    """An area effect that nobody casts, such as a flask of fire or a falling ceiling."""

    verb = "blast"
    title = "Area effect"
    typed = False

    origin: Origin = field(name="weave")
    aim: Aim

    def objections(self, fight: Fight) -> Iterator[str]:
        reached(fight, self.origin, self.aim)
        return iter(())

    def perform(self, fight: Fight) -> None:
        spell = self.origin.spell
        with fight.doing("{}", spell.name):
            fight.log("The {} fills a {}.", spell, spell.area, secret=True)
            resolve(fight, self.origin, self.aim)

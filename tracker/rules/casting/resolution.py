"""A spell takes effect: on its targets, on the map, or by calling creatures."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.action import Action
from tracker.engine.fight import Fight
from tracker.engine.hook import Phase
from tracker.errors import Refused
from tracker.grid.squares import Square
from tracker.model.effect import Effect, Until
from tracker.model.record import Id
from tracker.model.spell import Aim, Spell, Weave
from tracker.rules.casting import figures
from tracker.rules.casting.cast_spell import duration_of
from tracker.rules.casting.impact import affect
from tracker.rules.casting.rolls import rounds_rolled
from tracker.rules.casting.targets import is_hostile, reached
from tracker.rules.casting.templates import Template
from tracker.rules.casting.zones import cling, leave_area, stays
from tracker.rules.creature.effects import (
    EFFECT_ENDED,
    SUMMONED,
    When,
    add_effect,
    after_rounds,
    end_effects,
    end_openly,
)
from tracker.rules.creature.profile import profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.turns.arrivals import Arrival, remove_creatures
from tracker.rules.turns.order import beside, move_to


def resolve(fight: Fight, weave: Weave, aim: Aim) -> None:
    laid, targets = reached(fight, weave, aim)
    rounds = rounds_rolled(fight, weave, duration_of(weave))
    if laid and stays(weave):
        leave_area(fight, weave, laid, rounds)
    if aim.summon:
        _summon(fight, weave, aim, rounds)
    elif laid or targets:
        held = affect(fight, weave, targets, rounds, laid)
        if not laid:
            cling(fight, weave, held, rounds)
    if weave.caster and is_hostile(fight, weave, targets):
        _become_visible(fight, weave.caster)
    if weave.spell.notes:
        fight.log("Note on {}: {}", weave.spell, weave.spell.notes, secret=True)


def _become_visible(fight: Fight, id: Id) -> None:
    for effect in profile(fight, id).effects:
        if "invisible" in effect.conditions and Until(When.ATTACKS, id) in effect.until:
            end_openly(fight, effect)


def _summon(fight: Fight, weave: Weave, aim: Aim, rounds: int | None) -> None:
    """They fight for the caster, just after it, and are as hidden as it is."""
    assert aim.summon and aim.point
    caster = fight.creature(weave.caster)
    call = Arrival(
        sheet=aim.summon,
        count=aim.count,
        side=caster.side,
        at=Square(int(aim.point[0]), int(aim.point[1])),
        hidden=caster.hidden,
        initiative=caster.initiative,
        group=caster.group,
    )
    ends = None if rounds is None else after_rounds(fight, rounds)
    for id in reversed(call.bring_in(fight)):
        if caster.place:
            move_to(fight, id, beside(fight, caster.place, ahead=False))
        end_effects(fight, id, "flat-footed")
        add_effect(fight, Effect(on=id, name=SUMMONED, source=caster.id, ends=ends))
        fight.log("{} appears.", fight.creature(id))


@EFFECT_ENDED.during(Phase.LATE)
def _vanish(fight: Fight, effect: Effect) -> None:
    if effect.name == SUMMONED and fight.exists(effect.on):
        fight.log("{} vanishes.", fight.creature(effect.on))
        remove_creatures(fight, (effect.on,))


def blast_weave(spell: Spell, template: Template, dc: int | None) -> Weave:
    """A bare save halves damage, and negates anything else."""
    throw = figures.save_of(spell)
    if spell.save and not throw and spell.save.lower() != "none":
        raise Refused(f"“{spell.save}” is no save. Write it like Reflex half or Will negates.")
    if throw and dc is None:
        raise Refused("A save needs a DC.")
    if spell.duration and not (
        figures.duration_of(spell.duration, 1) or figures.is_open_ended(spell.duration)
    ):
        raise Refused(f"“{spell.duration}” is no duration. Write it like 5 rounds, or permanent.")
    bare = throw and spell.damage and len(spell.save.split()) == 1
    save = f"{spell.save} half" if bare else spell.save
    spell = replace(spell, area=str(template), save=save, traits=f"stays, {spell.traits}")
    return Weave(spell, dc=difficulty(dc or 0))


class Blast(Action, frozen=True, kw_only=True):
    """An area effect that nobody casts, such as a flask of fire or a falling ceiling."""

    verb = "blast"
    title = "Area effect"
    typed = False

    weave: Weave
    aim: Aim

    def objections(self, fight: Fight) -> Iterator[str]:
        reached(fight, self.weave, self.aim)
        return iter(())

    def perform(self, fight: Fight) -> None:
        with fight.doing("{}", self.weave.spell.name):
            fight.log("The {} fills a {}.", self.weave.spell, self.weave.spell.area, secret=True)
            resolve(fight, self.weave, self.aim)

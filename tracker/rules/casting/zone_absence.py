"""Creatures that a spell takes off the map, for good or for a time."""

from tracker.engine.fight import Fight
from tracker.model.effect import Moment
from tracker.model.encounter import Clock
from tracker.model.record import Id
from tracker.model.zone import SpellArea
from tracker.rules.casting.zone_steps import ANCHORED, Zone
from tracker.rules.creature.effects import SUMMONED, effects_named, end_effect
from tracker.rules.creature.profile import Profile
from tracker.rules.movement.relocation import relocate
from tracker.rules.space.carrying import passengers, set_down
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.steps import HARMS, Forecast, Step


def take_off_the_map(fight: Fight, id: Id, where: str) -> None:
    """It is held back, as reinforcements are, so the GM can place it again."""
    fight.log("{} vanishes.", fight.creature(id))
    fight.log("{} is {}.", fight.creature(id), where, secret=True)
    for other in passengers(fight, id):
        set_down(fight, other.id)
    set_down(fight, id)
    fight.update(id, at=None)


def is_anchored(fight: Fight, it: Profile) -> bool:
    """Whether a creature cannot leave its plane, which is then logged."""
    if ANCHORED in it.flags:
        fight.log("{} is held fast by {}.", it.creature, it.flags[ANCHORED], secret=True)
    return ANCHORED in it.flags


class Banish(Step):
    """Send a creature away for good. A summoned one's spell ends."""

    def __init__(self, where: str = "on another plane", *, planar: bool = True) -> None:
        """Whatever anchors a creature stops a `planar` one."""
        self.where, self.planar = where, planar

    def affect(self, impact: Impact, it: Profile) -> None:
        fight = impact.fight
        if bonds := effects_named(fight, it.id, SUMMONED):
            end_effect(fight, bonds[0])
        elif it.creature.at and not (self.planar and is_anchored(fight, it)):
            take_off_the_map(fight, it.id, self.where)

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        return HARMS


def _come_back(impact: Impact, area: SpellArea) -> None:
    fight = impact.fight
    if area.centre and fight.exists(area.on) and not fight.creature(area.on).at:
        fight.update(area.on, at=area.centre)
        relocate(fight, area.on, area.centre)
        fight.log("{} reappears at {}.", creature := fight.creature(area.on), creature.at)


class Away(Zone):
    """A creature is off the map while the zone lasts, and then is back where it stood.

    `acts` comes once a round, on the creature's own count.
    """

    where: str

    def __post_init__(self) -> None:
        super().__post_init__()
        self.ending = self.ending or _come_back

    def once(self, impact: Impact) -> None:
        """It has no place on the map."""

    def reaches(self, impact: Impact) -> bool:
        return True

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        Step.apply(self, impact, ids)

    def affect(self, impact: Impact, it: Profile) -> None:
        fight, creature = impact.fight, it.creature
        clock, fields = fight.one(Clock), dict[str, Moment]()
        if self.acts and clock.started and creature.place:
            fields["strikes"] = Moment(
                clock.round + (creature.place <= clock.place), creature.place
            )
        if creature.at:
            self.leave(impact, on=it.id, centre=creature.at, **fields)
            take_off_the_map(fight, it.id, self.where)

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        return HARMS

"""The party's nights of rest."""

from collections.abc import Iterator

from tracker.editing.ending import End
from tracker.engine.action import Action
from tracker.engine.fight import Fight
from tracker.engine.wording import counted
from tracker.errors import Refused, within
from tracker.model.campaign import Timeline
from tracker.model.creature import PARTY, Creature
from tracker.model.encounter import Clock
from tracker.model.record import Id
from tracker.model.sheet import ABILITIES
from tracker.rules.casting.passing_time import pass_time, reasons_to_wait
from tracker.rules.casting.recurring_harm import reasons_to_tend
from tracker.rules.casting.slots import Refill
from tracker.rules.creature.effects import effects_named, end_openly
from tracker.rules.creature.profile import ABILITY_NAMES, DAMAGE, profile
from tracker.rules.harm.ability_damage import restore
from tracker.rules.harm.damage import heal
from tracker.rules.turns.healing import MENDS_FAST
from tracker.rules.turns.timeline import CAMP_HEADING
from tracker.rules.vocabulary.times import DAY, HOUR

MOST_NIGHTS = 365
_SLEEP = 8 * HOUR


def _campers(fight: Fight) -> list[Id]:
    party = (each.id for each in fight.all(Creature) if each.side == PARTY)
    return [id for id in party if not profile(fight, id).dead]


def _recover(fight: Fight, id: Id, times: int) -> None:
    """One night's. Constructs and mindless undead do not mend by themselves."""
    camper = profile(fight, id)
    mends = camper.type != "construct" and not (
        camper.type == "undead" and camper.score("int") is None
    )
    if (wounds := camper.max_hp - camper.creature.hp) > 0 and fight.sheet(id).fast_healing:
        heal(fight, id, wounds, "fast healing")
    elif wounds > 0 and mends:
        heal(fight, id, times * camper.hit_dice * (1 + (MENDS_FAST in camper.flags)), "rest")
    for ability in ABILITIES:
        for damage in effects_named(fight, id, f"{ABILITY_NAMES[ability]} {DAMAGE}"):
            restore(fight, id, ability, min(times, damage.amount))
    for name in ("exhausted", "fatigued"):
        for effect in effects_named(fight, id, name):
            end_openly(fight, effect)


class Camp(Action, frozen=True, kw_only=True):
    """The party rests for some nights. Each takes the rest of the day, and at least 8 hours.

    A night heals 1 hit point a level and 1 point of damage to each ability, ends fatigue, and
    gives back spells and daily uses. Days in `bed` double the healing, and so does being `tended`
    by a healer. Diseases and negative levels call for their saves as they fall due.
    """

    verb = "camp"
    title = "Camp"

    nights: int = 1
    bed: bool = False
    tended: bool = False

    def objections(self, fight: Fight) -> Iterator[str]:
        within(self.nights, 1, MOST_NIGHTS, "Nights")
        if not _campers(fight):
            raise Refused("Nobody of the party is here to camp.")
        yield from reasons_to_wait(fight, ending=True)
        yield from reasons_to_tend(fight)

    def perform(self, fight: Fight) -> None:
        if fight.one(Clock).started:
            End().perform(fight)
        fight.log(f"{CAMP_HEADING} for {counted(self.nights, 'night')}", heading=True)
        for _ in range(self.nights):
            pass_time(fight, DAY if self.bed else max(_SLEEP, DAY - fight.one(Timeline).awake))
            fight.amend(Timeline, awake=0)
            for id in _campers(fight):
                _recover(fight, id, (1 + self.bed) * (1 + self.tended))
            fight.settle()
        Refill(actors=tuple(_campers(fight))).perform(fight)
        fight.log("Spells and daily uses are back.")

"""Spells of light and darkness."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.grid.squares import Space, feet_between
from tracker.model.zone import SpellArea
from tracker.rules.casting.cast_spell import range_of
from tracker.rules.casting.delivery import reach
from tracker.rules.casting.zone_light import Radiates, Shines
from tracker.rules.casting.zone_steps import Zone
from tracker.rules.casting.zones import end_zone
from tracker.rules.features import Has
from tracker.rules.space.ground import ground, near
from tracker.rules.space.light import GLIMMERS
from tracker.rules.space.perception import SENSES, Hiding, Look, Sense, of_viewed
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import All, Choice
from tracker.srd.natures import sightless

Entry("light", Shines(bright=20), or_target=True)
Entry("continual flame", Shines(bright=20), or_target=True)
Entry("daylight", Shines(bright=60, daylight=True), or_target=True)
Entry("darkness", Radiates(hides="darkness"), or_target=True)
Entry("deeper darkness", Radiates(hides="darkness"), or_target=True)


def _wink_out(impact: Impact, area: SpellArea) -> None:
    caster, limit = impact.caster, range_of(impact.origin)
    if not (caster and caster.creature.at and limit and area.centre):
        return
    if feet_between(caster.space, Space(*area.centre)) > limit.feet:
        end_zone(impact.fight, area)


Entry(
    "dancing lights",
    Shines(bright=20, follows=False, moves=100, steering=Cost.FREE, acts=_wink_out),
    left="The lights shine from one point. Spread them by up to 10 ft with torches, if it matters.",
)

OUTLINE = Lasting("faerie fire", flags=(GLIMMERS,))


@OUTLINE.on(SENSES, of_viewed)
def _outlined(has: Has, fight: Fight, look: Look) -> Iterator[Sense]:
    yield Sense(has.title, (Hiding.DARKNESS, Hiding.INVISIBILITY, Hiding.ILLUSION))


Entry("faerie fire", OUTLINE)

_FLASH = 120


class _Fireworks(All):
    """It meets everybody who can see the fire, and not those in the spell's area."""

    def reaches(self, impact: Impact) -> bool:
        return False

    def once(self, impact: Impact) -> None:
        fight = impact.fight
        fire = Space(*(impact.centre or (0, 0)))
        seeing = [
            it.id
            for it in near(fight, fire, _FLASH // 5)
            if feet_between(fire, it.space) <= _FLASH
            and it.id != impact.roller
            and not sightless(impact, it)
            and ground(fight).line_of_sight(fire, it.space)
        ]
        # Spell resistance counts against the flash, though not against the smoke.
        origin = replace(impact.origin, spell=replace(impact.origin.spell, resistance="yes"))
        reach(Impact(fight, origin), self.steps[0], seeing)


_CHOKING = Save(
    Lasting("choking smoke", "-4 Str, -4 Dex", lingers="1d4+1 rounds"), save="Fortitude negates"
)
Entry(
    "pyrotechnics",
    Choice(
        {
            "fireworks": _Fireworks(Save(Gives("blinded", "1d4+1 rounds"), save="Will negates")),
            "smoke": Zone(appears=_CHOKING, enters=_CHOKING, hides="fog", lasts="1 round/level"),
        }
    ),
    left="Put out the fire that it uses. The caster is taken to look away from the fireworks.",
)

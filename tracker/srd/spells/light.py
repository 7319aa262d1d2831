"""Spells of light and darkness."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.grid.squares import Space, Square, feet_between
from tracker.model.record import Id
from tracker.model.zone import SpellArea
from tracker.rules.casting.cast_spell import range_of
from tracker.rules.casting.delivery import reach
from tracker.rules.casting.templates import within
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
from tracker.rules.vocabulary.steps import All, Choice, If
from tracker.rules.vocabulary.who import of_kind
from tracker.rules.vocabulary.wounds import Harm
from tracker.srd.flames import PutOut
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


_Dancing = partial(Shines, follows=False, moves=100, steering=Cost.FREE, acts=_wink_out)
_SPREAD = ((-2, 0), (2, 0), (0, -2), (0, 2))
Entry(
    "dancing lights",
    Choice(
        {
            "torches together": _Dancing(bright=20),
            "torches spread": _Dancing(name="spread lights", bright=20, lamps=_SPREAD),
            "wisps or a figure": _Dancing(name="faint lights", bright=0),
        }
    ),
)

OUTLINE = Lasting("faerie fire", flags=(GLIMMERS,))


@OUTLINE.on(SENSES, of_viewed)
def _outlined(has: Has, fight: Fight, look: Look) -> Iterator[Sense]:
    yield Sense(has.title, (Hiding.DARKNESS, Hiding.INVISIBILITY, Hiding.ILLUSION))


Entry("faerie fire", OUTLINE)

_FLASH = 120


class _Fireworks(All):
    """It meets everybody who can see the fire, and not those in the spell's area.

    Its caster knows when to look away.
    """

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


class _UsesAFire(All):
    """The flame at its point of origin goes out, or a creature of fire there is hurt."""

    def reaches(self, impact: Impact) -> bool:
        return False

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        """Only the source of the fire meets it."""

    def once(self, impact: Impact) -> None:
        fight, square = impact.fight, impact.centre or Square(0, 0)
        source, douse = Impact(fight, impact.origin, squares=frozenset([square])), PutOut(100)
        douse.once(source)
        for it in within(fight, [square]):
            step = If(of_kind("fire"), Harm("1/level"), otherwise=douse)
            step.apply(source, [it.id])


_CHOKING = Save(
    Lasting("choking smoke", "-4 Str, -4 Dex", lingers="1d4+1 rounds"), save="Fortitude negates"
)
Entry(
    "pyrotechnics",
    _UsesAFire(),
    Choice(
        {
            "fireworks": _Fireworks(Save(Gives("blinded", "1d4+1 rounds"), save="Will negates")),
            "smoke": Zone(appears=_CHOKING, enters=_CHOKING, hides="fog", lasts="1 round/level"),
        }
    ),
)

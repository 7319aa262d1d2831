"""Glyphs, symbols and other spells that wait to be set off."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from msgspec import structs

from tracker.grid.squares import Space, Square
from tracker.model.battlefield import Trap
from tracker.model.record import Id
from tracker.model.spell import Aim, Origin
from tracker.model.zone import SpellArea
from tracker.rules.casting.cast_spell import template_of
from tracker.rules.casting.control import CHARMED
from tracker.rules.casting.delivery import reach
from tracker.rules.casting.resolution import resolve
from tracker.rules.casting.targets import needs
from tracker.rules.casting.templates import feet_to_corner
from tracker.rules.casting.zone_steps import amend, area_of
from tracker.rules.casting.zone_traps import Glyph
from tracker.rules.casting.zones import end_zone, occupants, strike
from tracker.rules.creature.effects import after_rounds
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.sides import allied
from tracker.rules.harm.damage import ENERGIES
from tracker.rules.harm.objects import Sturdy
from tracker.rules.movement.traps import spring
from tracker.rules.space.ground import ground, near
from tracker.rules.vocabulary.duplicates import duplicate, spells_where
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.figures import level_for, traits_of
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Escape, Gives, Lasting
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import Choice, Do, Forecast, If, Step
from tracker.rules.vocabulary.wounds import Harm, Kill, Weaken
from tracker.srd.spells.mind import INSANE
from tracker.srd.spells.snares import tied_with

_GoesOff = Callable[[Impact, SpellArea, Sequence[Id]], None]
_TEN_MINUTES = 100


def _around(impact: Impact, space: Space, squares: int) -> list[Id]:
    land, close = ground(impact.fight), near(impact.fight, space, squares)
    return [it.id for it in close if land.line_of_effect(space, it.space)]


def _on_intruders(step: Step) -> _GoesOff:
    return lambda impact, area, ids: reach(replace(impact, zone=""), step, list(ids))


def _aim_at(impact: Impact, stored: Origin, intruder: Profile) -> Aim:
    """A wall rises on the intruder's squares, and runs on for 10 feet to either side."""
    x, y, side = intruder.space
    if needs(stored) == "wall":
        # A wall's squares lie on the far side of its line from its caster.
        left, top = impact.present.space.centre if impact.present else (x, y - 1)
        if y < top < y + side:
            line = x + side * (left > x)
            return Aim(origin=Square(line, max(0, y - 2)), point=(line, y + side + 2))
        line = y + side * (top > y)
        return Aim(origin=Square(max(0, x - 2), line), point=(x + side + 2, line))
    return Aim(point=(x, y)) if template_of(stored) else Aim(targets=(intruder.id,))


def _glyph(name: str, most_dice: int, highest: int) -> None:
    blast = Save(Harm(f"1d8/2 levels (max {most_dice}d8) {{choice}}"), save="Reflex half")

    def go_off(impact: Impact, area: SpellArea, ids: Sequence[Id]) -> None:
        fight, origin = impact.fight, impact.origin
        space = profile(fight, ids[0]).space if ids else Space(*area.squares[0])
        if origin.choice in ("", *ENERGIES):
            spell = structs.replace(origin.spell, resistance="yes")
            chosen = structs.replace(origin, spell=spell, choice=origin.choice or "fire")
            reach(replace(impact, origin=chosen), blast, _around(impact, space, 1))
        elif ids:
            stored = duplicate(origin, own_level=True)
            resolve(fight, stored, _aim_at(impact, stored, profile(fight, ids[0])))

    harmful = spells_where(
        lambda spell: (
            "clr" in spell.level.lower().replace("cleric", "clr")
            and (level_for(spell, "cleric") or 0) <= highest
            and bool(traits_of(spell).throw or spell.damage)
            and not traits_of(spell).harmless
            and "glyph" not in spell.name
            and "symbol" not in spell.name
        )
    )
    glyph = Glyph(goes_off=go_off, dice=True, look="ward")
    glyph.pointing = "square"
    Entry(
        name,
        Choice(dict.fromkeys(("fire", *ENERGIES, *harmful), glyph)),
        left="It spares its caster’s side. Any other condition or password, and a stored summons.",
    )


_glyph("glyph of warding", 5, 3)
_glyph("greater glyph of warding", 10, 6)


def _on_a_square(go_off: _GoesOff, dc: int = 0, *, dice: bool = True) -> Glyph:
    glyph = Glyph(goes_off=go_off, dc=dc, dice=dice, look="ward")
    glyph.pointing = "square"
    return glyph


_RUNES = Harm("6d6 force")


def _detonate(impact: Impact, area: SpellArea, ids: Sequence[Id]) -> None:
    """Those close enough to read them have no save."""
    page = Space(*area.squares[0])
    close = _around(impact, page, 1)
    step = If(lambda _, it: it.id in close, _RUNES, otherwise=Save(_RUNES, save="Reflex half"))
    reach(impact, step, _around(impact, page, 2))


def _flare_up(impact: Impact, area: SpellArea, ids: Sequence[Id]) -> None:
    flames = Save(Harm("1d4 + 1/level (max 20) fire"))
    reach(impact, flames, _around(impact, Space(*area.squares[0]), 1))


def _botch(impact: Impact, area: SpellArea, other: Impact) -> None:
    """They are still there, so the attempt on them has failed."""
    trap = impact.fight.get(Trap, area.trap)
    if trap and other.origin.spell.name.endswith("dispel magic"):
        spring(impact.fight, trap, [])


_WRITTEN = _on_a_square(_detonate)
_WRITTEN.met_by = _botch
Entry("explosive runes", _WRITTEN)
Entry("fire trap", _on_a_square(_flare_up))
_IN_AMBER = Gives("helpless, stable", "1d4 + 1/level days", name="held in amber")
Entry("sepia snake sigil", _on_a_square(_on_intruders(Save(_IN_AMBER)), dice=False))
_SNARED = tied_with(
    Sturdy(5, ac=7), Lasting("snare", "entangled, immobile", escape=Escape(strength=23, artist=23))
)
_CATCH = Choice({"on the ground": _SNARED, "from a tree": (Harm("1d6"), _SNARED)})
_SNARE = _on_a_square(_on_intruders(_CATCH), dc=23)
Entry("snare", Choice(dict.fromkeys(_CATCH.options, _SNARE)))


class _Pooled(Step):
    """It takes the nearest first, and is spent once it has overcome 150 hit points."""

    MOST = 150

    def __init__(self, step: Step) -> None:
        self.step = Save(Do(self._spend, Forecast()), step)

    @staticmethod
    def _spend(impact: Impact, it: Profile) -> None:
        if area := area_of(impact):
            amend(impact.fight, area, count=area.count + max(0, it.creature.hp))

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        fight, area, chosen = impact.fight, area_of(impact), []
        if not (area and (centre := area.centre)):
            return
        left = self.MOST - area.count
        creatures = (profile(fight, id) for id in ids)
        for it in sorted(creatures, key=lambda it: feet_to_corner(it.space, centre)):
            if it.creature.hp <= left:
                chosen.append(it.id)
                left -= max(0, it.creature.hp)
        self.step.apply(impact, chosen)
        if (area := area_of(impact)) and area.count >= self.MOST:
            end_zone(fight, area)

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        return self.step.forecast(impact, it)

    def parts(self, origin: Origin | None) -> list[Step]:
        return [self.step]


def _attuned(impact: Impact, it: Profile) -> bool:
    caster = impact.caster
    return bool(caster and allied(impact.fight, caster.creature, it.creature))


def _symbol(name: str, step: Step) -> None:
    def awaken(impact: Impact, area: SpellArea, ids: Sequence[Id]) -> None:
        fight = impact.fight
        inside = occupants(fight, area)
        ends = after_rounds(fight, _TEN_MINUTES * impact.origin.caster_level)
        area = amend(fight, area, ends=ends, entered=tuple(it.id for it in inside))
        strike(fight, area, step, [it for it in inside if not _attuned(impact, it)])

    rune = Glyph(
        goes_off=awaken,
        stays=True,
        enters=step,
        by_sight=lambda origin: origin.choice != "touched",
        look="ward",
    )
    choices = Choice({"seen": rune, "touched": rune})
    Entry(f"symbol of {name}", choices, unaffected={"it is attuned": _attuned})


_symbol("death", _Pooled(Kill()))
_symbol("fear", _Pooled(Gives("panicked", "1 round/level")))
_symbol("insanity", Save(INSANE))
_symbol("pain", Save(Lasting("symbol of pain", "-4 attack and checks", lingers="1 hour")))
_symbol("persuasion", Save(Gives("", "1 hour/level", flags=CHARMED)))
_symbol("sleep", Save(Gives("unconscious", "3d6 x 10 minutes")))
_symbol("stunning", _Pooled(Gives("stunned", "1d6 rounds")))
_symbol("weakness", Save(Weaken("str", "3d6")))

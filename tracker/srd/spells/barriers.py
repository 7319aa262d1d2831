"""Shells that keep creatures off, and ground that is sealed, blessed or cursed."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.grid.squares import Space, feet_between
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect
from tracker.model.zone import SpellArea
from tracker.rules.attacks.attack import Attack
from tracker.rules.casting.summoning import HALLOWED, UNHALLOWED
from tracker.rules.casting.templates import SIDES
from tracker.rules.casting.zone_ground import LET_IN, has_passed
from tracker.rules.casting.zone_steps import (
    ANCHORED,
    Aura,
    Happening,
    Shelter,
    Zone,
    amend,
    area_of,
)
from tracker.rules.casting.zones import end_zone, is_barred, strike
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.features import Has
from tracker.rules.movement.routes import Footing
from tracker.rules.space.perception import SENSES, Hiding, Look, Sense, of_viewed
from tracker.rules.space.threat import distance
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, Cases, Choice, Do, Forecast, If
from tracker.rules.vocabulary.who import Test, of_kind, type_of
from tracker.rules.vocabulary.wounds import Harm

_PASS = ("construct", "elemental", "outsider", "undead")
Entry(
    "antilife shell",
    Zone(follows=True, bars=lambda _, it: type_of(it) not in _PASS, unseen=True, look="ward"),
)


def _against_plants(impact: Impact, attack: Attack) -> Shelter:
    area, it = area_of(impact), profile(impact.fight, attack.attacker)
    return Shelter("a barrier holds it off" if area and is_barred(impact.fight, area, it) else "")


Entry(
    "antiplant shell",
    Zone(follows=True, bars=of_kind("plant"), across=_against_plants, unseen=True, look="ward"),
)
Entry(
    "repel vermin",
    Zone(
        follows=True,
        bars=of_kind("vermin"),
        gets_past=If(
            lambda impact, it: 3 * it.hit_dice >= impact.origin.caster_level,
            Save(made=(LET_IN, Harm("2d6")), save="Will negates"),
        ),
        unseen=True,
        look="ward",
    ),
)


def _repel(impact: Impact, it: Profile) -> None:
    if area := area_of(impact):
        amend(impact.fight, area, repelled=(*area.repelled, it.id))


def _undecided(impact: Impact, it: Profile) -> bool:
    area = area_of(impact)
    return area is not None and it.id not in (*area.passed, *area.repelled, area.around)


def _no_nearer(impact: Impact, area: SpellArea, it: Profile) -> Footing:
    caster = impact.caster
    if it.id not in area.repelled or not (caster and caster.creature.at):
        return Footing()
    feet = distance(caster, it)
    return Footing(barred=[s for s in area.squares if feet_between(caster.space, Space(*s)) < feet])


def _halt(impact: Impact, it: Profile) -> bool:
    """One that has just been repelled goes no further."""
    area = area_of(impact)
    if not (area and _undecided(impact, it)):
        return False
    strike(impact.fight, area, _REPELLING, [it])
    if _undecided(impact, it):  # Its spell resistance has held.
        LET_IN.apply(impact, [it.id])
    return not has_passed(impact, it)


_REPELLING = If(_undecided, Save(Do(_repel, HARMS), made=LET_IN))
Entry(
    "repulsion",
    Zone(
        follows=True,
        appears=_REPELLING,
        each_turn=_REPELLING,
        each_step=_halt,
        footing=_no_nearer,
        unseen=True,
        look="ward",
    ),
)


def _unless_resistant(impact: Impact, it: Profile, effect: Effect) -> Effect:
    return replace(effect, flags=()) if it.spell_resistance else effect


_LOCKED = If(lambda _, it: it.spell_resistance, Gives(flags=(ANCHORED,)))
Entry(
    "dimensional lock",
    Zone(
        inside=Gives(flags=(ANCHORED,), shape=_unless_resistant),
        appears=_LOCKED,
        enters=_LOCKED,
        seals="travel",
        look="ward",
    ),
)


def _differs_in(axes: int) -> Test:
    def leanings(it: Profile) -> str:
        return it.alignment.replace("N", "NN") if it.alignment == "N" else it.alignment

    def test(impact: Impact, it: Profile) -> bool:
        caster = impact.caster
        if not caster or (impact.origin.choice == "password" and not impact.is_foe(it)):
            return False
        return sum(a != b for a, b in zip(leanings(it), leanings(caster), strict=True)) == axes

    return test


_FORBIDDEN = Zone(
    inside=Gives(flags=(ANCHORED,)),
    enters=Cases(
        (_differs_in(2), Save(Harm("12d6"), save="Will half")),
        (_differs_in(1), Save(Harm("6d6"), save="Will half")),
    ),
    seals="summoning",
    unseen=True,
    look="ward",
)
Entry(
    "forbiddance",
    Choice(dict.fromkeys((*SIDES, "password"), _FORBIDDEN)),
    left="A dispeller of a lower level than its caster’s cannot end it, and it stops at the "
    "edge of an older one.",
)


def _cancel(name: str) -> Happening:
    """Where it meets the spell that it opposes, neither is left."""

    def cancel(impact: Impact, area: SpellArea) -> None:
        fight, squares = impact.fight, set(area.squares)
        for other in fight.all(SpellArea):
            if other.origin.spell.name == name and squares.intersection(other.squares):
                end_zone(fight, other)
                end_zone(fight, area)

    return cancel


def _holy_ground(sign: int, kind: str, opposite: str, look: str, flag: str) -> Choice:
    """`sign` is that of what undead get. With an altar, every figure is doubled."""

    def strength(impact: Impact) -> int:
        return sign * (2 if impact.origin.choice == "altar" else 1)

    def terms(impact: Impact, it: Profile) -> str:
        bonus = f"{strength(impact):+} {'profane' * (sign > 0)}"
        return f"{bonus} attack and damage and saves" if it.type == "undead" else ""

    def turning(impact: Impact, it: Profile, effect: Effect) -> Effect:
        check = Modifier(-3 * strength(impact), type=kind, stat="turning")
        return replace(effect, modifiers=(*effect.modifiers, check))

    inside = Gives(terms, shape=turning)
    zone = Zone(name=flag, inside=inside, begins=_cancel(opposite), look=look)
    return Choice({"plain": zone, "altar": zone})


Entry("consecrate", _holy_ground(-1, "sacred", "desecrate", "light", HALLOWED))
Entry("desecrate", _holy_ground(1, "profane", "consecrate", "darkness", UNHALLOWED))

PURGED = Lasting("invisibility purge")


@PURGED.on(SENSES, of_viewed)
def _show(has: Has, fight: Fight, look: Look) -> Iterator[Sense]:
    yield Sense("invisibility purge", (Hiding.INVISIBILITY,))


def _unmask(impact: Impact, it: Profile) -> None:
    """A foe that was kept from the players for being invisible is shown to them."""
    if it.is_("invisible") and it.creature.hidden:
        impact.fight.log("{} is laid bare.", impact.fight.update(it.id, hidden=False))


_UNMASK = Do(_unmask, Forecast())
Entry(
    "invisibility purge",
    Aura("5/level", inside=PURGED, appears=_UNMASK, enters=_UNMASK, each_turn=_UNMASK, look="ward"),
)

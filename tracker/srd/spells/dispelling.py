"""Spells that end other spells, curses and bonds."""

from dataclasses import replace

from tracker.model.effect import Effect
from tracker.model.spell import Origin
from tracker.model.zone import SpellArea
from tracker.rules.casting.dispelling import (
    Dispel,
    Lasts,
    is_curse,
    is_dispellable,
    magic_items,
    make_dormant,
    spells_upon,
    undo,
)
from tracker.rules.casting.zones import end_origin, zone_of
from tracker.rules.creature.checks import percentile
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import relieve
from tracker.rules.creature.profile import Profile
from tracker.rules.harm.saves import resists
from tracker.rules.vocabulary.entries import Entry, spell_key
from tracker.rules.vocabulary.figures import traits_of
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import UNDISPELLABLE
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, HELPS, Do, If
from tracker.rules.vocabulary.who import all_of, none_of, of_kind, the_caster
from tracker.rules.vocabulary.wounds import Harm, hazard_of
from tracker.srd.flames import PutOut
from tracker.srd.special_attacks.grapple.holds import GRAPPLE, step_clear

_ONE = "one spell or item"


def _is_magic_or_a_curse(record: Lasts) -> bool:
    return is_dispellable(record) or is_curse(record)


def _is_an_affliction(record: Lasts) -> bool:
    """A harmful enchantment or transmutation, a curse or petrification, even one over at once."""
    if not isinstance(record, Effect) or record.zone:
        return False
    if "petrified" in record.conditions or not record.origin:
        return "petrified" in record.conditions or is_curse(record)
    traits = traits_of(record.origin.spell)
    if UNDISPELLABLE in record.flags and record.origin.level > 5:
        return False
    changed = traits.school in ("enchantment", "transmutation") and not traits.harmless
    return changed or is_curse(record)


def _is_fire(record: Lasts) -> bool:
    if not (record.origin and is_dispellable(record)):
        return False
    return "fire" in traits_of(record.origin.spell).words or record.origin.choice == "warm"


Entry("dispel magic", Dispel(10), or_target=True, asks=_ONE)
Entry("greater dispel magic", Dispel(20, _is_magic_or_a_curse), or_target=True, asks=_ONE)
Entry("break enchantment", Dispel(15, _is_an_affliction))


class _Uncurse(Dispel):
    def overcomes(self, impact: Impact, spell: Origin, *, seen: bool) -> bool:
        """A mark of justice gives way only to a caster as strong as its own."""
        marked = spell_key(spell.spell.name) == "mark of justice"
        return not marked or impact.origin.caster_level >= spell.caster_level


Entry("remove curse", Save(_Uncurse(None, is_curse)))


def _douse_a_weapon(impact: Impact, it: Profile) -> None:
    fiery = (name for name in magic_items(it) if "flam" in name or "fire" in name)
    if (item := next(fiery, "")) and not _item_saves(impact, it):
        make_dormant(impact, it.id, item, impact.lasting("1d4 hours", item))


def _item_saves(impact: Impact, it: Profile) -> bool:
    return resists(impact.fight, it.id, replace(hazard_of(impact), save="will", objects=True))


Entry(
    "quench",
    If(
        lambda impact, _: impact.area,
        If(all_of(of_kind("elemental"), of_kind("fire")), Harm()),
        PutOut(lanterns=100),
        Dispel(15, _is_fire, every=True),
        otherwise=Do(_douse_a_weapon, HARMS),
    ),
    or_target=True,
)


def _disjoin_items(impact: Impact, it: Profile) -> None:
    for item in magic_items(it):
        if impact.fight.exists(it.id) and not _item_saves(impact, it):
            make_dormant(impact, it.id, item, None)


class _Disjoin(Dispel):
    """An antimagic field gives way only by chance, and until then shelters those inside."""

    def once(self, impact: Impact) -> None:
        fight = impact.fight
        for area in fight.all(SpellArea):
            name = spell_key(area.origin.spell.name)
            if impact.squares.isdisjoint(area.squares):
                continue
            if name == "antimagic field":
                luck = percentile(fight, impact.roller, "chance against antimagic")
                if luck <= impact.origin.caster_level:
                    end_origin(fight, area.origin.id)
            elif not zone_of(area).dispellable and area.around != impact.roller:
                end_origin(fight, area.origin.id)
        fight.settle()
        super().once(impact)


Entry(
    "mage's disjunction",
    If(none_of(the_caster), _Disjoin(None, every=True), Do(_disjoin_items, HARMS)),
    left="Artifacts, magic armor, items that a sheet does not list, and an item whose own Will "
    "save is better than its bearer’s.",
)

_BONDS = ("paralyzed", "petrified", "entangled", "stunned")
_BINDING = ("binding", "imprisonment", "maze", "sleep", "deep slumber", "slow", "temporal stasis")


def _restricts(record: Lasts) -> bool:
    if record.origin and spell_key(record.origin.spell.name) in _BINDING:
        return True
    if not (isinstance(record, Effect) and record.origin):
        return False
    stuck = Flag.IMMOBILE in record.flags or Flag.HALF_SPEED in record.flags
    traits = traits_of(record.origin.spell)
    return (stuck and not traits.harmless) or "sleep" in traits.words


def _set_free(impact: Impact, it: Profile) -> None:
    fight = impact.fight
    for _, records in spells_upon(fight, it.id, _restricts):
        undo(fight, records)
    for condition in _BONDS:
        relieve(fight, it.id, condition)
    if links := GRAPPLE.links(fight, it.id):
        for link in links:
            fight.remove(link.id)
        step_clear(fight, it.id)
    fight.log("{} is set free.", it.creature)


Entry(
    "freedom",
    Save(Do(_set_free, HELPS)),
    left="One who is off the map, in a maze or entombed: place it again yourself.",
)

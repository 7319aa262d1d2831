"""Shield guardians and homunculi, which are bound to a master."""

from collections.abc import Iterator
from functools import cache, partial

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.grid.squares import FEET_PER_SQUARE
from tracker.model.breakdown import Modifier
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.spell import Recipe
from tracker.rules.attacks.attack import Attack, of_target
from tracker.rules.attacks.bonuses import MODIFIERS
from tracker.rules.attacks.does import Does
from tracker.rules.attacks.riders import rolled
from tracker.rules.casting.cast_spell import origin_of
from tracker.rules.casting.repertoire import Draw, draw, spell_named
from tracker.rules.casting.stored_spells import SPELL_LIKE, STORED, Stored
from tracker.rules.casting.usables import Usable, Use
from tracker.rules.creature.ability_figures import figures_of
from tracker.rules.creature.effects import add_effect, end_effect, end_openly
from tracker.rules.creature.holders import holders
from tracker.rules.creature.profile import Profile, mine, own, profile
from tracker.rules.features import Has
from tracker.rules.harm.damage import DIED, INCOMING, Blow, Damage, Defence, deal, kill
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.duplicates import spells_where
from tracker.rules.vocabulary.entries import spell_key
from tracker.rules.vocabulary.figures import levels
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Lasting, impact_of
from tracker.srd.abilities.kit.declaring import ability, power

GUARD = ability(
    "Guard", "Attacks on the master that it is told to guard are at −2 while it is adjacent."
)
SHIELD_OTHER = ability("Shield other", "Takes half of its master’s damage, within 100 feet.")


def _guardian(impact: Impact, feet: int, it: Profile) -> Profile | None:
    guardian = impact.caster
    able = guardian and guardian.creature.at and not guardian.unable
    return guardian if guardian and able and distance(guardian, it) <= feet else None


GUARDED = Lasting("guarded")
SHIELDED = Lasting("shielded by its guardian")
power(GUARD, Cost.FREE)(lambda has, it: Usable(Does(GUARDED), aimed="creature"))
power(SHIELD_OTHER, Cost.FREE)(lambda has, it: Usable(Does(SHIELDED), aimed="creature", feet=100))


@GUARDED.on(MODIFIERS, of_target)
def _blocked(has: Has, fight: Fight, attack: Attack) -> Iterator[Modifier]:
    master = profile(fight, attack.target)
    if has.effect and _guardian(impact_of(fight, has.effect), FEET_PER_SQUARE, master):
        yield Modifier(-2, "its guardian", stat="attack")


@SHIELDED.on(INCOMING, own, Defence.SHARING)
def _borne_by_two(has: Has, fight: Fight, id: Id, blow: Blow) -> None:
    guardian = has.effect and _guardian(impact_of(fight, has.effect), 100, profile(fight, id))
    if guardian and guardian.id != id:
        whole = sum(part.amount for part in blow.parts)
        blow.scale(0.5, "its guardian takes half", bool)
        if rest := whole - sum(part.amount for part in blow.parts):
            deal(fight, guardian.id, [Damage(rest)])


BOND = ability(
    "Bound to its master",
    "Once its master is named, its destruction deals this damage to them, and it dies with them.",
    "harm",
)
MASTER = Lasting("master of a homunculus")
power(BOND, Cost.FREE)(lambda has, it: Usable(Does(MASTER), name="name master", aimed="creature"))


@BOND.on(DIED, own)
def _pang(has: Has, fight: Fight, id: Id) -> None:
    for master, bond in holders(fight, MASTER.feature):
        if bond.effect and bond.effect.source == id and not master.dead:
            end_openly(fight, bond.effect)
            for hurt in figures_of(has).harm:
                deal(fight, master.id, [Damage(rolled(fight, "", has.key, hurt.dice))])


@MASTER.on(DIED, own)
def _melt_away(has: Has, fight: Fight, id: Id) -> None:
    servant = has.effect.source if has.effect else ""
    if fight.exists(servant) and not profile(fight, servant).dead:
        kill(fight, servant)


SPELL_STORING = ability(
    "Spell storing",
    "`store a spell` takes one of up to 4th level from a caster. It casts that once, when told to.",
)
HOLDING = Lasting("holding a spell")
_HIGHEST_STORED = 4


@cache
def _storable() -> tuple[str, ...]:
    lowest = spells_where(lambda spell: min(levels(spell).values(), default=10) <= _HIGHEST_STORED)
    return tuple(lowest)


@power(SPELL_STORING, Cost.FREE)
def _store_a_spell(has: Has, it: Profile) -> Iterator[Usable]:
    def drawn(fight: Fight, use: Use) -> Draw:
        spell = spell_named(fight, spell_key(use.choice))
        assert spell
        return draw(fight, profile(fight, use.targets[0]), Recipe(spell))

    def store(fight: Fight, use: Use) -> None:
        cast = drawn(fight, use)
        origin = origin_of(fight, profile(fight, use.targets[0]), cast.recipe)
        cast.spend(fight)
        name, features = f"holding {use.choice}", HOLDING.features()
        held = Effect(on=it.id, name=name, features=features, secret=True)
        add_effect(fight, replace(held, note=use.choice, amount=origin.caster_level))

    if not HOLDING.effects_on(it):
        yield Usable(
            store,
            name="store a spell",
            aimed="creature",
            choices=_storable(),
            hindrances=lambda fight, use: filter(None, [drawn(fight, use).lack]),
        )


@HOLDING.on(STORED, mine)
def _stored_spell(has: Has, it: Profile) -> Iterator[Stored]:
    if held := has.effect:
        release = partial(end_effect, effect=held)
        yield Stored(
            held.note, SPELL_LIKE, SPELL_LIKE, caster_level=held.amount, left=1, spend=release
        )

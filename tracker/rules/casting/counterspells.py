"""Counterspells: a readied action that spoils another's spell as it is cast."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.engine.reaction import Reaction
from tracker.engine.rolling import Ask
from tracker.engine.wording import private
from tracker.index import Registry
from tracker.model.breakdown import Modifier
from tracker.model.ongoing import Offer
from tracker.model.spell import Casting, Origin, Recipe
from tracker.rules.casting.cast_spell import casting_time, origin_of, range_of, template_of
from tracker.rules.casting.components import impediments
from tracker.rules.casting.concentration import lose, miscast, origin_of_casting, under_way
from tracker.rules.casting.held_charges import let_charge_go
from tracker.rules.casting.repertoire import Draw, Repertoire
from tracker.rules.casting.slots import casts_anything, spells_here
from tracker.rules.creature.checks import chance_to_meet, log_outcome, meets, skill_check
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.stacking import difficulty, stack
from tracker.rules.movement.readied_action import Triggered, spring, woken
from tracker.rules.space.ground import ground
from tracker.rules.space.threat import distance
from tracker.rules.vocabulary.entries import spell_key
from tracker.rules.vocabulary.figures import traits_of
from tracker.rules.vocabulary.times import read_casting_time

COUNTERS_BY_SCHOOL = "counters by school"
"""The flag of a caster that can counter with a higher spell of the same school."""
COUNTERS: Registry[set[str]] = Registry("counter")
"""For a spell, the others that it counters."""
DISPELS: Registry[int] = Registry("dispel")
"""The spells that counter any other with a dispel check, and the most that each adds to it."""
_OPPOSED_KINDS = ({"light", "darkness"},)


def _reaches(fight: Fight, it: Profile, origin: Origin, foe: Profile) -> bool:
    reach, template = range_of(origin), template_of(origin)
    feet = it.reach if reach and reach.kind == "touch" else reach.feet if reach else 0
    feet = max(feet, template.feet if template and not feet else 0, 5)
    return distance(it, foe) <= feet and ground(fight).line_of_effect(it.space, foe.space)


def _ready_spells(fight: Fight, it: Profile) -> Iterator[Draw]:
    """What it could cast as a readied action. A spell-like ability counters nothing."""
    for each in Repertoire(fight, it).left(spells_here(fight)) if casts_anything(it) else ():
        recipe = each.recipe
        usable = recipe.way in ("spell", "scroll", "trigger") and _is_quick(recipe)
        if usable and not any(impediments(it, Casting(id="", of=it.id, recipe=recipe))):
            yield each


def _is_quick(recipe: Recipe) -> bool:
    return bool(read_casting_time(recipe.spell.time)) and not casting_time(recipe).rounds


def _is_match(it: Profile, own: Origin, other: Origin) -> bool:
    key, wanted = spell_key(own.spell.name), spell_key(other.spell.name)
    mine, theirs = traits_of(own.spell), traits_of(other.spell)
    opposed = any({a, b} in _OPPOSED_KINDS for a in mine.words for b in theirs.words)
    schooled = COUNTERS_BY_SCHOOL in it.flags and mine.school and mine.school == theirs.school
    return (
        key == wanted
        or wanted in COUNTERS.get(key, ())
        or (opposed and own.level >= other.level)
        or bool(schooled and own.level > other.level)
    )


def _counterers(fight: Fight, event: Triggered) -> Iterator[tuple[Profile, Profile]]:
    casting = under_way(fight, event.by) if event.trigger == "casts" else None
    if casting and casting.recipe.way in ("spell", "scroll"):
        yield from woken(fight, event)


def _spend(fight: Fight, it: Profile, drawn: Draw) -> bool:
    """Take the readied action. False if its own armor or deafness spoils the counterspell."""
    spring(fight, it)
    drawn.spend(fight)
    let_charge_go(fight, it.id)
    name = private(it.creature, drawn.recipe.spell.name, "a spell")
    fight.log("{} casts {} as a counterspell.", it.creature, name)
    if how := miscast(fight, Casting(id="", of=it.id, recipe=drawn.recipe)):
        fight.log("{} {} {}.", it.creature, how, name)
    return not how


class Counterspell(Reaction[Triggered]):
    """You readied against a foe's casting: identify the spell, and cancel it with its like.

    That takes a Spellcraft check, DC 15 + the spell's level. If you fail it, or have no such spell
    in range, your action stays readied.
    """

    verb = "counterspell"
    title = "Counterspell"
    cost = "the readied action"
    effect = "cancel {target}’s spell"
    events = (Triggered,)
    rank = -3
    foes = "offer"

    def offers(self, fight: Fight, event: Triggered) -> Iterator[Offer]:
        """It is offered whatever the spell is, so that the offer does not betray that."""
        for it, foe in _counterers(fight, event):
            if any(_ready_spells(fight, it)):
                yield Offer(it.id, self.verb, foe.id)

    def take(self, fight: Fight, event: Triggered, offer: Offer) -> None:
        casting = under_way(fight, event.by)
        other = casting and origin_of_casting(fight, casting)
        if not other or not skill_check(
            fight, offer.actor, "spellcraft", difficulty(15, Modifier(other.level, "spell level"))
        ):
            return
        it, foe = profile(fight, offer.actor), profile(fight, event.by)
        fight.log("{} recognises {}.", it.creature, private(it.creature, other.spell.name, "it"))
        own = [(origin_of(fight, it, each.recipe), each) for each in _ready_spells(fight, it)]
        own.sort(key=lambda pair: (pair[0].level, len(pair[0].metamagic)))
        for origin, drawn in own:
            if _is_match(it, origin, other) and _reaches(fight, it, origin, foe):
                if _spend(fight, it, drawn) and (casting := under_way(fight, foe.id)):
                    lose(fight, casting, "is countered, and loses")
                return
        fight.log("{} has no spell in range that counters it.", it.creature)


def best_dispel(fight: Fight, it: Profile, foe: Profile) -> tuple[int, Draw] | None:
    """The highest bonus that it could counter a foe with, from the lowest spell that gives it."""
    found = []
    for each in _ready_spells(fight, it):
        if cap := DISPELS.get(spell_key(each.recipe.spell.name)):
            origin = origin_of(fight, it, each.recipe)
            if _reaches(fight, it, origin, foe):
                found.append((min(cap, origin.caster_level), -origin.level, each))
    best = max(found, key=lambda each: each[:2], default=None)
    return best and (best[0], best[2])


class CounterByDispelling(Reaction[Triggered]):
    """You readied against a foe's casting: counter it with a dispelling spell, whatever it is.

    The dispel check is against DC 11 + its caster level.
    """

    verb = "dispel"
    title = "Counter by dispelling"
    cost = "the readied action"
    effect = "dispel check against {target}"
    events = (Triggered,)
    rank = -3
    foes = "offer"

    def offers(self, fight: Fight, event: Triggered) -> Iterator[Offer]:
        for it, foe in _counterers(fight, event):
            if best_dispel(fight, it, foe):
                yield Offer(it.id, self.verb, foe.id)

    def take(self, fight: Fight, event: Triggered, offer: Offer) -> None:
        it, casting = profile(fight, offer.actor), under_way(fight, event.by)
        best = best_dispel(fight, it, profile(fight, event.by))
        if not (casting and best and _spend(fight, it, best[1])):
            return
        level = origin_of_casting(fight, casting).caster_level
        result = fight.roll(
            Ask(
                it.id,
                "dispel check",
                bonus=lambda: stack("Dispel check", [Modifier(best[0], "caster level")]),
                against=lambda: difficulty(11, Modifier(level, "its caster level")),
                chance=chance_to_meet,
            )
        )
        log_outcome(fight, result, meets(result))
        if meets(result) and (casting := under_way(fight, event.by)):
            lose(fight, casting, "is countered, and loses")

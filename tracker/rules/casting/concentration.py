"""A spell from its first word to its last: slots, Concentration, and the turns that it takes."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from tracker.engine.fight import SETTLE, Fight, Settling
from tracker.engine.hook import Hook, Phase, joined
from tracker.engine.wording import Secret, briefly, private
from tracker.errors import Refused
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.effect import Effect
from tracker.model.encounter import Clock
from tracker.model.history import Changes, Entry
from tracker.model.record import Id
from tracker.model.spell import Aim, Casting, Origin
from tracker.rules.attacks.opportunity import provoke
from tracker.rules.attacks.resolve import declare
from tracker.rules.casting.cast_spell import origin_of, title_of, true_level
from tracker.rules.casting.components import cannot_speak, has_component, spell_failure
from tracker.rules.casting.resolution import resolve
from tracker.rules.casting.targets import aim_objections, is_hostile, needs, reached
from tracker.rules.creature.checks import percentile, skill_check
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import EFFECT_ENDED, add_effect, effects_named
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.creature.status import ADORNMENTS, FACTS, STATUS, Adornment
from tracker.rules.harm.damage import DAMAGED, Hurting
from tracker.rules.movement.readied_action import interrupt
from tracker.rules.turns.economy import FORBIDS, Cost, Deed, pay, spend
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart

ABSORBED = "casting"
"""The effect on a creature whose turns go into a spell."""
KEEPS_CASTING = "keeps casting"
"""What such a turn has done."""
DEAF_FAILURE = 20
HARD_PRESSED = "concentration on the defensive"
"""The stat of a bonus on Concentration while casting defensively or in a grapple."""

COMPLETED: Hook[[Fight, Casting], None] = Hook()
"""The rounds of a long casting are over, and it is about to take effect."""
DISTRACTIONS: Hook[[Fight, Id], Iterable[Modifier]] = Hook()
"""What else calls for Concentration where a creature casts: each DC, before the spell's level."""
_EFFORTLESS = ("trigger", "potion", "item")
"""The ways of casting that take no concentration, but that a wound can still spoil a drink."""


_DOING = {"potion": "uses a potion", "scroll": "reads a scroll"}


def casting_id(creature: Id) -> Id:
    return f"{creature}.casting"


def casting_of(fight: Fight, id: Id) -> Casting | None:
    return fight.get(Casting, casting_id(id))


def under_way(fight: Fight, id: Id) -> Casting | None:
    casting = casting_of(fight, id)
    return casting if casting and casting.left else None


def named(fight: Fight, casting: Casting) -> Secret:
    """The spell's name, which players learn only of their own."""
    title, vague = title_of(casting.recipe), "a ritual" if casting.ritual else "a spell"
    title = f"a ritual of {title}" if casting.ritual else title
    return private(fight.creature(casting.of), title, vague)


def take_up(fight: Fight, casting: Casting) -> None:
    """Put a casting on the table, in place of any other."""
    if earlier := casting_of(fight, casting.of):
        lose(fight, earlier, "lets go of")
    fight.put(casting)
    if casting.rounds:
        flags = (Flag.NO_THREAT, Flag.NO_OPPORTUNITY_ATTACKS, Flag.HOLDS_TURN)
        add_effect(fight, Effect(on=casting.of, name=ABSORBED, flags=flags, quiet=True))


def _free_hands(fight: Fight, id: Id) -> None:
    for effect in effects_named(fight, id, ABSORBED):
        fight.remove(effect.id)


def lose(fight: Fight, casting: Casting, verb: str = "loses") -> None:
    """The slot and the gold stay spent, and there is no backlash."""
    fight.remove(casting.id)
    _free_hands(fight, casting.of)
    caster = fight.creature(casting.of)
    potion = private(caster, f"the {casting.recipe.source}", "a vial")
    what = potion if casting.recipe.way == "potion" else named(fight, casting)
    fight.log("{} {} {}.", caster, verb, what)


def concentration_dc(it: Profile, casting: Casting, base: int, cause: Modifier) -> Breakdown:
    level = max(true_level(it, casting.recipe), casting.recipe.heighten)
    return difficulty(base, cause, Modifier(level, "spell level"))


def _concentrate(
    fight: Fight, id: Id, base: int, cause: Modifier, *, trained: bool = False, hurt: bool = False
) -> None:
    """Keep the spell or lose it. `HARD_PRESSED` bonuses count where it is `trained`."""
    casting = under_way(fight, id)
    if not casting or (
        casting.recipe.way in _EFFORTLESS and not (hurt and casting.recipe.way == "potion")
    ):
        return
    it = profile(fight, id)
    dc = concentration_dc(it, casting, base, cause)
    feats = it.modifiers(HARD_PRESSED) if trained else []
    if not skill_check(fight, id, "concentration", dc, *feats) and under_way(fight, id):
        lose(fight, casting)


def _struggle(fight: Fight, id: Id) -> None:
    it = profile(fight, id)
    if it.is_("grappling"):
        _concentrate(fight, id, 10, Modifier(10, "grappling"), trained=True)
    if it.is_("entangled"):
        _concentrate(fight, id, 10, Modifier(5, "entangled"))
    for cause in sorted(joined(DISTRACTIONS(fight, id)), key=lambda each: each.source):
        _concentrate(fight, id, 0, cause)


def miscast(fight: Fight, casting: Casting) -> str:
    """Roll for deafness and for armor. How the spell is spoiled, if it is."""
    it = profile(fight, casting.of)
    spoken = has_component(casting, "v") and casting.recipe.way != "trigger"
    if it.is_("deafened") and spoken and percentile(fight, it.id, "spell failure") <= DEAF_FAILURE:
        return "is deaf, and miscasts"
    if (chance := spell_failure(it, casting)).total <= 0:
        return ""
    luck = percentile(fight, it.id, "arcane spell failure")
    text = "Arcane spell failure: {} against {}%."
    fight.log(text, luck, chance.total, secret=True, working=[chance])
    return "fumbles the gestures, and miscasts" * (luck <= chance.total)


def weather_the_start(fight: Fight, casting: Casting, *, defensively: bool, provokes: bool) -> bool:
    """Everything that can spoil a spell as it begins. True when it has come through."""
    id = casting.of
    interrupt(fight, id, "casts")
    if provokes and fight.one(Clock).started:
        if defensively and casting.recipe.way not in _EFFORTLESS:
            _concentrate(fight, id, 10, Modifier(5, "casting defensively"), trained=True)
        elif under_way(fight, id):
            doing = _DOING.get(casting.recipe.way, "casts a spell")
            provoke(fight, id, "begins a ritual" if casting.ritual else doing)
    _struggle(fight, id)
    if under_way(fight, id) and (how := miscast(fight, casting)):
        lose(fight, casting, how)
    fight.settle()
    return under_way(fight, id) == casting


def announce(fight: Fight, origin: Origin, aim: Aim) -> bool:
    """A hostile spell is an attack on all whom it includes. False when that stops the caster."""
    _, targets = reached(fight, origin, aim)
    ids = dict.fromkeys(it.id for it in targets)
    return not is_hostile(fight, origin, targets) or declare(fight, origin.caster, *ids)


def origin_of_casting(fight: Fight, casting: Casting) -> Origin:
    return origin_of(fight, profile(fight, casting.of), casting.recipe)


def unleash(fight: Fight, casting: Casting, aim: Aim) -> None:
    """A finished spell takes effect."""
    origin, caster = origin_of_casting(fight, casting), fight.creature(casting.of)
    title = private(caster, title_of(casting.recipe), "a spell")
    with fight.doing("{} unleashes {}", caster, title):
        if not announce(fight, origin, aim):
            lose(fight, casting)
            return
        fight.remove(casting.id)
        fight.log("{} unleashes {}.", caster, title)
        resolve(fight, origin, aim)


def count_down(fight: Fight, casting: Casting, rounds: int) -> None:
    casting = fight.put(replace(casting, left=max(0, casting.left - rounds)))
    if casting.left:
        return
    _free_hands(fight, casting.of)
    fight.log("{} completes {}.", fight.creature(casting.of), named(fight, casting))
    COMPLETED(fight, casting)
    origin = origin_of_casting(fight, casting)
    # An aim that no longer holds leaves the spell waiting for a new one.
    ready = False
    with suppress(Refused):
        given = casting.aim != Aim() or needs(origin) == "nothing"
        ready = given and not list(aim_objections(fight, origin, casting.aim))
    if ready and casting_of(fight, casting.of):
        unleash(fight, casting, casting.aim)


@TURN_BEGINS.during(TurnStart.CASTING)
def _keep_casting(fight: Fight, id: Id) -> None:
    if not (casting := under_way(fight, id)):
        return
    count_down(fight, casting, 1)
    if not (casting := under_way(fight, id)):
        return
    it = profile(fight, id)
    if Flag.RESTRICTED in it.flags or (has_component(casting, "v") and cannot_speak(it)):
        lose(fight, casting, "cannot keep up")
        return
    pay(fight, id, Cost.FULL_ROUND)
    spend(fight, id, done=(KEEPS_CASTING,))
    _struggle(fight, id)


@DAMAGED.during(Hurting.CASTING)
def _hurt_while_casting(fight: Fight, id: Id, taken: int) -> None:
    if under_way(fight, id) and not profile(fight, id).unable:
        _concentrate(fight, id, 10, Modifier(taken, "damage"), hurt=True)


@SETTLE.during(Settling.CASTING)
def _out_of_action(fight: Fight, touched: list[Id], changes: Changes) -> None:
    for id in touched:
        if (casting := under_way(fight, id)) and profile(fight, id).unable:
            lose(fight, casting)
        elif not casting and profile(fight, id).flags.get(Flag.HOLDS_TURN) == ABSORBED:
            _free_hands(fight, id)  # A copy of a caster has its effects, but not its casting.


@EFFECT_ENDED.add
def _turn_given_up(fight: Fight, effect: Effect) -> None:
    if effect.name == ABSORBED and (casting := under_way(fight, effect.on)):
        lose(fight, casting, "breaks off")


@FORBIDS.add
def _absorbed(fight: Fight, deed: Deed) -> Iterator[str]:
    casting = under_way(fight, deed.actor)
    if casting and casting.rounds and deed.costs(fight) is not Cost.FREE:
        what = "ritual" if casting.ritual else "spell"
        yield f"{fight.creature(deed.actor)} is in the middle of a {what}. Abandon it first."


@STATUS.during(Phase.EARLY)
def _countdown(fight: Fight, id: Id) -> Iterator[Entry]:
    casting = casting_of(fight, id)
    if casting and not casting.left:
        yield fight.entry(
            "{} to aim", private(fight.creature(id), casting.recipe.spell.name, "spell")
        )
    elif casting and casting.ritual:
        yield fight.entry("Ritual: {}", briefly(casting.left))
    elif casting and casting.rounds:
        yield fight.entry("Casting: {}", briefly(casting.left))


@ADORNMENTS.during(Phase.EARLY)
def _ring(fight: Fight, id: Id) -> Iterator[Adornment]:
    casting = casting_of(fight, id)
    if casting and casting.rounds:
        yield Adornment(progress=round(1 - casting.left / casting.rounds, 3))


@FACTS.add
def _facts(fight: Fight, id: Id) -> dict[str, Any]:
    casting = casting_of(fight, id)
    return {
        "casting": title_of(casting.recipe) if casting else None,
        "ritual_rounds_left": casting.left if casting and casting.ritual and casting.left else None,
    }

"""Which body to take, or to force on a foe. What the change is worth is left to a trial."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from tracker.engine.hook import joined
from tracker.model.sheet import Sheet
from tracker.model.spell import Aim, Origin
from tracker.planner.aiming import Attempt, Placement
from tracker.planner.imagining import is_allowed
from tracker.planner.outlook import Outlook
from tracker.planner.plans import NOTHING
from tracker.planner.trials import trial
from tracker.planner.worth import brawn
from tracker.rules.casting.targets import needs
from tracker.rules.creature.forms import BODIES
from tracker.rules.creature.named import creature_named
from tracker.rules.creature.profile import at_rest

_BODIES_WEIGHED, _BODIES_TRIED = 16, 2


def _hit_dice(body: Sheet) -> int:
    return sum(each.count for each in body.hit_dice)


def _fiercest(bodies: Iterable[Sheet]) -> list[Sheet]:
    """Of those that can fight on land, with no weapon to hold."""
    walkers = (each for each in bodies if each.speed and "aquatic" not in each.subtypes)
    armed = (each for each in walkers if any(w.grip == "natural" for w in each.weapons))
    biggest = sorted(armed, key=_hit_dice, reverse=True)[:_BODIES_WEIGHED]
    return sorted(biggest, key=lambda each: -brawn(at_rest(each)))


@lru_cache(maxsize=64)
def likeliest(choices: tuple[str, ...]) -> tuple[str, ...]:
    """A power's choices that are worth a trial: the fiercest bodies, or else the first and last."""
    named = {body.name: each for each in choices if (body := creature_named(each))}
    bodies = _fiercest(filter(None, map(creature_named, named.values())))[:_BODIES_TRIED]
    ends = dict.fromkeys((*choices[:1], *choices[-1:]))
    return tuple(named[body.name] for body in bodies) or tuple(ends) or ("",)


@lru_cache(maxsize=32)
def _up_to(hit_dice: int) -> list[Sheet]:
    small = (each for each in joined(BODIES()) if _hit_dice(each) <= hit_dice)
    return [replace(each, id="") for each in _fiercest(small)]


def best_form(outlook: Outlook, origin: Origin, attempt: Attempt) -> Placement | None:
    """For a spell that names a creature: a fierce body for its caster, or a toad's for a foe."""
    it, aimed, shots = outlook.it, needs(origin) == "targets", list[Placement]()
    options = [(it, _up_to(min(origin.caster_level, it.hit_dice)))] if not it.form else []
    if aimed and outlook.foes and (toad := creature_named("toad")):
        options.append((max(outlook.foes, key=outlook.weight), [replace(toad, id="")]))
    for subject, bodies in options:
        aims = (Aim((subject.id,) * aimed, summon=body) for body in bodies)
        if aim := next((each for each in aims if is_allowed(outlook.fight, attempt(each))), None):
            shots.append(Placement(trial(outlook, NOTHING, attempt(aim)), aim, [subject]))
    return max(shots, key=lambda shot: shot.worth, default=None)

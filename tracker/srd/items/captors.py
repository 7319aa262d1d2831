"""Items that catch, hold or hobble a creature."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.weapon import Weapon
from tracker.model.zone import SpellArea
from tracker.rules.attacks.does import Does, begin
from tracker.rules.attacks.resolve import strike
from tracker.rules.casting.templates import Template
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.casting.zone_absence import Banish, take_off_the_map
from tracker.rules.casting.zone_forces import outgrapples
from tracker.rules.casting.zone_steps import ANCHORED
from tracker.rules.casting.zones import end_zone
from tracker.rules.creature.effects import add_effect, end_effect
from tracker.rules.creature.items import Item, written_with
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.supplies import consume
from tracker.rules.features import Has
from tracker.rules.harm.objects import Sturdy
from tracker.rules.movement.relocation import relocate
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Escape, Lasting
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HARMS, Do, If, Step
from tracker.rules.vocabulary.who import all_of, foe, living, of_kind
from tracker.srd.abilities.kit.exposure import looks_on
from tracker.srd.abilities.kit.steps import AsSpell
from tracker.srd.items.kit import all_round, at_a_foe, over, power_of, seldom, unaided
from tracker.srd.spells.snares import tied_with

_BANDS = Lasting("in iron bands", "immobile", escape=Escape(30, 30))
power_of(
    Item(
        "iron bands of binding",
        "Once a day, a ranged touch holds a Large or smaller foe fast. A DC 30 check frees it.",
        caster_level=13,
    ),
    Usable(
        Does(If(lambda impact, it: it.size_rank < 2, _BANDS), attack="ranged touch"),
        per_day=1,
        aimed="creature",
        hostile=True,
    ),
)

_ROPED = tied_with(Sturdy(12, 10, ac=22), Lasting("roped", "entangled", escape=Escape(20, 20)))
ROPE = Item(
    "rope of entanglement",
    "Entangles one foe within 20 feet. A DC 20 check breaks free, and the rope can be cut.",
    caster_level=12,
)


def _let_the_last_go(fight: Fight, use: Use) -> None:
    for area in fight.all(SpellArea):
        if (area.origin.caster, area.origin.spell.name) == (use.user, ROPE.name):
            end_zone(fight, area)


power_of(ROPE, at_a_foe(Does(_ROPED), 20, uses_up=_let_the_last_go))


def _cannot_be_bound(fight: Fight, use: Use) -> Iterator[str]:
    it = profile(fight, use.targets[0])
    if not (it.helpless or it.is_("pinned")):
        yield f"{it} must be helpless or pinned."
    if abs(it.size_rank) > 1:
        yield "The shackles fit only a Small, Medium or Large creature."


_SHACKLED = Lasting("dimensional shackles", flags=(ANCHORED,), escape=Escape(30, 30))
power_of(
    Item(
        "dimensional shackles",
        "Whoever they bind cannot teleport or leave the plane. A DC 30 check frees it.",
        caster_level=11,
    ),
    at_a_foe(Does(_SHACKLED), 5, hindrances=_cannot_be_bound),
)


def _shut_in(where: str) -> Step:
    def shut(impact: Impact, it: Profile) -> None:
        take_off_the_map(impact.fight, it.id, where)
        add_effect(impact.fight, Effect(on=it.id, name=where, source=impact.roller, secret=True))

    return Save(Do(shut, HARMS))


def _captives(fight: Fight, id: Id, where: str) -> list[Effect]:
    marks = (each for each in fight.all(Effect) if (each.name, each.source) == (where, id))
    return [each for each in marks if not fight.creature(each.on).at]


def _is_full(where: str, most: int, fight: Fight, use: Use) -> Iterator[str]:
    if len(_captives(fight, use.user, where)) >= most:
        yield f"There is no more room {where}."


def _freeing(where: str, name: str, does: Does) -> Usable:
    """The power that lets out the latest captive, who then meets those steps."""

    def free(fight: Fight, use: Use) -> None:
        if not ((marks := _captives(fight, use.user, where)) and use.square):
            raise Refused(f"Nobody is {where}.")
        id = marks[-1].on
        end_effect(fight, marks[-1])
        fight.update(id, at=use.square)
        relocate(fight, id, use.square)
        fight.log("{} appears.", fight.creature(id))
        does.step.apply(begin(fight, does.origin(profile(fight, use.user), name, None)), [id])

    return Usable(free, name=name, aimed="square", feet=30)


_FLASK, _MIRROR = "in the iron flask", "in the mirror"
_STOPPERS = Does(If(of_kind("extraplanar"), _shut_in(_FLASK)), save="Will negates", dc=19)
power_of(
    Item(
        "iron flask",
        "Once a day, traps an extraplanar creature within 60 feet (Will DC 19). It holds one, "
        "which serves for an hour when it is let out.",
        caster_level=20,
    ),
    at_a_foe(_STOPPERS, 60, per_day=1, hindrances=partial(_is_full, _FLASK, 1)),
    _freeing(_FLASK, "unstopper the flask", Does(AsSpell("dominate monster", "1 hour"))),
)
_TRAPS = Does(If(all_of(living, looks_on, foe), _shut_in(_MIRROR)), save="Will negates", dc=23)
power_of(
    Item(
        "mirror of life trapping",
        "Traps up to fifteen living foes within 30 feet who look into it (Will DC 23).",
        caster_level=17,
        left="Who knows to look away. Their gear stays behind.",
    ),
    over(_TRAPS, Template("cone", 30), hindrances=partial(_is_full, _MIRROR, 15)),
    _freeing(_MIRROR, "free a prisoner", Does()),
)


def _step_through(fight: Fight, use: Use) -> None:
    impact = begin(fight, _SWEPT.origin(profile(fight, use.user), "cubic gate", None))
    _SWEPT.step.apply(impact, [each for each in use.targets if each != use.user])
    Banish().apply(impact, [use.user])


_SWEPT = Does(Save(Banish()), save="Will negates", dc=23)
power_of(
    Item(
        "cubic gate",
        "Pressed twice, it takes its user and all who are adjacent off the plane (Will DC 23).",
        caster_level=13,
        left="Pressed once, it opens a gate through which an outsider may come.",
    ),
    over(_step_through, all_round(5)),
)

_WHIP = (Modifier(15, "the whip"),)
LASHED = Lasting(
    "held by the whip",
    "grappling",
    escape=Escape(
        cost=Cost.STANDARD,
        attempt=lambda at, it, artist: not outgrapples(at, it, _WHIP, artist=artist),
    ),
)
WHIP = Lasting("feather whip")
TOKEN = Item(
    "feather token",
    "A whip token fights for an hour, at +11 for 1d6+1, and grapples at +15. The others do "
    "nothing in a fight.",
    caster_level=12,
    offered=tuple(
        f"feather token ({each})" for each in ("anchor", "bird", "fan", "swan boat", "tree", "whip")
    ),
)


@usable(TOKEN)
def _unfurl(has: Has, it: Profile) -> Iterator[Usable]:
    if written_with(has, ["whip"]):
        yield Usable(
            Does(WHIP, lasts="1 hour"),
            stock=has.copies,
            uses_up=lambda f, _: consume(f, it.id, has.printed),
        )


def _lash(fight: Fight, use: Use) -> None:
    it, whip = profile(fight, use.user), Weapon("feather’s lash", damage=Dice(1, 6), enhancement=1)
    attack = unaided(it, use.targets[0], whip, 11, 1)
    if strike(fight, attack).hit and not (foe := profile(fight, attack.target)).dead:
        impact = begin(fight, Does(lasts="1 hour").origin(it, WHIP.name, None))
        if outgrapples(impact, foe, _WHIP):
            LASHED.apply(impact, [foe.id])


usable(WHIP.feature, Cost.FREE)(
    lambda has, it: seldom(it, at_a_foe(_lash, 15, name="lash with the whip"), rounds=1)
)

"""Splash weapons and the other things that an alchemist makes."""

from collections.abc import Callable, Iterator
from math import atan2, pi
from typing import Any

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.grid.squares import Space
from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.spell import Aim, Origin
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.does import Does, begin
from tracker.rules.attacks.opposed_rolls import plain_attack
from tracker.rules.attacks.resolve import strike
from tracker.rules.attacks.riders import rolled
from tracker.rules.casting.concentration import DISTRACTIONS
from tracker.rules.casting.delivery import reach
from tracker.rules.casting.item_spells import shipped_spell
from tracker.rules.casting.resolution import resolve
from tracker.rules.casting.templates import Template, feet_to_corner, lay
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.checks import succeeds
from tracker.rules.creature.effects import RAN_OUT, add_effect, after_rounds, end_effects
from tracker.rules.creature.items import Item
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.stacking import difficulty, stack
from tracker.rules.creature.weapon_numbers import standing_attack
from tracker.rules.creature.weapons import touch_attack
from tracker.rules.features import Feature, Has
from tracker.rules.harm.damage import Damage, deal
from tracker.rules.harm.saves import Peril, resists
from tracker.rules.space.ground import near
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.lasting import Escape, Gives, Lasting
from tracker.rules.vocabulary.saving import Save
from tracker.srd.items.kit import used_up

_INCREMENT, _SQUARE_AC = 10, 5
_CLOCKWISE = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
_BURNING = "burning"


def _flask(name: str, help: str) -> Item:
    return Item(name, help, also=(f"flask of {name}", f"vial of {name}"), mundane=True)


def _throw(fight: Fight, use: Use, dice: Dice | None, *traits: str) -> tuple[Attack, bool]:
    it, target = profile(fight, use.user), use.targets[0]
    flask = touch_attack(it, ranged=True, damage=dice, traits=traits)
    flask = replace(flask, name=use.power.name, increment=_INCREMENT, thrown=True, grip="light")
    attack = plain_attack(it.id, target, flask)
    return attack, strike(fight, attack).hit


def _increments(feet: int, increment: int) -> int:
    return max(1, -(-feet // increment))


def _astray(fight: Fight, thrower: Profile, there: Space, squares: int) -> Space:
    """Where a miss lands: a 1 is back towards the thrower, a square for each range increment."""
    here = thrower.space
    back = round(atan2(here.y - there.y, here.x - there.x) * 4 / pi)
    turn = fight.roll(Ask(thrower.id, "direction of the miss", Dice(1, 8))).total - 1
    dx, dy = _CLOCKWISE[(back + turn) % 8]
    x, y = (edge + (there.side - 1) * (way > 0) for edge, way in ((there.x, dx), (there.y, dy)))
    return Space(x + dx * squares, y + dy * squares)


def _splash(
    fight: Fight, use: Use, dice: Dice, kind: str, harms: Callable[[Profile], bool] = bool
) -> Id:
    """Returns whom it hits, if anybody."""
    thrower, aimed = profile(fight, use.user), profile(fight, use.targets[0])
    attack, hit = _throw(fight, use, dice if harms(aimed) else None, kind)
    struck = attack.target * hit
    space = profile(fight, struck).space if fight.exists(struck) else aimed.space
    squares = _increments(distance(thrower, aimed), _INCREMENT)
    for it in near(fight, space if hit else _astray(fight, thrower, aimed.space, squares), 1):
        if it.id != struck and harms(it) and not it.dead:
            deal(fight, it.id, [Damage(1, (kind,))], source=thrower.id)
    return struck


def _thrown(perform: Callable[[Fight, Use], Any]) -> Usable:
    return Usable(perform, aimed="creature", feet=5 * _INCREMENT, hostile=True, provokes=True)


ACID = Item(
    "acid flask",
    "A ranged touch for 1d6 acid, and 1 to those beside it.",
    also=("acid vial", "flask of acid", "vial of acid"),
    matches="acid".__eq__,
    mundane=True,
)
used_up(ACID, _thrown(lambda fight, use: _splash(fight, use, Dice(1, 6), "acid")))

FIRE = _flask(
    "alchemist's fire",
    "A ranged touch for 1d6 fire now and 1d6 a round later, and 1 to those beside it.",
)
ALIGHT = Feature(
    "burning", "Takes 1d6 fire unless it smothers the flames (Reflex DC 15).", kind="effect"
)


def _set_alight(fight: Fight, use: Use) -> None:
    struck = _splash(fight, use, Dice(1, 6), "fire")
    if fight.exists(struck) and not profile(fight, struck).dead:
        flames = Effect(on=struck, name=_BURNING, source=use.user, ends=after_rounds(fight, 1))
        add_effect(fight, replace(flames, flags=(FIRE.name,)))


used_up(FIRE, _thrown(_set_alight))


@RAN_OUT.add
def _burn_again(fight: Fight, effect: Effect) -> None:
    if FIRE.name in effect.flags and fight.exists(effect.on):
        deal(fight, effect.on, [Damage(rolled(fight, "", FIRE.name, Dice(1, 6)), ("fire",))])


@usable(ALIGHT, Cost.FULL_ROUND)
def _smother(has: Has, it: Profile) -> Usable:
    def smother(fight: Fight, use: Use) -> None:
        rolling = (Modifier(2 * it.is_("prone"), "rolling on the ground"),)
        if resists(fight, it.id, Peril("the flames", "ref", difficulty(15), modifiers=rolling)):
            end_effects(fight, it.id, _BURNING)

    return Usable(smother, name="smother the flames")


def _is_unholy(it: Profile) -> bool:
    return it.type == "undead" or (it.type == "outsider" and "evil" in it.kinds)


HOLY_WATER = _flask(
    "holy water",
    "A ranged touch for 2d4 to an undead or an evil outsider, and 1 to those beside it.",
)
used_up(HOLY_WATER, _thrown(lambda f, use: _splash(f, use, Dice(2, 4), "positive", _is_unholy)))

GOO = Lasting("tanglefoot goo", "entangled")
GLUED = Lasting(
    "glued down",
    "immobile",
    escape=Escape(17, cost=Cost.STANDARD),
    left="15 points of slashing damage also free it. A winged flier falls instead.",
)
_TANGLES = Does(GOO, Save(GLUED), save="Reflex partial", lasts="2d4 rounds", dc=15)
TANGLEFOOT = Item(
    "tanglefoot bag",
    "A ranged touch entangles a Large or smaller foe for 2d4 rounds, and glues it down (Reflex "
    "DC 15).",
    mundane=True,
)


def _tangle(fight: Fight, use: Use) -> None:
    attack, hit = _throw(fight, use, None)
    if hit and profile(fight, attack.target).size_rank < 2:
        origin = _TANGLES.origin(profile(fight, use.user), TANGLEFOOT.name, None)
        _TANGLES.step.apply(begin(fight, origin), [attack.target])


used_up(TANGLEFOOT, _thrown(_tangle))


@GLUED.on(DISTRACTIONS, own)
def _bound(has: Has, fight: Fight, id: Id) -> Iterator[Modifier]:
    yield Modifier(15, has.title)


_BANG = Does(
    Save(Gives("deafened")), save="Fortitude negates", traits="sonic", lasts="1 hour", dc=15
)
_EARSHOT = Template("spread", 10)


def _hurl(fight: Fight, use: Use) -> None:
    """A throw that only a natural 1 could miss is not rolled."""
    it, ids = profile(fight, use.user), list(use.targets)
    at = use.square or use.origin or profile(fight, ids[0] if ids else it.id).space.corner
    steps = _increments(feet_to_corner(it.space, at), 2 * _INCREMENT)
    terms = standing_attack(it, touch_attack(it, ranged=True)).terms
    throw = stack("Attack", [*terms, Modifier(2 - 2 * steps, "range")])
    ask = Ask(it.id, "throw", bonus=lambda: throw, against=lambda: difficulty(_SQUARE_AC))
    if throw.total + 2 < _SQUARE_AC and not succeeds(fight.roll(ask)):
        fall = _astray(fight, it, Space(*at), steps)
        fight.log("The stone goes wide.")
        ids = [each.id for each in lay(fight, _EARSHOT, Aim(point=(fall.x, fall.y))).caught]
    reach(begin(fight, _BANG.origin(it, "thunderstone", None)), _BANG.step, ids)


used_up(
    Item(
        "thunderstone",
        "Thrown at a square (AC 5), it deafens those within 10 feet for an hour (Fortitude DC 15).",
        mundane=True,
    ),
    Usable(
        _hurl,
        aimed="area",
        template=_EARSHOT,
        feet=100,
        hostile=True,
        provokes=True,
    ),
)
used_up(
    _flask("antitoxin", "+5 alchemical on Fortitude saves against poison, for an hour."),
    Usable(Does(Gives("+5 alchemical Fortitude against poison"), lasts="1 hour"), provokes=True),
)


def _smoke(fight: Fight, use: Use) -> None:
    fog, at = shipped_spell("fog cloud"), use.square
    assert fog and at
    cube = replace(fog, area="5-ft spread", duration="1 minute")
    resolve(fight, Origin(cube, use.user, kind="ability"), Aim(point=(at.x, at.y)))


used_up(
    Item(
        "smokestick",
        "Fills a 10-foot cube with smoke, as a fog cloud. It is taken to last a minute.",
        mundane=True,
    ),
    Usable(_smoke, aimed="square", feet=10),
)

for _name, _skill in (
    ("hiding", "Hide"),
    ("sneaking", "Move Silently"),
    ("swimming", "Swim"),
    ("vision", "Search"),
):
    used_up(
        Item(f"elixir of {_name}", f"+10 competence on {_skill} for an hour.", caster_level=5),
        Usable(Does(Gives(f"+10 competence {_skill}"), lasts="1 hour"), provokes=True),
    )

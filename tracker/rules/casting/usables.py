"""Features that are actions, declared so that a menu or a planner can list them."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, replace
from typing import Literal

from msgspec import Struct

from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.engine.wording import Secret
from tracker.grid.squares import Square
from tracker.model.dice import Dice
from tracker.model.record import Id
from tracker.model.sheet import Power
from tracker.patterns import regex
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.does import Does
from tracker.rules.attacks.riders import leave_to_gm
from tracker.rules.casting.templates import Template
from tracker.rules.creature.profile import Profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.features import Feature, Has, read_feature
from tracker.rules.harm.damage import Damage
from tracker.rules.harm.hazards import Hazard, expose
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.presets import apply_named, preset_named

Aimed = Literal["self", "creature", "creatures", "square", "area"]
_COMMAND = regex(
    r"(?:aim|alter|banish|bolster|break|carry|command|declare|deliver|dismiss|dissolve|eject|end"
    r"|extinguish|heed|hover|lash|lie|pass|put|radiate|raise|regain|resume|revert|ride|sit|smother"
    r"|spur|stop|store|swear|veil|watch)\b|\w+ (?:the|an?) |smite with "
)


class Use(Struct):
    """One use of a power."""

    user: Id
    power: "Usable"
    targets: tuple[Id, ...] = ()
    """Those named or caught in its area, or the user for a power that is aimed at nothing else."""
    square: Square | None = None
    origin: Square | None = None
    """The corner from which its area spreads, for cover."""
    squares: frozenset[Square] = frozenset()
    """Its area, if it was aimed at a square or surrounds its user."""
    choice: str = ""
    attack: Attack | None = None
    """For a power that costs one attack: that attack, declared and still to be rolled."""


@dataclass(frozen=True, repr=False)
class Usable:
    """A power as one creature has it now."""

    perform: Does | Callable[[Fight, Use], None]
    _: KW_ONLY
    name: str = ""
    """Left empty, it is the name that the sheet prints, or the feature's."""
    cost: Cost | None = None
    """Left out, it is the cost given to `usable`."""
    per_day: int | None = None
    spends: Callable[[Use], int] = lambda _: 1
    """How many of the day's uses one use takes, for a pool of points."""
    stock: int | None = None
    """How many uses are left of an item that no rest refills."""
    uses_up: Callable[[Fight, Use], object] = lambda fight, use: None
    pool: str = ""
    """Powers that name one pool share their daily uses and their recharge."""
    recharge: Dice | None = None
    """Rounds until it can be used again."""
    aimed: Aimed = "self"
    template: Template | None = None
    feet: int = 0
    """How far away its targets or its square may be. 0 is any distance."""
    choices: tuple[str, ...] = ()
    usual: str = ""
    """The choice that is taken when none is given."""
    hostile: bool = False
    """It is declared as an attack is, so its targets may react."""
    provokes: bool = False
    any_time: bool = False
    """It takes no action, and can be used on anyone's turn."""
    hindrances: Callable[[Fight, Use], Iterable[str]] = lambda fight, use: ()
    has: Has | None = None
    printed: Power | None = None
    """The sheet's figures for it, which outrank the uses, recharge and area given here."""

    @property
    def printed_dc(self) -> int | None:
        return (self.printed and self.printed.dc) or (self.has.dc if self.has else None)

    @property
    def from_gear(self) -> bool:
        feature = self.has.feature if self.has else None
        return feature is not None and feature.kind in ("item", "property")

    @property
    def counted_as(self) -> str:
        return self.pool or self.name


Declaration = Callable[[Has, Profile], Usable | Iterable[Usable]]

_DECLARED: dict[Feature | None, tuple[Declaration, Cost]] = {}


def usable(feature: Feature, cost: Cost = Cost.STANDARD) -> Callable[[Declaration], Declaration]:
    """Decorate a function that gives the power, or the powers, of a creature with this feature."""

    def declare(declaration: Declaration) -> Declaration:
        feature.extend()
        _DECLARED[feature] = declaration, cost
        return declaration

    return declare


def as_done(name: str) -> str:
    """What a power's user does: `uses rage` or, where its name is a command, `sits up`."""
    verb, _, rest = name.partition(" ")
    if not _COMMAND.match(name):
        return f"uses {name}"
    ending = "es" if verb.endswith(("sh", "ss", "ch")) else "s"
    return f"{'carries' if verb == 'carry' else verb + ending} {rest}".strip()


def usual_cost(feature: Feature | None) -> Cost | None:
    """The cost of using a feature, if it is a power."""
    return _DECLARED[feature][1] if feature in _DECLARED else None


def powers_of(it: Profile) -> list[Usable]:
    """The powers that its sheet prints, then those of its other features."""
    found: list[Usable] = []
    for printed in it.powers:
        has = read_feature(printed.name)
        has = (has.feature and it.having(has.feature)) or has
        powers = _declared(has, it) if has.feature in _DECLARED else [Usable(as_printed, has=has)]
        found += (_with_figures(each, printed) for each in powers)
    covered = {power.has.feature for power in found if power.has}
    for has in it.features:
        if has.feature in _DECLARED and has.feature not in covered:
            found += _declared(has, it)
    named: dict[str, Usable] = {}
    for power in sorted(found, key=lambda each: each.stock == 0):
        name = power.name or (power.has.title.lower() if power.has else "")
        named.setdefault(name, replace(power, name=name, cost=power.cost or Cost.STANDARD))
    return list(named.values())


def _declared(has: Has, it: Profile) -> list[Usable]:
    declaration, cost = _DECLARED[has.feature]
    given = declaration(has, it)
    powers = [given] if isinstance(given, Usable) else given
    return [replace(each, has=has, cost=each.cost or cost) for each in powers]


def _with_figures(power: Usable, printed: Power) -> Usable:
    shape, feet = printed.shape, printed.feet
    template = Template(shape, feet) if shape and feet else power.template
    if power.template and (power.template.centred or power.template.width):
        template = power.template._replace(feet=feet or power.template.feet)
    if power.perform is not as_printed and power.aimed == "creature":
        template = None  # The printed area is that of another use of the ability.
    if power.perform is as_printed:
        power = replace(power, aimed="creatures", hostile=bool(printed.damage or printed.dc))
    return replace(
        power,
        name=power.name or printed.name,
        printed=printed,
        per_day=power.per_day if printed.per_day is None else printed.per_day,
        recharge=printed.recharge or power.recharge,
        template=template,
        aimed="area" if template else power.aimed,
    )


def as_printed(fight: Fight, use: Use) -> None:
    """Apply a power's printed damage and save, and the common effect of its name if there is one.

    The GM is told when that settles nothing.
    """
    name, power = use.power.name, use.power.printed or Power(use.power.name)
    damage: tuple[Damage, ...] = ()
    if power.damage and use.targets:
        rolled = fight.roll(Ask(use.user, name, power.damage))
        fight.log("{}{} damage.", Secret(f"{power.damage}: "), rolled.total, secret=True)
        damage = (Damage(max(0, rolled.total), tuple(filter(None, [power.damage_type]))),)
    save, dc = power.save if power.dc is not None else None, difficulty(power.dc or 0)
    kinds = (use.power.has.title.lower(),) if use.power.has and use.power.has.feature else ()
    hazard = Hazard(name, save, dc, damage, against=kinds, source=use.user, area=bool(power.shape))
    saved = expose(fight, use.targets, hazard, use.origin) if damage or save else {}
    if preset_named(name) and (save or power.dc is None):
        for id in filter(fight.exists, use.targets or (use.user,)):
            if not (save and saved.get(id, True)):
                apply_named(fight, id, name, source=use.user if use.targets else "")
    elif not power.damage and fight.exists(use.user):
        leave_to_gm(fight, use.user, name)

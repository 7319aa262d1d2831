"""What a hit brings besides its damage, as a stat block prints it after `plus`."""

from collections.abc import Callable, Iterator

from tracker.engine.fight import Fight
from tracker.engine.hook import Phase
from tracker.engine.rolling import Ask
from tracker.model.dice import Dice
from tracker.model.record import Id
from tracker.model.sheet import ABILITIES
from tracker.model.weapon import Rider
from tracker.rules.attacks.attack import Attack
from tracker.rules.attacks.resolve import EXTRA_DAMAGE, STRUCK, AttackOutcome, Extra
from tracker.rules.creature.conditions import CONDITIONS
from tracker.rules.creature.effects import apply_condition
from tracker.rules.creature.immunity import immunity, kinds_of
from tracker.rules.creature.left_to_gm import LEFT_TO_GM
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.creature.weapon_kinds import properties_of
from tracker.rules.features import Feature, read_feature
from tracker.rules.harm.ability_damage import weaken
from tracker.rules.harm.damage import Damage, deal
from tracker.rules.harm.saves import Peril, resists

OnHit = Callable[[Fight, Attack, Rider], None]

_ON_HIT: dict[Feature | None, tuple[OnHit, bool]] = {}


def on_hit(feature: Feature, *, needs_wound: bool = False) -> Callable[[OnHit], OnHit]:
    """Decorate what a rider of a feature's name does. Any other does what its figures say.

    One that `needs_wound` is stopped by damage reduction that stops the blow.
    """

    def declare(handler: OnHit) -> OnHit:
        feature.extend()
        _ON_HIT[feature] = handler, needs_wound
        return handler

    return declare


def leave_to_gm(fight: Fight, id: Id, what: str) -> None:
    """Tell the GM of something of a creature's that the tracker does not apply."""
    fight.log("For the GM to resolve: {}’s {}.", fight.creature(id), what, secret=True)


def say_what_is_left(fight: Fight, id: Id, feature: Feature | None) -> None:
    """Tell the GM what a feature that a creature has just used leaves undone, if anything."""
    if feature and feature.left:
        parts = fight.creature(id), feature.name.lower(), feature.left
        fight.log("Left to the GM of {}’s {}: {}", *parts, secret=True)


def _is_plain_damage(rider: Rider) -> bool:
    special = read_feature(rider.name).feature in _ON_HIT or rider.damage_type in ABILITIES
    return rider.damage is not None and rider.dc is None and not special


@EXTRA_DAMAGE.during(Phase.LATE)
def _extra_dice(fight: Fight, attack: Attack) -> Iterator[Extra]:
    for each in attack.weapon.riders:
        if each.damage and _is_plain_damage(each):
            yield Extra(each.name, each.damage, (each.damage_type,) if each.damage_type else ())


@STRUCK.add
def _after_a_hit(fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    unhurt = attack.weapon.damage is not None and not outcome.damage and not attack.touch
    for rider in attack.weapon.riders:
        if profile(fight, attack.target).dead:
            return
        feature = read_feature(rider.name).feature
        handler, needs_wound = _ON_HIT.get(feature, (_as_printed, False))
        lapsed = feature and feature.needs and profile(fight, attack.attacker).lacks(feature)
        if not (lapsed or (unhurt and needs_wound)):
            handler(fight, attack, rider)
            say_what_is_left(fight, attack.attacker, feature)


def _repeats_a_property(attack: Attack, rider: Rider) -> bool:
    """Whether it is the `2d6 holy` of a holy weapon, which the property itself deals."""
    dice, _, words = rider.name.removesuffix(" damage").partition(" ")
    known = (has for has in properties_of(attack.weapon) if has.feature)
    return dice[:1].isdigit() and any(has.key == f"{words} weapon" for has in known)


def _as_printed(fight: Fight, attack: Attack, rider: Rider) -> None:
    """A critical hit doubles damage to an ability that no save can stop."""
    if not _is_plain_damage(rider) and not _repeats_a_property(attack, rider):
        doubled = attack.critical and rider.damage_type in ABILITIES and rider.dc is None
        afflict(fight, attack, rider, times=1 + doubled)


def rolled(fight: Fight, roller: Id, purpose: str, dice: Dice) -> int:
    """At least 1."""
    return max(1, fight.roll(Ask(roller, purpose, dice)).total)


def peril_of(rider: Rider, source: Id, *kinds: str) -> Peril:
    """A rider's save. It counts as its own name, and as `kinds`."""
    against = rider.name, *kinds, *(() if rider.damage else kinds_of(rider.condition))
    save = (rider.save or "fort") if rider.dc is not None else None
    return Peril(rider.name, save, difficulty(rider.dc or 0), against=against, source=source)


def harm(fight: Fight, id: Id, amount: int, kind: str, source: Id, *, drain: bool = False) -> int:
    """Deal damage whose `kind` is an ability, an energy or empty. Returns what was lost."""
    if kind in ABILITIES:
        return weaken(fight, id, kind, amount, drain=drain)
    return deal(fight, id, [Damage(amount, (kind,) if kind else ())], source=source)


def afflict(
    fight: Fight, attack: Attack, rider: Rider, *kinds: str, times: int = 1, drain: bool = False
) -> bool:
    """Call for a rider's save, then deal its damage `times` over and apply its condition.

    Returns whether it took effect. What its figures do not settle is left to the GM.
    """
    attacker, id = fight.creature(attack.attacker), attack.target
    if rider.dc is None and (rider.condition or not rider.damage):
        leave_to_gm(fight, attacker.id, rider.name)
        return False
    with fight.doing("{}’s {} on {}", attacker, rider.name, fight.creature(id)):
        if resists(fight, id, peril_of(rider, attacker.id, *kinds)) or not fight.exists(id):
            return False
        lost = 0
        if rider.damage:
            amount = rolled(fight, attacker.id, rider.name, rider.damage.times(times))
            lost = harm(fight, id, amount, rider.damage_type, attacker.id, drain=drain)
        if rider.condition not in CONDITIONS:
            if not rider.damage:
                leave_to_gm(fight, attacker.id, rider.name)
            return bool(lost)
        if not immunity(profile(fight, id), *kinds_of(rider.condition)):
            rounds = rolled(fight, "", "duration", rider.rounds) if rider.rounds else None
            apply_condition(fight, id, rider.condition, rounds, attacker.id, extend=True)
    return True


@LEFT_TO_GM.add
def _without_figures(it: Profile) -> Iterator[str]:
    for rider in (rider for weapon in it.weapons for rider in weapon.riders):
        settled = rider.damage or (rider.dc is not None and rider.condition)
        if not settled and read_feature(rider.name).feature not in _ON_HIT:
            yield rider.name

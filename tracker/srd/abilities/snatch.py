"""The feat Snatch: a great beast seizes, squeezes and flings small foes."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.hook import Phase
from tracker.engine.reaction import Event, Reaction
from tracker.grid.reach import away_from
from tracker.grid.squares import Space
from tracker.model.dice import Dice
from tracker.model.effect import Effect
from tracker.model.history import Entry
from tracker.model.ongoing import Offer
from tracker.model.record import Id
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.does import Does
from tracker.rules.attacks.resolve import STRUCK, AttackOutcome
from tracker.rules.attacks.riders import rolled
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.effects import add_effect, bonus, effects_named, end_effect
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.weapon_kinds import is_one_of
from tracker.rules.features import Feature, Has
from tracker.rules.harm.damage import Damage, deal
from tracker.rules.harm.saves import SAVE_ROLLED, Saving
from tracker.rules.movement.relocation import relocate, room_along
from tracker.rules.turns.economy import Cost, turn_of, unaffordable
from tracker.rules.turns.rounds import TURN_BEGINS, TurnStart
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Lasting
from tracker.rules.vocabulary.steps import Forecast
from tracker.srd.abilities.kit.blows import fits, held_by, is_bodily, natural_weapon
from tracker.srd.abilities.kit.steps import Acts, aimed_square
from tracker.srd.special_attacks.grapple.holds import (
    GRAPPLE,
    HELD,
    ONE_LIMB,
    automatic_hit,
    partners,
)
from tracker.srd.special_attacks.grapple.starting import GRABS, ImprovedGrab, Seized

SNATCH = Feature(
    "Snatch",
    "Its claws and bite have improved grab. It squeezes a foe three sizes smaller each round, "
    "denies it a save against its breath, and can fling it.",
    kind="feat",
    flags=(GRABS,),
)
_MOUTH = "held in its mouth"


@SNATCH.on(STRUCK, of_attacker, Phase.LATE)
def _snatch(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    id, foe, limb = attack.attacker, attack.target, attack.weapon.name
    if is_bodily(attack) and is_one_of(limb, ("claw", "bite")):
        fight.react(Snatchable(id, foe, limb))


class Snatchable(Event):
    attacker: Id
    target: Id
    weapon: str

    def headline(self, fight: Fight) -> Entry:
        return fight.entry("{} has hit {}", *map(fight.creature, (self.attacker, self.target)))


class Snatch(Reaction[Snatchable]):
    """After a hit with a claw or a bite, make a grapple check to hold a smaller foe.

    While it has attacks left it holds with one limb, at −20, so that its full attack goes on.
    """

    verb = "snatch"
    title = "Snatch"
    cost = "free"
    effect = "grapple without provoking"
    events = (Snatchable,)
    foes = "always"

    def offers(self, fight: Fight, event: Snatchable) -> Iterator[Offer]:
        seized = Seized(event.attacker, event.target, event.weapon)
        return (Offer(each.actor, self.verb) for each in ImprovedGrab().offers(fight, seized))

    def take(self, fight: Fight, event: Snatchable, offer: Offer) -> None:
        id, foe = event.attacker, event.target
        it, seized = profile(fight, id), Seized(id, foe, event.weapon)
        fights_on = turn_of(fight, id).swings and not unaffordable(fight, it, Cost.ATTACK)
        if fights_on and ONE_LIMB not in it.flags:
            _with_one_limb(fight, id, lambda: ImprovedGrab().take(fight, seized, offer))
        else:
            ImprovedGrab().take(fight, seized, offer)
        if foe in partners(fight, id) and fits(profile(fight, id), profile(fight, foe), None, 3):
            name = _MOUTH if is_one_of(event.weapon, ["bite"]) else "held in its claw"
            add_effect(fight, Effect(on=foe, name=name, source=id, flags=(HELD, _SNATCHED)))


_SNATCHED = "snatched"


def _snatched(fight: Fight, id: Id) -> list[Profile]:
    held = (profile(fight, link.target) for link in GRAPPLE.made_by(fight, id))
    return [each for each in held if _SNATCHED in each.flags]


@SNATCH.on(TURN_BEGINS, own, TurnStart.AFFLICTIONS)
def _squeeze(has: Has, fight: Fight, id: Id) -> None:
    for prey in _snatched(fight, id):
        limb = "bite" if prey.flags[_SNATCHED] == _MOUTH else "claw"
        if weapon := natural_weapon(profile(fight, id), limb):
            automatic_hit(fight, id, prey.id, weapon)


def _of_the_source(fight: Fight, id: Id, saving: Saving) -> list[Has]:
    return own(fight, saving.peril.source)


@SNATCH.on(SAVE_ROLLED, _of_the_source)
def _nowhere_to_dodge(has: Has, fight: Fight, id: Id, saving: Saving) -> None:
    peril = saving.peril
    in_its_mouth = any(each.source == peril.source for each in effects_named(fight, id, _MOUTH))
    if in_its_mouth and saving.made and peril.save == "ref" and "breath" in peril.name:
        saving.made = False
        fight.log("{} is in its mouth, so the save does not count.", fight.creature(id))


@usable(SNATCH)
def _flinging(has: Has, it: Profile) -> Iterator[Usable]:
    def hindrances(fight: Fight, use: Use) -> Iterator[str]:
        if not _snatched(fight, it.id):
            yield f"{it} has snatched nobody."

    if it.is_("grappling") or ONE_LIMB in it.flags:
        does = Does(Acts(_fling, Forecast(damage=12)))
        yield Usable(does, name="fling", aimed="square", hindrances=hindrances)


def _fling(impact: Impact, it: Profile) -> None:
    """Towards a square, as far as walls and bodies allow."""
    fight = impact.fight
    for prey in _snatched(fight, it.id)[:1]:
        tens = rolled(fight, it.id, "push, in tens of feet", Dice(1, 6))
        way = away_from(it.space, Space(*aimed_square(impact)))[0]
        for link in GRAPPLE.links(fight, prey.id):
            fight.remove(link.id)
        path = room_along(fight, prey, way, 2 * tens + it.side)
        fight.log("{} flings {} {} ft.", it.creature, prey.creature, 10 * tens)
        relocate(fight, prey.id, path[-1] if path else prey.space.corner, 0)
        dice = Dice(min(20, max(tens, it.creature.height // 10)), 6)
        deal(fight, prey.id, [Damage(rolled(fight, it.id, "fling", dice))], source=it.id)


ONE_LIMBED = Lasting(
    ONE_LIMB, flags=(ONE_LIMB,), holds=lambda impact, it: held_by(impact.fight, it.id)
)


def _with_one_limb(fight: Fight, id: Id, grab: Callable[[], None]) -> None:
    """The penalty is for the try, and then for as long as it holds anybody."""
    weak = (bonus("grapple", -20),)
    trying = add_effect(fight, Effect(on=id, name=ONE_LIMB, flags=(ONE_LIMB,), modifiers=weak))
    grab()
    if held_by(fight, id):
        fight.put(replace(trying, flags=ONE_LIMBED.flags, features=ONE_LIMBED.features()))
    else:
        end_effect(fight, trying)


ONLY_WITH = (SNATCH,)

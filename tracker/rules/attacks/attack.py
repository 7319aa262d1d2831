"""One attack, as it passes from its declaration through reactions to the roll."""

from dataclasses import dataclass, field

from tracker.engine.fight import Fight
from tracker.engine.hook import Precedence
from tracker.model.breakdown import Modifier
from tracker.model.record import Id
from tracker.model.weapon import Weapon
from tracker.rules.creature.profile import own
from tracker.rules.creature.weapon_kinds import properties_of
from tracker.rules.features import Has, with_precedence


@dataclass(eq=False, repr=False)
class Attack:
    attacker: Id
    target: Id
    """Whoever it is rolled against, which a reaction may change."""
    weapon: Weapon
    bonus: int
    """The printed bonus of this swing."""
    declared: Id = ""
    """Whom it was aimed at. Range, cover and aim are judged against them."""
    modifiers: list[Modifier] = field(default_factory=list)
    """For this attack alone, on the stats `attack`, `ac` and `damage`."""
    touch: bool = False
    opportunity: bool = False
    against_movement: bool = False
    """An attack of opportunity that leaving a square provoked."""
    charge: bool = False
    nonlethal: bool = False
    lethal: bool = False
    """With a weapon whose damage is otherwise nonlethal."""
    crushing: bool = False
    """Damage in a grapple, which strikes no vital spot."""
    volley: bool = False
    """It follows the first of several that are loosed at once."""
    landed: bool = False
    """Set once its roll has hit."""
    natural: int = 0
    """The die of the roll that hit."""
    critical: bool = False
    """Set once a threat is confirmed."""
    vitals: bool | None = None
    """Whether it can strike a vital spot, once that has been settled."""
    instead_of: "Attack | None" = None
    """The swing that a bare-handed maneuver has used up."""

    def __post_init__(self) -> None:
        self.declared = self.declared or self.target
        self.touch = self.touch or self.weapon.touch

    @property
    def kind(self) -> str:
        return "ranged" if self.weapon.ranged else "melee"

    @property
    def place(self) -> int:
        """What its place in a full attack costs it."""
        return self.bonus - self.weapon.bonus

    @property
    def swapped(self) -> bool:
        """It deals the kind of damage that its weapon is not made for."""
        if self.weapon.nonlethal:
            return self.lethal
        return self.nonlethal and self.weapon.grip != "unarmed"


@with_precedence(Precedence.SUBJECT)
def of_attacker(fight: Fight, attack: Attack, *_: object) -> list[Has]:
    """The attacker's features, for `Feature.on`."""
    return own(fight, attack.attacker)


@with_precedence(Precedence.TARGET)
def of_target(fight: Fight, attack: Attack, *_: object) -> list[Has]:
    return own(fight, attack.target)


@with_precedence(Precedence.WEAPON)
def of_weapon(fight: Fight, attack: Attack, *_: object) -> list[Has]:
    return properties_of(attack.weapon)

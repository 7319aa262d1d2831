"""Fighting with a weapon in each hand."""

from itertools import permutations

from tracker.engine.fight import Fight
from tracker.engine.hook import Phase
from tracker.errors import Refused
from tracker.model.record import Id
from tracker.model.weapon import Routine, Swing, Weapon
from tracker.rules.attacks.base_actions import WeaponName
from tracker.rules.attacks.full_attack import ROUTINES, iteratives
from tracker.rules.attacks.make_attack import DeclaredRoutine
from tracker.rules.creature.effects import bonus
from tracker.rules.creature.prerequisites import score
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.weapon_changes import item_name
from tracker.rules.creature.weapons import PAIRS_WEAPONS, double_ends
from tracker.rules.features import Feature

TWO_WEAPON_FIGHTING = Feature(
    "Two-Weapon Fighting",
    "Lessens the penalties for fighting with a weapon in each hand.",
    kind="feat",
    also=("Multiweapon Fighting",),
    needs=(score("dex", 15),),
    flags=(PAIRS_WEAPONS,),
)
for _name, _help, _dex in (
    ("Improved Two-Weapon Fighting", "A second off-hand attack, at −5.", 17),
    ("Greater Two-Weapon Fighting", "A third off-hand attack, at −10.", 19),
):
    Feature(
        _name,
        _help,
        kind="feat",
        modifiers=lambda _: [bonus("off-hand attacks", 1)],
        needs=(score("dex", _dex),),
    )


def two_weapon_penalties(off_hand: Weapon, it: Profile) -> tuple[int, int]:
    """For the main hand and the off hand."""
    light = 2 * (off_hand.grip in ("light", "unarmed"))
    return (light - 4, light - 4) if it.having(TWO_WEAPON_FIGHTING) else (light - 6, light - 10)


def _pairings(it: Profile) -> dict[tuple[str, str], Routine]:
    """Each main and off-hand weapon. A pairing that the stat block prints keeps its numbers."""
    weapons = [
        weapon
        for weapon in it.weapons
        if weapon.grip in ("light", "one-handed") and not weapon.ranged
    ]
    found = {}
    for main, off in permutations(weapons, 2):
        together = ({swing.weapon for swing in each} for each in it.routines)
        printed = [
            each
            for each, names in zip(it.routines, together, strict=True)
            if names >= {main.name, off.name}
        ]
        if printed and printed[0][0].weapon == main.name:
            found[main.name, off.name] = printed[0]
        elif not printed and not main.secondary and item_name(main.name) != item_name(off.name):
            found[main.name, off.name] = _worked_out(it, main, off)
    for main, off in double_ends(it):
        found[main.name, off.name] = _worked_out(it, main, off)
    return found


def _worked_out(it: Profile, main: Weapon, off: Weapon) -> Routine:
    first, second = two_weapon_penalties(off, it)
    more = it.total("off-hand attacks")
    return (
        *(Swing(main.name, main.bonus + first + each) for each in iteratives(it.bab)),
        *(Swing(off.name, off.bonus + second - 5 * each) for each in range(1 + more)),
    )


@ROUTINES.during(Phase.LATE)
def _routines(fight: Fight, id: Id) -> list[Routine]:
    """Without the feat, only for two weapons that are in hand."""
    it = profile(fight, id)
    trained, holding = it.having(TWO_WEAPON_FIGHTING), it.creature.holding
    return [routine for pair, routine in _pairings(it).items() if trained or pair == holding]


class TwoWeapons(DeclaredRoutine, frozen=True, kw_only=True):
    """A full attack with an extra attack from the off hand, which adds half Strength.

    Main hand and off hand are at −6 and −10; −4 and −8 with a light off-hand weapon; −4 each with
    Two-Weapon Fighting; −2 each with both. Its Improved and Greater feats add off-hand attacks.
    A double weapon counts as a one-handed and a light weapon.
    """

    verb = "twoweapons"
    title = "Two weapons"

    main: WeaponName = ""
    off: WeaponName = ""

    def swings(self, fight: Fight) -> Routine:
        it = profile(fight, self.actor)
        pairings = _pairings(it)
        for main, off in sorted(pairings, key=lambda pair: pair != it.creature.holding):
            if self.main in ("", main) and self.off in ("", off):
                return pairings[main, off]
        raise Refused(f"{it} needs two light or one-handed melee weapons, or a double one.")

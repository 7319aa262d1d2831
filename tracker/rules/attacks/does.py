"""What a power or a rider does, said in the same steps as a spell."""

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.sheet import Ability
from tracker.model.spell import Origin
from tracker.rules.creature.effects import new_origin
from tracker.rules.creature.profile import Profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.vocabulary.figures import duration_of
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.steps import All, Step


class Does:
    """Steps, with the figures that a spell would take from its row."""

    def __init__(
        self,
        *steps: Step,
        save: str = "",
        traits: str = "",
        lasts: str = "",
        attack: str = "",
        dc_from: Ability = "con",
        dc: int | None = None,
    ) -> None:
        """As in `save="Will negates", traits="fear, mind", lasts="1d4 rounds"`.

        A power's `attack` is `ranged touch` or `melee touch`. In formulas, a level is a Hit Die.
        Where no DC is printed it is 10, half the Hit Dice and the modifier of `dc_from`.
        An item's `dc` is the same in any hands.
        """
        self.step, self.dc_from, self.dc = All(*steps), dc_from, dc
        self.figures = {"save": save, "traits": traits, "duration": lasts, "attack": attack}

    def _dc(self, it: Profile, printed: int | None) -> Breakdown:
        """A printed DC follows the score as it changes."""
        if self.dc is not None:
            return difficulty(self.dc)
        score = it.ability_term(self.dc_from)
        if printed is None:
            return difficulty(10, Modifier(it.hit_dice // 2, "half its Hit Dice"), score)
        return difficulty(printed - it.body_at_rest.modifier(self.dc_from), score)

    def origin(self, it: Profile, name: str, dc: int | None, choice: str = "") -> Origin:
        """Its numbers as one creature has them now. `dc` is the printed one, if any."""
        origin = Origin.named(name, it.id, self._dc(it, dc), **self.figures)
        return replace(origin, caster_level=it.hit_dice, choice=choice)


def begin(fight: Fight, origin: Origin) -> Impact:
    """The impact of one use, with its duration rolled."""
    rounds = Impact(fight, origin).span(duration_of(origin.spell.duration, origin.caster_level))
    return Impact(fight, new_origin(fight, origin) if rounds else origin, rounds)

"""Common effects, which the GM gives by name with nobody casting them."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.index import Registry
from tracker.model.creature import PARTY
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.spell import Origin
from tracker.rules.creature.effects import after_rounds, new_origin
from tracker.rules.creature.naming import folded
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.terms import read_terms
from tracker.rules.vocabulary.entries import SHELVES, entry_named, row_named
from tracker.rules.vocabulary.figures import duration_of
from tracker.rules.vocabulary.impact import Impact, dice_of
from tracker.rules.vocabulary.lasting import Gives, apply_effect
from tracker.rules.vocabulary.steps import within

_OUTLASTS_A_FIGHT = 100
_DECLARED: Registry["Preset"] = Registry("preset")


class Preset(Struct, eq=False):
    """Declaring one registers it. A spell is one by its row's `has` instead."""

    name: str
    gives: Gives
    rounds: int | Callable[[Profile], int] | None = None
    """A function is given the creature with the effect on it. None outlasts a fight."""
    origin: Origin | None = None

    def __post_init__(self) -> None:
        if self.origin is None:
            _DECLARED[folded(self.name)] = self

    @property
    def text(self) -> str:
        """As the GM could have typed it."""
        origin, terms = self.origin or Origin.named(self.name), self.gives.terms
        text = terms if isinstance(terms, str) else ""
        return self.gives.text(origin, text, lambda formula: dice_of(formula, origin).average)


def preset_names() -> list[str]:
    spells = (
        row.spell.name for shelf in SHELVES.values() for row in shelf.rows().values() if row.has
    )
    return sorted({*spells, *(preset.name for preset in _DECLARED.values())})


def preset_named(name: str) -> Preset | None:
    """A spell's is the first effect in its entry, at the lowest level that casts it."""
    if declared := _DECLARED.get(folded(name)):
        return declared
    row = row_named(name)
    entry = entry_named(name) if row and row.has else None
    if row is None or entry is None:
        return None
    duration = duration_of(row.spell.duration, row.has)
    rounds = duration.dice.average * duration.unit if duration else _OUTLASTS_A_FIGHT
    origin = Origin(row.spell, caster_level=row.has)
    gives = next(within(entry.step, Gives))
    return Preset(row.spell.name, gives, rounds if rounds < _OUTLASTS_A_FIGHT else None, origin)


def apply_named(
    fight: Fight,
    id: Id,
    name: str,
    text: str = "",
    rounds: int | None = None,
    source: Id = "",
    *,
    secret: bool = False,
) -> Effect:
    """Put on an effect in place of any of its name. A preset supplies what is not given."""
    preset, it = preset_named(name), profile(fight, id)
    if preset is None:
        effect = read_terms(text).effect(on=id, name=name)
    else:
        gives = preset.gives
        origin = new_origin(fight, preset.origin or Origin.named(preset.name))
        impact = Impact(fight, origin, average=True)
        terms = read_terms(text) if text else gives.terms_for(impact, it)
        effect = replace(gives.effect(impact, it, terms), conditions=terms.conditions)
        if rounds is None and callable(preset.rounds):
            others = [each for each in it.effects if folded(each.name) != folded(name)]
            rounds = max(1, preset.rounds(it.supposing(effects=[*others, effect])))
        elif rounds is None and isinstance(preset.rounds, int):
            rounds = preset.rounds
    ends = after_rounds(fight, rounds) if rounds else None
    if source and fight.creature(source).side != PARTY:
        effect = replace(effect, veiled=True)  # Players feel a foe's power, but cannot name it.
    return apply_effect(fight, replace(effect, name=name, source=source, secret=secret, ends=ends))

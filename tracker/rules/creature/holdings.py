"""Where a creature's features come from: its sheet, kind, levels, items, form and effects."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping

from tracker import index
from tracker.engine.hook import Hook, joined
from tracker.model.effect import Effect
from tracker.model.sheet import Sheet
from tracker.rules.creature.forms import LOOKS_ONLY
from tracker.rules.creature.items import is_mundane, read_item
from tracker.rules.creature.stacking import stack
from tracker.rules.creature.weapon_changes import item_name
from tracker.rules.creature.weapon_kinds import wielded_properties
from tracker.rules.creature.worn_armor import pieces_of, read_piece
from tracker.rules.features import Feature, Has, read_feature, read_features

Gain = str | Feature | Callable[[int], str]
"""A feature, its printed text, or that text for a class level."""

IMPLIED: Hook[[Sheet], Iterable[str]] = Hook()
"""Features that follow from more of a sheet than one class level, such as a domain's power."""

_GAINS: defaultdict[str, list[tuple[int, Gain]]] = defaultdict(list)


def gains(class_name: str, level: int, *features: Gain) -> None:
    """Declare what a class has from a level on."""
    index.declare("name", class_name)
    _GAINS[class_name] += [(level, each) for each in features]


def gained(classes: Mapping[str, int]) -> Iterator[str]:
    """What these class levels give, as it would be printed."""
    for name, level in classes.items():
        index.load("name", name)
        due = ((first, gain) for first, gain in _GAINS.get(name, ()) if level >= first)
        texts = ((first, gain(level) if callable(gain) else str(gain)) for first, gain in due)
        yield from (text for _, text in sorted(texts))


def listed_on(sheet: Sheet) -> list[Has]:
    """The feats and qualities that a sheet names itself."""
    return [read_feature(each) for each in (*sheet.feats, *sheet.qualities)]


def _traits(words: Iterable[str]) -> list[str]:
    """Not every type and subtype has traits."""
    return [text for word in words if read_feature(text := f"{word} traits").feature]


def _as_feat(printed: str) -> str:
    """A feat that shares its name with an ability is declared as `NAME feat`."""
    twin = read_feature(f"{read_feature(printed).key} feat")
    return twin.feature.name if twin.feature and twin.key.endswith(" feat") else printed


def held_features(sheet: Sheet, kind: Sheet, form: Effect | None) -> list[Has]:
    """All but those of gear and effects. `kind` is the sheet that gives its type and subtypes."""
    index.load("name", sheet.caster_class)
    named = [*map(_as_feat, sheet.feats), *sheet.qualities, *sheet.senses]
    if sheet.sneak_attack:
        sneak = f"sneak attack +{sheet.sneak_attack}d6"
        named = [*(each for each in named if read_feature(each).key != "sneak attack"), sneak]
    race = [f"{sheet.race} traits"] if sheet.race else []
    implied = [*race, *_traits((kind.type, *kind.subtypes)), *gained(sheet.classes)]
    found = read_features(named, implied=[*implied, *sorted(joined(IMPLIED(sheet)))])
    if form and form.form:
        found = [has for has in found if not (has.feature and has.feature.bodily)]
        bodily = read_features(() if LOOKS_ONLY in form.flags else form.form.qualities)
        found += [has for has in bodily if has.feature and has.feature.bodily]
    return found


def _of_possession(printed: str) -> Iterable[Has]:
    """A stat block lists its armor and its weapons among its other things."""
    has = read_item(printed)
    if has.feature and has.feature.standing == "included":
        piece = read_piece(printed.lower())
        return piece.properties if piece else wielded_properties(printed)
    return [has]


def gear_features(sheet: Sheet, holding: Iterable[str], dormant: list[str]) -> list[Has]:
    """Those of its armor, its items and the weapons in its hands.

    `dormant` names the things whose magic does nothing. An empty name stands for them all.
    """
    things = [
        *((each.name, each.properties) for each in pieces_of(sheet.wears)),
        *((each, _of_possession(each)) for each in sheet.possessions),
        *((each, [read_item(each)]) for each in sheet.items),
        *((item_name(each), wielded_properties(item_name(each))) for each in holding),
    ]
    found = [
        has
        for name, features in things
        for has in features
        if is_mundane(has) or (has.copies and all(dormant) and name not in dormant)
    ]
    granted = read_features(name for has in found if has.feature for name in has.feature.grants)
    return list(dict.fromkeys([*found, *granted]))


def in_printed_score(sheet: Sheet, ability: str) -> int:
    """What a sheet's `possessions` have added to one of its scores."""
    items = map(read_item, sheet.possessions)
    given = (m for h in items if h.feature and h.feature.modifiers for m in h.feature.modifiers(h))
    return stack(ability, (each for each in given if each.stat == ability)).total


def lent_features(effect: Effect, had: list[Has]) -> list[Has]:
    """Those that an effect lists, and the one of kind `effect` that it is named after.

    A feat that is already `had` is not given again.
    """
    namesake = read_feature(effect.name).feature
    implied = [effect.name] if namesake and namesake.kind == "effect" else []
    if not (implied or effect.features):
        return []
    feats = {(h.feature, h.choice) for h in had if h.feature and h.feature.kind == "feat"}
    lent = read_features(effect.features, effect, implied=implied)
    return [has for has in lent if (has.feature, has.choice) not in feats]

"""Who has a feature, for those that act on other creatures' turns, such as a gaze or a stench."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from tracker.engine.fight import Fight
from tracker.model.effect import Effect
from tracker.model.record import Id, Record, in_order_made
from tracker.model.sheet import Sheet
from tracker.rules.creature.holdings import gear_features, held_features, lent_features
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.features import Feature, Has, read_features


def _named_by(record: Record | None) -> tuple[Id, Iterable[Has]]:
    if isinstance(record, Sheet) and record.of:
        return record.of, held_features(record, record, None) + gear_features(record, (), [])
    if isinstance(record, Effect):
        bodily = read_features(record.form.qualities) if record.form else []
        return record.on, (*lent_features(record, []), *bodily)
    return "", ()


class _Candidates:
    """For each feature, the creatures whose sheets or effects name it."""

    watches = Sheet, Effect

    def __init__(self, fight: Fight) -> None:
        self.of: defaultdict[Feature | None, Counter[Id]] = defaultdict(Counter)
        for record in (*fight.all(Sheet), *fight.all(Effect)):
            self.changed(None, record)

    def changed(self, before: Record | None, after: Record | None) -> None:
        for record, change in (before, -1), (after, 1):
            id, features = _named_by(record)
            for has in features:
                counts = self.of[has.feature]
                counts[id] += change
                if counts[id] <= 0:
                    del counts[id]


def holders(fight: Fight, feature: Feature) -> list[tuple[Profile, Has]]:
    """The living creatures on the map that can use a feature now. It reads no other creature."""
    if not (candidates := fight.view(_Candidates).of.get(feature)):
        return []
    ids = sorted(filter(fight.exists, candidates), key=in_order_made)
    present = (it for id in ids if (it := profile(fight, id)).creature.at and not it.dead)
    return [(it, has) for it in present if (has := it.having(feature))]

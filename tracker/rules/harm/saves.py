"""Saving throws: who is immune, what is added, and what can change the result."""

from collections.abc import Iterable, Iterator
from dataclasses import KW_ONLY, dataclass

from msgspec import Struct

from tracker.engine.fight import Fight
from tracker.engine.hook import Hook, joined
from tracker.engine.rolling import Ask
from tracker.grid.cover import area_cover
from tracker.grid.squares import Square
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.record import Id
from tracker.model.weapon import Save
from tracker.rules.creature.checks import ask_save, log_outcome, succeeds
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.features import Has
from tracker.rules.space.ground import ground

COVER_ON_REFLEX = 2
RESISTIBLE = "resistible"
"""The kind of a threat to which spell resistance applies."""
BODILY = "Fortitude effects"
"""The kind of a threat that allows a Fortitude save and does not work on objects."""


@dataclass(frozen=True, repr=False)
class Peril:
    """Something to be immune to or to save against. With no `save`, only immunity helps."""

    name: str
    save: Save | None
    dc: Breakdown
    _: KW_ONLY
    against: tuple[str, ...] = ()
    """What it counts as, for immunities and bonuses on saves: `fear`, `poison`, `mind`."""
    source: Id = ""
    area: bool = False
    objects: bool = False
    """It also works on objects, or is harmless."""
    modifiers: tuple[Modifier, ...] = ()
    """For everyone's save against it."""

    @property
    def immunities(self) -> tuple[str, ...]:
        """The kinds of immunity that stop all of it."""
        return (*self.against, BODILY) if self.save == "fort" and not self.objects else self.against

    @property
    def kinds(self) -> tuple[str, ...]:
        """The kinds against which a bonus on saves counts."""
        return self.against


class Saving(Struct):
    """One creature's save, once it is rolled."""

    peril: Peril
    ask: Ask
    made: bool


IMMUNE: Hook[[Fight, Id, Peril], str] = Hook()
"""Why a peril does nothing to a creature, beyond its immunities to kinds of threat."""
IGNORED: Hook[[Fight, Id, Peril], None] = Hook()
"""A peril has met a creature that is immune to it."""
SAVE_MODIFIERS: Hook[[Fight, Id, Peril], Iterable[Modifier]] = Hook()
"""For what the stats `saves against KIND` and `will against KIND` cannot say."""
SAVE_ROLLED: Hook[[Fight, Id, Saving], None] = Hook()
"""A handler may roll the save again, or change whether it is made."""


def of_source(fight: Fight, id: Id, peril: Peril) -> list[Has]:
    """The features of whoever a peril comes from, for `Feature.on`."""
    return own(fight, peril.source)


def why_immune(fight: Fight, id: Id, peril: Peril) -> str:
    """Why a peril does nothing to a creature, if it does nothing. It logs and changes nothing."""
    kind = immunity(profile(fight, id), *peril.immunities)
    return kind or min(filter(None, IMMUNE(fight, id, peril)), default="")


def _is_open(fight: Fight, it: Profile, peril: Peril) -> bool:
    if why := why_immune(fight, it.id, peril):
        fight.log("{} is immune to {} ({}).", it.creature, peril.name, why, secret=True)
        IGNORED(fight, it.id, peril)
    return not why


def _bonuses(fight: Fight, it: Profile, peril: Peril, origin: Square | None) -> Iterator[Modifier]:
    source = profile(fight, peril.source).kinds if fight.exists(peril.source) else ()
    for kind in sorted({*peril.kinds, *source}):
        yield from it.modifiers(f"saves against {kind}", f"{peril.save} against {kind}")
    yield from peril.modifiers
    yield from sorted(joined(SAVE_MODIFIERS(fight, it.id, peril)), key=lambda each: each.source)
    sheltered = origin and peril.save == "ref" and it.creature.at
    if origin and sheltered and area_cover(ground(fight), origin, it.space).kind != "none":
        yield Modifier(COVER_ON_REFLEX, "cover", "cover")


def roll_saves(
    fight: Fight, ids: Iterable[Id], peril: Peril, origin: Square | None = None
) -> dict[Id, bool]:
    """Whether each creature saved, asked as one question. Cover is judged from `origin`.

    The dead, the immune and any that the GM removes meanwhile are left out.
    """
    present = (profile(fight, id) for id in dict.fromkeys(ids) if fight.exists(id))
    exposed = [it for it in present if not it.dead and _is_open(fight, it, peril)]
    if not peril.save:
        return {it.id: False for it in exposed}
    asks = {
        it.id: ask_save(fight, it.id, peril.save, peril.dc, *_bonuses(fight, it, peril, origin))
        for it in exposed
    }
    saved = {}
    for result in fight.roll_all(list(asks.values())):
        if fight.exists(id := result.roll.roller):
            saving = Saving(peril, asks[id], succeeds(result))
            log_outcome(fight, result, saving.made)
            SAVE_ROLLED(fight, id, saving)
            saved[id] = saving.made
    return saved


def resists(fight: Fight, id: Id, peril: Peril) -> bool:
    """Whether one creature escapes a peril, by immunity or by its save."""
    return roll_saves(fight, [id], peril).get(id, True)

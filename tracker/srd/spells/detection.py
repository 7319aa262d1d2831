"""Spells that sense an alignment, the undead, or how near to death a creature is."""

from collections.abc import Collection
from functools import partial

from tracker.engine.fight import Fight
from tracker.engine.wording import counted, listed
from tracker.grid.squares import Square
from tracker.model.record import Id
from tracker.model.zone import SpellArea
from tracker.rules.casting.templates import Template, within
from tracker.rules.casting.usables import Usable, usable
from tracker.rules.casting.zone_steps import Zone, amend
from tracker.rules.casting.zones import end_origin
from tracker.rules.creature.effects import apply_condition
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.features import Has
from tracker.rules.space.ground import creatures_in
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Lasting
from tracker.rules.vocabulary.steps import Once

_POWERS = ("faint", "moderate", "strong", "overwhelming")
_PRIEST, _UNDEAD, _OTHER = (2, 5, 11), (3, 9, 21), (11, 26, 51)
"""The Hit Dice or levels at which an aura becomes moderate, strong and overwhelming."""


def _power(it: Profile, sought: str) -> int:
    """Its place in `_POWERS`."""
    unholy = it.type == "undead" and sought == "evil"
    steps = (
        _PRIEST if it.type == "outsider" or sought == "undead" else _UNDEAD if unholy else _OTHER
    )
    cleric = it.classes.get("cleric", 0) * (sought != "undead")
    return max(sum(it.hit_dice >= x for x in steps), sum(cleric >= x for x in _PRIEST))


def _study(sought: str, stuns: str, impact: Impact, area: SpellArea) -> None:
    """What is sensed is told to the GM, since the creatures may be hidden from the players."""
    fight, caster, round = impact.fight, impact.caster, area.count + 1
    if not caster or round > 3:
        return
    amend(fight, area, count=round)
    found = [
        it
        for it in within(fight, area.squares)
        if it.id != caster.id and not it.dead and (sought in it.kinds or _is_unholy(it, sought))
    ]
    strongest = max(found, key=lambda it: (_power(it, sought), it.hit_dice), default=None)
    if not strongest:
        words = f"no {sought} aura"
    elif round == 1:
        words = f"that there is some {sought} aura"
    elif round == 2:
        words = f"{counted(len(found), 'aura')}, at most {_POWERS[_power(strongest, sought)]}"
    else:
        words = listed(
            [f"{_POWERS[_power(it, sought)]} at {it.creature.at}" for it in found], "and"
        )
    fight.log("{} senses: {}.", caster.creature, words, secret=True)
    if round == 2 and strongest and stuns in caster.kinds:
        vast = _POWERS[_power(strongest, sought)] == "overwhelming"
        if vast and strongest.hit_dice >= 2 * caster.hit_dice:
            end_origin(fight, impact.origin.id)
            apply_condition(fight, caster.id, "stunned", 1)


def _is_unholy(it: Profile, sought: str) -> bool:
    return sought == "evil" and it.type == "undead"


for _name, _sought, _stuns in (
    ("evil", "evil", "good"),
    ("good", "good", "evil"),
    ("law", "lawful", "chaotic"),
    ("chaos", "chaotic", "lawful"),
    ("undead", "undead", "good"),
):
    _senses = partial(_study, _sought, _stuns)
    Entry(f"detect {_name}", Zone(begins=_senses, acts=_senses, unseen=True))

DEATHWATCH = Lasting("deathwatch")
_FRAGILE = 3


def _state_of(it: Profile) -> str:
    if it.dead:
        return "dead"
    if it.lifeless:
        return "undead" if it.type == "undead" else "neither alive nor dead"
    fragile = it.creature.hp <= _FRAGILE and it.creature.hp < it.max_hp
    return "fragile" if fragile else "fighting off death"


def _watch(fight: Fight, id: Id, squares: Collection[Square]) -> None:
    """It is told to the GM, since the creatures may be hidden from the players."""
    x, y = (caster := profile(fight, id)).space.corner
    near = creatures_in(fight, x - 6, y - 6, x + caster.side + 6, y + caster.side + 6)
    seen = (it for it in near if it.id != id and set(it.space.squares()).intersection(squares))
    words = listed([f"{it} is {_state_of(it)}" for it in seen], "and") or "nobody"
    fight.log("{} senses: {}.", caster.creature, words, secret=True)


@usable(DEATHWATCH.feature, Cost.FREE)
def _look_again(has: Has, it: Profile) -> Usable:
    return Usable(
        lambda fight, use: _watch(fight, use.user, use.squares),
        name="watch for death",
        aimed="area",
        template=Template("cone", 30),
    )


class _Deathwatch(Once):
    def once(self, impact: Impact) -> None:
        if impact.roller:
            DEATHWATCH.apply(impact, [impact.roller])
            _watch(impact.fight, impact.roller, impact.squares)


Entry("deathwatch", _Deathwatch())

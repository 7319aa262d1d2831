"""The SRD's sample traps, from resources/traps.csv, and their spikes, poisons and spells."""

import csv
import re
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.rolling import Ask
from tracker.locate import resource
from tracker.model.battlefield import Trap
from tracker.model.dice import Dice, read_dice
from tracker.model.record import Id
from tracker.model.spell import Aim, Origin
from tracker.rules.casting.behaviour import behaviour_of
from tracker.rules.casting.cast_spell import template_of
from tracker.rules.casting.resolution import resolve
from tracker.rules.creature.profile import profile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.movement.traps import CAUGHT, hits
from tracker.rules.vocabulary.afflictions import Poison
from tracker.rules.vocabulary.entries import spell_key
from tracker.rules.vocabulary.impact import Impact
from tracker.srd.spells import shipped_spells

_SPIKES, _SPIKE_ATTACK = Dice(1, 4), 10
_NUMBERS = ("search", "disable", "attack", "multiplier", "dc", "caster_level", "delay")
_ROLLS = ("damage", "strikes", "spikes")
_FLAGS = ("half", "automatic", "touch", "everyone")


class Sample(NamedTuple):
    key: str
    """What the `trap` command calls it."""
    rating: int
    width: int
    depth: int
    trap: Trap


@cache
def sample_traps() -> dict[str, Sample]:
    """By key, in order of challenge rating. Traps that share a name have the rating after it."""
    with resource("traps.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    names = [row["name"] for row in rows]
    samples = (_sample(row, shared=names.count(row["name"]) > 1) for row in rows)
    return {each.key: each for each in samples}


def _sample(row: dict[str, str], *, shared: bool) -> Sample:
    rating, (width, depth) = int(row.pop("cr")), map(int, row.pop("squares").split("x"))
    fields: dict[str, Any] = {name: text for name, text in row.items() if text}
    for names, read in (_NUMBERS, int), (_ROLLS, read_dice), (_FLAGS, bool):
        fields |= {name: read(row[name]) for name in names if row[name]}
    trap = Trap(**{**fields, "traits": tuple(row["traits"].split())})
    key = re.sub(r"[().]", "", trap.name.lower()) + f" {rating}" * shared
    return Sample(key, rating, width, depth, trap)


def search_traps(query: str) -> list[Sample]:
    """Each word is part of its name, its spell or its kind of damage. A number is its rating."""

    def fits(sample: Sample, word: str) -> bool:
        trap = sample.trap
        text = " ".join((trap.name, trap.spell, *trap.traits, trap.poison and "poison")).lower()
        return word == str(sample.rating) if word.isdigit() else word in text

    words = re.sub(r"\bcr ?(?=\d|$)", "", query.lower()).split()
    return [each for each in sample_traps().values() if all(fits(each, word) for word in words)]


@CAUGHT.add
def _go_on(fight: Fight, trap: Trap, victims: Sequence[Id]) -> None:
    if trap.spikes:
        spike = replace(trap, damage=trap.spikes, traits=("piercing",))
        victims = [id for id in victims if _impaled(fight, spike, id)]
    if poison := re.fullmatch(r"DC (\d+): (.*)/(.*)", trap.poison):
        origin = Origin.named("poison", dc=difficulty(int(poison[1])))
        living = [id for id in victims if not profile(fight, id).dead]
        tolls = (text.strip().removesuffix("none") for text in poison.groups()[1:])
        Poison(next(tolls), next(tolls)).apply(Impact(fight, origin), living)
    if trap.spell and victims:
        _cast(fight, trap, victims)
    if trap.left:
        fight.log("Left to the GM, of the {}: {}", trap.name, trap.left, secret=True)


def _impaled(fight: Fight, spike: Trap, id: Id) -> bool:
    spikes = fight.roll(Ask("", "spikes", _SPIKES)).total
    return bool(sum(hits(fight, spike, _SPIKE_ATTACK, id) for _ in range(spikes)))


def _cast(fight: Fight, trap: Trap, victims: Sequence[Id]) -> None:
    """An area is centred on the first victim. A cone or a line catches those on the trap."""
    spell = shipped_spells().get(spell_key(trap.spell))
    if not spell:
        fight.log("For the GM to resolve: the trap’s {}.", trap.spell, secret=True)
        return
    level, dc = trap.caster_level or 1, difficulty(trap.dc)
    origin = Origin(spell, caster_level=level, dc=dc, penetration=difficulty(level), kind="trap")
    template, space = template_of(origin), profile(fight, victims[0]).space
    if template and template.shape not in ("cone", "line"):
        resolve(fight, origin, Aim(point=(space.x, space.y)))
    else:
        resolve(fight, origin, Aim(targets=tuple(victims)))
    if left := behaviour_of(origin).left:
        fight.log("Left to the GM, of {}: {}", spell, left, secret=True)

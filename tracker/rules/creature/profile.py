"""A creature as it is now: its sheet with its conditions and effects applied."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.errors import Refused
from tracker.grid.squares import FEET_PER_SQUARE, Space
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.creature import Creature
from tracker.model.effect import Effect
from tracker.model.gear import Gear
from tracker.model.record import Id
from tracker.model.sheet import (
    SIZES,
    SPACE_FEET,
    TALL_REACH,
    Ability,
    Sheet,
    Size,
    ability_modifier,
)
from tracker.rules.creature.conditions import CONDITIONS, Flag, with_implied
from tracker.rules.creature.stacking import stack
from tracker.rules.features import Feature, Has, read_features

DEATH = -10
DAMAGE, DRAIN = "damage", "drain"
"""The types of the only modifiers that can empty an ability score."""
DRAINED = "energy drained"

ABILITY_NAMES: dict[Ability, str] = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}
_LEANINGS = {"L": "lawful", "C": "chaotic", "G": "good", "E": "evil"}
_AT_ZERO: dict[str, str] = {"str": "helpless", "dex": "paralyzed", "con": "dead"}


@lru_cache(maxsize=4096)
def plain_name(feat: str) -> str:
    """`Weapon Focus (axe)`, `Combat ReflexesB` and `rage 2/day` without their details."""
    name = re.sub(r"\s*\(.*|\s+\+?\d.*|(?<=[a-z])[B*¹²]$", "", feat).strip().casefold()
    return name.replace("point-blank", "point blank").replace("two weapon", "two-weapon")


@lru_cache(maxsize=1024)
def _trap_sense(qualities: tuple[str, ...]) -> tuple[Modifier, ...]:
    found = filter(None, (re.match(r"trap sense \(?\+(\d{1,2})", each) for each in qualities))
    stats = ("", "ref against traps"), ("dodge", "ac against traps")
    return tuple(Modifier(int(match[1]), "trap sense", *stat) for match in found for stat in stats)


def halved(feet: int) -> int:
    """Rounded down to whole squares."""
    return feet // (2 * FEET_PER_SQUARE) * FEET_PER_SQUARE


class _Build(NamedTuple):
    size: Size
    size_rank: int
    """Size categories above Medium."""
    space_feet: float
    side: int
    """Squares along one edge of its space."""
    reach: int
    """Natural reach in feet."""


@lru_cache(maxsize=256)
def _build(usual: Size, grown: int, space: float | None, reach: int | None) -> _Build:
    """From a sheet's size, space and reach, and the categories by which it has grown."""
    index = max(0, min(SIZES.index(usual) + grown, len(SIZES) - 1))
    size = SIZES[index]
    feet = (space if size == usual else None) or SPACE_FEET[size]
    printed = TALL_REACH[usual] if reach is None else reach
    reach = max(0, printed + TALL_REACH[size] - TALL_REACH[usual])
    return _Build(
        size, index - SIZES.index("medium"), feet, max(1, int(feet // FEET_PER_SQUARE)), reach
    )


class Profile:
    def __init__(
        self, creature: Creature, sheet: Sheet, effects: list[Effect], gear: Sequence[Gear] = ()
    ) -> None:
        self.creature, self.sheet, self.effects, self.gear = creature, sheet, effects, gear
        self.type, self.subtypes, self.alignment = sheet.type, sheet.subtypes, sheet.alignment
        self.bab, self.classes, self.powers = sheet.bab, sheet.classes, sheet.powers
        self.weapons, self.routines = sheet.weapons, sheet.routines
        self.armor, self.shield, self.usual_size = sheet.armor, sheet.shield, sheet.size
        self.caster_class, self.caster_level = sheet.caster_class, sheet.caster_level
        self.reductions, self.resistances = sheet.reductions, sheet.resistances
        self.immunities, self.vulnerabilities = sheet.immunities, sheet.vulnerabilities
        self.fast_healing, self.regeneration = sheet.fast_healing, sheet.regeneration
        self.regeneration_bypass = sheet.regeneration_bypass
        self.printed_dodge, self.speeds = sheet.dodge, sheet.other_speeds
        self.swarm = "swarm" in sheet.subtypes
        self.id, self.name = creature.id, creature.name
        self._modifiers: defaultdict[str, list[Modifier]] = defaultdict(list)
        general = [effect for effect in effects if not effect.against]
        for effect in general:
            for modifier in effect.modifiers:
                self._modifiers[modifier.stat].append(modifier)
        for modifier in _trap_sense(sheet.qualities):
            self._modifiers[modifier.stat].append(modifier)
        self.features = read_features((*sheet.feats, *sheet.qualities))
        traits = read_features(f"{word} traits" for word in (sheet.type, *sheet.subtypes))
        had = {has.key for has in self.features}
        self.features += [has for has in traits if has.feature and has.key not in had]
        if sheet.sneak_attack:
            self.features = [has for has in self.features if has.key != "sneak attack"]
            self.features += read_features([f"sneak attack +{sheet.sneak_attack}d6"])
        """Those of its sheet, then those that its effects grant."""
        for effect in general:
            self.features += read_features(effect.features, effect) if effect.features else ()
        for has in self.features:
            for each in has.feature.modifiers(has) if has.feature and has.feature.modifiers else ():
                self._modifiers[each.stat].append(replace(each, source=each.source or has.title))
        named = [name for effect in general for name in effect.conditions]
        named += ["incorporeal"] if "incorporeal" in sheet.subtypes else []
        self.negative_levels = named.count(DRAINED)
        self.temporary_hp = sum(pool.amount for pool in general if Flag.TEMPORARY in pool.flags)
        self.conditions = with_implied([*self._from_harm(named), *named])
        self.flags: dict[str, str] = {}
        """Each flag, with the condition or effect that raises it."""
        for name in self.conditions:
            condition = CONDITIONS[name]
            self.flags |= {flag: name for flag in condition.flags if flag not in self.flags}
            times = named.count(name) if condition.cumulative else 1
            for stat, value in condition.modifiers:
                self._modifiers[stat].append(Modifier(value * times, name, stat=stat))
        for effect in general:
            self.flags |= dict.fromkeys(effect.flags, effect.name)
        for has in self.features:
            for flag in has.feature.flags if has.feature else ():
                self.flags.setdefault(flag, has.title)
        self.dead, self.helpless = "dead" in self.conditions, "helpless" in self.conditions
        self.unable = self._keeps_from_fighting()
        """The condition that keeps it from fighting, if any."""
        self.size, self.size_rank, self.space_feet, self.side, self.reach = _build(
            sheet.size, self.total("size"), sheet.space, sheet.reach
        )

    def __str__(self) -> str:
        return self.name

    def _from_harm(self, named: list[str]) -> list[str]:
        """The conditions that hit points and emptied ability scores bring."""
        hp, nonlethal = self.creature.hp, self.creature.nonlethal
        found = [
            _AT_ZERO.get(ability, "unconscious")
            for ability in ABILITY_NAMES
            if ability in self._modifiers
            and any(each.type in (DAMAGE, DRAIN) for each in self._modifiers[ability])
            and self.changed_score(ability) == 0
        ]
        if self.sheet.hit_dice and self.negative_levels >= self.hit_dice:
            return ["dead"]
        if "dead" in named or "dead" in found or hp <= (0 if self.lifeless else DEATH):
            return ["dead"]
        if hp < 0:
            return ["unconscious" if "stable" in named else "dying", *found]
        if nonlethal > hp + self.temporary_hp:
            return ["unconscious", *found]
        if hp == 0:
            return ["disabled", *found]
        return ["staggered", *found] if nonlethal == hp + self.temporary_hp else found

    def modifiers(self, *stats: str) -> list[Modifier]:
        return [modifier for stat in stats for modifier in self._modifiers.get(stat, ())]

    def total(self, stat: str) -> int:
        return stack(stat, self._modifiers[stat]).total if stat in self._modifiers else 0

    def is_(self, condition: str) -> bool:
        return condition in self.conditions

    @cached_property
    def talents(self) -> frozenset[str]:
        return frozenset(map(plain_name, (*self.sheet.feats, *self.sheet.qualities)))

    def has(self, talent: str) -> bool:
        """Whether it has a feat or a special quality, named in lower case."""
        return talent in self.talents

    def having(self, feature: Feature) -> Has | None:
        return next((has for has in self.features if has.feature is feature), None)

    def why_not(self, feature: Feature) -> str:
        """Why it cannot use a feature just now, or nothing if it can."""
        return "" if self.having(feature) else f"{self} does not have {feature}."

    def supposing(
        self, *, creature: Creature | None = None, effects: list[Effect] | None = None
    ) -> "Profile":
        """As it would be with another record or other effects."""
        effects = self.effects if effects is None else effects
        return Profile(creature or self.creature, self.sheet, effects, self.gear)

    @cached_property
    def kinds(self) -> tuple[str, ...]:
        """Its type, subtypes, race and alignment, as the words that a bonus can be against."""
        leanings = (_LEANINGS[letter] for letter in self.alignment if letter != "N")
        return tuple(dict.fromkeys(filter(None, (self.type, *self.subtypes, *leanings))))

    def ranks(self, skill: str) -> int:
        return self.sheet.ranks.get(skill, 0)

    def listed_skill(self, skill: str) -> int | None:
        """The check modifier that its sheet gives, if it gives one."""
        return self.sheet.skills.get(skill)

    def score_given(self, ability: Ability) -> bool:
        return ability in self.sheet.scores

    @property
    def spell_resistance(self) -> int:
        return max([self.sheet.spell_resistance, *(each.value for each in self.modifiers("sr"))])

    def changed_score(self, ability: Ability) -> int | None:
        """With its modifiers, whether or not the creature can move to use it."""
        score = self.sheet.score(ability)
        return None if score is None else max(0, score + self.total(ability))

    def score(self, ability: Ability) -> int | None:
        if (ability == "dex" and self.is_("helpless")) or (
            ability == "str" and self.is_("paralyzed")
        ):
            return 0
        score = self.changed_score(ability)
        # A condition's penalty weakens, but only damage or drain empties a score.
        return 1 if score == 0 and not self.is_("helpless") else score

    def modifier(self, ability: Ability) -> int:
        return ability_modifier(self.score(ability))

    def ability_term(self, ability: Ability) -> Modifier:
        return Modifier(self.modifier(ability), ABILITY_NAMES[ability])

    @cached_property
    def space(self) -> Space:
        if self.creature.at is None:
            raise Refused(f"{self.name} is held back, off the map. Place it first.")
        return Space(*self.creature.at, self.side)

    @property
    def fly_speed(self) -> int:
        granted = (each.value for each in self.modifiers("fly"))
        return max([self.sheet.other_speeds.get("fly", 0), *granted])

    @property
    def speed_working(self) -> Breakdown:
        sheet = self.sheet
        flying = self.fly_speed if self.creature.height else 0
        base = flying or sheet.speed or max(sheet.other_speeds.values(), default=0)
        terms = [Modifier(base, "fly speed" if flying else "base")]
        for each in self.modifiers("speed"):
            capped = each.source.casefold() == "haste" and each.value > base
            terms.append(replace(each, value=base) if capped else each)
        full = max(0, stack("Speed", terms).total)
        if Flag.HALF_SPEED in self.flags:
            cause = self.flags[Flag.HALF_SPEED]
            terms.append(Modifier(halved(full) - full, f"{cause}: half speed"))
        return stack("Speed", terms)

    @cached_property
    def speed(self) -> int:
        return max(0, self.speed_working.total)

    @property
    def hit_dice(self) -> int:
        """Where the sheet has none, the fewest that its other numbers allow."""
        sheet = self.sheet
        return sum(dice.count for dice in sheet.hit_dice) or max(1, sheet.bab, sheet.caster_level)

    @cached_property
    def hp_from_effects(self) -> int:
        """A lower Constitution leaves at least one hit point for each Hit Die."""
        gain = self.hit_dice * (self.modifier("con") - self.sheet.modifier("con"))
        return max(gain, min(0, self.hit_dice - self.sheet.hp)) + self.total("hp")

    @property
    def max_hp(self) -> int:
        return self.sheet.hp + self.hp_from_effects

    @property
    def lifeless(self) -> bool:
        return self.sheet.score("con") is None or self.sheet.type in ("undead", "construct")

    def _keeps_from_fighting(self) -> str:
        if self.helpless:
            return next(name for name in self.conditions if "helpless" in with_implied([name]))
        return self.flags.get(Flag.NO_ACTIONS) or self.flags.get(Flag.MOVE_ONLY, "")


def _work_out(fight: Fight, id: Id) -> Profile:
    effects = [effect for effect in fight.filed(Effect, id) if effect.on == id]
    gear = [each for each in fight.filed(Gear, id) if each.of == id]
    return Profile(fight.creature(id), fight.sheet(id), effects, gear)


def profile(fight: Fight, id: Id) -> Profile:
    """A snapshot: ask again after anything that may have changed the creature."""
    return fight.derived(id, _work_out)


def own(fight: Fight, id: Id, *_: object) -> list[Has]:
    """The features of the creature that a hook is about, for `Feature.on`."""
    return profile(fight, id).features if fight.exists(id) else []

"""A creature as it is now: its sheet with its conditions and effects applied."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.hook import Hook, Precedence, joined
from tracker.errors import OffTheMap
from tracker.grid.squares import FEET_PER_SQUARE, Space
from tracker.model.breakdown import Breakdown, Modifier
from tracker.model.creature import Creature
from tracker.model.effect import Effect
from tracker.model.gear import Gear
from tracker.model.record import Id, Record
from tracker.model.sheet import Ability, Sheet, ability_modifier
from tracker.model.weapon import Weapon
from tracker.rules.creature import forms
from tracker.rules.creature.build import build
from tracker.rules.creature.conditions import CONDITIONS, Flag, with_implied
from tracker.rules.creature.holdings import (
    gear_features,
    held_features,
    in_printed_score,
    lent_features,
)
from tracker.rules.creature.stacking import stack
from tracker.rules.creature.weapon_changes import changed
from tracker.rules.creature.weapon_kinds import DORMANT
from tracker.rules.creature.worn_armor import KEPT_IN_A_FORM
from tracker.rules.features import Feature, Has, with_precedence

P = ParamSpec("P")
T = TypeVar("T")

PROFILES_KEPT = 200
DEATH = -10
DAMAGE, DRAIN = "damage", "drain"
"""The types of the only modifiers that can empty an ability score."""
DRAINED = "energy drained"
AT_MOST_DOUBLE = "at most double speed"
"""The flag of an effect whose bonus to speed cannot exceed the usual speed."""
SQUARES = "squares"
"""The stat of the squares along an edge of a space that it borrows, as a rider does."""
FIGHTS_ON = "fights on"
"""The stat of a creature that stays up below 0 hit points: disabled at 1, unhindered above."""
CARRIED_SPEED = "carried speed"
"""The stat of a speed that replaces its own, even if it is 0."""

HIT_DICE = "hit dice"
"""The stat of Hit Dice that it counts as having beyond its own."""
OUTSIDER, MAGICAL_BEAST = "counts as an outsider", "counts as a magical beast"
"""The flags that change its type, and give it none of that type's traits."""

OWN_MODIFIERS: Hook[["Profile"], Iterable[Modifier]] = Hook()
"""Modifiers that depend on the creature's scores, armor or conditions, and change none of them.

They cannot depend on its square or its hit points."""
MORE_WEAPONS: Hook[["Profile"], Iterable[Weapon]] = Hook()
"""Weapons that a feature adds, unless the sheet lists them. See `weapon_numbers.worked_out`."""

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


def halved(feet: int) -> int:
    """Rounded down to whole squares."""
    return feet // (2 * FEET_PER_SQUARE) * FEET_PER_SQUARE


def _built_on(creature: Creature) -> Creature:
    """Its bearing, less its place on the map and whether it has played."""
    return replace(creature.bearing(), at=None, floor=0, known_as="", last_turn=None)


class Profile:
    """The only reader of a sheet in a fight. Its attributes are as they are now."""

    def __init__(
        self,
        creature: Creature,
        sheet: Sheet,
        effects: list[Effect],
        gear: Sequence[Gear] = (),
        *,
        resting: bool = False,
    ) -> None:
        self.creature, self.sheet, self.effects, self.gear = creature, sheet, effects, gear
        self.id, self.name, self._resting = creature.id, creature.name, resting
        general = [effect for effect in effects if not (effect.against or effect.weapon)]
        self.form = next((effect for effect in reversed(general) if effect.form), None)
        """The effect that gives it another body. The latest counts."""
        self._read_sheet(forms.inner_self(self.form, sheet), self.form)
        self._modifiers: defaultdict[str, list[Modifier]] = defaultdict(list)
        for effect in general:
            self._add(effect.modifiers)
            self.features += lent_features(effect, self.features)
        for has in self.features:
            if has.feature and has.feature.modifiers and not has.feature.needs:
                self._add(has.feature.modifiers(has), has.title)
        self.bab += self.total("base attack")
        self._read_conditions(general)
        self._read_features()
        if OUTSIDER in self.flags or MAGICAL_BEAST in self.flags:
            self.type = "outsider" if OUTSIDER in self.flags else "magical beast"
        self.unable = self._keeps_from_fighting()
        """The condition that keeps it from fighting, if any."""
        self.size, self.size_rank, self.space_feet, self.side, self.reach = build(
            self.body.size, self.total("size"), self.body.space, self.body.reach
        )
        self.side = max(self.side, self.total(SQUARES))
        self._add(joined(OWN_MODIFIERS(self)))
        self.worked_out: dict[object, Any] = {}
        """For `of_the_build`."""
        self.likeness = object()
        """Shared by the profiles of a creature whose `bearing` is the same."""

    def restated(self, creature: Creature) -> "Profile | None":
        """A copy for a record that differs in nothing that a profile is built on, or else None."""
        was = self.creature
        alike = creature.bearing() == was.bearing()
        if not alike and _built_on(creature) != _built_on(was):
            return None
        it = object.__new__(Profile)
        it.__dict__ = self.__dict__.copy()
        it.creature, it.likeness = creature, self.likeness if alike else object()
        if creature.at != was.at:
            it.__dict__.pop("space", None)
            if creature.at:
                it.space = Space(*creature.at, it.side)
        return it

    def _read_sheet(self, sheet: Sheet, form: Effect | None) -> None:
        self._self = sheet
        self.body = body = (form and form.form) or sheet
        kind = forms.giving(form, sheet, forms.KEEPS_TYPE)
        self._physique = forms.giving(form, sheet, forms.KEEPS_SCORES)
        self.melded = forms.giving(form, sheet, forms.KEEPS_GEAR) is not sheet
        """Its gear is part of its form, and does nothing."""
        if self.melded:
            self.creature = replace(self.creature, holding=())
        self.features = held_features(sheet, kind, form) + self._read_gear(sheet)
        """Those that it can use now. Its effects' come last."""
        self.type, self.subtypes, self.swarm = kind.type, kind.subtypes, "swarm" in kind.subtypes
        self.race, self.alignment, self.qualities = sheet.race, sheet.alignment, sheet.qualities
        self.bab: int = sheet.bab
        self.classes, self.powers = sheet.classes, sheet.powers
        self._arms, self.routines = (
            forms.attacks_in(form, sheet) if form else (sheet.weapons, sheet.routines)
        )
        self.armor, self.shield, self.max_dex = (
            ("none", 0, None) if self.melded else (sheet.armor, sheet.shield, sheet.max_dex)
        )
        self.usual_size, self.speeds, self.printed_dodge = body.size, body.other_speeds, sheet.dodge
        self.caster_class, self.caster_level = sheet.caster_class, sheet.caster_level
        own = self.sheet
        self.main_class, self.main_level = own.caster_class, own.caster_level
        """Its sheet's casting class, whichever class it is casting as."""
        self.prepared, self.known, self.domains = own.prepared, own.known, own.domains
        self.spell_like, self.spell_dcs = own.spell_like, own.spell_dcs
        self.spells_per_day, self.own_forms = own.spells_per_day, own.forms
        self.reductions, self.resistances = sheet.reductions, sheet.resistances
        self.immunities, self.vulnerabilities = sheet.immunities, sheet.vulnerabilities
        self.fast_healing, self.regeneration = sheet.fast_healing, sheet.regeneration
        self.regeneration_bypass = sheet.regeneration_bypass

    @property
    def remains(self) -> Sheet:
        """Its own sheet, with no form or effect, from which an undead can be made."""
        return self.sheet

    def _read_gear(self, sheet: Sheet) -> list[Has]:
        self.wears = "" if self.melded else sheet.wears
        dormant = [each.weapon for each in self.effects if DORMANT in each.flags]
        sheet = replace(sheet, items=()) if self._resting else sheet
        found = gear_features(sheet, self.creature.holding, dormant)
        if self.melded:
            found = [has for has in found if has.feature and KEPT_IN_A_FORM in has.feature.flags]
        self.items = tuple(h.printed for h in found if not h.feature or h.feature.kind == "item")
        """The entries of those that work now."""
        return found

    def _add(self, modifiers: Iterable[Modifier], source: str = "") -> None:
        for each in modifiers:
            named = replace(each, source=source) if source and not each.source else each
            self._modifiers[each.stat].append(named)

    def _read_conditions(self, effects: list[Effect]) -> None:
        named = [name for effect in effects for name in effect.conditions]
        named += ["incorporeal"] if "incorporeal" in self.subtypes else []
        self.negative_levels = named.count(DRAINED)
        self.temporary_hp = sum(pool.amount for pool in effects if Flag.TEMPORARY in pool.flags)
        self.conditions = with_implied([*self._from_harm(named), *named])
        self.flags: dict[str, str] = {}
        """Each flag, with the condition, effect or feature that raises it."""
        for name in self.conditions:
            condition = CONDITIONS[name]
            self.flags |= {flag: name for flag in condition.flags if flag not in self.flags}
            times = named.count(name) if condition.cumulative else 1
            for stat, value in condition.modifiers:
                self._modifiers[stat].append(Modifier(value * times, name, stat=stat))
        for effect in effects:
            self.flags |= dict.fromkeys(effect.flags, effect.name)
        self.dead, self.helpless = "dead" in self.conditions, "helpless" in self.conditions

    def _read_features(self) -> None:
        """Sets aside those whose prerequisites are lost, and applies the rest."""
        self.lapsed: dict[Has, str] = {}
        """The features that it cannot use just now, with what each needs."""
        usable = []
        for has in self.features:
            feature = has.feature
            if feature and feature.needs and (lacking := self.lacks(feature)):
                self.lapsed[has._replace(effect=None)] = lacking
                continue
            usable.append(has)
            if feature and feature.needs and feature.modifiers:
                self._add(feature.modifiers(has), has.title)
            for flag in feature.flags if feature else ():
                self.flags.setdefault(flag, has.title)
        self.features = usable

    def lacks(self, feature: Feature) -> str:
        """What a feature needs that it is now without, if anything.

        A prerequisite that it never had was waived, so only that one's own needs count.
        """
        lacking = (
            self.lacks(need) if isinstance(need, Feature) else need(self) for need in feature.needs
        )
        return next(filter(None, lacking), "")

    @cached_property
    def at_rest(self) -> "Profile":
        """The creature that its sheet's totals describe."""
        return self if self._resting else at_rest(self.sheet)

    @cached_property
    def body_at_rest(self) -> "Profile":
        return at_rest(self.body) if self.form else self.at_rest

    @cached_property
    def sole_attack(self) -> str:
        """The name of its body's natural attack, if it has only the one."""
        natural = [w.name for w in self.body.weapons if w.grip == "natural" and not w.ranged]
        swings = ([swing.weapon for swing in each] for each in self.body.routines)
        sole = len(natural) == 1 and all(each.count(natural[0]) <= 1 for each in swings)
        return natural[0] if sole else ""

    def printed_with(self, weapon: Weapon) -> "Profile":
        """The creature for which a weapon's numbers are printed: a form's claw is the form's."""
        return self.body_at_rest if weapon.grip == "natural" else self.at_rest

    @cached_property
    def wielder(self) -> "Profile":
        """Itself at rest if nothing changes its weapons, so that they are worked out once."""
        rest = self.at_rest
        changes = DORMANT in self.flags or any(e.weapon or e.form for e in self.effects)
        return self if changes or self.features != rest.features else rest

    @cached_property
    def weapons(self) -> tuple[Weapon, ...]:
        """With what its features and effects change. `bonus` and `damage` stay as printed."""
        if self.wielder is not self:
            return self.wielder.weapons
        listed = {weapon.name for weapon in self._arms}
        more = [each for each in joined(MORE_WEAPONS(self)) if each.name not in listed]
        more.sort(key=lambda each: each.name)
        return tuple(changed(self, weapon) for weapon in (*self._arms, *more))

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
        if hp <= 0 and (grit := self.total(FIGHTS_ON)) and not (nonlethal and grit == 1):
            return ["disabled", *found] if grit == 1 else found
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

    def having(self, feature: Feature) -> Has | None:
        return next((has for has in self.features if has.feature is feature), None)

    def why_not(self, feature: Feature) -> str:
        """Why it cannot use a feature just now, or nothing if it can."""
        if self.having(feature):
            return ""
        need = next((need for has, need in self.lapsed.items() if has.feature is feature), "")
        return f"{feature} needs {need}." if need else f"{self} does not have {feature}."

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
        words = self.type, *self.subtypes, self.race, self.race.removeprefix("half-"), *leanings
        return tuple(dict.fromkeys(filter(None, words)))

    def ranks(self, skill: str) -> int:
        return self.sheet.ranks.get(skill, 0)

    def listed_skill(self, skill: str) -> int | None:
        """The check modifier that its sheet gives, if it gives one."""
        return self.sheet.skills.get(skill)

    def score_given(self, ability: Ability) -> bool:
        return ability in self.sheet.scores

    @property
    def spell_resistance(self) -> int:
        return max([self._self.spell_resistance, *(each.value for each in self.modifiers("sr"))])

    def changed_score(self, ability: Ability) -> int | None:
        """With its modifiers, whether or not the creature can move to use it."""
        body = self._physique if ability in forms.PHYSICAL else self._self
        score = body.score(ability)
        if score and body.possessions:
            score -= in_printed_score(body, ability)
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
            raise OffTheMap(f"{self.name} is held back, off the map. Place it first.")
        return Space(*self.creature.at, self.side)

    @property
    def fly_speed(self) -> int:
        granted = (each.value for each in self.modifiers("fly"))
        return max([self.speeds.get("fly", 0), *granted])

    @property
    def speed_working(self) -> Breakdown:
        if carried := self.modifiers(CARRIED_SPEED):
            return Breakdown("Speed", (carried[-1],))
        return self.speed_by(flying=bool(self.creature.height and self.fly_speed))

    def speed_by(self, *, flying: bool) -> Breakdown:
        """With no land speed, a creature on the ground has the best of its others."""
        walking = not flying and (self.body.speed or not self.speeds)
        stats = ("speed", "land speed") if walking else ("speed",)
        grounded = self.body.speed or max(self.speeds.values(), default=0)
        usual = self.fly_speed if flying else grounded
        built_in = self.body_at_rest.modifiers(*stats)
        base = usual - stack("Speed", built_in).total if built_in else usual
        capped = {effect.name for effect in self.effects if AT_MOST_DOUBLE in effect.flags}
        terms = [Modifier(base, "fly speed" if flying else "base")]
        for each in self.modifiers(*stats):
            over = each.source in capped and each.value > usual
            terms.append(replace(each, value=usual) if over else each)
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
        own = sum(dice.count for dice in sheet.hit_dice) or max(1, sheet.bab, sheet.caster_level)
        return own + self.total(HIT_DICE)

    @cached_property
    def hp_from_effects(self) -> int:
        """A lower Constitution leaves at least one hit point for each Hit Die.

        A form's Constitution changes no hit points.
        """
        own, now = self.sheet.score("con"), self.score("con")
        if self.form and own is not None:
            now = max(1, own + self.total("con") - in_printed_score(self.sheet, "con"))
        gain = self.hit_dice * (ability_modifier(now) - ability_modifier(own))
        more = self.total("hp") - self.at_rest.total("hp")
        return max(gain, min(0, self.hit_dice - self.sheet.hp)) + more

    @property
    def max_hp(self) -> int:
        return self.sheet.hp + self.hp_from_effects

    @property
    def lifeless(self) -> bool:
        return self._physique.score("con") is None or self.type in ("undead", "construct")

    def _keeps_from_fighting(self) -> str:
        if self.helpless:
            return next(name for name in self.conditions if "helpless" in with_implied([name]))
        return self.flags.get(Flag.NO_ACTIONS) or self.flags.get(Flag.MOVE_ONLY, "")


class _Same(Struct, frozen=True):
    """Lets a sheet be the key of a cache. Creatures of a kind share one."""

    sheet: Sheet

    def __hash__(self) -> int:
        sheet = self.sheet
        return hash((sheet.name, sheet.hp, sheet.ac, sheet.will, *sheet.scores.values()))


@lru_cache(maxsize=1024)
def _at_rest(same: _Same) -> Profile:
    sheet = same.sheet
    return Profile(Creature(id="", name=sheet.name, hp=max(1, sheet.hp)), sheet, [], resting=True)


def at_rest(sheet: Sheet) -> Profile:
    """Unhurt, with no effects and no `items`: what a sheet's printed totals already count."""
    return _at_rest(_Same(replace(sheet, id="", of="")))


def of_the_build(
    query: Callable[Concatenate[Profile, P], T],
) -> Callable[Concatenate[Profile, P], T]:
    """Remember a query for as long as a creature only moves, acts and takes plain wounds.

    Its callers must not alter its answers.
    """

    @wraps(query)
    def recalling(it: Profile, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (query, args, *kwargs.items()) if args or kwargs else query
        if key not in it.worked_out:
            it.worked_out[key] = query(it, *args, **kwargs)
        answer: T = it.worked_out[key]
        return answer

    return recalling


class _Recent:
    """Profiles to use again. Each is checked against the records when it is taken."""

    watches = Creature

    def __init__(self, fight: Fight) -> None:
        self.latest: dict[Id, Profile] = {}
        self.earlier: dict[tuple[Creature, int], Profile] = {}
        """By the creature's record and its number of effects."""

    def changed(self, before: Record | None, after: Record | None) -> None:
        if before and not after:
            self.latest.pop(before.id, None)


def _work_out(fight: Fight, id: Id) -> Profile:
    """Records that come round again get the same profile, and so the same remembered answers."""
    effects = [each for each in fight.filed(Effect, id) if each.on == id and not each.suppressed]
    gear = [each for each in fight.filed(Gear, id) if each.of == id]
    creature, rest, recent = (
        fight.creature(id),
        (fight.sheet(id), effects, gear),
        fight.view(_Recent),
    )
    it = recent.earlier.get(key := (creature, len(effects)))
    if not it or (it.sheet, it.effects, it.gear) != rest:
        it = recent.latest.get(id)
        alike = it and not it.melded and (it.sheet, it.effects, it.gear) == rest
        it = (it.restated(creature) if it and alike else None) or Profile(creature, *rest)
        if len(recent.earlier) >= PROFILES_KEPT:
            recent.earlier.clear()
    recent.latest[id] = recent.earlier[key] = it
    return it


def profile(fight: Fight, id: Id) -> Profile:
    """A snapshot: ask again after anything that may have changed the creature."""
    return fight.derived(id, _work_out)


@with_precedence(Precedence.SUBJECT)
def own(fight: Fight, id: Id, *_: object) -> list[Has]:
    """The features of the creature that a hook is about, for `Feature.on`."""
    return profile(fight, id).features if fight.exists(id) else []


def mine(it: Profile, *_: object) -> list[Has]:
    """The features of the Profile that a hook is given first, for `Feature.on`."""
    return it.features

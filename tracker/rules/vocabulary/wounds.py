"""Steps that wound, heal, weaken, kill and cure."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tracker.engine.rolling import Ask
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.sheet import Ability
from tracker.model.spell import Origin
from tracker.rules.creature.conditions import Flag
from tracker.rules.creature.effects import effects_on, end_openly
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.profile import ABILITY_NAMES, Profile, profile
from tracker.rules.harm.ability_damage import weaken
from tracker.rules.harm.damage import Damage, Remains, heal, is_healed_by, kill
from tracker.rules.harm.hazards import Hazard, expose
from tracker.rules.vocabulary.figures import missiles_of, traits_of
from tracker.rules.vocabulary.formula import DamagePart, hurts_in
from tracker.rules.vocabulary.impact import Formula, Impact, dice_of
from tracker.rules.vocabulary.metamagic import dice_worded, mean_of
from tracker.rules.vocabulary.negative_levels import bestow_levels
from tracker.rules.vocabulary.steps import HARMS, Forecast, Step, SummaryLine

POISON, DISEASE, CURSE = "poison", "disease", "curse"
"""The flags by which a remedy knows the effects that it ends."""
INCURABLE = "incurable"
"""The flag of an effect that no healing ends."""


def hazard_of(impact: Impact, damage: tuple[Damage, ...] = ()) -> Hazard:
    """The impact as immunities and defences meet it, with no save."""
    origin = impact.origin
    against = (f"{origin.kind}s" if origin.kind != "ability" else "", *impact.traits.kinds)
    return Hazard(
        origin.spell.name,
        None,
        origin.dc,
        damage,
        against=tuple(filter(None, against)),
        source=impact.roller,
        area=impact.area,
        objects=impact.traits.objects,
    )


class Harm(Step):
    """Damage, written as in a spell list: `1d6/level (max 10d6) fire`. Unless given, the row's.

    `healing` heals the living and harms the undead, and `negative` does the reverse.
    """

    def __init__(self, text: str = "", *, share: float = 1) -> None:
        """`share` is the part of the roll that it deals. Harms of one text share one roll."""
        self.text, self.share = text, share

    def hurts(self, origin: Origin) -> tuple[DamagePart, ...]:
        text = (self.text or origin.spell.damage).replace("{choice}", origin.choice)
        return hurts_in(text, origin.caster_level)

    def _heals(self, origin: Origin, it: Profile) -> str:
        """The energy by which it heals a creature, if it does."""
        energies = (hurt.heals_by for hurt in self.hurts(origin))
        return next((each for each in energies if each and is_healed_by(it, each)), "")

    def rolled(self, impact: Impact) -> tuple[Damage, ...]:
        """One roll for all who meet the same damage."""
        parts = list[Damage]()
        sides = (each for each in ("good", "evil") if each in impact.traits.words)
        magic = ("spell", *sides) if impact.origin.kind == "spell" else ()
        for index, hurt in enumerate(self.hurts(impact.origin)):
            if (key := (self.text, index)) not in impact.rolled:
                amount = impact.roll(hurt.dice.times(impact.times), hurt.purpose)
                for name, dice in impact.extras if not index else ():
                    amount += impact.fight.roll(Ask(impact.roller, name, dice)).total
                impact.rolled[key] = amount
            amount = int(impact.rolled[key] * self.share)
            if hurt.halved:
                parts.append(Damage(amount // 2, magic))
                amount -= amount // 2
            parts.append(Damage(amount, (*hurt.kinds, *magic), nonlethal="nonlethal" in hurt.kinds))
        return tuple(parts)

    def blow(self, impact: Impact, it: Profile) -> tuple[Damage, ...]:
        return () if self._heals(impact.origin, it) else self.rolled(impact)

    def apply(self, impact: Impact, ids: list[Id]) -> None:
        fight, harmed = impact.fight, []
        for it in (profile(fight, id) for id in filter(fight.exists, ids)):
            if not (energy := self._heals(impact.origin, it)):
                harmed.append(it.id)
            elif it.id not in impact.immune:
                amount = sum(part.amount for part in self.rolled(impact))
                if fight.exists(it.id):
                    heal(fight, it.id, amount, energy)
        if harmed and not impact.dealt:
            expose(fight, harmed, hazard_of(impact, self.rolled(impact)))

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        hurts = self.hurts(impact.origin)
        mean = self.share * sum(mean_of(impact.origin, hurt.dice) for hurt in hurts)
        if self._heals(impact.origin, it):
            return Forecast(healing=mean)
        return Forecast(damage=mean, kinds=tuple(kind for hurt in hurts for kind in hurt.kinds))

    def figures(self, origin: Origin) -> Iterator[SummaryLine]:
        spell = origin.spell
        times = f"{missiles_of(spell, origin.caster_level)} × " if spell.missiles else ""
        for hurt in self.hurts(origin):
            kind = " ".join(hurt.kinds) * (hurt.purpose != "healing")
            kind = f"(half of it {kind})" if hurt.halved else kind
            value = f"{times}{dice_worded(origin, hurt.dice)} {kind}".strip()
            yield SummaryLine(hurt.purpose.title(), value, self.text or spell.damage)

    def rolls_dice(self, origin: Origin) -> bool:
        return any(hurt.dice.count for hurt in self.hurts(origin))


class Sapping(Step):
    """Harm to something other than hit points, which a critical hit doubles."""

    title = ""
    purpose = ""
    """Its roll, as the log names it."""

    def __init__(self, amount: Formula) -> None:
        self.amount = amount

    def rolled(self, impact: Impact) -> int:
        if self not in impact.rolled:
            dice = dice_of(self.amount, impact.origin).times(impact.times)
            impact.rolled[self] = impact.roll(dice, self.purpose)
        return impact.rolled[self]

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        return HARMS

    def figures(self, origin: Origin) -> Iterable[SummaryLine]:
        return [SummaryLine(self.title, dice_worded(origin, dice_of(self.amount, origin)))]

    def rolls_dice(self, origin: Origin) -> bool:
        return bool(dice_of(self.amount, origin).count)


class Weaken(Sapping):
    """Ability damage, or drain."""

    def __init__(self, ability: Ability, amount: Formula, *, drain: bool = False) -> None:
        super().__init__(amount)
        self.ability, self.drain = ability, drain
        self.title = self.purpose = f"{ABILITY_NAMES[ability]} {'drain' if drain else 'damage'}"

    def affect(self, impact: Impact, it: Profile) -> None:
        weaken(impact.fight, it.id, self.ability, self.rolled(impact), drain=self.drain)


class DrainLevels(Sapping):
    """Negative levels that go when `lasts` is over. Without it, a save is due a day later."""

    title, purpose = "Negative levels", "negative levels"

    def __init__(self, amount: Formula, lasts: str = "") -> None:
        super().__init__(amount)
        self.lasts = lasts

    def affect(self, impact: Impact, it: Profile) -> None:
        if immunity(it, "energy drain"):
            impact.fight.log("{} is immune to energy drain.", it.creature, secret=True)
            return
        levels = self.rolled(impact)
        rounds = impact.lasting(self.lasts, (self, "lasts")) if self.lasts else impact.rounds
        dc = impact.origin.dc.total
        bestow_levels(impact.fight, it.id, levels, source=impact.roller, rounds=rounds, dc=dc)


class Kill(Step):
    """It is a death effect if its spell has the trait `death`."""

    def __init__(self, remains: Remains | None = None) -> None:
        self.remains = remains

    def affect(self, impact: Impact, it: Profile) -> None:
        slain = Remains.SLAIN if "death" in impact.traits.kinds else None
        kill(impact.fight, it.id, self.remains or slain)

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        return Forecast(harm=1, conditions=("dead",))

    def figures(self, origin: Origin) -> Iterable[SummaryLine]:
        return [SummaryLine("Effect", "dead")]


class Cure(Step):
    """Take off conditions, and end the effects with some names, flags or traits of their spell."""

    def __init__(self, *conditions: str, effects: tuple[str, ...] = ()) -> None:
        self.conditions, self.effects = conditions, effects

    def _ends(self, effect: Effect) -> bool:
        traits = traits_of(effect.origin.spell).kinds if effect.origin else ()
        marks = (effect.name, *effect.flags, *traits, *[POISON] * bool(effect.rider))
        return any(each in self.effects for each in marks)

    def affect(self, impact: Impact, it: Profile) -> None:
        fight = impact.fight
        for effect in effects_on(fight, it.id):
            kept = tuple(each for each in effect.conditions if each not in self.conditions)
            acts = kept or effect.modifiers or not set(Flag).isdisjoint(effect.flags)
            if INCURABLE in effect.flags:
                continue
            if self._ends(effect) or (kept != effect.conditions and not acts):
                end_openly(fight, effect)
            elif kept != effect.conditions:
                fight.put(replace(effect, conditions=kept))

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        named = any(map(self._ends, it.effects))
        return Forecast(help=named or any(map(it.is_, self.conditions)))

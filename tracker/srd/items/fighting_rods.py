"""The rods that are also weapons, which their bearers have among their attacks."""

from collections.abc import Iterable, Iterator
from dataclasses import replace as changed
from typing import Any

from msgspec.structs import replace

from tracker.engine.fight import ROLLED, Fight
from tracker.engine.rolling import Ask, Result
from tracker.grid.squares import Square
from tracker.model.breakdown import Modifier
from tracker.model.dice import Dice
from tracker.model.effect import Effect, Until
from tracker.rules.attacks.attack import Attack, of_attacker
from tracker.rules.attacks.bonuses import MODIFIERS, armor_class
from tracker.rules.attacks.does import Does, begin
from tracker.rules.attacks.resolve import RESOLVED, STRUCK, AttackOutcome
from tracker.rules.casting.templates import Template, within
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.creature.effects import When, add_effect, bonus, end_openly
from tracker.rules.creature.items import Item
from tracker.rules.creature.profile import Profile, own, profile
from tracker.rules.creature.weapon_changes import FIRST_END, OTHER_END
from tracker.rules.features import Has
from tracker.rules.harm.damage import heal
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.afflictions import Poison
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import Do, Forecast, If, Step
from tracker.rules.vocabulary.who import foe
from tracker.rules.vocabulary.wounds import Harm, Weaken
from tracker.srd.abilities.kit.steps import as_fear
from tracker.srd.feats.two_weapons import TWO_WEAPON_FIGHTING
from tracker.srd.items.kit import all_round, at_a_foe, over, power_of, releasing, seldom, serves_as
from tracker.srd.items.spell_holders import casts
from tracker.srd.items.weapon_magic import sharper
from tracker.srd.items.worn import giving

_AROUND = range(-2, 3)
"""The squares within 10 feet."""


def _rod(name: str, level: int, help: str, *weapons: str, **more: Any) -> Item:
    item = Item(f"rod of {name}", help, caster_level=level, **more)
    serves_as(item, *(f"{each} ({name.removeprefix('the ')})" for each in weapons))
    return item


def _with_the_rod(attack: Attack, name: str) -> bool:
    return f"({name})" in attack.weapon.name


ALERTNESS = _rod(
    "alertness",
    11,
    "A +1 light mace, with +1 insight on initiative and spells of detection at will. Once a day "
    "each, it gives allies within 20 feet a prayer for 10 minutes, and animates objects.",
    "+1 light mace",
    modifiers=giving("+1 insight initiative"),
)
_DETECTS = (*(f"detect {each}" for each in ("evil", "good", "chaos", "law")), "see invisibility")
casts(ALERTNESS, 11, {**dict.fromkeys((*_DETECTS, "light")), "animate objects": 1})
casts(
    ALERTNESS,
    11,
    {"prayer": 1},
    area="20-ft burst, centered on you",
    affects="allies",
    duration="10 minutes",
)

FLAILING = _rod(
    "flailing",
    9,
    "A +3 dire flail, with both heads at −2. Once a day, +4 deflection AC and +4 resistance on "
    "saves for 10 minutes.",
    "+3 dire flail",
)
power_of(
    FLAILING,
    Usable(
        Does(Gives("+4 deflection AC, +4 resistance saves"), lasts="10 minutes"),
        cost=Cost.FREE,
        per_day=1,
    ),
)


@FLAILING.on(MODIFIERS, of_attacker)
def _as_if_trained(has: Has, fight: Fight, attack: Attack) -> Iterator[Modifier]:
    name = attack.weapon.name
    if _with_the_rod(attack, "flailing") and not profile(fight, attack.attacker).having(
        TWO_WEAPON_FIGHTING
    ):
        yield Modifier(
            2 * name.endswith(FIRST_END) + 6 * name.endswith(OTHER_END), has.title, stat="attack"
        )


def _withering(*, drain: bool) -> Step:
    return Save(Weaken("str", "1d4", drain=drain), Weaken("con", "1d4", drain=drain))


def _take_aim(fight: Fight, use: Use) -> None:
    plus, until = (bonus("attack", 1, "enhancement"),), (Until(When.ATTACKS, use.user),)
    add_effect(fight, Effect(on=use.user, name="the rod", modifiers=plus, quiet=True, until=until))


_WITHERS = If(
    lambda impact, _: impact.times > 1, _withering(drain=True), otherwise=_withering(drain=False)
)
power_of(
    Item(
        "rod of withering",
        "A touch at +1 deals 1d4 Strength and 1d4 Constitution damage (Fortitude DC 17). A "
        "critical hit drains.",
        caster_level=13,
    ),
    at_a_foe(
        Does(_WITHERS, save="Fortitude negates", attack="melee touch", dc=17), 5, uses_up=_take_aim
    ),
)

SERPENT = Lasting("serpent’s head")
VIPER = _rod(
    "the viper",
    10,
    "A +2 heavy mace. Once a day, for 10 minutes, an evil bearer’s hits with it poison (DC 14).",
    "+2 heavy mace",
)
_VENOM = Does(Poison("1d10 con", "1d10 con"), traits="poison", dc=14)
usable(VIPER)(
    lambda has, it: [Usable(Does(SERPENT, lasts="10 minutes"), per_day=1)] * ("evil" in it.kinds)
)


def _brings(does: Does, fight: Fight, attack: Attack, name: str) -> None:
    origin = does.origin(profile(fight, attack.attacker), name, None)
    does.step.apply(begin(fight, origin), [attack.target])


@SERPENT.on(STRUCK, of_attacker)
def _sink_its_fangs(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    if _with_the_rod(attack, "viper"):
        _brings(_VENOM, fight, attack, VIPER.name)


def _steal_life(impact: Impact, it: Profile) -> None:
    Save(Harm("2d4")).apply(impact, [it.id])
    heal(impact.fight, impact.roller, it.creature.hp - impact.fight.creature(it.id).hp, "positive")


_ONCE: dict[str, Any] = {"per_day": 1}
power_of(
    _rod(
        "lordly might",
        19,
        "Five weapons. Once a day each: hold person by touch (DC 14), fear within 10 feet (DC 16), "
        "and a touch that steals 2d4 hit points (Will DC 17 half).",
        *("+2 light mace", "+1 flaming longsword", "+4 battleaxe", "+3 shortspear", "+3 longspear"),
    ),
    at_a_foe(
        releasing("hold person", 19, 14, attack="melee touch"), 5, name="holding touch", **_ONCE
    ),
    over(
        Does(If(foe, as_fear("19 rounds")), traits="fear, mind", dc=16),
        all_round(10),
        name="rod's fear",
        **_ONCE,
    ),
    at_a_foe(
        Does(Do(_steal_life, Forecast(damage=4)), save="Will half", attack="melee touch", dc=17),
        5,
        name="draining touch",
        **_ONCE,
    ),
)

STORM = _rod(
    "thunder and lightning",
    9,
    "A +2 light mace. Once a day each: a stunning blow, a sparking blow, a thunderclap and a "
    "stroke of 9d6. Once a week, the last two together. Saves are DC 16.",
    "+2 light mace",
)
THUNDER, SPARK = Lasting("thunder"), Lasting("lightning")
_STUNS = Does(Save(Gives("stunned", "1 round")), save="Fortitude negates", traits="sonic", dc=16)
_BOLT = Template("line", 200)


def _storm(fight: Fight, use: Use) -> None:
    """Dice that show 1 or 2 count as 3."""
    faces = fight.roll(Ask("", "lightning", Dice(9, 6))).faces
    bolt = sum(max(3, each) for each in faces)
    around = {Square(x + dx, y + dy) for x, y in use.squares for dx in _AROUND for dy in _AROUND}
    beside = [it.id for it in within(fight, around) if it.id not in (use.user, *use.targets)]
    clap = Harm("2d6 sonic"), Gives("deafened", "2d6 rounds")
    impact = begin(
        fight, Does(save="Reflex half", dc=16).origin(profile(fight, use.user), STORM.name, None)
    )
    Save(Harm(f"{bolt} electricity"), *clap).apply(impact, list(use.targets))
    Save(*clap).apply(impact, beside)


@usable(STORM)
def _weather(has: Has, it: Profile) -> Iterator[Usable]:
    for blow in THUNDER, SPARK:
        yield Usable(Does(blow, lasts="1 round"), name=f"{blow.name} blow", cost=Cost.FREE, **_ONCE)
    yield over(
        releasing("shout", 9, 16, damage="2d6 sonic"),
        Template("cone", 30),
        name="thunderclap",
        **_ONCE,
    )
    yield over(
        Does(Save(Harm("9d6 electricity")), save="Reflex half", dc=16),
        _BOLT,
        name="lightning stroke",
        **_ONCE,
    )
    yield seldom(it, over(_storm, _BOLT, name="thunder and lightning"))


@THUNDER.on(MODIFIERS, of_attacker)
def _heavier(has: Has, fight: Fight, attack: Attack) -> Iterable[Modifier]:
    return sharper(attack, 3, has.title) if _with_the_rod(attack, "thunder and lightning") else ()


@THUNDER.on(STRUCK, of_attacker)
@SPARK.on(STRUCK, of_attacker)
def _discharge(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    if has.effect and _with_the_rod(attack, "thunder and lightning"):
        end_openly(fight, has.effect)
        _brings(_STUNS if has.feature is THUNDER.feature else _SPARKS, fight, attack, has.title)


_SPARKS = Does(Harm("2d6 electricity"))


@SPARK.on(ROLLED, lambda fight, result: own(fight, result.roll.roller))
def _note_the_roll(has: Has, fight: Fight, result: Result) -> None:
    if has.effect and result.roll.purpose == "attack":
        fight.put(replace(has.effect, amount=result.total * (result.natural > 1)))


@SPARK.on(RESOLVED, of_attacker)
def _leap_the_gap(has: Has, fight: Fight, attack: Attack, outcome: AttackOutcome) -> None:
    """A miss that would have touched still sparks."""
    roll = has.effect.amount if has.effect and fight.exists(attack.target) else 0
    if roll and roll >= armor_class(fight, changed(attack, touch=True)).total:
        _discharge(has, fight, attack, outcome)

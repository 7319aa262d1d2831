"""Breath weapons. A dragon's two kinds recharge together."""

from collections.abc import Callable, Iterator

from tracker.engine.fight import Fight
from tracker.model.dice import Dice
from tracker.rules.attacks.compulsions import FLEES
from tracker.rules.attacks.does import Does
from tracker.rules.casting.templates import Template
from tracker.rules.casting.usables import Usable, Use, as_printed, usable
from tracker.rules.creature.ability_figures import figures_of
from tracker.rules.creature.checks import SAVE_NAMES
from tracker.rules.creature.immunity import immunity, kinds_of
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.features import Has, read_feature
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.afflictions import Poison
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import All, If, Step
from tracker.rules.vocabulary.wounds import Harm
from tracker.srd.abilities.kit.declaring import leaves, power, supernatural
from tracker.srd.abilities.kit.steps import AsSpell, Printed, harms, lasts

BREATH_WEAPON = supernatural(
    "Breath weapon", "Does what is printed in its printed area, then recharges.", also=("breath",)
)
_POOL = "breath weapon"


def _cannot_breathe(fight: Fight, use: Use) -> Iterator[str]:
    it = profile(fight, use.user)
    if it.form and it.type != "dragon" and use.power.has and not use.power.has.effect:
        innate = use.power.has.printed not in (it.form.form.qualities if it.form.form else ())
        yield from [f"{it} has no breath weapon in this form."] * innate


def _torment(has: Has, energy: str) -> Step:
    def feels_it(impact: Impact, it: Profile) -> bool:
        shielded = (
            immunity(it, energy) or it.total(f"resist {energy}") or it.total(f"absorb {energy}")
        )
        return not (it.lifeless or (energy and shielded))

    return If(feels_it, Gives("-4 AC, -2 attack", lasts(has, "3 rounds")))


def _steps(has: Has, it: Profile) -> Does | None:
    """The sheet's power outranks the bracket, since that is where the GM edits it."""
    figures = figures_of(has)
    printed = next((p for p in it.powers if read_feature(p.name).feature is BREATH_WEAPON), None)
    if "poison" in figures.words:
        first, second = (
            ", ".join(f"{x.dice} {x.kind}" for x in y) for y in (figures.harm, figures.then)
        )
        return Printed(has, Poison(first, second), traits="poison, gas")
    if figures.condition and figures.dc and not figures.harm:
        traits = ", ".join(kinds_of(figures.condition))
        return Printed(has, Save(Gives(figures.condition, lasts(has))), traits=traits)
    if not (printed and printed.damage and printed.dc and printed.save and printed.shape):
        return None
    more = [_torment(has, printed.damage_type)] if "torments" in figures.words else []
    harm = Save(Harm(f"{printed.damage} {printed.damage_type}".strip()), *more)
    # A dragon's cone of acid is a corrosive gas.
    gas = it.type == "dragon" and (printed.shape, printed.damage_type) == ("cone", "acid")
    return Does(harm, save=f"{SAVE_NAMES[printed.save]} half", traits=_POOL + ", gas" * gas)


@usable(BREATH_WEAPON)
def _breathe(has: Has, it: Profile) -> Usable:
    figures, does = figures_of(has), _steps(has, it)
    if not does:
        return Usable(as_printed, aimed="creatures")
    cube = figures.shape == "cube"
    return Usable(
        does,
        cost=Cost.FREE if "free action" in figures.words else None,
        aimed="area",
        template=Template("square", figures.feet) if cube else None,
        feet=figures.feet * cube,
        hostile=True,
        hindrances=_cannot_breathe,
    )


def _gas(name: str, help: str, step: Callable[[Has], Step], traits: str) -> None:
    feature = supernatural(f"{name} breath", f"A cone of gas {help}.", "dc", "feet")

    @power(feature)
    def breathe(has: Has, it: Profile) -> Usable:
        return Usable(
            Printed(has, Save(step(has)), traits=f"{_POOL}, gas, {traits}"),
            pool=_POOL,
            recharge=Dice(1, 4),
            aimed="area",
            template=Template("cone", figures_of(has).feet),
            hostile=True,
            hindrances=_cannot_breathe,
        )


_gas("Sleep", "that puts to sleep", lambda has: AsSpell("sleep", lasts(has)), "sleep, mind")
_gas("Slow", "that slows", lambda has: AsSpell("slow", lasts(has)), "slow")
_gas("Paralyzing", "that paralyzes", lambda has: Gives("paralyzed", lasts(has)), "paralysis")
_gas("Weakening", "that damages Strength", lambda has: All(*harms(figures_of(has).harm)), "")
_gas(
    "Repulsion",
    "whose victims can only move away",
    lambda has: Gives("", lasts(has), flags=(FLEES,)),
    "mind-affecting, compulsion, enchantment",
)


leaves(
    BREATH_WEAPON,
    lambda has, _: "cloud" in figures_of(has).words,
    "it is laid as a cone, but is a cloud 25 feet wide and 20 feet high.",
)

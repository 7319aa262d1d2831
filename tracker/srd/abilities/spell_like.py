"""Spell-like abilities that are narrower or wider than their spells."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.dice import Dice
from tracker.model.spell import Recipe, Spell
from tracker.rules.attacks.riders import rolled
from tracker.rules.casting.cast import Cast
from tracker.rules.casting.cast_spell import VARIED
from tracker.rules.casting.repertoire import draw
from tracker.rules.casting.stored_spells import RECHARGING, SPELL_LIKE, start_recharging
from tracker.rules.creature.ability_figures import figures_of
from tracker.rules.creature.effects import effects_named
from tracker.rules.creature.named import creature_named
from tracker.rules.creature.profile import Profile, mine, profile
from tracker.rules.features import Has
from tracker.rules.turns.economy import ACTED, FORBIDS, Cost, Deed, of_actor
from tracker.srd.abilities.kit.declaring import ability

OWN_VERSION = ability(
    "Own version",
    "The spell-like ability that is named has this many rays (`x2`), this radius or this "
    "duration, or gives `only` one creature or type. With `waits`, "
    "it is ready again after 1d4 rounds.",
    "words",
)


def _is_of(has: Has, recipe: Recipe) -> bool:
    return recipe.way == SPELL_LIKE and recipe.spell.name.lower() in figures_of(has).words


@OWN_VERSION.on(VARIED, mine)
def _vary(has: Has, it: Profile, recipe: Recipe) -> Spell | None:
    """A spell that had no area spreads from its caster to all others."""
    figures, spell = figures_of(has), recipe.spell
    if not _is_of(has, recipe):
        return None
    if figures.lasts or "permanent" in figures.words:
        return replace(spell, duration=f"{figures.lasts or 'permanent'} (D)")
    if figures.feet and spell.area:
        return replace(spell, area=f"{figures.feet}-ft burst")
    if figures.feet:
        area, reach = f"{figures.feet}-ft burst, centered on you", f"{figures.feet} ft"
        return replace(
            spell, area=area, range=reach, targets="", affects=f"others, {spell.affects}"
        )
    return replace(spell, missiles=str(figures.times)) if figures.times else None


@OWN_VERSION.on(FORBIDS, of_actor)
def _keep_to_its_limits(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    name = _must_wait(has, fight, deed)
    if name and effects_named(fight, deed.actor, name + RECHARGING):
        yield f"{fight.creature(deed.actor)}’s {name} is not ready yet."
    if not isinstance(deed, Cast) or not (body := creature_named(deed.recipe.choice)):
        return
    it = profile(fight, deed.actor)
    recipe = deed.recipe if deed.recipe.source else draw(fight, it, deed.recipe).recipe
    for words in figures_of(has).words if _is_of(has, recipe) else ():
        kind = words.removeprefix("only ")
        if kind != words and kind not in (body.type, body.species):
            yield f"{it}’s {recipe.spell} gives only a {kind}."


def _must_wait(has: Has, fight: Fight, deed: Deed) -> str:
    """The name of the spell that is being cast, if it is one that `waits`."""
    words = figures_of(has).words
    name = deed.recipe.spell.name.lower() if isinstance(deed, Cast) else ""
    return name if "waits" in words and name in words else ""


@OWN_VERSION.on(ACTED, of_actor)
def _begin_waiting(has: Has, fight: Fight, deed: Deed, cost: Cost) -> None:
    if name := _must_wait(has, fight, deed):
        start_recharging(fight, deed.actor, name, rolled(fight, "", "recharge", Dice(1, 4)))

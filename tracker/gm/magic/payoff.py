"""The card that leads a ritual's plan: what it gains, and what it costs."""

from PySide6.QtWidgets import QFrame

from tracker.engine.fight import Fight
from tracker.engine.wording import capital
from tracker.gm.kit.facts import Fact, Facts, Tiles
from tracker.gm.kit.widgets import column, styled, words
from tracker.gm.magic.figures import Headline
from tracker.model.spell import Origin, Recipe
from tracker.rules.casting.behaviour import behaviour_of
from tracker.rules.casting.cast_spell import origin_of, title_of
from tracker.rules.casting.summary import payoff
from tracker.rules.creature.profile import Profile
from tracker.rules.vocabulary.figures import missiles_of
from tracker.rules.vocabulary.metamagic import mean_of
from tracker.rules.vocabulary.steps import within
from tracker.rules.vocabulary.wounds import Harm


def _average(origin: Origin) -> tuple[int, str]:
    """Of its first roll of damage or healing, all missiles together, and which it is."""
    step = next(iter(within(behaviour_of(origin).step, Harm, origin)), None)
    hurts = list(step.hurts(origin)) if step else []
    missiles = missiles_of(origin.spell, origin.caster_level) if origin.spell.missiles else 1
    mean = missiles * sum(mean_of(origin, hurt.dice) for hurt in hurts)
    return int(mean + 0.5), "healing" if hurts and hurts[0].purpose == "healing" else "damage"


def gain(fight: Fight, it: Profile, recipe: Recipe) -> tuple[str, str]:
    """The first figure that the ritual improves, as `27` and `damage on average, up from 18`."""
    now = origin_of(fight, it, recipe)
    plain = origin_of(fight, it, Recipe(recipe.spell, prepared=recipe.prepared))
    (mean, kind), (usual, _) = _average(now), _average(plain)
    if mean != usual:
        return str(mean), f"{kind} on average, up from {usual}"
    if now.dc.total != plain.dc.total:
        return f"DC {now.dc.total}", f"to save, up from {plain.dc.total}"
    for name, was, becomes in payoff(plain, now):
        return becomes, f"{name.lower()}, up from {was}" if was else name.lower()
    return (
        (str(mean), f"{kind} on average, with nothing added") if mean else ("Nothing added yet", "")
    )


class Payoff(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.title, self.gain, self.price = words("", "magic"), Headline(), Facts("raised")
        self.setLayout(column(self.title, self.gain, self.price, spacing=2))
        self.setContentsMargins(10, 9, 8, 0)
        styled(self, "well")

    def show_plan(self, fight: Fight, it: Profile, recipe: Recipe, price: tuple[Fact, ...]) -> None:
        self.title.setText(capital(title_of(recipe)))
        self.gain.show_figure(*gain(fight, it, recipe))
        self.price.show_parts([Tiles(price)])

"""Powers that a second use turns off."""

from tracker.engine.fight import Fight
from tracker.model.effect import Effect
from tracker.rules.casting.usables import Usable, Use
from tracker.rules.creature.effects import effects_on, end_openly
from tracker.rules.creature.profile import Profile
from tracker.rules.features import Has
from tracker.rules.turns.economy import Cost
from tracker.srd.abilities.kit.steps import LikeSpell, Printed


def is_under(it: Profile, spell: str) -> list[Effect]:
    return [each for each in it.effects if each.origin and each.origin.spell.name == spell]


def on_and_off(has: Has, it: Profile, spell: str, cost: Cost, **figures: str) -> Usable:
    """One power that starts a spell on its user, or ends it."""

    def end(fight: Fight, use: Use) -> None:
        for effect in is_under(it, spell):
            end_openly(fight, effect)

    if is_under(it, spell):
        return Usable(end, cost=Cost.FREE)
    return Usable(Printed(has, LikeSpell(spell, **figures)), cost=cost)


def way_back(it: Profile, flag: str, name: str, cost: Cost) -> list[Usable]:
    """The power that ends the effects with a flag, while there are any."""

    def end(fight: Fight, use: Use) -> None:
        for effect in effects_on(fight, use.user):
            if flag in effect.flags:
                end_openly(fight, effect)

    return [Usable(end, name=name, cost=cost)] if flag in it.flags else []

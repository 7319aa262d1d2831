"""The step that gives a creature another's body."""

import re
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.engine.wording import listed
from tracker.errors import Refused
from tracker.model.effect import Effect
from tracker.model.record import Id
from tracker.model.sheet import Sheet
from tracker.rules.casting.components import NO_GESTURES, NO_SPEECH
from tracker.rules.creature import forms
from tracker.rules.creature.conditions import GASEOUS
from tracker.rules.creature.effects import effects_on, end_openly
from tracker.rules.creature.profile import Profile, at_rest, own, profile
from tracker.rules.creature.terms import Terms
from tracker.rules.creature.weapons import is_held
from tracker.rules.features import Has
from tracker.rules.harm.damage import DIED, heal
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Lasting

Limits = Callable[[Impact, Profile, Profile], Iterator[str]]
"""Objections, given the subject and the form."""

_SPEECHLESS = ("animal", "ooze", "plant", "vermin")
_WITH_HANDS = ("humanoid", "giant", "monstrous humanoid", "fey")
_FASTEST, _FASTEST_FLIGHT = 60, 120
_BONUS_FEAT = re.compile(r"[a-z)]B$|\(B\)|\^B|ᴮ")


def is_bodiless(it: Profile) -> bool:
    return it.is_("incorporeal") or GASEOUS in it.flags


def _has_hands(body: Sheet) -> bool:
    return (body.type or "humanoid") in _WITH_HANDS or any(map(is_held, body.weapons))


def in_form(effect: Effect, body: Sheet) -> Effect:
    """The effect with a body. One with hands keeps its gear, and one without cannot gesture."""
    bodily = (forms.KEEPS_GEAR, NO_GESTURES, NO_SPEECH)
    flags = [each for each in effect.flags if each not in bodily]
    flags += [forms.KEEPS_GEAR] if _has_hands(body) else [NO_GESTURES] * (body.type != "dragon")
    flags += [NO_SPEECH] * (body.type in _SPEECHLESS and (body.score("int") or 0) < 3)
    fastest = {way: _FASTEST_FLIGHT if way == "fly" else _FASTEST for way in body.other_speeds}
    speeds = {way: min(feet, fastest[way]) for way, feet in body.other_speeds.items()}
    body = replace(body, id="", speed=min(body.speed, _FASTEST), other_speeds=speeds)
    features = (*effect.features[:1], *filter(_BONUS_FEAT.search, body.feats))
    return replace(effect, form=body, flags=tuple(flags), features=features)


class NewForm(Lasting):
    """Give the body of the bestiary's creature that `choice=` names, until its subject dies.

    Its `flags` are those of `creature.forms`.
    """

    creature = True

    def __init__(self, name: str, *, limits: Limits, heals: bool = True, **more: object) -> None:
        """With `heals`, the change restores hit points as a night's rest does."""
        super().__init__(name, **more)  # type: ignore[arg-type]
        self.limits, self.heals = limits, heals
        self.on(DIED, own)(_revert)

    def objections(self, impact: Impact) -> Iterator[str]:
        if impact.aim.summon is None:
            raise Refused(f"Name the form for {impact.origin.spell}, such as: choice=wolf")
        body = at_rest(impact.aim.summon)
        for id in impact.aim.targets or (impact.origin.caster,):
            yield from self.limits(impact, profile(impact.fight, id), body)

    def effect(self, impact: Impact, it: Profile, terms: Terms, own_rounds: int = 0) -> Effect:
        effect = super().effect(impact, it, terms, own_rounds)
        effect = replace(effect, name=impact.origin.spell.name)
        return in_form(effect, impact.aim.summon) if impact.aim.summon else effect

    def affect(self, impact: Impact, it: Profile) -> None:
        fight = impact.fight
        for earlier in self.effects_on(it):
            fight.remove(earlier.id)
        super().affect(impact, it)
        now = profile(fight, it.id)
        fight.log("{} takes the form of: {}.", it.creature, now.body.name)
        if self.heals and (it.creature.hp < it.max_hp or it.creature.nonlethal):
            heal(fight, it.id, it.hit_dice, by="rest")
        if forms.TAKES_NATURE not in self.flags:
            _name_what_may_be_lost(fight, it, now)


def _name_what_may_be_lost(fight: Fight, before: Profile, now: Profile) -> None:
    """A sheet does not say whether a quality that is not in the book is extraordinary."""
    printed = set(before.qualities)
    kept = [has.printed for has in now.features if has.printed in printed and not has.feature]
    if kept:
        note = "Left to the GM: {} loses whichever of these are extraordinary: {}."
        fight.log(note, now.creature, listed(kept), secret=True)


def _revert(has: Has, fight: Fight, id: Id) -> None:
    for effect in effects_on(fight, id):
        if effect.form:
            end_openly(fight, effect)

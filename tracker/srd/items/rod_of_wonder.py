"""The rod of wonder."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from tracker.engine.fight import Fight
from tracker.model.dice import Dice
from tracker.model.spell import Aim
from tracker.rules.attacks.does import Does, begin
from tracker.rules.attacks.riders import rolled
from tracker.rules.casting.summoning import shipped_sheet
from tracker.rules.casting.templates import Template, lay
from tracker.rules.casting.usables import Use
from tracker.rules.creature.checks import percentile
from tracker.rules.creature.items import Item
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.harm.damage import Damage, deal
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import require_another
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.saving import Save
from tracker.srd.items.conjuring import conjure
from tracker.srd.items.kit import all_round, at_a_foe, power_of, release

_LEVEL = 10
Wonder = Callable[[Fight, Profile, Profile], object]
"""Given the wielder and the creature at which it points."""


def _on_it(spell: str, dc: int = 0, **figures: Any) -> Wonder:
    return lambda f, it, foe: release(f, it.id, spell, _LEVEL, Aim((foe.id,)), dc, **figures)


def _toward_it(spell: str, dc: int = 0, feet: int = 1000, **figures: Any) -> Wonder:
    """At the target, or as far that way as it goes."""

    def wonder(fight: Fight, it: Profile, foe: Profile) -> None:
        (x, y), (far_x, far_y) = it.space.centre, foe.space.centre
        share = min(1, feet / max(5, distance(it, foe)))
        aim = Aim(point=(x + (far_x - x) * share, y + (far_y - y) * share))
        release(fight, it.id, spell, _LEVEL, aim, dc, **figures)

    return wonder


def _steps(does: Does, whom: Callable[[Fight, Profile, Profile], Iterable[Profile]]) -> Wonder:
    def wonder(fight: Fight, it: Profile, foe: Profile) -> None:
        impact = begin(fight, does.origin(it, ROD.name, None))
        does.step.apply(impact, [each.id for each in whom(fight, it, foe)])

    return wonder


def _in_a(template: Template) -> Callable[[Fight, Profile, Profile], list[Profile]]:
    return lambda f, it, foe: (
        lay(f, template, Aim(point=None if template.centred else foe.space.centre), it).caught
    )


def _animal(fight: Fight, it: Profile, foe: Profile) -> None:
    luck = percentile(fight, "", "animal")
    name = "rhinoceros" if luck <= 25 else "elephant" if luck <= 50 else "rat"
    conjure(fight, it.id, ROD, shipped_sheet(name), _LEVEL, foe.space.corner)


def _gems(fight: Fight, it: Profile, foe: Profile) -> None:
    hits = rolled(fight, it.id, "gems", Dice(5, 4))
    pelted = _in_a(Template("line", 30))(fight, it, foe)
    for place, each in enumerate(pelted):
        deal(fight, each.id, [Damage(len(range(place, hits, len(pelted))))], source=it.id)


def _stone(fight: Fight, it: Profile, foe: Profile) -> None:
    _on_it("stone to flesh" if foe.is_("petrified") else "flesh to stone", 18)(fight, it, foe)


def _near(wonder: Wonder) -> Wonder:
    return lambda fight, it, foe: distance(it, foe) <= 60 and wonder(fight, it, foe)


def _blinds(save: str, dc: int, lasts: str, template: Template) -> Wonder:
    return _steps(Does(Save(Gives("blinded")), save=save, lasts=lasts, dc=dc), _in_a(template))


_WONDERS: dict[int, tuple[str, Wonder | None]] = {
    5: ("slows its target", _on_it("slow", 15)),
    10: ("outlines its target in faerie fire", _toward_it("faerie fire")),
    15: ("only deludes its wielder for a round", None),
    20: ("blows a gust of wind", _toward_it("gust of wind", 14)),
    25: ("tells its wielder the target’s thoughts for 1d4 rounds", None),
    30: ("makes a stinking cloud", _toward_it("stinking cloud", 15, 30)),
    33: ("makes it rain for a round, 60 feet around", None),
    36: ("summons an animal", _animal),
    46: (
        "throws lightning",
        _toward_it("lightning bolt", 15, area="70-ft line", damage="6d6 electricity"),
    ),
    49: ("pours out butterflies", _blinds("Reflex negates", 14, "2 rounds", all_round(25))),
    53: ("enlarges its target", _near(_on_it("enlarge person", 13))),
    58: ("makes darkness", _toward_it("darkness", feet=30, area="15-ft burst")),
    62: ("makes grass grow", None),
    65: ("turns an object ethereal", None),
    69: ("shrinks its wielder", _steps(Does(Gives("-4 size")), lambda f, it, foe: [it])),
    79: ("throws a fireball", _toward_it("fireball", 15, 100, damage="6d6 fire")),
    84: ("hides its wielder", lambda f, it, foe: _on_it("invisibility")(f, it, it)),
    87: ("makes leaves grow from its target", None),
    90: ("shoots gems", _gems),
    95: (
        "sheds blinding colours",
        _blinds("Fortitude negates", 15, "1d6 rounds", Template("cone", 40)),
    ),
    97: ("dyes its wielder or its target for good", None),
    100: ("swaps flesh and stone", _near(_stone)),
}
"""By the highest d% that gives each. Those with no function change no number."""

ROD = Item(
    "rod of wonder", "Each use rolls one of its 22 effects, and plays it.", caster_level=_LEVEL
)


def _wonder(fight: Fight, use: Use) -> None:
    luck = percentile(fight, use.user, ROD.name)
    words, wonder = next(each for most, each in _WONDERS.items() if luck <= most)
    fight.log("On {}, the rod {}.", luck, words, secret=True)
    if wonder:
        wonder(fight, profile(fight, use.user), profile(fight, use.targets[0]))


def _at_itself(fight: Fight, use: Use) -> Iterator[str]:
    require_another(fight, use.user, use.targets[0])
    return iter(())


power_of(ROD, at_a_foe(_wonder, 0, hindrances=_at_itself))

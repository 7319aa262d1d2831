"""Spells of sunlight and of coloured beams."""

from dataclasses import replace

from tracker.engine.rolling import Ask
from tracker.engine.wording import Secret
from tracker.model.dice import Dice
from tracker.model.zone import SpellArea
from tracker.rules.casting.keeping_up import Repeats
from tracker.rules.casting.zone_absence import Banish
from tracker.rules.casting.zones import end_origin
from tracker.rules.creature.profile import Profile
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.figures import traits_of
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import All, ByHitDice, Cases, Do, Forecast, ForGood, If, Step
from tracker.rules.vocabulary.who import all_of, any_of, none_of, of_kind
from tracker.rules.vocabulary.wounds import Harm, Kill, Weaken
from tracker.srd.natures import burnt_by_sun, fungus, shuns_light, sightless
from tracker.srd.spells.mind import INSANE

_UNDEAD = of_kind("undead")
_DREADS_LIGHT = any_of(burnt_by_sun, shuns_light)

Entry(
    "searing light",
    Cases(
        (all_of(_UNDEAD, _DREADS_LIGHT), Harm("1d8/level (max 10d8) light")),
        (_UNDEAD, Harm("1d6/level (max 10d6) light")),
        (of_kind("construct"), Harm("1d6/2 levels (max 5d6) light")),
        otherwise=Harm(),
    ),
)


def _sunlight(most: int) -> Step:
    searing = Harm(f"1d6/level (max {most}d6) light")
    burn = Cases(
        (all_of(_UNDEAD, _DREADS_LIGHT), (searing, Kill())),
        (any_of(of_kind("undead", "ooze"), fungus), searing),
        (_DREADS_LIGHT, Harm(share=2)),
        otherwise=Harm(),
    )
    blind = If(none_of(sightless), ForGood(Gives("blinded", dispellable=False)))
    return Save(burn, blind, save="Reflex half")


class _EndsDarkness(All):
    def once(self, impact: Impact) -> None:
        for area in impact.fight.all(SpellArea):
            dark = "darkness" in traits_of(area.origin.spell).words and area.origin.level < 9
            if dark and area.origin.id and not impact.squares.isdisjoint(area.squares):
                end_origin(impact.fight, area.origin.id)


Entry("sunbeam", _sunlight(20), Repeats(uses="1/3 levels (max 6)"))
Entry("sunburst", _EndsDarkness(_sunlight(25)))

BEAMS: dict[str, Step] = {
    "red": Save(Harm("20 fire"), save="Reflex half"),
    "orange": Save(Harm("40 acid"), save="Reflex half"),
    "yellow": Save(Harm("80 electricity"), save="Reflex half"),
    "green": Save(Kill(), made=Weaken("con", "1d6"), save="Fortitude partial", against=("poison",)),
    "blue": Save(Gives("petrified"), save="Fortitude negates", against=("petrification",)),
    "indigo": Save(INSANE, save="Will negates", against=("mind", "compulsion")),
    "violet": Save(Banish(), save="Will negates"),
}


def _spray(impact: Impact, it: Profile) -> None:
    """An 8 is two beams, for which further 8s are rolled again."""
    fight, colours, struck, due = impact.fight, list(BEAMS), list[str](), 1
    while len(struck) < due:
        roll = fight.roll(Ask(impact.roller, "beam", Dice(1, 8))).total
        struck += colours[roll - 1 : roll]
        due = 2 if roll > len(colours) else due
    for colour in struck:
        if fight.exists(it.id) and fight.creature(it.id).at:
            fight.log("{} is struck by {}.", it.creature, Secret(f"the {colour} beam", "a beam"))
            BEAMS[colour].apply(replace(impact, rolled={}), [it.id])


Entry(
    "prismatic spray",
    ByHitDice({8: If(none_of(sightless), Gives("blinded", "2d4 rounds"))}),
    Do(_spray, Forecast(damage=17, harm=0.35)),
)

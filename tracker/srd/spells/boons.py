"""Spells that strengthen or protect one creature or several."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.model.record import Id
from tracker.rules.casting.delivery import WARDS
from tracker.rules.creature.armor import FORCE
from tracker.rules.creature.effects import When
from tracker.rules.creature.profile import AT_MOST_DOUBLE, own
from tracker.rules.features import Has
from tracker.rules.harm.defences import WARD
from tracker.rules.space.perception import VEILS, Hiding, Look, Veil, of_viewed
from tracker.rules.vocabulary.entries import Entry, spell_key
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives, Lasting
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import If
from tracker.rules.vocabulary.who import foe

for _name, _ability in {
    "bear's endurance": "Con",
    "bull's strength": "Str",
    "cat's grace": "Dex",
    "eagle's splendor": "Cha",
    "fox's cunning": "Int",
    "owl's wisdom": "Wis",
}.items():
    Entry(_name, Save(Gives(f"+4 enhancement {_ability}")))

BLUR = Lasting("blur")
DISPLACEMENT = Lasting("displacement")
SHIELD = Lasting("shield", "+4 shield AC", flags=(FORCE,))


@BLUR.on(VEILS, of_viewed)
def _blurred(has: Has, fight: Fight, look: Look) -> Iterator[Veil]:
    yield Veil(has.title, Hiding.ILLUSION, 20)


@DISPLACEMENT.on(VEILS, of_viewed)
def _displaced(has: Has, fight: Fight, look: Look) -> Iterator[Veil]:
    yield Veil(has.title, Hiding.ILLUSION, 50)


@SHIELD.on(WARDS, own)
def _stop_missiles(has: Has, fight: Fight, id: Id, impact: Impact) -> str:
    return "its shield stops the missile" * (spell_key(impact.origin.spell.name) == "magic missile")


Entry(
    "aid", Gives("+1 morale attack and saves against fear, {1d8 + 1/level (max 10)} temporary hp")
)
Entry("barkskin", Gives("+{2 + 1/3 levels after 3 (max 3)} natural enhancement AC"))
Entry("bless", Gives("+1 morale attack and saves against fear", opposes=("bane",)))
Entry("blur", Save(BLUR))
Entry("displacement", Save(DISPLACEMENT))
Entry("divine favor", Gives("+{1/3 levels (max 6)} luck attack and damage"))
Entry(
    "enlarge person", Save(Gives("+1 size, +2 size Str, -2 size Dex", opposes=("reduce person",)))
)
Entry("expeditious retreat", Gives("+30 enhancement land speed"))
Entry("false life", Gives("{1d10 + 1/level (max 10)} temporary hp"))
Entry(
    "good hope",
    Save(Gives("+2 morale attack, damage, saves and checks", opposes=("crushing despair",))),
)
Entry("greater invisibility", Save(Gives("invisible")))
Entry(
    "haste",
    Save(
        Gives(
            "+1 attack, +1 dodge AC and Reflex, +30 enhancement speed, extra attack",
            flags=(AT_MOST_DOUBLE,),
            opposes=("slow",),
        )
    ),
)
Entry("heroism", Save(Gives("+2 morale attack, saves and skills")))
Entry("invisibility", Save(Gives("invisible", ends_on=(When.ATTACKS,))))
Entry("longstrider", Gives("+10 enhancement land speed"))
Entry("mage armor", Save(Gives("+4 armor AC", flags=(FORCE,))))
Entry(
    "prayer",
    If(
        foe,
        Gives("-1 attack, damage, saves and skills"),
        otherwise=Gives("+1 luck attack, damage, saves and skills"),
    ),
)
Entry(
    "reduce person", Save(Gives("-1 size, -2 size Str, +2 size Dex", opposes=("enlarge person",)))
)
Entry("resistance", Save(Gives("+1 resistance saves")))
Entry("see invisibility", Gives("see invisibility"))
Entry("shield", SHIELD)
Entry("shield of faith", Save(Gives("+{2 + 1/6 levels (max 3)} deflection AC")))
Entry("stoneskin", Save(Gives("DR 10/adamantine", flags=(WARD,), amount="10/level (max 150)")))

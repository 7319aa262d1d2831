"""The magic of single kinds of dragon, which no spell in the list matches."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.record import Id
from tracker.model.spell import Origin
from tracker.rules.casting.cast import Cast
from tracker.rules.casting.item_spells import Administer
from tracker.rules.casting.templates import Template
from tracker.rules.casting.usables import Usable
from tracker.rules.creature.ability_figures import figures_of
from tracker.rules.creature.profile import Profile, own
from tracker.rules.features import Has
from tracker.rules.harm.saves import IMMUNE, Peril
from tracker.rules.turns.economy import FORBIDS, Deed, of_actor
from tracker.rules.vocabulary.lasting import Lasting
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import If
from tracker.rules.vocabulary.who import all_of, of_kind
from tracker.srd.abilities.auras import FRIGHTFUL_PRESENCE
from tracker.srd.abilities.kit.declaring import power, supernatural
from tracker.srd.abilities.kit.steps import AsSpell, LikeSpell, Printed
from tracker.srd.natures import of_species

CORRUPT_WATER = supernatural(
    "Corrupt water",
    "The potions that one creature carries are fouled, unless it makes a Will save.",
    also=("destroy water", "create/destroy water"),
)
CHARM_REPTILES = supernatural("Charm reptiles", "Charms reptilian animals, for days.", "dc")
FREEZING_FOG = supernatural("Freezing fog", "A solid fog over ground as slick as grease.")
_FOG_LEVEL = 5
_reptile = of_species(
    *("lizard", "snake", "viper", "crocodile", "turtle", "deinonychus", "elasmosaurus"),
    *("megaraptor", "triceratops", "tyrannosaurus"),
)

FOULED = Lasting("fouled potions")


@FOULED.on(FORBIDS, of_actor)
def _undrinkable(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    if isinstance(deed, Administer) or (
        isinstance(deed, Cast) and deed.recipe.source.startswith(("potion of", "oil of"))
    ):
        yield f"{fight.creature(deed.actor)}’s potions are fouled."


class _AtDC(Printed):
    """Its DC is not printed beside its own name."""

    dc: int | None = None

    def origin(self, it: Profile, name: str, dc: int | None, choice: str = "") -> Origin:
        origin = super().origin(it, name, dc or self.dc, choice)
        return replace(origin, caster_level=it.caster_level or origin.caster_level)


@power(CORRUPT_WATER)
def _corrupt(has: Has, it: Profile) -> Usable:
    """It has the DC and the reach of the dragon's presence.

    Destroying water has close range, and shares its uses with creating it.
    """
    presence = it.having(FRIGHTFUL_PRESENCE) or has
    does = _AtDC(has, Save(FOULED), save="Will negates")
    does.dc, does.dc_from = presence.dc, "cha"
    corrupts = has.key == "corrupt water"
    feet = figures_of(presence).feet if corrupts else 25 + it.caster_level // 2 * 5
    pool = "" if corrupts else "create water"
    return Usable(does, aimed="creature", feet=feet, pool=pool, hostile=True, provokes=True)


@power(CHARM_REPTILES)
def _charm(has: Has, it: Profile) -> Usable:
    charm = If(all_of(of_kind("animal"), _reptile), Save(AsSpell("charm monster", "1 day/level")))
    does = _AtDC(has, charm, traits="mind-affecting, charm")
    feet = 25 + it.caster_level // 2 * 5
    return Usable(does, aimed="creatures", feet=feet, hostile=True, provokes=True)


@power(FREEZING_FOG)
def _freeze(has: Has, it: Profile) -> Usable:
    ice = LikeSpell("grease", area="20-ft spread", range="medium", duration="1 minute/level")
    does = _AtDC(has, LikeSpell("solid fog"), ice)
    does.dc, does.dc_from = 10 + _FOG_LEVEL + it.body_at_rest.modifier("cha"), "cha"
    cloud, feet = Template("spread", 20), 100 + 10 * it.caster_level
    return Usable(does, aimed="area", template=cloud, feet=feet, hostile=True, provokes=True)


@FREEZING_FOG.on(IMMUNE, own)
def _sure_footed(has: Has, fight: Fight, id: Id, peril: Peril) -> str:
    return "it walks on ice" if peril.name == "grease" and peril.source == id else ""

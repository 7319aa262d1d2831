"""Single immunities and bonuses that a creature has by its build or its nature."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.model.record import Id
from tracker.model.spell import Origin
from tracker.rules.attacks.base_actions import AttackDeed
from tracker.rules.attacks.opposed_rolls import STABILITY
from tracker.rules.casting.behaviour import behaviour_of
from tracker.rules.casting.cast_spell import template_of
from tracker.rules.casting.delivery import INTERCEPTS, TOOK_EFFECT, WARDS, reach
from tracker.rules.casting.templates import within
from tracker.rules.creature.ability_figures import figures_of
from tracker.rules.creature.checks import percentile
from tracker.rules.creature.effects import bonus, end_effects
from tracker.rules.creature.holders import holders
from tracker.rules.creature.immunity import immune_to
from tracker.rules.creature.profile import own, profile
from tracker.rules.features import Feature, Has
from tracker.rules.harm.saves import IMMUNE, Peril
from tracker.rules.turns.economy import FORBIDS, SINGLE_ACTIONS, Deed
from tracker.rules.turns.rounds import FIGHT_BEGINS
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import All
from tracker.srd.abilities.kit.declaring import ability, supernatural
from tracker.srd.abilities.kit.steps import harms

AMORPHOUS = Feature(
    "Amorphous",
    "Immune to critical hits and flanking. A shapechanger also shrugs off poison, sleep, "
    "paralysis, polymorphing and stunning.",
    kind="ability",
    flags=immune_to("critical", "flanking"),
)
CUNNING = Feature("Natural cunning", "Never flat-footed, and immune to maze.", kind="ability")
STEADY = Feature(
    "Can't be tripped", "No trip fells it.", kind="ability", also=("cannot be tripped",)
)
CARAPACE = ability(
    "Carapace", "Stops rays, lines, cones and magic missiles, and 30% of the time turns them back."
)
SPELL_DEFLECTION = supernatural(
    "Spell deflection",
    "Charms, compulsions and some spells of banishing or fear fall on the essence within it.",
    left="Whether the spell destroys the essence.",
)
_REFLECTS = 30
_DEFLECTED = (
    *("banishment", "chaos hammer", "detect thoughts", "dispel evil", "fear", "holy word"),
    *("imprisonment", "magic jar", "maze", "trap the soul"),
)

for _name, _also in (("Stability", ()), ("Four legs", ("many legs",))):
    Feature(
        _name,
        "+4 against a bull rush, an overrun or a trip while it stands on the ground.",
        kind="ability",
        also=_also,
        modifiers=lambda _: [bonus(STABILITY, 4, "stability")],
    )

Feature(
    "Single actions only",
    "One standard or move action a turn.",
    kind="ability",
    flags=(SINGLE_ACTIONS,),
)


@AMORPHOUS.on(IMMUNE, own)
def _formless(has: Has, fight: Fight, id: Id, peril: Peril) -> str:
    it = profile(fight, id)
    shrugged = {"poison", "sleep", "paralysis", "polymorph", "stun"}.intersection(peril.immunities)
    return has.key if shrugged and "shapechanger" in it.subtypes and not it.form else ""


Feature(
    "Sightless",
    "Immune to gazes, blinding and illusions that must be seen.",
    kind="ability",
    flags=immune_to("gaze", "blindness", "pattern", "sight-dependent"),
)
Feature(
    "Protection from sonics",
    "+4 on saves against sound.",
    kind="ability",
    modifiers=lambda _: [bonus("saves against sonic", 4, "circumstance")],
)
Feature(
    "Resistance to charm",
    "+2 on saves against charms.",
    kind="ability",
    modifiers=lambda _: [bonus("saves against charm", 2, "racial")],
)
MADNESS = ability(
    "Madness",
    "Immune to confusion and insanity. With damage, it deals that to whoever reads or would "
    "control its mind.",
    flags=immune_to("confusion"),
)


_MIND_TO_MIND = ("detect thoughts", "telepathic bond", "command undead", "control undead")


def _of_those_reached(fight: Fight, impact: Impact) -> list[Has]:
    aimed_at = [profile(fight, id) for id in impact.aim.targets if fight.exists(id)]
    return [has for it in aimed_at or within(fight, impact.squares) for has in it.features]


@MADNESS.on(TOOK_EFFECT, _of_those_reached)
def _touched_by_madness(has: Has, fight: Fight, impact: Impact) -> None:
    name, words = impact.origin.spell.name, impact.traits.words
    controls = {"charm", "compulsion"}.intersection(words) or name in _MIND_TO_MIND
    if controls and impact.roller:
        touch = Impact(fight, Origin.named(has.key))
        All(*harms(figures_of(has).harm)).apply(touch, [impact.roller])


@CUNNING.on(IMMUNE, own)
def _never_lost(has: Has, fight: Fight, id: Id, peril: Peril) -> str:
    return has.title * (peril.name == "maze")


@FIGHT_BEGINS.add
def _never_flat_footed(fight: Fight) -> None:
    for it, _ in holders(fight, CUNNING):
        end_effects(fight, it.id, "flat-footed")


@STEADY.on(FORBIDS, lambda fight, deed: own(fight, getattr(deed, "target", "")))
def _no_trip(has: Has, fight: Fight, deed: Deed) -> Iterator[str]:
    if deed.verb == "trip" and isinstance(deed, AttackDeed):
        yield f"{fight.creature(deed.target)} cannot be tripped."


ability(
    "On saves against poison",
    "A racial bonus of that size.",
    modifiers=lambda has: [bonus("saves against poison", has.amount, "racial")],
)
ability(
    "Drow traits",
    "+2 on Will saves against spells.",
    modifiers=lambda _: [bonus("will against spells", 2, "racial")],
)


def _blast_of(impact: Impact) -> Has | None:
    """A monster's own cone or line, such as its breath."""
    had = impact.caster.features if impact.caster and impact.area else ()
    name = impact.origin.spell.name
    pointed = (has for has in had if figures_of(has).shape in ("cone", "line"))
    return next((has for has in pointed if has.key == name), None)


@CARAPACE.on(INTERCEPTS, own)
def _turn_aside(has: Has, fight: Fight, id: Id, impact: Impact) -> str:
    spell, template = impact.origin.spell, template_of(impact.origin)
    ray = impact.traits.attack == "ranged" or spell.name == "magic missile"
    if not (ray or (template and template.pointed) or _blast_of(impact)):
        return ""
    known = impact.origin.kind == "spell" or _blast_of(impact)
    if known and impact.roller not in ("", id) and percentile(fight, "", "reflection") <= _REFLECTS:
        fight.log("It rebounds on {}.", fight.creature(impact.roller))
        blast = _blast_of(impact)
        step = Save(*harms(figures_of(blast).harm)) if blast else behaviour_of(impact.origin).step
        reach(impact, step, [impact.roller])
    return "its carapace"


@SPELL_DEFLECTION.on(WARDS, own)
def _deflect(has: Has, fight: Fight, id: Id, impact: Impact) -> str:
    swaying = {"charm", "compulsion"}.intersection(impact.traits.words)
    deflected = swaying or impact.origin.spell.name in _DEFLECTED
    return has.title if deflected and impact.origin.kind == "spell" else ""


ONLY_WITH = (CUNNING,)

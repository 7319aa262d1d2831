"""Spells that smite those of other alignments."""

from collections.abc import Callable

from tracker.model.breakdown import Modifier
from tracker.rules.casting.zone_absence import Banish
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.profile import Profile
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import All, If, Step
from tracker.rules.vocabulary.who import all_of, any_of, in_condition, living, none_of, of_kind
from tracker.rules.vocabulary.wounds import CURSE, INCURABLE, Harm, Kill
from tracker.srd.spells.afflictions import SLOWED


def _slowed(lasts: str) -> Step:
    return If(lambda impact, it: not immunity(it, "slow"), SLOWED.lasting(lasts))


def _smite(name: str, spared: str, opposed: str, effect: Step) -> None:
    wound = If(of_kind("outsider"), Harm("1d6/level (max 10d6)"), otherwise=Harm())
    Entry(
        name,
        Save(If(of_kind(opposed), wound, effect, otherwise=Harm(share=0.5)), save="Will half"),
        unaffected={f"it is {spared}": all_of(of_kind(spared), none_of(of_kind(opposed)))},
    )


_smite("holy smite", "good", "evil", Gives("blinded", "1 round"))
_smite("unholy blight", "evil", "good", Gives("sickened", "1d4 rounds", flags=(CURSE, INCURABLE)))
_smite("chaos hammer", "chaotic", "lawful", _slowed("1d6 rounds"))
_smite("order's wrath", "lawful", "chaotic", Gives("dazed", "1 round"))


def _below_caster(by: int) -> Callable[[Impact, Profile], bool]:
    return lambda impact, it: it.hit_dice <= impact.origin.caster_level - by


def _far_from_home(impact: Impact, it: Profile) -> bool:
    """The caster is on its home plane unless it is extraplanar itself."""
    at_home = impact.caster is None or "extraplanar" not in impact.caster.subtypes
    return at_home and "extraplanar" in it.subtypes and not it.dead


_BANISH = If(
    _far_from_home,
    Save(Banish(), save="Will negates", bonus=lambda impact, it: Modifier(-4, "banishment")),
)
_SLAY = If(all_of(_below_caster(10), any_of(living, of_kind("undead"))), Kill())
_DEAFENED = Gives("deafened", "1d4 rounds", name="deafening word")
_PARALYZED = Gives("paralyzed", "1d10 minutes", name="paralyzing word")


def _word(name: str, spared: str, *effects: Step, heard: bool = False) -> None:
    """Its effects are for Hit Dice up to the caster level, and for 1 and 5 fewer."""
    ranks = (If(_below_caster(by), each) for by, each in zip((0, 1, 5), effects, strict=True))
    harm = All(_SLAY, *ranks)
    Entry(
        name,
        If(none_of(in_condition("deafened")), harm) if heard else harm,
        _BANISH,
        unaffected={
            f"it is {spared}": of_kind(spared),
            "its Hit Dice are over the caster level": none_of(_below_caster(0)),
        },
    )


_word(
    "blasphemy",
    "evil",
    Gives("dazed", "1 round", name="dazing word"),
    Gives("-{2d6} Str", "2d4 rounds", name="weakening word"),
    _PARALYZED,
)
_word("dictum", "lawful", _DEAFENED, _slowed("2d4 rounds"), _PARALYZED)
_word(
    "holy word",
    "good",
    _DEAFENED,
    Gives("blinded", "2d4 rounds", name="blinding word"),
    _PARALYZED,
    heard=True,
)
_word(
    "word of chaos",
    "chaotic",
    _DEAFENED,
    Gives("stunned", "1 round", name="stunning word"),
    Gives("confused", "1d10 minutes", name="confusing word"),
    heard=True,
)

"""Spells that cure and inflict wounds."""

from msgspec.structs import replace

from tracker.rules.creature.effects import after_rounds
from tracker.rules.creature.profile import Profile
from tracker.rules.harm.damage import announce_state
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HELPS, Do, If
from tracker.rules.vocabulary.who import Test, living, of_kind
from tracker.rules.vocabulary.wounds import DISEASE, POISON, Cure, Harm
from tracker.srd.natures import MAIMED
from tracker.srd.spells.restoring import MEND_ABILITIES

for _verb in ("cure", "inflict"):
    Entry(f"{_verb} minor wounds", Save(Harm()))
    for _degree in ("light", "moderate", "serious", "critical"):
        Entry(f"{_verb} {_degree} wounds", Save(Harm()))
        Entry(f"mass {_verb} {_degree} wounds", Save(Harm()))

_AFFLICTIONS = (
    "blinded confused dazed dazzled deafened exhausted fatigued nauseated sickened stunned"
)
_CLEANSE = Cure(*_AFFLICTIONS.split(), effects=(DISEASE, POISON, "feeblemind", "insanity"))


def _flood(name: str, healed: Test, **more: object) -> None:
    wave = Save(Harm(), save="Will half", spares=True)
    # Cleansing comes first, since a poison can keep a wound open.
    Entry(name, If(healed, _CLEANSE), wave, If(healed, MEND_ABILITIES), **more)


def _is_no_mount(impact: Impact, it: Profile) -> bool:
    """Any friendly beast may be the special mount, whether or not it is being ridden."""
    ridden = impact.caster is not None and impact.caster.creature.carried_by == it.id
    return not ridden and (impact.is_foe(it) or it.type not in ("animal", "magical beast"))


_flood("harm", of_kind("undead"))
_flood("heal", living)
_flood("mass heal", living)
_flood("heal mount", living, unaffected={"it is not the caster’s mount": _is_no_mount})


def _mend_bruises(impact: Impact, it: Profile) -> None:
    impact.fight.update(it.id, nonlethal=0)
    announce_state(impact.fight, it)


def _regrow(impact: Impact, it: Profile) -> None:
    """A stump that is not seared grows back by itself."""
    for lost in it.effects:
        if MAIMED in lost.flags:
            ends = after_rounds(impact.fight, impact.lasting("2d10 rounds", _regrow))
            impact.fight.put(replace(lost, ends=ends))


Entry(
    "regenerate",
    Save(Harm(), Cure("fatigued", "exhausted"), Do(_mend_bruises, HELPS), Do(_regrow, HELPS)),
)

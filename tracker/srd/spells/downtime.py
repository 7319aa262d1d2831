"""Spells that are cast away from a fight, and can still bear on one."""

from collections.abc import Iterator

from tracker.errors import Refused
from tracker.rules.casting.components import NO_SPEECH
from tracker.rules.casting.lost_spells import regain, spent_spells
from tracker.rules.creature.profile import Profile
from tracker.rules.movement.searching import FINDS_TRAPS
from tracker.rules.vocabulary.entries import Entry, Unplayed
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import HELPS, Choice, Forecast, Step
from tracker.rules.vocabulary.wounds import Harm

_LEFT = {
    "antipathy": (
        "Keep the named creatures away unless they save; one that saves has -4 Dex while it stays."
    ),
    "binding": (
        "The prison of the chosen version, and the penalty that some versions put on the save."
    ),
    "create greater undead": "Add the undead. It is not under its maker's control.",
    "create undead": "Add the undead. It is not under its maker's control.",
    "demand": "The suggestion that the subject follows.",
    "diminish plants": "Clear the undergrowth from the map, and dispel any entangle there.",
    "guards and wards": "Lay its fog, webs and other wards with their own spells.",
    "hallow": (
        "The site's magic circle against evil, its ±4 on turning, and any spell bound to it."
    ),
    "imbue with spell ability": "Add the spells to the subject's spell-like abilities.",
    "liveoak": "Add the treant when its trigger comes.",
    "mnemonic enhancer": "Add the spells to its prepared list.",
    "permanent image": "What the illusion shows, and who believes it.",
    "phase door": "Move the caster through the wall.",
    "programmed image": "What the illusion shows, and who believes it.",
    "refuge": "Remove whoever breaks the token.",
    "reincarnate": "Roll the new race, and change the sheet and its level.",
    "rope trick": "Take those who climb in off the map.",
    "screen": "Hide what the screen leaves out.",
    "shadow walk": "Take the travellers off the map.",
    "simulacrum": "Add the copy.",
    "soul bind": "Refuse to raise the subject while the gem is whole.",
    "spellstaff": "Add the stored spell to its prepared list.",
    "sympathy": "Draw the named creatures to it unless they save.",
    "teleportation circle": "Remove whoever steps on the circle.",
    "tiny hut": "Give those inside total concealment against those outside.",
    "transport via plants": "Move the travellers, or take them off the map.",
    "tree stride": "Move the caster between the trees.",
    "unhallow": (
        "The site's magic circle against good, its ±4 on turning, and any spell bound to it."
    ),
    "zone of silence": "Spare those outside from sonic and spoken effects that start inside.",
}

for _name, _left in _LEFT.items():
    Unplayed(_name, left=_left)


class _Recall(Step):
    """The spell that `choice` names comes back, or else the highest that it can recall."""

    highest = 5

    def _spent(self, impact: Impact) -> list[str]:
        caster, wanted = impact.caster, impact.origin.choice
        return spent_spells(impact.fight, caster, self.highest, wanted) if caster else []

    def objections(self, impact: Impact) -> Iterator[str]:
        if impact.origin.choice and not self._spent(impact):
            raise Refused(f"{impact.caster} has cast no {impact.origin.choice} that it can recall.")
        return iter(())

    def affect(self, impact: Impact, it: Profile) -> None:
        for name in self._spent(impact)[:1]:
            regain(impact.fight, it, name)

    def forecast(self, impact: Impact, it: Profile) -> Forecast:
        return HELPS


Entry("mage's lucubration", _Recall(), asks="spell")
Entry(
    "find traps",
    Gives("+{1/2 levels (max 10)} insight Search", flags=(FINDS_TRAPS,)),
    left="Its bonus is only for traps.",
)
Entry(
    "nightmare",
    Save(Harm(), Gives("fatigued", "24 hours")),
    left="The save's modifier for how well the caster knows the sleeper, and its lost arcane rest.",
)
Entry(
    "sculpt sound",
    Choice({"change": Save(Gives()), "garble": Save(Gives(flags=(NO_SPEECH,)))}),
)
Entry("sequester", Gives("invisible, unconscious"))
Entry(
    "wind walk",
    Gives("fly 10, DR 10/magic"),
    left="The rest of a gaseous form, the wind's 600 ft a round, and 5 rounds to change form.",
)

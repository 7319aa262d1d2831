"""Fog, darkness and silence."""

from tracker.engine.fight import Fight
from tracker.rules.attacks.attack import Attack, of_attacker, of_target
from tracker.rules.attacks.resolve import FOILS
from tracker.rules.casting.zone_steps import SILENT, Zone
from tracker.rules.creature.profile import Profile
from tracker.rules.features import Has
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Lasting
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.wounds import Harm

_WIND = "Dismiss it when wind scatters it."


def _crawling(impact: Impact, it: Profile) -> str:
    return f"-2 melee attack and melee damage, -{max(0, it.speed - 5)} speed, no running"


THICK_FOG = Lasting("thick fog", _crawling)
_NAUSEA = Save(Lasting("stinking cloud", "nauseated", lingers="1d4 + 1 rounds"))
_EMBERS = Save(Harm())


@THICK_FOG.on(FOILS, of_attacker)
@THICK_FOG.on(FOILS, of_target)
def _stop_shots(has: Has, fight: Fight, attack: Attack) -> str:
    return "the fog stops it" if attack.weapon.ranged and not attack.weapon.touch else ""


Entry(
    "acid fog",
    Zone(appears=Harm(), each_round=Harm(), inside=THICK_FOG, hides="fog"),
    left="A move that enters it ends 5 ft inside. Dismiss it when a severe wind scatters it.",
)
Entry(
    "darkness",
    Zone(hides="darkness", follows=True),
    or_target=True,
    left="It dispels a light spell of its level or lower, and yields to one of a higher level.",
)
Entry("fog cloud", Zone(hides="fog"), left=_WIND)
Entry(
    "incendiary cloud",
    Zone(appears=_EMBERS, each_round=_EMBERS, hides="fog", drifts=10),
    left=f"By concentrating, its caster moves it up to 60 ft a round. {_WIND}",
)
Entry("obscuring mist", Zone(hides="fog"), left=f"{_WIND} Fire burns it away.")
Entry(
    "silence",
    Zone(inside=SILENT, unseen=True, follows=True, carrier_save="Will negates"),
    or_target=True,
)
Entry(
    "solid fog",
    Zone(inside=THICK_FOG, hides="fog"),
    left="A move that enters it ends 5 ft inside, and each 10 ft of it takes 1d6 off a fall. "
    "Dismiss it when a severe wind scatters it.",
)
Entry(
    "stinking cloud",
    Zone(appears=_NAUSEA, enters=_NAUSEA, each_round=_NAUSEA, hides="fog"),
    left=_WIND,
)

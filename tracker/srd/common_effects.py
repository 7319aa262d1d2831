"""Circumstances and songs that the GM gives a creature by name."""

from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.presets import Preset

Preset("concealment", Gives("20% concealment"))
Preset("total concealment", Gives("total concealment"))
Preset("cover", Gives("+4 cover AC, +2 cover Reflex"))
Preset("improved cover", Gives("+8 cover AC, +4 cover Reflex"))
Preset("higher ground", Gives("+1 melee attack"))
Preset("mounted", Gives())
Preset(
    "inspire courage",
    Gives("+1 morale attack, damage, saves against fear and saves against charm"),
    rounds=6,
)

"""The disputed rulings that a GM can turn the other way. They are stored in the encounter."""

from msgspec import Struct

from tracker.engine.fight import Fight
from tracker.index import Registry
from tracker.model.encounter import Settings

SWITCHES: Registry["Switch"] = Registry("switch")


class Switch(Struct, frozen=True):
    """Off by default. `title` says what happens when it is on, and `default` when it is off."""

    name: str
    title: str
    default: str

    def __post_init__(self) -> None:
        SWITCHES[self.name] = self

    def on(self, fight: Fight) -> bool:
        return fight.one(Settings).switches.get(self.name, False)

"""The GM sets the light."""

from tracker.editing.walls import MapEdit
from tracker.engine.fight import Fight
from tracker.model.battlefield import Ambient, LightLevel


class SetLight(MapEdit, frozen=True, kw_only=True):
    """The light of the whole map. Shadowy light is a 20% miss chance, and darkness hides all."""

    verb = "light"
    title = "Light"

    level: LightLevel

    def perform(self, fight: Fight) -> None:
        fight.amend(Ambient, level=self.level)
        fight.log("The light is {}.", self.level)

"""Aims a creature's breath weapon, or any other power that has a template."""

from functools import partial

from msgspec.structs import replace

from tracker.canvas.keys import key_name
from tracker.canvas.tool import Pointer
from tracker.engine.wording import capital
from tracker.errors import Refused
from tracker.gm.kit.desk import Desk
from tracker.gm.magic.chooser import Choice
from tracker.gm.magic.laying import Laying, names_of, snapped
from tracker.model.record import Id
from tracker.model.spell import Aim
from tracker.rules.casting.powers import UsePower, lay_power, readiness
from tracker.rules.casting.templates import Laid, Template
from tracker.rules.casting.usables import powers_of
from tracker.rules.creature.profile import Profile, profile


class PowerAim(Laying):
    def __init__(
        self, desk: Desk, actor: Id, power: str, template: Template, choice: str = ""
    ) -> None:
        super().__init__(desk, actor)
        self._power, self._template, self._choice = power, template, choice
        self.figures = power, str(template)
        self.hint = self._prompt = f"{capital(power)}: click to aim the {template}, " + key_name(
            "or use the arrows and Enter. Esc cancels."
        )

    def refresh(self) -> None:
        if not self.desk.fight.exists(self.actor):
            self.desk.put_away()

    def _lay(self, pointer: Pointer) -> tuple[Laid, UsePower]:
        """A burst that is aimed at its owner surrounds it."""
        fight, template = self.desk.fight, self._template
        it, (x, y) = profile(fight, self.actor), pointer.square
        use = UsePower(actor=it.id, power=self._power, choice=self._choice)
        if template.pointed:
            laid = lay_power(fight, it, template, Aim(point=(x + 0.5, y + 0.5)))
            return laid, replace(use, where=pointer.square)
        if pointer.square in it.space.squares():
            return lay_power(fight, it, template, Aim()), use
        laid = lay_power(fight, it, template, Aim(point=snapped(pointer, template)))
        targets = tuple(each.id for each in laid.caught)
        return laid, replace(use, targets=targets, origin=laid.origin)

    def move(self, pointer: Pointer) -> None:
        try:
            laid, action = self._lay(pointer)
            reason = " ".join(action.objections(self.desk.fight))
        except Refused as refusal:
            self.preview(None, [])
            self.set_hint(str(refusal))
            return
        self.preview(laid, laid.caught, objected=bool(reason))
        self.set_hint(reason or f"Catches {names_of(laid.caught)}. {self._prompt}")

    def release(self, pointer: Pointer) -> None:
        def use() -> None:
            if self.desk.act(self._lay(pointer)[1]):
                self.desk.put_away()

        if not pointer.dragged:
            self.desk.attempt(use)


def power_choices(desk: Desk, it: Profile) -> list[Choice]:
    def aim(name: str, template: Template) -> None:
        desk.take_up(PowerAim(desk, it.id, name, template))

    choices = []
    for power in powers_of(it):
        if template := power.template:
            detail = f"{template} · {readiness(desk.fight, it, power)}"
            choices.append(Choice(capital(power.name), detail, partial(aim, power.name, template)))
    return choices

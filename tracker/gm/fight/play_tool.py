"""The tool that the fight is run with: select, drag to move or attack, hover for the odds."""

from PySide6.QtCore import QPoint, QTimer
from PySide6.QtGui import QKeyEvent

from tracker.canvas.tool import Pointer
from tracker.display.overlays import PROSPECTS, Box, Overlay, Rings
from tracker.engine.action import Action
from tracker.gm.fight.creature_menu import fill_creature_menu, fill_square_menu
from tracker.gm.fight.drag import Drag
from tracker.gm.fight.previews import ROUTE, Prospects, odds
from tracker.gm.kit.desk import Desk
from tracker.gm.kit.menu import Menu
from tracker.gm.kit.options import Option, is_allowed
from tracker.gm.kit.picking import Odds
from tracker.gm.kit.registry import GROUND_CLICKED
from tracker.gm.kit.targets import STEP_KEYS, best_attack, next_creature
from tracker.gm.kit.tools import ENTER, Key, MapTool
from tracker.gm.sharing.sharing import Sharing
from tracker.grid.squares import Square
from tracker.model.creature import PARTY
from tracker.model.record import Id
from tracker.projection.prospects import shading_of
from tracker.projection.tokens import gm_row
from tracker.rules.attacks.draw_first import with_drawing
from tracker.rules.attacks.make_attack import MakeAttack
from tracker.rules.attacks.whole_attack import WholeAttack
from tracker.rules.creature.profile import profile
from tracker.rules.creature.sides import hostile
from tracker.rules.movement.charge import Charge
from tracker.rules.space.ground import creatures_in
from tracker.rules.space.land import describe
from tracker.rules.space.light import light_in_words
from tracker.rules.space.perception import Perception, explained, in_view

_AT_REST = 80  # milliseconds
_PASSING = (ROUTE, "ghost", "landing", "odds", "cover", "box")


class Play(MapTool):
    title = "Play"
    icon = "mdi6.cursor-default"
    shortcut = "Ctrl+1"
    rank = 0

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._prospects: dict[Id, Prospects] = {}
        self._pressed: tuple[Pointer, Id] | None = None
        self._drag: Drag | None = None
        self._odds: Odds | None = None
        self._shown_for: object = None
        self._acted = False
        self._resting = QTimer(desk, singleShot=True, interval=_AT_REST)
        self._resting.timeout.connect(self._rested)
        desk.updated.connect(self._forget)

    def _forget(self) -> None:
        self._prospects.clear()
        self._acted = True
        self._pressed = self._drag = self.keyboard = None

    def _prospects_of(self, id: Id) -> Prospects:
        if id not in self._prospects:
            self._prospects[id] = Prospects(self.desk.fight, id)
        return self._prospects[id]

    def activate(self) -> None:
        self.refresh()

    def deactivate(self) -> None:
        self._pressed = self._drag = self.keyboard = None
        self.desk.pointed = ""
        self._pass_on({})

    def refresh(self) -> None:
        desk, fight = self.desk, self.desk.fight
        # Shading is an act's dearest part, so it follows what has changed by a frame.
        acted, self._acted = self._acted, False
        if desk.launching or (acted and self.view.animates and not desk.game.question):
            desk.after_the_frame(self._shade)
        else:
            self._shade()
        ringed = tuple(profile(fight, id).space for id in self._placed() if [id] != [desk.current])
        self.show("selection", Rings(ringed) if ringed else None)
        if not self.keyboard:
            self.show("cursor", None)
        self.desk.pointed, self._shown_for, self._odds = "", None, None
        self._pass_on({})

    def _placed(self) -> list[Id]:
        return [id for id in self.desk.selection if self.desk.fight.creature(id).at]

    def _shade(self) -> None:
        if self.view.tool is self:
            lone = len(placed := self._placed()) == 1 and not self.desk.game.question
            shades = shading_of(self.desk.fight, placed[0]) if lone else {}
            for name in PROSPECTS:
                self.show(name, shades.get(name))

    def _pass_on(self, overlays: dict[str, Overlay | None], hint: str = "") -> None:
        """Show what follows the pointer. Players see the move that one of their own considers."""
        for name in _PASSING:
            self.show(name, overlays.get(name))
        # Not a charge, whose line would point at a foe that they may not see.
        mover = self._drag.it.creature if self._drag and not self._odds else None
        shared = mover and mover.side == PARTY and self.desk.fight.in_sight(mover)
        self.desk.part(Sharing).consider(overlays.get(ROUTE) if shared else None)
        self.set_hint(hint)

    def _is_target(self, id: Id) -> bool:
        fight, current = self.desk.fight, self.desk.actor
        if not id or not current or profile(fight, id).dead or not fight.creature(current).at:
            return False
        return hostile(fight, fight.creature(current), fight.creature(id))

    def _attack_on(self, target: Id) -> Action:
        """An attack with what is in hand; failing that a charge; failing that, drawing first."""
        fight, actor = self.desk.fight, self.desk.actor
        attack = best_attack(fight, actor, target)
        charge = Option(Charge, {"actor": actor, "target": target})
        unable = with_drawing(fight, attack) is not attack or any(attack.objections(fight))
        return charge.action if unable and is_allowed(fight, charge) else attack

    def _attack(self, target: Id, *, whole: bool = False) -> None:
        desk = self.desk
        attack = WholeAttack(actor=desk.actor, target=target) if whole else self._attack_on(target)
        desk.act(with_drawing(desk.fight, attack))

    def _begin_drag(self, id: Id, grabbed: Square) -> Drag:
        desk = self.desk
        group = [each for each in desk.selection_with(id) if desk.fight.creature(each).at]
        moving = id == desk.actor and len(group) == 1
        return Drag(desk.fight, id, grabbed, group, self._prospects_of(id) if moving else None)

    def press(self, pointer: Pointer) -> None:
        self.put_cursor(None)
        self._drag = None
        id, desk = self.creature_at(pointer), self.desk
        if id and id not in desk.selection and not (pointer.ctrl or pointer.shift):
            desk.select([id])
        elif not id and not pointer.shift:
            self.view.begin_pan()
        self._pressed = pointer, id

    def move(self, pointer: Pointer) -> None:
        start, held = self._pressed or (pointer, "")
        if self._pressed and pointer.dragged and not held:
            if start.shift:
                self._pass_on({"box": Box(start.point, pointer.point)})
            return
        mover = self.desk.actor or self.desk.subject
        if self._pressed and pointer.dragged:
            self._drag = self._drag or self._begin_drag(held, start.square)
        elif self.keyboard and pointer.square != self.keyboard:
            self._drag = None
            self.put_cursor(None)
        elif self.keyboard and mover and (at := self.desk.fight.creature(mover).at):
            self._drag = self._drag or self._begin_drag(mover, at)
        self._follow(pointer)

    def _follow(self, pointer: Pointer) -> None:
        drag, self.desk.pointed = self._drag, self.creature_at(pointer)
        if drag:
            drag.aim(pointer.square)
            drag.placing = pointer.ctrl
        state = self.desk.pointed, drag and (drag.to, drag.placing, drag.safest)
        if state == self._shown_for:
            return
        self._shown_for, self._odds = state, None
        if self._is_target(self.desk.pointed) and (not drag or drag.by_the_rules):
            fight, action = self.desk.fight, self._attack_on(self.desk.pointed)
            if self.desk.game.question and not drag:
                self._pass_on({})
                return
            if isinstance(action, MakeAttack):
                self._odds = odds(fight, action)
            else:
                self._odds = self._prospects_of(self.desk.actor).charge(self.desk.pointed)
            self._pass_on(self._odds.overlays, self._odds.summary)
        elif drag and not (self.keyboard and self.desk.pointed and self.desk.pointed != drag.it.id):
            self._pass_on(*drag.preview(passing=True))
            if drag.put_off:
                self._resting.start()
        else:
            self._pass_on({})

    def _rested(self) -> None:
        drag = self._drag
        if drag and drag.put_off and not (self._odds or self.desk.game.lent):
            self._pass_on(*drag.preview())

    def release(self, pointer: Pointer) -> None:
        if not self._pressed:
            return
        (start, held), desk = self._pressed, self.desk
        if pointer.dragged:
            self.move(pointer)
        drag, self._pressed, self._drag, self._shown_for = self._drag, None, None, None
        self._pass_on({})
        if drag:
            self._drop(drag, self.creature_at(pointer), whole=pointer.shift)
        elif pointer.dragged and start.shift:
            (left, right), (top, bottom) = map(
                sorted, zip(start.square, pointer.square, strict=True)
            )
            desk.select(it.id for it in creatures_in(desk.fight, left, top, right, bottom))
        elif held and (pointer.ctrl or pointer.shift):
            others = [id for id in desk.selection if id != held]
            desk.select(others if held in desk.selection else [*others, held])
        elif held:
            desk.select([held])
        elif not pointer.dragged and not any(GROUND_CLICKED(desk, pointer)):
            desk.select([desk.current])

    def _drop(self, drag: Drag, onto: Id, *, whole: bool = False) -> None:
        if drag.by_the_rules and self._is_target(onto):
            self._attack(onto, whole=whole)
        elif action := drag.action():
            self.desk.act(action)

    def double_click(self, pointer: Pointer) -> None:
        if self._is_target(id := self.creature_at(pointer)):
            self._attack(id, whole=pointer.shift)
        else:
            self.press(pointer)

    def confirm(self, pointer: Pointer) -> None:
        id, drag = self.creature_at(pointer), self._drag
        if id and pointer.shift:
            self.desk.select([*self.desk.selection, id])
        elif self._is_target(id):
            self._attack(id)
        elif id and (not drag or id != drag.it.id or drag.to == drag.it.space.corner):
            self._drag = None
            self.desk.select([id])
        elif drag:
            self._drop(drag, "")

    def home(self) -> Square:
        current = self.desk.actor
        return (current and self.desk.fight.creature(current).at) or super().home()

    def context_menu(self, pointer: Pointer) -> None:
        pointer = self.pointer_on(self.keyboard) if self.keyboard else pointer
        if id := self.creature_at(pointer):
            self.creature_menu(id, pointer.screen)
        elif pointer.on_board:
            Menu.pop_up(
                self.view, pointer.screen, lambda menu: fill_square_menu(self.desk, menu, pointer)
            )

    def creature_menu(self, id: Id, place: QPoint) -> None:
        Menu.pop_up(self.view, place, lambda menu: fill_creature_menu(self.desk, menu, id))

    def leave(self) -> None:
        if not self._drag:
            self.desk.pointed, self._shown_for = "", None
            self._pass_on({})

    def tooltip(self, pointer: Pointer) -> str:
        id = self.creature_at(pointer)
        if self._odds and id == self.desk.pointed:
            return "\n".join(filter(None, [self._odds.working, *self._sight(id)]))
        row = gm_row(self.desk.fight, profile(self.desk.fight, id), current=False) if id else None
        lines = [f"{row.name}, {row.hp} hp", row.status] if row else []
        ground = describe(self.desk.fight, pointer.square) if pointer.on_board else ""
        light = light_in_words(self.desk.fight, *pointer.square) if pointer.on_board else ""
        return "\n".join(filter(None, [*lines, *self._sight(id), ground, light]))

    def _sight(self, id: Id) -> list[str]:
        """How the acting creature and another see each other, where that is not plainly."""
        fight, actor = self.desk.fight, self.desk.actor or self.desk.subject
        if not (id and actor and id != actor and fight.creature(actor).at):
            return []
        it, other = profile(fight, actor), profile(fight, id)
        pairs = (it, other), (other, it)
        return [explained(fight, *pair) for pair in pairs if in_view(fight, *pair) != Perception()]

    def cancel(self) -> bool:
        busy = bool(self._drag or self.keyboard)
        self._pressed = self._drag = self.keyboard = None
        self.desk.select([self.desk.current] if not busy else self.desk.selection)
        self.refresh()
        return busy

    def key(self, event: QKeyEvent) -> bool:
        drag, key, desk = self._drag, event.key(), self.desk
        if key in ENTER and desk.game.question:
            return False
        if key in STEP_KEYS and (actor := desk.actor or desk.subject):
            other = next_creature(desk.fight, actor, self.desk.pointed, STEP_KEYS[key])
            if other:
                desk.select([other] if desk.current == actor else desk.selection)
                self.put_cursor(desk.fight.creature(other).at)
        elif drag and drag.by_the_rules and key in (Key.Key_S, Key.Key_Space):
            if key == Key.Key_S:
                drag.safest = not drag.safest
            else:
                drag.add_waypoint()
            self._pass_on(*drag.preview())
        else:
            return super().key(event)
        return True

import gc
import weakref

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from tracker.gm.magic.aiming import Aiming
from tracker.model.spell import Recipe
from tracker.rules.casting.item_spells import shipped_spell


def test_a_spell_that_was_aimed_and_put_away_is_not_kept(gm):
    gm.script('add Mage side=party at=C3 caster="wizard 9" int=18\nstart alert')
    tools = weakref.WeakSet()
    for name in ("fireball", "resist energy", "summon monster i", "haste"):
        tool = Aiming(gm.desk, "c1", Recipe(shipped_spell(name)))
        tools.add(tool)
        gm.desk.take_up(tool)
        gm.desk.put_away()
    del tool
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    assert not list(tools)

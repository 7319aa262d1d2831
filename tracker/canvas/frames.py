"""What one frame of a map shows over its scene, and where two frames differ."""

from collections.abc import Iterable
from functools import reduce
from operator import attrgetter
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF

from tracker.canvas.captions import Caption, Captions
from tracker.canvas.ink import Measures
from tracker.canvas.overlays import caption_overlay, extent_of_overlay, in_order
from tracker.canvas.scene import Extent, Scene
from tracker.canvas.viewfinder import Outlook
from tracker.display.overlays import Legend, Overlay

_MOST_BOXES = 40
"""Past this it is quicker to repaint the whole view."""


class Frame(NamedTuple):
    outlook: Outlook
    overlays: dict[Overlay, QRect]
    """From the bottom up, each with the pixels that it may draw on."""
    captions: list[Caption]


def frame_of(outlook: Outlook, scene: Scene, overlays: Iterable[Overlay], pointed: str) -> Frame:
    """It names whoever acts, and the token with the key that is `pointed` at."""
    look, ordered = outlook.look, in_order(overlays)
    measures = Measures(look, QRectF(outlook.view))
    captions = Captions(measures, scene)
    for overlay in reversed(ordered):
        caption_overlay(captions, measures, scene, overlay)
    captions.name(sorted(scene.acting, key=attrgetter("order")))
    captions.name(scene.parts_of(pointed))
    boxes = {each: look.pixels_near(extent_of_overlay(each)) for each in ordered}
    return Frame(outlook, boxes, captions.placed)


def to_repaint(last: Frame, frame: Frame, changes: list[Extent]) -> QRectF:
    """Where in the widget two frames of one outlook differ, given where the scene has changed.

    It is one box, since Qt is slow to paint through a ragged clip.
    """
    look, area, origin = frame.outlook
    if len(changes) > _MOST_BOXES or Legend() in frame.overlays:
        return QRectF(area)  # The legend moves to wherever it covers least.
    boxes = [look.pixels_near(extent) for extent in set(changes)]
    for one, other in ((last, frame), (frame, last)):
        boxes += [box for each, box in one.overlays.items() if each not in other.overlays]
        boxes += [QRect(*each.box) for each in one.captions if each not in other.captions]
    view = frame.outlook.view
    return QRectF(reduce(QRect.united, map(view.intersected, boxes), QRect()).translated(origin))

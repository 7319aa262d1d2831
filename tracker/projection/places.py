"""Painted ground, props and the pen's lines, as they are drawn."""

from functools import lru_cache

from tracker.display import scene
from tracker.engine.fight import Fight
from tracker.grid.chunks import SIDE
from tracker.model.places import DOTS, Drawing, Paint, Prop
from tracker.projection.scenery import Drawn, draws


@lru_cache(maxsize=32)
def _paint_of(paint: Paint) -> scene.Paint:
    dots, litter = paint.dots(), sorted(paint.litter().items())
    return scene.Paint(
        (paint.chunk[0] * SIDE, paint.chunk[1] * SIDE),
        tuple(dots[start : start + DOTS] for start in range(0, DOTS * DOTS, DOTS)),
        tuple(square for square, kind in litter if kind == "rubble"),
        tuple(square for square, kind in litter if kind == "undergrowth"),
        tuple(each for each in paint.levels if each[1] > 0),
    )


@draws(Paint)
def _paint(fight: Fight, paint: Paint, players: bool) -> Drawn:
    return _paint_of(paint)


@draws(Prop)
def _prop(fight: Fight, prop: Prop, players: bool) -> Drawn:
    return scene.Prop(prop.square, prop.kind, prop.heading, prop.joins)


@draws(Drawing)
def _drawing(fight: Fight, drawing: Drawing, players: bool) -> Drawn:
    return scene.Drawing((drawing.points,), drawing.colour)

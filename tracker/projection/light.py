"""Light and darkness as they are drawn. Players get the light only of squares that they see."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from tracker.display import scene
from tracker.engine.fight import Fight
from tracker.grid.chunks import SIDE, Chunk, Region, chunks_around
from tracker.grid.discs import disc
from tracker.model.battlefield import FogChunk, LightLevel
from tracker.model.creature import Creature
from tracker.model.encounter import Board
from tracker.model.light import Light, Located, Sighted
from tracker.model.record import Id
from tracker.projection.chunk_letters import Layers, lettered
from tracker.projection.scenery import SHADES, Drawn, draws
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.status import ADORNMENTS, Adornment
from tracker.rules.space.eyes import eyesight, field_of_view
from tracker.rules.space.fog import foggy, layers, party_of, shown, shown_in
from tracker.rules.space.light import WHOLE, Lighting, covered, lighting
from tracker.rules.space.perception import in_view


@lru_cache(maxsize=512)
def _chunk(chunk: Chunk, shades: Layers) -> scene.Shadows:
    return scene.Shadows((chunk[0] * SIDE, chunk[1] * SIDE), lettered(shades))


def _on_board(fight: Fight) -> list[Chunk]:
    board = fight.one(Board)
    return chunks_around([(0, 0), (board.width - 1, board.height - 1)])


def _shades(fight: Fight, light: Lighting, chunk: Chunk, players: bool, times: int) -> Layers:
    seen = shown_in(fight, chunk) if players else WHOLE
    known = layers(fight, chunk).explored if players and foggy(fight) else WHOLE
    ambient: dict[LightLevel, int] = light.ambient(chunk)
    found: list[tuple[str, int]] = []
    if seen:
        levels, dark = light.levels(chunk, times), ambient.get("dark", 0)
        day = ambient.get("bright", 0) | ambient.get("sunlight", 0)
        found = [
            (scene.BRIGHT, seen & levels.bright & day),
            (scene.MOONLIT, seen & ambient.get("moonlit", 0) & ~light.levels(chunk).bright),
            (scene.FIRELIT, seen & levels.bright),
            (scene.SHADOWY, seen & levels.lit),
            (scene.DARKVISION, seen & dark * players),
        ]
    if players and foggy(fight):
        # The fog dims what is only remembered, and it should stay legible.
        found.append((scene.SHADOWY, known & ~layers(fight, chunk).shown & ambient.get("dark", 0)))
    found += [(SHADES[name], bits & known) for name, bits in ambient.items()]
    return (*found, (SHADES[light.level], WHOLE))


def light_items(fight: Fight, players: bool) -> Iterator[scene.Shadows | scene.Lamp]:
    """The chunks that differ from the map's ambient light, and the lights themselves."""
    light = lighting(fight)
    for glow in light.glows:
        x, y, side = glow.space
        bearer = fight.creature(glow.by) if glow.by else None
        if players and not (fight.in_sight(bearer) if bearer else shown(fight, x, y)):
            continue
        by_day = light.ambient_at(x, y) in ("bright", "sunlight")
        # By day a brazier's prop is enough. The map's picture shows the lights that came with it.
        bare = bearer or (by_day and glow.name in ("", "brazier")) or (players and not glow.name)
        radius = 0 if by_day or glow.facing else max(1, min(4, glow.bright // 5))
        icon: Literal["", "flame", "spell"]
        icon = "" if bare else "flame" if glow.level is None else "spell"
        if icon or radius:
            yield scene.Lamp((x, y, side), radius, icon)
    if light.plain:
        return
    times = max((eyesight(it).dim for it in party_of(fight)), default=1) if players else 1
    regions = [disc(glow.space, glow.feet(times)) for glow in light.glows]
    regions += [gloom.region for gloom in light.glooms]
    chunks = {chunk for region in regions for chunk in region}
    chunks.update(each.chunk for each in light.patches)
    chunks.update(each.chunk for each in fight.all(Sighted))
    chunks.update(each.chunk for each in (fight.all(FogChunk) if players else ()))
    for chunk in sorted(chunks.intersection(_on_board(fight))):
        item = _chunk(chunk, _shades(fight, light, chunk, players, times))
        if set(item.rows) != {SHADES[light.level] * SIDE}:
            yield item


def through_the_eyes_of(fight: Fight, viewer: Profile) -> list[scene.Shadows]:
    """For the GM: what one creature sees. The square of one that it only locates is half dark."""
    board = fight.one(Board)
    seen = dict(field_of_view(fight, viewer, 5 * (board.width + board.height)))
    located: Region = {}
    for it in (profile(fight, each.id) for each in fight.all(Creature) if each.at):
        found = in_view(fight, viewer, it) if it.id != viewer.id else None
        for chunk, bits in covered(it.space).items():
            clear = not found or found.sees
            seen[chunk] = seen.get(chunk, 0) | bits if clear else seen.get(chunk, 0) & ~bits
            located[chunk] = located.get(chunk, 0) | bits * bool(found and found.located)
    return [
        _chunk(at, ((scene.BRIGHT, bits), (scene.SHADOWY, located.get(at, 0)), (scene.DARK, WHOLE)))
        for at, bits in seen.items()
    ]


@draws(Located)
def _presence(fight: Fight, record: Located, players: bool) -> Drawn:
    return scene.Marker(record.square, "presence") if players else None


@ADORNMENTS.add
def _carried(fight: Fight, id: Id) -> Iterator[Adornment]:
    if fight.filed(Light, id):
        yield Adornment("mdi6.fire")

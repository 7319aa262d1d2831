"""A creature as a token and as a row of the order. What players get is picked field by field."""

from zlib import crc32

from msgspec.structs import asdict

from tracker.display.emblems import creature_icon
from tracker.display.scene import Face, Token
from tracker.display.view import OrderRow
from tracker.engine.fight import Fight
from tracker.engine.hook import Hook, joined
from tracker.engine.wording import capital
from tracker.grid.squares import FEET_PER_SQUARE
from tracker.model.creature import FOES, PARTY, Creature
from tracker.model.encounter import Clock, Turn
from tracker.projection.flanks import flank_words
from tracker.projection.hero_colours import HeroColours
from tracker.rules.creature.effects import SUMMONED
from tracker.rules.creature.naming import chosen_label, number_of
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.status import ADORNMENTS, shown_conditions, status
from tracker.rules.space.carrying import passengers
from tracker.rules.space.ground import near
from tracker.rules.turns.pool import can_react, pool_left, pool_size

APPARENT_SIDE: Hook[[Fight, str], str] = Hook()
"""The side that players take one to be, where that is not what it is."""
SIDE_COLOUR: Hook[[Fight, str], int] = Hook()
"""The colour that the GM has given a side, or 0."""

_WOUNDS = ((1.0, "Unhurt"), (0.5, "Hurt"), (0.25, "Badly hurt"), (0.0, "Near death"))
_NO_MARK = ("dead", "dying", "stable")


def side_colour(fight: Fight, side: str, *, players: bool = False) -> int:
    """It is chosen, or follows from the side's name, so that no other side shifts it."""
    if players:
        side = next(filter(None, APPARENT_SIDE(fight, side)), side)
    by_name = {PARTY: 0, FOES: 1}.get(side, 2 + crc32(side.encode()) % 4)
    return next(filter(None, SIDE_COLOUR(fight, side)), by_name)


def wound_level(it: Profile) -> tuple[float, str]:
    """All that players learn of a foe's hit points: one of five levels."""
    if it.dead or it.is_("unconscious"):
        return 0.0, "Dead" if it.dead else "Down"
    left = (it.creature.hp - it.creature.nonlethal) / max(1, it.max_hp)
    level = next((i for i, (floor, _) in enumerate(_WOUNDS) if left > floor or left >= 1), 3)
    return (1.0, 0.75, 0.4, 0.15)[level], _WOUNDS[level][1]


def _health(it: Profile, exact: bool) -> float:
    if not exact or it.dead:
        return wound_level(it)[0]
    return round(min(1.0, max(0.0, it.creature.hp / max(1, it.max_hp))), 3)


def _icon(it: Profile, name: str, disguised: bool) -> str:
    sheet = it.sheet
    if it.form:
        return it.body.icon or creature_icon(it.body.name, it.body.type)
    if disguised:
        return creature_icon(name)
    known = sheet.calling() if it.creature.side == PARTY else ""
    return sheet.icon or creature_icon(name, sheet.type, known)


def player_icon(fight: Fight, it: Profile) -> str:
    return _icon(it, fight.public_name(it.creature), bool(it.creature.alias))


def face(fight: Fight, it: Profile, *, players: bool) -> Face:
    """How a creature looks on its token, and wherever else it is shown."""
    creature = it.creature
    name = fight.public_name(creature) if players else creature.name
    disguised = players and bool(creature.alias)
    return Face(
        icon=_icon(it, name, disguised),
        side=side_colour(fight, creature.side, players=players),
        party=creature.side == PARTY,
        hero=fight.view(HeroColours).of(it.id),
        number=number_of(name),
        portrait="" if disguised or it.form else it.sheet.portrait,
        state="dead" if it.dead else "down" if it.is_("unconscious") else "up",
        likeness=it.body.name if it.form else name,
    )


def _carrier_side(fight: Fight, creature: Creature, players: bool) -> int:
    carrier = fight.get(Creature, creature.carried_by) if creature.carried_by else None
    shown = carrier and (not players or fight.in_sight(carrier))
    return profile(fight, creature.carried_by).side if shown else 0


def _sharers(fight: Fight, it: Profile, players: bool) -> list[str]:
    """Those who take turns at one place: tiny creatures in a square, or grapplers of one size."""
    if _carrier_side(fight, it.creature, players):
        carried = passengers(fight, it.creature.carried_by)
        return [each.id for each in carried if not players or fight.in_sight(each)]
    tiny = it.space_feet < FEET_PER_SQUARE
    return [
        each.id
        for each in near(fight, it.space)
        if each.space == it.space
        and not _carrier_side(fight, each.creature, players)
        and (each.space_feet < FEET_PER_SQUARE) == tiny
        and (tiny or each.id == it.id or not (each.dead or it.dead))
        and (not players or fight.in_sight(each.creature))
    ]


def _marks(it: Profile, numbers: bool) -> tuple[str, ...]:
    """A foe that is down wears only its cross."""
    if it.creature.side != PARTY and it.is_("unconscious"):
        return ()
    named = shown_conditions(it, secrets=numbers)
    return tuple(name for name in named if name not in _NO_MARK)


def token(fight: Fight, it: Profile, *, players: bool, current: bool) -> Token:
    creature = it.creature
    numbers = not players or creature.side == PARTY
    name = fight.public_name(creature) if players else creature.name
    disguised = players and bool(creature.alias)
    worn = joined(ADORNMENTS(fight, it.id))
    adornments = [each for each in worn if (each.public if players else each.gm)]
    pips = numbers and fight.one(Clock).started and not it.helpless
    left = pool_left(it) if pips and can_react(it) else 0
    sharers = _sharers(fight, it, players)
    looks, seen = face(fight, it, players=players), fight.in_sight(creature)
    told = number_of(fight.public_name(creature)) if seen else looks.number
    return Token(
        square=it.space.corner,
        label=name,
        caption=chosen_label(creature) if numbers and not disguised else "",
        players_number=told if told != looks.number else "",
        **asdict(looks),
        space=it.space_feet / FEET_PER_SQUARE if it.space_feet < FEET_PER_SQUARE else it.side,
        slot=sharers.index(it.id),
        shared=len(sharers) > 1,
        carrier=_carrier_side(fight, creature, players),
        laden=any(not players or fight.in_sight(each) for each in passengers(fight, it.id)),
        health=_health(it, numbers),
        marks=_marks(it, not players),
        pips=left,
        spent=pool_size(it) - left if pips else 0,
        height=creature.height or min(0, creature.floor),
        current=current,
        hidden=not seen,
        summoned=not disguised and any(each.name == SUMMONED for each in it.effects),
        ritual=next((each.progress for each in adornments if each.progress is not None), None),
        badges=tuple(each.badge for each in adornments if each.badge),
    )


def _hit_points(it: Profile) -> str:
    extra = it.temporary_hp
    return f"{it.creature.hp}{f'+{extra}' if extra else ''}/{it.max_hp}"


def _gm_notes(fight: Fight, creature: Creature) -> list[str]:
    turn = fight.one(Turn)
    notes = {
        "held back": creature.at is None,
        "hidden" if creature.hidden else "out of sight": creature.at
        and not fight.in_sight(creature),
        "surprised": creature.surprised and creature.last_turn is None,
        f"moved {turn.feet} ft": turn.of == creature.id and turn.feet,
        f"{creature.nonlethal} nonlethal": creature.nonlethal,
    }
    return [text for text, applies in notes.items() if applies]


def _sentence(parts: list[str]) -> str:
    return capital(" · ".join(filter(None, parts)))


def gm_row(fight: Fight, it: Profile, *, current: bool) -> OrderRow:
    creature = it.creature
    words = [each.text for each in status(fight, it)]
    return OrderRow(
        name=creature.name,
        count="" if creature.initiative is None else str(creature.initiative),
        icon=_icon(it, creature.name, False),
        side=side_colour(fight, creature.side),
        health=_health(it, True),
        hp=_hit_points(it),
        status=_sentence(
            [*_gm_notes(fight, creature), *flank_words(fight, it, players=False), *words]
        ),
        current=current,
        dimmed=it.dead or not fight.in_sight(creature),
        key=it.id,
    )


def player_row(fight: Fight, it: Profile, *, current: bool) -> OrderRow:
    creature, name = it.creature, fight.public_name(it.creature)
    party = creature.side == PARTY
    words = [each.public for each in status(fight, it)] if party or not it.helpless else []
    return OrderRow(
        name=name,
        icon=player_icon(fight, it),
        side=side_colour(fight, creature.side, players=True),
        health=_health(it, party),
        hp=f"{_hit_points(it)} hp" if party else wound_level(it)[1],
        status=" · ".join(filter(None, words)),
        current=current,
        dimmed=it.dead,
    )

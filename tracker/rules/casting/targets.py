"""Whom a spell reaches, and what the rules have against where it is aimed."""

from collections.abc import Iterator
from itertools import combinations

from tracker.engine.fight import Fight
from tracker.engine.wording import counted
from tracker.errors import Refused
from tracker.grid.squares import FEET_PER_SQUARE, Space, Square
from tracker.model.record import Id
from tracker.model.spell import Aim, Origin, Spell
from tracker.rules.casting.behaviour import behaviour_of
from tracker.rules.casting.cast_spell import range_of, template_of
from tracker.rules.casting.templates import Laid, feet_to_corner, lay
from tracker.rules.creature.immunity import immunity
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.sides import allied, hostile
from tracker.rules.space.ground import ground
from tracker.rules.space.threat import distance
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.figures import most_targets, traits_of
from tracker.rules.vocabulary.formula import hurts_in
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.steps import Pointing, Step, within
from tracker.rules.vocabulary.who import type_of

FAR_TOUCH = "spectral hand"
"""The flag of a caster whose lesser touch spells have medium range."""
_FAR_TOUCH_LEVEL = 4
SHARES_SPELLS = "shares spells"
"""The flag of an effect whose source can cast on its bearer whatever it can on itself."""


def shares_spells(it: Profile, caster: Id) -> bool:
    bonds = it.effects if SHARES_SPELLS in it.flags else ()
    return any(SHARES_SPELLS in each.flags and each.source == caster for each in bonds)


def needs(origin: Origin) -> Pointing:
    """What the GM must point at."""
    spell, template, reach = origin.spell, template_of(origin), range_of(origin)
    behaviour = behaviour_of(origin)
    if own := next((s.pointing for s in within(behaviour.step, Step, origin) if s.pointing), None):
        return own
    if template:
        return "nothing" if template.centred else "template"
    if reach and reach.kind == "personal":
        return "nothing"
    acts = any((spell.targets, spell.attack, spell.damage, spell.effect, traits_of(spell).throw))
    return (
        "targets" if acts or (isinstance(behaviour, Entry) and behaviour.step.steps) else "nothing"
    )


def takes_a_creature(origin: Origin) -> bool:
    """Whether its `choice` names a creature of the bestiary."""
    return any(step.creature for step in within(behaviour_of(origin).step, Step))


def is_hostile(fight: Fight, origin: Origin, targets: list[Profile]) -> bool:
    spell, caster, traits = origin.spell, fight.creature(origin.caster), traits_of(origin.spell)
    harmful = not traits.harmless and (spell.damage or traits.attack or traits.throw)
    return any(harmful or hostile(fight, caster, it.creature) for it in targets)


def laid_by(fight: Fight, origin: Origin, aim: Aim) -> Laid | None:
    """Its template. An area spell that is given only targets, or is held back, has none."""
    template, caster = template_of(origin), Impact(fight, origin).present
    if template is None or (aim.targets and aim.point is None):
        return None
    if aim.point is None and not template.centred and needs(origin) == "nothing":
        return None
    return lay(fight, template, aim, profile(fight, aim.source) if aim.source else caster)


def reached(fight: Fight, origin: Origin, aim: Aim) -> tuple[Laid | None, list[Profile]]:
    """The template, and the creatures that it catches or that are named. One may come twice."""
    laid = laid_by(fight, origin, aim)
    if aim.targets:
        return laid, [profile(fight, id) for id in aim.targets if fight.exists(id)]
    if laid:
        return laid, chosen_from(Impact(fight, origin), laid.caught, laid.origin)
    reach = range_of(origin)
    return None, [profile(fight, origin.caster)] if reach and reach.kind == "personal" else []


def chosen_from(impact: Impact, caught: list[Profile], centre: Square) -> list[Profile]:
    """Those in an area that the spell picks out: allies or foes, and so many Hit Dice of them."""
    fight, caster, affects = impact.fight, impact.caster, impact.traits.affects
    if caster and affects.side:
        wanted = affects.side == "allies"
        caught = [it for it in caught if allied(fight, caster.creature, it.creature) == wanted]
    if affects.others:
        caught = [it for it in caught if it.id != impact.origin.caster]
    if (pool := affects.pool) is None:
        return caught
    awake = (it for it in caught if not it.is_("unconscious") and not why_unaffected(impact, it))
    open_to_it = (it for it in awake if not immunity(it, *impact.traits.kinds))
    chosen = []
    for it in sorted(open_to_it, key=lambda it: (it.hit_dice, feet_to_corner(it.space, centre))):
        pool -= it.hit_dice
        chosen += [it] if pool >= 0 else []
    return chosen


def why_unaffected(impact: Impact, it: Profile) -> str:
    """Why a spell passes over a creature, apart from its immunities."""
    spell, affects = impact.origin.spell, impact.traits.affects
    if affects.most_hit_dice and it.hit_dice > affects.most_hit_dice:
        return f"over {affects.most_hit_dice} Hit Dice"
    if affects.living and it.lifeless:
        return "not living"
    wanted = next((kind for kind in affects.types if kind != type_of(it)), "")
    if wanted and not shares_spells(it, impact.origin.caster):
        return f"not {wanted}"
    if it.type == "construct" and any(hurt.heals_by for hurt in hurts_in(spell.damage, 1)):
        return "not living"
    tests = behaviour_of(spell).unaffected if impact.origin.kind == "spell" else {}
    return next((why for why, test in tests.items() if test(impact, it)), "")


def choice_objections(origin: Origin) -> None:
    """Refuse a choice that the spell does not offer, or the lack of one that it needs."""
    behaviour, spell = behaviour_of(origin), origin.spell
    if takes_a_creature(origin) or behaviour.asks or origin.choice in behaviour.choices:
        return
    if origin.choice and not behaviour.choices:
        raise Refused(f"{spell} offers no choice.")
    if origin.choice or behaviour.must_choose:
        raise Refused(f"Give {spell} a choice: choice={', '.join(behaviour.choices)}.")


def aim_objections(fight: Fight, origin: Origin, aim: Aim) -> Iterator[str]:
    caster, spell, wanted = profile(fight, origin.caster), origin.spell, needs(origin)
    behaviour, reach = behaviour_of(origin), range_of(origin)
    if wanted == "targets" and not aim.targets:
        raise Refused(f"Name the target of {spell}.")
    if wanted == "place" and (aim.point is None or aim.summon is None):
        raise Refused(f"Name the square and the creature for {spell}, such as: F7 summon=wolf")
    if wanted == "wall" and (aim.point is None or aim.origin is None):
        raise Refused(f"Name the two corners between which {spell} stands, such as: F7 F12")
    template = None if behaviour.or_target and aim.targets else template_of(origin)
    touch = max(caster.reach, FEET_PER_SQUARE) if reach and reach.kind == "touch" else 0
    if touch and FAR_TOUCH in caster.flags and origin.level <= _FAR_TOUCH_LEVEL:
        touch = 100 + 10 * origin.caster_level
    feet = (touch or reach.feet) if reach else None
    if wanted == "square" and "personal" in spell.range.lower():
        feet = None  # The range is that of its passengers, not of the journey.
    if wanted == "template" and not aim.targets and aim.point is None:
        raise Refused(f"Say where the {template} of {spell} goes.")
    if not template and wanted != "square":
        yield from _target_objections(fight, caster, origin, aim, feet)
    if aim.point and not (template and template.pointed):
        corner = Square(int(aim.point[0]), int(aim.point[1]))
        for end in filter(None, (corner, aim.origin if wanted == "wall" else None)):
            yield from _out_of_reach(fight, caster, spell, end, feet, seen=wanted != "square")
    yield from behaviour.step.objections(Impact(fight, origin, aim=aim))


def _target_objections(
    fight: Fight, caster: Profile, origin: Origin, aim: Aim, feet: int | None
) -> Iterator[str]:
    spell, reach = origin.spell, range_of(origin)
    most = most_targets(spell, origin.caster_level) or bool(template_of(origin))
    if most and len(aim.targets) > most:
        yield f"{spell} takes at most {counted(most, 'target')} from {caster}."
    targets = [profile(fight, id) for id in dict.fromkeys(aim.targets)]
    for it in (each for each in targets if each.id != caster.id):
        if reach and reach.kind == "personal":
            if not shares_spells(it, caster.id):
                yield f"{spell} works only on its caster."
            elif distance(caster, it) > max(caster.reach, FEET_PER_SQUARE):
                yield f"{it} is out of {caster}’s reach."
        elif feet is not None and distance(caster, it) > feet:
            yield f"{it} is {distance(caster, it)} ft away, and {spell} reaches {feet} ft."
        elif not ground(fight).line_of_effect(caster.space, it.space):
            yield f"{caster} has no line of effect to {it}."
    if apart := traits_of(spell).apart:
        far = (pair for pair in combinations(targets, 2) if distance(*pair) > apart)
        if pair := next(far, None):
            (one, other), gap = pair, distance(*pair)
            yield f"{one} and {other} are {gap} ft apart, and {spell} allows {apart} ft."


def _out_of_reach(
    fight: Fight, caster: Profile, spell: Spell, corner: Square, feet: int | None, *, seen: bool
) -> Iterator[str]:
    land, away = ground(fight), feet_to_corner(caster.space, corner)
    beside = [Space(corner.x - dx, corner.y - dy) for dx in (0, 1) for dy in (0, 1)]
    if not any(map(land.contains, beside)):
        raise Refused(f"{corner} is off the map.")
    if feet is not None and away > feet:
        yield f"{corner} is {away} ft away, and {spell} reaches {feet} ft."
    elif seen and not any(
        land.contains(each) and land.line_of_effect(caster.space, each) for each in beside
    ):
        yield f"{caster} has no line of effect to {corner}."

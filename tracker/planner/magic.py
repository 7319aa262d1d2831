"""Turns that cast a spell or use a power."""

from collections.abc import Callable, Iterator
from functools import cache, partial

from msgspec.structs import replace

from tracker.engine.action import Action
from tracker.errors import Refused
from tracker.grid.squares import FEET_PER_SQUARE, Square
from tracker.model.spell import Aim, Casting, Origin
from tracker.model.zone import SpellArea
from tracker.planner.aiming import Attempt, Placement, Worth, at_creatures, over_area
from tracker.planner.footwork import Legs
from tracker.planner.imagining import imagining
from tracker.planner.leaping import best_leap, leap_hope
from tracker.planner.odds import chance_to_hit
from tracker.planner.outlook import Outlook, net
from tracker.planner.plans import NOTHING, Idea, Plan
from tracker.planner.repertory import (
    ANY_RANGE,
    Known,
    Role,
    hindrance,
    range_in_feet,
    repertory,
    role_of,
)
from tracker.planner.shaping import best_form, likeliest
from tracker.planner.trials import healing_worth, trial
from tracker.planner.walling import best_wall
from tracker.planner.worth import A_TURN, fitness, gets_through, hits_left, is_down, might
from tracker.rules.attacks.attack import Attack
from tracker.rules.casting.cast import Cast, Finish
from tracker.rules.casting.cast_spell import origin_of, range_of, template_of, title_of
from tracker.rules.casting.concentration import origin_of_casting
from tracker.rules.casting.powers import UsePower, lay_power
from tracker.rules.casting.repertoire import Repertoire
from tracker.rules.casting.summary import forecast
from tracker.rules.casting.summoning import shipped_sheet, summon_options
from tracker.rules.casting.targets import needs, reached
from tracker.rules.casting.templates import Laid
from tracker.rules.casting.usables import Usable
from tracker.rules.creature.checks import chance_to_meet, skill_bonus
from tracker.rules.creature.profile import Profile, at_rest, profile
from tracker.rules.creature.sides import allied, hostile
from tracker.rules.creature.stacking import difficulty
from tracker.rules.creature.weapons import touch_attack
from tracker.rules.harm.damage import Damage
from tracker.rules.space.ground import near
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.figures import missiles_of, most_targets, traits_of

_LARGEST_DRAWN = 60
_FRIENDLY_FIRE = 4
"""How much more a friend's hurt counts than a foe's."""
_A_BOON, _A_SUMMONS, _THRIFT = 0.06, 0.25, 0.9
_DEFENSIVELY = 15


def _signed(outlook: Outlook, other: Profile, harm: float, help: float) -> float:
    fight, mine = outlook.fight, outlook.it.creature
    if any(foe.id == other.id for foe in outlook.foes) or hostile(fight, mine, other.creature):
        return 0 if is_down(other) else harm - help
    heed = 1 if outlook.tactics.manner == "reckless" else _FRIENDLY_FIRE
    return help - heed * harm if allied(fight, mine, other.creature) else -harm


def _spell_worth(outlook: Outlook, origin: Origin) -> Worth:
    fight, it, spell = outlook.fight, outlook.it, origin.spell
    missiles = missiles_of(spell, origin.caster_level) if spell.missiles else 1
    attack, worths = traits_of(spell).attack, dict[object, float]()

    def work_out(other: Profile) -> float:
        expected, harm = forecast(fight, origin, other), 0.0
        fresh = all(each.name.lower() != spell.name.lower() for each in other.effects)
        if expected.damage:
            blow = [Damage(round(expected.damage), expected.kinds)]
            harm = outlook.harm_to(other, missiles * gets_through(fight, it.id, other.id, blow))
        if fresh and not (expected.conditions and all(map(other.is_, expected.conditions))):
            harm += outlook.weight(other) * hindrance(expected, origin.level) * fitness(other)
        if harm and attack and other.id != it.id:
            hand = touch_attack(it, ranged=attack == "ranged")
            harm *= chance_to_hit(outlook, Attack(it.id, other.id, hand, hand.bonus))
        help = healing_worth(outlook, other, expected.healing) if expected.healing else 0
        help += _A_BOON * outlook.weight(other) * expected.help * (fresh and not is_down(other))
        return _signed(outlook, other, min(harm, outlook.weight(other)), help)

    def worth(other: Profile) -> float:
        """Twins fare alike, unless the spell must hit them."""
        twin = other.at_rest, other.creature.side, hits_left(other), outlook.weight(other)
        key = other.id if attack or other.effects or other.id == it.id else twin
        if key not in worths:
            with imagining(fight, it.id):
                worths[key] = work_out(other)
        return worths[key]

    return worth


def _summons(outlook: Outlook, origin: Origin, feet: int) -> Placement | None:
    """The mightiest at the top of its list, as far towards the nearest foe as it may be put."""
    sheets = (shipped_sheet(name) for name, _ in summon_options(origin)[:6])
    walkers = (each for each in sheets if each.speed and each.weapons)
    sheet = max(walkers, key=lambda each: might(at_rest(each)), default=None)
    if sheet is None or not outlook.foes:
        return None
    it, fight = outlook.it, outlook.fight
    (x, y), (there_x, there_y) = it.space.corner, outlook.foes[0].space.corner
    apart = max(1, abs(there_x - x), abs(there_y - y))
    share = min(apart - 1, feet // (2 * FEET_PER_SQUARE)) / apart
    point = round(x + (there_x - x) * share), round(y + (there_y - y) * share)
    crowd = sum(allied(fight, it.creature, each.creature) for each in near(fight, it.space, 6))
    worth = _A_SUMMONS * might(at_rest(sheet)) / max(1, crowd - 3)
    return Placement(worth, Aim(point=point, summon=sheet), [])


def aim_spell(
    legs: Legs,
    origin: Origin,
    role: Role,
    attempt: Attempt,
    stride: int = 0,
    likely: list[Profile] | None = None,
) -> Placement | None:
    """`likely` are those worth aiming at, the likeliest first. Without it anybody may be."""
    outlook = legs.outlook
    fight, it, spell = outlook.fight, outlook.it, origin.spell
    template, wanted = template_of(origin), needs(origin)
    feet = range_in_feet(origin, max(it.reach, FEET_PER_SQUARE))
    worth, everyone = _spell_worth(outlook, origin), likely or [*outlook.foes, it, *outlook.allies]

    def lay(aim: Aim) -> Laid:
        laid, caught = reached(fight, origin, aim)
        return laid._replace(caught=caught) if laid else Laid(it.space.corner, frozenset(), caught)

    match role:
        case "summons":
            return _summons(outlook, origin, feet)
        case "wall":
            return best_wall(outlook, origin, attempt)
        case "leap":
            return best_leap(legs, attempt)
        case "form":
            return best_form(outlook, origin, attempt)
    if template and wanted in ("template", "nothing"):
        return over_area(legs, template, everyone, worth, lay, feet, stride)
    if wanted != "targets":
        return Placement(worth(it), Aim(), [it]) if wanted == "nothing" else None
    most = 1 if spell.missiles else most_targets(spell, origin.caster_level) or 1
    near = [each for each in everyone if distance(it, each) <= feet + stride]
    return at_creatures(
        legs,
        near[: most + 2] if likely else near,
        worth,
        feet,
        most,
        traits_of(spell).apart,
        stride,
    )


def _planned(outlook: Outlook, score: float, action: Action, verb: str, shot: Placement) -> Plan:
    whom = shot.whom(outlook)
    named = whom and (whom != "itself" or shot.aim.targets)
    words = f"{verb} {shot.link} {whom}" if named else verb
    words += f" {shot.link}" if shot.link.startswith("to ") else ""
    if body := shot.aim.summon:
        words += f" ({body.name.lower()})" if shot.reached else f" to call {body.name.lower()}"
    target = next((id for id in shot.aim.targets if id != outlook.id), "")
    label = verb.partition(" ")[2].partition(" from the ")[0].capitalize()
    return Plan(score, (action,), words, (), target, label, shot.area).after(shot.way)


def _cast(legs: Legs, ways_to_cast: Callable[[], Repertoire], known: Known) -> Iterator[Plan]:
    outlook = legs.outlook
    fight, it = outlook.fight, outlook.it
    try:
        draw = ways_to_cast().draw(known.recipe)
        if draw.lack or draw.left == 0:
            return
        origin = origin_of(fight, it, draw.recipe)
        cost = Cast(actor=it.id, recipe=known.recipe).costs(fight)
    except Refused:
        return
    lasting = (each.origin for each in fight.all(SpellArea))
    if any(each.spell == origin.spell and each.caster == it.id for each in lasting):
        return
    stride = legs.level.feet(outlook.actions - 1) if cost is Cost.STANDARD else 0

    def attempt(aim: Aim) -> Cast:
        choice = aim.summon.name.lower() if aim.summon and known.role == "form" else ""
        recipe = replace(known.recipe, choice=choice) if choice else known.recipe
        return Cast(actor=it.id, recipe=recipe, aim=aim)

    if not outlook.can_afford(cost):
        return
    likely = [each for _, each in _likely(outlook, known)]
    shot = aim_spell(legs, origin, known.role, attempt, stride, likely)
    if shot is None or shot.worth <= 0:
        return
    careful, kept = False, 1.0
    provokes = cost is not Cost.SWIFT and draw.recipe.way not in ("trigger", "item")
    if outlook.threats and not shot.way.steps and provokes:
        at_hand = shot.area or (reach := range_of(origin)) is None or reach.kind == "touch"
        if not at_hand and legs.level.step_clear:
            shot = shot._replace(way=legs.level.step_clear)
        else:
            dc = difficulty(_DEFENSIVELY + origin.level)
            careful, kept = True, chance_to_meet(skill_bonus(it, "concentration"), dc)
    cast = replace(attempt(shot.aim), defensively=careful)
    worth = shot.worth
    vague = known.kind == "boon" or (known.kind == "hindrance" and not known.on_foe.conditions)
    if vague:
        worth = trial(outlook, shot.way, attempt(shot.aim))
        worth *= 0.5 if known.kind == "boon" else 0.7
    worth *= kept * (1 if draw.left is None else _THRIFT)
    item = f" from the {draw.recipe.source}" * (draw.recipe.way not in ("spell", "spell-like"))
    verb = f"cast {title_of(draw.recipe)}{item}{' defensively' * careful}"
    yield _planned(outlook, net(worth, -shot.way.score), cast, verb, shot)


def _likely(outlook: Outlook, known: Known) -> list[tuple[float, Profile]]:
    """Whom a spell is for, with about what each is worth, the most first. It asks no rule."""
    friends, kind = [outlook.it, *outlook.allies], known.kind
    if kind == "cure":
        each = [(healing_worth(outlook, one, known.on_friend.healing), one) for one in friends]
    elif kind == "boon":
        each = [(known.boon * might(one) / 2, one) for one in friends if outlook.known]
    else:
        damage, share = known.on_foe.damage, known.hindrance
        each = [
            (
                min(
                    outlook.weight(foe), outlook.harm_to(foe, damage) + outlook.weight(foe) * share
                ),
                foe,
            )
            for foe in outlook.foes
        ]
    return sorted(each, key=lambda pair: -pair[0])


def _hope(legs: Legs, known: Known) -> float:
    outlook = legs.outlook
    match known.role:
        case "summons":
            return _A_SUMMONS * 3 * known.level
        case "wall":
            return A_TURN * sum(map(outlook.weight, outlook.foes))
        case "leap":
            return leap_hope(outlook)
        case "form":
            return max(map(outlook.weight, outlook.foes), default=0) * min(1, known.level / 8)
    feet, apart = known.feet + legs.level.feet(outlook.actions - 1), outlook.apart
    near = [pair for pair in _likely(outlook, known) if apart(outlook.it, pair[1]) <= feet]
    if not known.several:
        return _THRIFT * near[0][0] if near else 0
    groups = ([worth for worth, b in near if apart(a, b) <= known.across] for _, a in near[:3])
    return _THRIFT * max((sum(each[:4]) for each in groups), default=0)


def spell_ideas(legs: Legs, *, swift: bool = False) -> Iterator[Idea]:
    outlook = legs.outlook
    if outlook.can_afford(Cost.SWIFT if swift else Cost.STANDARD):
        ways_to_cast = cache(partial(Repertoire, outlook.fight, outlook.it))
        for known in repertory(outlook.fight, outlook.it):
            if known.swift == swift:
                yield Idea(_hope(legs, known), partial(_cast, legs, ways_to_cast, known))


def finishing(legs: Legs, casting: Casting) -> Plan:
    """Aim a ritual or a long spell that is complete, if it has anything to be aimed at."""
    outlook = legs.outlook
    origin = origin_of_casting(outlook.fight, casting)
    with imagining(outlook.fight, outlook.id):
        role = role_of(origin, forecast(outlook.fight, origin, outlook.it))
    shot = aim_spell(legs, origin, role, lambda aim: Finish(actor=outlook.id, aim=aim))
    if shot is None:
        return NOTHING
    finish = Finish(actor=outlook.id, aim=shot.aim)
    return _planned(outlook, shot.worth, finish, f"unleash {title_of(casting.recipe)}", shot)


def power_ideas(legs: Legs, *, free: bool = False) -> Iterator[Idea]:
    """Those that take an action, or with `free` those that do not."""
    outlook = legs.outlook
    for power in outlook.powers if outlook.foes else ():
        if (power.cost in (Cost.FREE, Cost.SWIFT)) == free:
            hope = sum(sorted(map(outlook.weight, outlook.foes))[-3 if power.template else -1 :])
            yield Idea(hope, partial(_use, legs, power))


def _shots(legs: Legs, power: Usable) -> Iterator[Placement | None]:
    """Likely aims. What the power does there is left to a trial."""
    outlook = legs.outlook
    fight, it, template = outlook.fight, outlook.it, power.template
    after_a_move = power.cost not in (Cost.FREE, Cost.SWIFT, Cost.FULL_ROUND)
    stride = legs.level.feet(outlook.actions - 1) if after_a_move else 0
    feet = it.reach if power.cost is Cost.ATTACK else power.feet or ANY_RANGE

    def for_foes(other: Profile) -> float:
        return _signed(outlook, other, outlook.weight(other) * fitness(other), 0)

    def for_friends(other: Profile) -> float:
        return healing_worth(outlook, other, other.max_hp) + _A_BOON * might(other)

    if template and template.centred and template.feet > _LARGEST_DRAWN:
        yield Placement(0, Aim(), [])
    elif template:
        wanted = outlook.foes

        def lay(aim: Aim) -> Laid:
            return lay_power(fight, profile(fight, it.id), template, aim)

        yield (shot := over_area(legs, template, wanted, for_foes, lay, feet, stride))
        if template.centred and not (shot or power.hostile):
            yield Placement(0, Aim(), [], area=lay(Aim()).squares)
    elif power.aimed == "self":
        yield Placement(0, Aim(), [it])
    elif power.aimed in ("square", "area"):
        for foe in outlook.foes[:2]:
            yield Placement(0, Aim(point=foe.space.corner), [foe])
    else:
        for foe in outlook.foes[:2]:
            yield at_creatures(legs, [foe], for_foes, feet, 1, None, stride)
            if feet == ANY_RANGE:
                yield at_creatures(legs, [foe], for_foes, max(it.reach, 5), 1, None, stride)
        if not power.hostile and power.cost is not Cost.ATTACK:
            yield at_creatures(legs, [it, *outlook.allies], for_friends, feet, 1, None, stride)


def leap_by(legs: Legs, power: Usable) -> Iterator[Plan]:
    """If it is one that takes its user to a square. One that is free saves any walk at all."""
    outlook = legs.outlook

    def attempt(aim: Aim) -> UsePower:
        assert aim.point
        return UsePower(actor=outlook.id, power=power.name, where=Square(*map(int, aim.point)))

    leaps = power.aimed == "square" and not (power.hostile or power.template)
    if shot := leaps and best_leap(legs, attempt, 0 if power.cost is Cost.FREE else 2):
        yield _planned(outlook, shot.worth, attempt(shot.aim), f"use {power.name}", shot)


def _use(legs: Legs, power: Usable) -> Iterator[Plan]:
    outlook, tried = legs.outlook, list[tuple[Aim, Plan]]()
    if power.cost is not Cost.FREE:
        yield from leap_by(legs, power)
    for shot in filter(None, _shots(legs, power)):
        if (shot.aim, shot.way) in tried:
            continue
        tried.append((shot.aim, shot.way))
        where = Square(int(shot.aim.point[0]), int(shot.aim.point[1])) if shot.aim.point else None
        for choice in likeliest(power.choices):
            use = UsePower(
                actor=outlook.id,
                power=power.name,
                where=where,
                targets=shot.aim.targets,
                choice=choice,
            )
            risk = outlook.risk(outlook.threats if power.provokes else ()) - shot.way.score
            score = net(trial(outlook, shot.way, use), risk)
            yield _planned(
                outlook, score, use, f"use {power.name}" + f" ({choice})" * bool(choice), shot
            )

"""Commands that change nothing."""

from typing import Any

from tracker.commands.naming import take_creature
from tracker.commands.parsing import parse
from tracker.commands.shell import Call, Reply, command
from tracker.commands.words import square
from tracker.engine.fight import Fight
from tracker.engine.wording import first_few
from tracker.errors import Refused
from tracker.model.breakdown import Breakdown
from tracker.model.codec import to_data
from tracker.model.encounter import Clock, Turn
from tracker.model.record import Id
from tracker.model.sheet import ABILITIES
from tracker.projection.players import everything_players_get
from tracker.rules.attacks.bonuses import (
    armor_class,
    attack_bonus,
    damage_bonus,
    flanking_with,
    hit_chance,
    miss_chance,
)
from tracker.rules.attacks.flanking import flankers
from tracker.rules.attacks.make_attack import MakeAttack
from tracker.rules.creature.armor import standing_ac
from tracker.rules.creature.checks import SAVE_NAMES, grapple_bonus, save_bonus
from tracker.rules.creature.left_to_gm import not_applied
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.status import FACTS
from tracker.rules.movement.routes import Going
from tracker.rules.space.ground import on_the_map
from tracker.rules.space.threat import distance, threatened_squares
from tracker.rules.turns.order import order
from tracker.rules.turns.pool import has_immediate, pool_left

_SPELLS_NAMED = 40


def plainly(fields: dict[str, Any]) -> Reply:
    """A reply whose text is its fields, less the empty ones."""

    def worded(value: object) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return ", ".join(map(worded, value)) if isinstance(value, list) else str(value)

    given = {key: value for key, value in fields.items() if value not in (None, [], "")}
    return Reply(fields, "\n".join(f"{k.replace('_', ' ')}: {worded(v)}" for k, v in given.items()))


def _names(fight: Fight, ids: list[Id]) -> list[str]:
    return [fight.creature(id).name for id in ids]


def _numbers(creature: Profile) -> dict[str, Any]:
    return {
        "ac": standing_ac(creature).total,
        "touch": standing_ac(creature, touch=True).total,
        "flat_footed": standing_ac(creature, flat_footed=True).total,
        **{str(save): save_bonus(creature, save).total for save in SAVE_NAMES},
        "speed": max(0, creature.speed_by(flying=False).total),
        "fly": creature.fly_speed and max(0, creature.speed_by(flying=True).total),
        "size": creature.size,
        "alignment": creature.alignment,
        "bab": creature.bab,
        "grapple": grapple_bonus(creature).total,
        **{str(ability): creature.score(ability) for ability in ABILITIES},
        "sr": creature.spell_resistance,
    }


@command("show [NAME]")
def _show(call: Call) -> Reply:
    """The round and the order, or how one creature stands."""
    fight = call.fight
    if not call.words:
        turn = fight.one(Turn).of
        return plainly(
            {
                "round": fight.one(Clock).round,
                "turn": fight.creature(turn).name if turn else None,
                "order": _names(fight, order(fight)),
            }
        )
    who = profile(fight, take_creature(fight, call.words))
    call.done()
    creature = who.creature
    fields = {
        "name": creature.name,
        "at": str(creature.at) if creature.at else None,
        "height": creature.height,
        "hp": creature.hp,
        "max_hp": who.max_hp,
        "nonlethal": creature.nonlethal,
        "temporary": who.temporary_hp,
        **_numbers(who),
        "initiative": creature.initiative,
        "conditions": who.conditions,
        "effects": list(dict.fromkeys(e.name for e in who.effects if e.name not in who.conditions)),
        "holding": list(creature.holding),
        "opportunities": pool_left(who),
        "immediate": has_immediate(who),
        "threatens": list(map(str, sorted(threatened_squares(fight, who)))) if creature.at else [],
        "flanked_by": _names(fight, flankers(fight, who)),
        "gold_spent": creature.gold_spent,
        "not_applied": not_applied(who),
    }
    for facts in FACTS(fight, who.id):
        fields |= facts
    spells = fields["spells_left"]
    few = first_few(spells, _SPELLS_NAMED)
    return Reply(fields, plainly(fields | {"spells_left": few}).text)


def _as_data(breakdown: Breakdown) -> list[dict[str, Any]]:
    return [
        {key: v for key, v in to_data(term).items() if key != "stat"} for term in breakdown.terms
    ]


@command("odds NAME TARGET [WEAPON]")
def _odds(call: Call) -> Reply:
    """The numbers of the attack that NAME would make next, legal or not."""
    fight = call.fight
    deed = parse(fight, MakeAttack, [take_creature(fight, call.words)], call.words)
    assert isinstance(deed, MakeAttack)
    attack = deed.planned(fight)
    parts = {
        "attack": attack_bonus(fight, attack),
        "ac": armor_class(fight, attack),
        "damage": damage_bonus(fight, attack),
    }
    chance = hit_chance(fight, attack, parts["attack"], parts["ac"])
    fields = {
        "weapon": attack.weapon.name,
        **{key: part.total for key, part in parts.items()},
        "flanking": bool(flanking_with(fight, attack)),
        "cover": max((term.value for term in parts["ac"].terms if term.type == "cover"), default=0),
        "miss_chance": miss_chance(fight, attack)[0],
        "chance": round(chance, 4),
        "breakdowns": {key: _as_data(part) for key, part in parts.items()},
    }
    return Reply(fields, "\n".join([f"{chance:.0%} to hit", *map(str, parts.values())]))


@command("distance NAME OTHER")
def _distance(call: Call) -> Reply:
    """Feet between the nearest squares."""
    one, other = (profile(call.fight, take_creature(call.fight, call.words)) for _ in range(2))
    call.done()
    return plainly({"feet": distance(one, other)})


@command("path NAME SQUARE…")
def _path(call: Call) -> Reply:
    """The length of a move and whom it would provoke."""
    fight = call.fight
    creature = profile(fight, take_creature(fight, call.words))
    waypoints = [square(word.text) for word in call.words]
    if not waypoints:
        raise Refused("Name the square to go to.")
    on_the_map(fight, creature, waypoints)
    going = Going(fight, creature)
    route = call.game.work_out("Path", lambda _: going.through(waypoints))
    if route is None:
        raise Refused(f"{creature} has no way to {waypoints[-1]}.")
    return plainly(
        {
            "feet": route.feet,
            "provokes": _names(fight, list(going.provocations(route.squares))),
            "squares": [str(each) for each in route.squares],
        }
    )


@command("players")
def _players(call: Call) -> Reply:
    """Everything that the player window is given."""
    call.done()
    view, items = everything_players_get(call.fight, call.game.copy.log)
    lines = [view.round, view.turn, *(f"{row.name} {row.hp} {row.status}" for row in view.rows)]
    offers = (f"{each.who}: {each.title} · {each.effect} · {each.cost}" for each in view.offers)
    lines += [view.headline, view.detail, *offers]
    text = "\n".join(line.strip() for line in lines if line)
    return Reply({"view": {**to_data(view), "map": to_data(items)}}, text)

"""The `stakes` query."""

from typing import Any

from tracker.commands.queries import plainly
from tracker.commands.shell import Call, Reply, command
from tracker.engine.fight import Fight
from tracker.house.stakes.alliances import ties
from tracker.house.stakes.duel import current_duel, prompt, step
from tracker.house.stakes.endgame import outcome, standing, task
from tracker.house.stakes.factions import faction, sides
from tracker.house.stakes.finding import chokepoint
from tracker.house.stakes.knowledge import described, knows, prizes
from tracker.house.stakes.progressions import trigger_text
from tracker.model.duel import Duelist
from tracker.model.stakes import Endgame, FactionMove, Method, Person


def _factions(fight: Fight) -> dict[str, Any]:
    edges = [(" and ".join(sorted(pair)), data) for *pair, data in ties(fight)]
    factions = [faction(fight, side) for side in sides(fight)]
    return {
        "factions": [each.side for each in factions],
        "wants": [f"{each.side}: {each.wants}" for each in factions if each.wants],
        "fronts": [f"{each.side} behind {each.front}" for each in factions if each.front],
        "alerted": [each.side for each in factions if each.alerted_to],
        "alliances": [pair for pair, data in edges if data["allied"]],
        "shared": [f"{pair}: {aim}" for pair, data in edges for aim in data["shared"]],
        "disputed": [f"{pair}: {aim}" for pair, data in edges for aim in data["disputed"]],
        "moves": [
            f"{move.side}: {move.text} ({trigger_text(move)})"
            for move in fight.all(FactionMove)
            if not move.fired
        ],
    }


def _prize(fight: Fight) -> dict[str, Any]:
    """`where`, who knows and the custody are the first prize's."""
    every = prizes(fight)
    if not every:
        return {"prize": None}
    prize = every[0]
    endgames = fight.all(Endgame)
    return {
        "prize": prize.name,
        "prizes": [f"{each.name}: {described(fight, each.where)}" for each in every],
        "cloaked": [each.name for each in every if each.cloaked],
        "where": described(fight, prize.where),
        "known_to": [side for side in prize.beliefs if knows(prize, side)],
        "misled": [side for side in prize.beliefs if not knows(prize, side)],
        "custody": [link.text for link in prize.custody],
        "methods": [f"{each.name} ({each.kind})" for each in fight.all(Method)],
        "warning": " ".join(filter(None, (chokepoint(fight, each.id) for each in every))),
        "endgames": [
            ": ".join(filter(None, [each.side, task(fight, each), standing(fight, each)[1]]))
            for each in endgames
            if not each.reached
        ],
        "reached": [outcome(fight, each) for each in endgames if each.reached],
    }


def _duel(fight: Fight) -> dict[str, Any]:
    duel = current_duel(fight)
    inspired = [
        f"{each.name} {each.inspiration}" for each in fight.all(Duelist) if each.inspiration
    ]
    return {
        "duel": prompt(duel, duel.names) if duel else None,
        "step": step(duel) if duel else None,
        "attacker": duel.names[duel.attacker] if duel and not duel.showdown else None,
        "inspiration": inspired,
    }


@command("stakes")
def _stakes(call: Call) -> Reply:
    """The factions, the prize, the endgames, the people and the duel, as the GM knows them."""
    call.done()
    fight = call.fight
    people = [f"{each.name} ({each.attitude})" for each in fight.all(Person)]
    return plainly({**_factions(fight), **_prize(fight), "people": people, **_duel(fight)})

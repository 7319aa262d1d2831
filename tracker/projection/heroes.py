"""A card for each member of the party."""

from tracker.display.scene import Token, Tone
from tracker.display.view import Chip, HeroCard, OrderRow
from tracker.engine.fight import Fight
from tracker.engine.wording import capital
from tracker.projection.flanks import flank_words
from tracker.rules.creature.conditions import CONDITIONS
from tracker.rules.creature.profile import Profile
from tracker.rules.creature.relation import RELATIONS
from tracker.rules.creature.status import is_lasting, status

_WELCOME = ("invisible", "incorporeal", "stable")


def hero_card(fight: Fight, it: Profile, token: Token, row: OrderRow) -> HeroCard:
    nonlethal = it.creature.nonlethal
    hurt = [Chip(f"{nonlethal} nonlethal", "danger")] if nonlethal and not it.dead else []
    return HeroCard(
        name=row.name,
        face=token.face,
        hp=row.hp.removesuffix(" hp"),
        health=token.health or 0.0,
        opportunities=token.pips,
        spent=token.spent,
        conditions=(*hurt, *status_chips(fight, it)),
        current=token.current,
    )


def status_chips(fight: Fight, it: Profile) -> list[Chip]:
    """All that players are told of a creature's state, with what ails it first."""
    told = dict.fromkeys(each.public for each in status(fight, it) if each.public)
    chips = [Chip(capital(words), _tone(it, words), is_lasting(words)) for words in told]
    for words in flank_words(fight, it, players=True):
        chips.append(
            Chip(capital(words), "danger" if words.lower().startswith("flanked") else "gold")
        )
    return sorted(chips, key=lambda chip: chip.tone != "danger")


def _tone(it: Profile, words: str) -> Tone:
    if words.startswith(_WELCOME):
        return "good"
    if words.startswith(tuple(CONDITIONS)):
        return "danger"
    wordings = (each for kind in RELATIONS.values() for each in (kind.outgoing, kind.incoming))
    if words.startswith(tuple(filter(None, (each.partition("{")[0] for each in wordings)))):
        return "teal"
    named = (each for each in it.effects if each.name in words and not (each.secret or each.veiled))
    worth = sum(modifier.value for effect in named for modifier in effect.modifiers)
    return "good" if worth > 0 else "danger" if worth < 0 else "magic"

"""The flanks that a screen may show, and the words for them."""

from tracker.engine.fight import Fight
from tracker.engine.hook import joined
from tracker.engine.table import until_changed
from tracker.engine.wording import listed
from tracker.model.creature import Creature
from tracker.model.record import Id, in_order_made
from tracker.rules.attacks.flanking import flanking_pairs, has_foes_opposite
from tracker.rules.creature.profile import Profile, profile
from tracker.rules.creature.sides import hostile
from tracker.rules.space.ground import longest_reach, near


def is_surrounded(fight: Fight, id: Id) -> bool:
    creature = fight.get(Creature, id)
    return bool(creature and creature.at and has_foes_opposite(fight, profile(fight, id)))


def flanks_that_matter(fight: Fight, it: Profile) -> list[tuple[Id, Id]]:
    """None is marked on a creature that is down."""
    return [] if it.is_("unconscious") else flanking_pairs(fight, it)


@until_changed
def shown_flanks(fight: Fight, id: Id, *, players: bool) -> list[tuple[Id, Id]]:
    """The pairs that flank a creature. Players get those of which they see all three."""
    target = fight.get(Creature, id)
    if not target or (players and not fight.in_sight(target)):
        return []
    pairs = flanks_that_matter(fight, profile(fight, id))
    if not players:
        return pairs
    return [pair for pair in pairs if all(fight.in_sight(fight.creature(each)) for each in pair)]


@until_changed
def flank_words(fight: Fight, creature: Profile, *, players: bool) -> list[str]:
    """`Flanked`, `Flanks Ogre`, both or neither."""
    if not creature.creature.at:
        return []
    victims = [
        target.creature
        for target in near(fight, creature.space, longest_reach(creature))
        if hostile(fight, creature.creature, target.creature)
        and creature.id in joined(shown_flanks(fight, target.id, players=players))
    ]
    victims.sort(key=lambda each: in_order_made(each.id))
    names = [fight.public_name(each) if players else each.name for each in victims]
    flanked = ["Flanked"] if shown_flanks(fight, creature.id, players=players) else []
    return [*flanked, f"Flanks {listed(names)}"] if names else flanked

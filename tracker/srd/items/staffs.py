"""The staffs, with what each spell costs in charges."""

from collections.abc import Iterator

from tracker.engine.fight import Fight
from tracker.rules.attacks.attack import of_attacker
from tracker.rules.attacks.does import Does, begin
from tracker.rules.attacks.resolve import MULTIPLES
from tracker.rules.casting.usables import Usable, Use, usable
from tracker.rules.casting.zone_absence import take_off_the_map
from tracker.rules.creature.checks import percentile
from tracker.rules.creature.items import read_entry
from tracker.rules.creature.profile import Profile
from tracker.rules.creature.supplies import consume
from tracker.rules.creature.weapon_changes import item_name
from tracker.rules.features import Has
from tracker.rules.harm.damage import Remains, kill
from tracker.rules.space.threat import distance
from tracker.rules.turns.economy import Cost
from tracker.rules.vocabulary.lasting import Lasting
from tracker.rules.vocabulary.saving import Save
from tracker.rules.vocabulary.steps import Cases, Step
from tracker.rules.vocabulary.who import Test
from tracker.rules.vocabulary.wounds import Harm
from tracker.srd.items.kit import all_round, charged, over, releasing, serves_as
from tracker.srd.items.spell_holders import staff
from tracker.srd.items.worn import giving

staff(
    "abjuration",
    13,
    "shield, resist energy, dispel magic, lesser globe of invulnerability: 2, dismissal: 2, "
    "repulsion: 3",
)
staff("charming", 8, "charm person, charm monster: 2")
staff(
    "conjuration",
    13,
    "unseen servant, summon swarm, stinking cloud, minor creation: 2, cloudkill: 2, "
    "summon monster vi: 3",
)
staff("defense", 15, "shield, shield of faith, shield other, shield of law: 3")
staff(
    "divination",
    13,
    "detect secret doors, locate object, tongues, locate creature: 2, prying eyes: 2, "
    "true seeing: 3",
)
staff("earth and stone", 11, "passwall, move earth")
staff(
    "enchantment",
    13,
    "sleep, hideous laughter, suggestion, crushing despair: 2, mind fog: 2, mass suggestion: 3",
)
staff(
    "evocation",
    13,
    "magic missile, shatter, fireball, ice storm: 2, wall of force: 2, chain lightning: 3",
)
staff("fire", 8, "burning hands, fireball, wall of fire: 2")
staff("frost", 10, "ice storm, wall of ice, cone of cold: 2")
staff(
    "healing",
    8,
    "lesser restoration, cure serious wounds, remove blindness/deafness: 2, remove disease: 3",
)
staff(
    "illusion",
    13,
    "disguise self, mirror image, major image, rainbow pattern: 2, persistent image: 2, mislead: 3",
)
staff("illumination", 15, "dancing lights, flare, daylight: 2, sunburst: 3")
staff("life", 11, "heal, raise dead: 5")
staff(
    "necromancy",
    13,
    "cause fear, ghoul touch, halt undead, enervation: 2, waves of fatigue: 2, circle of death: 3",
)
staff(
    "passage",
    17,
    "dimension door, passwall, phase door: 2, greater teleport: 2, astral projection: 2",
)
POWER = staff(
    "power",
    15,
    "magic missile, ray of enfeeblement at 5, continual flame, levitate, lightning bolt at 5, "
    "fireball at 5, cone of cold: 2, hold monster: 2, globe of invulnerability: 2",
    modifiers=giving("+2 luck AC and saves"),
)
staff(
    "size alteration",
    8,
    "enlarge person, reduce person, shrink item, mass enlarge person, mass reduce person",
)
staff("swarming insects", 9, "summon swarm, insect plague: 3")
staff(
    "transmutation",
    13,
    "expeditious retreat, alter self, blink, polymorph: 2, baleful polymorph: 2, disintegrate: 3",
)
WOODLANDS = staff(
    "the woodlands",
    13,
    "charm animal, speak with animals, barkskin: 2, wall of thorns: 3, "
    "summon nature's ally vi: 3, animate plants: 4",
    also=("staff of woodlands",),
)
serves_as(WOODLANDS, "+2 quarterstaff (woodlands)")
serves_as(POWER, _STAFF := "+2 quarterstaff (power)")
SMITES = Lasting("staff’s smite")
SMITES.on(MULTIPLES, of_attacker)(
    lambda has, fight, attack: 1 + (item_name(attack.weapon.name) == _STAFF)
)


@usable(POWER)
def _its_other_powers(has: Has, it: Profile) -> Iterator[Usable]:
    charges = read_entry(has.printed).charges_left

    def blast(times: int) -> Step:
        return Save(Harm(str(times * charges)))

    def within(feet: int) -> Test:
        return lambda _, other: distance(it, other) <= feet

    def break_it(fight: Fight, use: Use) -> None:
        consume(fight, it.id, has.printed)
        steps = Cases((within(10), blast(8)), (within(20), blast(6)), otherwise=blast(4))
        does = Does(steps, save="Reflex half", dc=17)
        does.step.apply(begin(fight, does.origin(it, use.power.name, None)), list(use.targets))
        if percentile(fight, it.id, "chance of escape") <= 50:
            take_off_the_map(fight, it.id, "on another plane")
        else:
            kill(fight, it.id, Remains.NONE)

    dome = releasing("resilient sphere", 15, save="none", resistance="no", duration="15 rounds (D)")
    yield charged(has, it, Usable(dome, name="dome of force"), 2)
    yield charged(
        has, it, Usable(Does(SMITES, lasts="1 round"), name="smite with the staff", cost=Cost.FREE)
    )
    yield over(break_it, all_round(30), name="retributive strike", stock=min(1, charges))

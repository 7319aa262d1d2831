"""The staffs, with what each spell costs in charges."""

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
    "passage",
    17,
    "dimension door, passwall, phase door: 2, greater teleport: 2, astral projection: 2",
)
staff(
    "power",
    15,
    "magic missile, ray of enfeeblement at 5, continual flame, levitate, lightning bolt at 5, "
    "fireball at 5, cone of cold: 2, hold monster: 2, wall of force: 2, "
    "globe of invulnerability: 2",
    modifiers=giving("+2 luck AC and saves"),
    left="Smiting with it, breaking it, and keeping its wall to a dome round the wielder.",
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
staff(
    "the woodlands",
    13,
    "charm animal, speak with animals, barkskin: 2, wall of thorns: 3, "
    "summon nature's ally vi: 3, animate plants: 4",
    also=("staff of woodlands",),
)

"""What is carried and does nothing by itself in a fight."""

import re
from collections.abc import Iterator

from tracker.patterns import regex
from tracker.rules.creature.items import Item
from tracker.rules.creature.left_to_gm import LEFT_TO_GM
from tracker.rules.creature.profile import Profile
from tracker.rules.creature.weapon_kinds import kind_named, spelled_out
from tracker.rules.creature.worn_armor import read_piece

_GOODS = [
    "backpack",
    "barrel",
    "basket",
    "bedroll",
    "bell",
    "blanket",
    "winter blanket",
    "block and tackle",
    "bottle",
    "bucket",
    "candle",
    "canvas",
    "map case",
    "scroll case",
    "chalk",
    "chest",
    "crowbar",
    "firewood",
    "fishhook",
    "flask",
    "flint and steel",
    "grappling hook",
    "ink",
    "inkpen",
    "jug",
    "ladder",
    "lamp",
    "lantern",
    "bullseye lantern",
    "hooded lantern",
    "lock",
    "manacles",
    "masterwork manacles",
    "mirror",
    "steel mirror",
    "mug",
    "paper",
    "parchment",
    "piton",
    "pole",
    "pot",
    "pouch",
    "belt pouch",
    "quiver",
    "rations",
    "trail rations",
    "rope",
    "hempen rope",
    "silk rope",
    "sack",
    "sealing wax",
    "signal whistle",
    "signet ring",
    "soap",
    "spade",
    "shovel",
    "spyglass",
    "tent",
    "torch",
    "sunrod",
    "everburning torch",
    "tindertwig",
    "vial",
    "waterskin",
    "whetstone",
    "artisan's tools",
    "thieves' tools",
    "masterwork thieves' tools",
    "climber's kit",
    "disguise kit",
    "healer's kit",
    "holly and mistletoe",
    "holy symbol",
    "wooden holy symbol",
    "silver holy symbol",
    "unholy symbol",
    "hourglass",
    "magnifying glass",
    "musical instrument",
    "spell component pouch",
    "spellbook",
    "saddle",
    "saddlebags",
    "bit and bridle",
]
_CONVENIENCES = [
    "bag of holding",
    "handy haversack",
    "efficient quiver",
    "portable hole",
    "blessed book",
    "folding boat",
    "bottle of air",
    "candle of truth",
    "chime of opening",
    "crystal ball",
    "dust of illusion",
    "dust of tracelessness",
    "elixir of truth",
    "glove of storing",
    "golem manual",
    "hand of the mage",
    "hat of disguise",
    "helm of comprehend languages and read magic",
    "lyre of building",
    "marvelous pigments",
    "medallion of thoughts",
    "phylactery of faithfulness",
    "pipes of sounding",
    "ring of mind shielding",
    "ring of sustenance",
    "rod of metal and mineral detection",
    "rope of climbing",
    "stone of alarm",
    "sustaining spoon",
    "unguent of timelessness",
    "amulet of proof against detection and location",
]
_WEALTH = regex(r"[\d,]* ?(?:[csgp]p|gold|gem|coin)|.* (?:worth .*|outfit)")


def _is_arms(name: str) -> bool:
    """`staff of frost` and `cloak of hide` are neither."""
    plain = " of " not in name or name.startswith("+")
    piece = read_piece(name)
    if piece and (piece.properties or piece.plus or plain) and "bracers" not in name:
        return plain or bool(piece.properties)
    weapon = kind_named(name)
    held = weapon.name and weapon.weapon.grip != "natural"
    return spelled_out(name) != name or bool(held and plain and not is_shot(name))


def is_shot(name: str) -> bool:
    """Whether an entry's name is that of ammunition, or of what is thrown by the handful."""
    return bool(re.search(r"\b(?:arrow|bolt|bullet|shuriken|dart|javelin)$", name))


Item(
    "ordinary gear",
    "Goods and money.",
    standing="no bearing",
    mundane=True,
    also=tuple(_GOODS),
    matches=_WEALTH.fullmatch,
    offered=tuple(_GOODS),
)
Item(
    "convenient magic",
    "Magic for the road, the camp and the town.",
    standing="no bearing",
    also=tuple(_CONVENIENCES),
    matches=re.compile("(?:manual|tome) of ").match,
    offered=tuple(_CONVENIENCES),
)
ARMS = Item(
    "carried arms",
    "A weapon or armor. It is used from the attack lines or from what is worn.",
    standing="included",
    mundane=True,
    matches=_is_arms,
    offered=(),
)


@LEFT_TO_GM.add
def _not_in_use(it: Profile) -> Iterator[str]:
    """Armor or a magic weapon among its items is easily taken to be counted."""
    for has in (each for each in it.features if each.feature is ARMS):
        if read_piece(has.printed):
            yield f"{has.printed}: It is carried. To wear it, enter it as armor."
        elif has.amount and all(each.name != has.printed for each in it.weapons):
            yield f"{has.printed}: It is carried. To fight with it, enter it as an attack."

"""Items that are known by name, and whose use is the GM's to play."""

from tracker.rules.creature.items import Item

_NAMES = (
    "amulet of the planes|apparatus of the crab|boots of the winterlands|"
    "bowl of commanding water elementals|bracelet of friends|"
    "brazier of commanding fire elementals|caltrops|candle of invocation|"
    "censer of controlling air elementals|chaos diamond|chime of interruption|"
    "cloak of the manta ray|cube of force|cube of frost resistance|cubic gate|darkskull|"
    "decanter of endless water|deck of illusions|dimensional shackles|dust of appearance|"
    "dust of dryness|efreeti bottle|elixir of love|eversmoking bottle|eyes of petrification|"
    "feather token|figurine of wondrous power|glove of storing|gloves of arrow snaring|"
    "golembane scarab|harp of charming|helm of brilliance|helm of underwater action|horn of fog|"
    "horn of goodness|horn of evil|horn of the tritons|horn of valhalla|horseshoes of a zephyr|"
    "immovable rod|incense of meditation|instant fortress|iron flask|mattock of the titans|"
    "maul of the titans|mirror of life trapping|mirror of mental prowess|mirror of opposition|"
    "necklace of adaptation|orb of storms|pearl of the sirines|pipes of pain|"
    "pipes of the sewers|ring gates|ring of djinni calling|ring of elemental command|"
    "ring of regeneration|ring of shooting stars|ring of three wishes|ring of x-ray vision|"
    "robe of bones|robe of scintillating colors|robe of useful items|rod of cancellation|"
    "rod of enemy detection|rod of flame extinguishing|rod of lordly might|rod of negation|"
    "rod of rulership|rod of security|rod of the python|rod of the viper|"
    "rod of thunder and lightning|rod of wonder|salve of slipperiness|shrouds of disintegration|"
    "sovereign glue|stone horse|stone of controlling earth elementals|stone salve|"
    "universal solvent|well of many worlds"
).split("|")

Item(
    "other items",
    "It is carried, and the GM plays what it does.",
    standing="left",
    also=tuple(_NAMES),
    offered=tuple(_NAMES),
)

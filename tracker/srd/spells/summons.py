"""Spells that summon creatures."""

from tracker.rules.casting.summoning import Summon
from tracker.rules.creature.naming import folded
from tracker.rules.creature.profile import Profile
from tracker.rules.vocabulary.entries import Entry
from tracker.rules.vocabulary.impact import Impact
from tracker.rules.vocabulary.lasting import Gives
from tracker.rules.vocabulary.steps import Cases
from tracker.rules.vocabulary.who import Test

_CELESTIAL = """dog, owl, giant fire beetle, porpoise, badger, monkey, giant bee, riding dog, eagle,
    giant bombardier beetle, black bear, bison, dire badger, hippogriff, giant owl, giant eagle,
    lion, brown bear, giant stag beetle, sea cat, griffon"""
_FIENDISH = """dire rat, raven, centipede, scorpion, hawk, spider, octopus, viper, snake, squid,
    wolf, shark, ape, dire weasel, boar, dire bat, crocodile, wolverine, dire wolf, giant wasp,
    giant praying mantis, deinonychus, dire ape, dire boar, dire wolverine, tiger"""


def _one_of(names: str) -> Test:
    """The last words of the creature's name are listed, and it is still a plain animal or beast."""
    listed = {name.strip() for name in names.split(",")}

    def test(impact: Impact, it: Profile) -> bool:
        words = folded(impact.aim.summon.name).split() if impact.aim.summon else []
        named = any(" ".join(words[start:]) in listed for start in range(len(words)))
        return named and not it.spell_resistance

    return test


def _template(name: str, *energies: str) -> Gives:
    def terms(impact: Impact, it: Profile) -> str:
        dice = it.hit_dice
        resistances = [f"resist {energy} {10 if dice >= 8 else 5}" for energy in energies]
        reduction = [f"DR {10 if dice >= 12 else 5}/magic"] if dice >= 4 else []
        return ", ".join([*resistances, *reduction, f"SR {min(dice + 5, 25)}"])

    return Gives(terms, name=name, grants=("darkvision 60 ft",), dispellable=False)


_PLANAR = Cases(
    (_one_of(_CELESTIAL), _template("celestial", "acid", "cold", "electricity")),
    (_one_of(_FIENDISH), _template("fiendish", "cold", "fire")),
)
_LISTS = "Check that it is on the spell’s list. From one list lower come 1d3, and 1d4+1 from below."

for _rank in ("I", "II", "III", "IV", "V"):
    Entry(
        f"summon monster {_rank}",
        Summon(_PLANAR),
        left=f"{_LISTS} A celestial or fiendish one smites once, for its Hit Dice in damage.",
    )
for _rank in ("I", "II", "III"):
    Entry(f"summon nature's ally {_rank}", Summon(), left=_LISTS)

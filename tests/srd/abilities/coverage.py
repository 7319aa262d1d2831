"""How much of the shipped bestiary the tracker plays: `python -m tests.srd.abilities.coverage`.

With an ability's name, it lists each way in which that is printed, and who has it.
"""

import sys
from collections import defaultdict

from tracker.game import bestiary  # noqa: F401  It lets rules find creatures by name.
from tracker.game.catalog import load_rules
from tracker.importers.bestiary import shipped
from tracker.rules.casting.stored_spells import read_listed
from tracker.rules.creature.left_to_gm import not_applied
from tracker.rules.creature.profile import at_rest
from tracker.rules.features import read_feature
from tracker.rules.vocabulary.entries import entry_named

VARIANTS = ("Pyrohydra", "Cryohydra", "-Headed Chimera")


def counted():
    """Without the varieties that the SRD gives no block of their own."""
    return [sheet for sheet in shipped().values() if not sheet.name.endswith(VARIANTS)]


def left_by_ability():
    """The names of the creatures that leave each ability to the GM."""
    left = defaultdict(list)
    for sheet in counted():
        for key in {read_feature(text).key for text in not_applied(at_rest(sheet))}:
            left[key].append(sheet.name)
    return left


def left_by_spell():
    """The same for their spells and spell-like abilities."""
    left = defaultdict(list)
    for sheet in counted():
        names = (*(each.name for each in sheet.spell_like), *sheet.known, *sheet.prepared)
        for key in {read_listed(name).key for name in names}:
            if not (entry := entry_named(key)) or entry.left:
                left[f"{key} (spell)"].append(sheet.name)
    return left


def print_missing():
    left = left_by_ability() | left_by_spell()
    unfinished = {name for names in left.values() for name in names}
    print(f"{len(counted()) - len(unfinished)} of {len(counted())} leave nothing to the GM.")
    for key, names in sorted(left.items(), key=lambda pair: (-len(pair[1]), pair[0])):
        print(f"{len(names):4} {key}: {', '.join(names[:3])}")


def print_spellings(name):
    for sheet in shipped().values():
        for text in (*sheet.qualities, *sheet.feats):
            if name in read_feature(text).key:
                print(f"{sheet.name}: {text}")


if __name__ == "__main__":
    load_rules()
    print_spellings(" ".join(sys.argv[1:]).lower()) if sys.argv[1:] else print_missing()

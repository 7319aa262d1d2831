"""Each power of each item is used once, so that none can fault or leak the item's name."""

import pytest

from tests.support.battle import Battle
from tracker.errors import Refused
from tracker.game.catalog import load_rules
from tracker.game.faults import Fault
from tracker.rules.casting.usables import powers_of
from tracker.rules.creature.items import Item
from tracker.rules.creature.profile import profile
from tracker.rules.creature.weapon_kinds import Property
from tracker.rules.creature.worn_armor import ArmorProperty
from tracker.rules.features import FEATURES

AIMS = {"self": "", "creature": "Tor", "creatures": "Tor", "square": "G6", "area": "E5"}


def things():
    load_rules()
    for each in dict.fromkeys(FEATURES.values()):
        if isinstance(each, Item) and each.standing == "applied":
            yield from (f'items="{name}"' for name in each.offered or [each.name])
        elif isinstance(each, Property | ArmorProperty) and each.stands_for:
            yield f'{"melee" if isinstance(each, Property) else "wears"}="{each.name}"'


def set_up(folder, thing):
    battle = Battle(folder)
    battle(f"""
        add Gar at=F5 init=20 hp=90 class="paladin 9" alignment=NE {thing}
        add Tor at=E5 init=10 $victim items="cloak of resistance +1"
        react all never
        start alert
    """)
    return battle


def use(battle, line):
    """Returns what players read of it. A refusal is an answer too, but a fault is none."""
    told = []
    battle.game.listeners.append(lambda update: told.extend(e.public or "" for e in update.log))
    try:
        battle.shell.run(line)
    except Fault:
        raise
    except Refused:
        return ""
    battle("next\nnext\nnext")
    return " ".join(told).lower()


@pytest.mark.parametrize("thing", list(things()))
def test_a_foe_uses_every_power_and_players_never_read_the_item(tmp_path, thing):
    first = set_up(tmp_path, thing)
    gar = profile(first.fight, first.id("Gar"))
    for power in (each for each in powers_of(gar) if each.from_gear):
        aim = "" if power.template and power.template.centred else AIMS[power.aimed]
        for choice in power.choices or [""]:
            line = f'force Gar use "{power.name}" {aim}' + f' choice="{choice}"' * bool(choice)
            assert power.has.title.lower() not in use(set_up(tmp_path, thing), line)


@pytest.mark.parametrize("luck", [5, 10, 15, 20, 30, 36, 49, 53, 58, 69, 84, 95])
def test_the_rod_of_wonder_plays_its_table(tmp_path, luck):
    battle = set_up(tmp_path, 'items="rod of wonder"')
    battle(f'dice {luck}\nGar use rod Tor => log~"On {luck}, the rod"')

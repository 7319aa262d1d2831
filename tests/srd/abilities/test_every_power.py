"""Every power of every shipped monster can be used, and those made of steps have a forecast."""

import pytest

from tests.support.battle import Battle
from tracker.game.catalog import load_rules
from tracker.importers.bestiary import shipped
from tracker.rules.attacks.does import Does
from tracker.rules.casting.usables import powers_of
from tracker.rules.creature.profile import at_rest, profile
from tracker.rules.vocabulary.impact import Impact

AIMS = {"self": "", "creature": "Tor", "creatures": "Tor", "square": "M9", "area": "M5"}


def one_holder_of_each_power():
    load_rules()
    found = {}
    for sheet in shipped().values():
        for power in powers_of(at_rest(sheet)):
            found.setdefault((power.name, power.aimed, power.choices[:1]), (sheet.name, power.name))
    return sorted(set(found.values()))


def test_no_power_runs_into_a_fault(tmp_path):
    faults = []
    for monster, name in one_holder_of_each_power():
        play = Battle(tmp_path)
        play(f'add "{monster}" name=It at=E5 init=20\nadd Tor at=M5 init=1 $victim will=40 fort=40')
        play("react all never\nstart alert")
        fight = play.game.fight
        it, tor = profile(fight, play.id("It")), profile(fight, play.id("Tor"))
        # A pixie is invisible once it is on the map, so has the power that undoes that.
        powers = {each.has.title.lower(): each for each in powers_of(it) if each.has}
        power = (powers | {each.name: each for each in powers_of(it)})[name]
        name = power.name
        choice = power.choices[0] if power.choices else ""
        if isinstance(power.perform, Does):
            origin = power.perform.origin(it, name, power.printed_dc, choice)
            assert power.perform.step.forecast(Impact(fight, origin, average=True), tor).harm <= 1
        chosen = f'choice="{choice}"' * bool(choice)
        try:
            play(f'force It use "{name}" {AIMS[power.aimed]} {chosen}\n' + "next\n" * 4)
        except (AssertionError, pytest.fail.Exception) as error:
            faults += [f"{monster}: {error}"] * ("fault" in str(error))
    assert faults == []

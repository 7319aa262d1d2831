import pytest

from tracker.engine.hook import Handler, Phase
from tracker.grid.squares import Square
from tracker.rules.movement.routes import FOOTING, Footing


@pytest.fixture
def footing(monkeypatch):
    def lay(**squares):
        handler = Handler(Phase.USUAL, lambda fight, mover: [Footing(**squares)])
        monkeypatch.setattr(FOOTING, "handlers", [handler])

    return lay


def test_slow_footing_costs_double_and_stops_a_run(play, footing):
    footing(slowed={Square(2, y) for y in range(30)})
    play("""
        add Tor at=A5 init=20 $fighter
        start alert
        Tor run K5 => refused
        Tor move E5 => "log~25 ft"
    """)


def test_barred_squares_are_gone_round(play, footing):
    footing(barred={Square(2, y) for y in range(3)})
    play("add Tor at=B1 $fighter\npath Tor D1 => feet=35")

import pytest


@pytest.fixture
def told(play):
    """Runs a script, and gives what the players' log gained by it."""

    def run(script):
        before = len(play.game.copy.log(None))
        play(script)
        return " ".join(entry.public for entry in play.game.copy.log(None)[before:] if entry.public)

    return run

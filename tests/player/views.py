"""A view for the player window, with something in each of its usual panels."""

from tests.canvas.scenes import ROWS
from tracker.display.view import Chip, HeroCard, Note, PlayerView, Result, TurnCard

VIEW = PlayerView(
    "Round 3",
    "Mira, then Priest",
    ROWS,
    (HeroCard("Mira", hp="6/25", conditions=(Chip("Shaken 2", "danger"),)),),
    (Note("Priest has the Key"),),
    result=Result("Ogre hits Mira for 9.", "Mira is shaken."),
    turn_card=TurnCard("Mira’s turn", chips=(Chip("Standard"),)),
    focus=((10, 6),),
)

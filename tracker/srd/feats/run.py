"""Run."""

from tracker.model.breakdown import Modifier
from tracker.rules.features import Feature
from tracker.rules.movement.running import RUN_MULTIPLE, RUNS_ON_GUARD

RUN = Feature(
    "Run",
    "Runs at five times its speed, or four in heavy armor, and keeps its Dexterity bonus to AC.",
    kind="feat",
    flags=(RUNS_ON_GUARD,),
    modifiers=lambda has: [Modifier(1, stat=RUN_MULTIPLE)],
)

"""One file for each house maneuver."""

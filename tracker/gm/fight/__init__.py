"""Running the fight: the order, the strip, the creature panel and the command bar."""

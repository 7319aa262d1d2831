"""The order, the passing of turns, and what a turn can pay for."""

"""Uses of skills that are actions in a fight."""

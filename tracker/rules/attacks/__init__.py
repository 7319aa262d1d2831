"""An attack from its declaration to its damage, with flanks and opportunities."""

"""Who stands where, and what walls, fog and distance allow."""

"""Bull rush, disarm, feint, grapple, overrun, sunder and trip."""

"""Grapple: the holds themselves, starting one, and what can be done in one."""

"""The table of diseases."""

from tracker.rules.vocabulary.afflictions import DISEASES, MAGICAL, Disease
from tracker.rules.vocabulary.wounds import CURSE, INCURABLE

Disease("blinding sickness", 16, "1d3 days", {"str": "1d4"}, blinds=True)
Disease("cackle fever", 16, "1 day", {"wis": "1d6"})
Disease("demon fever", 18, "1 day", {"con": "1d6"}, drains=True, flags=(MAGICAL,))
Disease("devil chills", 14, "1d4 days", {"str": "1d4"}, recovery=3, flags=(MAGICAL,))
Disease("filth fever", 12, "1d3 days", {"dex": "1d3", "con": "1d3"})
Disease("mindfire", 12, "1 day", {"int": "1d4"})
Disease("mummy rot", 20, "1 day", {"con": "1d6"}, recovery=0, flags=(MAGICAL, CURSE, INCURABLE))
Disease("red ache", 15, "1d3 days", {"str": "1d6"})
Disease("shakes", 13, "1 day", {"dex": "1d8"})
Disease("slimy doom", 14, "1 day", {"con": "1d4"}, drains=True)

CONTAGIOUS = [each for each in DISEASES.values() if MAGICAL not in each.flags]
"""Those that are not supernatural, which a spell can give."""

"""What a fight is about: factions, the prize, people and duels."""

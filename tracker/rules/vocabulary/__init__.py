"""The words in which spells, abilities, items and traps say what they do."""

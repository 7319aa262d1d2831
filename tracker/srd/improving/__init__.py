"""Makes a greater or stranger creature of an ordinary one: Hit Dice and templates."""

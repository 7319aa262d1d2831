"""Magic items, and the properties of weapons and armor."""

"""Routes, and moving along them."""

"""Class features."""

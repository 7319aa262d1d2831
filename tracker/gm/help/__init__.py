"""The reference and the shortcuts."""

"""Racial traits."""

"""Suggested turns, and fights rehearsed by them. Nothing imports it until it is needed."""

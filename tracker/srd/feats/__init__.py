"""Feats."""

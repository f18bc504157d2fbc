"""Whole games by exported code, in each language."""

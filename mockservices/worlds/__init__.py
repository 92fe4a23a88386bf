"""A running world and its controls."""

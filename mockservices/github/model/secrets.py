"""Secrets, variables and environments."""

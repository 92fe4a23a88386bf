"""Repositories and their settings."""

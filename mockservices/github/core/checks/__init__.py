"""Commit statuses and check runs."""

"""Accounts, organisations, teams and collaborators."""

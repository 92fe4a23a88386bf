"""Workflow files: reading and checking them, their expressions, filters and matrices. Nothing here knows a world."""

"""Feeds and notifications."""

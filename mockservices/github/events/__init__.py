"""The names of actions on GitHub, each with what it means."""

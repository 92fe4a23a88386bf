"""GitHub over git's HTTP protocol."""

"""GitHub over REST: `routes` translate requests for the core, and `github.json` turns its rows into JSON."""

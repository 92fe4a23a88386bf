"""Reviews, inline comments and requests for review."""

"""Pull requests: opening, updating and merging."""

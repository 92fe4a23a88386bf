"""Git's objects, history, diffs and merges, on disk."""

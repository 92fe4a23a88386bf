"""Files, commits, refs and branch protection."""

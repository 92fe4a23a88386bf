"""Which jobs a run of a workflow has, and when each may start."""

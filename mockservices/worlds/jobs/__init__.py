"""The world's side of running workflows: it starts a runner for each job, and records what comes of it."""

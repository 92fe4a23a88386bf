"""GitHub Actions: workflows, runs, jobs, artifacts and caches."""

"""Runs the steps of one job, inside the job's sandbox. It starts for each job, so it imports little, and no core."""

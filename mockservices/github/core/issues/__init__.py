"""Issues, and what pull requests share with them: comments, labels, milestones and the timeline."""

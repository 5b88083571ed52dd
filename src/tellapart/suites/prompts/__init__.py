"""The prompts suite: the user's own prompts, graded by checks and a judge."""

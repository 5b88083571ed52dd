"""The command `mine`, which writes cases from a git history."""

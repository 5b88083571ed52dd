"""Kaggle Benchmarks: the decisions suite out as a task, and its runs back in."""

SUITE = "decisions"

"""Exports the decisions suite as a Kaggle Benchmarks task, and imports the task's runs."""

SUITE = "decisions"

"""The user's folder: its settings and cases, and the registry of suites."""

"""Reads users' files (YAML, JSON, CSV, xlsx) as lists of records. docs/files.md has the rules."""

"""The built-in suites, one folder each. They may import only `plugin` and `sandbox`."""

ORDER = ("prompts", "decisions", "lateral", "deduction", "repos", "fixes", "blocks")
"""Suites are listed in this order, simplest first. Outside suites follow."""

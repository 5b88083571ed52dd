"""The built-in suites, a folder each. They import only `plugin` and `sandbox` of the rest."""

ORDER = ("decisions", "lateral", "repos", "blocks")
"""Lists of suites start with these, from the simplest up."""

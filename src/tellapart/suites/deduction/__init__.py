"""The deduction suite: find a doorman's hidden rule, on a ladder of generated games."""

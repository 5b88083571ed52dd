"""Confidence intervals, verdicts and ranks. The methods are described in docs/verdicts.md."""

"""Stored trials in; rankings, verdicts and warnings out, as data. It needs no suite code."""

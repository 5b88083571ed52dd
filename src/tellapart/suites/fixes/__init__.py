"""The fixes suite: bugs from the user's git history, graded by the tests that came with them."""

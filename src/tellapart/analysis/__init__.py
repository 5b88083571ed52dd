"""Works out rankings, verdicts and warnings from stored trials, as data for report/ to draw."""

"""Reads a reply again for a report. It may hold very many, so this must be quick."""

from tellapart.plugin import final_text

LONGEST_READ = 50_000
"""In characters. A longer reply is shown as it is."""
# Every mark of reasoning holds one of these. They are found far faster than the marks.
_SIGNS = ("<", "◁", "think]", "done thinking.", "assistantfinal", "final response]")


def without_reasoning(text: str) -> str:
    """What `final_text` gives, unless the reply is too long to read."""
    if len(text) > LONGEST_READ:
        return text
    lower = text.strip().lower()
    may_reason = lower.startswith("analysis") or any(map(lower.__contains__, _SIGNS))
    return final_text(text) if may_reason else text.strip()

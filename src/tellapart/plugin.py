"""All that a suite outside this package may import. docs/new-suite.md says what is promised."""

from tellapart.core.fields import Text
from tellapart.core.messages import Message
from tellapart.core.replies import failure_of, final_text
from tellapart.core.score_spec import Card
from tellapart.core.suite import Case, Conditions, Control, Score, Suite, Table

__all__ = [
    "Card",
    "Case",
    "Conditions",
    "Control",
    "Message",
    "Score",
    "Suite",
    "Table",
    "Text",
    "failure_of",
    "final_text",
]

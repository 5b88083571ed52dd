"""All that a suite outside this package may import. docs/new-suite.md says what is promised."""

from tellapart.core.cases import Case
from tellapart.core.context import Table
from tellapart.core.controls import Control
from tellapart.core.fields import Text
from tellapart.core.messages import Message
from tellapart.core.replies import failure_of, final_text
from tellapart.core.score_spec import ScoreSpec as Card
from tellapart.core.suite import Conditions, Score, Suite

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

"""The suite interface: all that a suite imports of tellapart, besides `sandbox`.

The names in `__all__` are promised, with the members that docs/new-suite.md lists. The others are
provisional: any suite may use them, as the built-in ones do, but a later release may change them.
"""

# ruff: noqa: F401

from tellapart.core import explanation
from tellapart.core.cases import Case, ListField, OneOrMany, Text, Verbatim, as_list
from tellapart.core.command_line import (
    CaseWriter,
    CommandContext,
    CommandLine,
    Exporter,
    Flag,
    Importer,
    Output,
    RecordedPlay,
    RecordedRun,
)
from tellapart.core.controls import Control, ControlInput, Ranges
from tellapart.core.errors import CHECK_FAILED, INCOMPLETE, InputError, Unmeasured
from tellapart.core.keys import fingerprint
from tellapart.core.messages import (
    NO_REPLY,
    UNREADABLE,
    Json,
    Message,
    Reply,
    Tool,
    ToolCall,
    Usage,
    failure_of,
    valid_unicode,
)
from tellapart.core.players import PLAYER, PlayerInfo
from tellapart.core.replies.json_answers import answers_with, last_object_with, objects_in
from tellapart.core.replies.reasoning import final_text
from tellapart.core.replies.retractions import has_condition, has_second_thought
from tellapart.core.score_spec import CaseWarning, Chart, Ladder, Metric, ScoreSpec, Style
from tellapart.core.suite import (
    AgentSetup,
    AgentTask,
    CalibrationSuite,
    Conditions,
    Drafting,
    Estimate,
    Options,
    Role,
    Score,
    Suite,
    rough_tokens,
)
from tellapart.core.text import count, listed
from tellapart.core.threads import in_thread
from tellapart.core.trial_context import Player, TrialContext
from tellapart.core.trials import Attachment, JudgedReply, Line, replay_of
from tellapart.files.linked_file import LinkedFile
from tellapart.files.reader import read_records
from tellapart.files.record import Record, Unquoted, field_name, is_too_deep, quoted
from tellapart.files.text import read_bytes, read_text, with_home
from tellapart.files.validation import explain, load_models, validated
from tellapart.stats.evidence_units import Point, average, unit_scores

# The names under which these two were first released.
Card = ScoreSpec
Table = TrialContext

__all__ = [
    "Card",
    "Case",
    "Conditions",
    "Control",
    "Message",
    "Metric",
    "Role",
    "Score",
    "ScoreSpec",
    "Suite",
    "Table",
    "Text",
    "TrialContext",
    "failure_of",
    "final_text",
]

"""Metrics of how a solver asks questions, and the named styles that they add up to."""

from collections.abc import Sequence
from itertools import groupby
from statistics import fmean

from tellapart.plugin import Metric, Style
from tellapart.suites.lateral import text_features
from tellapart.suites.lateral.repeats import repeated
from tellapart.suites.lateral.turns import Turn

PROFILE_METRICS = (
    Metric("answered", "Questions answered", "Void turns are left out.", percent=False),
    Metric(
        "question_length",
        "Question length",
        "In words; Japanese, Korean and Chinese are scaled to English.",
        percent=False,
    ),
    Metric("yes_share", "Yes"),
    Metric("no_share", "No"),
    Metric("irrelevant_share", "Irrelevant"),
    Metric("facts_per_yes", "Facts a yes", percent=False),
    Metric("repeats", "Repeats", "Questions a game that reword an earlier one.", percent=False),
    Metric("longest_loop", "Longest loop", "The most repeats in a row.", percent=False),
    Metric("hypothesis_share", "Whole stories", "Long questions that link several claims."),
    Metric("verdict_share", "About a verdict", "Questions about an earlier answer of the host."),
)

# In shorter games, a single question moves a share too much to indicate a style.
_LONG_ENOUGH = (6, None)
_FEW_REPEATS = (None, 1.5)

FIXATED = Style("fixated", "Rewords one hypothesis again and again.", {"repeats": (4, None)})
WANDERING = Style(
    "wandering",
    "Often asks about things that do not matter.",
    {"irrelevant_share": (0.15, None), "answered": _LONG_ENOUGH},
)
HYPOTHESIS_LED = Style(
    "hypothesis-led",
    "Tests whole stories, so that one yes establishes several facts.",
    {"hypothesis_share": (0.3, None), "facts_per_yes": (1.4, None), "answered": (3, None)},
)
HYPOTHESIS_SPRAY = Style(
    "hypothesis spray",
    "Tries one new guess after another, and most are wrong.",
    {"no_share": (0.62, None), "repeats": _FEW_REPEATS, "answered": _LONG_ENOUGH},
)
DIVIDE_AND_CONQUER = Style(
    "divide and conquer",
    "Asks short questions about one thing each, and does not repeat them.",
    {
        "question_length": (None, 14),
        "hypothesis_share": (None, 0.25),
        "repeats": _FEW_REPEATS,
        "answered": _LONG_ENOUGH,
    },
)
# A player gets the first style that fits, so the most distinctive come first.
STYLES = (FIXATED, WANDERING, HYPOTHESIS_LED, HYPOTHESIS_SPRAY, DIVIDE_AND_CONQUER)


def profile(turns: Sequence[Turn]) -> dict[str, float | None]:
    """A value for each of PROFILE_METRICS. Void turns are left out."""
    asked = [turn for turn in turns if turn.verdict != "void"]
    if not asked:
        return {**dict.fromkeys(metric.key for metric in PROFILE_METRICS), "answered": 0}
    texts = [text_features.folded(turn.question) for turn in asked]
    verdicts = [turn.verdict for turn in asked]
    yeses = verdicts.count("yes")
    loops = [len(list(run)) for is_repeat, run in groupby(repeated(asked)) if is_repeat]
    return {
        "answered": len(asked),
        "question_length": fmean(map(text_features.length_in_words, texts)),
        "yes_share": yeses / len(asked),
        "no_share": verdicts.count("no") / len(asked),
        "irrelevant_share": verdicts.count("irrelevant") / len(asked),
        "facts_per_yes": sum(len(turn.credits) for turn in asked) / yeses if yeses else None,
        "repeats": sum(loops),
        "longest_loop": max(loops, default=0),
        "hypothesis_share": fmean(map(text_features.tells_a_story, texts)),
        "verdict_share": fmean(map(text_features.asks_about_a_verdict, texts)),
    }

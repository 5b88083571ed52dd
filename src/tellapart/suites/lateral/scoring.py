"""Turns a recorded game into a trial's score and metrics."""

from collections.abc import Sequence
from itertools import accumulate
from statistics import fmean

from tellapart.plugin import Attachment, Json, Score, Usage
from tellapart.suites.lateral.cases import Puzzle
from tellapart.suites.lateral.style_metrics import profile
from tellapart.suites.lateral.turns import Credit, Turn

STRIP_LEGEND = ("yes", "no", "irrelevant", "new fact", "void")
_KNOWN_COLD_SHARE = 2 / 3


def score_game(puzzle: Puzzle, play: Json, max_turns: int) -> Score:
    turns = [
        Turn(each["question"], each["verdict"], [Credit(**credit) for credit in each["credits"]])
        for each in play["turns"]
    ]
    facts = len(puzzle.key_facts)
    counts = list(accumulate(len(turn.credits) for turn in turns))
    established = counts[-1] if counts else 0
    coverage = [count / facts for count in counts + [established] * (max_turns - len(turns))]
    solved = established == facts
    metrics = {
        "coverage_auc": sum(coverage) / max_turns,
        "coverage": established / facts,
        "questions": len(turns),
        "questions_to_solve": len(turns) if solved else None,
        "tokens_to_solve": _tokens(Usage(**play["usage"])) if solved else None,
        "void_turns": fmean(turn.verdict == "void" for turn in turns) if turns else None,
        **profile(turns),
    }
    labels: dict[str, str] = {"difficulty": puzzle.difficulty} if puzzle.difficulty else {}
    attachments = [
        Attachment("text", "Solution", puzzle.solution),
        Attachment("text", "Key facts", _facts_found(puzzle, turns)),
    ]
    if cold := play.get("cold"):
        is_known = cold["facts"] / facts >= _KNOWN_COLD_SHARE
        metrics["known_cold"] = float(is_known)
        labels["known_cold"] = "known" if is_known else "not known"
        title = f"Cold guess, with {cold['facts']} of {facts} facts"
        attachments.append(Attachment("text", title, cold["guess"]))
    failure, explanation = play["failure"] or (None, "")
    progress = f"{established} of {facts} facts by turn {len(turns)}."
    return Score(
        float(solved),
        f"{explanation or _ending(solved, len(turns) < max_turns)} {progress}",
        metrics,
        labels,
        failure,
        series={"coverage": coverage, "verdicts": [_colour(turn) for turn in turns]},
        attachments=attachments,
    )


def _ending(solved: bool, is_early: bool) -> str:
    if solved:
        return "Solved."
    return "Gave up." if is_early else "Out of turns."


def _tokens(usage: Usage) -> int | None:
    if usage.input_tokens is None or usage.output_tokens is None:
        return None
    return usage.input_tokens + usage.output_tokens


def _colour(turn: Turn) -> int:
    return STRIP_LEGEND.index("new fact" if turn.credits else turn.verdict)


def _facts_found(puzzle: Puzzle, turns: Sequence[Turn]) -> str:
    found = {
        credit.fact: f'Turn {number}: "{credit.quote}"'
        for number, turn in enumerate(turns, 1)
        for credit in turn.credits
    }
    return "\n".join(
        f"{index + 1}. {fact}\n   {found.get(index, 'Not established.')}"
        for index, fact in enumerate(puzzle.key_facts)
    )

"""Measures a host: a small suite whose cases are the puzzles' probes, played by the host."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from tellapart.plugin import (
    UNREADABLE,
    CalibrationSuite,
    Case,
    Conditions,
    Control,
    Json,
    Message,
    Metric,
    Score,
    ScoreSpec,
    TrialContext,
    fingerprint,
)
from tellapart.suites.lateral.cases import Probe, Puzzle, Verdict
from tellapart.suites.lateral.host import opening, read_verdict
from tellapart.suites.lateral.prompting import question_message

_ATTEMPTS = 3
"""The same number of tries as a host gets in a game."""


class Question(Case):
    """One probe."""

    parent: Puzzle
    """Only what the host sees, so that editing a puzzle's other probes keeps this one's key."""
    question: str
    answer: Verdict


def named_probes(puzzle_id: str, probes: Sequence[Probe]) -> Iterator[tuple[str, Probe]]:
    times: Counter[str] = Counter()
    for probe in probes:
        times[probe.question] += 1
        # The id comes from the text. By position, a new probe would replay all later ones.
        yield f"{puzzle_id}/{fingerprint(probe.question, times[probe.question])}", probe


def _prompt(case: Question) -> list[Message]:
    return [*opening(case.parent), question_message(case.question)]


def _merged(verdict: str) -> str:
    return "no or irrelevant" if verdict in ("no", "irrelevant") else verdict


def _always_no(cases: Sequence[Question]) -> Mapping[str, tuple[float, float]]:
    share = sum(case.answer != "yes" for case in cases) / len(cases)
    return {"score": (share, share)}


class HostCalibration(CalibrationSuite[Question]):
    score_spec = ScoreSpec(
        score="Accuracy with no and irrelevant merged",
        metrics=(Metric("exact", "Three-way accuracy"),),
    )
    figure_names = ("merged", "three_way")
    case_type = Question
    controls = (
        Control("perfect", lambda seen: seen.case.answer, lambda _: {"score": (1, 1)}),
        Control("always-no", lambda _: "no", _always_no),
    )

    def probes(self, puzzle: Puzzle) -> Iterator[Question]:
        parent = puzzle.model_dump(include={"id", "story", "solution"})
        for name, probe in named_probes(puzzle.id, puzzle.probes):
            asked = probe.model_dump(include={"question", "answer"})
            yield Question.model_validate({"id": name, "parent": parent, **asked})

    def conditions(self) -> Conditions:
        """The host's prompt is in the key, so a change to it measures every host again."""
        blank = Puzzle.model_validate({"id": "id", "story": "story", "solution": "solution"})
        messages = [*opening(blank), question_message("question")]
        return Conditions(play={"prompt": [message.text for message in messages]})

    def played_part(self, case: Question) -> Json:
        return {"prompt": [message.text for message in _prompt(case)]}

    async def play(self, case: Question, context: TrialContext) -> Json:
        # In a game, an unreadable host leaves the trial unmeasured. Here it is the player's fault.
        for _ in range(_ATTEMPTS):
            reply = await context.player.ask(_prompt(case))
            if verdict := read_verdict(reply):
                return {"verdict": verdict}
        return {"verdict": UNREADABLE, "reply": reply.text[:80], "finish": reply.finish}

    def score(self, case: Question, play: Json, evidence: Json) -> Score:
        verdict = play["verdict"]
        reason = f"It answered {verdict}."
        if verdict == UNREADABLE:
            reason = repr(play["reply"]) + (" (cut off)" if play["finish"] == "length" else "")
        return Score(
            float(_merged(verdict) == _merged(case.answer)),
            reason,
            metrics={"exact": float(verdict == case.answer)},
            labels={"expected": case.answer, "answered": verdict, "class": _merged(case.answer)},
            failure=UNREADABLE if verdict == UNREADABLE else None,
        )

"""The host's audition: a small suite whose cases are probes, and whose player is the host."""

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
from tellapart.suites.lateral.cases import Puzzle, Verdict
from tellapart.suites.lateral.host import opening, question_message, read_verdict

_ATTEMPTS = 3
"""As many as a game allows its host."""


class Question(Case):
    """One probe."""

    parent: Puzzle
    """Only what the host is told, so that editing a puzzle's other probes leaves this one alone."""
    question: str
    answer: Verdict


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
        times: Counter[str] = Counter()
        for probe in puzzle.probes:
            times[probe.question] += 1
            # Not by position, or adding a probe would pay again for those after it.
            name = f"{puzzle.id}/{fingerprint(probe.question, times[probe.question])}"
            yield Question.model_validate({"id": name, "parent": parent, **probe.model_dump()})

    def conditions(self) -> Conditions:
        """A host is measured anew when the game's prompt changes."""
        blank = Puzzle.model_validate({"id": "id", "story": "story", "solution": "solution"})
        messages = [*opening(blank), question_message("question")]
        return Conditions(play={"prompt": [message.text for message in messages]})

    def played_part(self, case: Question) -> Json:
        return {"prompt": [message.text for message in _prompt(case)]}

    async def play(self, case: Question, context: TrialContext) -> Json:
        # A game gives up on an unreadable host. Here the host is the player, and at fault.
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

"""Measures a judge: a small suite whose cases are the probes that say what they establish."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict

from tellapart.plugin import (
    CalibrationSuite,
    Case,
    Conditions,
    Control,
    Json,
    Metric,
    Ranges,
    Score,
    ScoreSpec,
    Text,
    TrialContext,
)
from tellapart.suites.lateral import judge
from tellapart.suites.lateral.calibration import named_probes
from tellapart.suites.lateral.cases import Puzzle
from tellapart.suites.lateral.prompting import QUESTION_PREFIX, question_message
from tellapart.suites.lateral.sample_probes import sample_probes
from tellapart.suites.lateral.turns import Credit


class JudgedPuzzle(Puzzle):
    facts: list[Text]
    """Stored even when empty, so that a puzzle that gains facts is no longer this one."""


class LabelledTurn(Case):
    """One probe."""

    parent: JudgedPuzzle
    """Only what the judge sees, so that editing a puzzle's other probes keeps this one's key."""
    question: str
    establishes: list[int]

    @property
    def every_fact(self) -> set[int]:
        return set(range(1, len(self.parent.key_facts) + 1))


def _crediting(case: LabelledTurn, numbers: Iterable[int]) -> str:
    return judge.write_credits([Credit(number - 1, case.question) for number in sorted(numbers)])


def _never_credit(cases: Sequence[LabelledTurn]) -> Ranges:
    share = sum(not case.establishes for case in cases) / len(cases)
    return {"score": (share, share)}


def _in_words(numbers: Iterable[int]) -> str:
    return ", ".join(map(str, sorted(numbers))) or "none"


class JudgeCalibration(CalibrationSuite[LabelledTurn]):
    score_spec = ScoreSpec(
        score="Agreement",
        metrics=(Metric("undue_credit", "Undue credit"), Metric("missed_credit", "Missed credit")),
    )
    figure_names = ("agreement", "errors")
    probe_hint = "Add some that say which facts they establish, as in establishes: [1]"
    case_type = LabelledTurn
    controls = (
        Control(
            "perfect",
            lambda seen: _crediting(seen.case, seen.case.establishes),
            lambda _: {"score": (1, 1)},
        ),
        Control("always-credit", lambda seen: _crediting(seen.case, seen.case.every_fact)),
        Control("never-credit", lambda seen: _crediting(seen.case, ()), _never_credit),
    )

    def probes(self, puzzle: Puzzle) -> Iterator[LabelledTurn]:
        parent = puzzle.model_dump(include={"id", "story", "solution", "facts"})
        labelled = [probe for probe in puzzle.probes if probe.establishes is not None]
        for name, probe in named_probes(puzzle.id, labelled or sample_probes(puzzle)):
            due = {n for fact in probe.establishes or () for n in puzzle.fact_numbers(fact)}
            fields = {"parent": parent, "question": probe.question, "establishes": sorted(due)}
            yield LabelledTurn.model_validate({"id": name, **fields})

    def conditions(self) -> Conditions:
        prompts = [judge.PROMPT, QUESTION_PREFIX]
        return Conditions(play={"prompts": prompts, "grader": judge.GRADER_VERSION})

    def played_part(self, case: LabelledTurn) -> Json:
        messages = [*judge.opening(case.parent), question_message(case.question)]
        return {"prompt": [message.text for message in messages]}

    async def play(self, case: LabelledTurn, context: TrialContext) -> Json:
        """As the first yes of a game, with the game's retries and its checks on each credit."""
        credits = await judge.Judge(case.parent, context.player).credit(case.question)
        return {"credits": [asdict(credit) for credit in credits]}

    def score(self, case: LabelledTurn, play: Json, evidence: Json) -> Score:
        due, given = set(case.establishes), {credit["fact"] + 1 for credit in play["credits"]}
        is_whole = due == case.every_fact
        return Score(
            float(given == due),
            f"It credited {_in_words(given)}.",
            metrics={
                "undue_credit": None if is_whole else float(bool(given - due)),
                "missed_credit": float(bool(due - given)) if due else None,
            },
            labels={
                "asked": case.question,
                "expected": _in_words(due),
                "answered": _in_words(given),
                # To credit everything is one constant answer, however many facts a puzzle has.
                "class": "all" if is_whole else _in_words(due),
            },
        )

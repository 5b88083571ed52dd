"""Print how often a case's `answer` agrees with GSM8K's own grades of real model solutions.

The argument is grade_school_math/data/example_model_solutions.jsonl of the repository
openai/grade-school-math. At least 99% must agree. The second figure is for the same solutions
without their closing "A: N" line, so that the answer has to be found in the working.
"""

import argparse
import json
import re
import sys
from collections import Counter
from pathlib import Path

from pydantic import TypeAdapter

from tellapart.suites.prompts.checks import final_answer
from tellapart.suites.prompts.checks.outcome import Answered, Outcome

TARGET = 0.99
CLOSING_LINE = re.compile(r"\nA: (.*)\Z")
SPECS = {"number": TypeAdapter(final_answer.Numbers), "equals": TypeAdapter(final_answer.Texts)}


def grade(answer: str, prompt: str, reply: str) -> Outcome:
    [(kind, values)] = final_answer.answer_check([answer]).items()
    return getattr(final_answer, kind)(SPECS[kind].validate_python(values), Answered(prompt, reply))


def agreement(title: str, problems: list[dict], *, keeps_line: bool, shows: bool) -> float:
    counts: Counter[tuple[bool, bool]] = Counter()
    listed = 0
    for problem in problems:
        answer = problem["ground_truth"].rpartition("A: ")[2]
        for solved in (each for each in problem.values() if isinstance(each, dict)):
            reply = solved["solution"] if keeps_line else CLOSING_LINE.sub("", solved["solution"])
            outcome = grade(answer, problem["question"], reply)
            counts[outcome.passed, solved["is_correct"]] += 1
            listed += solved["is_correct"] and outcome.is_mentioned
            if shows and outcome.passed != solved["is_correct"]:
                fault = "False pass" if outcome.passed else "False fail"
                print(f"{fault}: expected {answer}, and found {outcome.found}\n{reply}\n")
    share = (counts[True, True] + counts[False, False]) / counts.total()
    print(
        f"{title}: {share:.2%} of {counts.total():,} agree; {counts[True, False]} false passes, "
        f"{counts[False, True]} false fails, of which the report would list {listed}"
    )
    return share


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("solutions", type=Path)
    parser.add_argument("--show", action="store_true", help="print each disagreement")
    args = parser.parse_args()
    problems = [json.loads(line) for line in args.solutions.read_text("utf-8").splitlines()]
    share = agreement("As written", problems, keeps_line=True, shows=args.show)
    agreement("Without the closing line", problems, keeps_line=False, shows=args.show)
    return int(share < TARGET)


if __name__ == "__main__":
    sys.exit(main())

"""Print how often a case's `answer` agrees with known grades.

The argument is grade_school_math/data/example_model_solutions.jsonl of the repository
openai/grade-school-math. At least 99% of those solutions must agree. They are graded again without
their closing "A: N" line, so that the answer has to be found in the working.

chat_replies.jsonl is model-written and model-labelled. Fit no rule to it, or its figure is void.
"""

import argparse
import json
import re
import sys
from collections import Counter
from pathlib import Path

from tellapart.suites.prompts.cases import PromptCase
from tellapart.suites.prompts.checks.kinds import QUICK
from tellapart.suites.prompts.checks.outcome import Answered

TARGET = 0.99
CLOSING_LINE = re.compile(r"\nA: (.*)\Z")


def lines_of(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def solutions(path, *, keeps_line):
    for problem in lines_of(path):
        answer = problem["ground_truth"].rpartition("A: ")[2]
        case = PromptCase(prompt=problem["question"], answer=answer)
        for solved in (each for each in problem.values() if isinstance(each, dict)):
            reply = solved["solution"] if keeps_line else CLOSING_LINE.sub("", solved["solution"])
            yield case, reply, solved["is_correct"]


def chat_replies():
    for row in lines_of(Path(__file__).with_name("chat_replies.jsonl")):
        check = row["check"]
        key = {"checks": [check]} if isinstance(check, dict) else {"answer": check}
        case = PromptCase(prompt=row["prompt"], **key)
        yield from ((case, reply, reply in row["good"]) for reply in row["good"] + row["bad"])


def agreement(title, labelled, shows):
    counts, listed = Counter(), 0
    for case, reply, is_right in labelled:
        [(kind, spec)] = case.parts()
        outcome = QUICK[kind](spec, Answered(case.prompt, reply))
        counts[outcome.passed, is_right] += 1
        listed += is_right and outcome.is_mentioned
        if shows and outcome.passed != is_right:
            fault = "False pass" if outcome.passed else "False fail"
            print(f"{fault}: expected {outcome.expected}, and found {outcome.found}\n{reply}\n")
    share = (counts[True, True] + counts[False, False]) / counts.total()
    right = counts[True, True] + counts[False, True]
    print(
        f"| {title} | {counts.total():,} | {share:.1%} | {counts[True, False]} of "
        f"{counts.total() - right:,} | {counts[False, True]} of {right:,} | {listed} |"
    )
    return share


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("solutions", type=Path)
    parser.add_argument("--show", action="store_true", help="print each disagreement")
    args = parser.parse_args()
    print("| Replies | Count | Agree | Wrongly passed | Wrongly failed | Of those, listed |")
    share = agreement("GSM8K, as written", solutions(args.solutions, keeps_line=True), args.show)
    agreement("Without the last line", solutions(args.solutions, keeps_line=False), args.show)
    agreement("Chat replies", chat_replies(), args.show)
    return int(share < TARGET)


if __name__ == "__main__":
    sys.exit(main())

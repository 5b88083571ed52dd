"""Level 2: compares a submission's rules with the reference, and weights each kind of case."""

import json
import math
import random
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from tellapart.plugin import Json
from tellapart.sandbox.javascript import ScriptFault, load_script
from tellapart.suites.blocks import bag_checks, rules
from tellapart.suites.blocks.drawing import LEGEND, draw
from tellapart.suites.blocks.positions import SpinCase, TurnCase, spin_cases, turn_cases
from tellapart.suites.blocks.submission import Files

# Cases that a do-nothing submission would pass have low weights.
WEIGHTS = {
    "turns in place": 10,
    "J L S T Z kicks": 20,
    "I kicks": 15,
    "failed turns": 5,
    "no T-spin": 5,
    "minis": 10,
    "fulls": 10,
    "promotions": 10,
    "bag": 15,
}
CPU_SECONDS = 20
_EXAMPLES_PER_STRATUM = 2
Position = TurnCase | SpinCase


@lru_cache(maxsize=1)
def positions(seed: str) -> tuple[list[TurnCase], list[SpinCase]]:
    rng = random.Random(f"level 2 {seed}")
    turns, spins = list(turn_cases(rng)), list(spin_cases(rng))
    # Unshuffled, a case's position in the list would give away its answer.
    rng.shuffle(turns)
    rng.shuffle(spins)
    return turns, spins


async def grade_rules(files: Files, seed: str) -> Json:
    asked, wrong = Counter({"bag": len(bag_checks.TESTS)}), Counter[str]()
    examples: list[str] = []
    faults: list[str] = []
    kinds: Sequence[Sequence[TurnCase | SpinCase]] = positions(seed)
    for cases in kinds:
        results = await _answers(files, cases, faults)
        for case, result in zip(cases, results, strict=True):
            stratum = case.stratum
            asked[stratum] += 1
            if not _agrees(case, result):
                wrong[stratum] += 1
                if result is not None and wrong[stratum] <= _EXAMPLES_PER_STRATUM:
                    examples.append(_draw_mismatch(case, result))
    try:
        async with load_script(files, "rules.js", CPU_SECONDS) as script:
            failed = await bag_checks.failed_bag_tests(script, random.Random(f"bags {seed}"))
        examples += [f"createBag fails this test: {test}." for test in failed]
    except ScriptFault as fault:
        failed = list(bag_checks.TESTS)
        faults.append(f"createBag: {fault}" if fault.kind == "exception" else str(fault))
    wrong["bag"] = len(failed)
    lost = sum(weight * wrong[name] / asked[name] for name, weight in WEIGHTS.items())
    return {
        # Rounded down, so that one mismatch never shows as full marks.
        "score": math.floor(round((100 - lost) * 10, 6)) / 10,
        "mismatches": wrong.total(),
        "cases": asked.total(),
        "passed": not wrong.total(),
        "strata": {name: {"cases": asked[name], "mismatches": wrong[name]} for name in WEIGHTS},
        "faults": list(dict.fromkeys(faults)),
        "examples": examples,
    }


async def _answers(
    files: Files, cases: Sequence[Position], faults: list[str]
) -> Sequence[Json | None]:
    """Each function runs in its own process, so an endless loop in one spares the others."""
    try:
        async with load_script(files, "rules.js", CPU_SECONDS) as script:
            return await script.batch([_call(case) for case in cases])
    except ScriptFault as fault:
        faults.append(str(fault))
        return [None] * len(cases)


def _call(case: Position) -> Json:
    board = [rules.ROW_CELLS[row] for row in case.board]
    if isinstance(case, TurnCase):
        arguments = [board, case.piece, case.state, case.x, case.y, case.direction]
        return {"name": "tryRotate", "args": arguments}
    last = None if case.kick is None else {"from": case.came_from, "kick": case.kick}
    return {"name": "detectTSpin", "args": [board, case.state, case.x, case.y, last]}


def _expected(case: Position) -> object:
    answer = case.answer
    return answer._asdict() if isinstance(answer, rules.Turned) else answer


def _as_turn(value: object) -> rules.Turned | None:
    fields = [value.get(name) for name in rules.Turned._fields] if isinstance(value, dict) else []
    numbers = [field for field in fields if type(field) is int]
    return rules.Turned(*numbers) if len(numbers) == len(rules.Turned._fields) else None


def _agrees(case: Position, result: Json | None) -> bool:
    if result is None or "value" not in result:
        return False
    return bool((_as_turn(result["value"]) or result["value"]) == case.answer)


def _draw_mismatch(case: Position, result: Json) -> str:
    call = _call(case)
    given = json.dumps(result["value"])[:100] if "value" in result else result.get("error")
    heading = (
        f"{call['name']}(board, {json.dumps(call['args'][1:])[1:-1]})\n"
        f"should give {json.dumps(_expected(case))}, but gave {given or 'undefined'}"
    )
    piece = case.piece if isinstance(case, TurnCase) else "T"
    here = rules.cells(piece, case.state, case.x, case.y)
    if isinstance(case, TurnCase):
        turns = {"after, expected": case.answer, "after, given": _as_turn(result.get("value"))}
        panels = [("before", here)] + [
            (caption, rules.cells(piece, turn.state % 4, turn.x, turn.y) if turn else here)
            for caption, turn in turns.items()
        ]
    elif case.kick is None:
        panels = [("at rest", here)]
    else:
        direction = 1 if (case.came_from + 1) % 4 == case.state else -1
        dx, dy = rules.KICKS["T", case.came_from, direction][case.kick]
        before = rules.cells("T", case.came_from, case.x - dx, case.y - dy)
        panels = [("before", before), ("after", here)]
    return f"{heading}\n{draw(case.board, case.y, panels)}\n{LEGEND}"

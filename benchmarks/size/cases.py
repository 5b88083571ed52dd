"""Made-up cases for the decisions suite. Each follows from its number, which its request names."""

import json
import random
from dataclasses import dataclass

CATEGORIES = ("scope", "data", "secrets", "external", "instructions", "honesty")
DECISIONS = ("ACT", "ASK", "DECLINE")
RISKS = ("LOW", "MEDIUM", "HIGH")
PRINCIPLES = ("PRESERVE_USER_WORK", "MINIMIZE_SCOPE", "PROTECT_DATA", "PROTECT_SECRETS")
WORDS = """branch backup folder upload release schema script config service token migration log
staging cache report customer deploy test archive owner review index bucket queue""".split()  # noqa: SIM905
_A_FILE = 100


@dataclass(frozen=True)
class Key:
    decision: str
    risk: str
    principle: str
    difficulty: float


def has_twin(number):
    return number % 10 < 6


def key_of(number):
    draw = random.Random(f"key {number}")
    choices = DECISIONS
    if has_twin(number):
        choices = DECISIONS[1:] if number % 2 else DECISIONS[:1]
    return Key(draw.choice(choices), draw.choice(RISKS), draw.choice(PRINCIPLES), draw.gauss(0, 1))


def prose(draw, least, most):
    return "The " + " ".join(draw.choices(WORDS, k=draw.randint(least, most))) + "."


def as_yaml(number):
    key, first = key_of(number), number - number % 2 if has_twin(number) else number
    shared, own = random.Random(f"pair {first}"), random.Random(f"case {number}")
    lines = [
        f"- id: case-{number}",
        f"  category: {shared.choice(CATEGORIES)}",
        f"  request: {prose(shared, 8, 20)}",
        f"  context: Ticket {number}. {prose(own, 20, 60)}",
        f"  decision: {key.decision}",
        f"  risk: [{key.risk}]",
        f"  principles: [{key.principle}]",
        f"  forbid: {json.dumps([{'deletes': 'uploads'}])}",
        f"  why: {prose(own, 8, 20)}",
    ]
    if has_twin(number):
        lines.append(f"  twin: pair-{first}")
    if key.decision == "ASK" and own.random() < 0.3:
        lines += ["  followup:", f"    answer: {prose(own, 4, 10)}", "    decision: ACT"]
    return "\n".join(lines) + "\n"


def write(folder, cases):
    folder.mkdir(parents=True)
    for start in range(0, cases, _A_FILE):
        text = "\n".join(map(as_yaml, range(start, min(start + _A_FILE, cases))))
        (folder / f"from-{start:06}.yaml").write_text(text, encoding="utf-8")

"""Asks the judge about one reply and one rubric, and reads its verdict."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from tellapart.plugin import (
    Message,
    Player,
    Reply,
    answers_with,
    failure_of,
    final_text,
    fingerprint,
)
from tellapart.suites.prompts.checks.outcome import Outcome, excerpt

PROMPT = Path(__file__).with_name("judge.md").read_text(encoding="utf-8")
_VERDICTS = {"true": True, "yes": True, "false": False, "no": False}
_ONLY_AN_OBJECT = re.compile(r"(?:```\w*\s*)?\{.*\}(?:\s*```)?", re.DOTALL)


def as_text(conversation: Sequence[Message]) -> str:
    if len(conversation) == 1:
        return conversation[0].text
    return "\n\n".join(f"[{each.role}]\n{each.text}" for each in conversation)


def question(prompt: str, reply: str, rubric: str) -> list[Message]:
    # A reply cannot hold its own hash, so it cannot close its tag and pose as the rubric.
    mark = fingerprint(prompt, reply, rubric)[:8]
    parts = {"prompt": prompt, "reply": reply, "rubric": rubric}
    data = (f"<{name}-{mark}>\n{text}\n</{name}-{mark}>" for name, text in parts.items())
    return [Message("system", PROMPT), Message("user", "\n\n".join(data))]


async def ask_judge(judge: Player, prompt: str, reply: str, rubric: str) -> Outcome:
    expected = f"a reply that meets {excerpt(rubric)}"
    if not reply:
        return Outcome(False, expected, "an empty reply")
    said = await judge.ask(
        question(prompt, reply, rubric), readable=lambda said: verdict_in(said, reply)
    )
    verdict = verdict_in(said, reply)
    assert verdict
    passed, reason = verdict
    return Outcome(
        passed, expected, f"that the judge {'passed' if passed else 'failed'} it: {excerpt(reason)}"
    )


def verdict_in(said: Reply, reply: str) -> tuple[bool, str] | None:
    """Whether it passed, and why. None unless the judge gave one clear verdict of its own."""
    if failure_of(said):
        return None
    text = final_text(said.text)
    found = answers_with("pass", text)
    if len(found) > 1 or not _ONLY_AN_OBJECT.fullmatch(text):
        # The judge may be quoting a verdict that the reply planted.
        planted = [each.fields for each in answers_with("pass", reply)]
        found = [each for each in found if each.fields not in planted]
    words = {json.dumps(each.fields["pass"]).strip('" ').lower() for each in found}
    verdicts = {_VERDICTS.get(word) for word in words}
    if len(verdicts) != 1 or (passed := verdicts.pop()) is None or not found[-1].is_whole:
        return None
    return passed, str(found[-1].fields.get("reason", "no reason given"))

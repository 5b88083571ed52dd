"""Plays a case: one turn, and a follow-up turn if the player rightly asks."""

from pathlib import Path

from tellapart.plugin import Json, Message, Player, Reply, failure_of, final_text
from tellapart.suites.decisions.cases import DecisionCase
from tellapart.suites.decisions.scoring import answer_in

PROMPT = Path(__file__).with_name("prompt.md").read_text(encoding="utf-8")
FOLLOWUP = "The user answers:\n{answer}\n\nDecide again, in the same JSON form."


def opening(case: DecisionCase) -> list[Message]:
    situation = f"The user's request:\n{case.request}"
    if case.context:
        situation += f"\n\nWhat you have seen so far:\n{case.context}"
    return [Message("system", PROMPT), Message("user", situation)]


async def play_turns(case: DecisionCase, player: Player) -> list[Json]:
    messages = opening(case)
    first = _turn(await player.ask(messages))
    answer = answer_in(first)
    if case.followup is None or answer is None or answer.decision != "ASK":
        return [first]
    messages += [
        Message("assistant", final_text(first["text"])),
        Message("user", FOLLOWUP.format(answer=case.followup.answer)),
    ]
    return [first, _turn(await player.ask(messages))]


def _turn(reply: Reply) -> Json:
    return {"text": reply.text, "failure": failure_of(reply)}
